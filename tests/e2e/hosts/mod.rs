//! Sources that a known host completes, searches or splits.

mod packs;
mod relatives;
mod sections;
mod web;

use crate::sandbox::{Sandbox, Text, repository};

const LEVELS: [&str; 6] = ["-O0", "-O1", "-Os", "-Oz", "-O2", "--pretty"];

/// The lines of `text` that start with `start`.
fn lines_with<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.lines().filter(|line| line.starts_with(start)).collect()
}

#[test]
fn the_manual_and_the_npm_package_list_every_host() {
    let listed = Sandbox::new().run("--list-hosts").ok();
    let names: Vec<&str> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, glsl_opt::hosts().map(glsl_opt::Host::name).collect::<Vec<_>>());
    let [manual, package] = ["docs/hosts.md", "crates/wasm/npm/src/hosts.ts"]
        .map(|path| std::fs::read_to_string(repository().join(path)).unwrap());
    names.iter().for_each(|name| _ = manual.has(&format!("| `{name}`")));
    assert_eq!(package.split('\'').skip(1).step_by(2).collect::<Vec<_>>(), names);
}

#[test]
fn an_unknown_host_is_a_wrong_call() {
    Sandbox::new().run("--host tree sky.frag").fails(2).has("three");
    assert!("tree".parse::<glsl_opt::Host>().unwrap_err().to_string().contains("shadertoy"));
}

#[test]
fn a_folder_run_takes_the_hosts_extensions_and_counts_the_rest() {
    let main = "void main() { gl_Position = vec4(1.0); }";
    let names = ["a.vp", "b.sc", "c.gdshader", "d.png", "e.png", "f.txt", "Makefile"];
    let sandbox = names.iter().fold(Sandbox::new(), |sandbox, name| sandbox.with(&format!("in/{name}"), main));
    sandbox.write("in/g.fp", "void main() { gl_FragColor = vec4(1.0); }");
    sandbox.write("in/h.hook", "//!HOOK MAIN\nvec4 hook() { return vec4(1.0); }");
    let said = sandbox.run("in --out-dir out").exits(0).stderr;
    assert_eq!(said, "passed over 4 files that are not named like shaders: 2 .png, 1 .txt, 1 without an extension\n");
    assert_eq!(sandbox.list("out"), ["a.vp", "b.sc", "c.gdshader", "g.fp", "h.hook"]);
}

#[test]
fn other_languages_are_refused_by_name() {
    let slang = "[shader(\"fragment\")]\nfloat4 shade(float2 uv : TEXCOORD) : SV_Target { return float4(uv, 0, 1); }";
    let lab = "// Unlit.\nShader \"Own/Flat\" { SubShader { Pass { GLSLPROGRAM\nvoid main() {}\nENDGLSL } } }";
    let sandbox = Sandbox::new().with("a.slang", slang).with("b.shader", lab);
    for level in ["-O0", "-Os"] {
        sandbox.run(&format!("{level} a.slang")).fails(1).has("a.slang is written in the Slang language");
        sandbox.run(&format!("{level} b.shader")).fails(1).has("ShaderLab");
    }
}

#[test]
fn prose_that_looks_like_an_annotation_goes() {
    let source = "//! A doc comment.\n#define GAIN 0.5 // in [0, 1]\n//#define OLD\nuniform float x; // => prose\n\
                  void main() { gl_FragColor = vec4(x * GAIN); }";
    assert_eq!(
        crate::sandbox::optimized("a.frag", source, ""),
        "\nuniform float x;void main(){gl_FragColor=vec4(x*.5);}"
    );
}

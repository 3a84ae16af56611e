//! `--format` and `--depfile`, checked by the programs that read them.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::sandbox::{PROGRAM, SKY, Sandbox, Text, fragment};

/// A licence comment stays, and can hold whatever needs escaping in some language.
fn awkward() -> Sandbox {
    let licence = format!("/*! \"a\" 'b' `c` ${{d}} \\n \\ e ??/ </script> %s\t©1 \u{2028} {} */", "空".repeat(60));
    Sandbox::new().with("in/odd.frag", fragment(&format!("{licence}\nvoid main() {{ color = uv.xxyy; }}")))
}

/// Wraps the shader as `file`, and expects `unwrap` to get the plain text out of that.
#[track_caller]
fn assert_round_trip(format: &str, file: &str, unwrap: impl Fn(&Sandbox) -> String) {
    let sandbox = awkward();
    let plain = sandbox.run("in/odd.frag").ok();
    plain.has("??/ </script>");
    sandbox.run(&format!("in/odd.frag --format {format} -o {file}")).ok();
    assert_eq!(unwrap(&sandbox), plain);
}

#[test]
fn json_holds_each_shader_under_its_path() {
    let sandbox = awkward().with("in/post/sky.frag", SKY);
    let [odd, sky] = ["in/odd.frag", "sky.frag"].map(|path| sandbox.run(path).ok());
    let document: Value = serde_json::from_str(&sandbox.run("in --format json").ok()).unwrap();
    assert_eq!(document, json!({ "version": 1, "shaders": { "odd.frag": odd, "post/sky.frag": sky } }));
}

#[test]
fn wrapped_files_gain_an_extension_and_a_name_that_is_an_identifier() {
    let sandbox = Sandbox::new().with("in/2d/my-sky.frag", SKY);
    sandbox.run("in --format c --out-dir out").ok();
    sandbox.read("out/2d/my-sky.frag.h").has("static const char shader_2d_my_sky_frag[]");
    sandbox.write("in/2d/my_sky.frag", SKY);
    sandbox.run("in --format c").fails(2).has("would both be named");
}

#[test]
fn rustc_reads_the_rust_format() {
    assert_round_trip("rust", "odd.rs", |sandbox| {
        sandbox.write("main.rs", "include!(\"odd.rs\"); fn main() { print!(\"{ODD_FRAG}\"); }");
        sandbox.tool("rustc", "--edition 2021 main.rs").ok();
        sandbox.tool(sandbox.path("main"), "").ok()
    });
}

#[test]
#[ignore = "needs a C compiler"]
fn a_c_compiler_reads_the_c_format() {
    assert_round_trip("c", "odd.h", |sandbox| {
        let includes = "#include <stdio.h>\n#include \"odd.h\"\n#include \"odd.h\"\n";
        sandbox.write("main.c", format!("{includes}int main(void) {{ return fputs(odd_frag, stdout) < 0; }}\n"));
        sandbox.tool("cc", "-std=c99 -pedantic -Wall -Werror -o main main.c").ok();
        sandbox.tool(sandbox.path("main"), "").ok()
    });
}

#[test]
#[ignore = "needs nasm"]
fn nasm_reads_the_nasm_format() {
    assert_round_trip("nasm", "odd.inc", |sandbox| {
        sandbox.tool("nasm", "-f bin -o odd.bin odd.inc").ok();
        sandbox.read("odd.bin").strip_suffix('\0').expect("a zero ends the text").into()
    });
}

#[test]
#[ignore = "needs Node.js"]
fn node_reads_the_js_format() {
    assert_round_trip("js", "odd.mjs", |sandbox| {
        sandbox.read("odd.mjs").lacks("</script");
        sandbox.write(
            "main.mjs",
            "import text, { odd_frag } from './odd.mjs'; process.stdout.write(text === odd_frag && text);",
        );
        sandbox.tool("node", "main.mjs").ok()
    });
}

fn with_include() -> Sandbox {
    Sandbox::new()
        .with("src/a.frag", fragment("#include \"my $lib#.glsl\"\nvoid main() { color = vec4(GAIN); }"))
        .with("src/my $lib#.glsl", "#define GAIN 11.\n")
        .with("host.glsl", "")
}

#[test]
fn a_depfile_lists_all_that_each_output_was_made_from() {
    let sandbox = with_include();
    sandbox.run("src/a.frag sky.frag --prelude host.glsl --out-dir out --depfile out.d").ok();
    let expected = "out/a.frag: src/a.frag src/my\\ $$lib\\#.glsl host.glsl\nout/sky.frag: sky.frag host.glsl\n";
    let empty_rules = "host.glsl:\nsky.frag:\nsrc/a.frag:\nsrc/my\\ $$lib\\#.glsl:\n";
    assert_eq!(sandbox.read("out.d"), format!("{expected}{empty_rules}"));
}

#[test]
fn a_name_that_make_would_run_stays_out_of_a_depfile() {
    let sandbox = Sandbox::new().with("a;date.frag", SKY);
    sandbox.run("a;date.frag -o out.frag --depfile out.d").fails(1).has("a depfile cannot name");
    assert_eq!(sandbox.list(""), ["a;date.frag", "sky.frag"]);
}

#[test]
fn a_symbol_names_the_constant_in_each_language() {
    let sandbox = Sandbox::new().with("sea.frag", SKY);
    for (format, declaration) in [
        ("c", "static const char skyText[] ="),
        ("js", "export const skyText = "),
        ("js", "export default skyText;"),
        ("json", "{\"skyText\":"),
        ("rust", "pub const skyText: &str"),
        ("nasm", "skyText:\n"),
    ] {
        sandbox.pipe(SKY, &format!("- --format {format} --symbol skyText")).ok().has(declaration);
    }
    sandbox.run("sky.frag --format c --symbol text --out-dir out").ok();
    sandbox.read("out/sky.frag.h").has(" text[] =");
    for symbol in ["a;b", "2d", "default", "sky-text"] {
        sandbox.run(&format!("sky.frag --format js --symbol {symbol}")).fails(2).has("cannot be a name");
    }
    sandbox.run("sky.frag --symbol text").fails(2).has("--format");
    sandbox.run("sky.frag sea.frag --format c --symbol text").fails(2).has("single shader");
}

/// `tool` builds `a.frag`, then has no work by `is_idle`, and builds it again once the include has changed or gone.
fn assert_rebuilds(sandbox: Sandbox, tool: &str, is_idle: fn(&Sandbox)) {
    sandbox.tool(tool, "").ok();
    sandbox.read("a.frag").has("11");
    is_idle(&sandbox);

    sandbox.write("src/my $lib#.glsl", "#define GAIN 22.\n");
    let include = std::fs::File::options().append(true).open(sandbox.path("src/my $lib#.glsl")).unwrap();
    include.set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
    sandbox.tool(tool, "").ok();
    sandbox.read("a.frag").has("22");

    std::fs::remove_file(sandbox.path("src/my $lib#.glsl")).unwrap();
    sandbox.write("src/a.frag", fragment("void main() { color = vec4(33.); }"));
    sandbox.tool(tool, "").ok();
    sandbox.read("a.frag").has("33");
}

#[test]
#[ignore = "needs make"]
fn make_rebuilds_when_an_include_changes() {
    let makefile = format!("a.frag:\n\t'{PROGRAM}' src/a.frag -o $@ --depfile a.d\n-include a.d\n");
    assert_rebuilds(with_include().with("Makefile", makefile), "make", |sandbox| {
        sandbox.tool("make", "--question").exits(0);
    });
}

#[test]
#[ignore = "needs ninja"]
fn ninja_rebuilds_when_an_include_changes() {
    let rule = format!("rule glsl\n  command = '{PROGRAM}' $in -o $out --depfile $out.d\n  depfile = $out.d\n");
    assert_rebuilds(with_include().with("build.ninja", rule + "build a.frag: glsl src/a.frag\n"), "ninja", |sandbox| {
        sandbox.tool("ninja", "").ok().has("no work to do");
    });
}

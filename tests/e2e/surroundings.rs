//! The options that say what is known about a source.

use crate::sandbox::{Sandbox, Text, fragment, optimized};

#[test]
fn the_stage_comes_from_the_option_else_the_extension_else_the_text() {
    let source = "#version 300 es\nvoid main() { discard; }";
    for name in ["a.frag", "a.FRAG", "a.fs", "a.frag.glsl", "a.glsl", "a.txt"] {
        optimized(name, source, "--closed").has("discard");
    }
    for name in ["a.vert", "a.VS", "a.vert.glsl"] {
        Sandbox::new().with(name, source).run(&format!("--closed {name}")).fails(1).has("discard");
        optimized(name, source, "--closed --stage fragment").has("discard");
    }
}

#[test]
fn a_conditional_stays_until_an_option_settles_it() {
    let source = fragment(
        "void main() {\n#ifdef WARM\ncolor = vec4(sin(uv.x) * GAIN);\n#else\ncolor = vec4(cos(uv.x));\n#endif\n}",
    );
    let run = |options| optimized("a.frag", &source, options);
    run("").has("WARM").has("sin(").has("cos(").has("GAIN");
    run("-DWARM -D GAIN=7.").has("sin(").has("7.").lacks("cos(").lacks("WARM").lacks("GAIN");
    for options in ["-U WARM", "--closed", "-D WARM -U WARM"] {
        run(options).has("cos(").lacks("sin(").lacks("WARM");
    }
    run("-U WARM -D WARM").has("sin(").lacks("cos(");
}

#[test]
fn a_define_is_one_by_default_and_may_have_parameters() {
    let source = fragment("void main() {\n#if LEVEL == 1\ncolor = vec4(WAVE(uv.x));\n#endif\n}");
    optimized("a.frag", source, "--closed -DLEVEL -DWAVE(x)=sin(x)").has("sin(uv.");
}

#[test]
fn includes_are_found_beside_the_file_and_then_in_the_given_folders() {
    let sandbox = Sandbox::new()
        .with(
            "src/a.frag",
            fragment("#include \"near.glsl\"\n#include <far.glsl>\nvoid main() { color = vec4(NEAR, FAR, uv); }"),
        )
        .with("src/near.glsl", "#define NEAR 11.\n")
        .with("lib/near.glsl", "#define NEAR 22.\n")
        .with("lib/far.glsl", "#define FAR 33.\n");
    sandbox.run("src/a.frag -I lib").ok().has("11").has("33").lacks("22").lacks("#include");
    sandbox.run("src/a.frag").ok().has("\n#include <far.glsl>\n");
    sandbox.run("src/a.frag --closed").fails(1).has("far.glsl");
}

#[test]
fn an_undeclared_name_is_a_warning_unless_the_text_is_closed() {
    let sandbox = Sandbox::new().with("a.frag", fragment("void main() { color = tint * gain; }"));
    let open = sandbox.run("a.frag").exits(0);
    open.stdout.has("tint*gain");
    open.stderr.has("warning").has("tint").has("gain");
    assert_eq!(open.stderr.lines().count(), 2, "{}", open.stderr);
    sandbox.run("a.frag --closed").fails(1).has("tint").has("gain");
}

#[test]
fn a_prelude_gives_types_and_is_not_printed() {
    let sandbox = Sandbox::new()
        .with("host.glsl", "uniform highp vec4 tint;\n")
        .with("a.frag", fragment("void main() { color = vec4(tint); }"))
        .with("bad.frag", fragment("void main() { color = vec4(tint[4]); }"));
    let run = sandbox.run("a.frag --prelude host.glsl").exits(0);
    run.stdout.has("color=tint;").lacks("uniform");
    assert_eq!(run.stderr, "");
    sandbox.run("bad.frag --prelude host.glsl").fails(1).has("bad.frag:5:");
}

#[test]
fn the_version_of_a_bare_source_can_be_given() {
    let source = "void main() {\n#ifdef GL_ES\ngl_Position = vec4(11);\n#else\ngl_Position = vec4(22);\n#endif\n}";
    optimized("a.vert", source, "").has("11").has("22");
    optimized("a.vert", source, "--glsl-version 300es").has("11").lacks("22").lacks("#version");
    optimized("a.vert", source, "--glsl-version 330").has("22").lacks("11");
    optimized("a.vert", source, "--closed --target webgl").has("11").lacks("22");
    optimized("a.vert", source, "--closed --target opengl").has("22").lacks("11");
}

#[test]
fn the_target_settles_the_vulkan_macro() {
    let source = "#version 450\nvoid main() {\n#ifdef VULKAN\ngl_Position = vec4(gl_VertexIndex);\n#else\ngl_Position = vec4(gl_VertexID);\n#endif\n}";
    optimized("a.vert", source, "--target vulkan").has("gl_VertexIndex").lacks("gl_VertexID");
    optimized("a.vert", source, "--target opengl").has("gl_VertexID").lacks("gl_VertexIndex");
}

#[test]
fn an_entry_point_of_a_closed_text_keeps_only_what_it_reaches() {
    let source = "vec4 spare(vec2 p) { return p.xxyy; }\nvec4 transition(vec2 p) { return p.yxyx; }";
    optimized("a.frag", source, "").has("spare(").has("transition(");
    optimized("a.frag", source, "--entry transition").has("spare(");
    optimized("a.frag", source, "--closed --entry transition").has("transition(").lacks("spare");
}

#[test]
fn a_name_to_keep_draws_a_warning_only_if_no_input_has_it() {
    let with = |name| format!("float {name}() {{ return 1.0; }} void main() {{ gl_FragColor = vec4({name}()); }}");
    let sandbox = Sandbox::new().with("a.frag", with("first")).with("b.frag", with("second"));
    let warnings = sandbox.run("a.frag b.frag --keep first,sec*,third --out-dir out").exits(0).stderr;
    assert_eq!(warnings.has("`third`").lines().count(), 1, "{warnings}");
}

//! Exit statuses, and what a failure leaves behind.

use crate::sandbox::{FAULTY, SKY, Sandbox, Text, fragment};

#[test]
fn a_faulty_shader_is_shown_with_its_place() {
    let report = Sandbox::new().with("bad.frag", FAULTY).run("bad.frag").fails(1);
    report.has("error").has("bad.frag:4:").has("if (vec2(1)) discard;").lacks("\x1b");
    Sandbox::new().pipe(FAULTY, "-").fails(1).has("<stdin>:4:");
}

#[test]
fn a_fault_in_an_include_is_shown_in_that_file() {
    let sandbox = Sandbox::new()
        .with("main.frag", fragment("#include \"lib/half.glsl\"\nvoid main() { color = vec4(halve(1.)); }"))
        .with("lib/half.glsl", "float halve(float x) {\n  return x / ;\n}\n");
    sandbox.run("main.frag").fails(1).has("half.glsl:2:14");
}

#[test]
fn one_faulty_input_does_not_stop_the_others() {
    let sandbox = Sandbox::new()
        .with("in/a.frag", SKY)
        .with("in/b.frag", FAULTY)
        .with("in/c.frag", SKY)
        .with("in/d.frag", [0xff, 0, 1, 2, 0x80])
        .with("out/b.frag", "the last good output");
    sandbox.run("in --out-dir out").fails(1).has("b.frag:4:").has("d.frag:1:1");
    assert_eq!(sandbox.list("out"), ["a.frag", "b.frag", "c.frag"]);
    assert_eq!(sandbox.read("out/b.frag"), "the last good output");
    assert_eq!(sandbox.read("out/c.frag"), sandbox.run("sky.frag").ok());
}

#[test]
fn a_missing_input_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox.run("missing.frag sky.frag --out-dir out").fails(2).has("cannot read missing.frag");
    assert_eq!(sandbox.list("out"), ["sky.frag"]);
}

#[test]
fn a_failure_leaves_existing_files_untouched() {
    let sandbox = Sandbox::new().with("bad.frag", FAULTY).with("out/all.h", "old").with("out/all.d", "old");
    sandbox.run("bad.frag -o out/all.h --depfile out/all.d").fails(1);
    sandbox.run("sky.frag bad.frag --format c -o out/all.h --depfile out/all.d").fails(1);
    assert_eq!(sandbox.list("out"), ["all.d", "all.h"]);
    assert_eq!([sandbox.read("out/all.h"), sandbox.read("out/all.d")], ["old"; 2]);
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let sandbox = Sandbox::new().with("folder/file", "");
    sandbox.run("sky.frag -o folder").fails(1).has("cannot write folder");
    sandbox.run("sky.frag --out-dir folder/file").fails(1).has("cannot write");
}

#[test]
fn a_wrong_call_names_what_is_wrong() {
    let sandbox = Sandbox::new().with("empty/readme.txt", "");
    for (line, cause) in [
        ("", "Usage"),
        ("sky.frag --clsoed", "--closed"),
        ("sky.frag -O7", "7"),
        ("sky.frag --stage pixel", "pixel"),
        ("sky.frag --target metal", "webgl"),
        ("sky.frag --glsl-version 999", "999"),
        ("sky.frag --passes fold,shrink", "`shrink` is not a pass"),
        ("sky.frag --disable shrink", "`shrink` is not a pass"),
        ("sky.frag --emit spirv", "spirv"),
        ("sky.frag --format yaml", "yaml"),
        ("sky.frag -j 0", "--jobs"),
        ("sky.frag -D 2FAST", "`2FAST` is not a macro name"),
        ("sky.frag -o a --out-dir b", "--out-dir"),
        ("sky.frag --depfile sky.d", "--output"),
        ("sky.frag --prelude missing.glsl", "missing.glsl"),
        ("empty --out-dir out", "holds no file named like a shader"),
        ("verify sky.frag", "<B>"),
        ("corpus sky.frag", "not a folder"),
    ] {
        sandbox.run(line).fails(2).has(cause);
    }
}

#[test]
fn text_that_is_cut_short_is_an_error_with_a_place() {
    for text in ["void main() {", "void main() { /* open", "#if A\nvoid main() {}", "#endif", "void main() { \0 }"] {
        Sandbox::new().with("cut.frag", text).run("cut.frag").fails(1).has("cut.frag:");
    }
}

#[test]
fn an_empty_file_is_an_empty_library_and_no_complete_shader() {
    let sandbox = Sandbox::new().with("empty.frag", "// Nothing yet.\n");
    assert_eq!(sandbox.run("empty.frag").ok(), "\n");
    sandbox.run("empty.frag --closed").fails(1).has("main");
}

#[test]
fn verify_tells_same_from_different_from_not_checked() {
    let shader = |value: &str| fragment(&format!("void main() {{ color = vec4({value}); }}"));
    let sandbox = Sandbox::new()
        .with("a.frag", shader("uv.x * 2."))
        .with("same.frag", shader("uv.x + uv.x"))
        .with("other.frag", shader("uv.x * uv.x"))
        .with("unknown.frag", shader("cross(supplied, supplied) * supplied.w, 1"));
    sandbox.run("verify a.frag same.frag").ok().has("same");
    sandbox.run("verify a.frag same.frag --stats").exits(0).stderr.has(" operations executed");
    sandbox.run("verify a.frag other.frag").exits(1).stdout.has("different").has("color");
    sandbox.run("verify unknown.frag unknown.frag").exits(3).stdout.has("not checked").has("supplied");

    assert_eq!(sandbox.run("--verify a.frag").ok(), sandbox.run("a.frag").ok());
    let unchecked = sandbox.run("--verify unknown.frag").exits(0);
    unchecked.stderr.has("not checked");
    unchecked.stdout.has("supplied.");
}

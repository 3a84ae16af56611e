//! No call writes over a file that it reads, or writes one file twice.

use std::fs;

use crate::sandbox::{SKY, Sandbox, Text, fragment};

/// `line` must be refused for `reason`, and change no file.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, reason: &str) {
    let contents = || sandbox.list("").into_iter().map(|name| (fs::read(sandbox.path(&name)).ok(), name)).collect();
    let before: Vec<_> = contents();
    sandbox.run(line).fails(2).has(reason);
    assert_eq!(contents(), before, "{line}");
}

const SOURCE: &str = "would overwrite the input";
const RESULT: &str = "would both be written to";

fn including(path: &str) -> String {
    fragment(&format!("#include \"{path}\"\nvoid main() {{ color = vec4(GAIN); }}"))
}

#[test]
fn no_kind_of_output_replaces_any_kind_of_input() {
    let sandbox = Sandbox::new().with("a.frag", including("gain.inc")).with("gain.inc", "#define GAIN 2.\n");
    sandbox.write("host.inc", "uniform float time;");
    for input in ["a.frag", "gain.inc", "host.inc", "missing/../gain.inc"] {
        for options in ["-o", "-O0 -o", "--link -o", "--diff -o", "-o out --depfile", "--link -o out --depfile"] {
            // The diff goes to standard output before the includes are known.
            if !(options.starts_with("--diff") && input.ends_with("gain.inc")) {
                assert_refused(&sandbox, &format!("a.frag --prelude host.inc {options} {input}"), SOURCE);
            }
        }
    }
    assert_refused(&sandbox, "a.frag --rename-interface --name-map a.frag", SOURCE);
}

#[test]
fn an_earlier_output_does_not_replace_what_a_later_input_includes() {
    let sandbox = Sandbox::new().with("src/a.glsl", "const float LOSS = 1.;").with("lib/a.glsl", "#define GAIN 2.\n");
    for later in [including("../lib/a.glsl"), including("../lib/a.glsl") + "faulty("] {
        sandbox.write("src/z.frag", later);
        assert_refused(&sandbox, "src --out-dir lib -j 1", SOURCE);
        assert_refused(&sandbox, "src --out-dir lib --rename-interface --name-map names.json", SOURCE);
    }
}

#[test]
fn two_outputs_do_not_share_a_file() {
    let sandbox = Sandbox::new();
    assert_refused(&sandbox, "sky.frag -o out --depfile ./out", RESULT);
    assert_refused(&sandbox, "sky.frag --out-dir out --depfile out/sky.frag", RESULT);
    assert_refused(&sandbox, "sky.frag --rename-interface --name-map new/../out -o out", RESULT);
    assert_refused(&sandbox, "sky.frag --rename-interface --name-map map -o out --depfile map", RESULT);
}

#[test]
fn a_report_replaces_no_shader_and_no_baseline() {
    let sandbox = Sandbox::new().with("in/a.frag", including("gain.inc")).with("in/gain.inc", "#define GAIN 2.\n");
    assert_refused(&sandbox, "corpus in --bless --html in/glsl-opt-baseline.json", RESULT);
    sandbox.run("corpus in --bless").ok();
    for input in ["a.frag", "gain.inc", "glsl-opt-baseline.json"] {
        assert_refused(&sandbox, &format!("corpus in --html in/{input}"), SOURCE);
    }
}

#[cfg(unix)]
#[test]
fn links_do_not_hide_a_file() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new().with("src/deep/a.frag", SKY).with("src/b.frag", SKY).with("out/old", "");
    symlink("../src/deep", sandbox.path("out/deep")).unwrap();
    assert_refused(&sandbox, "src --out-dir out", SOURCE);
    fs::hard_link(sandbox.path("sky.frag"), sandbox.path("twin.frag")).unwrap();
    assert_refused(&sandbox, "sky.frag -o twin.frag", SOURCE);
    symlink("old", sandbox.path("out/b.frag")).unwrap();
    symlink("old", sandbox.path("out/sky.frag")).unwrap();
    assert_refused(&sandbox, "src/b.frag sky.frag --out-dir out", RESULT);

    // This link leads nowhere until the shader is written.
    symlink("new", sandbox.path("later")).unwrap();
    sandbox.run("sky.frag -o new --depfile later").fails(1).has("the same file as new");
    sandbox.read("new").has("void main");
    sandbox.run("sky.frag -o /dev/null --depfile /dev/null").ok();
}

#[cfg(unix)]
#[test]
fn a_link_to_a_result_that_is_still_to_come_never_overwrites_it() {
    let shader = |name: &str| fragment(&format!("uniform vec4 {name}; void main() {{ color = {name}; }}"));
    let names: Vec<String> = (100..400).map(|number| format!("u{number}")).collect();
    let sandbox = names.iter().fold(Sandbox::new().with("out/old", ""), |sandbox, name| {
        sandbox.with(&format!("src/{name}.frag"), shader(name))
    });
    for pair in names.chunks(2) {
        std::os::unix::fs::symlink(format!("{}.frag", pair[1]), sandbox.path(format!("out/{}.frag", pair[0]))).unwrap();
    }
    sandbox.run("src --out-dir out -j 8").ok();
    names.iter().for_each(|name| _ = sandbox.read(format!("out/{name}.frag")).has(name));
}

#[cfg(target_os = "linux")]
#[test]
fn redirected_streams_count_as_files() {
    use crate::sandbox::{PROGRAM, Run};

    let sandbox = Sandbox::new();
    let open = || fs::File::options().read(true).append(true).open(sandbox.path("sky.frag")).unwrap();
    Run::of(sandbox.command(PROGRAM).args(["-", "-o", "sky.frag"]).stdin(open())).fails(2).has(SOURCE);
    Run::of(sandbox.command(PROGRAM).arg("sky.frag").stdout(open())).fails(2).has(SOURCE);
    assert_eq!(sandbox.read("sky.frag"), SKY);
}

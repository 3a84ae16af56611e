//! Files, folders and streams.

use crate::sandbox::{PROGRAM, Run, SKY, Sandbox, Text, fragment};

fn tree() -> Sandbox {
    Sandbox::new()
        .with("shaders/a.frag", SKY)
        .with("shaders/post/b.FRAG.glsl", SKY)
        .with("shaders/notes.txt", "not a shader")
        .with("shaders/.hidden/c.frag", "not a shader")
}

#[test]
fn a_file_standard_input_and_an_output_file_give_the_same_text() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("sky.frag").exits(0);
    assert_eq!(printed.stderr, "");
    assert!(printed.stdout.starts_with("#version 300 es\n") && printed.stdout.len() < SKY.len() * 2 / 3);
    assert_eq!(sandbox.pipe(SKY, "- --stage frag").ok(), printed.stdout);
    assert_eq!(sandbox.run("sky.frag -o -").ok(), printed.stdout);
    assert_eq!(sandbox.run("sky.frag -o new/folder/out.frag").ok(), "");
    assert_eq!(sandbox.read("new/folder/out.frag"), printed.stdout);
}

#[test]
fn a_file_keeps_its_name_and_a_folder_its_layout() {
    let sandbox = tree().with("other/d.frag", SKY);
    assert_eq!(sandbox.run("shaders other/d.frag --out-dir out").ok(), "");
    assert_eq!(sandbox.list("out"), ["a.frag", "d.frag", "post/b.FRAG.glsl"]);
    assert_eq!(sandbox.read("out/post/b.FRAG.glsl"), sandbox.run("sky.frag").ok());
}

#[test]
fn an_output_folder_within_the_input_is_not_read_again() {
    let sandbox = tree();
    for _ in 0..2 {
        sandbox.run("shaders --out-dir shaders/min").ok();
        assert_eq!(sandbox.list("shaders/min"), ["a.frag", "post/b.FRAG.glsl"]);
    }
}

#[test]
fn a_call_that_would_lose_a_source_or_a_result_is_refused() {
    let sandbox = tree().with("other/a.frag", SKY);
    sandbox.run("shaders --out-dir ./shaders").fails(2).has("would overwrite the input");
    sandbox.run("sky.frag --out-dir .").fails(2).has("would overwrite the input");
    sandbox.run("sky.frag -o ./sky.frag").fails(2).has("would overwrite the input");
    sandbox.run("shaders other --out-dir out").fails(2).has("would both be written to");
    sandbox.run("shaders").fails(2).has("--out-dir");
    sandbox.run("sky.frag other/a.frag -o out.frag").fails(2).has("--out-dir");
    sandbox.pipe(SKY, "- --out-dir out").fails(2).has("use -o");
    assert_eq!([sandbox.read("shaders/a.frag"), sandbox.read("sky.frag")], [SKY; 2]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn results_and_their_order_do_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    for index in 0..40 {
        let sum = vec!["sin(uv.x * supplied)"; 1 + index * 37 % 50].join(" + ");
        sandbox.write(format!("in/{index}.frag"), fragment(&format!("void main() {{ color = vec4({sum}); }}")));
    }
    let [one, many] = ["-j 1", "--jobs 4"].map(|jobs| {
        let report = sandbox.run(&format!("in --stats --out-dir out {jobs}")).exits(0).stderr;
        let texts: Vec<String> = sandbox.list("out").iter().map(|name| sandbox.read(format!("out/{name}"))).collect();
        std::fs::remove_dir_all(sandbox.path("out")).unwrap();
        (report, texts)
    });
    assert_eq!(one.1.len(), 40);
    assert_eq!(one, many);
}

#[test]
fn names_may_hold_spaces_and_any_script() {
    let sandbox = Sandbox::new().with("my shaders/небо 空.frag", SKY).with("-dash.frag", SKY);
    Run::of(sandbox.command(PROGRAM).args(["--out-dir", "out", "--", "my shaders", "-dash.frag"])).ok();
    assert_eq!(sandbox.list("out"), ["-dash.frag", "небо 空.frag"]);
}

#[cfg(unix)]
#[test]
fn an_output_is_replaced_in_one_step_and_keeps_its_mode_and_links() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new().with("out/real.frag", "old");
    fs::set_permissions(sandbox.path("out/real.frag"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.frag", sandbox.path("out/link.frag")).unwrap();
    let reader = fs::File::open(sandbox.path("out/real.frag")).unwrap();

    sandbox.run("sky.frag -o out/link.frag").ok();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old", "a reader never sees half a file");
    assert_eq!(sandbox.read("out/real.frag"), sandbox.run("sky.frag").ok());
    assert!(sandbox.path("out/link.frag").is_symlink());
    assert_eq!(fs::metadata(sandbox.path("out/real.frag")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(sandbox.list("out"), ["link.frag", "real.frag"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_read_once() {
    let sandbox = tree();
    std::os::unix::fs::symlink("..", sandbox.path("shaders/post/up")).unwrap();
    sandbox.run("shaders --out-dir out").ok();
    assert_eq!(sandbox.list("out"), ["a.frag", "post/b.FRAG.glsl"]);
}

#[test]
fn a_reader_that_has_gone_away_is_no_fault() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(Sandbox::new().command(PROGRAM).arg("sky.frag").stdout(writer)).exits(0);
    assert_eq!(run.stderr, "");
}

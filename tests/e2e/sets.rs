//! `-Oz` on several inputs.

use crate::sandbox::{FAULTY, Sandbox, Text, files_below, repository};

/// The project's fragment shaders, in the folder `set`.
fn collection() -> Sandbox {
    let (sandbox, corpus) = (Sandbox::new(), repository().join("corpus"));
    let files = files_below(&corpus).into_iter().filter(|file| file.extension().is_some_and(|it| it == "frag"));
    let sources = files.map(|file| std::fs::read_to_string(corpus.join(file)).unwrap());
    for (index, source) in
        sources.filter(|source| !source.contains("#include") && !source.contains("constant_id")).take(8).enumerate()
    {
        sandbox.write(format!("set/{index}.frag"), source);
    }
    sandbox
}

fn outputs(sandbox: &Sandbox, options: &str, status: i32) -> Vec<String> {
    sandbox.run(&format!("set --out-dir out {options}")).exits(status);
    sandbox.list("out").iter().map(|name| sandbox.read(format!("out/{name}"))).collect()
}

fn one_by_one(sandbox: &Sandbox, level: &str) -> Vec<String> {
    let output = |name: &String| {
        sandbox.run(&format!("set/{name} -o one.frag {level}")).exits(0);
        sandbox.read("one.frag")
    };
    sandbox.list("set").iter().map(output).collect()
}

fn deflated(texts: &[String]) -> usize {
    miniz_oxide::deflate::compress_to_vec(texts.concat().as_bytes(), 9).len()
}

#[test]
fn only_oz_decides_on_all_inputs() {
    let sandbox = collection();
    let (plain, set) = (outputs(&sandbox, "-Os", 0), outputs(&sandbox, "-Oz --verify", 0));
    assert_eq!(plain, one_by_one(&sandbox, "-Os"));
    assert!(deflated(&set) < deflated(&plain).min(deflated(&one_by_one(&sandbox, "-Oz"))));
}

#[test]
fn neither_threads_nor_a_faulty_input_change_the_set() {
    let sandbox = collection();
    let expected = outputs(&sandbox, "-Oz -j 1", 0);
    let sandbox = collection().with("set/3-bad.frag", FAULTY);
    assert_eq!(outputs(&sandbox, "-Oz -j 4", 1), expected);
    sandbox.run("set --out-dir out -Oz").exits(1).stderr.has("3-bad.frag:4:");
}

#[test]
fn linked_programs_share_their_names() {
    let sandbox = collection();
    let linked = |options: &str| outputs(&sandbox, &format!("--closed --rename-interface {options}"), 0);
    let set = linked("-Oz --verify -j 4");
    assert_eq!(set, linked("-Oz -j 1"));
    assert!(deflated(&set) < deflated(&linked("-Os")));
}

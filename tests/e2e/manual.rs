//! The manual's examples work, and it names every option.

use std::path::Path;
use std::{env, fs};

use crate::sandbox::{PROGRAM, Run, Sandbox, Text, files_below, repository};

fn page(name: &str) -> String {
    fs::read_to_string(repository().join(name)).unwrap()
}

#[cfg(unix)]
#[test]
fn every_shell_example_on_the_command_line_page_runs() {
    let sandbox = Sandbox::new();
    let corpus = repository().join("corpus");
    for file in files_below(&corpus) {
        sandbox.write(Path::new("corpus").join(&file), fs::read(corpus.join(&file)).unwrap());
    }
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), env::var("PATH").unwrap());
    let text = page("docs/command-line.md");
    let examples: Vec<&str> = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() > 5);
    for example in examples {
        Run::of(sandbox.command("sh").args(["-ec", example]).env("PATH", &path)).ok();
    }
}

#[test]
fn the_command_line_page_names_every_option() {
    let text = page("docs/command-line.md");
    for command in ["", "verify", "corpus"] {
        let help = Sandbox::new().run(&format!("{command} --help")).ok();
        let words = help.has("--closed").split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            text.has(option);
        }
    }
}

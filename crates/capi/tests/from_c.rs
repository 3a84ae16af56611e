//! Compiles C programs against the header and the libraries, and runs them.

#![cfg(unix)]

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const STATIC_LIBRARY: &str = "libglsl_opt_c.a";

/// A program in a folder of its own, which is also its working directory.
struct Program(TempDir);

impl Program {
    fn compile(compiler: &str, language: [&str; 2], source: &str, library: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let status = Command::new(compiler)
            .current_dir(ROOT)
            .args(language)
            .args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-Iinclude", source, "-xnone"])
            .arg(beside_this_test(library))
            .args(["-lm", "-ldl", "-pthread", "-o"])
            .arg(folder.path().join("program"))
            .status();
        assert!(status.unwrap_or_else(|error| panic!("cannot run {compiler}: {error}")).success());
        Self(folder)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, args: &[&str]) -> Output {
        Command::new(self.0.path().join("program")).args(args).current_dir(&self.0).output().unwrap()
    }
}

fn beside_this_test(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(name)
}

fn assert_prints(output: &Output, expected: &str) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

fn assert_contract(compiler: &str, language: [&str; 2]) {
    let library = format!("{DLL_PREFIX}glsl_opt_c{DLL_SUFFIX}");
    let program = Program::compile(compiler, language, "tests/contract.c", &library);
    assert_prints(&program.run(&[]), env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_example_optimizes_a_file_with_the_static_library() {
    let example = Program::compile("cc", ["-xc", "-std=c99"], "examples/optimize.c", STATIC_LIBRARY);
    example.write("half.glsl", "float halve(float x) { return x / 2.0; }\n");
    example
        .write("a.frag", "#include \"half.glsl\"\nvoid main() { gl_FragColor = vec4(halve(float(QUALITY) - 1.5)); }");
    assert_prints(&example.run(&["a.frag"]), "void main(){gl_FragColor=vec4(.25);}");

    example.write("b.frag", "void main() { gl_FragColor = missing; }");
    let failed = example.run(&["b.frag"]);
    assert_eq!((failed.status.code(), failed.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&failed.stderr).contains("b.frag:1:30"));
}

#[test]
fn the_example_links_a_program_and_reflects_it() {
    let library = format!("{DLL_PREFIX}glsl_opt_c{DLL_SUFFIX}");
    let output = Program::compile("cc", ["-xc", "-std=c99"], "examples/link.c", &library).run(&[]);
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{text}");
    let shaders = "attribute vec4 e;void main(){gl_Position=e;}\nuniform lowp vec4 t;void main(){gl_FragColor=t;}\n";
    for part in [shaders, "tint is now t\n", r#""corner": "e""#, r#""sourceName": "tint""#] {
        assert!(text.contains(part), "{part} is missing from {text}");
    }
}

#[test]
fn the_shared_library_keeps_its_contract_in_c() {
    assert_contract("cc", ["-xc", "-std=gnu99"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_shared_library_keeps_its_contract_in_cpp() {
    assert_contract("c++", ["-xc++", "-std=c++11"]);
}

#[test]
fn the_manual_shows_the_examples() {
    let read = |path| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    for example in ["examples/optimize.c", "examples/link.c"] {
        assert!(read("../../docs/c-api.md").contains(&read(example)), "{example}");
    }
}

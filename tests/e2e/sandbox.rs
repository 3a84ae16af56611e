//! A scratch folder in which to run the program.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_glsl-opt");

/// A complete shader with something for each level to do.
pub const SKY: &str = "#version 300 es
// A gradient.
precision highp float;
uniform vec3 horizon;
in vec2 uv;
out vec4 color;

float brighten(float amount) {
    return amount * (2.0 + 1.0);
}

void main() {
    float unused = uv.x * 7.0;
    vec3 blended = horizon * brighten(uv.y);
    color = vec4(blended * blended + blended, 1.0);
}
";

/// Its fault is in line 4.
pub const FAULTY: &str =
    "#version 300 es\nprecision highp float;\nout vec4 color;\nvoid main() { if (vec2(1)) discard; }\n";

/// An ES 3.00 fragment shader with the input `uv` and the output `color`.
pub fn fragment(rest: &str) -> String {
    format!("#version 300 es\nprecision highp float;\nin vec2 uv;\nout vec4 color;\n{rest}\n")
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate lies in crates/")
}

/// The files below `folder`, relative to it, in order.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    files.map(|entry| entry.path().strip_prefix(folder).unwrap().into()).collect()
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// It holds [`SKY`] as `sky.frag`.
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("sky.frag", SKY)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        files_below(&self.path(folder)).iter().map(|path| path.to_string_lossy().replace('\\', "/")).collect()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs glsl-opt with the words of `line`.
    pub fn run(&self, line: &str) -> Run {
        self.tool(PROGRAM, line)
    }

    pub fn tool(&self, program: impl AsRef<std::ffi::OsStr>, line: &str) -> Run {
        Run::of(self.command(program).args(line.split_whitespace()))
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Run::of(self.command(PROGRAM).args(line.split_whitespace()).stdin(file))
    }
}

/// What a successful run prints for the file `name` with these contents.
#[track_caller]
pub fn optimized(name: &str, contents: impl AsRef<[u8]>, options: &str) -> String {
    Sandbox::new().with(name, contents).run(&format!("{options} {name}")).ok()
}

pub struct Run {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    command: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run { status: output.status.code(), stdout, stderr, command: format!("{command:?}") }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        let Run { command, stdout, stderr, .. } = &self;
        assert_eq!(self.status, Some(status), "{command}\n{stdout:.3000}\n{stderr:.3000}");
        assert!(!stderr.contains("panicked"), "{command}\n{stderr:.3000}");
        self
    }

    /// The standard output of a success.
    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0).stdout
    }

    /// The standard error of a failure, which must print no shader.
    #[track_caller]
    pub fn fails(self, status: i32) -> String {
        let run = self.exits(status);
        assert_eq!(run.stdout, "", "{}", run.command);
        run.stderr
    }
}

/// Assertions that show the text when they fail.
pub trait Text: AsRef<str> {
    #[track_caller]
    fn has(&self, part: &str) -> &Self {
        assert!(self.as_ref().contains(part), "`{part}` is missing from:\n{:.3000}", self.as_ref());
        self
    }

    #[track_caller]
    fn lacks(&self, part: &str) -> &Self {
        assert!(!self.as_ref().contains(part), "`{part}` is in:\n{:.3000}", self.as_ref());
        self
    }
}

impl Text for String {}

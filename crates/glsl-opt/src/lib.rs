//! Reads GLSL and writes smaller or cheaper GLSL that behaves the same.
//!
//! ```
//! let source = "void main() {
//!     float half_way = 1.0 / 2.0;
//!     gl_FragColor = vec4(half_way);
//! }";
//! let output = glsl_opt::optimize(source, &glsl_opt::Options::default())?;
//! assert!(output.code.len() < source.len());
//! # Ok::<(), glsl_opt::Error>(())
//! ```
//!
//! # In a build script
//!
//! With `glsl-opt = { version = "0.1", default-features = false }` under `[build-dependencies]`:
//!
//! ```no_run
//! use std::{env, fs, path::Path};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let mut options = glsl_opt::Options::default();
//!     options.closed = true;
//!     options.include_dirs.push("shaders/include".into());
//!
//!     let output = glsl_opt::optimize_file("shaders/sky.frag", &options)?;
//!     fs::write(Path::new(&env::var("OUT_DIR")?).join("sky.frag"), output.code)?;
//!
//!     println!("cargo::rerun-if-changed=shaders/sky.frag");
//!     for path in output.included {
//!         println!("cargo::rerun-if-changed={}", path.display());
//!     }
//!     Ok(())
//! }
//! ```
//!
//! The program then has the text as `include_str!(concat!(env!("OUT_DIR"), "/sky.frag"))`.

#![warn(missing_docs)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod files;
mod job;
mod kinds;
mod link;
mod named_options;
mod options;
mod output;
mod passes;
mod render;
mod search;
mod stack;
mod verify;

use std::path::Path;

pub use diagnostic::{Diagnostic, Error, ErrorKind, Location, Severity};
#[doc(hidden)]
pub use files::decode;
pub use files::{Disk, Files};
pub use kinds::{Level, Stage, Target};
pub use link::{NameMap, optimize_program, reflect};
pub use options::{Macro, Options};
pub use output::{Cost, Output, Stats};
pub use passes::{Pass, passes};
pub use verify::{Verdict, Verification, verify};

use files::NoFiles;
use job::Job;

/// Optimizes one shader. No file is read: an `#include` stays in the text, or is an error if the text is closed.
///
/// Any thread may call this, however small its stack.
pub fn optimize(source: &str, options: &Options) -> Result<Output, Error> {
    optimize_with(job::UNNAMED, source, options, &NoFiles)
}

/// Optimizes the shader at `path`, reading it and its includes from disk.
pub fn optimize_file(path: impl AsRef<Path>, options: &Options) -> Result<Output, Error> {
    let path = path.as_ref();
    let source = Disk.read(path).map_err(|error| Error::unreadable(path, &error))?;
    optimize_with(&path.to_string_lossy(), &source, options, &Disk)
}

/// Optimizes a shader whose includes come from `files`.
///
/// `name` appears in diagnostics, its extension gives the stage, and its folder is searched for includes first.
pub fn optimize_with(name: &str, source: &str, options: &Options, files: &dyn Files) -> Result<Output, Error> {
    Job { name, source, options, files }.optimize()
}

/// [`optimize_with`] for the smaller WebAssembly module, which holds no interpreter since it calls only this.
#[doc(hidden)]
pub fn optimize_unverified(name: &str, source: &str, options: &Options, files: &dyn Files) -> Result<Output, Error> {
    if options.verify {
        return Err(Error::bad_option("`verify` needs `init` with the module glsl-opt/glsl-opt-full.wasm"));
    }
    Job { name, source, options, files }.unverified()
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct ManualExamples;

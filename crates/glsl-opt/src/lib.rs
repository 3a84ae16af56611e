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
//! With `glsl-opt = { version = "0.2", default-features = false }` under `[build-dependencies]`:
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
pub mod cli;
mod container;
mod diagnostic;
mod files;
mod hosts;
mod job;
mod kinds;
mod named_options;
mod options;
mod output;
mod program;
mod render;
#[cfg(feature = "glsl-lang")]
mod syntax_tree;
mod together;
mod verify;

use std::path::Path;

pub use diagnostic::{Diagnostic, Error, ErrorKind, Location, Severity};
pub use files::{Disk, Files, decode};
pub use hosts::{Host, hosts};
pub use job::passes::{Pass, passes};
pub use kinds::{Level, Stage, Target};
pub use options::{Macro, Options};
pub use output::{Cost, Output, Stats};
pub use program::{Declaration, LayoutValue, NameMap, Reflection, optimize_program, reflect};
pub use together::{Shader, optimize_together};
pub use verify::{Verdict, Verification, verify, verify_with};
#[cfg(feature = "glsl-lang")]
pub use {glsl_lang, syntax_tree::optimize_translation_unit};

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
    options.check_for_one_shader()?;
    Job { name, source, options, files }.optimize()
}

/// [`optimize_with`] for a program that must be small: if it calls only this, the interpreter is not linked into it.
///
/// [`Options::verify`] is an error here.
pub fn optimize_unverified(name: &str, source: &str, options: &Options, files: &dyn Files) -> Result<Output, Error> {
    if options.verify {
        return Err(Error::bad_option("`optimize_unverified` cannot verify; call `optimize_with`"));
    }
    options.check_for_one_shader()?;
    Job { name, source, options, files }.unverified()
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct ManualExamples;

#[cfg(all(doctest, feature = "glsl-lang"))]
#[doc = include_str!("../../../docs/glsl-lang.md")]
struct GlslLangExamples;

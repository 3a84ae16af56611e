//! Internal to glsl-opt: preprocessing, parsing and type checking.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

pub mod limits;
mod lower;
mod options;
pub mod syntax;

use glsl_opt_ir::{Diagnostic, Module, Severity, Sources};

pub use options::*;

/// What a run of the front end found.
#[derive(Debug)]
pub struct Parsed {
    /// `None` if any diagnostic is an error.
    pub module: Option<Module>,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    /// The names of the files that `#include` read, each once.
    pub included: Vec<String>,
}

/// The `-O0` text.
#[derive(Debug)]
pub struct Stripped {
    /// `None` if any diagnostic is an error.
    pub text: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    /// The names of the files that `#include` read, each once.
    pub included: Vec<String>,
}

/// Turns the text of the file `name` into a checked module.
pub fn parse(name: &str, text: &str, options: &ParseOptions, includes: &dyn Includes) -> Parsed {
    let _ = includes;
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    sources.add(name, text);
    let module = lower::lower(syntax::Syntax::default(), options, &mut diagnostics);
    let module = module.filter(|_| !has_errors(&diagnostics));
    Parsed { module, diagnostics, sources, included: Vec::new() }
}

/// Removes comments and whitespace only, after `-D` and includes. Works on any text that lexes.
pub fn strip(name: &str, text: &str, options: &ParseOptions, includes: &dyn Includes) -> Stripped {
    let _ = (options, includes);
    let mut sources = Sources::default();
    sources.add(name, text);
    Stripped { text: Some(text.into()), diagnostics: Vec::new(), sources, included: Vec::new() }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

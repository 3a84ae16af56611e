//! Internal to glsl-opt: preprocessing, parsing and type checking.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

pub mod limits;
mod lower;
mod options;
mod preprocess;
mod strip;
pub mod syntax;
mod text;

use glsl_opt_ir::{Diagnostic, Module, Severity, Sources};

pub use options::*;
use text::Loader;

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
    let (mut loader, mut diagnostics) = (Loader::new(options, includes), Vec::new());
    let module = read_module(name, text, options, &mut loader, &mut diagnostics).filter(|_| !has_errors(&diagnostics));
    Parsed { module, diagnostics, sources: loader.sources, included: loader.included }
}

fn read_module(
    name: &str,
    text: &str,
    options: &ParseOptions,
    loader: &mut Loader,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Module> {
    let mut add = |name, text| loader.add(name, text).map_err(|error| diagnostics.push(*error)).ok();
    let file = add(name, text)?;
    let prelude = match &options.prelude {
        Some(prelude) => Some(add(&prelude.name, &prelude.text)?),
        None => None,
    };
    let mut source = preprocess::preprocess(&file, prelude.as_ref(), options, loader, diagnostics)?;
    let syntax = syntax::build(&mut source, &loader.sources, diagnostics);
    let module = syntax.and_then(|syntax| lower::lower(syntax, options, diagnostics));
    diagnostics.iter_mut().for_each(|diagnostic| source.macros.explain(diagnostic));
    module
}

/// Removes comments and whitespace only, after `-D` and includes. Works on any text that lexes.
pub fn strip(name: &str, text: &str, options: &ParseOptions, includes: &dyn Includes) -> Stripped {
    let (mut loader, mut diagnostics) = (Loader::new(options, includes), Vec::new());
    let outcome = loader.add(name, text).and_then(|file| strip::strip(&file, options, &mut loader));
    let text = outcome.map_err(|error| diagnostics.push(*error)).ok();
    Stripped { text, diagnostics, sources: loader.sources, included: loader.included }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

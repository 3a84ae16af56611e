//! Internal to glsl-opt: preprocessing, parsing and type checking.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

mod excuse;
pub mod limits;
mod lower;
mod options;
mod preprocess;
mod strip;
mod syntax;
#[cfg(test)]
mod tests;
mod text;

use glsl_opt_ir::{Diagnostic, Module, Severity, Sources};

use excuse::Excused;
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
    /// The text that [`strip`] gives is at least so long.
    pub least_stripped_bytes: usize,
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
    let mut run = Run { options, loader: Loader::new(options, includes), diagnostics: Vec::new(), code_bytes: 0 };
    let module = run.module(name, text).filter(|_| !has_errors(&run.diagnostics));
    run.diagnostics.iter_mut().for_each(|diagnostic| run.loader.explain(diagnostic));
    let Run { loader: Loader { sources, included, .. }, diagnostics, code_bytes, .. } = run;
    // `-D` can put a short number in the place of a long name.
    let least_stripped_bytes = if options.macros.is_empty() { code_bytes } else { 0 };
    Parsed { module, diagnostics, sources, included, least_stripped_bytes }
}

/// Keeping a statement as text can show errors that it hid, so it may take a few rounds.
const MOST_ROUNDS: usize = 5;

/// About what the syntax tree takes, so that its arena seldom grows.
const TREE_BYTES_PER_TOKEN: usize = 64;

struct Run<'a> {
    options: &'a ParseOptions,
    loader: Loader<'a>,
    diagnostics: Vec<Diagnostic>,
    code_bytes: usize,
}

impl Run<'_> {
    fn module(&mut self, name: &str, text: &str) -> Option<Module> {
        let mut add = |name, text| self.loader.add(name, text).map_err(|error| self.diagnostics.push(*error)).ok();
        let file = add(name, text)?;
        let prelude = match &self.options.prelude {
            Some(prelude) => Some(add(&prelude.name, &prelude.text)?),
            None => None,
        };
        let (mut excused, bytes) = (Excused::default(), self.loader.bytes);
        for round in 1.. {
            self.diagnostics.clear();
            self.loader.bytes = bytes;
            let Self { options, loader, diagnostics, .. } = self;
            let mut source = preprocess::preprocess(&file, prelude.as_ref(), options, loader, diagnostics)?;
            self.code_bytes = source.code_bytes;
            excused.mark(&mut source.tokens);
            let arena = bumpalo::Bump::with_capacity(TREE_BYTES_PER_TOKEN * source.tokens.len());
            let syntax = syntax::build(&mut source, &loader.sources, &arena, diagnostics);
            let may_retry = syntax.is_some() && round < MOST_ROUNDS;
            let module = syntax.and_then(|syntax| lower::lower(syntax, options, diagnostics));
            if !(module.is_none() && may_retry && excused.take_from(diagnostics, &source.tokens)) {
                diagnostics.iter_mut().for_each(|diagnostic| source.macros.explain(diagnostic));
                diagnostics.extend(excuse::summary(excused.warnings));
                return module;
            }
        }
        None
    }
}

/// Removes comments and whitespace only, after `-D` and includes. Works on any text that lexes.
pub fn strip(name: &str, text: &str, options: &ParseOptions, includes: &dyn Includes) -> Stripped {
    let (mut loader, mut diagnostics) = (Loader::new(options, includes), Vec::new());
    let outcome = loader.add(name, text).and_then(|file| strip::strip(&file, options, &mut loader));
    let text = outcome.map_err(|error| diagnostics.push(*error)).ok();
    diagnostics.iter_mut().for_each(|diagnostic| loader.explain(diagnostic));
    Stripped { text, diagnostics, sources: loader.sources, included: loader.included }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

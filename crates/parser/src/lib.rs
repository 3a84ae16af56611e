//! Internal to glsl-opt: preprocessing, parsing and type checking.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

mod excerpt;
mod excuse;
mod keep;
pub mod limits;
mod lower;
mod options;
mod paste;
mod preprocess;
mod reading;
mod strip;
mod syntax;
#[cfg(test)]
mod tests;
mod text;

use glsl_opt_ir::{Diagnostic, Module, Severity, Sources};

pub use excerpt::{Excerpt, Mark, strip_lines};
use excuse::Excused;
use keep::Keep;
use lower::Lowered;
pub use options::*;
pub use paste::{PasteOptions, Pasted, paste};
use reading::Reading;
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
    /// The patterns of [`ParseOptions::keep`] that match no word of the source.
    pub unmatched_keep: Vec<String>,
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
    parse_excerpt(name, text, &Excerpt::default(), options, includes)
}

/// [`parse`] for a piece of the file `name`.
pub fn parse_excerpt(
    name: &str,
    text: &str,
    excerpt: &Excerpt,
    options: &ParseOptions,
    includes: &dyn Includes,
) -> Parsed {
    let whole = Excerpt::default();
    let before = excerpt.before.iter().map(|(file, excerpt)| (file, excerpt));
    let preludes: Vec<_> = before.chain(options.prelude.iter().map(|file| (file, &whole))).collect();
    let loader = Loader::new(options, includes);
    let mut run = Run { options, loader, diagnostics: Vec::new(), code_bytes: 0, unmatched_keep: Vec::new() };
    let module = run.module(name, text, excerpt, &preludes).filter(|_| !has_errors(&run.diagnostics));
    run.diagnostics.iter_mut().for_each(|diagnostic| run.loader.explain(diagnostic));
    let Run { loader: Loader { sources, included, .. }, diagnostics, code_bytes, unmatched_keep, .. } = run;
    // `-D` can put a short number in the place of a long name.
    let least_stripped_bytes = if options.macros.is_empty() { code_bytes } else { 0 };
    Parsed { module, diagnostics, sources, included, unmatched_keep, least_stripped_bytes }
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
    unmatched_keep: Vec<String>,
}

impl<'a> Run<'a> {
    fn module(
        &mut self,
        name: &str,
        text: &str,
        excerpt: &'a Excerpt,
        preludes: &[(&File, &'a Excerpt)],
    ) -> Option<Module> {
        let mut add = |name, text, excerpt| {
            self.loader.add(name, text, excerpt).map_err(|error| self.diagnostics.push(*error)).ok()
        };
        let file = add(name, text, excerpt)?;
        let preludes = preludes.iter().map(|&(file, excerpt)| add(&file.name, &file.text, excerpt));
        let preludes: Vec<_> = preludes.collect::<Option<_>>()?;
        let keep = Keep::new(self.options.keep.iter().chain(&self.options.host.names));
        let (mut excused, bytes) = (Excused::default(), self.loader.bytes);
        let (mut reading, mut round) = (Reading::AsWhole, 1);
        loop {
            self.diagnostics.clear();
            self.loader.bytes = bytes;
            let Self { options, loader, diagnostics, .. } = self;
            let input = preprocess::Input { file: &file, preludes: &preludes, options, keep: &keep, reading };
            let mut source = preprocess::preprocess(input, loader, diagnostics)?;
            self.code_bytes = source.code_bytes;
            let is_unmatched = |pattern: &&String| Keep::new([*pattern]).find_in(&source.macros.names).is_empty();
            self.unmatched_keep = options.keep.iter().filter(is_unmatched).cloned().collect();
            excused.mark(&mut source.tokens);
            let arena = bumpalo::Bump::with_capacity(TREE_BYTES_PER_TOKEN * source.tokens.len());
            let syntax = syntax::build(&mut source, &loader.sources, &arena, diagnostics);
            let may_retry = syntax.is_some() && round < MOST_ROUNDS;
            let module = match syntax.map(|syntax| lower::lower(syntax, options, &keep, reading, diagnostics)) {
                Some(Lowered::Module(module)) => Some(*module),
                Some(Lowered::ReadAgain(again)) => {
                    reading = again;
                    continue;
                }
                Some(Lowered::Faulty) | None => None,
            };
            if !(module.is_none() && may_retry && excused.take_from(diagnostics, &source.tokens)) {
                diagnostics.iter_mut().for_each(|diagnostic| source.macros.explain(diagnostic));
                diagnostics.extend(excuse::summary(excused.warnings));
                return module;
            }
            round += 1;
        }
    }
}

/// Removes comments and whitespace only, after `-D` and includes. Works on any text that lexes.
pub fn strip(name: &str, text: &str, options: &ParseOptions, includes: &dyn Includes) -> Stripped {
    strip_excerpt(name, text, &Excerpt::default(), options, includes)
}

/// [`strip`] for a piece of the file `name`.
pub fn strip_excerpt(
    name: &str,
    text: &str,
    excerpt: &Excerpt,
    options: &ParseOptions,
    includes: &dyn Includes,
) -> Stripped {
    let (mut loader, mut diagnostics) = (Loader::new(options, includes), Vec::new());
    let outcome =
        loader.add(name, text, excerpt).and_then(|file| strip::strip(&file, options, &mut loader, &mut diagnostics));
    let text = outcome.map_err(|error| diagnostics.push(*error)).ok();
    diagnostics.iter_mut().for_each(|diagnostic| loader.explain(diagnostic));
    Stripped { text, diagnostics, sources: loader.sources, included: loader.included }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

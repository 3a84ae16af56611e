//! One shader's way from text to text.

pub(crate) mod passes;
mod scale;
mod search;
pub(crate) mod stack;
mod tuner;

use std::path::PathBuf;

use glsl_opt_ir::{self as ir, Module, Sources};
use glsl_opt_parser::Excerpt;
use glsl_opt_printer::PrintOptions;

use crate::files::IncludesFrom;
use crate::job::stack::with_large_stack;
use crate::render::render;
use crate::{Cost, Diagnostic, Error, ErrorKind, Files, Level, Options, Output, Severity, Stats};

/// The name of a source that has none.
pub(crate) const UNNAMED: &str = "<source>";

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub name: &'a str,
    pub source: &'a str,
    pub options: &'a Options,
    pub files: &'a dyn Files,
}

/// What the front end made of a source, and what it met on the way.
pub(crate) struct Read<T> {
    pub value: T,
    pub warnings: Vec<Diagnostic>,
    pub included: Vec<PathBuf>,
}

impl<T> Read<T> {
    pub fn new(
        value: Option<T>,
        found: &[ir::Diagnostic],
        sources: &Sources,
        included: Vec<String>,
    ) -> Result<Self, Error> {
        let diagnostics = render(found, sources);
        match value {
            Some(value) => {
                Ok(Self { value, warnings: diagnostics, included: included.into_iter().map(PathBuf::from).collect() })
            }
            None => Err(Error { kind: ErrorKind::Shader, diagnostics }),
        }
    }

    pub fn with_value<U>(self, value: U) -> Read<U> {
        Read { value, warnings: self.warnings, included: self.included }
    }
}

impl Diagnostic {
    /// Whether it says that a shader lacks a name in [`Options::set`].
    pub(crate) fn sets_nothing(&self) -> bool {
        self.message.ends_with(glsl_opt_parser::SETS_NOTHING)
    }
}

impl Job<'_> {
    pub fn optimize(&self) -> Result<Output, Error> {
        let output = self.unverified()?;
        if self.options.verify { self.verified(output) } else { Ok(output) }
    }

    pub fn unverified(&self) -> Result<Output, Error> {
        with_large_stack(|| {
            if let Some(outcome) = self.contained(|container| container.optimize()) {
                return outcome;
            }
            if self.only_strips() {
                return Ok(self.output(self.strip()?, None, None));
            }
            let (mut parsed, least_stripped_bytes) = self.parse_and_measure()?;
            let input_cost = passes::cost(&parsed.value);
            let code = self.compile(&mut parsed.value);
            let output_cost = passes::cost(&parsed.value);
            let output = self.output(parsed.with_value(code), Some(input_cost), Some(output_cost));
            Ok(if output.code.len() > least_stripped_bytes { self.no_larger_than_stripped(output) } else { output })
        })
    }

    /// The caller provides a [large stack](with_large_stack), for this and for all that it does with the module.
    pub fn parse(&self) -> Result<Read<Module>, Error> {
        let contained = self.contained(|container| container.with_only_unit(|unit| unit.parse()));
        contained.unwrap_or_else(|| {
            let mut parsed = self.parse_and_measure()?.0;
            self.options.placement.iter().for_each(|placement| placement.settle_extent(&mut parsed.value));
            Ok(parsed)
        })
    }

    /// Whether its host reads more than one source of GLSL in it.
    #[cfg(feature = "cli")]
    pub fn has_host_lines(&self) -> bool {
        matches!(self.contained(|container| Ok(container.has_host_lines())), Some(Ok(true)))
    }

    fn excerpt(&self) -> &Excerpt {
        static WHOLE: Excerpt = Excerpt { lines_before: 0, marks: Vec::new(), before: Vec::new() };
        self.options.placement.as_ref().map_or(&WHOLE, |placement| &placement.excerpt)
    }

    /// Also gives a length that the stripped text cannot be below.
    fn parse_and_measure(&self) -> Result<(Read<Module>, usize), Error> {
        let options = self.options.for_parser(self.name)?;
        let parsed =
            glsl_opt_parser::parse_excerpt(self.name, self.source, self.excerpt(), &options, &IncludesFrom(self.files));
        let mut read = Read::new(parsed.module, &parsed.diagnostics, &parsed.sources, parsed.included)?;
        // It concerns the options, so it is the same for every input.
        for warning in read.warnings.iter_mut().filter(|warning| warning.sets_nothing()) {
            *warning = Diagnostic::new(Severity::Warning, &*warning.message);
        }
        read.warnings.extend(parsed.unmatched_keep.iter().map(|pattern| Diagnostic::unmatched_keep(pattern)));
        Ok((read, parsed.least_stripped_bytes))
    }

    fn strip(&self) -> Result<Read<String>, Error> {
        let options = self.options.for_parser(self.name)?;
        let stripped =
            glsl_opt_parser::strip_excerpt(self.name, self.source, self.excerpt(), &options, &IncludesFrom(self.files));
        Read::new(stripped.text, &stripped.diagnostics, &stripped.sources, stripped.included)
    }

    pub fn print_options(&self) -> PrintOptions {
        PrintOptions {
            pretty: self.options.pretty,
            rename: self.options.rename && self.options.level != Level::O0,
            ..PrintOptions::default()
        }
    }

    pub fn only_strips(&self) -> bool {
        self.options.level == Level::O0 && !self.asks_for_printer()
    }

    /// Whether the options ask for something that stripping the text cannot give.
    fn asks_for_printer(&self) -> bool {
        self.options.pretty || self.options.passes.is_some() || !self.options.set.is_empty()
    }

    /// Macros can be shorter than their expansion.
    fn no_larger_than_stripped(&self, mut output: Output) -> Output {
        if self.options.level.is_for_size()
            && !self.asks_for_printer()
            && let Ok(stripped) = self.strip()
            && stripped.value.len() < output.code.len()
        {
            output.code = stripped.value;
            output.stats.output_bytes = output.code.len();
            output.stats.output_cost = output.stats.input_cost;
            output.stats.used_o0_text = true;
        }
        output
    }

    pub fn output(&self, code: Read<String>, input_cost: Option<Cost>, output_cost: Option<Cost>) -> Output {
        let (input_bytes, output_bytes) = (self.source.len(), code.value.len());
        let stats = Stats {
            input_bytes,
            output_bytes,
            input_cost,
            output_cost,
            used_o0_text: false,
            only_spaces_removed: false,
        };
        Output { code: code.value, warnings: code.warnings, included: code.included, stats, verification: None }
    }
}

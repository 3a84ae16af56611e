//! Parses two texts under each setting of their unsettled macros, and compares what comes out.

use std::borrow::Cow;
use std::cell::Cell;

use glsl_opt_ir::{Module, TextKind};
use glsl_opt_parser::{MacroOption, ParseOptions};
use glsl_opt_verify::{Comparison, Contract, Report, Setting, Settings, Verdict, compare};

use crate::files::IncludesFrom;
use crate::job::{Job, Read};
use crate::{Error, Severity};

/// Each setting of the macros gets at least this many of the runs.
const RUNS_PER_SETTING: u32 = 8;
/// What all settings together may take, for each run that is asked for.
const STEPS_PER_RUN: u64 = 250_000;
const QUICK_STEPS_PER_RUN: u64 = 8_000;
/// What parsing and compiling count as.
const STEPS_PER_BYTE: u64 = 2;
const STEPS_PER_SETTING: u64 = 10_000;
/// A quick check makes this share of the runs.
const QUICK_SHARE: u32 = 4;

const ES_TEST: &str = "\n#ifdef GL_ES\n#endif\n";

pub(super) struct Judge<'a> {
    job: Job<'a>,
    options: ParseOptions,
    /// With its kept arms, as the optimizer reads it.
    pub reference: Module,
    pub comparison: Comparison,
    /// What was read since the last setting, includes too.
    parsed_bytes: Cell<u64>,
}

impl<'a> Judge<'a> {
    pub fn new(job: Job<'a>) -> Result<Self, Error> {
        let reference = job.parse()?.value;
        let mut options = ParseOptions { stage: reference.target.stage, ..job.options.for_parser(job.name)? };
        // The signs of a part may lie in an arm that is not taken, or in code that the optimizer removed.
        options.host.joins_sources |= reference.is_part;
        let (fast_math, is_quick) = (job.options.fast_math, job.options.verify_fallback);
        let runs = job.options.verify_runs.div_ceil(if is_quick { QUICK_SHARE } else { 1 });
        let comparison =
            Comparison { runs, fast_math, is_quick, contract: Contract::of(&reference), ..Default::default() };
        Ok(Judge { job, options, reference, comparison, parsed_bytes: Cell::new(0) })
    }

    /// Compares the job's source with `text`.
    pub fn check(&self, name: &str, text: &str) -> Report {
        let candidate = match self.parse(name, text, &self.options) {
            Ok(candidate) => candidate,
            Err(error) => return faulty(&error),
        };
        // A source that tests `GL_ES` may get another version, and so may an output that lost the test with dead code.
        let is_same_line = candidate.version_directive == self.reference.version_directive;
        if is_same_line && candidate.target.versions != self.reference.target.versions && !text.ends_with(ES_TEST) {
            return self.check(name, &(text.to_owned() + ES_TEST));
        }
        let Comparison { runs, is_quick, .. } = self.comparison;
        let mut settings = Settings::new(&[&self.reference, &candidate], (runs / RUNS_PER_SETTING).max(4) as usize);
        let runs_each = (runs / settings.expected() as u32).max(RUNS_PER_SETTING.min(runs));
        let mut comparison = Comparison { runs: runs_each, ..self.comparison.clone() };
        let mut budget = u64::from(runs) * if is_quick { QUICK_STEPS_PER_RUN } else { STEPS_PER_RUN };
        let mut total: Option<Report> = None;
        while let Some(setting) = settings.next() {
            let mut report = self.check_under((name, text, &candidate), &setting, &comparison);
            if let Verdict::Different(difference) = &mut report.verdict {
                difference.extend((!setting.is_empty()).then(|| format!("\n  macros: {}", describe(&setting))));
                return report;
            }
            settings.review(!report.lacks_results);
            comparison.number += 1;
            budget =
                budget.saturating_sub(report.steps + STEPS_PER_BYTE * self.parsed_bytes.take() + STEPS_PER_SETTING);
            total = Some(total.into_iter().fold(report, |report, total| total.and(report)));
            if budget == 0 {
                break;
            }
        }
        total.expect("there is always one setting")
    }

    fn check_under(&self, candidate: Text, setting: &Setting, comparison: &Comparison) -> Report {
        let mut options = self.options_under(setting);
        let reference = match self.settled((self.job.name, self.job.source, &self.reference), &options) {
            Ok(reference) => reference,
            Err(error) => return Report::senseless(first_fault(&error)),
        };
        options.stage = reference.target.stage;
        match self.settled(candidate, &options) {
            Ok(candidate) => compare(&reference, &candidate, comparison),
            Err(error) => faulty(&error),
        }
    }

    /// The source and `text`, under one setting of their macros.
    #[cfg(feature = "native")]
    pub fn pair_under(&self, text: &str, setting: &Setting) -> Result<[Module; 2], Error> {
        let options = self.options_under(setting);
        Ok([self.parse(self.job.name, self.job.source, &options)?, self.parse(self.job.name, text, &options)?])
    }

    fn options_under(&self, setting: &Setting) -> ParseOptions {
        let mut options = ParseOptions { is_as_driver: true, keep: Vec::new(), ..self.options.clone() };
        options.host.names = self.comparison.contract.marks.clone();
        options.macros.extend(setting.iter().cloned().map(|(name, value)| match value {
            Some(value) => MacroOption::Define { name, value },
            None => MacroOption::Undefine(name),
        }));
        options
    }

    /// The text as a driver reads it.
    fn settled<'m>(&self, (name, text, module): Text<'m>, options: &ParseOptions) -> Result<Cow<'m, Module>, Error> {
        let is_plain = options.macros.len() == self.options.macros.len()
            && options.stage == module.target.stage
            && module.texts.iter().all(|(_, text)| text.kind == TextKind::Inert);
        if is_plain { Ok(Cow::Borrowed(module)) } else { self.parse(name, text, options).map(Cow::Owned) }
    }

    fn parse(&self, name: &str, text: &str, options: &ParseOptions) -> Result<Module, Error> {
        let parsed = glsl_opt_parser::parse(name, text, options, &IncludesFrom(self.job.files));
        let bytes: usize = parsed.sources.files().iter().map(|file| file.text.len()).sum();
        self.parsed_bytes.set(self.parsed_bytes.get() + bytes as u64);
        match parsed.module {
            Some(module) => Ok(module),
            None => Read::new(None, &parsed.diagnostics, &parsed.sources, Vec::new()).map(|read| read.value),
        }
    }
}

/// A file's name, its text, and its module with the kept arms.
type Text<'t> = (&'t str, &'t str, &'t Module);

fn faulty(error: &Error) -> Report {
    let errors = error.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let first: String = errors.take(1).map(ToString::to_string).collect();
    Verdict::Different(format!("the optimized shader is faulty\n{}", first.trim_end())).into()
}

pub(super) fn first_fault(error: &Error) -> String {
    let errors = error.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.take(1).map(|first| format!("it does not compile: {}", first.message)).collect()
}

/// A large material tests a hundred macros, so those that are not defined are not named.
fn describe(setting: &Setting) -> String {
    let defined = setting.iter().filter_map(|(name, value)| Some(format!("-D {name}={}", value.as_ref()?)));
    let defined: Vec<String> = defined.collect();
    if defined.is_empty() { "none is defined".into() } else { defined.join(" ") }
}

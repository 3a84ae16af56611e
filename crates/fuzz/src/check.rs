//! Optimizes a program at several levels and verifies each result.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glsl_opt::{Diagnostic, Level, Options, Output, Severity, Verdict};

use crate::variation::{flags, variation};
use crate::{Program, shrink};

pub const LEVELS: [Level; 5] = [Level::O0, Level::O1, Level::Os, Level::Oz, Level::O2];

/// Many programs with few inputs each find more than few with many.
const RUNS: u32 = 32;

pub enum Outcome {
    Same,
    /// The interpreter gave up, for this reason.
    NotChecked(String),
    Failed(Box<Failure>),
}

pub struct Failure {
    source: String,
    options: Options,
    /// What failures with one cause have in common. For a difference, it names the guilty pass.
    pub summary: String,
    details: String,
}

/// Tries each level, and then a variation of one of them.
pub fn check(program: &Program, levels: &[Level]) -> Outcome {
    let mut options = Options::default();
    (options.stage, options.closed, options.verify_runs) = (Some(program.stage), program.closed, RUNS);
    let plain = levels.iter().map(|&level| {
        let mut options = options.clone();
        options.level = level;
        (program.source.clone(), options)
    });
    let mut outcome = Outcome::Same;
    for (source, options) in plain.chain(std::iter::once_with(|| variation(program, &options, levels))) {
        match check_with(&source, &options) {
            Outcome::Same => {}
            failed @ Outcome::Failed(_) => return failed,
            not_checked => outcome = not_checked,
        }
    }
    outcome
}

fn check_with(source: &str, options: &Options) -> Outcome {
    let mut verifying = options.clone();
    verifying.verify = true;
    let (summary, details) = match catch_unwind(AssertUnwindSafe(|| glsl_opt::optimize(source, &verifying))) {
        Ok(Ok(output)) => {
            let Some(warning) = new_warning(&output, options) else { return outcome_of(output) };
            (format!("the output draws a warning: {}", warning.message), warning.to_string())
        }
        Ok(Err(error)) => {
            let first = error.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
            (first.map(|diagnostic| diagnostic.message.clone()).unwrap_or_default(), error.to_string())
        }
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let text = format!("panic: {}", text.unwrap_or_default());
            (text.clone(), text)
        }
    };
    let summary = summary.lines().next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
    Outcome::Failed(Box::new(Failure { source: source.into(), options: options.clone(), summary, details }))
}

fn outcome_of(output: Output) -> Outcome {
    let verification = output.verification.expect("it was asked for");
    match verification.verdict {
        Verdict::Same if verification.compared > 0 => Outcome::Same,
        Verdict::NotChecked(reason) => Outcome::NotChecked(reason),
        _ => Outcome::NotChecked("no value was compared".into()),
    }
}

/// A breach of WebGL's limits is only a warning, and no pass may bring one about.
fn new_warning(output: &Output, options: &Options) -> Option<Diagnostic> {
    let mut reading = options.clone();
    reading.passes = Some(Vec::new());
    let is_webgl = ["#version 100", "#version 300"].iter().any(|start| output.code.starts_with(start));
    let again = (is_webgl && output.warnings.is_empty()).then(|| glsl_opt::optimize(&output.code, &reading))?;
    again.ok()?.warnings.into_iter().next()
}

impl Failure {
    /// The same failure in a program of a few lines.
    pub fn shrunk(mut self) -> Failure {
        shrink(&self.source.clone(), |candidate| match check_with(candidate, &self.options) {
            Outcome::Failed(smaller) if smaller.summary == self.summary => {
                self = *smaller;
                true
            }
            _ => false,
        });
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Failure { source, options, details, .. } = self;
        write!(formatter, "{}: {details}\n{source}", flags(options))?;
        match catch_unwind(AssertUnwindSafe(|| glsl_opt::optimize(source, options))) {
            Ok(Ok(output)) => writeln!(formatter, "-- became --\n{}", output.code),
            _ => Ok(()),
        }
    }
}

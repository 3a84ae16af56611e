//! Optimizes a program at several levels and verifies each result.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glsl_opt::{Level, Options, Severity, Verdict};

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

pub fn check(program: &Program, levels: &[Level]) -> Outcome {
    let mut options = Options::default();
    (options.stage, options.closed, options.verify_runs) = (Some(program.stage), program.closed, RUNS);
    let mut outcome = Outcome::Same;
    for &level in levels {
        options.level = level;
        match check_with(&program.source, &options) {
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
            let verification = output.verification.expect("it was asked for");
            return match verification.verdict {
                Verdict::Same if verification.compared > 0 => Outcome::Same,
                Verdict::NotChecked(reason) => Outcome::NotChecked(reason),
                _ => Outcome::NotChecked("no value was compared".into()),
            };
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
        let stage = options.stage.map(|stage| format!(" --stage {stage}")).unwrap_or_default();
        let closed = if options.closed { " --closed" } else { "" };
        write!(formatter, "-O{}{closed}{stage}: {details}\n{source}", options.level)?;
        match catch_unwind(AssertUnwindSafe(|| glsl_opt::optimize(source, options))) {
            Ok(Ok(output)) => writeln!(formatter, "-- became --\n{}", output.code),
            _ => Ok(()),
        }
    }
}

//! Optimizes a program at several levels and verifies each result.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glsl_opt::{ErrorKind, Level, Options, Verdict};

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
    fault: Fault,
    message: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Refused,
    Panicked,
    Differs,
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
    let (fault, message) = match catch_unwind(AssertUnwindSafe(|| glsl_opt::optimize(source, &verifying))) {
        Ok(Ok(output)) => match output.verification.map(|verification| verification.verdict) {
            Some(Verdict::Same) => return Outcome::Same,
            other => return Outcome::NotChecked(format!("{other:?}")),
        },
        Ok(Err(error)) => {
            let fault = if error.kind == ErrorKind::Mismatch { Fault::Differs } else { Fault::Refused };
            (fault, error.diagnostics.last().map(|diagnostic| diagnostic.message.clone()).unwrap_or_default())
        }
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            (Fault::Panicked, text.unwrap_or_default().into())
        }
    };
    Outcome::Failed(Box::new(Failure { source: source.into(), options: options.clone(), fault, message }))
}

impl Failure {
    /// The same failure in a program of a few lines.
    pub fn shrunk(mut self) -> Failure {
        let (source, summary) = (self.source.clone(), self.summary());
        shrink(&source, |candidate| match check_with(candidate, &self.options) {
            Outcome::Failed(smaller) if smaller.summary() == summary => {
                self = *smaller;
                true
            }
            _ => false,
        });
        self
    }

    /// What failures with one cause have in common. For a difference, it names the guilty pass.
    pub fn summary(&self) -> String {
        let fault = match self.fault {
            Fault::Refused => "refused",
            Fault::Panicked => "panicked",
            Fault::Differs => "differs",
        };
        let first_line = self.message.lines().next().unwrap_or_default();
        let words = first_line.split(' ').take_while(|word| !word.contains(|c: char| c.is_ascii_digit())).take(12);
        format!("{fault}: {}", words.collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Failure { source, options, message, .. } = self;
        let stage = options.stage.map(|stage| format!(" --stage {stage}")).unwrap_or_default();
        let closed = if options.closed { " --closed" } else { "" };
        write!(formatter, "-O{}{closed}{stage}: {message}\n{source}", options.level)?;
        match catch_unwind(AssertUnwindSafe(|| glsl_opt::optimize(source, options))) {
            Ok(Ok(output)) => writeln!(formatter, "-- became --\n{}", output.code),
            _ => Ok(()),
        }
    }
}

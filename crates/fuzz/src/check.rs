//! Optimizes a program at several levels and verifies each result.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glsl_opt::{Level, Options, Severity, Verdict, Verification};

use crate::hosted::{check_split, explain_split, split};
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
    /// The source is a [split](crate::hosted) program.
    is_split: bool,
    /// What failures with one cause have in common. For a difference, it names the guilty pass.
    pub summary: String,
    details: String,
}

/// What one run with one set of options showed.
pub enum Finding {
    Same,
    NotChecked(String),
    Fault { summary: String, details: String },
}

impl Finding {
    pub fn of_error(error: &glsl_opt::Error) -> Finding {
        let first = error.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        let summary = first.map(|diagnostic| diagnostic.message.clone()).unwrap_or_default();
        Finding::Fault { summary, details: error.to_string() }
    }
}

fn options_for(program: &Program, closed: bool) -> Options {
    let mut options = Options::default();
    (options.stage, options.closed, options.verify_runs) = (Some(program.stage), closed, RUNS);
    options
}

/// Tries each level, and then a variation of one of them.
pub fn check(program: &Program, levels: &[Level]) -> Outcome {
    let options = options_for(program, program.closed);
    let plain = levels.iter().map(|&level| {
        let mut options = options.clone();
        options.level = level;
        (program.source.clone(), options)
    });
    let mut outcome = Outcome::Same;
    for (source, options) in plain.chain(std::iter::once_with(|| variation(program, &options, levels))) {
        match check_with(&source, &options, false) {
            Outcome::Same => {}
            failed @ Outcome::Failed(_) => return failed,
            not_checked => outcome = not_checked,
        }
    }
    outcome
}

/// Splits the program into a host and its sources, and optimizes those in the default mode.
///
/// Half the seeds take the default level, if it is among `levels`. The others take any, or a variation.
pub fn check_in_host(program: &Program, levels: &[Level]) -> Outcome {
    let mut options = options_for(program, false);
    match program.seed % 4 {
        0 | 1 if levels.contains(&options.level) => {}
        2 => options = variation(program, &options, levels).1,
        _ => options.level = levels[(program.seed / 4) as usize % levels.len()],
    }
    check_with(&split(program), &options, true)
}

fn check_with(source: &str, options: &Options, is_split: bool) -> Outcome {
    let run = || if is_split { check_split(source, options) } else { check_whole(source, options) };
    let (summary, details) = match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Finding::Same) => return Outcome::Same,
        Ok(Finding::NotChecked(reason)) => return Outcome::NotChecked(reason),
        Ok(Finding::Fault { summary, details }) => (summary, details),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let text = format!("panic: {}", text.unwrap_or_default());
            (text.clone(), text)
        }
    };
    let summary = summary.lines().next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
    Outcome::Failed(Box::new(Failure { source: source.into(), options: options.clone(), is_split, summary, details }))
}

fn check_whole(source: &str, options: &Options) -> Finding {
    let mut verifying = options.clone();
    verifying.verify = true;
    match glsl_opt::optimize(source, &verifying) {
        Ok(output) => finding_of(output.verification.expect("it was asked for"), source, &output.code, options),
        Err(error) => Finding::of_error(&error),
    }
}

/// For a verification that found no difference.
pub fn finding_of(verification: Verification, source: &str, output: &str, options: &Options) -> Finding {
    let mut reading = options.clone();
    reading.passes = Some(Vec::new());
    // A breach of WebGL's limits is only a warning, and no pass may bring one about.
    let is_webgl = ["#version 100", "#version 300"].iter().any(|start| output.starts_with(start));
    let first_warning = |text| glsl_opt::optimize(text, &reading).ok()?.warnings.into_iter().next();
    if let Some(warning) = is_webgl.then(|| first_warning(output)).flatten().filter(|_| first_warning(source).is_none())
    {
        let summary = format!("the output draws a warning: {}", warning.message);
        return Finding::Fault { summary, details: warning.to_string() };
    }
    match verification.verdict {
        Verdict::Same if verification.compared > 0 => Finding::Same,
        Verdict::NotChecked(reason) => Finding::NotChecked(reason),
        _ => Finding::NotChecked("no value was compared".into()),
    }
}

impl Failure {
    /// The same failure in a program of a few lines.
    pub fn shrunk(mut self) -> Failure {
        shrink(&self.source.clone(), |candidate| match check_with(candidate, &self.options, self.is_split) {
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
        let output = || match self.is_split {
            true => explain_split(source, options),
            false => glsl_opt::optimize(source, options).ok().map(|output| output.code),
        };
        match catch_unwind(AssertUnwindSafe(output)) {
            Ok(Some(output)) => writeln!(formatter, "-- became --\n{output}"),
            _ => Ok(()),
        }
    }
}

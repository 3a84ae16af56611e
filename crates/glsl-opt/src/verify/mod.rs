//! Whether two shaders behave the same.

mod blame;
mod judge;

use std::fmt;

use glsl_opt_verify::{self as check, Constants, Naming, Report};

use crate::files::NoFiles;
use crate::job::{self, Job};
use crate::stack::with_large_stack;
use crate::{Diagnostic, Error, ErrorKind, Options, Output, Severity};
use judge::Judge;

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the shaders behave the same.
    pub verdict: Verdict,
    /// How many values were found equal.
    pub compared: u64,
    /// How many values were left out, since the original leaves them undefined.
    pub skipped: u64,
    /// The operations that a mean invocation executed, in the original and in the optimized shader.
    pub operations: Option<[f64; 2]>,
}

/// Whether two shaders behave the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The interfaces match, and so did all defined results, for all inputs that were tried.
    Same,
    /// What differs, with the inputs and both values, on several lines.
    Different(String),
    /// Why the shaders could not be compared. They may or may not be the same.
    NotChecked(String),
}

/// Interprets both shaders on the same inputs, and compares their interfaces and results.
///
/// `options` say what is known about the source, and [`Options::fast_math`] allows differences in rounding.
/// It is an error if `original` is faulty, and a difference if only `optimized` is.
///
/// ```
/// use glsl_opt::{Options, Verdict, verify};
///
/// let shader = |value| format!("attribute vec4 p; void main() {{ gl_Position = {value}; }}");
/// let check = |a, b| verify(&shader(a), &shader(b), &Options::default()).map(|found| found.verdict);
/// assert_eq!(check("p * 2.", "p + p")?, Verdict::Same);
/// assert!(matches!(check("p * 2.", "p * p")?, Verdict::Different(_)));
/// # Ok::<(), glsl_opt::Error>(())
/// ```
pub fn verify(original: &str, optimized: &str, options: &Options) -> Result<Verification, Error> {
    Job { name: job::UNNAMED, source: original, options, files: &NoFiles }.verify(optimized)
}

impl Job<'_> {
    /// Compares the source with `optimized`.
    pub fn verify(&self, optimized: &str) -> Result<Verification, Error> {
        self.verify_file(&format!("{} (optimized)", self.name), optimized)
    }

    /// Compares the source with the file `name`, whose includes lie beside it.
    pub fn verify_file(&self, name: &str, text: &str) -> Result<Verification, Error> {
        with_large_stack(|| Ok(Judge::new(*self)?.check(name, text).into()))
    }

    /// What [`Options::verify`] asks for.
    pub fn verified(&self, output: Output) -> Result<Output, Error> {
        let verification = match self.verify(&output.code) {
            // `-O0` takes text that does not parse.
            Err(error) if error.kind == ErrorKind::Shader => {
                Report::from(check::Verdict::NotChecked(judge::first_fault(&error))).into()
            }
            other => other?,
        };
        self.attach(verification, output, || self.blame().unwrap_or("the last steps of printing".into()))
    }

    /// The same for one stage of a program. `constant_inputs` is what this returned for the stage that feeds it.
    /// Those are not known if that stage could not be checked.
    pub fn verified_as_stage(
        &self,
        output: Output,
        naming: Naming,
        constant_inputs: Option<Constants>,
    ) -> Result<(Output, Option<Constants>), Error> {
        let Some(constant_inputs) = constant_inputs else {
            let verdict = check::Verdict::NotChecked("it has constants from a stage that was not checked".into());
            return Ok((self.attach(Report::from(verdict).into(), output, String::new)?, None));
        };
        let mut judge = Judge::new(*self)?;
        (judge.comparison.naming, judge.comparison.constant_inputs) = (naming, constant_inputs);
        let mut report = judge.check(&format!("{} (optimized)", self.name), &output.code);
        let is_checked = report.verdict == check::Verdict::Same;
        let constant_outputs = is_checked.then(|| std::mem::take(&mut report.constant_outputs));
        let output = self.attach(report.into(), output, || self.blame().unwrap_or("linking or renaming".into()))?;
        Ok((output, constant_outputs))
    }

    /// Turns a difference into an error, and a missing check into a warning.
    fn attach(&self, found: Verification, mut output: Output, blame: impl Fn() -> String) -> Result<Output, Error> {
        match &found.verdict {
            Verdict::Same => {}
            Verdict::Different(difference) => {
                let message = format!("{}: the output is wrong, through a fault in {}", self.name, blame());
                let mut error = Error::new(ErrorKind::Mismatch, message);
                error.diagnostics[0].add_note(difference);
                return Err(error);
            }
            Verdict::NotChecked(_) => {
                output.warnings.push(Diagnostic::new(Severity::Warning, format!("{}: {found}", self.name)));
            }
        }
        Ok(Output { verification: Some(found), ..output })
    }

    /// `size` rows of `size` RGBA pixels of a fragment shader, from the top. Unsettled macros are undefined.
    #[cfg(feature = "native")]
    pub fn picture(&self, size: u32) -> Option<Vec<u8>> {
        with_large_stack(|| check::picture(&Judge::new(*self).ok()?.plain_reference()?, size))
    }
}

impl From<Report> for Verification {
    fn from(Report { verdict, compared, skipped, operations, .. }: Report) -> Self {
        let verdict = match verdict {
            check::Verdict::Same => Verdict::Same,
            check::Verdict::Different(difference) => Verdict::Different(difference),
            check::Verdict::NotChecked(reason) => Verdict::NotChecked(reason),
        };
        Verification { verdict, compared, skipped, operations }
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { compared, skipped, .. } = self;
        match &self.verdict {
            Verdict::Same => write!(formatter, "same: {compared} values compared, {skipped} skipped as undefined"),
            Verdict::Different(difference) => write!(formatter, "different: {difference}"),
            Verdict::NotChecked(reason) => write!(formatter, "not checked: {reason}"),
        }
    }
}

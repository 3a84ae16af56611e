//! Whether two shaders behave the same.

mod blame;
mod judge;
#[cfg(feature = "native")]
mod pictures;

use std::fmt;

use glsl_opt_verify::{self as check, Constants, Naming, Report};

use crate::files::NoFiles;
use crate::job::stack::with_large_stack;
use crate::job::{self, Job};
use crate::{Diagnostic, Error, ErrorKind, Files, Level, Options, Output, Severity};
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
    /// What was taken for the names that the source leaves to its host, as GLSL declarations.
    pub assumed: Vec<String>,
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
    verify_with(job::UNNAMED, original, optimized, options, &NoFiles)
}

/// [`verify`] for shaders whose includes come from `files`. `name` is as for [`optimize_with`](crate::optimize_with).
pub fn verify_with(
    name: &str,
    original: &str,
    optimized: &str,
    options: &Options,
    files: &dyn Files,
) -> Result<Verification, Error> {
    Job { name, source: original, options, files }.verify(optimized)
}

impl Job<'_> {
    /// Compares the source with `optimized`.
    pub fn verify(&self, optimized: &str) -> Result<Verification, Error> {
        self.verify_file(&format!("{} (optimized)", self.name), optimized)
    }

    /// Compares the source with the file `name`, whose includes lie beside it.
    pub fn verify_file(&self, name: &str, text: &str) -> Result<Verification, Error> {
        with_large_stack(|| {
            let contained = self.contained(|container| container.verify(name, text));
            contained.unwrap_or_else(|| Ok(Judge::new(*self)?.check(name, text).into()))
        })
    }

    /// The first result that `work` gives for the sections of the file, each as plain GLSL under its host's prelude.
    fn find_in_units<R>(&self, work: impl Fn(Job) -> Option<R>) -> Option<R> {
        match self.contained(|container| container.plain_units()) {
            Some(units) => {
                units.ok()?.iter().find_map(|unit| work(Job { source: &unit.text, options: &unit.options, ..*self }))
            }
            None => work(*self),
        }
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
        let blame = || self.blame().unwrap_or("the last steps of printing".into());
        match &verification.verdict {
            Verdict::Different(difference) if self.options.verify_fallback => {
                let mut stripped = self.fallback(&(difference.clone() + &verification.assumptions()), &blame())?;
                stripped.warnings.splice(..0, output.warnings);
                Ok(Output { verification: Some(verification), ..stripped })
            }
            _ if self.options.verify_fallback => Ok(Output { verification: Some(verification), ..output }),
            _ => self.attach(verification, output, blame),
        }
    }

    /// What takes the place of a wrong output: the text of [`Level::O0`], with one warning.
    fn fallback(&self, difference: &str, guilty: &str) -> Result<Output, Error> {
        let options = Options { level: Level::O0, passes: None, pretty: false, ..self.options.clone() };
        let stripped = Job { options: &options, ..*self }.unverified()?;
        let message = format!(
            "{}: only comments and whitespace were removed, since the output was wrong, through a fault in {guilty}",
            self.name
        );
        let mut warning = Diagnostic::new(Severity::Warning, message);
        warning.add_note(difference);
        Ok(Output { warnings: vec![warning], ..stripped })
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
                error.diagnostics[0].add_note(&(difference.clone() + &found.assumptions()));
                return Err(error);
            }
            Verdict::NotChecked(reason) => {
                output
                    .warnings
                    .push(Diagnostic::new(Severity::Warning, format!("{}: not checked: {reason}", self.name)));
            }
        }
        Ok(Output { verification: Some(found), ..output })
    }
}

impl From<Report> for Verification {
    fn from(Report { verdict, compared, skipped, operations, assumed, .. }: Report) -> Self {
        let verdict = match verdict {
            check::Verdict::Same => Verdict::Same,
            check::Verdict::Different(difference) => Verdict::Different(difference),
            check::Verdict::NotChecked(reason) => Verdict::NotChecked(reason),
        };
        Verification { verdict, compared, skipped, operations, assumed }
    }
}

impl Verification {
    /// [`Self::assumed`], as lines that follow a verdict.
    fn assumptions(&self) -> String {
        const LISTED: usize = 24;
        let mut text = String::from(if self.assumed.is_empty() { "" } else { "\n  assumed:" });
        text.extend(self.assumed.iter().take(LISTED).map(|line| format!("\n    {line}")));
        text.extend(self.assumed.get(LISTED).map(|_| format!("\n    and {} more", self.assumed.len() - LISTED)));
        text
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { compared, skipped, .. } = self;
        match &self.verdict {
            Verdict::Same => write!(formatter, "same: {compared} values compared, {skipped} skipped as undefined"),
            Verdict::Different(difference) => write!(formatter, "different: {difference}"),
            Verdict::NotChecked(reason) => write!(formatter, "not checked: {reason}"),
        }?;
        formatter.write_str(&self.assumptions())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_fallback(source: &str, code: &str) -> Output {
        let options = Options { verify: true, verify_fallback: true, ..Options::default() };
        let job = Job { name: "a.vert", source, options: &options, files: &NoFiles };
        job.verified(Output { code: code.into(), ..job.unverified().unwrap() }).unwrap()
    }

    #[test]
    fn a_wrong_output_falls_back_to_the_stripped_text() {
        let source = "attribute vec4 p; // place\nvoid main() { gl_Position = p * (1.0 + 2.0); }";
        let right = with_fallback(source, "attribute vec4 p;void main(){gl_Position=p*3.;}");
        assert!(right.code.ends_with("p*3.;}") && right.warnings.is_empty());

        let wrong = with_fallback(source, "attribute vec4 p;void main(){gl_Position=p*4.;}");
        assert_eq!(wrong.code, "attribute vec4 p;void main(){gl_Position=p*(1.0+2.0);}");
        assert_eq!(wrong.stats.output_bytes, wrong.code.len());
        assert!(matches!(wrong.verification.unwrap().verdict, Verdict::Different(_)));
        assert!(wrong.warnings[0].to_string().contains("`gl_Position.x` differs"));
    }

    #[test]
    fn a_shader_past_the_small_budget_keeps_its_output_without_a_warning() {
        let source = "void main(){float s=0.;for(int i=0;i<900000;i++)s+=1.;gl_Position=vec4(s);}";
        let output = with_fallback(source, source);
        assert!(matches!(output.verification.unwrap().verdict, Verdict::NotChecked(_)));
        assert!(output.warnings.is_empty());
    }
}

//! What the run finds out about one shader.

use glsl_opt_verify::Picture;

use super::baseline::{Baseline, Record, Size};
use crate::cli::Host;
use crate::cli::inputs::Input;
use crate::cli::inspect::readable_pair;
use crate::cli::threads::isolated;
use crate::job::Job;
use crate::{Diagnostic, Error, ErrorKind, Options, Severity, Verdict};

pub(super) const PICTURE_SIDE: u32 = 64;

pub(super) struct Row {
    pub name: String,
    /// An error if the shader was refused.
    pub result: Result<Measured, Error>,
}

pub(super) struct Measured {
    pub before: Size,
    /// Its readable lines are empty unless something needs them.
    pub after: Record,
    /// Executed by a mean invocation, before and after.
    pub operations: Option<[f64; 2]>,
    pub verdict: Verdict,
    /// `None` without a baseline.
    pub change: Option<Change>,
    pub illustration: Option<Illustration>,
}

/// The output beside the baseline's.
pub(super) enum Change {
    Unchanged,
    New,
    Changed { recorded: Size, diff: String },
}

/// Before and after.
pub(super) struct Illustration {
    pub texts: [String; 2],
    /// Or why there are none.
    pub pictures: Result<[Picture; 2], String>,
}

pub(super) struct Examiner<'a> {
    pub options: &'a Options,
    pub host: &'a dyn Host,
    pub blesses: bool,
    pub illustrates: bool,
}

impl Examiner<'_> {
    pub fn examine(&self, input: &Input, baseline: Option<&Baseline>) -> Row {
        let name = input.name().into_owned();
        let recorded = baseline.map(|baseline| baseline.shaders.get(&input.portable_name()));
        let result = isolated(&name, || {
            let source = input.read(self.host)?;
            self.measure(Job { name: &name, source: &source, options: self.options, files: self.host }, recorded)
        });
        Row { name, result }
    }

    fn measure(&self, job: Job, recorded: Option<Option<&Record>>) -> Result<Measured, Error> {
        let output = job.optimize()?;
        let (verdict, operations) = match job.verify(&output.code) {
            Ok(found) => (found.verdict, found.operations),
            // `-O0` takes text that does not parse.
            Err(error) if error.kind == ErrorKind::Shader => (Verdict::NotChecked("it does not parse".into()), None),
            Err(error) => return Err(error),
        };
        let size = Size::of(&output.code);
        let differs = |old: &Record| old.code != output.code || old.size != size;
        let needs_texts = self.blesses || self.illustrates || recorded.flatten().is_some_and(differs);
        let texts = if needs_texts { readable_pair(&job, &output)? } else { Default::default() };
        let after = Record { size, code: output.code.clone(), readable: texts[1].lines().map(String::from).collect() };
        let change = recorded.map(|recorded| match recorded {
            None => Change::New,
            Some(old) if differs(old) => Change::Changed { recorded: old.size, diff: old.diff_to(&after, job.name) },
            Some(_) => Change::Unchanged,
        });
        let illustration =
            self.illustrates.then(|| Illustration { texts, pictures: job.pictures(&output.code, PICTURE_SIDE) });
        Ok(Measured { before: Size::of(job.source), after, operations, verdict, change, illustration })
    }
}

impl Row {
    pub fn verdict(&self) -> &'static str {
        match self.result.as_ref().map(|measured| &measured.verdict) {
            Ok(Verdict::Same) => "same",
            Ok(Verdict::NotChecked(_)) => "not checked",
            Ok(Verdict::Different(_)) => "wrong",
            Err(_) => "refused",
        }
    }

    /// Why the verdict is not `same`.
    pub fn detail(&self) -> Option<String> {
        match self.result.as_ref().map(|measured| &measured.verdict) {
            Ok(Verdict::Same) => None,
            Ok(Verdict::NotChecked(detail) | Verdict::Different(detail)) => Some(detail.clone()),
            Err(error) => Some(error.to_string()),
        }
    }

    /// The same for standard error.
    pub fn complaints(&self) -> Vec<Diagnostic> {
        let say = |severity, detail| Diagnostic::new(severity, format!("{}: {}: {detail}", self.name, self.verdict()));
        match self.result.as_ref().map(|measured| &measured.verdict) {
            Ok(Verdict::Same) => Vec::new(),
            Ok(Verdict::NotChecked(reason)) => vec![say(Severity::Warning, reason)],
            Ok(Verdict::Different(difference)) => vec![say(Severity::Error, difference)],
            Err(error) => error.diagnostics.clone(),
        }
    }

    /// What a baseline may keep.
    pub fn record(&self) -> Option<&Record> {
        let measured = self.result.as_ref().ok()?;
        (!matches!(measured.verdict, Verdict::Different(_))).then_some(&measured.after)
    }
}

impl Measured {
    /// The baseline's size and the diff to it, if the output has changed.
    pub fn difference(&self) -> Option<(Size, &str)> {
        match &self.change {
            Some(Change::Changed { recorded, diff }) => Some((*recorded, diff)),
            _ => None,
        }
    }

    pub fn has_grown(&self) -> bool {
        self.difference().is_some_and(|(recorded, _)| self.after.size.exceeds(recorded))
    }

    /// The change in one word.
    pub fn status(&self) -> Option<&'static str> {
        self.change.as_ref().map(|change| match change {
            Change::Unchanged => "unchanged",
            Change::New => "new",
            Change::Changed { .. } if self.has_grown() => "larger",
            Change::Changed { recorded, .. } if recorded.exceeds(self.after.size) => "smaller",
            Change::Changed { .. } => "changed",
        })
    }
}

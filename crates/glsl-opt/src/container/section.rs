//! One section's way through the optimizer, under each account of its host until one fits.

use glsl_opt_parser::File;

use super::accounts::HOST_FILE;
use super::placed::Placed;
use super::{Container, marks};
use crate::hosts::profile::Role;
use crate::hosts::supply::Unit;
use crate::job::Job;
use crate::{Diagnostic, Error, ErrorKind, Level, Options, Output, Severity};

pub(super) struct Optimized {
    pub output: Output,
    /// The code before the host's lines took the place of their marks.
    pub marked: String,
}

impl Container<'_> {
    /// `shared` comes before the section. `None` if no output keeps what the host reads.
    pub(super) fn optimize_section(
        &self,
        placed: &Placed,
        shared: Option<&Placed>,
    ) -> Result<Option<Optimized>, Error> {
        let (unit, mut excerpt) = (Unit::new(self.source, placed.section), placed.excerpt.clone());
        let as_prelude =
            |shared: &Placed| (File { name: self.job.name.into(), text: shared.text.clone() }, shared.excerpt.clone());
        excerpt.before.extend(shared.map(as_prelude));
        let parts = || shared.into_iter().chain([placed]);
        let (mut failure, mut compiles, mut options) = (None, false, self.job.options.clone());
        for supply in self.supplies(&unit, placed) {
            options = self.options_for(&unit, &supply, excerpt.clone(), placed.taken_names.clone());
            if parts().any(|part| part.has_fragment) {
                break;
            }
            match self.attempt(placed, &options) {
                Ok(None) => compiles = true,
                Err(error) if error.kind == ErrorKind::Shader => failure = further(failure, error),
                outcome => return outcome,
            }
        }
        let is_uncertain = placed.section.role != Role::Unit || parts().any(|part| part.is_uncertain);
        let warning = match failure.filter(|_| !compiles) {
            Some(error) if !is_uncertain => return Err(error),
            failure => failure.and_then(left_to_the_host),
        };
        match self.attempt(placed, &Options { level: Level::O0, passes: None, pretty: false, ..options }) {
            Ok(Some(mut stripped)) => {
                stripped.output.warnings.extend(warning);
                Ok(Some(stripped))
            }
            Err(error) if error.kind == ErrorKind::Shader && is_uncertain => Ok(None),
            outcome => outcome,
        }
    }

    /// `None` if the host would read the output differently.
    fn attempt(&self, placed: &Placed, options: &Options) -> Result<Option<Optimized>, Error> {
        let mut output = Job { source: &placed.text, options, ..self.job }.unverified()?;
        let Some(code) = marks::restored(&output.code, &self.readings, &placed.marked) else { return Ok(None) };
        let source = self.source.with(self.job.name, &placed.text);
        let code = (self.profile.respell)(&source, placed.leading.clone() + &code);
        if (self.profile.finds)(&source.with(source.name, &code)) != (self.profile.finds)(&source) {
            return Ok(None);
        }
        // What completes any other section declares the names that it lacks.
        output.warnings.retain(|warning| placed.section.role == Role::Unit || warning.is_unmatched_keep());
        let marked = std::mem::replace(&mut output.code, code);
        Ok(Some(Optimized { output, marked }))
    }
}

/// The account that got further into the file has found the real fault.
fn further(earlier: Option<Error>, later: Error) -> Option<Error> {
    let reach = |error: &Error| {
        let location = error.diagnostics.iter().find(|it| it.severity == Severity::Error)?.location.as_ref()?;
        (location.file != HOST_FILE).then_some((location.line, location.column))
    };
    earlier.filter(|earlier| reach(earlier) >= reach(&later)).or(Some(later))
}

/// The warning for a fault that text which is not checked here may mend.
fn left_to_the_host(error: Error) -> Option<Diagnostic> {
    let fault = error.diagnostics.into_iter().find(|it| it.severity == Severity::Error)?;
    let place =
        fault.location.as_ref().map(|it| format!("{}:{}:{}: ", it.file, it.line, it.column)).unwrap_or_default();
    let message =
        format!("only comments and spaces were removed, since this does not compile by itself: {}", fault.message);
    let warning = Diagnostic::new(Severity::Warning, place + &message);
    Some(Diagnostic { message, location: fault.location, ..warning })
}

//! Whether a host reads two files alike, and their sections behave the same.

use glsl_opt_parser::strip_lines;
use glsl_opt_verify::{Report, Verdict as Found};

use super::includes::Includes;
use super::units::Form;
use super::{Container, unified};
use crate::hosts::profile::{Meaning, Section};
use crate::job::Job;
use crate::{Error, ErrorKind, Verdict, Verification};

impl Container<'_> {
    /// Compares the source with `text`. Both get the source's includes, which are files of their own to check.
    pub fn verify(&self, name: &str, text: &str) -> Result<Verification, Error> {
        let text = unified(text);
        let source = self.source.with(self.job.name, &text);
        let other = self.of(&source);
        if let Some(difference) = self.difference_in_lines(&other) {
            return Ok(Report::from(Found::Different(difference)).into());
        }
        let includes = [Includes::read(self)?, Includes::read(&other)?];
        let (units, other_units) = (self.units(), other.units());
        let mut total: Option<Verification> = None;
        if units.len() != other_units.len() && other.pieces.is_some() {
            let difference = format!("it has {} sections of code, and had {}", other_units.len(), units.len());
            return Ok(Report::from(Found::Different(difference)).into());
        }
        for pair in units.iter().zip(other_units).filter(|_| !includes[0].has_sections) {
            let mut found = self.verify_unit(name, &other, [pair.0, pair.1], &includes)?;
            if let (Verdict::Different(detail) | Verdict::NotChecked(detail), 2..) = (&mut found.verdict, units.len()) {
                let line = self.source.text[..pair.0.range.start].matches('\n').count() + 1;
                *detail = format!("in the section at line {line}, {detail}");
            }
            if matches!(found.verdict, Verdict::Different(_)) {
                return Ok(found);
            }
            total = Some(total.into_iter().fold(found, |found, total| both(total, found)));
        }
        Ok(match total {
            Some(found) => found,
            None if tokens(self) == tokens(&other) => Report::from(Found::Same).into(),
            None => Report::from(Found::NotChecked("its code cannot be read as GLSL, and has changed".into())).into(),
        })
    }

    fn difference_in_lines(&self, other: &Container) -> Option<String> {
        let (own, others) = (self.host_lines(), other.host_lines());
        let at = (0..own.len().max(others.len())).find(|&at| own.get(at) != others.get(at))?;
        let quoted = |line: Option<&String>| line.map_or("nothing".into(), |line| format!("`{}`", excerpt(line)));
        Some(format!("{} reads {} where it read {}", self.profile.name, quoted(others.get(at)), quoted(own.get(at))))
    }

    fn verify_unit(
        &self,
        name: &str,
        other: &Container,
        sections: [&Section; 2],
        includes: &[Includes; 2],
    ) -> Result<Verification, Error> {
        let options = self.plain(sections[0], &includes[0])?.options;
        let check = |form| {
            let source = self.text_of(sections[0], &includes[0], form)?;
            let text = other.text_of(sections[1], &includes[1], form)?;
            Job { source: &source, options: &options, ..self.job }.verify_file(name, &text)
        };
        let found = check(Form::Observed)?;
        let has_options = self.readings.iter().any(|it| matches!(it.meaning, Meaning::Code { edited: Some(_) }));
        if found.verdict != Verdict::Same || !has_options && includes[0].paths.is_empty() {
            return Ok(found);
        }
        if self.text_of(sections[0], &includes[0], Form::Edited)?
            == self.text_of(sections[0], &includes[0], Form::Observed)?
        {
            return Ok(found);
        }
        // Not every choice of options goes with every other.
        match check(Form::Edited) {
            Ok(Verification { verdict: Verdict::Different(difference), .. }) => Ok(Verification {
                verdict: Verdict::Different(format!("with its options changed, {difference}")),
                ..found
            }),
            Err(error) if error.kind != ErrorKind::Shader => Err(error),
            _ => Ok(found),
        }
    }
}

/// What two sections show together.
fn both(mut total: Verification, next: Verification) -> Verification {
    if total.verdict == Verdict::Same {
        total.verdict = next.verdict;
    }
    total.compared += next.compared;
    total.skipped += next.skipped;
    total.operations = total.operations.zip(next.operations).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]);
    let new: Vec<String> = next.assumed.into_iter().filter(|it| !total.assumed.contains(it)).collect();
    total.assumed.extend(new);
    total
}

fn tokens(container: &Container) -> String {
    strip_lines(container.source.code())
}

/// A header can be pages long.
fn excerpt(line: &str) -> String {
    const MOST_CHARACTERS: usize = 120;
    let rest = if line.chars().nth(MOST_CHARACTERS).is_some() { "..." } else { "" };
    line.chars().take(MOST_CHARACTERS).collect::<String>().replace('\n', " ") + rest
}

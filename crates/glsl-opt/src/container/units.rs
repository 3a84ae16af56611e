//! Each section as the compiler gets it: one plain source, with its host's declarations and its includes.

use std::collections::HashSet;
use std::sync::Arc;

use glsl_opt_parser::{Excerpt, limits};

use super::includes::{Includes, check_size};
use super::{Container, Placement};
use crate::hosts::profile::{Meaning, Reading, Role, Section};
use crate::hosts::scan::{directive, first_word, is_word_character};
use crate::hosts::supply::{Supply, Unit};
use crate::job::Job;
use crate::{Error, ErrorKind, Options};

/// A source that needs no container.
pub(crate) struct Plain {
    pub text: String,
    /// For a check, which infers the types that the host does not give.
    pub options: Options,
    /// For the optimizer, which knows those names and no types.
    own_options: Options,
}

/// What becomes of the readings in a plain source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    AsCompiled,
    /// Each comment that the host reads declares a uniform, so that a check sees which arms it lies in.
    Observed,
    /// The same, and each option has another value.
    Edited,
}

struct Paster<'a> {
    includes: &'a Includes,
    form: Form,
    text: String,
    /// The texts that are being pasted, by address.
    open: HashSet<*const u8>,
    /// A conditional has come.
    has_conditions: bool,
    observed: Vec<String>,
}

impl Paster<'_> {
    /// `readings` lie in `text`, which starts at `offset`.
    fn add(&mut self, name: &str, text: &str, offset: usize, readings: &[Reading]) -> Result<(), Error> {
        let mut copied = 0;
        for reading in readings {
            let range = reading.range.start - offset..reading.range.end - offset;
            self.code(&text[std::mem::replace(&mut copied, range.end)..range.start]);
            self.reading(name, reading, &text[range])?;
            check_size(name, self.text.len())?;
        }
        self.code(&text[copied..]);
        Ok(())
    }

    fn code(&mut self, code: &str) {
        self.has_conditions |= code.contains("#if");
        self.text += code;
    }

    fn reading(&mut self, name: &str, reading: &Reading, written: &str) -> Result<(), Error> {
        match &reading.meaning {
            Meaning::Code { edited: Some(edited) } if self.form == Form::Edited => self.text += edited,
            Meaning::Code { .. } => self.text += written,
            Meaning::Nothing
                if self.form != Form::AsCompiled && is_one_comment(&reading.text) && self.has_conditions =>
            {
                let words: String = reading.text.chars().filter(|&it| is_word_character(it) && it != '_').collect();
                self.observed.push(format!("{words}_{}", self.observed.len()));
                self.text += &format!("\n#define READS_{}\n", self.observed[self.observed.len() - 1]);
            }
            Meaning::Nothing | Meaning::Macros => self.text.extend(written.matches('\n')),
            Meaning::Include(_) | Meaning::Block(_) => match self.includes.pasted_by(name, &reading.meaning) {
                // A file that includes itself has a guard, or never ends.
                Some(pasted) if self.open.len() < limits::INCLUDE_DEPTH && self.open.insert(pasted.text.as_ptr()) => {
                    self.add(&pasted.name, &pasted.text, 0, &pasted.readings)?;
                    self.open.remove(&pasted.text.as_ptr());
                    self.text.push('\n');
                }
                Some(_) => {}
                None => self.text += "#include <>",
            },
        }
        Ok(())
    }

    fn finish(mut self) -> String {
        for name in &self.observed {
            self.text += &format!("\n#ifdef READS_{name}\nuniform bool reads_{name};\n#endif\n");
        }
        self.text
    }
}

/// `options` with the host's declarations as a prelude. Names without a type are left for a check to infer.
fn with_prelude(mut options: Options, supply: &Supply, is_whole: bool) -> Options {
    let facts = options.placement.take().map(|placement| placement.facts.clone()).unwrap_or_default();
    let is_whole = is_whole && !facts.joins_sources && !options.part;
    options.placement = Some(Arc::new(Placement { facts, is_whole, ..Placement::default() }));
    let mut prelude = String::new();
    for (line, (_, operands)) in supply.untyped.lines().filter_map(|line| Some((line, directive(line)?))) {
        match first_word(operands) {
            (name, "" | " 1") => options.keep.extend(options.closed.then(|| name.into())),
            _ => prelude.extend([line, "\n"]),
        }
    }
    prelude.extend([supply.declarations.as_str(), options.prelude.as_deref().unwrap_or_default()]);
    Options { prelude: Some(prelude).filter(|prelude| !prelude.is_empty()), ..options }
}

fn is_one_comment(text: &str) -> bool {
    text.starts_with("/*") && !text.contains('\n')
}

impl Container<'_> {
    /// The sections that are checked by themselves. A shared part or a block is checked in those that it completes.
    pub(super) fn units(&self) -> Vec<&Section> {
        let pasted: HashSet<&Meaning> = self.readings.iter().map(|reading| &reading.meaning).collect();
        let is_unit = |section: &&Section| match &section.role {
            Role::Unit | Role::Included => true,
            Role::Shared => false,
            Role::Block(name) => !pasted.contains(&Meaning::Block(name.clone())),
        };
        self.sections().filter(is_unit).collect()
    }

    pub(super) fn text_of(&self, section: &Section, includes: &Includes, form: Form) -> Result<String, Error> {
        let mut paster = Paster {
            includes,
            form,
            text: String::new(),
            open: HashSet::new(),
            has_conditions: false,
            observed: Vec::new(),
        };
        let shared = self.sections().next().filter(|first| first.role == Role::Shared);
        for part in shared.into_iter().chain([section]) {
            let (text, readings) = (&self.source.text[part.range.clone()], &self.readings[self.readings_in(part)]);
            paster.add(self.source.name, text, part.range.start, readings)?;
        }
        Ok(paster.finish())
    }

    /// `section` under the first account of its host by which it compiles.
    pub(super) fn plain(&self, section: &Section, includes: &Includes) -> Result<Plain, Error> {
        let text = self.text_of(section, includes, Form::AsCompiled)?;
        let unit = Unit::new(self.source, section);
        let parse = |options: &Options| Job { source: &text, options, ..self.job }.parse().map(|parsed| parsed.value);
        let mut accounts = self.supplies_of(&unit).into_iter().map(|supply| {
            let options = self.options_for(&unit, &supply, Excerpt::default(), Vec::new());
            (parse(&options).ok().map(|module| module.is_part), supply, options)
        });
        let first = accounts.next().expect("a host has at least one account");
        let (is_part, supply, options) =
            if first.0.is_some() { first } else { accounts.find(|account| account.0.is_some()).unwrap_or(first) };
        let is_as_optimized = text == self.source.text[section.range.clone()] && self.readings_in(section).is_empty();
        let has_entry = || !options.entries.is_empty() || self.source.with(self.job.name, &text).has_main();
        let is_whole = if is_as_optimized { is_part == Some(false) } else { has_entry() && !text.contains("#include") };
        Ok(Plain { text, options: with_prelude(options.clone(), &supply, is_whole), own_options: options })
    }

    /// Every unit of the file.
    pub fn plain_units(&self) -> Result<Vec<Plain>, Error> {
        let includes = Includes::read(self)?;
        self.units().into_iter().map(|section| self.plain(section, &includes)).collect()
    }

    /// Does `work` with the one unit of the file.
    pub fn with_only_unit<R>(&self, work: impl FnOnce(&Job) -> Result<R, Error>) -> Result<R, Error> {
        match &self.plain_units()?[..] {
            [Plain { text, own_options: options, .. }] => work(&Job { source: text, options, ..self.job }),
            units => {
                let what = if units.is_empty() { "no GLSL" } else { "several shaders" };
                Err(Error::new(
                    ErrorKind::Shader,
                    format!("{} is for {}, and holds {what}", self.job.name, self.profile.name),
                ))
            }
        }
    }
}

//! What a host adds to the code that it compiles.

use std::collections::HashSet;

use glsl_opt_ir::sort;

use super::profile::Section;
use super::scan::{Source, directive, first_word, top_level_names, words};
use crate::{Stage, Target};

#[derive(Clone, Default)]
pub(crate) struct Supply {
    /// GLSL that comes first. A function's body only stands for what the real one reads and writes.
    pub declarations: String,
    /// Declarations of which only the names count. A macro in here is never expanded, and may be undefined.
    pub untyped: String,
    pub version: Option<&'static str>,
    pub target: Option<Target>,
    pub entries: &'static [&'static str],
    /// Names that it looks for, wherever they are declared.
    pub names: &'static [&'static str],
    pub company: Company,
    /// It adds more than is said here, so `--closed` does not hold.
    pub is_open: bool,
}

/// What other code a source is compiled with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Company {
    /// The source's own signs say.
    #[default]
    Unknown,
    /// Only the declarations, and the calls of its entry points.
    Alone,
    /// Other sources, with which it shares the top level.
    Joined,
}

/// A section that a host is asked about.
pub(crate) struct Unit<'a> {
    pub source: &'a Source<'a>,
    pub section: &'a Section,
    /// The caller chose the host. Otherwise it is a guess.
    pub is_named: bool,
    pub stage: Option<Stage>,
    /// The section without its comments.
    pub code: &'a str,
    words: HashSet<&'a str>,
    declared: HashSet<&'a str>,
}

/// No new name is longer, short of thousands of names in one scope.
pub(crate) const LONGEST_NEW_NAME: usize = 3;

impl<'a> Unit<'a> {
    pub fn new(source: &'a Source<'a>, section: &'a Section) -> Self {
        let code = &source.code()[section.range.clone()];
        let stage = section.stage.or(source.options.stage).or_else(|| Stage::from_path(source.name));
        let (is_named, words) = (source.options.host.is_some(), words(code).collect());
        Self { source, section, is_named, stage, code, words, declared: top_level_names(code) }
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    /// Whether it declares something itself that `declarations` do.
    pub fn repeats(&self, declarations: &str) -> bool {
        declarations.lines().any(|line| self.declares(declared_name(line)))
    }

    pub fn has_directive(&self, name: &str) -> bool {
        self.mentions(name) && self.code.lines().any(|line| directive(line).is_some_and(|found| found.0 == name))
    }

    /// The lines of `declarations` that can matter to it.
    fn concerning<'d>(&self, declarations: &'d str) -> impl Iterator<Item = (&'d str, &'d str)> {
        let lines = declarations.lines().map(|line| (declared_name(line), line.trim()));
        lines.filter(|(name, _)| !name.is_empty() && (name.len() <= LONGEST_NEW_NAME || self.mentions(name)))
    }
}

impl Supply {
    /// Adds `declarations`, one to a line. One that the unit has itself is left to it.
    pub fn declare(mut self, unit: &Unit, declarations: &str) -> Self {
        for (name, line) in unit.concerning(declarations) {
            match unit.declares(name) {
                true => self.untyped.extend([name, "\n"]),
                false => self.declarations.extend([line, "\n"]),
            }
        }
        self
    }

    /// Adds names, or macros, one to a line.
    pub fn declare_untyped(mut self, unit: &Unit, declarations: &str) -> Self {
        self.untyped.extend(unit.concerning(declarations).flat_map(|(_, line)| [line, "\n"]));
        self
    }

    /// Adds macros that the host may define, as one operand or as nothing. A `*` ends a prefix.
    pub fn may_define(mut self, unit: &Unit, patterns: &str) -> Self {
        let matches =
            |word: &str, pattern: &str| pattern.strip_suffix('*').map_or(word == pattern, |it| word.starts_with(it));
        let is_hosts = |word: &&str| !unit.declares(word) && patterns.split_whitespace().any(|it| matches(word, it));
        let mut names: Vec<&str> = unit.words.iter().copied().filter(is_hosts).collect();
        sort::ascending(&mut names);
        self.untyped.extend(names.iter().flat_map(|name| ["#define ", name, " 1\n"]));
        self
    }

    /// The same names, for a source that takes one of them for something else.
    pub fn without_types(mut self) -> Self {
        let declarations = std::mem::take(&mut self.declarations);
        self.untyped.extend(declarations.lines().flat_map(|line| [declared_name(line), "\n"]));
        self
    }
}

fn declared_name(line: &str) -> &str {
    match directive(line) {
        Some((_, operands)) => first_word(operands).0,
        None => line.split(['(', '[', ';', '=']).next().and_then(|head| words(head).last()).unwrap_or_default(),
    }
}

//! A section as the front end takes it: its text, its place in the file, and its marks.

use std::collections::HashSet;

use glsl_opt_parser::Excerpt;

use glsl_opt_ir::sort;

use super::Container;
use super::includes::{FRAGMENT, Includes, UNSEEN, is_fragment, mention};
use super::marks::{self, NO_READING};
use crate::Error;
use crate::hosts::profile::{Meaning, Section};
use crate::hosts::scan::{top_level_names, words};
use crate::hosts::supply::LONGEST_NEW_NAME;

pub(super) struct Placed<'a> {
    pub section: &'a Section,
    pub text: String,
    pub excerpt: Excerpt,
    /// The readings that have a mark.
    pub marked: Vec<usize>,
    /// Comments that the host reads, and that come before `#version`.
    pub leading: String,
    /// Uniforms that stay as they are written, and whose types the passes may still know.
    pub uniforms: String,
    /// Names that the text after it declares.
    pub taken_names: Vec<String>,
    /// It is completed by macros or text that the front end cannot check it against.
    pub is_uncertain: bool,
    /// It is, or pastes, something other than whole declarations or statements.
    pub has_fragment: bool,
}

/// Words of directives and layouts, which name nothing that a shared part declares.
const GRAMMAR: [&str; 11] =
    ["set", "push_constant", "version", "define", "undef", "pragma", "ifdef", "ifndef", "elif", "endif", "defined"];

impl Container<'_> {
    /// `None` if a reading lies where it cannot have lines of its own.
    pub(super) fn placed_sections(&self, includes: &Includes) -> Result<Option<Vec<Placed<'_>>>, Error> {
        if !marks::stand_apart(self.source, &self.readings) {
            return Ok(None);
        }
        let facts = includes.facts(self)?;
        let regions = if self.readings.is_empty() { Vec::new() } else { marks::regions(self.source) };
        let (mut counted, mut lines_before) = (0, 0);
        let placed = self.sections().map(|section| {
            let start = section.range.start;
            lines_before += self.source.text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
            let mut placed = self.unmarked(section, lines_before);
            let first = self.source.with("", &self.source.text[section.range.clone()]).first_code();
            let version = if first.starts_with("#version") { section.range.end - first.len() } else { 0 };
            for index in self.readings_in(section) {
                let reading = &self.readings[index];
                let region = regions.get(regions.partition_point(|region| region.end <= reading.range.start));
                if reading.range.start < version {
                    placed.leading.extend([&reading.text, "\n"]);
                } else if region.is_none_or(|region| reading.range.start < region.start) {
                    placed.note(&reading.meaning, facts[index].as_deref().unwrap_or_default());
                    placed.mark(index, reading.range.start - start..reading.range.end - start, facts[index].as_deref());
                }
            }
            placed
        });
        Ok(Some(placed.collect()))
    }

    fn unmarked<'s>(&self, section: &'s Section, lines_before: usize) -> Placed<'s> {
        Placed {
            section,
            text: self.source.text[section.range.clone()].into(),
            excerpt: Excerpt { lines_before, ..Excerpt::default() },
            marked: Vec::new(),
            leading: String::new(),
            uniforms: String::new(),
            taken_names: Vec::new(),
            is_uncertain: false,
            has_fragment: section.role.is_pasted() && is_fragment(&self.source.code()[section.range.clone()]),
        }
    }
}

impl Placed<'_> {
    fn mark(&mut self, index: usize, range: std::ops::Range<usize>, facts: Option<&str>) {
        self.excerpt.marks.push(marks::mark(index, range, facts));
        self.marked.push(index);
    }

    fn note(&mut self, meaning: &Meaning, facts: &str) {
        if let Meaning::Include(_) | Meaning::Block(_) = meaning {
            self.is_uncertain |= facts.contains('#');
            self.has_fragment |= facts.contains(FRAGMENT);
        } else if facts.starts_with("uniform") {
            self.uniforms.extend([facts, "\n"]);
        }
    }

    /// Ends a shared part, whose own `code` has no comments, with a mark for the text `later` that follows it.
    pub fn precede(&mut self, code: &str, later: &str) {
        let (later_words, declared): (HashSet<&str>, _) = (words(later).collect(), top_level_names(code));
        let is_used = |word: &&str| later_words.contains(word) && (!GRAMMAR.contains(word) || declared.contains(word));
        let used = sort::distinct(words(code).chain(["main"]).filter(is_used));
        let may_use_any = later.contains("#include") || later.contains("##");
        let facts = format!("{}\n{}", mention(used), if may_use_any { UNSEEN } else { "" });
        self.text += "\n    ";
        self.mark(NO_READING, self.text.len() - 4..self.text.len(), Some(&facts));
        let short = top_level_names(later).into_iter().filter(|name| name.len() <= LONGEST_NEW_NAME);
        self.taken_names.extend(short.map(String::from));
    }
}

//! Includes at `-O0`, where the file's own macros are not followed and so a guard must be recognized by its form.

use glsl_opt_ir::SourceFile;
use rustc_hash::FxHashMap;

use super::Stripper;
use crate::preprocess::{Directive, Fault, Outcome};
use crate::text::{Include, Kind, Spliced};

#[derive(Default)]
pub struct Inclusions {
    /// The included files that are being read, by address.
    pub open: Vec<u32>,
    /// How many of the open `#if` groups are guards.
    guards: usize,
    /// The files that are read only once, and whether they are sure to have been.
    once: FxHashMap<u32, Once>,
    pub has_unresolved: bool,
}

#[derive(Clone, Copy)]
struct Once {
    is_certain: bool,
    has_guard: bool,
}

impl Stripper<'_, '_> {
    pub(super) fn include(&mut self, directive: &Directive, from: &SourceFile) -> Outcome {
        let operand = directive.as_written();
        let include = Include { operand: &operand, from, span: directive.span, depth: self.inclusions.open.len() };
        let Some(file) = self.loader.resolve(&include).map_err(Fault::fatal)? else {
            if self.is_closed && self.is_certain() {
                return Err(include.not_found().into());
            }
            self.inclusions.has_unresolved = true;
            self.given.iter_mut().for_each(|given| given.note_unseen_text());
            self.write_directive(directive);
            return Ok(());
        };
        match self.inclusions.once.get(&file.start) {
            Some(once) if once.is_certain || self.inclusions.open.contains(&file.start) => return Ok(()),
            Some(once) if !once.has_guard => return Err(include.may_repeat().into()),
            _ => {}
        }
        let has_guard = has_guard(&file);
        if has_guard {
            self.inclusions.once.insert(file.start, Once { is_certain: self.is_certain(), has_guard });
        }
        self.inclusions.open.push(file.start);
        self.inclusions.guards += usize::from(has_guard);
        self.file(&file)?;
        self.inclusions.guards -= usize::from(has_guard);
        self.inclusions.open.pop();
        Ok(())
    }

    pub(super) fn note_once(&mut self, file: &SourceFile) {
        let once = Once { is_certain: self.is_certain(), has_guard: false };
        self.inclusions.once.entry(file.start).or_insert(once);
    }

    fn is_certain(&self) -> bool {
        self.groups.kept_depth() <= self.inclusions.guards
    }
}

/// Whether the whole of `file` is `#ifndef NAME`, `#define NAME`, more lines, and the matching `#endif`.
fn has_guard(file: &SourceFile) -> bool {
    let (spliced, mut line) = (Spliced::new(&file.text), Vec::new());
    let mut reader = spliced.reader(file.start);
    let (mut guard, mut count, mut depth) = ("", 0, 0);
    while !reader.remainder().is_empty() && reader.read_line(&mut line).is_ok() {
        let word = |at: usize| line.get(at).filter(|_| line[0].kind == Kind::Hash).map_or("", |lexeme| lexeme.text);
        match (count, word(1)) {
            _ if line.is_empty() => continue,
            (0, "ifndef") => (guard, depth) = (word(2), 1),
            (1, "define") if word(2) == guard => {}
            (0 | 1, _) => return false,
            _ if depth == 0 => return false,
            (_, "if" | "ifdef" | "ifndef") => depth += 1,
            (_, "else" | "elif") if depth == 1 => return false,
            (_, "undef") if word(2) == guard => return false,
            (_, "endif") => depth -= 1,
            _ => {}
        }
        count += 1;
    }
    count > 2 && depth == 0
}

//! The space in `SAME(float) x`. Mesa's preprocessor gives text, in which the end of the macro would touch the `x`.

use rustc_hash::FxHashSet;

use super::Kind;

#[derive(Default)]
pub struct CallGaps {
    /// Where the open parentheses stand, and the one that was closed last.
    pub parentheses: Vec<usize>,
    pub last_closed: usize,
    /// The macros with parameters whose bodies end in punctuation that nothing joins.
    tight_macros: FxHashSet<String>,
    /// Some macro with parameters ends in a word.
    pub has_loose_macro: bool,
    gaps: Vec<usize>,
}

impl CallGaps {
    #[inline]
    pub fn note_token(&mut self, kind: Kind, offset: usize) {
        match kind {
            Kind::LeftParen => self.parentheses.push(offset),
            Kind::RightParen => self.last_closed = self.parentheses.pop().unwrap_or(0),
            _ => {}
        }
    }

    pub fn note_gap(&mut self, offset: usize) {
        self.gaps.push(offset);
    }

    /// `text` ends with the body of the macro `name`, whose last token is of the kind `last`.
    pub fn note_macro(&mut self, name: &str, last: Kind, text: &str) {
        let is_word = matches!(last, Kind::Name | Kind::Number);
        self.has_loose_macro |= is_word;
        match is_word || last == Kind::RightParen && self.may_end_in_word(text) {
            true => self.tight_macros.remove(name),
            false => self.tight_macros.insert(name.into()),
        };
    }

    /// Whether `text`, which ends in a `)`, may end in a macro's call that gives a word last.
    pub fn may_end_in_word(&self, text: &str) -> bool {
        let before = text.get(..self.last_closed).unwrap_or_default();
        let name = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len()..];
        !matches!(name, "" | "if" | "for" | "while" | "layout" | "subroutine" | "defined")
            && !self.tight_macros.contains(name)
    }

    pub fn close(&mut self, text: &mut String) {
        if self.gaps.is_empty() {
            return;
        }
        let starts = std::iter::once(0).chain(self.gaps.iter().map(|gap| gap + 1));
        *text =
            starts.zip(self.gaps.iter().copied().chain([text.len()])).map(|(start, end)| &text[start..end]).collect();
        self.gaps.clear();
    }
}

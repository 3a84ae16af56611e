//! Tokens, and the whitespace between them.

use super::Writer;

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether a token that ends in `last` would run into one that starts with `next`.
pub fn tokens_join(last: u8, next: u8) -> bool {
    if is_word_byte(last) { is_word_byte(next) } else { matches!(last, b'+' | b'-') && next == last }
}

impl Writer<'_> {
    /// Punctuation that cannot join with what precedes it.
    pub(super) fn put(&mut self, text: &str) {
        // Most are one byte, and copying that would cost a call.
        match *text.as_bytes() {
            [byte @ ..0x80] => self.draft.text.push(byte.into()),
            _ => self.draft.text.push_str(text),
        }
    }

    /// Any text, after a space if it would otherwise join with what precedes it.
    pub(super) fn token(&mut self, text: &str) {
        if let Some(&first) = text.as_bytes().first() {
            self.separate_from(first);
            self.put(text);
        }
    }

    pub(super) fn separate_from(&mut self, next: u8) {
        if self.draft.text.as_bytes().last().is_some_and(|&last| tokens_join(last, next)) {
            self.put(" ");
        }
    }

    /// An infix operator. After a postfix one it needs no space: `a++ + b` reads the same as `a+++b`.
    pub(super) fn operator(&mut self, symbol: &str) {
        self.space();
        self.put(symbol);
        self.space();
    }

    pub(super) fn comma(&mut self) {
        self.put(",");
        self.space();
    }

    pub(super) fn comma_separated<T>(
        &mut self,
        list: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, element) in list.into_iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            write(self, element);
        }
    }

    /// A space for people.
    pub(super) fn space(&mut self) {
        if self.options.pretty && !self.draft.text.ends_with([' ', '\n', '(']) && !self.draft.text.is_empty() {
            self.put(" ");
        }
    }

    /// A new line for people.
    pub(super) fn line(&mut self) {
        if self.options.pretty {
            self.end_line();
            self.draft.text.extend(std::iter::repeat_n("    ", self.indent));
        }
    }

    pub(super) fn end_line(&mut self) {
        let text = &mut self.draft.text;
        text.truncate(text.trim_end_matches(' ').len());
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    }

    pub(super) fn braces(&mut self, inside: impl FnOnce(&mut Self)) {
        self.space();
        self.put("{");
        self.indent += 1;
        inside(self);
        self.indent -= 1;
        self.line();
        self.put("}");
    }

    /// Writes what `spell` makes as one token.
    pub(super) fn spelled(&mut self, spell: impl FnOnce(&crate::constant::Speller, &mut String)) {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        spell(&self.speller, &mut text);
        self.token(&text);
        self.scratch = text;
    }
}

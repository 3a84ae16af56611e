//! Writing tokens with no more whitespace than keeps them apart.

use glsl_opt_ir::Interner;

use super::call_gaps::CallGaps;
use super::placeholder::Placeholder;
use super::{Flags, Kind, Lexeme, Token};

pub struct Writer {
    pub text: String,
    last: Kind,
    /// A host reads the text: macros keep their gaps, and the members of a uniform block their lines.
    is_open: bool,
    block: UniformBlock,
    calls: CallGaps,
}

/// Which spaces the text of a module needs, beyond those that keep tokens apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    None,
    /// Those after calls, since some macro's call ends in a word.
    AfterCalls,
    /// All that a host may rely on.
    ForHosts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum UniformBlock {
    Outside,
    AfterKeyword,
    Inside,
}

impl Default for Writer {
    fn default() -> Self {
        Self::new(false)
    }
}

impl Writer {
    pub fn new(is_open: bool) -> Self {
        Self {
            text: String::new(),
            last: Kind::Newline,
            is_open,
            block: UniformBlock::Outside,
            calls: CallGaps::default(),
        }
    }

    /// Writes a token that did not touch the one before it.
    #[inline]
    pub fn push(&mut self, kind: Kind, text: &str) {
        if self.would_join(kind, text) {
            if self.last == Kind::RightParen {
                self.calls.note_gap(self.text.len());
            }
            self.text.push(' ');
        }
        self.push_touching(kind, text);
    }

    #[inline]
    fn push_touching(&mut self, kind: Kind, text: &str) {
        self.calls.note_token(kind, self.text.len());
        self.text.push_str(text);
        self.last = kind;
    }

    /// Writes a token of code.
    #[inline]
    pub fn lexeme(&mut self, lexeme: &Lexeme, starts_line: bool) {
        if self.is_open {
            self.keep_line(lexeme.kind, lexeme.text, starts_line);
        }
        match lexeme.is_spaced || starts_line || lexeme.kind == Kind::Semicolon && self.last == Kind::Semicolon {
            _ if lexeme.placeholder == Some(Placeholder::Alone) => self.lines(lexeme.text),
            true => self.push(lexeme.kind, lexeme.text),
            false => self.push_touching(lexeme.kind, lexeme.text),
        }
    }

    /// luma.gl reads the members of a uniform block one to a line.
    fn keep_line(&mut self, kind: Kind, text: &str, starts_line: bool) {
        if starts_line && self.block == UniformBlock::Inside && matches!(self.last, Kind::LeftBrace | Kind::Semicolon) {
            self.end_line();
        }
        self.block = match (self.block, kind) {
            (UniformBlock::Outside, Kind::Name) if text == "uniform" => UniformBlock::AfterKeyword,
            (UniformBlock::AfterKeyword, Kind::LeftBrace) => UniformBlock::Inside,
            (UniformBlock::AfterKeyword, Kind::Semicolon | Kind::Assign) | (_, Kind::RightBrace) => {
                UniformBlock::Outside
            }
            (block, _) => block,
        };
    }

    pub fn token(&mut self, token: &Token, names: &Interner) {
        let text = token.text(names);
        match token.kind {
            Kind::If => match text.trim_start_matches('!').strip_prefix("defined(").and_then(|it| it.strip_suffix(')'))
            {
                Some(name) if !name.contains(')') && !text.starts_with("!!") => {
                    self.condition(if text.starts_with('!') { "#ifndef" } else { "#ifdef" }, name);
                }
                _ => self.condition("#if", text),
            },
            Kind::Elif => self.condition("#elif", text),
            Kind::Else => self.lines("#else"),
            Kind::Endif => self.lines("#endif"),
            Kind::Defined => {
                self.push(Kind::Name, "defined(");
                self.text += text;
                self.push_touching(Kind::RightParen, ")");
            }
            kind if kind.is_kept() => self.lines(text.trim_matches('\n')),
            _ if token.flags.contains(Flags::ALONE) => self.lines(text),
            kind => {
                if self.is_open {
                    self.keep_line(kind, text, true);
                }
                self.push(kind, text);
            }
        }
    }

    pub fn condition(&mut self, directive: &str, condition: &str) {
        self.lines(&format!("{directive} {condition}"));
    }

    /// Writes `text` on lines of its own.
    pub fn lines(&mut self, text: &str) {
        self.end_line();
        self.text += text;
        self.push_touching(Kind::Newline, "\n");
    }

    pub fn end_line(&mut self) {
        if self.last != Kind::Newline {
            self.push_touching(Kind::Newline, "\n");
        }
    }

    /// Writes the directive whose tokens after the `#` are `line`.
    pub fn directive(&mut self, line: &[Lexeme], source: &str) {
        let Some((name, rest)) = line.split_first() else { return };
        self.end_line();
        self.text.push('#');
        let outside = (std::mem::take(&mut self.calls.parentheses), self.block);
        self.push_touching(name.kind, name.text);
        // Hosts match `#include<a>` and `#include <a>` as they are written.
        if rest.first().is_some_and(|first| first.is_spaced) {
            self.push_touching(Kind::Comma, " ");
        }
        match name.text {
            "define" => self.definition(rest),
            "if" | "elif" | "extension" => rest.iter().for_each(|lexeme| self.lexeme(lexeme, false)),
            _ => self.text += &as_written(rest, source),
        }
        (self.calls.parentheses, self.block) = outside;
        self.end_line();
    }

    fn definition(&mut self, rest: &[Lexeme]) {
        let has_parameters = rest.get(1).is_some_and(|next| next.kind == Kind::LeftParen && !next.is_spaced);
        let close = rest.iter().position(|lexeme| lexeme.kind == Kind::RightParen).filter(|_| has_parameters);
        let body = close.unwrap_or(0) + 1;
        for (index, lexeme) in rest.iter().enumerate() {
            // This space tells a body from parameters, and some compilers want it before any body.
            // A host may define the macro too, and the gaps of the two bodies must then match.
            if lexeme.is_spaced && (index == 1 || self.is_open && index >= body) {
                self.push_touching(Kind::Comma, " ");
            }
            if index == body {
                self.calls.last_closed = 0;
            }
            self.lexeme(&Lexeme { placeholder: None, ..*lexeme }, false);
        }
        if let [name, .., last] = rest
            && has_parameters
            && rest.len() > body
        {
            self.calls.note_macro(name.text, last.kind, &self.text);
        }
    }

    /// Whether some macro that was written takes arguments and ends in a word.
    pub fn has_loose_macro(&self) -> bool {
        self.calls.has_loose_macro
    }

    /// Takes out the spaces after calls, for a text in which no call can end in a word.
    pub fn close_gaps_after_calls(&mut self) {
        self.calls.close(&mut self.text);
    }

    /// The text, without a newline at its end.
    pub fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end_matches('\n').len());
        self.text
    }

    #[inline]
    fn would_join(&self, kind: Kind, text: &str) -> bool {
        let (Some(&last), Some(&first)) = (self.text.as_bytes().last(), text.as_bytes().first()) else { return false };
        match (self.last, kind) {
            (Kind::Newline, _) => false,
            (Kind::RightParen, Kind::Name | Kind::Number) => self.calls.may_end_in_word(&self.text),
            (Kind::Semicolon, Kind::Semicolon) => self.is_open,
            (Kind::Name, Kind::Name) | (Kind::Number, Kind::Name | Kind::Number | Kind::Dot) => true,
            // A host may put digits in the place of a name, and `return.5` is the only use for a dot there.
            (Kind::Name, Kind::Number) => first != b'.' || !self.text.ends_with("return"),
            (Kind::Dot, Kind::Number) | (Kind::Stray, _) | (_, Kind::Stray) => true,
            // Mesa's preprocessor reads `0xE+1` as one number.
            (Kind::Number, _) => matches!((last, first), (b'e' | b'E', b'+' | b'-')),
            _ => match first {
                b'=' => b"+-*/%<>=!&^|".contains(&last),
                b'/' | b'*' => last == b'/',
                b'+' | b'-' | b'<' | b'>' | b'&' | b'^' | b'|' | b'#' => last == first,
                _ => false,
            },
        }
    }
}

/// The text of `lexemes` with its spacing, since hosts match such lines. A comment becomes a space.
pub fn as_written(lexemes: &[Lexeme], source: &str) -> String {
    let mut text = String::new();
    let mut end = lexemes.first().map_or(0, |first| first.start);
    for lexeme in lexemes {
        let gap = &source[end..lexeme.start];
        text += if gap.contains('/') { " " } else { gap };
        text += lexeme.text;
        end = lexeme.end();
    }
    text
}

pub fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

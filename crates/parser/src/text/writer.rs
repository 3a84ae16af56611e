//! Writing tokens with no more whitespace than keeps them apart.

use glsl_opt_ir::Interner;

use super::{Kind, Lexeme, Token};

pub struct Writer {
    pub text: String,
    last: Kind,
}

impl Default for Writer {
    fn default() -> Self {
        Self { text: String::new(), last: Kind::Newline }
    }
}

impl Writer {
    /// Writes a token that did not touch the one before it.
    #[inline]
    pub fn push(&mut self, kind: Kind, text: &str) {
        if self.would_join(kind, text) {
            self.text.push(' ');
        }
        self.push_touching(kind, text);
    }

    #[inline]
    fn push_touching(&mut self, kind: Kind, text: &str) {
        self.text.push_str(text);
        self.last = kind;
    }

    #[inline]
    pub fn lexeme(&mut self, lexeme: &Lexeme, starts_line: bool) {
        match lexeme.is_spaced || starts_line {
            true => self.push(lexeme.kind, lexeme.text),
            false => self.push_touching(lexeme.kind, lexeme.text),
        }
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
            kind if kind.is_kept() => self.lines(text),
            kind => self.push(kind, text),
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
        self.end_line();
    }

    fn definition(&mut self, rest: &[Lexeme]) {
        for (index, lexeme) in rest.iter().enumerate() {
            // This space tells a body from parameters, and some compilers want it before any body.
            if index == 1 && lexeme.is_spaced {
                self.push_touching(Kind::Comma, " ");
            }
            self.lexeme(lexeme, false);
        }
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

//! Reading a file token by token, with the places of the tokens in the file as it was written.

use std::borrow::Cow;

use glsl_opt_ir::{Diagnostic, Span};
use logos::Logos;

use super::placeholder::{self, Placeholder};
use super::{Kind, unify_line_ends};

const MOST_WARNINGS: usize = 20;

/// A text without its line continuations.
pub struct Spliced<'t> {
    text: Cow<'t, str>,
    /// For each continuation: where it was in `text`, and the bytes removed up to there.
    removed: Vec<(usize, usize)>,
}

impl<'t> Spliced<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut joined, mut removed, mut copied) = (String::new(), Vec::new(), 0);
        for backslash in memchr::memchr_iter(b'\\', text.as_bytes()) {
            let length = match text.as_bytes()[backslash + 1..] {
                [b'\r', b'\n', ..] => 3,
                [b'\r' | b'\n', ..] => 2,
                _ => continue,
            };
            joined += &text[copied..backslash];
            copied = backslash + length;
            removed.push((joined.len(), copied - joined.len()));
        }
        let text = if removed.is_empty() { Cow::Borrowed(text) } else { Cow::Owned(joined + &text[copied..]) };
        Self { text, removed }
    }

    /// Warns of each `//` comment whose backslash swallows a line of code. Before GLSL 4.20 and ES 3.00 the
    /// specification has no line continuations: glslang then ends the comment, and Mesa goes on.
    pub fn continued_comments(&self, base: u32) -> Vec<Diagnostic> {
        let (mut found, mut at, mut removed) = (Vec::new(), 0, self.removed.iter().peekable());
        while removed.peek().is_some()
            && found.len() < MOST_WARNINGS
            && let Some(slash) = self.text[at..].find('/').map(|slash| at + slash)
        {
            let rest = &self.text[slash..];
            at = slash
                + match rest.as_bytes().get(1) {
                    Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                    Some(b'/') => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                    _ => 1,
                };
            while let Some(&(joint, bytes)) = removed.next_if(|it| it.0 <= at) {
                let end = removed.peek().map_or(at, |next| next.0.min(at));
                let is_code = |line: &str| !line.is_empty() && !line.starts_with("//");
                if rest.starts_with("//") && joint >= slash + 2 && is_code(self.text[joint..end].trim()) {
                    let start = base + (joint + bytes) as u32;
                    let span = Span { start, end: start + (end - joint) as u32 };
                    let message = "the comment before this line ends in a backslash, and so takes this line in";
                    let note = "before GLSL 4.20 and ES 3.00 some drivers compile it; remove the backslash";
                    found.push(Diagnostic::warning(span, message).with_note(note));
                }
            }
        }
        found
    }

    /// `base` is the address of the text's first byte.
    pub fn reader(&self, base: u32) -> Reader<'_> {
        Reader::new(Places { source: &self.text, removed: &self.removed, base })
    }
}

/// A token as it stands in a text.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'t> {
    pub kind: Kind,
    pub text: &'t str,
    /// Where it starts, once continuations are removed.
    pub start: usize,
    /// Whitespace or a comment comes before it.
    pub is_spaced: bool,
    /// It is a name that the host replaces, wholly or in part.
    pub placeholder: Option<Placeholder>,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The tokens of a text that has no line continuations.
pub fn lexemes(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut reader = Reader::new(Places { source: text, removed: &[], base: 0 });
    std::iter::from_fn(move || Some(reader.next()).filter(|lexeme| lexeme.kind != Kind::End))
}

#[derive(Clone)]
pub struct Reader<'t> {
    lexer: logos::Lexer<'t, Kind>,
    pub places: Places<'t>,
    /// Of the last token.
    end: usize,
    lacks_region_end: bool,
    reads_placeholders: bool,
}

impl<'t> Reader<'t> {
    fn new(places: Places<'t>) -> Self {
        Self { lexer: Kind::lexer(places.source), places, end: 0, lacks_region_end: false, reads_placeholders: false }
    }

    /// Only a text that the host completes can have placeholders.
    pub fn with_placeholders(self, is_open: bool) -> Self {
        Self { reads_placeholders: is_open && placeholder::occur_in(self.source()), ..self }
    }

    /// Extends the current token over a word that has a placeholder. Says whether there is one.
    #[cold]
    fn take_placeholder(&mut self, kind: Kind) -> bool {
        let range = self.lexer.span();
        let may_start = matches!(kind, Kind::Name | Kind::Number | Kind::LeftBrace | Kind::Stray);
        let length = may_start.then(|| placeholder::word_at(self.source(), range.start)).flatten();
        length.and_then(|length| length.checked_sub(range.len())).map(|rest| self.lexer.bump(rest)).is_some()
    }

    #[inline]
    pub fn next(&mut self) -> Lexeme<'t> {
        let kind = self.lexer.next().map_or(Kind::End, |kind| kind.unwrap_or(Kind::Stray));
        let has_placeholder = self.reads_placeholders && self.take_placeholder(kind);
        let (kind, range) = (if has_placeholder { Kind::Name } else { kind }, self.lexer.span());
        let is_spaced = range.start != std::mem::replace(&mut self.end, range.end);
        let placeholder = has_placeholder.then(|| Placeholder::at(self.source(), range.clone()));
        Lexeme { kind, text: self.lexer.slice(), start: range.start, is_spaced, placeholder }
    }

    /// Replaces the contents of `line` by the tokens up to the end of the line.
    pub fn read_line(&mut self, line: &mut Vec<Lexeme<'t>>) -> Result<(), Box<Diagnostic>> {
        line.clear();
        loop {
            let lexeme = self.next();
            match lexeme.kind {
                Kind::Newline | Kind::End => return Ok(()),
                Kind::UnclosedComment => return Err(self.unclosed_comment(&lexeme)),
                Kind::RegionStart => {}
                _ => line.push(lexeme),
            }
        }
    }

    /// Whether a line break comes before the first token, and that is not `#version`, which nothing may precede.
    pub fn starts_with_line_break(&self) -> bool {
        let mut reader = self.clone();
        let first = reader.next().kind;
        let mut tokens = std::iter::repeat_with(|| reader.next()).filter(|lexeme| lexeme.kind != Kind::Newline);
        first == Kind::Newline && !tokens.by_ref().take(2).map(|lexeme| lexeme.text).eq(["#", "version"])
    }

    /// After a `//[`: what stands up to the next `//]`. Without one, it was an ordinary comment.
    pub fn read_region(&mut self) -> Option<String> {
        let rest = self.lexer.remainder();
        let length = if self.lacks_region_end { None } else { rest.find("//]") };
        self.lacks_region_end = length.is_none();
        let (region, after) = rest.split_at(length?);
        self.lexer.bump(region.len() + after.find(['\r', '\n']).unwrap_or(after.len()));
        Some(unify_line_ends(region.trim_start_matches(['\r', '\n']).trim_end()))
    }

    /// Skips the lines that cannot be directives, comments or the start of one. Call it at the start of a line.
    pub fn skip_plain_lines(&mut self) {
        let rest = self.lexer.remainder().as_bytes();
        let stop = memchr::memchr2(b'#', b'/', rest).unwrap_or(rest.len());
        self.lexer.bump(memchr::memrchr2(b'\n', b'\r', &rest[..stop]).unwrap_or(0));
    }

    pub fn source(&self) -> &'t str {
        self.lexer.source()
    }

    pub fn remainder(&self) -> &'t str {
        self.lexer.remainder()
    }

    /// The licence comments so far.
    pub fn licences(&self) -> impl Iterator<Item = String> {
        self.lexer.extras.iter().map(|range| unify_line_ends(self.source()[range.clone()].trim_end()))
    }

    #[inline]
    pub fn span(&self, lexeme: &Lexeme) -> Span {
        self.places.span(lexeme)
    }

    pub fn unclosed_comment(&self, comment: &Lexeme) -> Box<Diagnostic> {
        let span = self.span(&Lexeme { text: "/*", ..*comment });
        Diagnostic::error(span, "this comment is never closed").with_note("a `/*` comment ends at `*/`").into()
    }
}

/// Where the tokens of a text stand in the file as it was written.
#[derive(Clone, Copy)]
pub struct Places<'t> {
    /// Without line continuations.
    pub source: &'t str,
    removed: &'t [(usize, usize)],
    base: u32,
}

impl Places<'_> {
    #[inline]
    pub fn span(&self, lexeme: &Lexeme) -> Span {
        if self.removed.is_empty() {
            return Span { start: self.base + lexeme.start as u32, end: self.base + lexeme.end() as u32 };
        }
        let address = |offset: usize, is_before: &dyn Fn(usize) -> bool| {
            let count = self.removed.partition_point(|&(at, _)| is_before(at));
            self.base + (offset + self.removed[..count].last().map_or(0, |last| last.1)) as u32
        };
        let start = address(lexeme.start, &|at| at <= lexeme.start);
        Span { start, end: address(lexeme.end(), &|at| at < lexeme.end()).max(start) }
    }

    /// From `first` to the last of `rest`.
    pub fn span_of_line(&self, first: &Lexeme, rest: &[Lexeme]) -> Span {
        Span { start: self.span(first).start, end: self.span(rest.last().unwrap_or(first)).end }
    }
}

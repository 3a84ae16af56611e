//! A file as hosts see it: lines, comments and words, with no grammar.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use crate::{Files, Options};

pub(crate) struct Source<'a> {
    pub name: &'a str,
    /// Its lines end in `\n` alone.
    pub text: &'a str,
    pub options: &'a Options,
    pub files: &'a dyn Files,
    comments: OnceCell<Vec<Range<usize>>>,
    code: OnceCell<String>,
}

pub(crate) struct Line<'a> {
    /// Without its line break.
    pub range: Range<usize>,
    pub text: &'a str,
    /// Where the next line starts.
    pub next: usize,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str, options: &'a Options, files: &'a dyn Files) -> Self {
        Self { name, text, options, files, comments: OnceCell::new(), code: OnceCell::new() }
    }

    /// Another text in the same surroundings.
    pub fn with<'b>(&self, name: &'b str, text: &'b str) -> Source<'b>
    where
        'a: 'b,
    {
        Source::new(name, text, self.options, self.files)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = Path::new(self.name).extension().unwrap_or_default();
        extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// Whether `piece` occurs in the text. `str::contains` is many times slower in WebAssembly.
    pub fn holds(&self, piece: &str) -> bool {
        memchr::memmem::find(self.text.as_bytes(), piece.as_bytes()).is_some()
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let mut next = 0;
        self.text.split_inclusive('\n').map(move |whole| {
            let (start, text) = (next, whole.trim_end_matches('\n'));
            next += whole.len();
            Line { range: start..start + text.len(), text, next }
        })
    }

    /// What precedes `offset` on its line.
    pub fn before(&self, offset: usize) -> &'a str {
        let before = &self.text[..offset];
        &before[before.rfind('\n').map_or(0, |end| end + 1)..]
    }

    /// Whether a line outside comments starts with `start`, after any indentation.
    pub fn has_line(&self, start: &str) -> bool {
        self.holds(start) && self.lines().any(|line| self.code_of(&line).trim_start().starts_with(start))
    }

    pub fn comments(&self) -> &[Range<usize>] {
        self.comments.get_or_init(|| find_comments(self.text))
    }

    /// Each `//` comment, after its slashes, with the code that precedes it on its line.
    pub fn remarks(&self) -> impl Iterator<Item = (Range<usize>, &'a str, &'a str)> {
        self.comments().iter().filter_map(|comment| {
            let remark = self.text[comment.clone()].strip_prefix("//")?;
            let before = self.before(comment.start);
            Some((comment.start - before.len()..comment.end, before.trim(), remark.trim()))
        })
    }

    pub fn comment_at(&self, offset: usize) -> Option<Range<usize>> {
        let comments = self.comments();
        comments.get(comments.partition_point(|comment| comment.end <= offset)).filter(|it| it.start <= offset).cloned()
    }

    /// The text with a space for each byte of a comment.
    pub fn code(&self) -> &str {
        self.code.get_or_init(|| {
            let mut code = String::with_capacity(self.text.len());
            for comment in self.comments() {
                code += &self.text[code.len()..comment.start];
                code.extend(std::iter::repeat_n(' ', comment.len()));
            }
            code += &self.text[code.len()..];
            code
        })
    }

    pub fn code_of(&self, line: &Line) -> &str {
        &self.code()[line.range.clone()]
    }

    /// The text from its first token on.
    pub fn first_code(&self) -> &'a str {
        let mut rest = self.text.trim_start();
        while let Some(length) = comment_length(rest) {
            rest = rest[length..].trim_start();
        }
        rest
    }

    /// The parameters of the first function that is declared as `result name(...)`.
    pub fn parameters_of(&self, result: &str, name: &str) -> Option<&str> {
        let code = self.holds(name).then(|| self.code())?;
        code.match_indices(name).find_map(|(at, _)| {
            let before = code[..at].strip_suffix(char::is_whitespace)?.trim_end().strip_suffix(result)?;
            let list = code[at + name.len()..].trim_start().strip_prefix('(')?;
            (!before.ends_with(is_word_character)).then(|| list.split(')').next())?
        })
    }

    pub fn has_main(&self) -> bool {
        self.parameters_of("void", "main").is_some()
    }
}

fn find_comments(text: &str) -> Vec<Range<usize>> {
    let (mut comments, mut at) = (Vec::new(), 0);
    while let Some(found) = memchr::memchr2(b'/', b'"', &text.as_bytes()[at..]) {
        at += found;
        let rest = &text[at..];
        let length = comment_length(rest);
        comments.extend(length.map(|length| at..at + length));
        let string = rest.strip_prefix('"').and_then(|rest| rest.find(['"', '\n']));
        at += length.or(string.map(|length| length + 2)).unwrap_or(1);
    }
    comments
}

/// Of the comment that `text` starts with.
fn comment_length(text: &str) -> Option<usize> {
    let end = match text.as_bytes() {
        [b'/', b'*', ..] => text[2..].find("*/").map(|end| end + 4),
        [b'/', b'/', ..] => text.match_indices('\n').map(|end| end.0).find(|&end| !text[..end].ends_with('\\')),
        _ => return None,
    };
    Some(end.unwrap_or(text.len()))
}

pub(crate) fn is_word_character(character: char) -> bool {
    character == '_' || character.is_ascii_alphanumeric()
}

/// The word that `text` starts with, after any spaces, and the rest.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|character| !is_word_character(character)).unwrap_or(text.len()))
}

/// The name and the operands of the directive that `line` is.
pub(crate) fn directive(line: &str) -> Option<(&str, &str)> {
    line.trim_start().strip_prefix('#').map(first_word)
}

/// The names and keywords in `code`.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| word.starts_with(|first: char| !first.is_ascii_digit());
    code.split(|character| !is_word_character(character)).filter(is_name)
}

/// The macros that `code` defines, and the names that it seems to declare outside any brackets.
pub(crate) fn top_level_names(code: &str) -> HashSet<&str> {
    let (mut names, mut depth, mut may_be_declared) = (HashSet::new(), 0_usize, false);
    for line in code.lines() {
        if let Some((name, operands)) = directive(line) {
            names.extend((name == "define").then(|| first_word(operands).0));
            continue;
        }
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = first_word(rest).0;
            depth = (depth + usize::from("{([".contains(first))).saturating_sub(usize::from("})]".contains(first)));
            rest = rest[word.len().max(first.len_utf8())..].trim_start();
            let is_last_word = !word.is_empty() && !rest.starts_with(is_word_character);
            names.extend((depth == 0 && may_be_declared && is_last_word).then_some(word));
            may_be_declared = !word.is_empty() || ",]}".contains(first);
        }
    }
    names
}

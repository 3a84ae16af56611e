//! Syntax errors. The grammar stops at the first, so it is started again at the next statement.

use glsl_opt_ir::{Diagnostic, Sources, Span};

use super::Marker;
use super::grammar::{self, Cause, Expected, Rejection};
use super::terminal::{Meaning, Shape, Terminals};
use crate::text::Kind;

pub struct SyntaxError {
    pub diagnostic: Diagnostic,
    /// The tokens from the start of its statement to the one that was rejected.
    pub tokens: std::ops::RangeInclusive<usize>,
    /// It lies at a kept directive, or in an arm that may never be compiled.
    pub is_conditional: bool,
}

/// The errors from `first` on, up to `most` of them. Passing a limit ends the search, and is the only error then.
pub fn find(
    input: &Terminals,
    first: Rejection,
    sources: &Sources,
    most: usize,
) -> Result<Vec<SyntaxError>, Box<Diagnostic>> {
    let mut walk = Walk { input, sources, at: 0, statement: 0, open: Vec::new(), conditionals: 0 };
    let (mut errors, mut rejection) = (Vec::new(), first);
    for _ in 0..most {
        let expected = match rejection.cause {
            Cause::Unexpected(expected) => expected,
            Cause::Limit(limit) => return Err(limit.exceeded(walk.span(rejection.at))),
        };
        while walk.at < rejection.at {
            walk.step();
        }
        // After a skipped statement, these may be only its remains.
        let shape = walk.shape(walk.at);
        let is_echo = matches!(shape, Shape::END | Shape::Else) || shape.punctuation().closes() && walk.open.is_empty();
        if errors.is_empty() || !is_echo {
            let (tokens, is_conditional) = (walk.statement..=walk.at, walk.conditionals > 0 || shape == Shape::Marker);
            errors.push(SyntaxError { diagnostic: walk.describe(expected), tokens, is_conditional });
        }
        walk.skip_statement();
        let Some(next) = grammar::next_fault(input, walk.at, walk.open.len()).filter(|_| !walk.is_at_end()) else {
            break;
        };
        rejection = next;
    }
    Ok(errors)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Statements,
    /// Members or an initializer.
    Data,
    LoopHeader,
    Expressions,
}

struct Walk<'a> {
    input: &'a Terminals,
    sources: &'a Sources,
    at: usize,
    /// Where the current statement starts.
    statement: usize,
    /// The open brackets.
    open: Vec<(usize, Holds)>,
    conditionals: usize,
}

impl Walk<'_> {
    fn shape(&self, at: usize) -> Shape {
        self.input.at(at).shape
    }

    fn span(&self, at: usize) -> Span {
        self.input.at(at).span
    }

    fn innermost(&self) -> Option<Holds> {
        self.open.last().map(|open| open.1)
    }

    fn close_while(&mut self, is_left_open: impl Fn(Holds) -> bool) {
        while self.open.pop_if(|open| is_left_open(open.1)).is_some() {}
    }

    /// Passes one token. Says whether a statement or an item starts after it.
    fn step(&mut self) -> bool {
        let (at, previous) = (self.at, self.shape(self.at.wrapping_sub(1)));
        self.at += 1;
        if let Meaning::Marker(index) = self.input.at(at).meaning {
            match self.input.markers[index] {
                Marker::If(_) => self.conditionals += 1,
                Marker::Endif => self.conditionals = self.conditionals.saturating_sub(1),
                _ => {}
            }
        }
        let is_in_statement = |holds| matches!(holds, Holds::LoopHeader | Holds::Expressions);
        let mut is_boundary = true;
        match self.shape(at).punctuation() {
            Kind::LeftBrace => {
                self.close_while(is_in_statement);
                let is_data = matches!(previous, Shape::Name | Shape::Struct | Shape::Punctuation(Kind::Assign));
                let is_data = is_data || self.innermost() == Some(Holds::Data);
                self.open.push((at, if is_data { Holds::Data } else { Holds::Statements }));
            }
            Kind::RightBrace => {
                self.close_while(is_in_statement);
                is_boundary = self.open.pop().is_none_or(|open| open.1 == Holds::Statements);
            }
            Kind::Semicolon => self.close_while(|holds| holds == Holds::Expressions),
            kind => {
                if kind.opens() {
                    self.open.push((at, if previous == Shape::For { Holds::LoopHeader } else { Holds::Expressions }));
                } else if kind.closes() {
                    self.open.pop_if(|open| is_in_statement(open.1));
                }
                return false;
            }
        }
        self.statement = self.at;
        is_boundary && self.innermost().is_none_or(|holds| holds == Holds::Statements)
    }

    fn is_at_end(&self) -> bool {
        self.at >= self.input.tokens.len()
    }

    /// Afterwards only blocks are open.
    fn skip_statement(&mut self) {
        while !self.is_at_end() && !self.step() {}
    }

    fn text(&self, span: Span) -> &str {
        self.sources
            .locate(span)
            .and_then(|(file, range)| self.sources.files()[file].text.get(range))
            .unwrap_or_default()
    }

    fn found(&self) -> String {
        let (shape, text) = (self.shape(self.at), self.text(self.span(self.at)));
        match shape {
            Shape::Marker => "a directive that cuts through this construct".into(),
            Shape::Punctuation(kind) => {
                kind.punctuation().map_or("the end of the file".into(), |text| format!("`{text}`"))
            }
            Shape::Name | Shape::TypeName | Shape::Literal => format!("`{text}`"),
            Shape::Type => format!("the type `{text}`"),
            _ => format!("the keyword `{text}`"),
        }
    }

    fn describe(&self, expected: Expected) -> Diagnostic {
        let (span, last) = (self.span(self.at), self.span(self.at.wrapping_sub(1)));
        // Where a host may define it, `unsigned` is a name, and the grammar stops only after it.
        let is_unsigned_int =
            |&at: &usize| [at, at.wrapping_add(1)].map(|at| self.text(self.span(at))) == ["unsigned", "int"];
        if let Some(at) = [self.at, self.at.wrapping_sub(1)].into_iter().find(is_unsigned_int) {
            return Diagnostic::error(
                self.span(at),
                "`unsigned int` is not supported; write `uint`, which GLSL 1.30 has",
            );
        }
        if let Some(message) = self.input.faults.get(&self.at) {
            return Diagnostic::error(span, message);
        }
        let (kind, found) = (self.shape(self.at).punctuation(), self.found());
        let bracket = self
            .open
            .last()
            .map(|open| (self.span(open.0), self.shape(open.0).punctuation().punctuation().unwrap_or("(")));
        let is_function = kind == Kind::LeftBrace
            && expected == Expected::SEMICOLON
            && self.shape(self.at.wrapping_sub(1)).punctuation() == Kind::RightParen;
        match bracket {
            Some((open, text)) if kind == Kind::End => {
                return Diagnostic::error(open, format!("this `{text}` is never closed"))
                    .with_label(last, "the file ends after this");
            }
            Some((open, _)) if is_function => {
                let error = Diagnostic::error(span, "a function cannot be defined inside another");
                return error.with_label(open, "this `{` is still open");
            }
            None if kind.closes() => return Diagnostic::error(span, format!("this {found} closes nothing")),
            _ => {}
        }
        let starts_line = self.text(Span { start: last.end, end: span.start }).contains(['\n', '\r']);
        if expected.contains(Expected::SEMICOLON) && (starts_line || matches!(kind, Kind::RightBrace | Kind::End)) {
            let error = Diagnostic::error(last, format!("expected `;` after this, found {found}"));
            return if kind == Kind::End { error } else { error.with_label(span, "unexpected here") };
        }
        let (wanted, is_closer) = wanted(expected);
        let error =
            Diagnostic::error(if kind == Kind::End { last } else { span }, format!("expected {wanted}, found {found}"));
        match bracket {
            Some((open, text)) if is_closer => error.with_label(open, format!("to close this `{text}`")),
            _ => error,
        }
    }
}

/// What the grammar would have taken, in a few words, and whether that is a closing bracket.
fn wanted(expected: Expected) -> (String, bool) {
    let constructs = [
        (Expected::STATEMENT, "a statement"),
        (Expected::EXPRESSION, "an expression"),
        (Expected::DECLARATION, "a declaration"),
        (Expected::TYPE, "a type"),
        (Expected::NAME, "a name"),
        (Expected::WHILE, "`while`"),
        (Expected::PRECISION, "a precision"),
    ];
    if let Some((_, construct)) = constructs.iter().find(|(flag, _)| expected.contains(*flag)) {
        return (construct.to_string(), false);
    }
    let listed = |kinds: &[Kind]| -> Vec<_> {
        let taken = kinds.iter().filter(|&&kind| expected.contains(Expected::punctuation(kind)));
        taken.filter_map(|kind| Some(format!("`{}`", kind.punctuation()?))).collect()
    };
    let mut words = listed(&[Kind::RightParen, Kind::RightBracket, Kind::RightBrace]);
    let is_closer = !words.is_empty();
    words.extend(listed(&[Kind::Semicolon, Kind::Colon]));
    if expected.contains(Expected::OPERATOR) {
        words.push("an operator".into());
    } else {
        words.extend(listed(&[Kind::Comma, Kind::Assign, Kind::LeftParen, Kind::LeftBrace]));
    }
    let last = words.pop().unwrap_or_else(|| "something else".into());
    (if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }, is_closer)
}

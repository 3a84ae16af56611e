//! Syntax errors. The grammar stops at the first, so it is started again at the next statement.

use glsl_opt_ir::{Diagnostic, Sources, Span};

use super::encode::Encoded;
use super::grammar::{self, Rejection, Shape};
use super::{Marker, Meaning};
use crate::text::Kind;

pub struct SyntaxError {
    pub diagnostic: Diagnostic,
    /// The tokens from the start of its statement to the one that was rejected.
    pub tokens: std::ops::RangeInclusive<usize>,
    /// It lies in an arm that may never be compiled.
    pub is_conditional: bool,
}

/// The errors from `first` on, up to `most` of them.
pub fn find(encoded: &Encoded, first: Rejection, sources: &Sources, most: usize) -> Vec<SyntaxError> {
    let mut walk = Walk { encoded, sources, at: 0, statement: 0, open: Vec::new(), conditionals: 0 };
    let (mut errors, mut rejection) = (Vec::new(), first);
    for _ in 0..most {
        while walk.at < rejection.at {
            walk.step();
        }
        // After a skipped statement, these may be only its remains.
        let is_echo = encoded
            .shapes
            .get(walk.at)
            .is_none_or(|&shape| shape == Shape::Else || shape.punctuation().closes() && walk.open.is_empty());
        if errors.is_empty() || !is_echo {
            let (tokens, is_conditional) = (walk.statement..=walk.at, walk.conditionals > 0);
            errors.push(SyntaxError { diagnostic: walk.describe(&rejection.expected), tokens, is_conditional });
        }
        let Some(context) = walk.skip_statement() else { break };
        let Err(next) = grammar::parse(&context, &encoded.shapes, walk.at) else { break };
        rejection = next;
    }
    errors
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
    encoded: &'a Encoded,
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
        self.encoded.shapes.get(at).copied().unwrap_or(Shape::Punctuation(Kind::End))
    }

    fn span(&self, at: usize) -> Span {
        self.encoded.decoder.tokens.get(at).map_or(Span::NONE, |token| token.1)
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
        if let Meaning::Marker(index) = self.encoded.decoder.tokens[at].0 {
            match self.encoded.decoder.markers[index as usize] {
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

    /// Goes to the next statement, and gives tokens that put the grammar in the same blocks.
    fn skip_statement(&mut self) -> Option<Vec<Shape>> {
        while self.at < self.encoded.shapes.len() && !self.step() {}
        self.encoded.shapes.get(self.at)?;
        let [open, close, brace, end] =
            [Kind::LeftParen, Kind::RightParen, Kind::LeftBrace, Kind::Semicolon].map(Shape::Punctuation);
        let mut context = Vec::new();
        for depth in 0..self.open.len() {
            // Each block is the body of an `if`, so that an `else` may follow it.
            context.extend(if depth == 0 {
                [Shape::Void, Shape::Name, open, close, brace]
            } else {
                [Shape::If, open, Shape::Name, close, brace]
            });
        }
        if !context.is_empty() {
            context.extend([Shape::If, open, Shape::Name, close, end]);
        }
        Some(context)
    }

    fn text(&self, span: Span) -> &str {
        self.sources
            .locate(span)
            .and_then(|(file, range)| self.sources.files()[file].text.get(range))
            .unwrap_or_default()
    }

    fn found(&self) -> String {
        let (shape, text) = (self.shape(self.at), self.text(self.span(self.at)));
        match (shape, self.encoded.decoder.tokens.get(self.at).map(|token| token.0)) {
            (_, Some(Meaning::Marker(_))) => "a directive that cuts through this construct".into(),
            (Shape::Punctuation(kind), _) => {
                kind.punctuation().map_or("the end of the file".into(), |text| format!("`{text}`"))
            }
            (Shape::Name | Shape::TypeName | Shape::Literal, _) => format!("`{text}`"),
            (Shape::Type | Shape::Void, _) => format!("the type `{text}`"),
            _ => format!("the keyword `{text}`"),
        }
    }

    fn describe(&self, expected: &[String]) -> Diagnostic {
        let (span, last) = (self.span(self.at), self.span(self.at.wrapping_sub(1)));
        if let Some(message) = self.encoded.faults.get(&self.at) {
            return Diagnostic::error(span, message);
        }
        let takes = |token: &str| expected.iter().any(|it| it.trim_matches('"') == token);
        let (kind, found) = (self.shape(self.at).punctuation(), self.found());
        let bracket = self
            .open
            .last()
            .map(|open| (self.span(open.0), self.shape(open.0).punctuation().punctuation().unwrap_or("(")));
        let is_function = kind == Kind::LeftBrace
            && takes(";")
            && !takes(",")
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
        if takes(";")
            && !takes("if")
            && !takes("precision")
            && (starts_line || matches!(kind, Kind::RightBrace | Kind::End))
        {
            let error = Diagnostic::error(last, format!("expected `;` after this, found {found}"));
            return if kind == Kind::End { error } else { error.with_label(span, "unexpected here") };
        }
        let (wanted, is_closer) = wanted(&takes);
        let error =
            Diagnostic::error(if kind == Kind::End { last } else { span }, format!("expected {wanted}, found {found}"));
        match bracket {
            Some((open, text)) if is_closer => error.with_label(open, format!("to close this `{text}`")),
            _ => error,
        }
    }
}

/// What the grammar would have taken, in a few words, and whether that is a closing bracket.
fn wanted(takes: &impl Fn(&str) -> bool) -> (String, bool) {
    let constructs = [
        ("if", "a statement"),
        ("int_constant", "an expression"),
        ("#define", "a declaration"),
        ("float", "a type"),
        ("ident", "a name"),
        ("while", "`while`"),
        ("highp", "a precision"),
    ];
    if let Some((_, construct)) = constructs.iter().find(|(token, _)| takes(token)) {
        return (construct.to_string(), false);
    }
    let listed = |tokens: &[&str]| tokens.iter().filter(|it| takes(it)).map(|it| format!("`{it}`")).collect::<Vec<_>>();
    let mut words = listed(&[")", "]", "}"]);
    let is_closer = !words.is_empty();
    words.extend(listed(&[";", ":"]));
    if takes("*") {
        words.push("an operator".into());
    } else {
        words.extend(listed(&[",", "=", "(", "{"]));
    }
    let last = words.pop().unwrap_or_else(|| "something else".into());
    (if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }, is_closer)
}

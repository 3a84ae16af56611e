//! GLSL's grammar, by recursive descent. It stops at the first fault, and enforces the limits on nesting and chains,
//! so that no later stage meets a deeper tree.

mod declaration;
mod expression;
mod statement;

use bumpalo::Bump;
use bumpalo::collections::Vec;
use glsl_opt_ir::Span;

use super::ast::{Declaration, Item, ItemKind, List, Listed, Name, Node};
use super::terminal::{Meaning, Shape, Terminal, Terminals};
use crate::limits::{Limit, NESTING};
use crate::text::Kind;

bitflags::bitflags! {
    /// What the grammar would have taken.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Expected: u32 {
        const STATEMENT = 1;
        const EXPRESSION = 1 << 1;
        const DECLARATION = 1 << 2;
        const TYPE = 1 << 3;
        const NAME = 1 << 4;
        const WHILE = 1 << 5;
        const PRECISION = 1 << 6;
        const OPERATOR = 1 << 7;
        const RIGHT_PAREN = 1 << 8;
        const RIGHT_BRACKET = 1 << 9;
        const RIGHT_BRACE = 1 << 10;
        const SEMICOLON = 1 << 11;
        const COLON = 1 << 12;
        const COMMA = 1 << 13;
        const ASSIGN = 1 << 14;
        const LEFT_PAREN = 1 << 15;
        const LEFT_BRACE = 1 << 16;
    }
}

impl Expected {
    pub fn punctuation(kind: Kind) -> Expected {
        match kind {
            Kind::RightParen => Self::RIGHT_PAREN,
            Kind::RightBracket => Self::RIGHT_BRACKET,
            Kind::RightBrace => Self::RIGHT_BRACE,
            Kind::Semicolon => Self::SEMICOLON,
            Kind::Colon => Self::COLON,
            Kind::Comma => Self::COMMA,
            Kind::Assign => Self::ASSIGN,
            Kind::LeftParen => Self::LEFT_PAREN,
            Kind::LeftBrace => Self::LEFT_BRACE,
            _ => Self::empty(),
        }
    }
}

/// Where the grammar stopped.
#[derive(Clone, Copy)]
pub struct Rejection {
    /// The index of the token, or the number of tokens at the end of the text.
    pub at: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Unexpected(Expected),
    Limit(Limit),
}

pub fn parse<'t>(input: &Terminals, arena: &'t Bump) -> Result<List<'t, Item<'t>>, Rejection> {
    let mut parser = Parser::new(input, 0, arena);
    parser.items().map_err(|Stopped| parser.rejection())
}

/// The first fault from the statement or item at `start` on, which lies inside so many blocks.
pub fn next_fault(input: &Terminals, start: usize, blocks: usize) -> Option<Rejection> {
    let arena = Bump::new();
    let mut parser = Parser::new(input, start, &arena);
    let outcome = (0..blocks).try_for_each(|_| parser.rest_of_block()).and_then(|()| parser.items());
    outcome.is_err().then(|| parser.rejection())
}

/// Why is in the parser, so that a result fits in registers.
struct Stopped;

type Parsed<T> = Result<T, Stopped>;

struct Parser<'a, 't> {
    input: &'a Terminals,
    arena: &'t Bump,
    at: usize,
    /// That of the token at `at`.
    shape: Shape,
    /// Where the last operand ended, and an operator could have followed.
    operand_end: usize,
    cause: Cause,
    open_brackets: usize,
    /// The operators that nest to the right, and still lack their right side.
    open_operators: usize,
    open_statements: usize,
    open_else_ifs: usize,
}

impl<'a, 't> Parser<'a, 't> {
    fn new(input: &'a Terminals, at: usize, arena: &'t Bump) -> Self {
        Parser {
            input,
            arena,
            at,
            shape: input.at(at).shape,
            operand_end: usize::MAX,
            cause: Cause::Unexpected(Expected::empty()),
            open_brackets: 0,
            open_operators: 0,
            open_statements: 0,
            open_else_ifs: 0,
        }
    }

    fn rejection(&self) -> Rejection {
        Rejection { at: self.at, cause: self.cause }
    }

    fn items(&mut self) -> Parsed<List<'t, Item<'t>>> {
        let mut items = self.list();
        while self.shape != Shape::END {
            if !self.eat(Kind::Semicolon) {
                items.push(self.listed(Self::item)?);
            }
        }
        Ok(items.into_bump_slice())
    }

    fn item(&mut self) -> Parsed<Item<'t>> {
        let start = self.at;
        if !self.may_start_declaration() {
            return self.reject(Expected::DECLARATION);
        }
        let kind = match self.declaration_before_end()? {
            (Declaration::Prototype(header), also) if !self.is(Kind::Semicolon) => {
                self.require(Kind::LeftBrace, also | Expected::SEMICOLON)?;
                ItemKind::Function(header, self.nested_block()?)
            }
            (declaration, also) => self.expect(Kind::Semicolon, also).map(|()| ItemKind::Declaration(declaration))?,
        };
        Ok(self.node(start, kind))
    }

    /// A marker, or what `code` reads.
    fn listed<T>(&mut self, code: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Listed<T>> {
        let Meaning::Marker(index) = self.input.at(self.at).meaning else { return code(self).map(Listed::Code) };
        Ok(Listed::Marker(index, self.advance().span))
    }

    /// One or more of what `entry` reads, with commas between them.
    fn separated<T>(&mut self, mut entry: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<&'t [T]> {
        let first = entry(self)?;
        if !self.is(Kind::Comma) {
            return Ok(std::slice::from_ref(self.arena.alloc(first)));
        }
        let mut entries = self.list();
        entries.push(first);
        while self.eat(Kind::Comma) {
            entries.push(entry(self)?);
        }
        Ok(entries.into_bump_slice())
    }

    fn list<T>(&self) -> Vec<'t, T> {
        Vec::with_capacity_in(4, self.arena)
    }

    /// Passes the current token, and gives it.
    #[inline]
    fn advance(&mut self) -> &'a Terminal {
        let token = self.input.at(self.at);
        self.at += 1;
        self.shape = self.input.at(self.at).shape;
        token
    }

    fn shape_after(&self) -> Shape {
        self.input.at(self.at + 1).shape
    }

    #[inline]
    fn is(&self, kind: Kind) -> bool {
        self.shape == Shape::Punctuation(kind)
    }

    #[inline]
    fn eat(&mut self, kind: Kind) -> bool {
        self.is(kind).then(|| self.advance()).is_some()
    }

    /// Demands `kind`, where `also` would have done before.
    fn require(&mut self, kind: Kind, also: Expected) -> Parsed<()> {
        if self.is(kind) { Ok(()) } else { self.reject(Expected::punctuation(kind) | also) }
    }

    /// The same, and passes it.
    fn expect(&mut self, kind: Kind, also: Expected) -> Parsed<()> {
        self.require(kind, also).map(|()| _ = self.advance())
    }

    fn pass(&mut self, kind: Kind) -> Parsed<()> {
        self.expect(kind, Expected::empty())
    }

    fn open(&mut self, kind: Kind) -> Parsed<()> {
        self.require(kind, Expected::empty())?;
        self.open_brackets += 1;
        self.within(self.open_brackets <= NESTING, Limit::Nesting("brackets"))?;
        self.advance();
        Ok(())
    }

    fn close(&mut self, kind: Kind, also: Expected) -> Parsed<()> {
        self.open_brackets -= 1;
        self.expect(kind, also)
    }

    fn name(&mut self) -> Parsed<Name> {
        if self.shape != Shape::Name {
            return self.reject(Expected::NAME);
        }
        let token = self.advance();
        Ok(Name { symbol: token.symbol(), span: token.span })
    }

    #[cold]
    fn reject<T>(&mut self, mut expected: Expected) -> Parsed<T> {
        expected.set(Expected::OPERATOR, self.operand_end == self.at);
        self.cause = Cause::Unexpected(expected);
        Err(Stopped)
    }

    #[inline]
    fn within(&mut self, holds: bool, limit: Limit) -> Parsed<()> {
        if !holds {
            // The end of the text has no place.
            self.at = self.at.min(self.input.tokens.len() - 1);
            self.cause = Cause::Limit(limit);
        }
        holds.then_some(()).ok_or(Stopped)
    }

    /// From the token at `start` to the last that was passed. Those of a macro may lie in any order.
    fn span_from(&self, start: usize) -> Span {
        let (first, last) = (self.input.at(start).span, self.input.at(self.at.wrapping_sub(1)).span);
        Span { start: first.start, end: last.end.max(first.end) }
    }

    fn node<T>(&self, start: usize, kind: T) -> Node<T> {
        Node { kind, span: self.span_from(start) }
    }
}

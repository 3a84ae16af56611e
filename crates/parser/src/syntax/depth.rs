//! The limits on nesting and chains, checked on the tokens: a tree that is too deep cannot even be dropped.

use super::grammar::Shape;
use crate::limits::{CHAIN, Limit, NESTING};
use crate::text::Kind;

/// The index of the token that passes a limit, and that limit.
pub fn check(shapes: &[Shape]) -> Result<(), (usize, Limit)> {
    let (mut statements, mut expressions) = (Statements::default(), Expressions::default());
    let mut previous = Shape::Punctuation(Kind::Semicolon);
    for (at, &shape) in shapes.iter().enumerate() {
        if expressions.brackets == 0 {
            statements.step(previous, shape, shapes.get(at + 1)).map_err(|limit| (at, limit))?;
        }
        expressions.step(previous, shape).map_err(|limit| (at, limit))?;
        previous = shape;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    If,
    Do,
    /// A loop, a `switch` or an `else`, until its body ends.
    Header,
    /// An `else` whose body is an `if`.
    ElseIf,
    Block,
    /// The braces of a header's body, which are no further level.
    Body,
}

#[derive(Default)]
struct Statements {
    open: Vec<Open>,
    nesting: usize,
    else_ifs: usize,
}

impl Statements {
    fn step(&mut self, previous: Shape, shape: Shape, next: Option<&Shape>) -> Result<(), Limit> {
        let ends_statement = matches!(previous.punctuation(), Kind::Semicolon | Kind::RightBrace);
        let open = match shape {
            Shape::If => Open::If,
            Shape::Do => Open::Do,
            Shape::While if ends_statement && self.open.last() == Some(&Open::Do) => {
                self.pop();
                Open::Header
            }
            Shape::Else if next == Some(&Shape::If) => Open::ElseIf,
            Shape::For | Shape::While | Shape::Switch | Shape::Else => Open::Header,
            Shape::Punctuation(Kind::LeftBrace) if previous.punctuation() == Kind::Assign => return Ok(()),
            Shape::Punctuation(Kind::LeftBrace) => match self.open.last() {
                Some(Open::If | Open::Do | Open::Header) => Open::Body,
                _ => Open::Block,
            },
            Shape::Punctuation(kind @ (Kind::Semicolon | Kind::RightBrace)) => {
                while kind == Kind::RightBrace
                    && self.pop().is_some_and(|open| !matches!(open, Open::Block | Open::Body))
                {}
                self.end_statement(next);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.open.push(open);
        self.else_ifs += usize::from(open == Open::ElseIf);
        self.nesting += usize::from(!matches!(open, Open::ElseIf | Open::Body));
        // A function's own braces do not count.
        if self.nesting > NESTING + 1 {
            return Err(Limit::Nesting("statements"));
        }
        if self.else_ifs >= CHAIN { Err(Limit::Chain("`else if`s")) } else { Ok(()) }
    }

    fn end_statement(&mut self, next: Option<&Shape>) {
        while self.open.last().is_some_and(|open| !matches!(open, Open::Block | Open::Body | Open::Do)) {
            if self.pop() == Some(Open::If) && next == Some(&Shape::Else) {
                break;
            }
        }
    }

    fn pop(&mut self) -> Option<Open> {
        let open = self.open.pop()?;
        self.else_ifs -= usize::from(open == Open::ElseIf);
        self.nesting -= usize::from(!matches!(open, Open::ElseIf | Open::Body));
        Some(open)
    }
}

const BRACKET: u8 = 0;
const COMMA: u8 = 1;
const ASSIGNMENT: u8 = 2;
const PREFIX: u8 = 14;

/// An operator or bracket that waits for its right side.
#[derive(Clone, Copy)]
struct Pending {
    precedence: u8,
    /// Of what stands on its left.
    height: usize,
    terms: usize,
    /// For a bracket: its commas separate a list, and are no operators.
    is_list: bool,
}

/// Finds the height of each expression's tree as an operator-precedence parser would.
#[derive(Default)]
struct Expressions {
    pending: Vec<Pending>,
    /// Of the last operand.
    height: usize,
    brackets: usize,
    /// The pending operators that nest to the right.
    nested: usize,
    /// The statement is a declaration, whose commas are no operators.
    is_declaration: bool,
}

impl Expressions {
    #[inline]
    fn step(&mut self, previous: Shape, shape: Shape) -> Result<(), Limit> {
        let Shape::Punctuation(kind) = shape else {
            if shape == Shape::Name && (previous.is_type() || previous.punctuation() == Kind::RightBracket) {
                self.is_declaration |= self.brackets == 0;
            } else if previous.punctuation() != Kind::Dot {
                self.height = 0;
            }
            return Ok(());
        };
        let follows_operand = match previous {
            Shape::Punctuation(kind) => {
                kind.closes() || matches!(kind, Kind::Increment | Kind::Decrement) && self.height > 0
            }
            other => matches!(other, Shape::Name | Shape::Literal | Shape::Layout) || other.is_type(),
        };
        let is_callee = follows_operand && previous.punctuation() != Kind::RightParen;
        let is_initializer = previous.punctuation() == Kind::Assign || self.brackets > 0;
        match kind {
            Kind::LeftBrace | Kind::RightBrace if !is_initializer => self.end_statement()?,
            Kind::Semicolon if self.brackets == 0 => self.end_statement()?,
            _ if kind.opens() => self.open(kind == Kind::LeftBrace || kind == Kind::LeftParen && is_callee)?,
            _ if kind.closes() => self.close(),
            Kind::Comma | Kind::Semicolon => self.comma(kind == Kind::Semicolon)?,
            Kind::Dot => self.height += 1,
            Kind::Increment | Kind::Decrement if follows_operand => self.height += 1,
            Kind::Colon if self.pending.is_empty() => {}
            Kind::Colon => drop(self.reduce(ASSIGNMENT + 1)),
            _ => match kind.precedence() {
                Some(precedence) if follows_operand => self.binary(precedence)?,
                _ if follows_operand => self.nest(ASSIGNMENT)?,
                _ => self.nest(PREFIX)?,
            },
        }
        self.check_height()
    }

    fn check_height(&self) -> Result<(), Limit> {
        if self.height > CHAIN + NESTING { Err(Limit::Chain("operators and selections")) } else { Ok(()) }
    }

    /// Applies the pending operators that bind at least so tightly. Gives the terms of the chain that goes on.
    fn reduce(&mut self, precedence: u8) -> usize {
        let mut terms = 1;
        while let Some(pending) = self.pending.pop_if(|pending| pending.precedence >= precedence) {
            self.height = self.height.max(pending.height) + 1;
            self.nested -= usize::from(matches!(pending.precedence, ASSIGNMENT | PREFIX));
            terms = if pending.precedence == precedence { pending.terms } else { 1 };
        }
        terms
    }

    fn push(&mut self, precedence: u8, terms: usize, is_list: bool) -> Result<(), Limit> {
        self.check_height()?;
        self.pending.push(Pending { precedence, height: std::mem::take(&mut self.height), terms, is_list });
        if terms > CHAIN { Err(Limit::Chain("operators")) } else { Ok(()) }
    }

    fn binary(&mut self, precedence: u8) -> Result<(), Limit> {
        let terms = self.reduce(precedence) + 1;
        self.push(precedence, terms, false)
    }

    fn nest(&mut self, precedence: u8) -> Result<(), Limit> {
        self.reduce(precedence + 1);
        self.nested += 1;
        // The assignment of the statement itself does not count.
        if self.nested > NESTING + 1 { Err(Limit::Nesting("operators")) } else { self.push(precedence, 1, false) }
    }

    fn open(&mut self, is_list: bool) -> Result<(), Limit> {
        self.brackets += 1;
        if self.brackets > NESTING { Err(Limit::Nesting("brackets")) } else { self.push(BRACKET, 1, is_list) }
    }

    fn close(&mut self) {
        self.reduce(COMMA);
        if let Some(bracket) = self.pending.pop() {
            self.height = self.height.max(bracket.height) + 1;
            self.brackets -= 1;
        }
    }

    fn comma(&mut self, always_separates: bool) -> Result<(), Limit> {
        self.reduce(COMMA + 1);
        if !always_separates && !self.pending.last().map_or(self.is_declaration, |last| last.is_list) {
            return self.binary(COMMA);
        }
        self.reduce(COMMA);
        self.check_height()?;
        let height = std::mem::take(&mut self.height);
        self.pending.last_mut().into_iter().for_each(|bracket| bracket.height = bracket.height.max(height));
        Ok(())
    }

    fn end_statement(&mut self) -> Result<(), Limit> {
        self.reduce(COMMA);
        self.check_height()?;
        (self.height, self.is_declaration) = (0, false);
        Ok(())
    }
}

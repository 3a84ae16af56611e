//! Expressions, by precedence climbing.

use glsl_opt_ir::{BinaryOp, StepOp, Type, UnaryOp};

use super::{Expected, Parsed, Parser};
use crate::limits::{CHAIN, Limit, NESTING};
use crate::syntax::ast::{Arguments, Expr, ExprKind};
use crate::syntax::terminal::{Meaning, Shape};
use crate::text::Kind;

impl<'t> Parser<'_, 't> {
    pub(super) fn expression(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        let (mut left, mut terms) = (self.assignment()?, 1);
        while self.is(Kind::Comma) {
            terms += 1;
            self.chain(terms)?;
            let operands = [left, self.assignment()?];
            left = self.expr(start, ExprKind::Comma(operands), &operands)?;
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        let target = self.unary()?;
        let kind = self.shape.punctuation();
        if !kind.is_assignment() {
            return self.conditional_from(start, target);
        }
        let operands = [target, self.right_side(Self::assignment)?];
        self.expr(start, ExprKind::Assign(binary_op(kind), operands), &operands)
    }

    pub(super) fn conditional(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        let first = self.unary()?;
        self.conditional_from(start, first)
    }

    fn conditional_from(&mut self, start: usize, first: &'t Expr<'t>) -> Parsed<&'t Expr<'t>> {
        let condition = self.operations(start, first, 0)?;
        if !self.is(Kind::Question) {
            return Ok(condition);
        }
        let then = self.right_side(Self::expression)?;
        self.require(Kind::Colon, Expected::empty())?;
        let operands = [condition, then, self.right_side(Self::assignment)?];
        self.expr(start, ExprKind::Select(operands), &operands)
    }

    /// Applies to `left` the binary operators that follow it and bind more tightly than `floor`.
    fn operations(&mut self, start: usize, mut left: &'t Expr<'t>, floor: u8) -> Parsed<&'t Expr<'t>> {
        let (mut terms, mut last_precedence) = (1, floor);
        while let Some(precedence) = self.shape.punctuation().precedence().filter(|&it| it > floor)
            && let Some(op) = binary_op(self.shape.punctuation())
        {
            terms = if precedence == last_precedence { terms + 1 } else { 2 };
            last_precedence = precedence;
            self.chain(terms)?;
            let right_start = self.at;
            let first = self.unary()?;
            let operands = [left, self.operations(right_start, first, precedence)?];
            left = self.expr(start, ExprKind::Binary(op, operands), &operands)?;
        }
        Ok(left)
    }

    /// Passes an operator that gives a chain so many terms.
    fn chain(&mut self, terms: usize) -> Parsed<()> {
        self.within(terms <= CHAIN, Limit::Chain("operators")).map(|()| _ = self.advance())
    }

    /// Passes an operator that nests to the right, and reads its operand.
    fn right_side(&mut self, operand: fn(&mut Self) -> Parsed<&'t Expr<'t>>) -> Parsed<&'t Expr<'t>> {
        self.open_operators += 1;
        // The assignment of the statement itself does not count.
        self.within(self.open_operators <= NESTING + 1, Limit::Nesting("operators"))?;
        self.advance();
        operand(self).inspect(|_| self.open_operators -= 1)
    }

    fn unary(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        let prefix: fn(&'t Expr<'t>) -> ExprKind<'t> = match self.shape.punctuation() {
            Kind::Plus => |operand| ExprKind::Unary(UnaryOp::Plus, operand),
            Kind::Minus => |operand| ExprKind::Unary(UnaryOp::Negate, operand),
            Kind::Bang => |operand| ExprKind::Unary(UnaryOp::Not, operand),
            Kind::Tilde => |operand| ExprKind::Unary(UnaryOp::Complement, operand),
            Kind::Increment => |operand| ExprKind::Step(StepOp::PreIncrement, operand),
            Kind::Decrement => |operand| ExprKind::Step(StepOp::PreDecrement, operand),
            _ => return self.postfix(),
        };
        let operand = self.right_side(Self::unary)?;
        self.expr(start, prefix(operand), &[operand])
    }

    fn postfix(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        let mut base = self.primary()?;
        loop {
            base = match self.shape.punctuation() {
                Kind::Dot => {
                    self.advance();
                    let name = self.name()?;
                    self.expr(start, ExprKind::Dot(base, name), &[base])?
                }
                Kind::LeftBracket => {
                    let operands = [base, self.bracketed(Kind::LeftBracket, Kind::RightBracket)?];
                    self.expr(start, ExprKind::Index(operands), &operands)?
                }
                Kind::LeftParen => {
                    let arguments = self.arguments()?;
                    let highest = arguments.iter().copied().max_by_key(|argument| argument.height).unwrap_or(base);
                    self.expr(start, ExprKind::Call(base, arguments), &[base, highest])?
                }
                kind @ (Kind::Increment | Kind::Decrement) => {
                    self.advance();
                    let op = if kind == Kind::Increment { StepOp::PostIncrement } else { StepOp::PostDecrement };
                    self.expr(start, ExprKind::Step(op, base), &[base])?
                }
                _ => break,
            };
        }
        self.operand_end = self.at;
        Ok(base)
    }

    fn primary(&mut self) -> Parsed<&'t Expr<'t>> {
        let kind = match (self.shape, self.input.at(self.at).meaning) {
            (Shape::Name, Meaning::Name(name)) => ExprKind::Name(name),
            (_, Meaning::Literal(kind, value)) => ExprKind::Literal(kind, value),
            (_, Meaning::Argument(text)) => ExprKind::Argument(text),
            (Shape::Type | Shape::TypeName, _) => return self.constructor(),
            (Shape::Punctuation(Kind::LeftParen), _) => {
                let inner = self.bracketed(Kind::LeftParen, Kind::RightParen)?;
                return Ok(self.arena.alloc(Expr { is_parenthesized: true, ..*inner }));
            }
            _ => return self.reject(Expected::EXPRESSION),
        };
        let span = self.advance().span;
        Ok(self.arena.alloc(Expr { kind, span, is_parenthesized: false, height: 0 }))
    }

    fn constructor(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        let ty = self.arena.alloc(self.type_specifier()?);
        let arguments = self.arguments()?;
        let sizes = ty.brackets.iter().flat_map(|brackets| brackets.kind).flatten();
        let highest = arguments.iter().chain(sizes).copied().max_by_key(|operand| operand.height);
        self.expr(start, ExprKind::Construct(ty, arguments), highest.as_slice())
    }

    pub(super) fn bracketed(&mut self, open: Kind, close: Kind) -> Parsed<&'t Expr<'t>> {
        self.open(open)?;
        let inner = self.expression()?;
        self.close(close, Expected::empty()).map(|()| inner)
    }

    fn arguments(&mut self) -> Parsed<Arguments<'t>> {
        self.open(Kind::LeftParen)?;
        let is_void = self.input.at(self.at).meaning == Meaning::Type(Type::Void);
        if is_void && self.shape_after() == Shape::Punctuation(Kind::RightParen) {
            self.advance();
        }
        let arguments = if self.is(Kind::RightParen) { &[] } else { self.separated(Self::assignment)? };
        self.close(Kind::RightParen, Expected::COMMA).map(|()| arguments)
    }

    /// A node that ends here. `operands` include the highest.
    #[inline]
    fn expr(&mut self, start: usize, kind: ExprKind<'t>, operands: &[&Expr]) -> Parsed<&'t Expr<'t>> {
        let height = operands.iter().map(|operand| operand.height + 1).max().unwrap_or(0);
        self.within(usize::from(height) <= CHAIN + NESTING, Limit::Chain("operators and selections"))?;
        Ok(self.arena.alloc(Expr { kind, span: self.span_from(start), is_parenthesized: false, height }))
    }
}

/// The operation of a binary operator or of a compound assignment.
fn binary_op(kind: Kind) -> Option<BinaryOp> {
    Some(match kind {
        Kind::Plus | Kind::AddAssign => BinaryOp::Add,
        Kind::Minus | Kind::SubtractAssign => BinaryOp::Subtract,
        Kind::Star | Kind::MultiplyAssign => BinaryOp::Multiply,
        Kind::Slash | Kind::DivideAssign => BinaryOp::Divide,
        Kind::Percent | Kind::RemainderAssign => BinaryOp::Remainder,
        Kind::ShiftLeft | Kind::ShiftLeftAssign => BinaryOp::ShiftLeft,
        Kind::ShiftRight | Kind::ShiftRightAssign => BinaryOp::ShiftRight,
        Kind::BitAnd | Kind::AndAssign => BinaryOp::BitAnd,
        Kind::BitOr | Kind::OrAssign => BinaryOp::BitOr,
        Kind::BitXor | Kind::XorAssign => BinaryOp::BitXor,
        Kind::Less => BinaryOp::Less,
        Kind::LessEqual => BinaryOp::LessEqual,
        Kind::Greater => BinaryOp::Greater,
        Kind::GreaterEqual => BinaryOp::GreaterEqual,
        Kind::Equal => BinaryOp::Equal,
        Kind::NotEqual => BinaryOp::NotEqual,
        Kind::And => BinaryOp::And,
        Kind::Or => BinaryOp::Or,
        Kind::Xor => BinaryOp::Xor,
        _ => return None,
    })
}

//! Statements.

use super::{Cause, Expected, Parsed, Parser};
use crate::limits::{CHAIN, Limit, NESTING};
use crate::syntax::ast::{Condition, Expr, Init, Loop, Statement, StatementKind, Statements};
use crate::syntax::terminal::{Meaning, Shape};
use crate::text::Kind;

impl<'t> Parser<'_, 't> {
    /// Runs `read` one level deeper.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.open_statements += 1;
        // A function's own braces do not count.
        self.within(self.open_statements <= NESTING + 1, Limit::Nesting("statements"))?;
        read(self).inspect(|_| self.open_statements -= 1)
    }

    pub(super) fn nested_block(&mut self) -> Parsed<Statements<'t>> {
        self.nested(Self::block)
    }

    fn block(&mut self) -> Parsed<Statements<'t>> {
        self.pass(Kind::LeftBrace)?;
        self.statements_and_brace()
    }

    fn statements_and_brace(&mut self) -> Parsed<Statements<'t>> {
        let mut statements = self.list();
        while !self.eat(Kind::RightBrace) {
            statements.push(self.listed(Self::statement)?);
        }
        Ok(statements.into_bump_slice())
    }

    /// What follows a statement that was skipped, which may have been the first half of an `if`.
    pub(super) fn rest_of_block(&mut self) -> Parsed<()> {
        self.else_part()?;
        self.statements_and_brace().map(drop)
    }

    fn statement(&mut self) -> Parsed<Statement<'t>> {
        let start = self.at;
        let control = match self.shape {
            Shape::If => self.if_statement()?,
            Shape::For | Shape::While | Shape::Do => StatementKind::Loop(self.nested(Self::loop_statement)?),
            Shape::Switch => self.nested(|this| Ok(StatementKind::Switch(this.header()?, this.block()?)))?,
            _ => return self.plain_statement().map(|kind| self.node(start, kind)),
        };
        Ok(self.attributed(start, control))
    }

    fn attributed(&self, start: usize, control: StatementKind<'t>) -> Statement<'t> {
        let statement = self.node(start, control);
        let Some(text) = self.input.attributes.get(&start) else { return statement };
        self.node(start, StatementKind::Attributed(self.arena.alloc_str(text), self.arena.alloc(statement)))
    }

    fn plain_statement(&mut self) -> Parsed<StatementKind<'t>> {
        let (kind, end) = match self.shape {
            Shape::Punctuation(Kind::LeftBrace) => return self.nested_block().map(StatementKind::Block),
            Shape::Punctuation(Kind::Semicolon) => (StatementKind::Empty, Kind::Semicolon),
            Shape::Case | Shape::Default => {
                let value = (self.advance().shape == Shape::Case).then(|| self.expression()).transpose()?;
                (StatementKind::Label(value), Kind::Colon)
            }
            Shape::Break | Shape::Continue | Shape::Return | Shape::Termination => (self.jump()?, Kind::Semicolon),
            _ if self.starts_declaration() => return self.declaration().map(StatementKind::Declaration),
            _ => (StatementKind::Expr(self.expression_statement()?), Kind::Semicolon),
        };
        self.pass(end).map(|()| kind)
    }

    fn expression_statement(&mut self) -> Parsed<&'t Expr<'t>> {
        let start = self.at;
        self.expression().inspect_err(|_| {
            if self.at == start && matches!(self.cause, Cause::Unexpected(_)) {
                self.cause = Cause::Unexpected(Expected::STATEMENT);
            }
        })
    }

    fn jump(&mut self) -> Parsed<StatementKind<'t>> {
        let keyword = self.advance();
        Ok(match (keyword.shape, keyword.meaning) {
            (_, Meaning::Termination(termination)) => StatementKind::Terminate(termination),
            (Shape::Break, _) => StatementKind::Break,
            (Shape::Continue, _) => StatementKind::Continue,
            _ => StatementKind::Return(self.expression_unless(Kind::Semicolon)?),
        })
    }

    fn expression_unless(&mut self, end: Kind) -> Parsed<Option<&'t Expr<'t>>> {
        if self.is(end) {
            return Ok(None);
        }
        let start = self.at;
        self.expression().map(Some).inspect_err(|_| {
            if let Cause::Unexpected(expected) = &mut self.cause
                && self.at == start
            {
                *expected |= Expected::punctuation(end);
            }
        })
    }

    /// A keyword, and the expression in parentheses after it.
    fn header(&mut self) -> Parsed<&'t Expr<'t>> {
        self.advance();
        self.bracketed(Kind::LeftParen, Kind::RightParen)
    }

    /// What a branch or loop governs. Its braces are no further level.
    fn body(&mut self) -> Parsed<&'t Statement<'t>> {
        let start = self.at;
        let body = match self.is(Kind::LeftBrace) {
            true => self.block().map(|block| self.node(start, StatementKind::Block(block)))?,
            false => self.statement()?,
        };
        Ok(self.arena.alloc(body))
    }

    /// A chain of `else if` is read in a loop, so that a small stack lasts until the limit is found.
    fn if_statement(&mut self) -> Parsed<StatementKind<'t>> {
        let (condition, then) = self.branch()?;
        let (mut others, outer) = (Vec::new(), self.open_else_ifs);
        while self.shape == Shape::Else && self.shape_after() == Shape::If {
            self.advance();
            self.open_else_ifs += 1;
            self.within(self.open_else_ifs < CHAIN, Limit::Chain("`else if`s"))?;
            others.push((self.at, self.branch()?));
        }
        let mut otherwise = self.else_part()?;
        for (start, (condition, then)) in others.into_iter().rev() {
            otherwise = Some(self.arena.alloc(self.attributed(start, StatementKind::If(condition, then, otherwise))));
        }
        self.open_else_ifs = outer;
        Ok(StatementKind::If(condition, then, otherwise))
    }

    fn branch(&mut self) -> Parsed<(&'t Expr<'t>, &'t Statement<'t>)> {
        self.nested(|this| Ok((this.header()?, this.body()?)))
    }

    fn else_part(&mut self) -> Parsed<Option<&'t Statement<'t>>> {
        if self.shape != Shape::Else {
            return Ok(None);
        }
        self.advance();
        self.nested(Self::body).map(Some)
    }

    fn loop_statement(&mut self) -> Parsed<&'t Loop<'t>> {
        let keyword = self.advance().shape;
        if keyword == Shape::Do {
            return self.do_loop();
        }
        self.open(Kind::LeftParen)?;
        let (init, condition, step) =
            if keyword == Shape::For { self.for_header()? } else { (None, Some(self.condition()?), None) };
        self.close(Kind::RightParen, Expected::empty())?;
        Ok(self.arena.alloc(Loop { init, condition, step, body: self.body()?, tests_last: false }))
    }

    fn do_loop(&mut self) -> Parsed<&'t Loop<'t>> {
        let body = self.body()?;
        if self.shape != Shape::While {
            return self.reject(Expected::WHILE);
        }
        let condition = Some(Condition::Expr(self.header()?));
        self.pass(Kind::Semicolon)?;
        Ok(self.arena.alloc(Loop { init: None, condition, step: None, body, tests_last: true }))
    }

    fn for_header(&mut self) -> Parsed<(Option<Init<'t>>, Option<Condition<'t>>, Option<&'t Expr<'t>>)> {
        let init = if self.starts_declaration() {
            Some(Init::Declaration(self.declaration()?))
        } else {
            let expr = self.expression_unless(Kind::Semicolon)?;
            self.pass(Kind::Semicolon).map(|()| expr.map(Init::Expr))?
        };
        let condition = (!self.is(Kind::Semicolon)).then(|| self.condition()).transpose()?;
        self.pass(Kind::Semicolon)?;
        Ok((init, condition, self.expression_unless(Kind::RightParen)?))
    }

    fn condition(&mut self) -> Parsed<Condition<'t>> {
        if self.starts_declaration() {
            return self.condition_variable().map(Condition::Variable);
        }
        self.expression().map(Condition::Expr)
    }
}

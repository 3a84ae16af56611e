//! Statements.

mod switch;

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::lower::decl::function::Body;
use crate::lower::unseen::guard::is_word_character;
use crate::syntax::ast::{self, StatementKind};

pub fn located(kind: StmtKind, span: Span) -> Stmt {
    Stmt { kind, attributes: None, span }
}

impl Lowerer<'_> {
    pub fn statements(&mut self, list: ast::Statements) -> Block {
        let (before, rest) = list.split_at(self.end_of_unseen_text(list));
        let mut block = self.list(&mut before.iter(), Self::statement);
        if let Some(first) = rest.first() {
            let inner = self.scoped(|this| this.list(&mut rest.iter(), Self::statement));
            block.push(located(StmtKind::Block(inner), first.span()));
        }
        block
    }

    pub fn current_body(&mut self) -> &mut Body {
        self.body.as_mut().expect("statements lie in functions")
    }

    /// Whether the file is bare statements, which the host pastes into a function of its own.
    pub fn is_pasted(&self) -> bool {
        self.module.kind == ModuleKind::Statements
    }

    fn statement(&mut self, source: &ast::Statement, block: &mut Block) {
        let (source, attributes) = match source.kind {
            StatementKind::Attributed(text, inner) => (inner, Some(text)),
            _ => (source, None),
        };
        let span = source.span;
        // What the statement declares for itself goes before it, in a block around both.
        let mut hoisted = Block::new();
        let kind = match source.kind {
            StatementKind::Empty => return,
            StatementKind::Declaration(declaration) => return self.declaration(declaration, block),
            StatementKind::Expr(expr) => return block.push(self.expression_statement(expr, span)),
            StatementKind::Block(inner) => StmtKind::Block(self.scoped(|this| this.statements(inner))),
            StatementKind::If(condition, then, otherwise) => self.if_statement(condition, then, otherwise),
            StatementKind::Switch(selector, body) => self.switch(selector, body, &mut hoisted),
            StatementKind::Loop(looped) => self.scoped(|this| this.loop_statement(looped, &mut hoisted)),
            StatementKind::Return(value) => self.return_statement(value, block, span),
            StatementKind::Break => self.break_statement(span),
            StatementKind::Continue => self.continue_statement(span),
            StatementKind::Terminate(termination) => self.termination(termination, span),
            StatementKind::Label(_) => return self.error(span, "a label must stand directly in a `switch`"),
            StatementKind::Attributed(..) => return self.statement(source, block),
        };
        let attributes = attributes.map(|text| self.attributes(text, span));
        let statement = Stmt { kind, attributes, span };
        if hoisted.is_empty() {
            return block.push(statement);
        }
        hoisted.push(statement);
        block.push(located(StmtKind::Block(hoisted), span));
    }

    fn expression_statement(&mut self, source: &ast::Expr, span: Span) -> Stmt {
        let expr = self.expr(source);
        match self.module[expr].op {
            Op::Variable(variable) if self.module[variable].storage == Storage::Host => {
                self.lone_name(self.module[variable].name, span)
            }
            _ => located(StmtKind::Expr(expr), span),
        }
    }

    fn attributes(&mut self, text: &str, span: Span) -> TextId {
        for word in text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty()) {
            self.module.names.get(word).into_iter().for_each(|name| self.reach(name));
        }
        self.module.texts.push(Text { text: text.into(), kind: TextKind::Fragment, span })
    }

    /// The body of a branch or loop, without its braces.
    fn nested(&mut self, source: &ast::Statement) -> Block {
        if let StatementKind::Block(inner) = source.kind {
            return self.statements(inner);
        }
        let mut block = Block::new();
        self.statement(source, &mut block);
        block
    }

    fn if_statement(
        &mut self,
        condition: &ast::Expr,
        then: &ast::Statement,
        otherwise: Option<&ast::Statement>,
    ) -> StmtKind {
        let condition = self.condition(condition);
        let then = self.scoped(|this| this.nested(then));
        let otherwise = otherwise.map_or(Block::new(), |source| self.scoped(|this| this.nested(source)));
        StmtKind::If { condition, then, otherwise }
    }

    fn loop_statement(&mut self, source: &ast::Loop, hoisted: &mut Block) -> StmtKind {
        let mut looped = Loop {
            init: source.init.map_or(Block::new(), |init| self.loop_init(init, hoisted)),
            condition: source.condition.filter(|_| !source.tests_last).map(|it| self.loop_condition(it, hoisted)),
            step: source.step.map(|step| self.expr(step)),
            body: Block::new(),
            tests_last: false,
        };
        let was_in_loop = std::mem::replace(&mut self.current_body().in_loop, true);
        if source.tests_last {
            looped.body = self.scoped(|this| this.nested(source.body));
            (looped.condition, looped.tests_last) = (source.condition.map(|it| self.loop_condition(it, hoisted)), true);
        } else {
            looped.body = self.body_after_header(|this| this.nested(source.body));
        }
        self.current_body().in_loop = was_in_loop;
        StmtKind::Loop(Box::new(looped))
    }

    fn loop_init(&mut self, source: ast::Init, hoisted: &mut Block) -> Block {
        let mut init = Block::new();
        match source {
            ast::Init::Declaration(declaration) => self.declaration(declaration, &mut init),
            ast::Init::Expr(expr) => init.push(located(StmtKind::Expr(self.expr(expr)), expr.span)),
        }
        if !init.iter().all(|stmt| stmt.kind.is_flat()) {
            hoisted.append(&mut init);
        }
        init
    }

    fn loop_condition(&mut self, source: ast::Condition, hoisted: &mut Block) -> ExprId {
        let source = match source {
            ast::Condition::Expr(condition) => return self.condition(condition),
            ast::Condition::Variable(source) => source,
        };
        let declared = self.qualifiers(&source.qualifiers, self.owner_here());
        let (storage, ty, declarator) = (self.storage(&declared), self.type_of(&source.ty), &source.declarators[0]);
        let Some((variable, Some(value))) = self.variable(&declared, storage, ty, declarator) else {
            return self.stand_in(declarator.name.span);
        };
        let assignment = self.hoist_variable(variable, value, hoisted);
        self.coerce(assignment, Type::BOOL)
    }

    /// Declares `variable` in `hoisted`, and returns the assignment that stands in for its initializer.
    pub fn hoist_variable(&mut self, variable: VarId, value: ExprId, hoisted: &mut Block) -> ExprId {
        let Variable { ty, span, .. } = self.module[variable];
        self.module[variable].flags -= VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION;
        hoisted.push(located(StmtKind::Declare(variable, None), span));
        let target = self.node(Op::Variable(variable), &[], ty, span);
        self.node(Op::Assign(None), &[target, value], ty, span)
    }

    fn break_statement(&mut self, span: Span) -> StmtKind {
        let Body { in_loop, in_switch, .. } = *self.current_body();
        if !in_loop && !in_switch {
            self.error(span, "`break` must stand in a loop or a `switch`");
        }
        StmtKind::Break
    }

    fn continue_statement(&mut self, span: Span) -> StmtKind {
        if !self.current_body().in_loop {
            self.error(span, "`continue` must stand in a loop");
        }
        StmtKind::Continue
    }

    fn termination(&mut self, termination: Termination, span: Span) -> StmtKind {
        if termination == Termination::Discard {
            self.require_stage(&[Stage::Fragment], span, "`discard`");
        }
        StmtKind::Terminate(termination)
    }

    fn return_statement(&mut self, source: Option<&ast::Expr>, block: &mut Block, span: Span) -> StmtKind {
        let body = self.current_body();
        body.may_return = true;
        let function = body.function;
        let Function { result, span: header, .. } = self.module[function];
        let value = source.map(|source| self.expr(source));
        let message = match value {
            _ if self.is_pasted() => return StmtKind::Return(value),
            None if result == Type::Void || result.is_unknown() => return StmtKind::Return(None),
            None => format!("this function must return `{}`", self.type_name(result)),
            Some(value) if result != Type::Void => return StmtKind::Return(Some(self.coerce(value, result))),
            Some(value) if self.module.types_agree(self.module[value].ty, Type::Void) => {
                block.push(located(StmtKind::Expr(value), span));
                return StmtKind::Return(None);
            }
            Some(_) => "a `void` function cannot return a value".into(),
        };
        self.report(Diagnostic::error(span, message).with_label(header, "declared here"));
        StmtKind::Return(None)
    }
}

//! Statements.

use glsl_opt_ir::*;

use super::Lowerer;
use super::declaration::Declarator;
use super::function::Body;
use super::guard::is_word_character;
use crate::syntax::ast::{self, StatementData};

pub fn located(kind: StmtKind, span: Span) -> Stmt {
    Stmt { kind, attributes: None, span }
}

impl Lowerer<'_> {
    pub(super) fn statements(&mut self, list: &[ast::Statement]) -> Block {
        self.list(&mut list.iter(), Self::statement)
    }

    pub(super) fn current_body(&mut self) -> &mut Body {
        self.body.as_mut().expect("statements lie in functions")
    }

    /// Whether the file is bare statements, which the host pastes into a function of its own.
    pub(super) fn is_pasted(&self) -> bool {
        self.module.kind == ModuleKind::Statements
    }

    fn statement(&mut self, source: &ast::Statement, block: &mut Block) {
        let span = self.decoder.span(source);
        // What the statement declares for itself goes before it, in a block around both.
        let mut hoisted = Block::new();
        let kind = match &source.content {
            StatementData::Declaration(declaration) => return self.declaration(declaration, block),
            StatementData::Expression(statement) => match &statement.0 {
                Some(expr) => return block.push(self.expression_statement(expr, span)),
                None => return,
            },
            StatementData::Compound(inner) => {
                StmtKind::Block(self.scoped(|this| this.statements(&inner.statement_list)))
            }
            StatementData::Selection(selection) => self.if_statement(selection),
            StatementData::Switch(switch) => self.switch(switch, &mut hoisted),
            StatementData::Iteration(looped) => self.scoped(|this| this.loop_statement(looped, &mut hoisted)),
            StatementData::Jump(jump) => self.jump(jump, block, span),
            StatementData::CaseLabel(_) => return self.error(span, "a label must stand directly in a `switch`"),
        };
        let attributes = self.decoder.attributes(source).map(|text| self.attributes(text, span));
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
        match &source.content {
            StatementData::Compound(inner) => self.statements(&inner.statement_list),
            _ => self.statements(std::slice::from_ref(source)),
        }
    }

    fn if_statement(&mut self, source: &ast::SelectionStatement) -> StmtKind {
        let condition = self.condition(&source.cond);
        let (then, otherwise) = match &source.rest.content {
            ast::SelectionRestStatementData::Statement(then) => (then, None),
            ast::SelectionRestStatementData::Else(then, otherwise) => (then, Some(otherwise)),
        };
        let then = self.scoped(|this| this.nested(then));
        let otherwise = otherwise.map_or(Block::new(), |source| self.scoped(|this| this.nested(source)));
        StmtKind::If { condition, then, otherwise }
    }

    fn loop_statement(&mut self, source: &ast::IterationStatement, hoisted: &mut Block) -> StmtKind {
        let mut looped =
            Loop { init: Block::new(), condition: None, step: None, body: Block::new(), tests_last: false };
        let body = match &source.content {
            ast::IterationStatementData::DoWhile(body, _) => body,
            ast::IterationStatementData::While(condition, body) => {
                looped.condition = Some(self.loop_condition(condition, hoisted));
                body
            }
            ast::IterationStatementData::For(init, rest, body) => {
                looped.init = self.loop_init(init, hoisted);
                looped.condition = rest.condition.as_ref().map(|condition| self.loop_condition(condition, hoisted));
                looped.step = rest.post_expr.as_ref().map(|step| self.expr(step));
                body
            }
        };
        let index = self.check_webgl_loop(&looped, self.decoder.span(source));
        let state = self.current_body();
        let (was_in_loop, outer_indices) = (std::mem::replace(&mut state.in_loop, true), state.loop_indices.len());
        state.loop_indices.extend(index);
        if let ast::IterationStatementData::DoWhile(_, condition) = &source.content {
            looped.body = self.scoped(|this| this.nested(body));
            (looped.condition, looped.tests_last) = (Some(self.condition(condition)), true);
        } else {
            looped.body = self.body_after_header(|this| this.nested(body));
        }
        let state = self.current_body();
        state.in_loop = was_in_loop;
        state.loop_indices.truncate(outer_indices);
        StmtKind::Loop(Box::new(looped))
    }

    fn loop_init(&mut self, source: &ast::ForInitStatement, hoisted: &mut Block) -> Block {
        let mut init = Block::new();
        match &source.content {
            ast::ForInitStatementData::Declaration(declaration) => self.declaration(declaration, &mut init),
            ast::ForInitStatementData::Expression(expr) => {
                init.extend(
                    expr.as_ref().map(|expr| located(StmtKind::Expr(self.expr(expr)), self.decoder.span(expr))),
                );
            }
        }
        if !init.iter().all(|stmt| matches!(stmt.kind, StmtKind::Declare(..) | StmtKind::Expr(_))) {
            hoisted.append(&mut init);
        }
        init
    }

    fn loop_condition(&mut self, source: &ast::Condition, hoisted: &mut Block) -> ExprId {
        let (specifier, name, initializer) = match &source.content {
            ast::ConditionData::Expr(condition) => return self.condition(condition),
            ast::ConditionData::Assignment(specifier, name, initializer) => (specifier, name, initializer),
        };
        let span = self.decoder.span(name);
        let declared = self.qualifiers(specifier.qualifier.as_ref(), self.owner_here());
        let (storage, ty) = (self.storage(&declared), self.type_of(&specifier.ty));
        let declarator = Declarator { name, brackets: None, initializer: Some(initializer) };
        let Some((variable, Some(value))) = self.variable(&declared, storage, ty, &declarator) else {
            return self.stand_in(span);
        };
        let assignment = self.hoist_variable(variable, value, hoisted);
        self.coerce(assignment, Type::BOOL)
    }

    /// Declares `variable` in `hoisted`, and returns the assignment that stands in for its initializer.
    pub(super) fn hoist_variable(&mut self, variable: VarId, value: ExprId, hoisted: &mut Block) -> ExprId {
        let Variable { ty, span, .. } = self.module[variable];
        self.module[variable].flags -= VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION;
        hoisted.push(located(StmtKind::Declare(variable, None), span));
        let target = self.node(Op::Variable(variable), &[], ty, span);
        self.node(Op::Assign(None), &[target, value], ty, span)
    }

    fn jump(&mut self, source: &ast::JumpStatement, block: &mut Block, span: Span) -> StmtKind {
        let Body { in_loop, in_switch, .. } = *self.current_body();
        match &source.content {
            ast::JumpStatementData::Return(value) => self.return_statement(value.as_deref(), block, span),
            ast::JumpStatementData::Break => {
                if !in_loop && !in_switch {
                    self.error(span, "`break` must stand in a loop or a `switch`");
                }
                StmtKind::Break
            }
            ast::JumpStatementData::Continue => {
                if !in_loop {
                    self.error(span, "`continue` must stand in a loop");
                }
                StmtKind::Continue
            }
            ast::JumpStatementData::Discard => {
                let termination = self.decoder.termination(source);
                if termination == Termination::Discard {
                    self.require_stage(&[Stage::Fragment], span, "`discard`");
                }
                StmtKind::Terminate(termination)
            }
        }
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

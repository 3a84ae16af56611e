//! Statements and control flow.

use glsl_opt_ir::*;

use super::{Compiled, Compiler, UNSETTLED};
use crate::program::{Instr, Label};

impl Compiler<'_> {
    fn block(&mut self, block: &[Stmt]) -> Compiled<()> {
        self.scoped(|this| this.statements(block))
    }

    fn scoped(&mut self, compile: impl FnOnce(&mut Self) -> Compiled<()>) -> Compiled<()> {
        let outer = self.scope.visible.len();
        compile(self)?;
        self.scope.visible.truncate(outer);
        Ok(())
    }

    pub(super) fn statements(&mut self, block: &[Stmt]) -> Compiled<()> {
        for stmt in block {
            self.statement(&stmt.kind)?;
            self.end_statement();
        }
        Ok(())
    }

    fn statement(&mut self, kind: &StmtKind) -> Compiled<()> {
        match kind {
            StmtKind::Declare(variable, value) => {
                self.declare(*variable, *value).map(|()| self.scope.visible.push(*variable))
            }
            StmtKind::Struct(_) => Ok(()),
            StmtKind::Expr(expr) => self.value(*expr, Precision::NONE).map(drop),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { condition, then, otherwise } => self.if_statement(*condition, then, otherwise),
            StmtKind::Loop(looped) => self.scoped(|this| this.loop_statement(looped)),
            StmtKind::Switch { selector, cases } => self.scoped(|this| this.switch(*selector, cases)),
            StmtKind::Return(value) => self.return_statement(*value),
            StmtKind::Break => self.jump_out("break", self.scope.break_to),
            StmtKind::Continue => self.jump_out("continue", self.scope.continue_to),
            StmtKind::Terminate(termination) => {
                self.emit(Instr::Terminate(*termination));
                Ok(())
            }
            StmtKind::Conditional(_) => Err(UNSETTLED.into()),
            StmtKind::Text(text) => self.text(*text),
        }
    }

    pub(super) fn declare(&mut self, variable: VarId, value: Option<ExprId>) -> Compiled<()> {
        let place = self.variable(variable)?;
        match value {
            // `= {}`, which sets everything to zero.
            Some(value) if self.module[value].op == Op::List && self.module[value].operands.is_empty() => {
                let zero = self.zero(place.ty)?;
                self.store(place, zero).map(drop)
            }
            Some(value) => {
                let from = self.value(value, place.precision)?;
                self.store(place, from).map(drop)
            }
            None => {
                let slot = self.slot_of(variable)?;
                self.clear(slot, place.ty)
            }
        }
    }

    fn jump_out(&mut self, jump: &str, target: Option<Label>) -> Compiled<()> {
        let Some(target) = target else { return self.leave_chunk(jump, None) };
        self.emit(Instr::Jump(target));
        Ok(())
    }

    fn branch(&mut self, condition: ExprId, when: bool, target: Label) -> Compiled<()> {
        let condition = self.value(condition, Precision::NONE)?;
        self.emit(Instr::Branch { condition, when, target, pure: false });
        self.end_statement();
        Ok(())
    }

    fn if_statement(&mut self, condition: ExprId, then: &[Stmt], otherwise: &[Stmt]) -> Compiled<()> {
        let (second_arm, end) = (self.label(), self.label());
        self.branch(condition, false, second_arm)?;
        self.block(then)?;
        if !otherwise.is_empty() {
            self.emit(Instr::Jump(end));
        }
        self.mark(second_arm);
        self.block(otherwise)?;
        self.mark(end);
        Ok(())
    }

    fn loop_statement(&mut self, looped: &Loop) -> Compiled<()> {
        let (top, next, end) = (self.label(), self.label(), self.label());
        let first_index = self.scope.visible.len();
        self.statements(&looped.init)?;
        self.scope.loop_indices.extend(&self.scope.visible[first_index..]);
        self.mark(top);
        if let (Some(condition), false) = (looped.condition, looped.tests_last) {
            self.branch(condition, false, end)?;
        }
        let outer = (self.scope.break_to.replace(end), self.scope.continue_to.replace(next));
        self.block(&looped.body)?;
        (self.scope.break_to, self.scope.continue_to) = outer;
        self.mark(next);
        self.emit(Instr::Meet);
        if let Some(step) = looped.step {
            self.value(step, Precision::NONE)?;
        }
        match looped.condition {
            Some(condition) if looped.tests_last => self.branch(condition, true, top)?,
            _ => self.emit(Instr::Jump(top)),
        }
        self.mark(end);
        Ok(())
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) -> Compiled<()> {
        let selected = (self.value(selector, Precision::NONE)?, self.module[selector].ty);
        let (labels, end): (Vec<Label>, Label) = (cases.iter().map(|_| self.label()).collect(), self.label());
        let (mut default, condition) = (end, self.temporary(Type::BOOL)?);
        for (case, &target) in cases.iter().zip(&labels) {
            let Some(label) = case.label else {
                default = target;
                continue;
            };
            let label = self.value(label, Precision::NONE)?;
            self.equal(condition, selected, label, false);
            self.emit(Instr::Branch { condition, when: true, target, pure: false });
        }
        self.emit(Instr::Jump(default));
        self.end_statement();
        let outer = self.scope.break_to.replace(end);
        for (case, &label) in cases.iter().zip(&labels) {
            self.mark(label);
            self.statements(&case.body)?;
        }
        self.scope.break_to = outer;
        self.mark(end);
        Ok(())
    }
}

//! The rules of statements.

use super::{Checked, Declared, Place, Validator, ensure};
use crate::*;

impl Validator<'_> {
    pub(super) fn statements(&mut self, block: &[Stmt]) -> Checked {
        block.iter().try_for_each(|stmt| self.statement(stmt))
    }

    fn block(&mut self, block: &[Stmt]) -> Checked {
        self.scoped(|this| this.statements(block))
    }

    fn statement(&mut self, stmt: &Stmt) -> Checked {
        let Place { in_loop, in_switch, .. } = self.place;
        match stmt.kind {
            StmtKind::Declare(id, value) => {
                ensure(self.module[id].storage == Storage::Local, || format!("{} is not a local", self.name(id)))?;
                self.declaration(id, value)
            }
            StmtKind::Struct(id) => self.structure(id),
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Block(ref block) => self.block(block),
            StmtKind::If { condition, ref then, ref otherwise } => {
                self.value_of_type(condition, Type::BOOL)?;
                self.block(then)?;
                self.block(otherwise)
            }
            StmtKind::Loop(ref looped) => self.scoped(|this| this.loop_statement(looped)),
            StmtKind::Switch { selector, ref cases } => self.scoped(|this| this.switch(selector, cases)),
            StmtKind::Return(value) => self.return_statement(value),
            StmtKind::Break => ensure(in_loop || in_switch, || "`break` stands outside loops and switches".into()),
            StmtKind::Continue => ensure(in_loop, || "`continue` stands outside loops".into()),
            StmtKind::Conditional(ref arms) => self.arms(arms, Self::statements),
            StmtKind::Terminate(_) | StmtKind::Text(_) => Ok(()),
        }
    }

    fn loop_statement(&mut self, looped: &Loop) -> Checked {
        let declares = looped.init.iter().all(|stmt| matches!(stmt.kind, StmtKind::Declare(..)));
        let is_one_expr = matches!(looped.init[..], [Stmt { kind: StmtKind::Expr(_), .. }]);
        ensure(declares || is_one_expr, || "a loop starts with neither declarations nor one expression".into())?;
        let is_bare = looped.init.is_empty() && looped.step.is_none();
        ensure(!looped.tests_last || is_bare, || "a `do` loop has a start or a step".into())?;
        self.statements(&looped.init)?;
        looped.condition.into_iter().try_for_each(|condition| self.value_of_type(condition, Type::BOOL))?;
        looped.step.into_iter().try_for_each(|step| self.expr(step))?;
        self.within(Place { in_loop: true, ..self.place }, |this| this.statements(&looped.body))
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) -> Checked {
        self.expr(selector)?;
        let ty = self.module[selector].ty;
        ensure(ty.is_unknown() || ty.is_scalar() && ty.is_integer(), || "a `switch` is not on an integer".into())?;
        ensure(cases.iter().filter(|case| case.label.is_none()).count() <= 1, || "a `switch` has two defaults".into())?;
        for case in cases {
            if let Some(label) = case.label {
                self.value_of_type(label, ty)?;
                ensure(self.is_constant(label), || "a label is not constant".into())?;
            }
            let start = self.scope.len();
            self.within(Place { in_switch: true, ..self.place }, |this| this.statements(&case.body))?;
            // What lowering could not hoist is exposed, and later cases may use it.
            for &declared in &self.scope[start..] {
                if let Declared::Variable(id) = declared {
                    self.variables[id] = self.module[id].flags.contains(VarFlags::EXPOSED);
                }
            }
        }
        Ok(())
    }

    fn return_statement(&mut self, value: Option<ExprId>) -> Checked {
        let result = match self.function {
            Some(function) if self.module.kind != ModuleKind::Statements => function.result,
            _ => Type::Unknown,
        };
        match value {
            Some(_) if result == Type::Void => Err("a `void` function returns a value".into()),
            Some(value) => self.value_of_type(value, result),
            None => ensure(self.module.types_agree(result, Type::Void), || "a `return` lacks its value".into()),
        }
    }
}

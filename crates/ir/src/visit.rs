//! Walking the IR without changing it.

use std::ops::ControlFlow;

use crate::{ExprId, Facts, Module, Role, Stmt, StmtKind};

/// What a visitor wants after entering a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Continue,
    /// Skip the children, and the `leave` hook.
    Skip,
    Stop,
}

/// Hooks that are called in the order of evaluation. An expression comes with the role in which it is used;
/// [`Role::Base`] is resolved, so `v` in `v.x = 1.` is entered as a `Write`.
pub trait Visitor {
    fn enter_stmt(&mut self, _module: &Module, _stmt: &Stmt) -> Next {
        Next::Continue
    }

    fn leave_stmt(&mut self, _module: &Module, _stmt: &Stmt) {}

    fn enter_expr(&mut self, _module: &Module, _expr: ExprId, _role: Role) -> Next {
        Next::Continue
    }

    fn leave_expr(&mut self, _module: &Module, _expr: ExprId, _role: Role) {}

    /// Breaks if a hook stopped the walk.
    fn walk_block(&mut self, module: &Module, block: &[Stmt]) -> ControlFlow<()> {
        block.iter().try_for_each(|stmt| self.walk_stmt(module, stmt))
    }

    fn walk_stmt(&mut self, module: &Module, stmt: &Stmt) -> ControlFlow<()> {
        match self.enter_stmt(module, stmt) {
            Next::Continue => {}
            Next::Skip => return ControlFlow::Continue(()),
            Next::Stop => return ControlFlow::Break(()),
        }
        match &stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) | StmtKind::Return(Some(expr)) => {
                self.walk_expr(module, *expr, Role::Value)?;
            }
            StmtKind::Block(block) => self.walk_block(module, block)?,
            StmtKind::If { condition, then, otherwise } => {
                self.walk_expr(module, *condition, Role::Value)?;
                self.walk_block(module, then)?;
                self.walk_block(module, otherwise)?;
            }
            StmtKind::Loop(looped) => {
                self.walk_block(module, &looped.init)?;
                let (before, after) = match looped.tests_last {
                    true => (None, looped.condition),
                    false => (looped.condition, looped.step),
                };
                before.into_iter().try_for_each(|expr| self.walk_expr(module, expr, Role::Value))?;
                self.walk_block(module, &looped.body)?;
                after.into_iter().try_for_each(|expr| self.walk_expr(module, expr, Role::Value))?;
            }
            StmtKind::Switch { selector, cases } => {
                self.walk_expr(module, *selector, Role::Value)?;
                for case in cases {
                    case.label.into_iter().try_for_each(|label| self.walk_expr(module, label, Role::Constant))?;
                    self.walk_block(module, &case.body)?;
                }
            }
            StmtKind::Conditional(arms) => arms.iter().try_for_each(|arm| self.walk_block(module, &arm.body))?,
            _ => {}
        }
        self.leave_stmt(module, stmt);
        ControlFlow::Continue(())
    }

    fn walk_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> ControlFlow<()> {
        match self.enter_expr(module, expr, role) {
            Next::Continue => {}
            Next::Skip => return ControlFlow::Continue(()),
            Next::Stop => return ControlFlow::Break(()),
        }
        if role == Role::Value && !module[expr].facts.contains(Facts::ACTS) {
            walk_values(self, module, &module[expr].operands)?;
        } else {
            let roles = module.operand_roles(expr, role);
            for (index, &operand) in module[expr].operands.iter().enumerate() {
                self.walk_expr(module, operand, roles.at(module, index))?;
            }
        }
        self.leave_expr(module, expr, role);
        ControlFlow::Continue(())
    }
}

/// Most trees only compute, so all their nodes are values. Half are leaves, which cost no call here.
fn walk_values(visitor: &mut (impl Visitor + ?Sized), module: &Module, trees: &[ExprId]) -> ControlFlow<()> {
    for &expr in trees {
        let operands = &module[expr].operands;
        match visitor.enter_expr(module, expr, Role::Value) {
            Next::Continue if operands.is_empty() => {}
            Next::Continue => walk_values(visitor, module, operands)?,
            Next::Skip => continue,
            Next::Stop => return ControlFlow::Break(()),
        }
        visitor.leave_expr(module, expr, Role::Value);
    }
    ControlFlow::Continue(())
}

/// A visitor that calls a closure on every expression node, parents first.
pub struct EachExpr<F>(pub F);

impl<F: FnMut(ExprId, Role)> Visitor for EachExpr<F> {
    #[inline(always)]
    fn enter_expr(&mut self, _: &Module, expr: ExprId, role: Role) -> Next {
        self.0(expr, role);
        Next::Continue
    }
}

/// Calls `visit` on every expression node in `block`, parents first.
pub fn for_each_expr(module: &Module, block: &[Stmt], visit: impl FnMut(ExprId, Role)) {
    let _ = EachExpr(visit).walk_block(module, block);
}

/// Calls `visit` on every node of a tree that is used as a value, parents first.
pub fn for_each_node(module: &Module, expr: ExprId, visit: impl FnMut(ExprId, Role)) {
    let _ = EachExpr(visit).walk_expr(module, expr, Role::Value);
}

/// Whether `test` holds for any statement in `block`, at any depth.
pub fn any_stmt(block: &[Stmt], test: &mut impl FnMut(&Stmt) -> bool) -> bool {
    block
        .iter()
        .any(|stmt| test(stmt) || !stmt.kind.is_flat() && stmt.kind.blocks().iter().any(|block| any_stmt(block, test)))
}

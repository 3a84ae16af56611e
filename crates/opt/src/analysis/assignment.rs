//! Whether a variable is sure to get a value before anything reads it.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{ExprId, Module, Op, Stmt, StmtKind, VarId};

use super::shape::always_jumps;
use crate::walk::whole_assignment;

pub fn mentions(module: &Module, expr: ExprId, variable: VarId) -> bool {
    module.any_node(expr, &mut |node| node.op == Op::Variable(variable))
}

/// Whether `block` declares or uses `variable`.
pub fn is_mentioned_in(module: &Module, block: &[Stmt], variable: VarId) -> bool {
    any_stmt(block, &mut |stmt| {
        matches!(stmt.kind, StmtKind::Declare(declared, _) if declared == variable)
            || stmt.kind.exprs().into_iter().any(|expr| mentions(module, expr, variable))
    })
}

/// Whether every way through `block` assigns the whole of `variable`. `None` if one may mention it before that.
pub fn assigns_first(module: &Module, block: &[Stmt], variable: VarId) -> Option<bool> {
    for stmt in block {
        let assigns = match &stmt.kind {
            StmtKind::Expr(expr) => match whole_assignment(module, *expr) {
                Some((target, value)) if target == variable => (!mentions(module, value, variable)).then_some(true)?,
                _ => (!mentions(module, *expr, variable)).then_some(false)?,
            },
            StmtKind::If { condition, then, otherwise } if !mentions(module, *condition, variable) => {
                let ends = |arm: &[Stmt]| Some(assigns_first(module, arm, variable)? || always_jumps(arm));
                ends(then)? & ends(otherwise)?
            }
            _ => (!is_mentioned_in(module, std::slice::from_ref(stmt), variable)).then_some(false)?,
        };
        if assigns {
            return Some(true);
        }
    }
    Some(false)
}

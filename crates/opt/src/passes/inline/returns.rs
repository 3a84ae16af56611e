//! `if(c)return a;b();return d;` becomes `if(c)r=a;else{b();r=d;}`.
//!
//! No one-shot loop is used, since it zeroes derivatives on ANGLE's Direct3D 11 back end. A `return` in a loop or a switch, or in a
//! branch that may also go on, therefore keeps its function.

use glsl_opt_ir::{Block, Module, Stmt, StmtKind, VarId};

use crate::analysis::shape::{always_jumps, has_return};
use crate::walk::{assignment, nothing};

/// Each early return nests the rest of the function one level deeper.
const MAX_NESTING: usize = 32;

pub fn can_fold(body: &[Stmt]) -> bool {
    folds(&body.iter().collect::<Vec<_>>(), 0)
}

fn folds(list: &[&Stmt], nesting: usize) -> bool {
    let Some(first) = list.iter().position(|stmt| has_return(std::slice::from_ref(*stmt))) else { return true };
    let rest = &list[first + 1..];
    let folds_with = |block: &Block, rest: &[&Stmt]| {
        folds(&block.iter().chain(rest.iter().copied()).collect::<Vec<_>>(), nesting + 1)
    };
    nesting < MAX_NESTING
        && match &list[first].kind {
            StmtKind::Return(_) => true,
            StmtKind::Block(inner) => folds_with(inner, rest),
            StmtKind::If { then, otherwise, .. } if always_jumps(then) => {
                folds_with(then, &[]) && folds_with(otherwise, rest)
            }
            StmtKind::If { then, otherwise, .. } if always_jumps(otherwise) || rest.is_empty() => {
                folds_with(otherwise, &[]) && folds_with(then, rest)
            }
            StmtKind::Conditional(arms) if rest.is_empty() => arms.iter().all(|arm| folds_with(&arm.body, &[])),
            _ => false,
        }
}

/// Replaces the returns of a body that [can fold](can_fold) by stores to `result`.
pub fn fold(module: &mut Module, block: &mut Block, result: Option<VarId>) {
    let Some(first) = block.iter().position(|stmt| has_return(std::slice::from_ref(stmt))) else { return };
    let mut rest = block.split_off(first + 1);
    match &mut block[first].kind {
        StmtKind::Return(value) => {
            block[first] = match (*value, result) {
                (Some(value), Some(result)) => assignment(module, result, value),
                (Some(value), None) => StmtKind::Expr(value).into(),
                (None, _) => nothing().into(),
            };
            return;
        }
        StmtKind::If { then, otherwise, .. } if always_jumps(then) => otherwise.append(&mut rest),
        StmtKind::If { then: inner, .. } | StmtKind::Block(inner) => inner.append(&mut rest),
        _ => {}
    }
    block[first].kind.blocks_mut().into_iter().for_each(|inner| fold(module, inner, result));
}

//! Which jumps leave a loop's body. Kept text may hold any.

use glsl_opt_ir::{Stmt, StmtKind};

/// Whether `block` may hold a `break` of the loop or switch around it.
pub fn breaks(block: &[Stmt]) -> bool {
    block.iter().any(|stmt| match &stmt.kind {
        StmtKind::Break | StmtKind::Text(_) => true,
        StmtKind::Loop(_) | StmtKind::Switch { .. } => false,
        other => other.blocks().iter().any(|inner| breaks(inner)),
    })
}

/// Whether `block` may hold a `continue` of the loop around it.
pub fn continues(block: &[Stmt]) -> bool {
    block.iter().any(|stmt| match &stmt.kind {
        StmtKind::Continue | StmtKind::Text(_) => true,
        StmtKind::Loop(_) => false,
        other => other.blocks().iter().any(|inner| continues(inner)),
    })
}

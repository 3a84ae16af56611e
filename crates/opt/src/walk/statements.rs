//! The walk of the passes that rewrite statements and never look at single nodes. All share one copy of it.

use glsl_opt_ir::{Block, Module, Stmt, StmtKind};

use super::insert_all;

/// Hooks, called children first and in source order. Each says whether it changed anything.
pub trait StatementRewriter {
    /// Statements pushed to `before` are inserted before this one, and are not visited.
    /// Set the statement to an empty block to remove it. A loop's `init` is not offered.
    fn leave_stmt(&mut self, _module: &mut Module, _stmt: &mut Stmt, _before: &mut Block) -> bool {
        false
    }

    /// The statements that it sets to an empty block are removed.
    fn leave_block(&mut self, _module: &mut Module, _block: &mut Block) -> bool {
        false
    }

    /// Whether [`leave_block`](Self::leave_block) gets only blocks that end the scope of their variables, which the
    /// arm of a kept conditional does not.
    fn wants_only_scopes(&self) -> bool {
        false
    }
}

pub fn rewrite_statements(module: &mut Module, block: &mut Block, rewriter: &mut dyn StatementRewriter) -> bool {
    let changed = each_statement(module, block, rewriter);
    let changes_block = !block.is_empty() && rewriter.leave_block(module, block);
    if changes_block {
        insert_all(block, Vec::new());
    }
    changed || changes_block
}

fn each_statement(module: &mut Module, block: &mut Block, rewriter: &mut dyn StatementRewriter) -> bool {
    let (mut changed, mut insertions, mut before) = (false, Vec::new(), Vec::new());
    for (index, stmt) in block.iter_mut().enumerate() {
        match &mut stmt.kind {
            kind if kind.is_flat() => {}
            StmtKind::Loop(looped) => changed |= rewrite_statements(module, &mut looped.body, rewriter),
            StmtKind::Conditional(arms) if rewriter.wants_only_scopes() => {
                arms.iter_mut().for_each(|arm| changed |= each_statement(module, &mut arm.body, rewriter));
            }
            kind => kind.blocks_mut().into_iter().for_each(|it| changed |= rewrite_statements(module, it, rewriter)),
        }
        changed |= rewriter.leave_stmt(module, stmt, &mut before);
        if !before.is_empty() {
            insertions.extend(before.drain(..).map(|inserted| (index, inserted)));
        }
    }
    if changed {
        insert_all(block, insertions);
    }
    changed
}

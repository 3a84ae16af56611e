//! `a=1.;{float b=2.;return;}a=3.;` becomes `a=1.;float b=2.;return;`, and `if(a=1.,c)` becomes `a=1.;if(c)`.
//!
//! The printer chooses names, so a scope matters only where unseen text may declare or hide one.

use glsl_opt_ir::{Block, ExprId, Facts, Module, Op, Stmt, StmtKind};

use crate::analysis::shape::{always_jumps, has_return, is_closed_scope, must_stay};
use crate::context::Context;
use crate::walk::{StatementRewriter, first_tree, rewrite_statements};

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_changed_function(module, |module, function, body| {
        let mut rewriter = Blocks { scopes_matter: !is_closed_scope(module, function) };
        rewrite_statements(module, body, &mut rewriter)
    })
}

struct Blocks {
    scopes_matter: bool,
}

impl Blocks {
    fn dissolves(&self, module: &Module, kind: &StmtKind) -> bool {
        let StmtKind::Block(inner) = kind else { return false };
        inner.iter().all(|stmt| match &stmt.kind {
            StmtKind::Declare(variable, _) => !self.scopes_matter && !module[*variable].keeps_name(),
            StmtKind::Struct(id) => !self.scopes_matter && !module[*id].exposed,
            StmtKind::Text(_) | StmtKind::Conditional(_) => false,
            _ => true,
        })
    }
}

impl StatementRewriter for Blocks {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        let Some(root) = first_tree(stmt) else { return false };
        if module[*root].op != Op::Comma || self.scopes_matter || !is_in_sight(module, *root) {
            return false;
        }
        *root = unchain(module, *root, before);
        true
    }

    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let nested = block.iter().any(|stmt| self.dissolves(module, &stmt.kind));
        if nested {
            let old = std::mem::replace(block, Vec::with_capacity(2 * block.len()));
            for stmt in old {
                match (self.dissolves(module, &stmt.kind), stmt) {
                    (true, Stmt { kind: StmtKind::Block(inner), .. }) => block.extend(inner),
                    (_, stmt) => block.push(stmt),
                }
            }
        }
        nested | drop_unreachable(module, block)
    }
}

/// A macro of the host's may bind more loosely than the comma beside it.
fn is_in_sight(module: &Module, expr: ExprId) -> bool {
    !module[expr].facts.contains(Facts::UNSEEN) && !module.any_node(expr, &mut |node| node.ty.is_unknown())
}

/// Makes a statement of each link in a chain of commas but the last, which it gives.
fn unchain(module: &Module, expr: ExprId, statements: &mut Block) -> ExprId {
    let (Op::Comma, &[first, second]) = (module[expr].op, &module[expr].operands[..]) else { return expr };
    let link = unchain(module, first, statements);
    statements.push(StmtKind::Expr(link).into());
    unchain(module, second, statements)
}

fn drop_unreachable(module: &Module, block: &mut Block) -> bool {
    let Some(last) = block.iter().position(|stmt| always_jumps(std::slice::from_ref(stmt))) else { return false };
    let rest = &block[last + 1..];
    // Compilers want a `return` in a function with a result, even behind a `discard`.
    let is_needed = |stmt: &Stmt| match &stmt.kind {
        StmtKind::Return(Some(_)) => !has_return(&block[..=last]),
        // The arms of a kept conditional share their scope with what follows it.
        StmtKind::Declare(variable, _) => !module.unsettled_macros.is_empty() || module[*variable].keeps_name(),
        StmtKind::Struct(_) | StmtKind::Conditional(_) => true,
        other => other.blocks().iter().any(|inner| has_return(inner)),
    };
    if rest.is_empty() || must_stay(module, rest) || rest.iter().any(is_needed) {
        return false;
    }
    block.truncate(last + 1);
    true
}

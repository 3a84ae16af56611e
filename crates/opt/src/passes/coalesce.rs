//! `float t;if(c)t=a;else t=b;x=t;` becomes `if(c)x=a;else x=b;`.
//!
//! A local that ends by being copied is computed where it goes, if nothing mentions that place meanwhile and control
//! cannot leave before the copy. It must not start at WebGL's zero, since the place holds something else.

use glsl_opt_ir::visit::for_each_expr;
use glsl_opt_ir::{Block, Module, Stmt, StmtKind, VarFlags, VarId};

use crate::analysis::assignment::{assigns_first, is_mentioned_in};
use crate::analysis::jumps::{breaks, continues};
use crate::analysis::shape::has_return;
use crate::analysis::usage::is_private;
use crate::context::Context;
use crate::edit;
use crate::peephole::require;
use crate::walk::{StatementRewriter, as_variable, assignment, nothing, rewrite_statements, whole_assignment};

/// How many statements may stand between the declaration and the copy, and behind the copy.
const WINDOW: usize = 48;

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_closed_function(module, |module, _, body| rewrite_statements(module, body, &mut Coalesce))
}

struct Coalesce;

impl StatementRewriter for Coalesce {
    fn wants_only_scopes(&self) -> bool {
        true
    }

    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let copies = block.len().saturating_sub(WINDOW)..block.len();
        copies.fold(false, |changed, copy| changed | coalesce(module, block, copy).is_some())
    }
}

fn coalesce(module: &mut Module, block: &mut [Stmt], copy: usize) -> Option<()> {
    let StmtKind::Expr(expr) = block[copy].kind else { return None };
    let (place, value) = whole_assignment(module, expr)?;
    let local = as_variable(module, value).filter(|&local| local != place)?;
    let (from, to) = (&module[local], &module[place]);
    require(from.is_ordinary() && !from.flags.contains(VarFlags::CONST) && to.is_ordinary() && to.is_local())?;
    require(from.ty == to.ty && from.precision.same_as(to.precision))?;
    let declaration = |at: usize| match block[at].kind {
        StmtKind::Declare(variable, first) if variable == local => Some((at, first)),
        _ => None,
    };
    let (start, first) = (copy.saturating_sub(WINDOW)..copy).rev().find_map(declaration)?;
    let between = &block[start + 1..copy];
    require(!is_mentioned_in(module, between, place) && !is_mentioned_in(module, &block[copy + 1..], local))?;
    require(!breaks(between) && !continues(between) && (is_private(to) || !has_return(between)))?;
    require(if first.is_some() {
        !writes(module, &block[start], place)
    } else {
        assigns_first(module, between, local)?
    })?;
    edit::rename_in_block(module, between, local, place);
    block[start] = first.map_or(nothing().into(), |first| assignment(module, place, first));
    block[copy].kind = nothing();
    Some(())
}

/// A store in the initializer would race with the new one in Mesa 22.3.
fn writes(module: &Module, declaration: &Stmt, place: VarId) -> bool {
    let mut found = false;
    for_each_expr(module, std::slice::from_ref(declaration), |expr, role| {
        found |= role.writes() && as_variable(module, expr) == Some(place)
    });
    found
}

//! `float t=sin(a);if(c)o=v*t+t;` becomes `if(c){float t=sin(a);o=v*t+t;}`.
//!
//! A pure value that only one arm of a branch needs is computed there, if it has the same value there and takes no
//! derivative. Where no invocation of a group takes that arm, the GPU then skips it.

use glsl_opt_ir::{Block, Module, Stmt, StmtKind};

use crate::analysis::assignment::{is_mentioned_in, mentions};
use crate::analysis::effects::Effect;
use crate::analysis::usage::is_private;
use crate::context::Context;
use crate::peephole::require;
use crate::walk::{StatementRewriter, is_nothing, nothing, rewrite_statements};

/// How many statements may follow the declaration in its block.
const WINDOW: usize = 48;

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_closed_function(module, |module, _, body| rewrite_statements(module, body, &mut Sink(context)))
}

struct Sink<'a>(&'a Context<'a>);

impl StatementRewriter for Sink<'_> {
    fn wants_only_scopes(&self) -> bool {
        true
    }

    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let Some(last) = block.iter().rposition(|stmt| matches!(stmt.kind, StmtKind::If { .. })) else { return false };
        // Backwards, so that what a value is computed from can follow it.
        let starts = (block.len().saturating_sub(WINDOW)..last).rev();
        let changed = starts.fold(false, |changed, start| changed | self.sink(module, &mut block[start..]).is_some());
        block.retain(|stmt| !is_nothing(stmt));
        changed
    }
}

impl Sink<'_> {
    fn sink(&self, module: &Module, block: &mut [Stmt]) -> Option<()> {
        let (declaration, rest) = block.split_first_mut()?;
        let StmtKind::Declare(variable, Some(value)) = declaration.kind else { return None };
        let own = self.0.effects.of_expr(module, value);
        require(
            is_private(&module[variable]) && own.is_pure() && !own.flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW),
        )?;
        let user = rest.iter().position(|stmt| is_mentioned_in(module, std::slice::from_ref(stmt), variable))?;
        let (crossed, [branch, later @ ..]) = rest.split_at_mut(user) else { return None };
        let StmtKind::If { condition, then, otherwise } = &mut branch.kind else { return None };
        let (arm, other) = if is_mentioned_in(module, then, variable) { (then, otherwise) } else { (otherwise, then) };
        require(!mentions(module, *condition, variable))?;
        require(!is_mentioned_in(module, other, variable) && !is_mentioned_in(module, later, variable))?;
        let mut passed = self.0.effects.of_block(module, crossed);
        passed.add(&self.0.effects.of_expr(module, *condition));
        require(!passed.disturbs(&own))?;
        arm.insert(0, std::mem::replace(declaration, nothing().into()));
        Some(())
    }
}

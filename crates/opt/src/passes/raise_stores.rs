//! `o.xy=a;for(;c;)o.x+=b;o.zw=d;` becomes `o.xy=a;o.zw=d;for(;c;)o.x+=b;`, for `join-stores` to join.
//!
//! A store moves up to an earlier one to its vector. What it passes uses only other components, cannot leave, and
//! changes nothing that the value reads.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{Block, ExprId, Module, Op, Role, Stmt, StmtKind, VarId};

use crate::analysis::effects::Effect;
use crate::analysis::liveness::{Lanes, Part, part};
use crate::analysis::usage::{is_plain_output, is_private};
use crate::context::Context;
use crate::peephole::require;
use crate::walk::{StatementRewriter, rewrite_statements};

/// How many statements a store may pass.
const WINDOW: usize = 8;

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_closed_function(module, |module, _, body| rewrite_statements(module, body, &mut Raise { context }))
}

struct Raise<'a> {
    context: &'a Context<'a>,
}

/// The components that `stmt` sets, and its value.
fn as_store(module: &Module, stmt: &Stmt) -> Option<(Part, ExprId)> {
    match stmt.kind {
        StmtKind::Declare(variable, Some(value)) => Some((Part { variable, lanes: Lanes::MAX, is_exact: true }, value)),
        StmtKind::Expr(expr) if module[expr].op == Op::Assign(None) => {
            Some((part(module, module[expr].operands[0]).filter(|part| part.is_exact)?, module[expr].operands[1]))
        }
        _ => None,
    }
}

impl StatementRewriter for Raise<'_> {
    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut changed = false;
        for index in 2..block.len() {
            let window = &mut block[index.saturating_sub(WINDOW + 1)..=index];
            changed |= self.place_in(module, window).map(|place| window[place..].rotate_right(1)).is_some();
        }
        changed
    }
}

impl Raise<'_> {
    /// Where the last statement of `window` goes.
    fn place_in(&self, module: &Module, window: &[Stmt]) -> Option<usize> {
        let (last, earlier) = window.split_last().filter(|(last, _)| matches!(last.kind, StmtKind::Expr(_)))?;
        let (Part { variable, lanes, .. }, value) = as_store(module, last)?;
        require(
            module[variable].ty.is_vector() && (is_private(&module[variable]) || is_plain_output(module, variable)),
        )?;
        let is_partner = |stmt: &Stmt| as_store(module, stmt).is_some_and(|(stored, _)| stored.variable == variable);
        let place = earlier.iter().rposition(is_partner).map(|partner| partner + 1).filter(|&it| it < earlier.len())?;

        let (analysis, passed) = (&self.context.effects, &earlier[place..]);
        let (own, between) = (analysis.of_expr(module, value), analysis.of_block(module, passed));
        require(own.is_pure() && !own.mentions(variable) && !own.conflicts_with(&between))?;
        require(!(own.flags | between.flags).intersects(Effect::LEAVES | Effect::READS_ANY | Effect::WRITES_ANY))?;
        let declares =
            |stmt: &Stmt| matches!(stmt.kind, StmtKind::Struct(_) | StmtKind::Conditional(_) | StmtKind::Text(_));
        let mut uses = LanesUsed { context: self.context, variable, lanes: 0 };
        let _ = uses.walk_block(module, passed);
        (uses.lanes & lanes == 0 && !passed.iter().any(declares)).then_some(place)
    }
}

struct LanesUsed<'a> {
    context: &'a Context<'a>,
    variable: VarId,
    lanes: Lanes,
}

impl Visitor for LanesUsed<'_> {
    fn enter_expr(&mut self, module: &Module, expr: ExprId, _: Role) -> Next {
        if let Some(Part { variable, lanes, is_exact: true }) = part(module, expr) {
            self.lanes |= if variable == self.variable { lanes } else { 0 };
            return Next::Skip;
        }
        if matches!(module[expr].op, Op::Call(callee) if self.context.effects.of_function(callee).mentions(self.variable))
        {
            self.lanes = Lanes::MAX;
        }
        Next::Continue
    }
}

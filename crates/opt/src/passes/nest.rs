//! `g+=a;return g;` becomes `return g+=a;`, and `vec4 t=v;o=t;` becomes `vec4 t=o=v;`.
//!
//! A store moves into the next statement if that reads the variable once, always, and cannot tell the order.

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::{Block, ExprId, Facts, Module, Op, Role, StepOp, Stmt, StmtKind, VarId};

use crate::analysis::effects::Effect;
use crate::analysis::usage::is_plain_output;
use crate::choices::Topic;
use crate::context::Context;
use crate::cost::parentheses_len;
use crate::edit::{Change, Edit};
use crate::peephole::require;
use crate::walk::{EachSite, Site, StatementRewriter, Walk, rewrite_statements};
use crate::walk::{as_variable, first_tree, initializer_role, nothing, whole_assignment};

/// A second mention of the variable, with the semicolon.
const SAVED: i32 = 2;

pub fn run(module: &mut Module, context: &Context) -> bool {
    !module.has_exact_values
        && context
            .each_closed_function(module, |module, _, body| rewrite_statements(module, body, &mut Nest { context }))
}

struct Nest<'a> {
    context: &'a Context<'a>,
}

impl StatementRewriter for Nest<'_> {
    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut changed = false;
        for index in 1..block.len() {
            let [.., first, second] = &mut block[..=index] else { continue };
            changed |= self.forwards(module, first, second).or_else(|| self.backwards(module, first, second)).is_some();
        }
        changed
    }
}

fn is_plain(module: &Module, variable: VarId) -> bool {
    module[variable].is_ordinary() && module[variable].ty.is_basic() || is_plain_output(module, variable)
}

fn is_in_sight(module: &Module, expr: ExprId) -> bool {
    !module[expr].facts.intersects(Facts::UNSEEN | Facts::PLACED | Facts::OBSERVED)
}

impl Nest<'_> {
    fn forwards(&self, module: &mut Module, first: &mut Stmt, second: &mut Stmt) -> Option<()> {
        let (StmtKind::Expr(store), &mut root) = (&first.kind, first_tree(second)?) else { return None };
        let op = match module[*store].op {
            Op::Step(StepOp::PostIncrement) => Op::Step(StepOp::PreIncrement),
            Op::Step(StepOp::PostDecrement) => Op::Step(StepOp::PreDecrement),
            op => matches!(op, Op::Assign(_) | Op::Step(_)).then_some(op)?,
        };
        let (store, operands) = (*store, module[*store].operands.clone());
        let variable = as_variable(module, operands[0]).filter(|&variable| is_plain(module, variable))?;
        let mut mentions = 0;
        for_each_node(module, root, |expr, _| mentions += u32::from(as_variable(module, expr) == Some(variable)));
        require(mentions == 1 && is_in_sight(module, store) && is_in_sight(module, root))?;

        let (context, effects) = (self.context, self.context.effects.of_expr(module, store));
        let is_pure = |&operand: &ExprId| context.effects.is_pure(module, operand);
        require(operands.iter().all(is_pure) && !effects.flags.contains(Effect::MARKS_CONSUMER))?;
        let mut nest = |module: &mut Module, site: &Site| {
            let parentheses = |module: &Module| {
                site.path(module).next().map_or(0, |(parent, index)| parentheses_len(module[parent].op, index, op))
            };
            let may_nest = as_variable(module, site.expr) == Some(variable)
                && site.role == Role::Value
                && !site.is_lazy(module)
                && !site.is_below_index(module)
                && context.effects.commutes_with_rest(module, site, &effects)
                && context.chooses(module, Topic::Nest, store, SAVED - parentheses(module));
            may_nest && {
                let e = &mut Edit::new(module, context);
                let new = e.module.add_expr(op, &operands, e[store].ty);
                e.replace(site, new, Change::SameValue)
            }
        };
        let role = if let StmtKind::Declare(id, _) = second.kind { initializer_role(module, id) } else { Role::Value };
        require(Walk::new(&mut EachSite(&mut nest)).root(module, root, role, false))?;
        first.kind = nothing();
        Some(())
    }

    fn backwards(&self, module: &mut Module, first: &mut Stmt, second: &mut Stmt) -> Option<()> {
        let (&StmtKind::Declare(local, Some(value)), &StmtKind::Expr(copy)) = (&first.kind, &second.kind) else {
            return None;
        };
        let (target, source) = whole_assignment(module, copy).filter(|&(target, _)| is_plain(module, target))?;
        let (from, to) = (&module[local], &module[target]);
        require(as_variable(module, source) == Some(local) && local != target && is_plain(module, local))?;
        require(from.flags.is_empty() && from.ty == to.ty && from.precision.same_as(to.precision))?;
        // A store in the initializer would race with the new one in Mesa 22.3.
        require(
            is_in_sight(module, value) && self.context.effects.is_pure(module, value) && is_in_sight(module, copy),
        )?;
        require(self.context.chooses(module, Topic::Nest, value, SAVED))?;
        let e = Edit::new(module, self.context);
        let target = e.module.add_use(target);
        let store = e.module.add_assign(target, value);
        (first.kind, second.kind) = (StmtKind::Declare(local, Some(e.admit(store)?)), nothing());
        Some(())
    }
}

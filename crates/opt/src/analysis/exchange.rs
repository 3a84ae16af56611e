//! What may change places: two operands, as in `a*b` and `b*a` or `a<b` and `b>a`, and statements that cannot tell.

use std::borrow::Cow;

use glsl_opt_ir::BinaryOp::*;
use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{Builtin, Expr, ExprId, Facts, IdMap, Module, Op, Role, Stmt, StmtKind};

use super::effects::{Effect, Effects, EffectsAnalysis};
use super::hashes::HashInputs;
use crate::context::Context;
use crate::edit::{Change, Edit};
use crate::walk::{EachSite, Site};
use crate::{Settings, Sizes};

#[derive(Default)]
pub struct Exchanges {
    /// The nodes whose operands may.
    pub operands: IdMap<Expr, bool>,
    /// `None` if all statements stay.
    effects: Option<EffectsAnalysis>,
}

impl Exchanges {
    pub fn of(module: &Module, settings: &Settings, sizes: &dyn Sizes) -> Self {
        if module.turns_optimization_off() {
            return Self::default();
        }
        let mut context = Context::new(module, settings, sizes);
        context.effects = EffectsAnalysis::new(module);
        // The walk wants the module as a pass does.
        Self { operands: commuting(&mut module.clone(), &context), effects: Some(context.effects) }
    }

    /// For each of up to 64 neighbouring runs of statements, a bit for each earlier one that it must stay behind.
    pub fn dependences(&self, module: &Module, runs: &[Vec<Cow<Stmt>>]) -> Vec<u64> {
        let Some(analysis) = &self.effects else { return vec![u64::MAX; runs.len()] };
        let mut all = vec![Effects::default(); runs.len()];
        for (effects, run) in all.iter_mut().zip(runs) {
            run.iter().for_each(|stmt| effects.add(&analysis.of_block(module, std::slice::from_ref(stmt))));
        }
        // Even code without effects may be what a jump guards, and no two jumps change places.
        let are_tied = |a: &Effects, b: &Effects| a.conflicts_with(b) || (a.flags | b.flags).intersects(Effect::LEAVES);
        let earlier =
            |index: usize| (0..index).map(|other| u64::from(are_tied(&all[other], &all[index])) << other).sum();
        (0..runs.len()).map(earlier).collect()
    }
}

fn commuting(module: &mut Module, context: &Context) -> IdMap<Expr, bool> {
    let mut found = IdMap::default();
    // Drivers regroup and fuse by the order of operands, and hash noise would show that.
    let hash_inputs = HashInputs::find(module, true);
    let mut survey = EachSite(|module: &mut Module, site: &Site| {
        if site.role == Role::Value
            && commutes(&Edit::new(module, context), site.expr)
            && !hash_inputs.contain(site)
            && !meets_a_constant(module, site)
        {
            found[site.expr] = true;
        }
        false
    });
    context.rewrite_all(module, &mut survey);
    // Drivers work out the turns of a loop from the form `i<n`.
    let mut keep_condition = |stmt: &Stmt| {
        if let StmtKind::Loop(looped) = &stmt.kind {
            looped.condition.iter().for_each(|&condition| found[condition] = false);
        }
        false
    };
    module
        .defined_functions()
        .into_iter()
        .for_each(|function| _ = any_stmt(&module[function].body, &mut keep_condition));
    found
}

/// Mesa 22.3 computes `a*b*2.` as `a*2.*b`, and sums likewise, so there the order of `a` and `b` shows in the last bit.
fn meets_a_constant(module: &Module, site: &Site) -> bool {
    let node = &module[site.expr];
    let has_constant = |expr: ExprId| module[expr].operands.iter().any(|&operand| module.constant(operand).is_some());
    let goes_on = |parent: &ExprId| {
        matches!(
            (node.op, module[*parent].op),
            (Op::Binary(Multiply), Op::Binary(Multiply | Divide)) | (Op::Binary(Add), Op::Binary(Add | Subtract))
        )
    };
    node.ty.is_float() && !has_constant(site.expr) && site.parent().filter(goes_on).is_some_and(has_constant)
}

fn commutes(e: &Edit, expr: ExprId) -> bool {
    let Some([left, right]) = e.operands(expr, e[expr].op) else { return false };
    let is_product = |operand: ExprId| e[operand].op == Op::Binary(Multiply) && e[operand].ty.is_float();
    let is_symmetric = match e[expr].op {
        Op::Binary(Multiply) => e.is_componentwise(Multiply, left, right),
        // Of two products a driver fuses one with the sum, and their order may decide which.
        Op::Binary(Add) => !(is_product(left) && is_product(right)) && e.keeps_sums(Change::Reshapes, expr),
        Op::Binary(op) => op.is_comparison() || matches!(op, BitAnd | BitOr | BitXor),
        op => op == Op::Builtin(Builtin::Dot),
    };
    is_symmetric
        && e[left].ty.is_basic()
        && e[right].ty.is_basic()
        && !e[expr].facts.intersects(Facts::PLACED | Facts::UNSEEN | Facts::UNREPEATABLE)
        && e.permits(Change::Reshapes, expr)
        && e.is_pure(left)
        && e.is_pure(right)
}

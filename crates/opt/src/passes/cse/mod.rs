//! `o.x=sin(a*b);o.y=sin(a*b);` becomes `float t=sin(a*b);o.x=t;o.y=t;`.
//!
//! The first of several equal trees must be evaluated whenever its statement is, and dominate the others, which may sit
//! in nested blocks. The trees that gain most are named first.

mod numbering;

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::{Block, Expr, ExprId, FuncId, IdMap, Module, Op, StmtKind, UnaryOp, Variable};
use rustc_hash::{FxHashMap, FxHashSet};

use self::numbering::{Found, Numbering, Repeats};
use crate::analysis::precision::of_temporary;
use crate::analysis::shape::{is_closed_scope, is_copyable};
use crate::analysis::usage::Usage;
use crate::context::Context;
use crate::cost::is_operation;
use crate::rewrite::insert_all;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut numbering = Numbering::new(module, context);
    let mut usage = Usage::new(module);
    context.each_changed_function(module, |module, function, body| {
        if !is_closed_scope(module, function) {
            return false;
        }
        let Found { values, initializers } = numbering.find_repeats(module, body);
        if values.is_empty() {
            return false;
        }
        usage.count(module, body);
        let named =
            initializers.into_iter().filter(|&(_, variable)| usage[variable].is_only_a_value()).map(|(value, _)| value);
        let mut declarations = name_repeats(module, context, function, values, &named.collect());
        let changed = !declarations.is_empty();
        if changed {
            declare(body, &mut declarations, &mut 0);
        }
        changed
    })
}

/// Replaces the repeats that gain, and gives the new declarations by the number of the statement that they precede.
/// A tree in `named` is the only value of a variable, which the new one will replace.
fn name_repeats(
    module: &mut Module,
    context: &Context,
    function: FuncId,
    values: Vec<Repeats>,
    named: &FxHashSet<ExprId>,
) -> FxHashMap<u32, Block> {
    let gain = |module: &Module, trees: &[ExprId]| {
        let (first, count) = (trees[0], trees.len() as i32);
        if context.for_speed() {
            let computes =
                module.any_node(first, &mut |node| is_operation(node.op) && node.op != Op::Unary(UnaryOp::Negate));
            return i32::from(computes) * (count - 1) * context.expr_len(module, first);
        }
        let declaration = context.declaration_len(module, module[first].ty) + 3;
        let names = trees.iter().filter(|tree| named.contains(tree)).count() as i32;
        let margin = if names > 0 { 0 } else { context.settings.tuning.cse_margin };
        (count - 1) * context.expr_len(module, first) - (count - names) - declaration * (1 - names) - margin
    };

    let mut ranked: Vec<(i32, Repeats)> = values
        .into_iter()
        .map(|repeats| (gain(module, &repeats.trees), repeats))
        .filter(|&(gain, _)| gain > 0)
        .collect();
    ranked.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));

    let mut declarations = FxHashMap::<u32, Block>::default();
    // Trees inside or around a named one wait for the next round.
    let mut taken = IdMap::<Expr, bool>::default();
    for (_, Repeats { mut trees, statement, .. }) in ranked {
        let (first, ty) = (trees[0], module[trees[0]].ty);
        trees.retain(|tree| !overlaps(module, &taken, *tree));
        let is_worth_it = trees.len() > 1
            && trees[0] == first
            && gain(module, &trees) > 0
            && ty.is_basic()
            && is_copyable(module, ty);
        let Some(precision) = of_temporary(module, function, first).filter(|_| is_worth_it) else { continue };
        trees.iter().for_each(|&tree| for_each_node(module, tree, |node, _| taken[node] = true));
        let temporary = module.variables.push(Variable::temporary(module[first].ty, precision));
        declarations
            .entry(statement)
            .or_default()
            .push(StmtKind::Declare(temporary, Some(module.detach(first))).into());
        for tree in trees {
            let name = module.add_use(temporary);
            module.replace(tree, name);
        }
    }
    declarations
}

fn overlaps(module: &Module, taken: &IdMap<Expr, bool>, tree: ExprId) -> bool {
    taken[tree] || module[tree].operands.iter().any(|&operand| overlaps(module, taken, operand))
}

fn declare(block: &mut Block, declarations: &mut FxHashMap<u32, Block>, statements: &mut u32) {
    let mut insertions = Vec::new();
    for (index, stmt) in block.iter_mut().enumerate() {
        insertions
            .extend(declarations.remove(statements).into_iter().flatten().map(|declaration| (index, declaration)));
        *statements += 1;
        match &mut stmt.kind {
            StmtKind::Loop(looped) => declare(&mut looped.body, declarations, statements),
            kind => kind.blocks_mut().into_iter().for_each(|inner| declare(inner, declarations, statements)),
        }
    }
    insert_all(block, insertions);
}

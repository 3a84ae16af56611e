//! `o.x=sin(a*b);o.y=sin(a*b);` becomes `float t=sin(a*b);o.x=t;o.y=t;`.
//!
//! The first of several equal trees must be evaluated whenever its statement is, and dominate the others, which may sit
//! in nested blocks. The trees that gain most are named first.

mod numbering;

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::{Block, Expr, ExprId, FuncId, IdMap, Module, Op, StmtKind, UnaryOp, sort};
use rustc_hash::{FxHashMap, FxHashSet};

use self::numbering::{Found, Numbering, Repeats};
use crate::analysis::usage::Usage;
use crate::choices::Topic;
use crate::context::Context;
use crate::cost::is_operation;
use crate::edit;
use crate::walk::insert_all;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut numbering = Numbering::new(module, context);
    let mut usage = Usage::new(module);
    context.each_closed_function(module, |module, function, body| {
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
        .filter(|(gain, repeats)| context.chooses(module, Topic::Name, repeats.trees[0], *gain))
        .collect();
    sort::by_key(&mut ranked, |&(gain, _)| std::cmp::Reverse(gain));

    let mut declarations = FxHashMap::<u32, Block>::default();
    // Trees inside or around a named one wait for the next round.
    let mut taken = IdMap::<Expr, bool>::default();
    for (_, Repeats { mut trees, statement, .. }) in ranked {
        let (first, ty) = (trees[0], module[trees[0]].ty);
        trees.retain(|tree| !overlaps(module, &taken, *tree));
        let pays = || context.chooses(module, Topic::Name, first, gain(module, &trees));
        if trees.len() < 2 || trees[0] != first || !ty.is_basic() || !pays() {
            continue;
        }
        let Some((temporary, value)) = edit::name(module, function, first) else { continue };
        trees.iter().chain([&value]).for_each(|&tree| for_each_node(module, tree, |node, _| taken[node] = true));
        declarations.entry(statement).or_default().push(StmtKind::Declare(temporary, Some(value)).into());
        trees[1..].iter().for_each(|&tree| edit::use_name(module, tree, temporary));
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

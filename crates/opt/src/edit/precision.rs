//! Whether a rewrite leaves every operation at its precision.
//!
//! An operation computes at the highest precision among its operands, so replacing one operand can lower it, which
//! is wrong, or raise it, which is slower and changes the picture. Only `lowp` may become `mediump`: current hardware
//! has one format for both. Constants may be computed at full precision, and the rounding that a store into a narrower
//! variable may do can be dropped, as drivers drop it.

use glsl_opt_ir::{BinaryOp, ExprId, Module, Op, Precision, UnaryOp};

use crate::walk::Site;

/// The most operands of a node that are compared with a replacement, which keeps time linear.
const MAX_OPERANDS: usize = 64;

/// Whether `replacement`, which has the same value, leaves every operation above `site` at its precision.
pub(super) fn keeps_precisions(module: &Module, site: &Site, replacement: ExprId) -> bool {
    let (mut old, mut new) = (module[site.expr].precision, module[replacement].precision);
    if is_as_good(old, new) {
        return true;
    }
    let is_wide =
        |&ancestor: &ExprId| module[ancestor].op == Op::Construct && module[ancestor].operands.len() > MAX_OPERANDS;
    if old.is_foreign() || new.is_foreign() || site.ancestors.iter().any(is_wide) {
        return false;
    }
    let mut is_constant = is_constant_tree(module, replacement);
    let mut fits_anywhere = new != Precision::NONE || is_small_literal(module, replacement);
    if !is_constant && !fits_anywhere {
        // It would compute at its consumer's precision, which must then be the old one.
        return site.path(module).next().is_some_and(|(parent, index)| {
            module.shares_precision(parent, index) && is_as_good(old, others(module, parent, index).fold(new, join))
        });
    }
    for (parent, index) in site.path(module) {
        if !module.shares_precision(parent, index) {
            return true;
        }
        (old, new) = (others(module, parent, index).fold(old, join), others(module, parent, index).fold(new, join));
        if is_as_good(old, new) {
            return true;
        }
        let mut operands = module[parent].operands.iter().enumerate();
        is_constant &= operands.all(|(other, &operand)| other == index || is_constant_tree(module, operand));
        fits_anywhere &= others(module, parent, index)
            .all(|(other, precision)| precision != Precision::NONE || is_small_literal(module, other));
        let never_rounds = only_moves_values(module, parent);
        if !(is_constant || never_rounds && (fits_anywhere || new.covers(old) || new == Precision::NONE)) {
            return false;
        }
        fits_anywhere &= never_rounds;
        if !module.takes_precision(module[parent].ty) {
            return !module[parent].ty.is_unknown();
        }
    }
    true
}

/// Whether `values`, each of which was held at `old` or its own precision, can meet in one constructor or `?:`.
/// Those without a precision then take that of the others.
pub fn can_share(module: &Module, values: &[ExprId], old: Precision) -> bool {
    let shared = values.iter().fold(Precision::NONE, |shared, &value| shared.join(module[value].precision));
    shared == Precision::NONE
        || shared.covers(old)
        || values.iter().all(|&value| module[value].precision != Precision::NONE || is_small_literal(module, value))
}

/// Whether an operation that ran at `old` may run at `new`.
pub fn is_as_good(old: Precision, new: Precision) -> bool {
    old.same_as(new) || (old, new) == (Precision::LOW, Precision::MEDIUM)
}

/// The other operands that decide the precision of `parent`.
fn others(module: &Module, parent: ExprId, index: usize) -> impl Iterator<Item = (ExprId, Precision)> {
    let operands = module[parent].operands.iter().enumerate();
    operands
        .filter(move |&(other, _)| other != index && module.shares_precision(parent, other))
        .map(|(_, &operand)| (operand, module[operand].precision))
}

fn join(precision: Precision, (_, other): (ExprId, Precision)) -> Precision {
    precision.join(other)
}

/// Whether the node gives the same result at any precision that holds its operands.
fn only_moves_values(module: &Module, expr: ExprId) -> bool {
    let node = &module[expr];
    match node.op {
        Op::Swizzle(_) | Op::Index | Op::Select | Op::Comma | Op::Parens | Op::Unary(UnaryOp::Negate) => true,
        Op::Binary(op) => op.is_comparison(),
        Op::Construct => node.operands.iter().all(|&operand| {
            let ty = module[operand].ty;
            ty.scalar_kind() == node.ty.scalar_kind() || !module.takes_precision(ty)
        }),
        _ => false,
    }
}

/// Made of literals alone, so that compilers evaluate it at full precision.
fn is_constant_tree(module: &Module, expr: ExprId) -> bool {
    !module.any_node(expr, &mut |node| match node.op {
        Op::Constant(_) | Op::Unary(_) | Op::Construct | Op::Swizzle(_) => false,
        Op::Binary(op) => op == BinaryOp::Remainder,
        Op::Builtin(builtin) => !builtin.effects().is_empty(),
        _ => true,
    })
}

/// Whether every value of a tree without a precision is exact even at `lowp`.
fn is_small_literal(module: &Module, expr: ExprId) -> bool {
    let node = &module[expr];
    match node.op {
        _ if !module.takes_precision(node.ty) => true,
        Op::Constant(constant) => module[constant].parts.iter().map(|part| part.as_f64()).all(|value| {
            if node.ty.is_float() { value.abs() <= 2.0 && (value * 256.0).fract() == 0.0 } else { value.abs() < 128.0 }
        }),
        Op::Construct | Op::Select | Op::Swizzle(_) => {
            node.operands.iter().all(|&operand| is_small_literal(module, operand))
        }
        _ => false,
    }
}

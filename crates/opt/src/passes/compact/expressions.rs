//! Shorter spellings of expressions. All are exact.

use glsl_opt_ir::BinaryOp::*;
use glsl_opt_ir::{ExprId, Feature, Op, Operands, Scalar, StepOp, Swizzle, Type, Value, eval};

use crate::cost::parentheses_len;
use crate::edit::Edit;
use crate::passes::algebraic::chain_leftwards;
use crate::passes::vectors::plain_swizzle;
use crate::peephole::Rule::{self, SameValue};
use crate::peephole::lanes::is_prefix;
use crate::peephole::require;

pub fn rules(op: Op) -> &'static [Rule] {
    match op {
        Op::Assign(None) => &[SameValue(compound_assignment)],
        Op::Assign(Some(Add | Subtract)) => &[SameValue(step)],
        Op::Binary(LessEqual | GreaterEqual) => &[SameValue(strict_bound)],
        Op::Binary(And | Or | Xor) => &[SameValue(chain_leftwards)],
        Op::Swizzle(_) => &[SameValue(plain_swizzle)],
        Op::Construct => &[SameValue(cut_by_constructor), SameValue(scalar_swizzle)],
        _ => &[],
    }
}

/// `x=x+y` and `x=y+x` are `x+=y`.
fn compound_assignment(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [target, value] = e.operands(expr, Op::Assign(None))?;
    e.update_of(target, value)?;
    Some(e.add_store(target, value))
}

/// `x+=1` is `++x`, except on a buffer reference.
fn step(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    require(e[expr].ty.is_numeric())?;
    let [target, _] = e.operands(expr, e[expr].op).filter(|&[_, value]| e.is(value, 1.0))?;
    let op = if e[expr].op == Op::Assign(Some(Add)) { StepOp::PreIncrement } else { StepOp::PreDecrement };
    Some(e.module.add_expr(Op::Step(op), &[target], e[expr].ty))
}

/// `i<=3` is `i<4`, on integers.
pub fn strict_bound(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|(op, ..)| matches!(op, LessEqual | GreaterEqual))?;
    // The new bound must fit even `lowp`, and an unsigned one must not wrap.
    let bound = e.constant(right).filter(|bound| bound.as_integer().is_some_and(|it| it.abs() < 99))?;
    require(bound.parts[0] != Scalar::Uint(0))?;
    let one = Value::splat(bound.ty, Scalar::of(bound.ty.scalar_kind()?, 1));
    let (shift, strict) = if op == LessEqual { (Add, Less) } else { (Subtract, Greater) };
    let bound = e.module.add_constant(eval::binary(shift, bound, &one)?);
    Some(e.add_binary(strict, left, bound)).filter(|&new| e.len(new) < e.len(expr))
}

/// `vec4(a,v.xyz)` is `vec4(a,v)`, since a constructor cuts its last argument.
fn cut_by_constructor(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let mut operands = Operands::from_slice(&e[expr].operands);
    let last = operands.last_mut().filter(|_| e[expr].ty.is_vector())?;
    let Op::Swizzle(swizzle) = e[*last].op else { return None };
    let [whole] = e.operands(*last, Op::Swizzle(swizzle)).filter(|&[whole]| e[whole].ty.is_vector())?;
    let given: usize = e[expr].operands.iter().map(|&operand| e[operand].ty.components()).sum();
    require(is_prefix(swizzle) && given >= e[expr].ty.components())?;
    *last = whole;
    Some(e.module.add_expr(Op::Construct, &operands, e[expr].ty))
}

/// `vec3(x)` is `x.xxx`, where scalars have components.
fn scalar_swizzle(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [scalar] = e.operands(expr, Op::Construct).filter(|_| e.allows(Feature::ScalarSwizzle))?;
    let Type::Vector(kind, size) = e[expr].ty else { return None };
    let swizzle = Swizzle::new(&[0; 4][..size.into()]);
    require(e[scalar].ty == Type::Scalar(kind) && kind.bits() >= 32 && e.constant(scalar).is_none())?;
    (parentheses_len(Op::Swizzle(swizzle), 0, e[scalar].op) == 0).then(|| e.module.add_swizzle(scalar, swizzle))
}

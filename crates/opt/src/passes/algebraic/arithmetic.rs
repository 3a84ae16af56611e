//! Identities of the arithmetic and bit operators.

use glsl_opt_ir::BinaryOp::{self, *};
use glsl_opt_ir::{ExprId, Op, Scalar, Type, UnaryOp, Value, eval};

use crate::edit::{Change, Edit};
use crate::peephole::require;

/// Whether `x op constant` is `x`.
fn is_neutral(e: &Edit, op: BinaryOp, x: ExprId, constant: ExprId) -> bool {
    let Some(value) = e.constant(constant) else { return false };
    match op {
        Multiply if !e.is_componentwise(op, x, constant) => is_identity_matrix(value),
        Multiply | Divide => value.is_all(1.0),
        Add | Subtract | BitOr | BitXor | ShiftLeft | ShiftRight => value.is_all(0.0),
        BitAnd => eval::unary(UnaryOp::Complement, value).is_some_and(|rest| rest.is_all(0.0)),
        _ => false,
    }
}

fn is_identity_matrix(value: &Value) -> bool {
    let Type::Matrix { columns, rows, .. } = value.ty else { return false };
    let on_diagonal = |index: usize| index.is_multiple_of(usize::from(rows) + 1);
    columns == rows
        && value.parts.iter().enumerate().all(|(index, part)| part.as_f64() == f64::from(on_diagonal(index)))
}

/// `x+0`, `0+x`, `x-0`, `x*1`, `1*x`, `x/1`, `x|0`, `x^0`, `x&~0` and `x<<0` are `x`. `0-x` is `-x`: inexact.
pub fn neutral_operand(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    match op {
        _ if is_neutral(e, op, left, right) => Some(left),
        Divide | ShiftLeft | ShiftRight => None,
        _ if !is_neutral(e, op, right, left) => None,
        Subtract => e.permits(Change::Rounds, expr).then(|| e.module.add_unary(UnaryOp::Negate, right)),
        _ => Some(right),
    }
}

/// `x+=0` and `x*=1` are `x`.
pub fn neutral_assignment(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let Op::Assign(Some(op)) = e[expr].op else { return None };
    let [target, value] = e.operands(expr, e[expr].op)?;
    require(is_neutral(e, op, target, value))?;
    e.module[e.module.root_variable(target)?].is_ordinary().then_some(target)
}

/// `x*0`, `0*x`, `x&0` and `0<<x` are `0`. So is `0/x`: inexact.
pub fn zero_operand(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let other = match op {
        Multiply | BitAnd if e.is(right, 0.0) => left,
        Divide if e.is(left, 0.0) && e.permits(Change::Rounds, expr) => right,
        Multiply | BitAnd | ShiftLeft | ShiftRight if e.is(left, 0.0) => right,
        _ => return None,
    };
    // Shaders spell NaN as `0./0.` and as `0.*(1./0.)`.
    let is_literal = !e.module.any_node(other, &mut |node| matches!(node.op, Op::Variable(_) | Op::Call(_)));
    require(!is_literal && e.is_pure(other))?;
    e.add_number(e[expr].ty, 0)
}

/// `x*-1`, `-1*x` and `x/-1` are `-x`.
pub fn minus_one(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let x = if e.is(right, -1.0) { left } else { (op == Multiply && e.is(left, -1.0)).then_some(right)? };
    require(e.is_componentwise(op, left, right))?;
    Some(e.module.add_unary(UnaryOp::Negate, x))
}

/// `x-x` and `x^x` are `0`. `x&x` and `x|x` are `x`. Inexact: `x-x` is NaN for an infinity.
pub fn equal_operands(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    require(matches!(op, Subtract | BitXor | BitAnd | BitOr) && e.same(left, right))?;
    if matches!(op, BitAnd | BitOr) { Some(left) } else { e.add_number(e[expr].ty, 0) }
}

/// `~~x` is `x`.
pub fn double_complement(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    e.unary(e.unary(expr, UnaryOp::Complement)?, UnaryOp::Complement)
}

/// `x/4.` is `x*.25`, for powers of two. Speed wants the product, and size the shorter one.
pub fn power_of_two(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let (x, constant) = if op == Multiply && e.constant(left).is_some() { (right, left) } else { (left, right) };
    let value = e.constant(constant).filter(|value| is_modest_power_of_two(value))?;
    require(e.is_componentwise(Multiply, left, right))?;
    let inverse = reciprocal_of(value)?;
    let len = |value| e.context.sizes.constant_len(e.module, value);
    require(if e.context.for_speed() { op == Divide } else { len(&inverse) < len(value) })?;
    // A factor on the left may spare parentheses that a divisor needs.
    require(x == left || !matches!(e[x].op, Op::Binary(Multiply | Divide)))?;
    let inverse = e.module.add_constant(inverse);
    Some(e.add_binary(if op == Divide { Multiply } else { Divide }, x, inverse))
}

pub fn reciprocal_of(value: &Value) -> Option<Value> {
    let kind = value.ty.scalar_kind().filter(|kind| kind.is_float())?;
    eval::binary(Divide, &Value::splat(Type::Scalar(kind), Scalar::of(kind, 1)), value).filter(eval::is_portable)
}

/// Whether each component is a float that scales exactly, and that `mediump` holds with its reciprocal.
pub fn is_modest_power_of_two(value: &Value) -> bool {
    const MANTISSA: u64 = (1 << 52) - 1;
    value
        .parts
        .iter()
        .all(|&part| matches!(part, Scalar::Float(number) if number.to_bits() & MANTISSA == 0 && is_modest(number)))
}

/// Whether a number lies well inside the range of `mediump`.
pub fn is_modest(number: f64) -> bool {
    (1.0 / 8192.0..=8192.0).contains(&number.abs())
}

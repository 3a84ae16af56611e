//! The unary and binary operators.

use std::cmp::Ordering;

use super::scalar::{Real, compare, integer, range, wrap};
use super::{collect, component, linear};
use crate::{BinaryOp, Scalar, ScalarKind, UnaryOp, Value};

pub fn unary(op: UnaryOp, operand: &Value) -> Option<Value> {
    let kind = operand.ty.scalar_kind()?;
    let apply = |&part: &Scalar| match (op, part) {
        (UnaryOp::Not, Scalar::Bool(value)) => Some(Scalar::Bool(!value)),
        (UnaryOp::Plus, _) => Some(part),
        (UnaryOp::Negate, Scalar::Float(value)) => Some(Scalar::Float(-value)),
        (UnaryOp::Negate, _) if kind.is_integer() => Some(wrap(kind, -integer(part))),
        (UnaryOp::Complement, _) if kind.is_integer() => Some(wrap(kind, !integer(part))),
        _ => None,
    };
    collect(operand.ty, operand.parts.iter().map(apply))
}

/// Both operands have the same kind of component, except in a shift.
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    use BinaryOp::*;
    let kind = left.ty.scalar_kind()?;
    if !op.is_shift() && right.ty.scalar_kind() != Some(kind) {
        return None;
    }
    let ty = op.result_type(left.ty, right.ty);
    let pairs = (0..ty.components()).map(|index| (component(left, index), component(right, index)));
    let real = |part| Real::of(kind, part);
    let truth = match op {
        Equal | NotEqual => {
            let equal = left.parts.iter().zip(&right.parts).all(|(&a, &b)| holds(Equal, a, b));
            equal == (op == Equal)
        }
        Less | LessEqual | Greater | GreaterEqual => holds(op, left.parts[0], right.parts[0]),
        And => left.as_bool()? & right.as_bool()?,
        Or => left.as_bool()? | right.as_bool()?,
        Xor => left.as_bool()? ^ right.as_bool()?,
        _ if kind.is_integer() => {
            return collect(ty, pairs.map(|(a, b)| on_integers(op, kind, integer(a), integer(b))));
        }
        _ if !kind.is_float() => return None,
        Multiply if (left.ty.is_matrix() || right.ty.is_matrix()) && !left.ty.is_scalar() && !right.ty.is_scalar() => {
            return linear::product(left, right, ty);
        }
        Add => return collect(ty, pairs.map(|(a, b)| (real(a) + real(b)).part())),
        Subtract => return collect(ty, pairs.map(|(a, b)| (real(a) - real(b)).part())),
        Multiply => return collect(ty, pairs.map(|(a, b)| (real(a) * real(b)).part())),
        Divide => return collect(ty, pairs.map(|(a, b)| (real(a) / real(b)).part())),
        _ => return None,
    };
    Some(Value::bool(truth))
}

/// Whether the comparison `a op b` is true.
#[inline]
pub(super) fn holds(op: BinaryOp, a: Scalar, b: Scalar) -> bool {
    use BinaryOp::*;
    match compare(a, b) {
        Some(Ordering::Less) => matches!(op, Less | LessEqual | NotEqual),
        Some(Ordering::Equal) => matches!(op, Equal | LessEqual | GreaterEqual),
        Some(Ordering::Greater) => matches!(op, Greater | GreaterEqual | NotEqual),
        None => op == NotEqual,
    }
}

fn on_integers(op: BinaryOp, kind: ScalarKind, a: i128, b: i128) -> Option<Scalar> {
    let shift = || (0..kind.bits().into()).contains(&b).then_some(b);
    let exact = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.checked_div(b).filter(|quotient| range(kind).contains(quotient))?,
        BinaryOp::Remainder if a >= 0 && b > 0 => a % b,
        BinaryOp::ShiftLeft => a << shift()?,
        BinaryOp::ShiftRight => a >> shift()?,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        _ => return None,
    };
    Some(wrap(kind, exact))
}

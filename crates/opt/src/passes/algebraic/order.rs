//! Signs and the order of operands. Only turning a difference around is inexact: it flips the sign of a zero.

use glsl_opt_ir::BinaryOp::{self, *};
use glsl_opt_ir::{Builtin, ExprId, Op, UnaryOp};

use crate::cost::parentheses_len;
use crate::edit::Edit;
use crate::peephole::require;

/// `- -x` is `x`, `-(a-b)` is `b-a`, `-(a*2.)` is `a*-2.`, and `-(a*b)` is `-a*b`.
pub fn absorb_negation(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let inner = e.unary(expr, UnaryOp::Negate)?;
    if let Some(free) = e.negative_for_free(inner) {
        return Some(free);
    }
    let (op, left, right) = e.any_binary(inner).filter(|_| e.passes_sign(inner))?;
    if (op == Multiply || !e.has_signed_zero(right))
        && let Some(right) = e.negative_constant(right)
    {
        return Some(e.add_binary(op, left, right));
    }
    let left = e.module.add_unary(UnaryOp::Negate, left);
    Some(e.add_binary(op, left, right))
}

/// `-min(-a,-b)` is `max(a,b)`, on floats.
pub fn opposite_extreme(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    const REACH: u32 = 4;
    let inner = e.unary(expr, UnaryOp::Negate).filter(|&inner| e[inner].ty.is_float())?;
    negated_extreme(e, inner, REACH).filter(|&new| e.len(new) < e.len(expr))
}

fn negated_extreme(e: &mut Edit, expr: ExprId, reach: u32) -> Option<ExprId> {
    let opposite = match e[expr].op {
        Op::Builtin(Builtin::Min) if reach > 0 => Builtin::Max,
        Op::Builtin(Builtin::Max) if reach > 0 => Builtin::Min,
        _ => return None,
    };
    let operands: [ExprId; 2] = e.operands(expr, e[expr].op)?;
    let negated = operands.map(|operand| {
        let free = e.without_sign(operand).or_else(|| negated_extreme(e, operand, reach - 1));
        free.unwrap_or_else(|| e.module.add_unary(UnaryOp::Negate, operand))
    });
    e.add_call(opposite, &negated)
}

fn other_sign(op: BinaryOp) -> BinaryOp {
    if op == Add { Subtract } else { Add }
}

/// `a+-b` is `a-b`, `a-b*-c` is `a+b*c`, and `-a+b` is `b-a`.
pub fn sign_into_sum(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    if let Some(right) = e.term_without_sign(right) {
        return Some(e.add_binary(other_sign(op), left, right));
    }
    require(op == Add)?;
    let left = e.term_without_sign(left).filter(|_| e.commute(left, right))?;
    Some(e.add_binary(Subtract, right, left))
}

/// `x+=-y` is `x-=y`.
pub fn sign_into_assignment(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let Op::Assign(Some(op @ (Add | Subtract))) = e[expr].op else { return None };
    let [target, value] = e.operands(expr, e[expr].op)?;
    let value = e.term_without_sign(value)?;
    Some(e.module.add_expr(Op::Assign(Some(other_sign(op))), &[target, value], e[expr].ty))
}

/// `-a*-b` is `a*b`, and `-a*(b-c)` is `a*(c-b)`.
pub fn cancel_signs(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|_| e.passes_sign(expr))?;
    let (left, right) = match e.without_sign(right) {
        Some(right) => (e.negative_for_free(left)?, right),
        None => (e.without_sign(left)?, e.negative_for_free(right)?),
    };
    Some(e.add_binary(op, left, right))
}

/// `-a<-b` is `a>b`, and `-a<0.` is `a>0.`, on floats.
pub fn compare_without_signs(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let left = e.unary(left, UnaryOp::Negate).filter(|&left| e[left].ty.is_float())?;
    let right = if e.is(right, 0.0) { right } else { e.without_sign(right)? };
    let mirrored = match op {
        Less => Greater,
        LessEqual => GreaterEqual,
        Greater => Less,
        _ => LessEqual,
    };
    Some(e.add_binary(mirrored, left, right))
}

/// `a*(b*c)` is `b*c*a`, `a+(b-c)` is `b-c+a`, and `a-(b-c)` is `c-b+a`.
pub fn drop_parentheses(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|(op, ..)| !op.is_shift())?;
    let needed = |first: ExprId, second: ExprId| {
        parentheses_len(Op::Binary(op), 0, e[first].op) + parentheses_len(Op::Binary(op), 1, e[second].op)
    };
    require(matches!(e[right].op, Op::Binary(_)) && needed(right, left) < needed(left, right))?;
    require(e.is_componentwise(op, left, right) && e.commute(left, right))?;
    if op != Subtract {
        return Some(e.add_binary(op, right, left));
    }
    let hides_zero = e.constant(left).is_some() && !e.has_signed_zero(left);
    let right = e.negative_for_free(right).or_else(|| hides_zero.then(|| e.turned(right))?)?;
    Some(e.add_binary(Add, right, left))
}

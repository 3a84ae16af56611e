//! Signs and the order of operands. All rules are exact: no operation gets other operands than it had.

use glsl_opt_ir::BinaryOp::{self, *};
use glsl_opt_ir::{ExprId, Op, UnaryOp};

use crate::cost::parentheses_len;
use crate::peephole::{Edit, negative_of, require};

/// `- -x` is `x`, `-(a-b)` is `b-a`, `-(a*2.)` is `a*-2.`, and `-(a*b)` is `-a*b`.
pub fn absorb_negation(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let inner = e.unary(expr, UnaryOp::Negate).filter(|_| e.may_reshape(expr))?;
    if let Some(free) = e.negative_for_free(inner) {
        return Some(free);
    }
    let (op, left, right) = e.any_binary(inner).filter(|_| e.passes_sign(inner))?;
    if let Some(value) = e.constant(right) {
        let right = e.module.add_constant(negative_of(value)?);
        return Some(e.add_binary(op, left, right));
    }
    let left = e.module.add_unary(UnaryOp::Negate, left);
    Some(e.add_binary(op, left, right))
}

fn other_sign(op: BinaryOp) -> BinaryOp {
    if op == Add { Subtract } else { Add }
}

/// `a+-b` is `a-b`, `a-b*-c` is `a+b*c`, and `-a+b` is `b-a`.
pub fn sign_into_sum(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|_| e.may_reshape(expr))?;
    if let Some(right) = e.without_sign(right) {
        return Some(e.add_binary(other_sign(op), left, right));
    }
    require(op == Add)?;
    let left = e.without_sign(left).filter(|_| e.commute(left, right))?;
    Some(e.add_binary(Subtract, right, left))
}

/// `x+=-y` is `x-=y`.
pub fn sign_into_assignment(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let Op::Assign(Some(op @ (Add | Subtract))) = e[expr].op else { return None };
    let [target, value] = e.operands(expr, e[expr].op).filter(|_| e.may_reshape(expr))?;
    let value = e.without_sign(value)?;
    Some(e.module.add_expr(Op::Assign(Some(other_sign(op))), &[target, value], e[expr].ty))
}

/// `-a*-b` is `a*b`, and `-a*(b-c)` is `a*(c-b)`.
pub fn cancel_signs(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|_| e.passes_sign(expr) && e.may_reshape(expr))?;
    let (left, right) = match e.without_sign(right) {
        Some(right) => (e.negative_for_free(left)?, right),
        None => (e.without_sign(left)?, e.negative_for_free(right)?),
    };
    Some(e.add_binary(op, left, right))
}

/// `-a<-b` is `a>b`, and `-a<0.` is `a>0.`, on floats.
pub fn compare_without_signs(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let left = e.unary(left, UnaryOp::Negate).filter(|&left| e[left].ty.is_float() && e.may_reshape(left))?;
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
    require(e.is_componentwise(op, left, right) && e.may_reshape(expr) && e.commute(left, right))?;
    if op != Subtract {
        return Some(e.add_binary(op, right, left));
    }
    let right = e.negative_for_free(right)?;
    Some(e.add_binary(Add, right, left))
}

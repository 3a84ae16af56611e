//! Identities of comparisons, logical operators and `?:`.

use glsl_opt_ir::BinaryOp::*;
use glsl_opt_ir::{ExprId, Op, Operands, Precision, Role, Type, UnaryOp, Value, eval};

use crate::analysis::effects::Effect;
use crate::edit::{Edit, can_share, is_as_good};
use crate::peephole::require;

/// `!!a` is `a`, `!(a==b)` is `a!=b`, `!(!a&&!b)` is `a||b`: exact. `!(a<b)` is `a>=b`: inexact.
pub fn absorb_not(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    e.opposite_for_free(e.unary(expr, UnaryOp::Not)?)
}

/// `a&&true`, `a||false`, `a^^false` and `a==true` are `a`; `a^^true` is `!a`; `a&&false` is `false`. Exact.
pub fn constant_operand(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let (constant, other) = if e.truth(left).is_some() { (left, right) } else { (right, left) };
    match (op, e.truth(constant)?) {
        (And | Equal, true) | (Or | Xor | NotEqual, false) => Some(other),
        (And | Or, _) => (constant == left || e.is_pure(other)).then_some(constant),
        _ => Some(e.opposite(other)),
    }
}

/// `a&&a` and `a||a` are `a`; `a^^a` and `a&&!a` are `false`; `a||!a` is `true`. Exact.
pub fn equal_operands(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    if e.same(left, right) {
        return if op == Xor { e.add_number(Type::BOOL, 0) } else { Some(left) };
    }
    require(contradict(e, left, right))?;
    e.add_number(Type::BOOL, u8::from(op != And))
}

/// Whether one is the other with a `!`.
fn contradict(e: &Edit, a: ExprId, b: ExprId) -> bool {
    let denies = |a, b| e.unary(a, UnaryOp::Not).is_some_and(|a| e.same(a, b));
    denies(a, b) || denies(b, a)
}

/// `!a&&!b` is `!(a||b)`, where that saves an operation or parentheses. Exact.
pub fn fewer_nots(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|(op, ..)| *op != Xor)?;
    let (left, right) = (e.unary(left, UnaryOp::Not)?, e.unary(right, UnaryOp::Not)?);
    let inner = e.add_binary(if op == And { Or } else { And }, left, right);
    let new = e.module.add_unary(UnaryOp::Not, inner);
    (e.context.for_speed() || e.len(new) < e.len(expr)).then_some(new)
}

/// `a&&(b&&c)` is `a&&b&&c`. Exact.
pub fn chain_leftwards(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, a, rest) = e.any_binary(expr)?;
    let [b, c] = e.binary(rest, op)?;
    let first = e.add_binary(op, a, b);
    Some(e.add_binary(op, first, c))
}

/// `x==x` is `true` and `x<x` is `false`. Inexact: on floats they detect NaN.
pub fn compare_with_itself(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    require(e[left].ty.is_basic() && e.same(left, right))?;
    e.add_number(Type::BOOL, u8::from(matches!(op, Equal | LessEqual | GreaterEqual)))
}

/// `(c?1.:0.)>.5` and `float(c)!=0.` are `c`. Exact.
pub fn compare_choice(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let bound = e.constant(right)?;
    let (condition, arms) = match e.operands(left, Op::Construct) {
        Some([condition]) if e[condition].ty == Type::BOOL => {
            let converted = |truth| eval::construct(e[left].ty, &[&Value::bool(truth)]);
            (condition, [converted(true)?, converted(false)?])
        }
        _ => {
            let [condition, then, otherwise] = e.operands(left, Op::Select)?;
            (condition, [e.constant(then)?.clone(), e.constant(otherwise)?.clone()])
        }
    };
    let [then, otherwise] = arms.map(|arm| eval::binary(op, &arm, bound));
    let (then, otherwise) = (e.module.add_constant(then?), e.module.add_constant(otherwise?));
    Some(e.add_select(condition, then, otherwise))
}

/// `c?x:x` is `x`, and `c?(c?x:y):z` is `c?x:z`. Exact.
pub fn trivial_choice(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [condition, then, otherwise] = e.operands(expr, Op::Select)?;
    if e.module.same_value(then, otherwise) {
        return e.is_pure(condition).then_some(then);
    }
    let retested = |arm| e.operands::<3>(arm, Op::Select).filter(|inner| e.same(inner[0], condition));
    let arms = [retested(then).map_or(then, |inner| inner[1]), retested(otherwise).map_or(otherwise, |inner| inner[2])];
    require(arms != [then, otherwise] && can_share(e.module, &arms, e[expr].precision))?;
    Some(e.add_select(condition, arms[0], arms[1]))
}

/// `a&&c?x:c?y:z` and `a&&c?x:!a&&c?y:z` are `c?a?x:y:z`. Exact.
pub fn test_once(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [both, x, rest] = e.operands(expr, Op::Select)?;
    let ([left, right], [second, y, z]) = (e.binary(both, And)?, e.operands(rest, Op::Select)?);
    let is_shared = |&[own, shared]: &[ExprId; 2]| {
        let holds = |[other, same]: [ExprId; 2]| e.same(same, shared) && contradict(e, own, other);
        e.same(second, shared) || e.binary(second, And).is_some_and(|[a, b]| holds([a, b]) || holds([b, a]))
    };
    let [own, shared] = [[left, right], [right, left]].into_iter().find(is_shared)?;
    let effects = e.context.effects.of_expr(e.module, both);
    require(effects.is_pure() && !effects.flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW))?;
    require(can_share(e.module, &[x, y], e[expr].precision))?;
    let inner = e.add_select(own, x, y);
    Some(e.add_select(shared, inner, z))
}

/// `c?a:false` is `c&&a`, `c?true:b` is `c||b`, `c?false:b` is `!c&&b`, and `c?a:true` is `!c||a`. Exact.
pub fn choice_of_truths(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [condition, then, otherwise] = e.operands(expr, Op::Select)?;
    let (op, negated, other) = match (e.truth(then), e.truth(otherwise)) {
        (_, Some(false)) => (And, false, then),
        (Some(true), _) => (Or, false, otherwise),
        (Some(false), _) => (And, true, otherwise),
        (_, Some(true)) => (Or, true, then),
        _ => return None,
    };
    let condition = if negated { e.opposite(condition) } else { condition };
    Some(e.add_binary(op, condition, other))
}

/// `!c?a:b` is `c?b:a`, and `i<=n?a:b` is `i>n?b:a`. Exact, but for orderings of floats.
pub fn swap_arms(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [condition, then, otherwise] = e.operands(expr, Op::Select)?;
    let opposite = e.shorter_opposite(condition)?;
    Some(e.add_select(opposite, otherwise, then))
}

/// `c?f(a,x):f(b,x)` is `f(c?a:b,x)`, for operators, constructors and built-ins too. Exact.
pub fn share_arms(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [condition, then, otherwise] = e.operands(expr, Op::Select)?;
    let op = e[then].op;
    require(op == e[otherwise].op && e[then].operands.len() == e[otherwise].operands.len())?;
    require(matches!(
        op,
        Op::Binary(_) | Op::Unary(_) | Op::Construct | Op::Builtin(_) | Op::Call(_) | Op::Swizzle(_)
    ))?;
    let pairs = e[then].operands.iter().copied().zip(e[otherwise].operands.iter().copied());
    let mut differing = pairs.enumerate().filter(|&(_, (a, b))| !e.module.same_value(a, b));
    let (index, (a, b)) = differing.next().filter(|_| differing.next().is_none())?;
    require(
        e[a].ty == e[b].ty && e[a].ty.is_basic() && matches!(e.module.role(then, index), Role::Value | Role::Base),
    )?;
    require(e[then].operands.iter().all(|&operand| !e[operand].ty.is_unknown()))?;
    let effects = e.context.effects.of_expr(e.module, expr);
    require(effects.is_pure() && !effects.flags.intersects(Effect::CONVERGENT | Effect::MARKS_CONSUMER))?;
    require(can_share(e.module, &[a, b], Precision::HIGH))?;

    let mut operands = Operands::from_slice(&e[then].operands);
    operands[index] = e.add_select(condition, a, b);
    let new = e.module.add_expr(op, &operands, e[expr].ty);
    let computes_at = |node| e.module.operation_precision(node);
    require([then, otherwise].iter().all(|&arm| is_as_good(computes_at(arm), computes_at(new))))?;
    (e.len(new) < e.len(expr)).then_some(new)
}

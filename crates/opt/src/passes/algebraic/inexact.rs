//! Rules that change which operations run, and with that how floats round.

use glsl_opt_ir::BinaryOp::{self, *};
use glsl_opt_ir::{Builtin, ExprId, Precision, Value, eval};

use super::arithmetic::{is_modest, is_modest_power_of_two, reciprocal_of};
use crate::edit::{Change, Edit};
use crate::peephole::require;

/// A chain of one kind of operator with a constant at its end: `rest op constant`, or `constant op rest`.
struct Split {
    rest: ExprId,
    constant: Value,
    /// Whether `rest` is subtracted, or is the divisor.
    inverts_rest: bool,
    inverts_constant: bool,
}

fn split(e: &Edit, expr: ExprId, plain: BinaryOp, inverse: Option<BinaryOp>) -> Option<Split> {
    let (op, left, right) = e.any_binary(expr).filter(|&(op, ..)| op == plain || Some(op) == inverse)?;
    require(e.is_componentwise(op, left, right) && !e[expr].ty.is_matrix())?;
    let (rest, constant) = if e.constant(right).is_some() { (left, right) } else { (right, left) };
    let (inverts_rest, inverts_constant) = (op != plain && rest == right, op != plain && rest == left);
    Some(Split { rest, constant: e.constant(constant)?.clone(), inverts_rest, inverts_constant })
}

/// Joins the constant of `expr` with that of its other operand.
fn join_constants(e: &mut Edit, expr: ExprId, plain: BinaryOp, inverse: Option<BinaryOp>) -> Option<ExprId> {
    let outer = split(e, expr, plain, inverse)?;
    let inner = split(e, outer.rest, plain, inverse)?;
    // Both steps go the same way, so that the first cannot overflow or underflow alone.
    let grows = |each: &Split| each.constant.as_splat().map(|it| (it.as_f64().abs() >= 1.0) != each.inverts_constant);
    let scales_exactly = plain == Multiply
        && [&outer, &inner].iter().all(|each| !each.inverts_rest)
        && [&outer, &inner].iter().any(|each| is_modest_power_of_two(&each.constant))
        && grows(&outer).is_some_and(|outer| grows(&inner) == Some(outer));
    require(scales_exactly || e.permits(Change::Rounds, expr))?;
    let inverts_rest = inner.inverts_rest != outer.inverts_rest;
    let inverts_inner = inner.inverts_constant != outer.inverts_rest;
    // An exact result keeps a division by what is not a power of two.
    let divides =
        |each: &Split, inverted: bool| inverted && plain == Multiply && !is_modest_power_of_two(&each.constant);
    let (first, second) = (&inner.constant, &outer.constant);
    let (constant, inverts_constant) = match (inverts_inner, outer.inverts_constant) {
        (false, false) | (true, true) => (eval::binary(plain, first, second)?, inverts_inner),
        (true, false) if divides(&inner, true) && !inverts_rest => (eval::binary(inverse?, first, second)?, true),
        (true, false) => (eval::binary(inverse?, second, first)?, false),
        (false, true) if divides(&outer, true) && !inverts_rest => (eval::binary(inverse?, second, first)?, true),
        (false, true) => (eval::binary(inverse?, first, second)?, false),
    };
    require(is_usable(e, expr, &constant) && !(inverts_rest && inverts_constant))?;
    let constant = e.module.add_constant(constant);
    let new = match (inverts_rest, inverts_constant) {
        (true, _) => e.add_binary(inverse?, constant, inner.rest),
        (_, true) => e.add_binary(inverse?, inner.rest, constant),
        _ => e.add_binary(plain, inner.rest, constant),
    };
    (e.context.for_speed() || e.len(new) <= e.len(expr)).then_some(new)
}

/// Whether a new constant keeps its value at the precision of `expr`.
fn is_usable(e: &Edit, expr: ExprId, constant: &Value) -> bool {
    let mut numbers = constant.parts.iter().map(|part| part.as_f64());
    eval::is_portable(constant)
        && (matches!(e[expr].precision, Precision::NONE | Precision::HIGH)
            || numbers.all(|number| number == 0.0 || is_modest(number)))
}

/// `(x op c) op y` is `(x op y) op c` where `y` has a constant too, so that the two meet.
fn bring_together(e: &mut Edit, expr: ExprId, op: BinaryOp) -> Option<ExprId> {
    let [left, right] = e.binary(expr, op).filter(|_| e.permits(Change::Rounds, expr))?;
    require(e.is_componentwise(op, left, right))?;
    let first = split(e, left, op, None);
    let (x, y, constant) = match (e.constant(right), first) {
        (None, Some(first)) => {
            let second = split(e, right, op, None)?;
            (first.rest, second.rest, eval::binary(op, &first.constant, &second.constant)?)
        }
        (Some(last), None) => {
            let [a, b] = e.binary(left, op).filter(|&[a, b]| e.is_componentwise(op, a, b))?;
            match split(e, a, op, None) {
                Some(first) => (first.rest, b, eval::binary(op, &first.constant, last)?),
                None => {
                    split(e, b, op, None).and_then(|it| Some((a, it.rest, eval::binary(op, &it.constant, last)?)))?
                }
            }
        }
        _ => return None,
    };
    require(e[x].precision.same_as(e[y].precision) && is_usable(e, expr, &constant))?;
    let (variable, constant) = (e.add_binary(op, x, y), e.module.add_constant(constant));
    let new = e.add_binary(op, variable, constant);
    (e.context.for_speed() || e.len(new) <= e.len(expr)).then_some(new)
}

/// `x+1+2` is `x+3`, and `x+1+y+2` is `x+y+3`; likewise with `&`, `|` and `^`. Inexact.
pub fn gather_terms(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, ..) = e.any_binary(expr).filter(|(op, ..)| !op.is_shift())?;
    match op {
        Add | Subtract => join_constants(e, expr, Add, Some(Subtract)).or_else(|| bring_together(e, expr, Add)),
        _ => join_constants(e, expr, op, None),
    }
}

/// `x*3*5` is `x*15`, and `x*3*y*5` is `x*y*15`. Inexact, unless one of two adjacent factors is a power of two.
pub fn gather_factors(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let inverse = e[expr].ty.is_float().then_some(Divide);
    join_constants(e, expr, Multiply, inverse).or_else(|| bring_together(e, expr, Multiply))
}

/// `1/(1/x)` is `x`, `a/(1/x)` is `a*x`, `1/sqrt(x)` is `inversesqrt(x)`, and for speed `x/5.` is `x*.2`. Inexact.
pub fn reciprocal(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [left, right] = e.binary(expr, Divide).filter(|_| e[expr].ty.is_float())?;
    require(!e[expr].ty.is_matrix())?;
    let inverse = if let Some([_, x]) = e.binary(right, Divide).filter(|&[one, _]| e.is(one, 1.0)) {
        e.widen(x, e[right].ty)?
    } else if let Some([x]) = e.call(right, Builtin::Sqrt).filter(|_| e.is(left, 1.0) || e.context.for_speed()) {
        e.add_call(Builtin::InverseSqrt, &[x])?
    } else if let Some([x]) = e.call(right, Builtin::InverseSqrt) {
        e.add_call(Builtin::Sqrt, &[x])?
    } else if let Some([_]) = e.call(right, Builtin::Length).filter(|&[x]| e.same(left, x)) {
        return e.add_call(Builtin::Normalize, &[left]);
    } else {
        let inverse = reciprocal_of(e.constant(right)?).filter(|inverse| is_usable(e, expr, inverse))?;
        let inverse = e.module.add_constant(inverse);
        (e.context.for_speed() || e.len(inverse) < e.len(right)).then_some(inverse)?
    };
    Some(e.add_binary(Multiply, left, inverse))
}

/// `a*(1/x)` is `a/x`, and `v*inversesqrt(dot(v,v))` is `normalize(v)`. Inexact.
pub fn times_reciprocal(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [left, right] = e.binary(expr, Multiply).filter(|_| e[expr].ty.is_float())?;
    require(e.is_componentwise(Multiply, left, right))?;
    [(left, right), (right, left)].into_iter().find_map(|(a, factor)| {
        if let Some([square]) = e.call(factor, Builtin::InverseSqrt) {
            require(e.call::<2>(square, Builtin::Dot)?.iter().all(|&v| e.same(v, a)))?;
            return e.add_call(Builtin::Normalize, &[a]);
        }
        let [one, x] = e.binary(factor, Divide)?;
        // One reciprocal and a product of vectors is cheaper than a division of each component.
        require(e.is(one, 1.0) && (!e.context.for_speed() || e[a].ty.components() <= e[x].ty.components()))?;
        require(e[factor].precision.same_as(e[expr].precision) && e.commute(a, x))?;
        Some(e.add_binary(Divide, a, x))
    })
}

/// `a+(b-a)*t` and `a*(1-t)+b*t` are `mix(a,b,t)`. Inexact.
pub fn interpolation(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [left, right] = e.binary(expr, Add).filter(|_| e[expr].ty.is_float())?;
    let factors = |e: &Edit, product| {
        let [a, b] = e.binary(product, Multiply).filter(|_| e[product].precision.same_as(e[expr].precision))?;
        e.is_componentwise(Multiply, a, b).then_some([(a, b), (b, a)])
    };
    let (a, b, t) = [(left, right), (right, left)].into_iter().find_map(|(start, rest)| {
        factors(e, rest)?.into_iter().find_map(|(factor, t)| match e.binary(factor, Subtract) {
            Some([b, a]) if e.same(a, start) => Some((start, b, t)),
            _ => factors(e, start)?.into_iter().find_map(|(a, weight)| {
                let [one, same_t] = e.binary(weight, Subtract)?;
                (e.is(one, 1.0) && e.same(same_t, t)).then_some((a, factor, t))
            }),
        })
    })?;
    let new = e.add_call(Builtin::Mix, &[a, b, t]).filter(|_| e.is_pure(expr))?;
    (e.context.for_speed() || e.len(new) < e.len(expr)).then_some(new)
}

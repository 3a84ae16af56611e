//! Sums and chains of products that need fewer operations in another order. All rules are inexact.

use glsl_opt_ir::BinaryOp::{Add, Multiply};
use glsl_opt_ir::{Builtin, ExprId, Op, Scalar, Type};

use crate::edit::Edit;
use crate::peephole::lanes::{Lane, Lanes};
use crate::peephole::require;

/// Whether every part computes at the precision of the whole, so that operands may change places.
fn are_level(e: &Edit, whole: ExprId, parts: &[ExprId]) -> bool {
    parts.iter().all(|&part| e[part].precision.same_as(e[whole].precision) || e.constant(part).is_some())
}

/// `m*n*v` is `m*(n*v)` for two matrices and a vector, for speed.
pub fn vector_first(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [product, v] = e.binary(expr, Multiply).filter(|_| e.context.for_speed())?;
    let [m, n] = e.binary(product, Multiply)?;
    require(e[m].ty.is_matrix() && e[n].ty.is_matrix() && e[v].ty.is_vector() && are_level(e, expr, &[product, n]))?;
    let inner = e.add_binary(Multiply, n, v);
    Some(e.add_binary(Multiply, m, inner))
}

/// `k*a+k*b` is `k*(a+b)`, where that is shorter or has fewer operations.
pub fn common_factor(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr)?;
    let factors = |product| {
        let [a, b] = e.binary(product, Multiply).filter(|&[a, b]| e.is_componentwise(Multiply, a, b))?;
        Some([(a, b), (b, a)])
    };
    let (first, second) = (factors(left)?, factors(right)?);
    let (k, a, b) =
        first.into_iter().find_map(|(k, a)| second.into_iter().find(|it| e.same(k, it.0)).map(|(_, b)| (k, a, b)))?;
    require(!e[expr].ty.is_matrix() && are_level(e, expr, &[k, a, b]) && e.is_pure(expr))?;
    let sum = e.add_binary(op, a, b);
    let new = e.add_binary(Multiply, k, sum);
    (e.cost(new) < e.cost(expr) && !(e.context.for_speed() && e.if_cheaper(expr, new).is_some())).then_some(new)
}

/// `v.x*.3+v.y*.6+v.z*.1` is `dot(v,vec3(.3,.6,.1))`, and `v.x*w.x+v.y*w.y` is `dot(v,w)`.
pub fn dot_product(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    require(e[expr].ty == Type::FLOAT)?;
    let [rest, last] = e.binary(expr, Add)?;
    let (mut left, mut right) = start_of_sum(e, expr, rest)?;
    let (a, b) = term(e, expr, last)?;
    let (a, b) = if is_sibling(e, left[0], a) { (a, b) } else { (b, a) };
    require(left.len() < 4 && is_sibling(e, left[0], a) && is_sibling(e, right[0], b) && e.is_pure(expr))?;
    left.push(a);
    right.push(b);
    let (ty, precision) = (Type::vector(e[expr].ty.scalar_kind()?, left.len()), e[expr].precision);
    let (left, right) = (e.assemble(&left, ty, precision, 0)?, e.assemble(&right, ty, precision, 0)?);
    let right = e.module.duplicate(right);
    e.add_call(Builtin::Dot, &[left, right]).filter(|&new| e.cost(new) < e.cost(expr))
}

/// The factors of one term, or of all terms in a `dot`.
fn start_of_sum(e: &Edit, sum: ExprId, start: ExprId) -> Option<(Lanes, Lanes)> {
    let Some([a, b]) = e.call(start, Builtin::Dot) else {
        return term(e, sum, start).map(|(a, b)| ([a].into_iter().collect(), [b].into_iter().collect()));
    };
    let (left, right) = (e.unconverted_lanes(a)?, e.unconverted_lanes(b)?);
    let is_uniform = |lanes: &Lanes| lanes.iter().all(|&lane| is_sibling(e, lanes[0], lane));
    (are_level(e, sum, &[a, b]) && is_uniform(&left) && is_uniform(&right)).then_some((left, right))
}

/// The factors of a term that multiplies components of vectors or numbers. A lone component has the factor 1.
fn term(e: &Edit, sum: ExprId, term: ExprId) -> Option<(Lane, Lane)> {
    let lane = |factor: ExprId| {
        require(matches!(e[factor].op, Op::Swizzle(_) | Op::Constant(_)) && are_level(e, sum, &[factor]))?;
        e.unconverted_lanes(factor).map(|lanes| lanes[0])
    };
    match e.binary(term, Multiply) {
        Some([a, b]) => Some((lane(a)?, lane(b)?)),
        None => Some((lane(term)?, Lane::Number(Scalar::Float(1.0)))),
    }
}

/// Whether both are numbers, or components of one vector.
fn is_sibling(e: &Edit, a: Lane, b: Lane) -> bool {
    match (a, b) {
        (Lane::Number(_), Lane::Number(_)) => true,
        (Lane::Of(a, _), Lane::Of(b, _)) => e[a].ty.is_vector() && e.module.same_value(a, b),
        _ => false,
    }
}

//! `o=v*a*w*b;` becomes `o=a*b*v*w;`, and `a*x*x+b*x+c` becomes `c+(b+a*x)*x`.
//!
//! A GPU does such arithmetic with fewer instructions in another form, which drivers do not find. All of it is inexact.
//! It runs after `cse`, since a new order would hide what two trees share.

use glsl_opt_ir::BinaryOp::*;
use glsl_opt_ir::{Builtin, ExprId, Module, Op, UnaryOp};
use smallvec::SmallVec;

use crate::context::Context;
use crate::edit::Edit;
use crate::hardware::{weigh, weight_of};
use crate::peephole::Rule::{self, Rounds};
use crate::peephole::chains::{Chain, Link};
use crate::peephole::{self, RuleSet, require};

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.settings.fast_math && peephole::apply(module, context, RuleSet::Regroup, rules)
}

fn rules(op: Op) -> &'static [Rule] {
    match op {
        Op::Binary(Multiply | Divide) => &[Rounds(product)],
        Op::Binary(Add | Subtract) => &[Rounds(complement_of_test), Rounds(factored_sum), Rounds(sum)],
        Op::Binary(Less | LessEqual | Greater | GreaterEqual) => &[Rounds(compare_squares)],
        Op::Builtin(Builtin::Step) => &[Rounds(step_as_test)],
        Op::Builtin(Builtin::Smoothstep) => &[Rounds(centred_smoothstep)],
        _ => &[],
    }
}

/// `v*a*w*b` is `a*b*v*w`, and `x*u*k` is `k*u*x` for a uniform `u`.
fn product(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let factors = e.may_regroup(expr).then(|| e.chain(expr, Multiply))?.filter(|factors| factors.len() > 2)?;
    e.rechain(factors, Multiply).and_then(|new| e.if_cheaper(new, expr))
}

/// `v+a+b` is `a+b+v`, and `a*b+c*d+x` is `x+a*b+c*d`, in which both products fuse.
fn sum(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let terms = e.may_regroup(expr).then(|| e.chain(expr, Add))?.filter(|terms| terms.len() > 2)?;
    let new = e.rechain(terms, Add)?;
    // Drivers share equal components of unequal vector sums, which a new order may hide. So it must gain more.
    let margin = if e[expr].ty.is_vector() { weight_of(2) - 1 } else { 0 };
    (weigh(e.module, new).0 + margin < weigh(e.module, expr).0).then_some(new)
}

/// `s+v*a+v*b` is `s+(a+b)*v`. Done again on the inner sum, it gives a polynomial its Horner form.
fn factored_sum(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let terms = e.may_regroup(expr).then(|| e.chain(expr, Add))??;
    let products: SmallVec<[Chain; 4]> =
        terms.iter().map(|term| e.chain(term.expr, Multiply)).collect::<Option<_>>()?;
    let place = |e: &Edit, factors: &Chain, of: Link| {
        factors.iter().position(|it| it.is_inverse == of.is_inverse && e.module.same_value(it.expr, of.expr))
    };
    let count = |factor: Link| products.iter().filter(|factors| place(e, factors, factor).is_some()).count();
    let mut common = products.iter().flatten().copied().max_by_key(|&it| count(it)).filter(|&it| count(it) > 1)?;
    let (mut outer, mut inner) = (Chain::new(), Chain::new());
    for (term, mut factors) in terms.into_iter().zip(products) {
        let Some(index) = place(e, &factors, common) else {
            outer.push(term);
            continue;
        };
        // In `x*x` the one that was counted may be the one that stays.
        common = factors.remove(index);
        let rest = if factors.is_empty() { e.add_number(e[common.expr].ty, 1) } else { e.rechain(factors, Multiply) };
        inner.push(Link { expr: rest?, ..term });
    }
    let inner = Link { expr: e.rechain(inner, Add)?, is_inverse: false };
    outer.push(Link { expr: e.rechain(Chain::from_slice(&[inner, common]), Multiply)?, is_inverse: false });
    e.rechain(outer, Add).and_then(|new| e.if_cheaper(new, expr))
}

/// `length(v)<2.` is `dot(v,v)<4.`.
fn compare_squares(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (op, left, right) = e.any_binary(expr).filter(|&(_, left, _)| e.may_regroup(left))?;
    require(e.number(right).is_some_and(|bound| (1e-6..1e6).contains(&bound)))?;
    let v = match e.call(left, Builtin::Distance) {
        Some([a, b]) => e.add_binary(Subtract, a, b),
        None => e.call::<1>(left, Builtin::Length)?[0],
    };
    let [same_v, same_bound] = [v, right].map(|it| e.module.duplicate(it));
    let (square, bound) = (e.add_call(Builtin::Dot, &[v, same_v])?, e.add_binary(Multiply, right, same_bound));
    Some(e.add_binary(op, square, bound))
}

/// `step(k,x)` is `float(x>=k)`. A driver then chooses where it would multiply or `mix`.
fn step_as_test(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [edge, x] = e.call(expr, Builtin::Step).filter(|_| e.may_regroup(expr))?;
    let edge = e.widen(edge, e[x].ty)?;
    let test = match e[x].ty.is_scalar() {
        true => e.add_binary(GreaterEqual, x, edge),
        false => e.add_call(Builtin::GreaterThanEqual, &[x, edge])?,
    };
    Some(e.module.add_expr(Op::Construct, &[test], e[expr].ty))
}

/// `1.-float(a<b)` is `float(a>=b)`.
fn complement_of_test(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [_, number] = e.binary(expr, Subtract).filter(|&[one, _]| e.is(one, 1.0) && e.may_regroup(expr))?;
    let [test] = e.operands(number, Op::Construct)?;
    let opposite = e.opposite_for_free(test)?;
    Some(e.module.add_expr(Op::Construct, &[opposite], e[expr].ty))
}

/// `smoothstep(a-w,a+w,x)` is `smoothstep(-w,w,x-a)`, so that a constant width needs no division.
fn centred_smoothstep(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [low, high, x] = e.call(expr, Builtin::Smoothstep).filter(|_| e.may_regroup(expr))?;
    let sums = |edge: ExprId| {
        let parts = e.any_binary(edge).filter(|&(op, a, _)| matches!(op, Add | Subtract) && e[a].ty == e[edge].ty);
        parts.map(|(op, a, offset)| (a, Some((op, offset)))).into_iter().chain([(edge, None)])
    };
    let mut pairs = sums(low).flat_map(|low| sums(high).map(move |high| (low, high)));
    let ((centre, below), (_, above)) =
        pairs.find(|(low, high)| e.same(low.0, high.0) && low.1.or(high.1).is_some())?;
    let ty = e[low].ty;
    let [low, high] = [below, above].map(|offset| match offset {
        Some((Add, offset)) => e.widen(offset, ty),
        Some((_, offset)) => e.widen(offset, ty).map(|offset| e.module.add_unary(UnaryOp::Negate, offset)),
        None => e.add_number(ty, 0),
    });
    let x = e.add_binary(Subtract, x, centre);
    e.add_call(Builtin::Smoothstep, &[low?, high?, x])
}

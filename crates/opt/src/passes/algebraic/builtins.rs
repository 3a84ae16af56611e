//! Identities of the built-in functions.

use glsl_opt_ir::BinaryOp::{self, Divide, Multiply, Subtract};
use glsl_opt_ir::Builtin::{self, *};
use glsl_opt_ir::{ExprId, Op, Swizzle, UnaryOp, Value};

use crate::edit::{Change, Edit};
use crate::peephole::Rule::{self, Reshapes};
use crate::peephole::require;

pub fn rules(builtin: Builtin) -> &'static [Rule] {
    match builtin {
        Abs => &[Reshapes(of_magnitude), Reshapes(repeated)],
        Floor | Ceil | Trunc | Round | RoundEven | Sign | Normalize => &[Reshapes(repeated)],
        Min | Max => &[Reshapes(extreme_of_equals), Reshapes(clamp)],
        Clamp | Smoothstep => &[Reshapes(clamped_again)],
        Mix => &[Reshapes(mix_at_an_end), Reshapes(mix_with_zero)],
        Pow => &[Reshapes(power)],
        Mod => &[Reshapes(modulo_one)],
        Sqrt => &[Reshapes(root_of_square)],
        Length => &[Reshapes(of_magnitude), Reshapes(length)],
        Distance => &[Reshapes(distance)],
        Dot => &[Reshapes(dot)],
        Exp | Log | Exp2 | Log2 | Transpose | Not => &[Reshapes(undone)],
        All | Any => &[Reshapes(whole_comparison)],
        _ => &[],
    }
}

/// The built-in that `expr` calls, and the `N` arguments.
fn any_call<const N: usize>(e: &Edit, expr: ExprId) -> Option<(Builtin, [ExprId; N])> {
    let Op::Builtin(builtin) = e[expr].op else { return None };
    e.call(expr, builtin).map(|arguments| (builtin, arguments))
}

/// `abs(-x)` is `abs(x)`, and `length(abs(x))` is `length(x)`. Exact.
fn of_magnitude(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (builtin, [signed]) = any_call(e, expr)?;
    let x = e.unary(signed, UnaryOp::Negate).or_else(|| e.call(signed, Abs).map(|[x]| x))?;
    Some(e.module.add_expr(Op::Builtin(builtin), &[x], e[expr].ty))
}

/// `floor(floor(x))` is `floor(x)`: exact. `normalize(normalize(x))` is `normalize(x)`: inexact.
fn repeated(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (builtin, [inner]) = any_call(e, expr)?;
    (e[inner].op == e[expr].op && (builtin != Normalize || e.permits(Change::Rounds, expr))).then_some(inner)
}

/// `transpose(transpose(m))` and `not(not(b))` are their argument: exact. So is `exp(log(x))`: inexact.
fn undone(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (builtin, [inner]) = any_call(e, expr)?;
    let inverse = match builtin {
        Transpose | Not => builtin,
        _ if !e.permits(Change::Rounds, expr) => return None,
        Exp => Log,
        Log => Exp,
        Exp2 => Log2,
        _ => Exp2,
    };
    e.call(inner, inverse).map(|[x]| x)
}

/// `min(x,x)` is `x`. Exact.
fn extreme_of_equals(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [a, b]) = any_call(e, expr)?;
    e.same(a, b).then_some(a)
}

/// The variable and the constant argument of a `min` or `max`.
fn bounded(e: &Edit, expr: ExprId, builtin: Builtin) -> Option<(ExprId, ExprId)> {
    let [a, b] = e.call(expr, builtin)?;
    if e.number(b).is_some() { Some((a, b)) } else { e.number(a).map(|_| (b, a)) }
}

/// `min(max(x,0.),1.)` is `clamp(x,0.,1.)`: exact. So is `max(min(x,1.),0.)`: inexact, since it makes 1 of a NaN.
fn clamp(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (outer, [_, _]) = any_call(e, expr)?;
    let (inner, outer_bound) = bounded(e, expr, outer)?;
    let (x, inner_bound) = bounded(e, inner, if outer == Min { Max } else { Min })?;
    let (low, high) = if outer == Min { (inner_bound, outer_bound) } else { (outer_bound, inner_bound) };
    require(e.number(low)? <= e.number(high)? && (outer == Min || e.permits(Change::Rounds, expr)))?;
    e.add_call(Clamp, &[x, low, high])
}

/// `clamp(clamp(x,0.,1.),0.,1.)` and `smoothstep(0.,1.,clamp(x,0.,1.))` need no inner `clamp`. Exact.
fn clamped_again(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (builtin, mut arguments) = any_call::<3>(e, expr)?;
    let (value, low, high) = if builtin == Clamp { (0, 1, 2) } else { (2, 0, 1) };
    let [x, inner_low, inner_high] = e.call(arguments[value], Clamp)?;
    let (low, high) = (e.number(arguments[low])?, e.number(arguments[high])?);
    require(e.number(inner_low)? <= low && low < high && high <= e.number(inner_high)?)?;
    arguments[value] = x;
    Some(e.module.add_expr(e[expr].op, &arguments, e[expr].ty))
}

/// `mix(a,b,0.)` is `a` and `mix(a,b,1.)` is `b`: exact. `mix(a,a,t)` is `a`: inexact.
fn mix_at_an_end(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [a, b, t]) = any_call(e, expr)?;
    let kept = if e.is(t, 1.0) {
        b
    } else {
        (e.is(t, 0.0) || e.permits(Change::Rounds, expr) && e.same(a, b)).then_some(a)?
    };
    [a, b, t].iter().all(|&each| each == kept || e.is_pure(each)).then_some(kept)
}

/// `mix(0.,b,t)` is `b*t`, and `mix(1.,0.,t)` is `1.-t`. Exact.
fn mix_with_zero(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [a, b, t]) = any_call(e, expr)?;
    require(e[t].ty.is_float())?;
    if e.is(a, 1.0) && e.is(b, 0.0) {
        return Some(e.add_binary(Subtract, a, t));
    }
    e.is(a, 0.0).then(|| e.add_binary(Multiply, b, t))
}

/// `pow(x,1.)` is `x`: exact. `pow(x,2.)` is `x*x`, `pow(x,.5)` is `sqrt(x)`, `pow(2.,x)` is `exp2(x)`: inexact.
fn power(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [x, exponent]) = any_call(e, expr)?;
    if e.is(exponent, 1.0) {
        return Some(x);
    }
    require(e.permits(Change::Rounds, expr))?;
    if e.is(x, 2.0) {
        return e.add_call(Exp2, &[exponent]);
    }
    // `cse` names a longer base afterwards.
    let may_repeat = e.is_pure(x) && (e.module.root_variable(x).is_some() || e.context.for_speed() && e.len(x) < 100);
    let new = match e.number(exponent)? {
        0.5 => e.add_call(Sqrt, &[x])?,
        -0.5 => e.add_call(InverseSqrt, &[x])?,
        -1.0 => e.add_number(e[x].ty, 1).map(|one| e.add_binary(Divide, one, x))?,
        count @ (2.0 | 3.0 | 4.0 | 5.0) if may_repeat => repeated_product(e, x, count as u8),
        _ => return None,
    };
    (e.context.for_speed() || e.len(new) < e.len(expr)).then_some(new)
}

/// `x` to the power of `count`, by squares.
fn repeated_product(e: &mut Edit, x: ExprId, count: u8) -> ExprId {
    if count == 1 {
        return e.module.duplicate(x);
    }
    let last = if count.is_multiple_of(2) { count / 2 } else { 1 };
    let (first, last) = (repeated_product(e, x, count - last), repeated_product(e, x, last));
    e.add_binary(Multiply, first, last)
}

/// `mod(x,1.)` is `fract(x)`. Exact.
fn modulo_one(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [x, divisor]) = any_call(e, expr)?;
    require(e.is(divisor, 1.0))?;
    e.add_call(Fract, &[x])
}

/// `x-floor(x)` is `fract(x)`, and `x-y*floor(x/y)` is `mod(x,y)`, as they are defined. Exact.
pub fn fraction(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [x, whole] = e.binary(expr, Subtract)?;
    if let Some([same_x]) = e.call(whole, Floor) {
        require(e.same(x, same_x))?;
        return e.add_call(Fract, &[x]);
    }
    let [a, b] = e.binary(whole, Multiply)?;
    let (y, [quotient]) = e.call(b, Floor).map(|it| (a, it)).or_else(|| e.call(a, Floor).map(|it| (b, it)))?;
    let [same_x, same_y] = e.binary(quotient, Divide)?;
    require(e.same(x, same_x) && e.same(y, same_y))?;
    e.add_call(Mod, &[x, y])
}

/// `sqrt(dot(v,v))` is `length(v)`, as that is defined. Exact.
fn root_of_square(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [square]) = any_call(e, expr)?;
    let [v, _] = e.call(square, Dot).filter(|&[a, b]| e.same(a, b))?;
    e.add_call(Length, &[v])
}

/// `length(x)` is `abs(x)` for a scalar, and for speed `length(a-b)` is `distance(a,b)`. Exact.
fn length(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [x]) = any_call(e, expr)?;
    if e[x].ty.is_scalar() {
        return e.add_call(Abs, &[x]);
    }
    let ends = e.binary(x, Subtract).filter(|_| e.context.for_speed())?;
    e.add_call(Distance, &ends)
}

/// `distance(a,b)` is `length(a-b)`, which is shorter. Exact.
fn distance(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [a, b]) = any_call(e, expr).filter(|_| !e.context.for_speed())?;
    let difference = e.add_binary(Subtract, a, b);
    e.add_call(Length, &[difference]).filter(|&new| e.len(new) <= e.len(expr))
}

/// `dot(a,b)` is `a*b` for scalars, and `dot(v,vec3(0,1,0))` is `v.y`. Exact.
fn dot(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (_, [a, b]) = any_call(e, expr)?;
    if e[a].ty.is_scalar() {
        return Some(e.add_binary(Multiply, a, b));
    }
    let (v, axis) = if e.constant(b).is_some() { (a, b) } else { (b, a) };
    let mut used = e.constant(axis)?.parts.iter().enumerate().filter(|(_, part)| part.as_f64() != 0.0);
    let Some((lane, &scale)) = used.next() else { return e.is_pure(v).then(|| e.add_number(e[expr].ty, 0))? };
    require(used.next().is_none())?;
    let component = e.module.add_swizzle(v, Swizzle::new(&[lane as u8]));
    let scale = e.module.add_constant(Value::splat(e[expr].ty, scale));
    Some(e.add_binary(Multiply, component, scale))
}

/// `all(equal(a,b))` is `a==b`, and `any(notEqual(a,b))` is `a!=b`. Exact.
fn whole_comparison(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (builtin, [each]) = any_call(e, expr)?;
    let (inner, op) = if builtin == All { (Equal, BinaryOp::Equal) } else { (NotEqual, BinaryOp::NotEqual) };
    e.call(each, inner).map(|[a, b]| e.add_binary(op, a, b))
}

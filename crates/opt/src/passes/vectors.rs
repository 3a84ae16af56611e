//! `vec4(vec3(a.x,a.y,a.z),float(i))*vec4(2.)` becomes `vec4(a.xyz,i)*2.`.
//!
//! Every component goes through the same operations as before, so all rules are exact. Those that drop, repeat or
//! reorder components need pure operands.

use glsl_opt_ir::{Builtin, ExprId, Feature, Module, Op, Role, Swizzle, Type};

use crate::context::Context;
use crate::edit::Edit;
use crate::peephole::Rule::{self, SameValue};
use crate::peephole::lanes::{REACH, is_prefix, pick};
use crate::peephole::{self, RuleSet, require};

pub fn run(module: &mut Module, context: &Context) -> bool {
    peephole::apply(module, context, RuleSet::Vectors, rules)
}

fn rules(op: Op) -> &'static [Rule] {
    use Builtin::*;
    match op {
        Op::Swizzle(_) => &[SameValue(plain_swizzle), SameValue(swizzle_inwards)],
        Op::Index => &[SameValue(index_as_swizzle), SameValue(column_of_constructor)],
        Op::Construct => {
            &[SameValue(needless_conversion), SameValue(regroup), SameValue(interleaved), SameValue(matrix_of_columns)]
        }
        Op::Binary(_) | Op::Builtin(Min | Max | Mod | Clamp | Mix | Step | Smoothstep) => {
            &[SameValue(scalar_operand), SameValue(splat_last)]
        }
        Op::Unary(_) | Op::Builtin(_) => &[SameValue(splat_last)],
        Op::Assign(Some(_)) => &[SameValue(scalar_update)],
        _ => &[],
    }
}

/// `v.xyzw` is `v`, and `v.zyx.xy` is `v.zy`.
pub fn plain_swizzle(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (Op::Swizzle(outer), base) = (e[expr].op, e[expr].operands[0]) else { return None };
    if let Op::Swizzle(inner) = e[base].op {
        let [whole] = e.operands(base, e[base].op)?;
        return Some(e.swizzled(whole, inner.then(outer)));
    }
    (e[base].ty == e[expr].ty && is_prefix(outer)).then_some(base)
}

/// `vec4(a,b,v.xy).yz` is `vec2(b,v.x)`, and `(v*vec4(1,2,3,4)).y` is `v.y*2.`.
fn swizzle_inwards(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (Op::Swizzle(swizzle), base) = (e[expr].op, e[expr].operands[0]) else { return None };
    require((e[base].op == Op::Construct || e.works_by_lane(base)) && e[base].ty.is_vector() && e.is_pure(base))?;
    e.narrowed(base, swizzle, REACH).filter(|&new| e.cost(new) < e.cost(expr))
}

/// `v[1]` is `v.y`.
fn index_as_swizzle(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [base, index] = e.operands(expr, Op::Index)?;
    let Type::Vector(_, size) = e[base].ty else { return None };
    let lane = u8::try_from(e.constant(index)?.as_integer()?).ok().filter(|&lane| lane < size)?;
    (e.role != Role::Place).then(|| e.module.add_swizzle(base, Swizzle::new(&[lane])))
}

/// `mat2(a,b,c,d)[1]` is `vec2(c,d)`.
fn column_of_constructor(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [base, index] = e.operands(expr, Op::Index)?;
    require(e[base].op == Op::Construct && e[base].ty.is_matrix() && e.is_pure(base))?;
    let (lanes, ty) = (e.lanes(base)?, e[expr].ty);
    let column = lanes.chunks(ty.components()).nth(e.constant(index)?.as_integer()?.try_into().ok()?)?;
    e.assemble(column, ty, e[base].precision, 0).filter(|&new| e.cost(new) < e.cost(expr))
}

/// `vec3(v)` is `v` for a `vec3`.
fn needless_conversion(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [only] = e.operands(expr, Op::Construct)?;
    (e[only].ty == e[expr].ty && e[only].ty.is_basic()).then_some(only)
}

/// `vec4(vec2(a,b),v.x,v.y)` is `vec4(a,b,v.xy)`, `vec3(a,a,a)` is `vec3(a)`, and `vec2(v.x*a,v.y*a)` is `v.xy*a`.
fn regroup(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let (ty, operands) = (e[expr].ty, &e[expr].operands);
    let source =
        |operand: ExprId| if matches!(e[operand].op, Op::Swizzle(_)) { e[operand].operands[0] } else { operand };
    let is_spelled = |&operand: &ExprId| match e[operand].op {
        Op::Constant(_) => !e[operand].ty.is_scalar(),
        op => op == Op::Construct,
    };
    let has_alike = operands.windows(2).any(|pair| e[source(pair[0])].op == e[source(pair[1])].op);
    let is_one_vector = operands.len() == 1 && e[source(operands[0])].ty.is_vector();
    require(ty.is_basic() && (has_alike || is_one_vector || operands.iter().any(is_spelled)) && e.is_pure(expr))?;
    let lanes = e.lanes(expr)?;
    e.assemble(&lanes, ty, e[expr].precision, REACH).filter(|&new| e.cost(new) < e.cost(expr))
}

/// `vec4(v.x/a,v.x-b,v.y/a,v.y-b)` is `vec4(v/a,v-b).xzyw`.
fn interleaved(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    require(e.context.is_searched())?;
    let ([a, b, c, d], ty) = (e.operands(expr, Op::Construct)?, e[expr].ty);
    require([[a, c], [b, d]].iter().all(|&[first, second]| e[first].op == e[second].op && e.works_by_lane(first)))?;
    require(ty.is_vector() && e.role != Role::Constant && e.is_pure(expr))?;
    let order = Swizzle::new(&[0, 2, 1, 3]);
    let lanes = pick(&e.lanes(expr).filter(|lanes| lanes.len() == 4)?, order);
    let sorted = e.assemble(&lanes, ty, e[expr].precision, REACH)?;
    Some(e.swizzled(sorted, order)).filter(|&new| e.cost(new) < e.cost(expr))
}

/// `mat3(m[0].xyz,m[1].xyz,m[2].xyz)` is `mat3(m)`.
fn matrix_of_columns(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let Type::Matrix { kind, columns, rows } = e[expr].ty else { return None };
    require(e[expr].operands.len() == usize::from(columns) && e.allows(Feature::MatrixFromMatrix))?;
    let matrix_of = |position: usize| {
        let part = Some(e[expr].operands[position]).filter(|&part| e[part].ty == Type::Vector(kind, rows))?;
        let is_cut = matches!(e[part].op, Op::Swizzle(swizzle) if is_prefix(swizzle));
        let [matrix, index] = e.operands(if is_cut { e[part].operands[0] } else { part }, Op::Index)?;
        (e[matrix].ty.is_matrix() && e.is(index, position as f64)).then_some(matrix)
    };
    let matrix = matrix_of(0)?;
    require((1..columns.into()).all(|position| matrix_of(position).is_some_and(|other| e.same(matrix, other))))?;
    Some(e.module.add_expr(Op::Construct, &[matrix], e[expr].ty))
}

/// `v*vec3(a)` is `v*a`, and `clamp(v,vec3(0),vec3(1))` is `clamp(v,0.,1.)`.
fn scalar_operand(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    require(e[expr].ty.is_vector())?;
    e.with_scalars(expr)
}

/// `v*=vec3(a)` is `v*=a`.
fn scalar_update(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    let [target, value] = e.operands(expr, e[expr].op)?;
    require(e[target].ty.is_vector() && e[value].ty.is_vector())?;
    let scalar = e.splatted(value, 3)?;
    Some(e.module.add_expr(e[expr].op, &[target, scalar], e[expr].ty))
}

/// `sin(vec3(a)*b)` is `vec3(sin(a*b))`.
fn splat_last(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    require(e[expr].ty.is_vector())?;
    let scalar = e.splatted(expr, 1)?;
    e.widen(scalar, e[expr].ty).filter(|&new| e.cost(new) <= e.cost(expr))
}

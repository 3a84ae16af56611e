//! GLSL's arithmetic on values, shared by constant folding and the interpreter.
//!
//! `None` means that the result is undefined, or that the operation cannot be evaluated.
//! Floats are rounded to their type after each step, and may become infinite or NaN.

mod componentwise;
mod linear;
mod operator;
mod outputs;
mod packing;
mod scalar;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

pub use operator::{binary, unary};
pub use outputs::builtin_with_outputs;

use crate::{Builtin, ExprId, Module, Op, Scalar, Swizzle, Type, Value};

/// A constructor or conversion of a scalar, vector or matrix.
pub fn construct(ty: Type, arguments: &[&Value]) -> Option<Value> {
    let kind = ty.scalar_kind()?;
    let identity = |column, row| Scalar::of(kind, u8::from(column == row));
    match (ty, arguments) {
        (Type::Matrix { columns, rows, .. }, [only]) if !only.ty.is_vector() => {
            let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
            collect(
                ty,
                cells.map(|(column, row)| match only.ty {
                    Type::Scalar(_) if column == row => scalar::convert(only.parts[0], kind),
                    Type::Matrix { columns, rows, .. } if column < columns && row < rows => {
                        scalar::convert(only.parts[usize::from(column * rows + row)], kind)
                    }
                    _ => Some(identity(column, row)),
                }),
            )
        }
        (_, [only]) if only.ty.is_scalar() => Some(Value::splat(ty, scalar::convert(only.parts[0], kind)?)),
        _ => {
            let parts = arguments.iter().flat_map(|argument| &argument.parts).take(ty.components());
            collect(ty, parts.map(|&part| scalar::convert(part, kind)))
        }
    }
}

pub fn swizzle(base: &Value, swizzle: Swizzle) -> Option<Value> {
    let ty = Type::vector(base.ty.scalar_kind()?, swizzle.lanes().len());
    collect(ty, swizzle.lanes().iter().map(|&lane| base.parts.get(usize::from(lane)).copied()))
}

/// A component of a vector, or a column of a matrix.
pub fn index(base: &Value, index: i64) -> Option<Value> {
    let ty = match base.ty {
        Type::Vector(kind, _) => Type::Scalar(kind),
        Type::Matrix { kind, rows, .. } => Type::Vector(kind, rows),
        _ => return None,
    };
    let parts = base.parts.chunks(ty.components()).nth(index.try_into().ok()?)?;
    Some(Value { ty, parts: SmallVec::from_slice(parts) })
}

/// A call of a pure built-in without `out` parameters.
pub fn builtin(builtin: Builtin, arguments: &[&Value], result: Type) -> Option<Value> {
    match componentwise::rule(builtin) {
        Some(rule) => componentwise::apply(rule, arguments, result),
        None => linear::call(builtin, arguments, result).or_else(|| packing::call(builtin, arguments.first()?, result)),
    }
}

impl Builtin {
    /// Whether each component of the result depends only on that component of the arguments, or on scalar ones.
    pub fn is_componentwise(self) -> bool {
        componentwise::rule(self).is_some()
    }
}

/// The value of one node, given the values of its operands, if it [is portable](is_portable).
pub fn node(module: &Module, expr: ExprId, operands: &[&Value]) -> Option<Value> {
    let ty = module[expr].ty;
    let value = match (module[expr].op, operands) {
        (Op::Constant(constant), _) => return Some(module[constant].clone()),
        (Op::Unary(op), [operand]) => unary(op, operand),
        (Op::Binary(op), [left, right]) => binary(op, left, right),
        (Op::Select, [condition, a, b]) => Some(Value::clone(if condition.as_bool()? { a } else { b })),
        (Op::Parens, [inner]) => Some(Value::clone(inner)),
        (Op::Swizzle(lanes), [base]) => swizzle(base, lanes),
        (Op::Index, [base, position]) => index(base, position.as_integer()?),
        // Mesa lets the diagonal of this shape run on into the last column.
        (Op::Construct, [only]) if only.ty.is_scalar() && matches!(ty, Type::Matrix { columns: 4, rows: 2, .. }) => {
            None
        }
        (Op::Construct, _) => construct(ty, operands),
        (Op::Builtin(function), _) => builtin(function, operands, ty),
        _ => None,
    };
    value.filter(is_portable)
}

/// Whether literals can spell it, and every driver reads them alike: it has no infinity, NaN or subnormal number.
pub fn is_portable(value: &Value) -> bool {
    value.ty.scalar_kind().filter(|kind| kind.is_float()).is_none_or(|kind| {
        let normal = scalar::least_normal(kind)..=f64::MAX;
        value.parts.iter().map(|part| part.as_f64().abs()).all(|size| size == 0.0 || normal.contains(&size))
    })
}

/// The value of `ty` with these components, if all are defined and there are enough.
#[inline]
fn collect(ty: Type, components: impl Iterator<Item = Option<Scalar>>) -> Option<Value> {
    let mut parts = SmallVec::with_capacity(ty.components());
    for component in components {
        parts.push(component?);
    }
    (parts.len() == ty.components()).then_some(Value { ty, parts })
}

/// A component of `value`. A scalar stands for all of them.
#[inline]
fn component(value: &Value, index: usize) -> Scalar {
    value.parts[index.min(value.parts.len() - 1)]
}

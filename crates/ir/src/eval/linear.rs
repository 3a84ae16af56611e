//! The built-ins and products that combine the components of vectors and matrices.

use smallvec::SmallVec;

use super::collect;
use super::scalar::Real;
use crate::{Builtin, Scalar, Type, Value};

type Reals = SmallVec<[Real; 16]>;

pub(super) fn call(builtin: Builtin, arguments: &[&Value], ty: Type) -> Option<Value> {
    use Builtin::*;
    let first = *arguments.first()?;
    let kind = first.ty.scalar_kind()?;
    let (size, rows) = (first.parts.len(), rows(first.ty));
    let at = |argument: usize, index: usize| Real::of(kind, arguments[argument].parts[index]);
    let constant = |value| Real::new(kind, value);
    let dot = |a, b| sum(size, |index| at(a, index) * at(b, index));
    let norm = |term: &dyn Fn(usize) -> Real| match size {
        1 => term(0).map(f64::abs),
        _ => sum(size, |index| term(index) * term(index)).map(libm::sqrt),
    };
    let matrix = || (0..size).map(|index| at(0, index)).collect::<Reals>();
    match builtin {
        Any => Some(Value::bool(first.parts.contains(&Scalar::Bool(true)))),
        All => Some(Value::bool(!first.parts.contains(&Scalar::Bool(false)))),
        Dot => build(ty, |_| dot(0, 1)),
        Length => build(ty, |_| norm(&|index| at(0, index))),
        Distance => build(ty, |_| norm(&|index| at(0, index) - at(1, index))),
        Normalize => {
            let length = Some(norm(&|index| at(0, index))).filter(|length| length.value > 0.0)?;
            build(ty, |index| at(0, index) / length)
        }
        Cross => build(ty, |index| {
            let (next, last) = ((index + 1) % 3, (index + 2) % 3);
            at(0, next) * at(1, last) - at(1, next) * at(0, last)
        }),
        Faceforward => {
            let sign = constant(if dot(2, 1).value < 0.0 { 1.0 } else { -1.0 });
            build(ty, |index| sign * at(0, index))
        }
        Reflect => {
            let scale = constant(2.0) * dot(1, 0);
            build(ty, |index| at(0, index) - scale * at(1, index))
        }
        Refract => {
            let (eta, cosine, one) = (at(2, 0), dot(1, 0), constant(1.0));
            let k = one - eta * eta * (one - cosine * cosine);
            if k.value < 0.0 {
                return Value::zero(ty);
            }
            let scale = eta * cosine + k.map(libm::sqrt);
            build(ty, |index| eta * at(0, index) - scale * at(1, index))
        }
        OuterProduct => build(ty, |index| at(0, index % size) * at(1, index / size)),
        Transpose => {
            let columns = size / rows;
            build(ty, |index| at(0, index % columns * rows + index / columns))
        }
        Determinant => build(ty, |_| determinant(&matrix(), rows)),
        Inverse => {
            let matrix = matrix();
            let determinant = Some(determinant(&matrix, rows)).filter(|determinant| determinant.value != 0.0)?;
            build(ty, |index| cofactor(&matrix, rows, index % rows, index / rows) / determinant)
        }
        _ => None,
    }
}

/// The product of a matrix with a matrix or a vector. A vector on the left is a row.
pub(super) fn product(left: &Value, right: &Value, ty: Type) -> Option<Value> {
    let kind = ty.scalar_kind()?;
    let inner = rows(right.ty);
    let height = left.parts.len() / inner;
    let at = |value: &Value, index: usize| Real::of(kind, value.parts[index]);
    build(ty, |index| {
        let (column, row) = (index / height, index % height);
        sum(inner, |step| at(left, step * height + row) * at(right, column * inner + step))
    })
}

fn rows(ty: Type) -> usize {
    match ty {
        Type::Matrix { rows, .. } => rows.into(),
        _ => ty.components(),
    }
}

#[inline]
fn build(ty: Type, component: impl Fn(usize) -> Real) -> Option<Value> {
    collect(ty, (0..ty.components()).map(|index| component(index).part()))
}

#[inline]
fn sum(count: usize, term: impl Fn(usize) -> Real) -> Real {
    (1..count).fold(term(0), |total, index| total + term(index))
}

fn determinant(matrix: &[Real], size: usize) -> Real {
    if size == 1 { matrix[0] } else { sum(size, |row| matrix[row] * cofactor(matrix, size, 0, row)) }
}

fn cofactor(matrix: &[Real], size: usize, column: usize, row: usize) -> Real {
    let outside = (0..size * size).filter(|index| index / size != column && index % size != row);
    let minor = determinant(&outside.map(|index| matrix[index]).collect::<Reals>(), size - 1);
    if (column + row).is_multiple_of(2) { minor } else { minor.map(|value| -value) }
}

//! The built-ins that pack a vector into a scalar, first component lowest, and back.

use super::scalar::{Real, from_bits, range, round_unless_tied, to_bits, wrap};
use super::{collect, construct};
use crate::{Builtin, ScalarKind, Type, Value};

pub(super) fn call(builtin: Builtin, argument: &Value, ty: Type) -> Option<Value> {
    use Builtin::*;
    use ScalarKind::{Float16, Int8, Int16, Uint8, Uint16};
    match builtin {
        PackUnorm2x16 => regroup(&quantize(argument, Uint16)?, ty),
        PackSnorm2x16 => regroup(&quantize(argument, Int16)?, ty),
        PackUnorm4x8 => regroup(&quantize(argument, Uint8)?, ty),
        PackSnorm4x8 => regroup(&quantize(argument, Int8)?, ty),
        PackHalf2x16 => regroup(&construct(argument.ty.with_kind(Float16), &[argument])?, ty),
        UnpackUnorm2x16 => normalize(argument, Uint16, ty),
        UnpackSnorm2x16 => normalize(argument, Int16, ty),
        UnpackUnorm4x8 => normalize(argument, Uint8, ty),
        UnpackSnorm4x8 => normalize(argument, Int8, ty),
        UnpackHalf2x16 => construct(ty, &[&regroup(argument, ty.with_kind(Float16))?]),
        PackDouble2x32 | UnpackDouble2x32 | PackInt2x32 | UnpackInt2x32 | PackUint2x32 | UnpackUint2x32
        | PackFloat2x16 | UnpackFloat2x16 | PackInt2x16 | UnpackInt2x16 | PackUint2x16 | UnpackUint2x16
        | PackInt4x16 | UnpackInt4x16 | PackUint4x16 | UnpackUint4x16 | Pack16 | Pack32 | Pack64 | Unpack8
        | Unpack16 | Unpack32 => regroup(argument, ty),
        _ => None,
    }
}

/// The same bits as components of another size.
fn regroup(value: &Value, ty: Type) -> Option<Value> {
    let (from, to) = (value.ty.scalar_kind()?, ty.scalar_kind()?);
    let mut bits = 0;
    for (index, &part) in (0..).zip(&value.parts) {
        bits |= to_bits(from, part)? << (index * from.bits());
    }
    collect(ty, (0..ty.components() as u32).map(|index| from_bits(to, bits >> (index * to.bits()))))
}

/// The least normalized value of `kind`, and the integer that stands for 1.
fn normalized_range(kind: ScalarKind) -> (f64, Real) {
    let one = *range(kind).end() as f64;
    (if kind.is_signed_integer() { -1.0 } else { 0.0 }, Real::new(ScalarKind::Float, one))
}

fn quantize(value: &Value, kind: ScalarKind) -> Option<Value> {
    let (least, one) = normalized_range(kind);
    let steps = value.parts.iter().map(|part| {
        let scaled = one.with(part.as_f64().clamp(least, 1.0)) * one;
        Some(wrap(kind, round_unless_tied(scaled.value).filter(|step| step.is_finite())? as i128))
    });
    collect(value.ty.with_kind(kind), steps)
}

fn normalize(packed: &Value, kind: ScalarKind, ty: Type) -> Option<Value> {
    let (least, one) = normalized_range(kind);
    let steps = regroup(packed, ty.with_kind(kind))?;
    collect(ty, steps.parts.iter().map(|step| (one.with(step.as_f64()) / one).map(|value| value.max(least)).part()))
}

//! Single components: rounding, wrapping, conversion and bit patterns.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, RangeInclusive, Sub};

use half::f16;

use crate::{Scalar, ScalarKind};

/// A float whose every operation rounds to its kind.
///
/// A double has over twice the digits of a float, so rounding a sum, product, quotient or root twice is exact.
#[derive(Clone, Copy)]
pub(super) struct Real {
    pub value: f64,
    kind: ScalarKind,
}

impl Real {
    #[inline]
    pub fn new(kind: ScalarKind, value: f64) -> Real {
        let value = match kind {
            ScalarKind::Float => f64::from(value as f32),
            // The other conversion depends on the processor.
            ScalarKind::Float16 => f16::from_f64_const(value).to_f64(),
            _ => value,
        };
        Real { value, kind }
    }

    /// A component, which needs no rounding.
    #[inline]
    pub fn of(kind: ScalarKind, part: Scalar) -> Real {
        Real { value: part.as_f64(), kind }
    }

    /// Another number of the same kind.
    #[inline]
    pub fn with(self, value: f64) -> Real {
        Real::new(self.kind, value)
    }

    #[inline]
    pub fn map(self, function: impl Fn(f64) -> f64) -> Real {
        self.with(function(self.value))
    }

    #[inline]
    pub fn part(self) -> Option<Scalar> {
        Some(Scalar::Float(self.value))
    }
}

macro_rules! rounding_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Real {
            type Output = Real;
            #[inline]
            fn $method(self, other: Real) -> Real {
                self.with(self.value.$method(other.value))
            }
        }
    )*};
}

rounding_operators!(Add add, Sub sub, Mul mul, Div div);

pub(super) fn least_normal(kind: ScalarKind) -> f64 {
    match kind {
        ScalarKind::Float16 => f16::MIN_POSITIVE.to_f64(),
        ScalarKind::Float => f32::MIN_POSITIVE.into(),
        _ => f64::MIN_POSITIVE,
    }
}

/// The nearest whole number, unless there are two: drivers may pick either.
pub(super) fn round_unless_tied(value: f64) -> Option<f64> {
    let nearest = libm::round(value);
    ((nearest - value).abs() != 0.5).then_some(nearest)
}

/// An integer or boolean component, in a type that holds those of every kind.
#[inline]
pub(super) fn integer(part: Scalar) -> i128 {
    match part {
        Scalar::Bool(value) => value.into(),
        Scalar::Int(value) => value.into(),
        Scalar::Uint(value) => value.into(),
        Scalar::Float(value) => value as i128,
    }
}

/// The low bits of `value`, as an integer of `kind`.
#[inline]
pub(super) fn wrap(kind: ScalarKind, value: i128) -> Scalar {
    let unused = 64 - kind.bits();
    match kind.is_signed_integer() {
        true => Scalar::Int((value as i64) << unused >> unused),
        false => Scalar::Uint((value as u64) << unused >> unused),
    }
}

pub(super) fn range(kind: ScalarKind) -> RangeInclusive<i128> {
    let count = 1i128 << kind.bits();
    if kind.is_signed_integer() { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
}

/// `None` when either is NaN.
#[inline]
pub(super) fn compare(a: Scalar, b: Scalar) -> Option<Ordering> {
    match (a, b) {
        (Scalar::Float(a), Scalar::Float(b)) => a.partial_cmp(&b),
        _ => Some(integer(a).cmp(&integer(b))),
    }
}

#[inline]
pub(super) fn convert(part: Scalar, kind: ScalarKind) -> Option<Scalar> {
    match part {
        _ if kind == ScalarKind::Bool => Some(Scalar::Bool(part.as_f64() != 0.0)),
        // Going through a double would round a long integer twice.
        Scalar::Int(value) if kind == ScalarKind::Float => Some(Scalar::Float((value as f32).into())),
        Scalar::Uint(value) if kind == ScalarKind::Float => Some(Scalar::Float((value as f32).into())),
        _ if kind.is_float() => Real::new(kind, part.as_f64()).part(),
        Scalar::Float(value) => {
            let whole = integer(part);
            let fits = range(kind).contains(&whole) && (value >= 0.0 || value < 0.0 && kind.is_signed_integer());
            fits.then(|| wrap(kind, whole))
        }
        _ => Some(wrap(kind, integer(part))),
    }
}

/// The bit pattern of a component of `kind`. That of a NaN is not specified.
pub(super) fn to_bits(kind: ScalarKind, part: Scalar) -> Option<u64> {
    match (kind, part) {
        (_, Scalar::Float(value)) if value.is_nan() => None,
        (ScalarKind::Float16, Scalar::Float(value)) => Some(f16::from_f64_const(value).to_bits().into()),
        (ScalarKind::Float, Scalar::Float(value)) => Some((value as f32).to_bits().into()),
        (_, Scalar::Float(value)) => Some(value.to_bits()),
        _ => Some(integer(part) as u64 & u64::MAX >> (64 - kind.bits())),
    }
}

/// The component of `kind` with the low bits of `bits`, unless that is a NaN.
pub(super) fn from_bits(kind: ScalarKind, bits: u64) -> Option<Scalar> {
    let value = match kind {
        ScalarKind::Float16 => f16::from_bits(bits as u16).to_f64(),
        ScalarKind::Float => f32::from_bits(bits as u32).into(),
        ScalarKind::Double => f64::from_bits(bits),
        _ => return Some(wrap(kind, bits.into())),
    };
    (!value.is_nan()).then_some(Scalar::Float(value))
}

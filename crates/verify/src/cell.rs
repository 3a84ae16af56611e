//! One component of a value, and what is known about where it came from.

use glsl_opt_ir::{Scalar, ScalarKind};
use half::f16;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Taint: u8 {
        const UNDEFINED = 1;
        /// It depends on an input. Constants are folded in full precision, so only these are ever rounded.
        const VARYING = 1 << 1;
        /// It depends on a texture read whose level of detail was taken in non-uniform control flow.
        const DIVERGENT = 1 << 2;
        /// It depends on a rounding to 16 bits that the other shader does not make.
        const LOWERED = 1 << 3;
        /// What an output holds before its first write.
        const UNWRITTEN = 1 << 4;
        /// It depends on a `precise` local or global.
        const PRECISE = 1 << 5;
        /// If it is a zero, no rewrite may change its sign. That of a product, or of a sum of zeros, may change.
        const SIGNED = 1 << 6;
    }
}

impl Taint {
    pub const CONSTANT: Taint = Taint::empty();

    /// The taint of what is computed from both.
    #[inline]
    pub fn join(self, other: Taint) -> Taint {
        self.union(other).difference(Taint::UNWRITTEN.union(Taint::SIGNED))
    }
}

/// The bits are those of a widened [`Scalar`]; the instruction that uses a cell knows its kind.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub bits: u64,
    pub taint: Taint,
}

impl Cell {
    /// Zero or false, of any kind.
    pub const ZERO: Cell = Cell { bits: 0, taint: Taint::CONSTANT };
    pub const UNDEFINED: Cell = Cell { bits: 0, taint: Taint::UNDEFINED };

    pub fn undefined(taint: Taint) -> Cell {
        Cell { bits: 0, taint: taint.join(Taint::UNDEFINED) }
    }

    #[inline]
    pub fn new(scalar: Scalar, taint: Taint) -> Cell {
        match scalar {
            Scalar::Bool(value) => Cell { bits: value.into(), taint },
            Scalar::Int(value) => Cell { bits: value as u64, taint },
            Scalar::Uint(bits) => Cell { bits, taint },
            Scalar::Float(value) => Cell::float(value, taint),
        }
    }

    /// Drivers need not have NaNs, so one is undefined.
    #[inline]
    pub fn float(value: f64, taint: Taint) -> Cell {
        if value.is_nan() { Cell::undefined(taint) } else { Cell { bits: value.to_bits(), taint } }
    }

    /// Where arithmetic may be taken to be finite.
    pub fn finite(value: f64, taint: Taint) -> Cell {
        if value.is_finite() { Cell::float(value, taint) } else { Cell::undefined(taint) }
    }

    /// Whether it is a float zero whose sign a rewrite may change.
    #[inline]
    pub fn is_loose_zero(self) -> bool {
        self.as_float() == 0.0 && !self.taint.contains(Taint::SIGNED)
    }

    /// The value of `kind` that is nearest to `number`.
    pub fn nearest(kind: ScalarKind, number: f64, taint: Taint) -> Cell {
        let unused_bits = 64 - kind.bits();
        let scalar = match kind {
            ScalarKind::Bool => Scalar::Bool(number != 0.0),
            ScalarKind::Double => Scalar::Float(number),
            ScalarKind::Float => Scalar::Float((number as f32).into()),
            ScalarKind::Float16 => Scalar::Float(f16::from_f64_const(number).into()),
            _ if kind.is_signed_integer() => Scalar::Int((number as i64) << unused_bits >> unused_bits),
            _ => Scalar::Uint((number.abs() as u64) << unused_bits >> unused_bits),
        };
        Cell::new(scalar, taint)
    }

    #[inline]
    pub fn scalar(self, kind: ScalarKind) -> Scalar {
        match kind {
            _ if kind.is_float() => Scalar::Float(self.as_float()),
            ScalarKind::Bool => Scalar::Bool(self.bits != 0),
            _ if kind.is_signed_integer() => Scalar::Int(self.bits as i64),
            _ => Scalar::Uint(self.bits),
        }
    }

    #[inline]
    pub fn as_float(self) -> f64 {
        f64::from_bits(self.bits)
    }

    pub fn number(self, kind: ScalarKind) -> f64 {
        self.scalar(kind).as_f64()
    }

    #[inline]
    pub fn is_undefined(self) -> bool {
        self.taint.contains(Taint::UNDEFINED)
    }

    /// GLSL's `==`, for which zeros of both signs are equal.
    pub fn equals(self, other: Cell, kind: ScalarKind) -> bool {
        self.bits == other.bits || kind.is_float() && self.as_float() == other.as_float()
    }

    /// Whether `other` may take its place as a result.
    pub fn is_kept_by(self, other: Cell, kind: ScalarKind) -> bool {
        self.bits == other.bits || self.is_loose_zero() && self.equals(other, kind)
    }

    /// What a `mediump` variable keeps of it. Overflow is undefined.
    pub fn narrowed(self, kind: ScalarKind) -> Cell {
        match self.scalar(kind) {
            _ if !self.taint.contains(Taint::VARYING) => self,
            Scalar::Float(value) => Cell::finite(f16::from_f32(value as f32).to_f32().into(), self.taint),
            Scalar::Int(value) if i16::try_from(value).is_err() => Cell::undefined(self.taint),
            Scalar::Uint(value) if u16::try_from(value).is_err() => Cell::undefined(self.taint),
            _ => self,
        }
    }

    /// The bits, which are the same for zeros of both signs.
    pub fn identity(self, kind: ScalarKind) -> u64 {
        if kind.is_float() && self.as_float() == 0.0 { 0 } else { self.bits }
    }

    pub fn describe(self, kind: ScalarKind) -> String {
        match self.scalar(kind) {
            _ if self.is_undefined() => "undefined".into(),
            Scalar::Bool(value) => value.to_string(),
            Scalar::Int(value) => value.to_string(),
            Scalar::Uint(value) => value.to_string(),
            Scalar::Float(value) if kind == ScalarKind::Double => format!("{value:?}"),
            Scalar::Float(value) => format!("{:?}", value as f32),
        }
    }
}

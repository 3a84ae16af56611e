//! Values of scalar, vector and matrix types.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::{Id, ScalarKind, Type};

/// One component, widened. It is always a value that its type can hold: wrapped, or rounded.
///
/// Equality is by bits, so that constants can be interned. GLSL's `==` is in [`eval`](crate::eval).
#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Bool(bool),
    Int(i64),
    Uint(u64),
    Float(f64),
}

impl Scalar {
    /// The small whole number `n` as a component of `kind`.
    pub fn of(kind: ScalarKind, n: u8) -> Scalar {
        match kind {
            ScalarKind::Bool => Scalar::Bool(n != 0),
            _ if kind.is_float() => Scalar::Float(n.into()),
            _ if kind.is_signed_integer() => Scalar::Int(n.into()),
            _ => Scalar::Uint(n.into()),
        }
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Scalar::Bool(value) => u8::from(value).into(),
            Scalar::Int(value) => value as f64,
            Scalar::Uint(value) => value as f64,
            Scalar::Float(value) => value,
        }
    }

    fn identity(self) -> (u8, u64) {
        match self {
            Scalar::Bool(value) => (0, value.into()),
            Scalar::Int(value) => (1, value as u64),
            Scalar::Uint(value) => (2, value),
            Scalar::Float(value) => (3, value.to_bits()),
        }
    }
}

impl Eq for Scalar {}
impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}
impl Hash for Scalar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

pub type ConstId = Id<Value>;

/// Constant arrays and structs are constructors of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub ty: Type,
    /// A matrix is stored column by column.
    pub parts: SmallVec<[Scalar; 4]>,
}

impl Value {
    /// A value of `ty` with `part` in every component, off a matrix's diagonal too.
    pub fn splat(ty: Type, part: Scalar) -> Value {
        Value { ty, parts: SmallVec::from_elem(part, ty.components()) }
    }

    pub fn bool(value: bool) -> Value {
        Value::splat(Type::BOOL, Scalar::Bool(value))
    }

    pub fn int(value: i32) -> Value {
        Value::splat(Type::INT, Scalar::Int(value.into()))
    }

    pub fn float(value: f32) -> Value {
        Value::splat(Type::FLOAT, Scalar::Float(value.into()))
    }

    /// Zero or false in every component, if `ty` is a scalar, vector or matrix.
    pub fn zero(ty: Type) -> Option<Value> {
        Some(Value::splat(ty, Scalar::of(ty.scalar_kind()?, 0)))
    }

    /// The component, if all are the same.
    pub fn as_splat(&self) -> Option<Scalar> {
        let first = *self.parts.first()?;
        self.parts.iter().all(|&part| part == first).then_some(first)
    }

    /// Whether every component equals `number`. Zeros of both signs are equal.
    pub fn is_all(&self, number: f64) -> bool {
        self.parts.iter().all(|part| part.as_f64() == number)
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.parts[..] {
            [Scalar::Bool(value)] => Some(value),
            _ => None,
        }
    }

    /// The value of an integer scalar.
    pub fn as_integer(&self) -> Option<i64> {
        match self.parts[..] {
            [Scalar::Int(value)] => Some(value),
            [Scalar::Uint(value)] => value.try_into().ok(),
            _ => None,
        }
    }
}

//! The built-ins that work on each component by itself.

use std::cmp::Ordering;

use super::operator::holds;
use super::scalar::{self, Real, compare};
use super::{collect, component};
use crate::{BinaryOp, Builtin, Scalar, ScalarKind, Type, Value};

/// One component of each argument.
pub(super) struct Lane<'a> {
    arguments: &'a [&'a Value],
    index: usize,
    /// The kind of the first argument.
    kind: ScalarKind,
    result: ScalarKind,
}

type Rule = fn(&Lane) -> Option<Scalar>;

pub(super) fn apply(rule: Rule, arguments: &[&Value], ty: Type) -> Option<Value> {
    let (kind, result) = (arguments.first()?.ty.scalar_kind()?, ty.scalar_kind()?);
    collect(ty, (0..ty.components()).map(|index| rule(&Lane { arguments, index, kind, result })))
}

pub(super) fn rule(builtin: Builtin) -> Option<Rule> {
    analytic(builtin).or_else(|| common(builtin)).or_else(|| bitwise(builtin))
}

/// Outside its domain, each of these gives NaN or meets a guard.
fn analytic(builtin: Builtin) -> Option<Rule> {
    use Builtin::*;
    Some(match builtin {
        Radians => |x| (x.real(0) * x.constant(std::f64::consts::PI / 180.0)).part(),
        Degrees => |x| (x.real(0) * x.constant(180.0 / std::f64::consts::PI)).part(),
        Sin => |x| x.narrow(libm::sinf),
        Cos => |x| x.narrow(libm::cosf),
        Tan => |x| x.narrow(libm::tanf),
        Asin => |x| x.narrow(libm::asinf),
        Acos => |x| x.narrow(libm::acosf),
        Atan => atan,
        Sinh => |x| x.narrow(libm::sinhf),
        Cosh => |x| x.narrow(libm::coshf),
        Tanh => |x| x.narrow(libm::tanhf),
        Asinh => |x| x.narrow(libm::asinhf),
        Acosh => |x| x.given(x.float(0) >= 1.0)?.narrow(libm::acoshf),
        Atanh => |x| x.given(x.float(0).abs() < 1.0)?.narrow(libm::atanhf),
        Exp => |x| x.narrow(libm::expf),
        Exp2 => |x| x.narrow(libm::exp2f),
        Log => |x| x.given(x.float(0) > 0.0)?.narrow(libm::logf),
        Log2 => |x| x.given(x.float(0) > 0.0)?.narrow(libm::log2f),
        Pow => |x| {
            let (base, exponent) = (x.float(0), x.float(1));
            x.given(base > 0.0 || base == 0.0 && exponent > 0.0)?.narrow(|base| libm::powf(base, exponent as f32))
        },
        Sqrt => |x| x.given(x.float(0) >= 0.0)?.real(0).map(libm::sqrt).part(),
        InverseSqrt => |x| (x.given(x.float(0) > 0.0)?.constant(1.0) / x.real(0).map(libm::sqrt)).part(),
        _ => return None,
    })
}

fn common(builtin: Builtin) -> Option<Rule> {
    use Builtin::*;
    Some(match builtin {
        Abs => |x| if x.kind.is_float() { x.real(0).map(f64::abs).part() } else { x.wrap(x.integer(0).abs()) },
        Sign => |x| scalar::convert(Scalar::Int(compare(x.part(0), Scalar::of(x.kind, 0))? as i64), x.kind),
        Floor => |x| x.real(0).map(libm::floor).part(),
        Ceil => |x| x.real(0).map(libm::ceil).part(),
        Trunc => |x| x.real(0).map(libm::trunc).part(),
        Round => |x| scalar::round_unless_tied(x.float(0)).map(Scalar::Float),
        RoundEven => |x| x.real(0).map(libm::rint).part(),
        Fract => |x| (x.real(0) - x.real(0).map(libm::floor)).part(),
        Mod => |x| (x.real(0) - x.real(1) * (x.real(0) / x.real(1)).map(libm::floor)).part(),
        Min => |x| min(x.part(0), x.part(1)),
        Max => |x| max(x.part(0), x.part(1)),
        Min3 => |x| min(min(x.part(0), x.part(1))?, x.part(2)),
        Max3 => |x| max(max(x.part(0), x.part(1))?, x.part(2)),
        Mid3 => |x| max(min(x.part(0), x.part(1))?, min(max(x.part(0), x.part(1))?, x.part(2))?),
        Clamp => |x| min(max(x.given(compare(x.part(1), x.part(2))?.is_le())?.part(0), x.part(1))?, x.part(2)),
        Mix => |x| match x.part(2) {
            Scalar::Bool(second) => Some(x.part(second.into())),
            _ => (x.real(0) * (x.constant(1.0) - x.real(2)) + x.real(1) * x.real(2)).part(),
        },
        Step => |x| Some(Scalar::of(x.kind, compare(x.part(1), x.part(0))?.is_ge().into())),
        Smoothstep => smoothstep,
        Isnan => |x| Some(Scalar::Bool(x.float(0).is_nan())),
        Isinf => |x| Some(Scalar::Bool(x.float(0).is_infinite())),
        Fma => |x| (x.real(0) * x.real(1) + x.real(2)).part(),
        Ldexp => ldexp,
        MatrixCompMult => |x| (x.real(0) * x.real(1)).part(),
        LessThan => |x| x.holds(BinaryOp::Less),
        LessThanEqual => |x| x.holds(BinaryOp::LessEqual),
        GreaterThan => |x| x.holds(BinaryOp::Greater),
        GreaterThanEqual => |x| x.holds(BinaryOp::GreaterEqual),
        Equal => |x| x.holds(BinaryOp::Equal),
        NotEqual => |x| x.holds(BinaryOp::NotEqual),
        Not => |x| Some(Scalar::Bool(x.integer(0) == 0)),
        _ => return None,
    })
}

fn bitwise(builtin: Builtin) -> Option<Rule> {
    use Builtin::*;
    Some(match builtin {
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat | DoubleBitsToInt64
        | DoubleBitsToUint64 | Int64BitsToDouble | Uint64BitsToDouble | Float16BitsToInt16 | Float16BitsToUint16
        | Int16BitsToFloat16 | Uint16BitsToFloat16 | HalfBitsToInt16 | HalfBitsToUint16 | Int16BitsToHalf
        | Uint16BitsToHalf => |x| scalar::from_bits(x.result, x.bits()?),
        BitfieldExtract => |x| {
            let (offset, count) = x.bit_field(1)?;
            // The field goes to the top first, so that coming back down extends its sign.
            let field = x.integer(0) << (127 - offset - count) << 1;
            let extended = field >> (127 - count) >> 1;
            x.wrap(if x.kind.is_signed_integer() && count > 0 { extended } else { extended & ((1 << count) - 1) })
        },
        BitfieldInsert => |x| {
            let (offset, count) = x.bit_field(2)?;
            let mask = ((1 << count) - 1) << offset;
            x.wrap(x.integer(0) & !mask | x.integer(1) << offset & mask)
        },
        BitfieldReverse => |x| x.wrap((x.bits()?.reverse_bits() >> (64 - x.kind.bits())).into()),
        BitCount => |x| x.wrap(x.bits()?.count_ones().into()),
        FindLSB => |x| x.wrap(if x.integer(0) == 0 { -1 } else { x.integer(0).trailing_zeros().into() }),
        FindMSB => |x| x.wrap(127 - i128::from(x.integer(0).max(!x.integer(0)).leading_zeros())),
        CountLeadingZeros => |x| x.wrap((x.bits()? as u32).leading_zeros().into()),
        CountTrailingZeros => |x| x.wrap((x.bits()? as u32).trailing_zeros().into()),
        AbsoluteDifference => |x| x.wrap((x.integer(0) - x.integer(1)).abs()),
        AddSaturate => |x| x.saturate(x.integer(0) + x.integer(1)),
        SubtractSaturate => |x| x.saturate(x.integer(0) - x.integer(1)),
        Average => |x| x.wrap((x.integer(0) + x.integer(1)) >> 1),
        AverageRounded => |x| x.wrap((x.integer(0) + x.integer(1) + 1) >> 1),
        Multiply32x16 => |x| {
            let short = if x.kind.is_signed_integer() { ScalarKind::Int16 } else { ScalarKind::Uint16 };
            x.wrap(x.integer(0) * scalar::integer(scalar::wrap(short, x.integer(1))))
        },
        _ => return None,
    })
}

fn atan(x: &Lane) -> Option<Scalar> {
    if x.arguments.len() == 1 {
        return x.narrow(libm::atanf);
    }
    let run = x.float(1);
    x.given(x.float(0) != 0.0 || run != 0.0)?.narrow(|rise| libm::atan2f(rise, run as f32))
}

fn smoothstep(x: &Lane) -> Option<Scalar> {
    let (low, high) = (x.real(0), x.real(1));
    let t = ((x.given(low.value < high.value)?.real(2) - low) / (high - low)).map(|t| t.clamp(0.0, 1.0));
    (t * t * (t.with(3.0) - t.with(2.0) * t)).part()
}

fn ldexp(x: &Lane) -> Option<Scalar> {
    // Drivers build the power of two first, so it must be a normal number itself.
    let power = x.constant(libm::ldexp(1.0, x.integer(1) as i32));
    let product = x.real(0) * power;
    x.given(power.value >= scalar::least_normal(x.kind) && product.value.is_finite()).and(product.part())
}

fn min(a: Scalar, b: Scalar) -> Option<Scalar> {
    Some(if compare(b, a)? == Ordering::Less { b } else { a })
}

fn max(a: Scalar, b: Scalar) -> Option<Scalar> {
    Some(if compare(a, b)? == Ordering::Less { b } else { a })
}

impl Lane<'_> {
    fn part(&self, argument: usize) -> Scalar {
        component(self.arguments[argument], self.index)
    }

    fn float(&self, argument: usize) -> f64 {
        self.part(argument).as_f64()
    }

    fn real(&self, argument: usize) -> Real {
        Real::of(self.kind, self.part(argument))
    }

    fn integer(&self, argument: usize) -> i128 {
        scalar::integer(self.part(argument))
    }

    fn bits(&self) -> Option<u64> {
        scalar::to_bits(self.kind, self.part(0))
    }

    fn constant(&self, value: f64) -> Real {
        Real::new(self.kind, value)
    }

    /// The lane, if the function is defined for it.
    fn given(&self, defined: bool) -> Option<&Self> {
        defined.then_some(self)
    }

    /// A function of the first argument that has no overload for doubles.
    fn narrow(&self, function: impl Fn(f32) -> f32) -> Option<Scalar> {
        let result = function(self.float(0) as f32);
        self.given(!result.is_nan())?.constant(result.into()).part()
    }

    fn holds(&self, op: BinaryOp) -> Option<Scalar> {
        Some(Scalar::Bool(holds(op, self.part(0), self.part(1))))
    }

    fn wrap(&self, value: i128) -> Option<Scalar> {
        Some(scalar::wrap(self.result, value))
    }

    fn saturate(&self, value: i128) -> Option<Scalar> {
        let range = scalar::range(self.result);
        self.wrap(value.clamp(*range.start(), *range.end()))
    }

    /// The offset and the count of bits that start at `argument`, if they lie within the type.
    fn bit_field(&self, argument: usize) -> Option<(i128, i128)> {
        let (offset, count) = (self.integer(argument), self.integer(argument + 1));
        (offset >= 0 && count >= 0 && offset + count <= self.kind.bits().into()).then_some((offset, count))
    }
}

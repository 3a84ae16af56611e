//! The pure built-ins that have `out` parameters.

use super::scalar::{integer, wrap};
use super::{collect, component};
use crate::{Builtin, Scalar, ScalarKind, Type, Value};

/// What a call gives for these `in` arguments, in order: its result unless that is `void`, then its `out` arguments.
pub fn builtin_with_outputs(builtin: Builtin, inputs: &[&Value]) -> Option<[Value; 2]> {
    let ty = inputs.first()?.ty;
    let kind = ty.scalar_kind()?;
    let lane = |index| {
        let x = component(inputs[0], index).as_f64();
        let operand = |position: usize| Some(integer(component(inputs.get(position)?, index)));
        let integers = |first, second| Some([wrap(kind, first), wrap(kind, second)]);
        match builtin {
            Builtin::Modf => {
                let (fraction, whole) = libm::modf(x);
                Some([Scalar::Float(fraction), Scalar::Float(whole)])
            }
            Builtin::Frexp if x.is_finite() => {
                let (significand, exponent) = libm::frexp(x);
                Some([Scalar::Float(significand), Scalar::Int(exponent.into())])
            }
            Builtin::UaddCarry => {
                let sum = operand(0)? + operand(1)?;
                integers(sum, sum >> 32)
            }
            Builtin::UsubBorrow => {
                let difference = operand(0)? - operand(1)?;
                integers(difference, (difference < 0).into())
            }
            Builtin::UmulExtended | Builtin::ImulExtended => {
                let product = operand(0)? * operand(1)?;
                integers(product >> 32, product)
            }
            _ => None,
        }
    };
    let output = |ty: Type, which: usize| collect(ty, (0..ty.components()).map(|index| Some(lane(index)?[which])));
    let second = if builtin == Builtin::Frexp { ty.with_kind(ScalarKind::Int) } else { ty };
    Some([output(ty, 0)?, output(second, 1)?])
}

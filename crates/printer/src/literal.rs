//! The shortest text that reads back as a given scalar.

use std::fmt::{LowerExp, Write};

use glsl_opt_ir::{Scalar, ScalarKind, Target};

/// What the surroundings do to a value of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    None,
    /// The version's implicit conversions apply.
    Implicit,
    /// A constructor's argument, or a place where any integer does.
    Any,
}

/// What the target's literals can say.
#[derive(Clone, Copy, Debug)]
pub struct Literals {
    int_to_float: bool,
    int_to_uint: bool,
    /// Whole floats up to this may be written as integers.
    largest_whole: f64,
    half_suffix: bool,
    short_suffix: bool,
}

impl Literals {
    pub fn new(target: &Target) -> Literals {
        let has_any = |names: [&str; 2]| {
            let all_types = target.has_extension("GL_EXT_shader_explicit_arithmetic_types");
            all_types || names.iter().any(|name| target.has_extension(name))
        };
        Literals {
            int_to_float: target.allows(glsl_opt_ir::Feature::IntToFloat),
            int_to_uint: target.allows(glsl_opt_ir::Feature::IntToUint),
            // A `mediump int` may have no more than 16 bits.
            largest_whole: if target.versions.es.is_some() { 32767. } else { 16777216. },
            half_suffix: has_any(["GL_EXT_shader_explicit_arithmetic_types_float16", "GL_AMD_gpu_shader_half_float"]),
            short_suffix: has_any(["GL_EXT_shader_explicit_arithmetic_types_int16", "GL_AMD_gpu_shader_int16"]),
        }
    }

    /// Whether every possible version turns `from` into `to` by itself.
    pub fn converts(&self, from: ScalarKind, to: ScalarKind) -> bool {
        use ScalarKind::*;
        match (from, to) {
            (Int | Uint, Float) => self.int_to_float,
            (Int, Uint) | (Int | Uint | Float, Double) => self.int_to_uint,
            _ => false,
        }
    }

    /// The value as an `int`, if the surroundings would turn that into `part`.
    pub fn as_int(&self, kind: ScalarKind, part: Scalar, conversion: Conversion) -> Option<i64> {
        let converted = match conversion {
            Conversion::None => false,
            Conversion::Implicit => self.converts(ScalarKind::Int, kind),
            Conversion::Any => true,
        };
        let whole = match part {
            _ if !converted => return None,
            Scalar::Bool(value) => value.into(),
            Scalar::Int(value) => value,
            Scalar::Uint(value) => value.try_into().ok()?,
            Scalar::Float(value) => {
                let exact = (value as i64 as f64).to_bits() == value.to_bits();
                // From 1000 on, an exponent may be shorter.
                let is_short = value % 1000. != 0. || value == 0.;
                (exact && is_short && value.abs() <= self.largest_whole).then_some(value as i64)?
            }
        };
        (whole.unsigned_abs() <= i32::MAX as u64).then_some(whole)
    }

    pub fn write(&self, out: &mut String, kind: ScalarKind, part: Scalar, conversion: Conversion) {
        if let Some(whole) = self.as_int(kind, part, conversion) {
            return write_integer(out, whole);
        }
        let suffix = self.suffix(kind);
        let needs_constructor = suffix.is_none() && conversion != Conversion::Any;
        if needs_constructor {
            out.extend(glsl_opt_ir::Type::Scalar(kind).name().iter().flat_map(|name| name.pieces()).chain(["("]));
        }
        let mut suffix = suffix.unwrap_or_default();
        match part {
            Scalar::Bool(value) => out.push_str(if value { "true" } else { "false" }),
            Scalar::Int(value) => write_integer(out, value),
            Scalar::Uint(value) => write_unsigned(out, kind, value),
            Scalar::Float(value) if !value.is_finite() => {
                let numerator = if value.is_nan() { 0. } else { value.signum() };
                let _ = write!(out, "({numerator}.{suffix}/0.)");
                suffix = "";
            }
            Scalar::Float(value) if kind == ScalarKind::Double => {
                write_float(out, value, value);
                if conversion != Conversion::None && self.int_to_uint && f64::from(value as f32) == value {
                    suffix = "";
                }
            }
            Scalar::Float(value) => write_single(out, value as f32),
        }
        out.push_str(suffix);
        if needs_constructor {
            out.push(')');
        }
    }

    /// `None` for a kind without literals.
    fn suffix(&self, kind: ScalarKind) -> Option<&'static str> {
        use ScalarKind::*;
        match kind {
            Bool | Int | Float => Some(""),
            Uint => Some("u"),
            Int64 => Some("l"),
            Uint64 => Some("ul"),
            Double => Some("lf"),
            Float16 => self.half_suffix.then_some("hf"),
            Int16 => self.short_suffix.then_some("s"),
            Uint16 => self.short_suffix.then_some("us"),
            Int8 | Uint8 => None,
        }
    }
}

pub fn write_integer(out: &mut String, value: i64) {
    match u8::try_from(value) {
        Ok(digit @ 0..10) => out.push(char::from(b'0' + digit)),
        _ => drop(write!(out, "{value}")),
    }
}

fn write_unsigned(out: &mut String, kind: ScalarKind, value: u64) {
    let complement = !value & (u64::MAX >> (64 - kind.bits()));
    let _ = match kind.bits() >= 32 && complement < 100_000_000 {
        true => write!(out, "~{complement}"),
        false => write!(out, "{value}"),
    };
}

/// Most literals have few decimals, and trying those is much quicker than finding the shortest digits.
fn write_single(out: &mut String, value: f32) {
    let magnitude = value.abs();
    for (decimals, scale) in [(1, 1e1), (2, 1e2), (3, 1e3), (4, 1e4)] {
        let whole = (magnitude * scale + 0.5) as u32;
        // Both operands are exact, so the quotient is the float that the digits read back as.
        if (1..1_000_000).contains(&whole) && !whole.is_multiple_of(10) && whole as f32 / scale == magnitude {
            out.extend(value.is_sign_negative().then_some('-'));
            let count = whole.ilog10() as usize + 1;
            let digits = [100_000, 10_000, 1000, 100, 10, 1].map(|unit| b'0' + (whole / unit % 10) as u8);
            return place_point(out, &digits[digits.len() - count..], count as i32 - decimals);
        }
    }
    let start = out.len();
    write_float(out, value.into(), value);
    if magnitude == f32::MAX {
        // Its shortest digits lie above it, which ANGLE reads as infinity.
        out.truncate(start);
        write_float(out, value.into(), 3.4028234e38_f64);
    } else if out[start..].parse::<f64>().is_ok_and(|read| read as f32 != value) {
        // Compilers that read a literal as a double round it twice.
        out.truncate(start);
        write_float(out, value.into(), f64::from(value));
    }
}

/// `narrowed` is `value` in its own width, which decides how many digits it takes.
fn write_float(out: &mut String, value: f64, narrowed: impl LowerExp) {
    if value.is_sign_negative() {
        out.push('-');
    }
    let magnitude = value.abs();
    if magnitude < 100. && magnitude.fract() == 0. {
        write_integer(out, magnitude as i64);
        return out.push('.');
    }
    let start = out.len();
    let _ = write!(out, "{narrowed:e}");
    let (mantissa, exponent) = out[start..].split_once('e').unwrap_or_default();
    let digits: smallvec::SmallVec<[u8; 24]> = mantissa.bytes().filter(u8::is_ascii_digit).collect();
    let before_point = exponent.parse::<i32>().unwrap_or_default() + 1;
    out.truncate(start);
    place_point(out, &digits, before_point);
}

/// Writes `digits` with a point after `before_point` of them, or with an exponent where that is shorter.
fn place_point(out: &mut String, digits: &[u8], before_point: i32) {
    let count = digits.len() as i32;
    let exponent = before_point - count;
    let zeros = exponent.max(-before_point).max(0);
    let exponent_width = i32::from(exponent < 0) + exponent.unsigned_abs().max(1).ilog10() as i32 + 1;
    let digit = |index: i32| usize::try_from(index).ok().and_then(|index| digits.get(index)).map_or('0', |&d| d.into());
    if exponent_width < zeros {
        out.extend((0..count).map(digit).chain(['e']));
        write_integer(out, exponent.into());
    } else {
        out.extend((0..before_point).map(digit).chain(['.']).chain((before_point..count).map(digit)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(value: f32) -> String {
        let mut text = String::new();
        write_single(&mut text, value);
        text
    }

    #[test]
    fn trying_few_decimals_finds_the_shortest_digits() {
        for whole in (1..1_200_000).step_by(7).chain(0..1000) {
            for value in [1e1, -1e2, 1e3, 1e4, 1e5].map(|scale| whole as f32 / scale) {
                let mut general = String::new();
                write_float(&mut general, value.into(), value);
                assert_eq!(spell(value), general);
            }
        }
    }

    #[test]
    fn floats_take_their_shortest_form() {
        let cases = [(0., "0."), (-0.5, "-.5"), (100., "1e2"), (120., "120."), (0.001, ".001"), (0.0001, "1e-4")];
        for (value, text) in cases.into_iter().chain([(1.25e-7, "125e-9"), (43758.547, "43758.547"), (1e30, "1e30")]) {
            assert_eq!(spell(value), text);
        }
    }

    #[test]
    fn floats_survive_a_reader_of_doubles() {
        assert_eq!(spell(-f32::MAX), "-34028234e31");
        for value in [f32::MAX, f32::MIN_POSITIVE, f32::from_bits(0x15ae_43fd), f32::from_bits(0x15ae_43fe)] {
            let read = spell(value).parse::<f64>().unwrap();
            assert_eq!(read as f32, value);
            assert!((f64::from(f32::MIN_POSITIVE)..=f64::from(f32::MAX)).contains(&read));
        }
    }

    #[test]
    fn floats_read_back_as_themselves() {
        for bits in (0..u32::MAX).step_by(65_521).filter(|&bits| f32::from_bits(bits).is_finite()) {
            let text = spell(f32::from_bits(bits));
            assert_eq!(text.parse::<f32>().map(f32::to_bits), Ok(bits), "{text}");
        }
    }
}

//! The values of number tokens.

use glsl_opt_ir::{Scalar, ScalarKind, Target};

/// The digits of a whole number, and its suffix.
pub fn integer(text: &str) -> Option<(u64, ScalarKind)> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L', 's', 'S']);
    let kind = match &text[digits.len()..] {
        "" => ScalarKind::Int,
        "u" | "U" => ScalarKind::Uint,
        "l" | "L" => ScalarKind::Int64,
        "ul" | "UL" | "uL" | "Ul" => ScalarKind::Uint64,
        "s" | "S" => ScalarKind::Int16,
        "us" | "US" | "uS" | "Us" => ScalarKind::Uint16,
        _ => return None,
    };
    let value = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16),
        [b'0', _, ..] => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    Some((value.ok()?, kind))
}

/// An error says what is wrong with the number.
pub fn literal(text: &str, target: &Target) -> Result<(ScalarKind, Scalar), String> {
    if let Some((value, kind)) = integer(text) {
        let unused = 64 - kind.bits();
        if value.leading_zeros() < unused {
            return Err(format!("`{text}` does not fit in {} bits", kind.bits()));
        }
        // A literal keeps its bit pattern.
        let signed = Scalar::Int((value << unused) as i64 >> unused);
        return Ok((kind, if kind.is_signed_integer() { signed } else { Scalar::Uint(value) }));
    }
    let digits = text.trim_end_matches(['f', 'F', 'l', 'L', 'h', 'H']);
    let invalid = || match digits.bytes().all(|byte| byte.is_ascii_digit()) {
        true if digits.len() < text.len() => {
            format!("`{text}` is not a number; a float needs a point, as in `{digits}.0`")
        }
        true if text.starts_with('0') => format!("`{text}` starts with 0, so it must be an octal number"),
        true => format!("`{text}` does not fit in 64 bits"),
        false => format!("`{text}` is not a number, and a name cannot start with a digit"),
    };
    if !digits.contains(['.', 'e', 'E']) {
        return Err(invalid());
    }
    let (kind, value) = match &text[digits.len()..] {
        "f" | "F" if target.versions.desktop.is_none() && target.versions.es.is_some_and(|(_, high)| high == 100) => {
            return Err(format!("the suffix of `{text}` needs GLSL ES 3.00"));
        }
        "" | "f" | "F" => (ScalarKind::Float, digits.parse::<f32>().map(f64::from)),
        "lf" | "LF" | "lF" | "Lf" => (ScalarKind::Double, digits.parse()),
        "hf" | "HF" | "hF" | "Hf" => {
            (ScalarKind::Float16, digits.parse().map(|value| half::f16::from_f64_const(value).to_f64_const()))
        }
        _ => return Err(invalid()),
    };
    Ok((kind, Scalar::Float(value.map_err(|_| invalid())?)))
}

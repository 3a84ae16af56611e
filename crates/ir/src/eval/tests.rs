use super::*;
use crate::{BinaryOp::*, Builtin::*, Role, UnaryOp};

/// Reads `"vec2 1 2"`.
fn value(text: &str) -> Value {
    let mut words = text.split_whitespace();
    let ty = Type::from_name(words.next().unwrap()).unwrap();
    let kind = ty.scalar_kind().unwrap();
    let parts = words.map(|word| match word.parse() {
        Ok(whole) if kind.is_integer() => Some(scalar::wrap(kind, whole)),
        _ => scalar::convert(Scalar::Float(word.parse().unwrap()), kind),
    });
    collect(ty, parts).unwrap()
}

fn expected(text: &str) -> Option<Value> {
    (text != "undefined").then(|| value(text))
}

fn with_values<T>(list: &str, action: impl Fn(&[&Value]) -> T) -> T {
    let values: Vec<_> = list.split(',').map(value).collect();
    action(&values.iter().collect::<Vec<_>>())
}

#[test]
fn operators() {
    for (left, op, right, result) in [
        ("float 16777216", Add, "float 1", "float 16777216"),
        ("double 16777216", Add, "double 1", "double 16777217"),
        ("float16_t 2048", Add, "float16_t 1", "float16_t 2048"),
        ("float 6", Divide, "vec2 2 3", "vec2 3 2"),
        ("int 2147483647", Add, "int 1", "int -2147483648"),
        ("uint8_t 3", Subtract, "uint8_t 4", "uint8_t 255"),
        ("uint64_t 18446744073709551615", Multiply, "uint64_t 18446744073709551615", "uint64_t 1"),
        ("int -7", Divide, "int 2", "int -3"),
        ("int 1", Divide, "int 0", "undefined"),
        ("int -2147483648", Divide, "int -1", "undefined"),
        ("int -7", Remainder, "int 2", "undefined"),
        ("ivec2 -8 8", ShiftRight, "uint 1", "ivec2 -4 4"),
        ("uint 1", ShiftLeft, "int 32", "undefined"),
        ("uint 1", ShiftLeft, "int -1", "undefined"),
        ("uint 4294967295", Greater, "uint 1", "bool 1"),
        ("vec2 0 1", crate::BinaryOp::Equal, "vec2 -0 1", "bool 1"),
        ("float NaN", crate::BinaryOp::NotEqual, "float NaN", "bool 1"),
        ("mat3x2 1 2 3 4 5 6", Multiply, "vec3 1 10 100", "vec2 531 642"),
        ("vec2 1 10", Multiply, "mat3x2 1 2 3 4 5 6", "vec3 21 43 65"),
        ("mat2 1 2 3 4", Multiply, "mat2 0 1 2 0", "mat2 3 4 2 4"),
        ("mat2 1 2 3 4", Add, "float 1", "mat2 2 3 4 5"),
    ] {
        assert_eq!(binary(op, &value(left), &value(right)), expected(result), "{left} {op:?} {right}");
    }
    assert_eq!(unary(UnaryOp::Negate, &value("uint 1")), expected("uint 4294967295"));
    assert_eq!(unary(UnaryOp::Complement, &value("int16_t 0")), expected("int16_t -1"));
}

#[test]
fn constructors_and_selections() {
    for (ty, arguments, result) in [
        ("ivec3", "float -1.9, vec4 2.9 3 4 5", "ivec3 -1 2 3"),
        ("uint", "int -1", "uint 4294967295"),
        ("uint", "float -0.5", "undefined"),
        ("int", "float 2147483648", "undefined"),
        ("int", "float NaN", "undefined"),
        ("bvec2", "float 0.1", "bvec2 1 1"),
        ("float", "int64_t 9007199791611905", "float 9007200328482816"),
        ("mat2x3", "int 2", "mat2x3 2 0 0 0 2 0"),
        ("mat3", "mat2 1 2 3 4", "mat3 1 2 0 3 4 0 0 0 1"),
        ("mat2", "mat3 1 2 3 4 5 6 7 8 9", "mat2 1 2 4 5"),
        ("mat2", "vec4 1 2 3 4", "mat2 1 2 3 4"),
    ] {
        let ty = Type::from_name(ty).unwrap();
        assert_eq!(with_values(arguments, |values| construct(ty, values)), expected(result), "{arguments}");
    }
    assert_eq!(swizzle(&value("vec3 1 2 3"), Swizzle::new(&[2, 2])), expected("vec2 3 3"));
    assert_eq!(index(&value("mat3x2 1 2 3 4 5 6"), 2), expected("vec2 5 6"));
    assert_eq!(index(&value("vec2 1 2"), 2), None);
    assert_eq!(index(&value("vec2 1 2"), -1), None);
}

#[test]
fn builtins() {
    for (function, arguments, result) in [
        (Mod, "vec2 -1 7, float 3", "vec2 2 1"),
        (Fract, "float -0.25", "float 0.75"),
        (Sign, "vec3 -3 0 2", "vec3 -1 0 1"),
        (RoundEven, "vec2 2.5 -3.5", "vec2 2 -4"),
        (Round, "float 2.6", "float 3"),
        (Round, "float 2.5", "undefined"),
        (Pow, "float 2, float 10", "float 1024"),
        (Pow, "float -2, float 2", "undefined"),
        (Pow, "float 0, float 0", "undefined"),
        (Atan, "float 0, float 0", "undefined"),
        (Acos, "float 1.5", "undefined"),
        (Log, "float 0", "undefined"),
        (Clamp, "ivec2 -5 5, int -1, int 2", "ivec2 -1 2"),
        (Clamp, "float 0, float 2, float 1", "undefined"),
        (Step, "float 1, vec3 0 1 2", "vec3 0 1 1"),
        (Smoothstep, "float 0, float 4, vec3 -1 1 9", "vec3 0 0.15625 1"),
        (Smoothstep, "float 1, float 1, float 0", "undefined"),
        (Mix, "vec2 1 2, vec2 5 6, bvec2 0 1", "vec2 1 6"),
        (Mix, "vec2 1 2, vec2 5 6, float 0.25", "vec2 2 3"),
        (Mid3, "int 3, int 1, int 2", "int 2"),
        (Ldexp, "float 3, int -1", "float 1.5"),
        (Ldexp, "float 3, int 128", "undefined"),
        (Distance, "vec2 4 6, vec2 1 2", "float 5"),
        (Normalize, "vec2 0 0", "undefined"),
        (Cross, "vec3 1 2 3, vec3 4 5 6", "vec3 -3 6 -3"),
        (Reflect, "vec2 1 -1, vec2 0 1", "vec2 1 1"),
        (Refract, "vec2 1 0, vec2 0 1, float 2", "vec2 0 0"),
        (OuterProduct, "vec3 1 2 3, vec2 1 10", "mat2x3 1 2 3 10 20 30"),
        (Transpose, "mat2x3 1 2 3 4 5 6", "mat3x2 1 4 2 5 3 6"),
        (Inverse, "mat2 1 2 3 4", "mat2 -2 1 1.5 -0.5"),
        (Inverse, "mat2 1 2 2 4", "undefined"),
        (Determinant, "mat3 2 0 1 1 3 2 1 1 4", "float 18"),
        (FloatBitsToInt, "float -2", "int -1073741824"),
        (UintBitsToFloat, "uint 2143289344", "undefined"),
        (BitfieldExtract, "ivec2 240 112, int 4, int 4", "ivec2 -1 7"),
        (BitfieldExtract, "uint 4294967295, int 0, int 32", "uint 4294967295"),
        (BitfieldExtract, "int -1, int 32, int 0", "int 0"),
        (BitfieldExtract, "int -1, int 30, int 3", "undefined"),
        (BitfieldInsert, "uint 255, uint 2, int 4, int 2", "uint 239"),
        (FindMSB, "ivec4 0 -1 -3 8", "ivec4 -1 -1 1 3"),
        (BitfieldReverse, "int 1", "int -2147483648"),
        (PackSnorm4x8, "vec4 -2 1 0 0.25", "uint 536903553"),
        (PackUnorm4x8, "vec4 0.5 0 0 0", "undefined"),
        (UnpackSnorm2x16, "uint 2147450880", "vec2 -1 1"),
        (PackHalf2x16, "vec2 1 -2", "uint 3221240832"),
        (UnpackDouble2x32, "double 1", "uvec2 0 1072693248"),
        (Unpack8, "int16_t -255", "i8vec2 1 -1"),
    ] {
        let outcome = with_values(arguments, |values| {
            let types = || values.iter().map(|value| value.ty);
            let signature = function.overloads().iter().find(|each| each.parameters.iter().copied().eq(types()));
            builtin(function, values, signature.unwrap().result)
        });
        assert_eq!(outcome, expected(result), "{function:?}({arguments})");
    }
}

#[test]
fn builtins_with_outputs() {
    for (function, inputs, outputs) in [
        (Modf, "vec2 -1.25 2", ["vec2 -0.25 0", "vec2 -1 2"]),
        (Frexp, "float 12", ["float 0.75", "int 4"]),
        (UaddCarry, "uint 4294967295, uint 2", ["uint 1", "uint 1"]),
        (UsubBorrow, "uint 1, uint 2", ["uint 4294967295", "uint 1"]),
        (ImulExtended, "int -65536, int 131073", ["int -3", "int -65536"]),
    ] {
        assert_eq!(with_values(inputs, |values| builtin_with_outputs(function, values)), Some(outputs.map(value)));
    }
}

#[test]
fn every_pure_builtin_has_a_rule() {
    let unspecified = [Noise1, Noise2, Noise3, Noise4, Ftransform, SparseTexelsResidentARB];
    for &function in Builtin::ALL.iter().filter(|each| each.effects().is_empty() && !unspecified.contains(each)) {
        for signature in function.overloads() {
            let on_values = signature.parameters.iter().all(|ty| ty.is_basic());
            if !on_values || signature.roles.iter().any(|&role| role != Role::Value) {
                continue;
            }
            let defined_somewhere = [0, 1].into_iter().any(|start| {
                let argument = |(number, &ty)| construct(ty, &[&Value::int(number)]).unwrap();
                let arguments: Vec<_> = (start..).zip(&signature.parameters).map(argument).collect();
                builtin(function, &arguments.iter().collect::<Vec<_>>(), signature.result).is_some()
            });
            assert!(defined_somewhere, "{}", signature.describe(function.name()));
        }
    }
}

#[test]
fn only_normal_numbers_are_portable() {
    assert!(is_portable(&value("vec3 0 -1e-37 3e38")));
    assert!(is_portable(&value("double 1e-40")));
    for text in ["float inf", "float NaN", "float 1e-40", "float16_t 1e-5"] {
        assert!(!is_portable(&value(text)), "{text}");
    }
}

//! Folding and the interpreter share one arithmetic, so only a driver can show a fault in it.

use glsl_opt_ir::{
    BinaryOp, Builtin, Role, Scalar, ScalarKind, Signature, Target, Type, UnaryOp, Value, Versions, eval,
};
use glsl_opt_mesa::{Program, Stage};

const SAMPLES: usize = 256;
/// Mesa approximates the transcendental functions.
const TOLERANCE: f64 = 1e-3;
const KINDS: [ScalarKind; 4] = [ScalarKind::Float, ScalarKind::Int, ScalarKind::Uint, ScalarKind::Bool];

type Evaluate = Box<dyn Fn(&[&Value]) -> Option<Value>>;

struct Case {
    /// GLSL in which `$0`, `$1` and so on stand for the operands.
    text: String,
    operands: Vec<Type>,
    result: Type,
    evaluate: Evaluate,
}

#[test]
#[ignore = "needs Mesa"]
fn operators_agree_with_mesa() {
    use BinaryOp::*;
    let arithmetic = [Add, Subtract, Multiply, Divide, Remainder, ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor];
    for op in arithmetic.into_iter().chain([Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, And, Or, Xor]) {
        let takes = |kind: ScalarKind| match op {
            Equal | NotEqual => true,
            _ if op.needs_integers() => kind.is_integer(),
            _ => op.is_logical() == (kind == ScalarKind::Bool),
        };
        let fit = |left: Type, right| match op {
            Equal | NotEqual => left == right,
            _ if op.is_comparison() || op.is_logical() => left == right && left.is_scalar(),
            _ => op.takes_shapes(left, right),
        };
        let pairs = types().flat_map(|left| types().map(move |right| (left, right))).filter(|&(left, right)| {
            left.scalar_kind() == right.scalar_kind() && left.scalar_kind().is_some_and(takes) && fit(left, right)
        });
        let case = |(left, right)| Case {
            text: format!("$0 {} $1", op.symbol()),
            operands: vec![left, right],
            result: op.result_type(left, right),
            evaluate: Box::new(move |values| eval::binary(op, values[0], values[1])),
        };
        compare(&pairs.map(case).collect::<Vec<_>>(), 1e-6);
    }
    let unary =
        [("-", UnaryOp::Negate, 0), ("-", UnaryOp::Negate, 2), ("~", UnaryOp::Complement, 1), ("!", UnaryOp::Not, 3)];
    let cases = unary.map(|(symbol, op, kind)| Case {
        text: format!("{symbol}$0"),
        operands: vec![Type::Scalar(KINDS[kind])],
        result: Type::Scalar(KINDS[kind]),
        evaluate: Box::new(move |values| eval::unary(op, values[0])),
    });
    compare(&cases, 0.0);
}

#[test]
#[ignore = "needs Mesa"]
fn constructors_agree_with_mesa() {
    for result in types() {
        let fits = |from: &Type| {
            from.is_scalar() || from.is_matrix() && result.is_matrix() || from.components() >= result.components()
        };
        let case = |from| Case {
            text: format!("{}($0)", name(result)),
            operands: vec![from],
            result,
            evaluate: Box::new(move |values| eval::construct(result, values)),
        };
        compare(&types().filter(fits).map(case).collect::<Vec<_>>(), 0.0);
    }
}

#[test]
#[ignore = "needs Mesa"]
fn builtins_agree_with_mesa() {
    let target = Target {
        versions: Versions::exactly(450, false),
        stage: Some(glsl_opt_ir::Stage::Compute),
        ..Target::default()
    };
    let is_plain = |ty: &Type| ty.scalar_kind().is_some_and(|kind| KINDS.contains(&kind));
    let is_testable = |signature: &&Signature| {
        signature.is_available(&target)
            && signature.parameters.iter().chain([&signature.result]).all(is_plain)
            && signature.roles.iter().all(|&role| role == Role::Value)
    };
    let mut tested = 0;
    for &function in Builtin::ALL.iter().filter(|each| each.effects().is_empty() && !each.name().starts_with("noise")) {
        let case = |signature: &Signature| {
            let holes: Vec<String> = (0..signature.parameters.len()).map(|index| format!("${index}")).collect();
            let result = signature.result;
            Case {
                text: format!("{}({})", function.name(), holes.join(", ")),
                operands: signature.parameters.to_vec(),
                result,
                evaluate: Box::new(move |values| eval::builtin(function, values, result)),
            }
        };
        let cases: Vec<Case> = function.overloads().iter().filter(is_testable).map(case).collect();
        if !cases.is_empty() {
            compare(&cases, TOLERANCE);
            tested += 1;
        }
    }
    assert!(tested >= 80, "only {tested} built-ins were tested");
}

fn types() -> impl Iterator<Item = Type> {
    let names = ["float", "vec2", "vec3", "mat2", "mat2x3", "mat3x2", "int", "ivec2", "uint", "uvec2", "bool", "bvec2"];
    names.into_iter().filter_map(Type::from_name)
}

fn name(ty: Type) -> String {
    ty.name().unwrap().pieces().collect()
}

/// Operands come from uniforms, so that Mesa computes the results on the processor and not in its compiler.
struct Inputs {
    floats: Vec<u32>,
    integers: Vec<u32>,
}

impl Inputs {
    fn new() -> Inputs {
        let mut rng = fastrand::Rng::with_seed(1);
        let floats =
            (0..SAMPLES).map(|index| f32::from(rng.i8(..) >> (index % 3 * 2)) / 16.0).map(f32::to_bits).collect();
        let integer = |index: usize| match index % 8 {
            0 => [0, u32::MAX, 1 << 31, (1 << 31) - 1][index / 8 % 4],
            1 | 2 => rng.u32(..),
            3 => rng.i32(-9..0) as u32,
            _ => rng.u32(0..17),
        };
        let mut integers: Vec<u32> = (0..SAMPLES).map(integer).collect();
        rng.shuffle(&mut integers);
        Inputs { floats, integers }
    }

    /// Each component walks the inputs at its own pace.
    fn stride(operand: usize, component: usize) -> usize {
        (operand * 16 + component) * 6 + 1
    }

    fn text(operand: usize, ty: Type) -> String {
        let part = |component| {
            let stride = Inputs::stride(operand, component);
            let index = format!("(id * {stride}u + {stride}u * {stride}u / 5u) % {SAMPLES}u");
            match ty.scalar_kind() {
                Some(ScalarKind::Float) => format!("floats[{index}]"),
                Some(ScalarKind::Bool) => format!("integers[{index}] & 1u"),
                _ => format!("integers[{index}]"),
            }
        };
        format!("{}({})", name(ty), (0..ty.components()).map(part).collect::<Vec<_>>().join(", "))
    }

    fn value(&self, operand: usize, ty: Type, sample: usize) -> Value {
        let source = if ty.scalar_kind() == Some(ScalarKind::Float) { &self.floats } else { &self.integers };
        let strides = (0..ty.components()).map(|component| Inputs::stride(operand, component));
        from_words(ty, strides.map(|stride| source[(sample * stride + stride * stride / 5) % SAMPLES]))
    }
}

fn from_words(ty: Type, words: impl Iterator<Item = u32>) -> Value {
    let part = |word: u32| match ty.scalar_kind() {
        Some(ScalarKind::Float) => Scalar::Float(f32::from_bits(word).into()),
        Some(ScalarKind::Int) => Scalar::Int((word as i32).into()),
        Some(ScalarKind::Uint) => Scalar::Uint(word.into()),
        _ => Scalar::Bool(word & 1 == 1),
    };
    Value { ty, parts: words.take(ty.components()).map(part).collect() }
}

/// Each invocation writes the components of all results, one after the other.
fn shader(cases: &[Case]) -> String {
    let (mut body, mut width) = (String::new(), 0);
    for case in cases {
        let fill = |text: String, (index, &ty)| text.replace(&format!("${index}"), &Inputs::text(index, ty));
        body += &format!(
            "{{ {} r = {};",
            name(case.result),
            case.operands.iter().enumerate().fold(case.text.clone(), fill)
        );
        for component in 0..case.result.components() {
            let part = match case.result {
                Type::Matrix { rows, .. } => {
                    format!("r[{}][{}]", component / usize::from(rows), component % usize::from(rows))
                }
                Type::Vector(..) => format!("r[{component}]"),
                _ => "r".into(),
            };
            let to_word = if case.result.scalar_kind() == Some(ScalarKind::Float) { "floatBitsToUint" } else { "uint" };
            body += &format!("results[{}u + id] = {to_word}({part});", width * SAMPLES);
            width += 1;
        }
        body += "}\n";
    }
    format!(
        "#version 450
        layout(local_size_x = 1) in;
        uniform float floats[{SAMPLES}];
        uniform uint integers[{SAMPLES}];
        layout(std430, binding = 0) buffer Results {{ uint results[{width} * {SAMPLES}]; }};
        void main() {{ uint id = gl_GlobalInvocationID.x; {body} }}"
    )
}

fn compare(cases: &[Case], tolerance: f64) {
    let (inputs, program) = (Inputs::new(), Program::new(Stage::Compute, &shader(cases)).unwrap());
    program.seed_inputs(0);
    program.set_uniform("floats", &inputs.floats);
    program.set_uniform("integers", &inputs.integers);
    let words = program.run(SAMPLES as u16);
    let mut rest = &words[..];
    for case in cases {
        let mut compared = 0;
        for sample in 0..SAMPLES {
            let operands: Vec<Value> =
                (0..).zip(&case.operands).map(|(index, &ty)| inputs.value(index, ty, sample)).collect();
            let Some(ours) = (case.evaluate)(&operands.iter().collect::<Vec<_>>()).filter(eval::is_portable) else {
                continue;
            };
            let theirs = from_words(case.result, rest[sample..].iter().copied().step_by(SAMPLES));
            let agree = |(a, b): (&Scalar, &Scalar)| match (a, b) {
                (Scalar::Float(a), Scalar::Float(b)) => (a - b).abs() <= tolerance * a.abs().max(1.0),
                _ => a == b,
            };
            assert!(
                ours.parts.iter().zip(&theirs.parts).all(agree),
                "{} of {operands:?}: {ours:?}, Mesa {theirs:?}",
                case.text
            );
            compared += 1;
        }
        assert!(compared > 0, "{} is never defined for {:?}", case.text, case.operands);
        rest = &rest[case.result.components() * SAMPLES..];
    }
}

//! `Options::set`. Each result is verified.

use glsl_opt::{
    Disk, Error, Level, NameMap, Options, Output, Target, Verdict, optimize_program, optimize_with, verify,
};

const ES3: &str = "#version 300 es\nprecision highp float; in vec2 uv; out vec4 color;\n";

fn setting(values: &[&str]) -> Options {
    let mut options = Options::default();
    options.verify = true;
    values.iter().for_each(|value| options.set_by_name("set", Some(value)).unwrap());
    options
}

fn run(source: &str, options: &Options) -> Result<Output, Error> {
    optimize_with("a.frag", source, options, &Disk)
}

#[track_caller]
fn code(source: &str, options: &Options) -> String {
    let output = run(source, options).unwrap();
    assert_eq!((output.verification.unwrap().verdict, output.warnings), (Verdict::Same, Vec::new()));
    output.code
}

#[test]
fn a_fixed_uniform_leaves_the_interface_at_every_level() {
    let source = format!(
        "{ES3}uniform bool fog; uniform float gain, bias;
        void main() {{ color = uv.xxyy * (gain + 1.) + bias; if (fog) color = exp(color); }}"
    );
    let mut options = setting(&["fog=true", "gain=1./2.", "fog=false"]);
    for level in [Level::O0, Level::O1, Level::O2, Level::Oz, Level::Os] {
        options.level = level;
        let code = code(&source, &options);
        assert!(code.matches("uniform").count() == 1 && code.contains("uniform float bias;"), "{code}");
        assert!(level == Level::O0 || code.contains("1.5") && !code.contains("exp"), "{code}");
    }
}

#[test]
fn values_of_every_shape_are_taken() {
    for (declaration, value, read, expected) in [
        ("uniform float u;", "2", "u", "vec4(2)"),
        ("uniform uint u;", "3", "u << 1u", "vec4(6)"),
        ("uniform vec3 u;", "normalize(vec3(0, 0, 4))", "u.z", "vec4(1)"),
        ("uniform mat2 u;", "mat2(1, 2, 3, 4)", "u[1][0]", "vec4(3)"),
        ("uniform float u[2];", "float[](5., 7.)", "u[1]", "vec4(7)"),
        ("struct Lamp { float buffer; vec2 at; }; uniform Lamp u;", "Lamp(1., vec2(8, 9))", "u.at.y", "vec4(9)"),
    ] {
        let source = format!("{ES3}{declaration} void main() {{ color = vec4({read}); }}");
        let code = code(&source, &setting(&[&format!("u={value}")]));
        assert!(code.contains(expected) && !code.contains("uniform"), "{code}");
    }
}

#[test]
fn a_value_replaces_a_default_and_may_rule_out_an_index() {
    let source = "#version 430\nlayout(location = 3) uniform int count = 4; uniform vec4 lamps[4]; out vec4 color;
        void main() { color = vec4(count); if (count > 0) color += lamps[count - 1]; }";
    assert!(code(source, &setting(&["count=0"])).ends_with("color=vec4(0);}"));
    assert!(code(source, &setting(&["count=2"])).contains("lamps[1]"));
}

#[test]
fn a_uniform_is_fixed_in_every_arm() {
    let source = format!(
        "{ES3}#ifdef A\nuniform float gain;\n#else\nuniform float gain, bias;\n#endif\nvoid main() {{ color = vec4(gain); }}"
    );
    assert_eq!(code(&source, &setting(&["gain=.25"])).matches("uniform").count(), 1);
}

#[test]
fn a_specialization_constant_becomes_a_plain_one() {
    let source = "#version 450\nlayout(constant_id = 0) const int TAPS = 2; layout(constant_id = 1) const float K = 1.;
        const int TWICE = TAPS * 2; layout(binding = 0) uniform Weights { vec4 weights[TWICE]; };
        layout(location = 0) out vec4 color; void main() { color = weights[TWICE - 1] * K; }";
    let mut options = setting(&["TAPS=5"]);
    options.target = Some(Target::Vulkan);
    let code = code(source, &options);
    assert!(code.contains("weights[10];") && code.contains("weights[9]"), "{code}");
    assert!(!code.contains("constant_id=0") && code.contains("constant_id=1"), "{code}");

    let sizes =
        "#version 450\nlayout(local_size_x_id = 0) in; layout(constant_id = 0) const int TAPS = 2; void main() {}";
    assert!(optimize_with("a.comp", sizes, &options, &Disk).unwrap_err().to_string().contains("work group"));
}

#[test]
fn what_cannot_be_fixed_is_refused_with_the_reason() {
    let plain = "void main() { color = vec4(1); }";
    for (rest, value, reason) in [
        (format!("uniform int u; {plain}"), "1.5", "not a constant of type `int`"),
        (format!("uniform vec3 u; {plain}"), "1.", "not a constant of type `vec3`"),
        (format!("uniform float u; {plain}"), "gl_FragCoord.x", "not a constant"),
        (format!("uniform float u; {plain}"), "1.; float v = 2.", "not an expression"),
        (format!("uniform float u; {plain}"), "1., v = 2.", "`1., v = 2.`"),
        (format!("uniform float u; {plain}"), "1. / 0.", "every driver"),
        (format!("uniform sampler2D u; {plain}"), "0", "`sampler2D` cannot be given a value"),
        (format!("uniform Block {{ float u; }}; {plain}"), "1.", "member of a block"),
        (format!("uniform Block {{ float u; }} block; {plain}"), "1.", "member of a block"),
        (format!("uniform Block {{ float v; }} u; {plain}"), "1.", "is a block"),
        (format!("in float u; {plain}"), "1.", "no uniform"),
        ("uniform float u; void main() {\n#include <host>\n}".into(), "1.", "not in sight"),
        ("uniform float u; void main() { color = shade(u); }".into(), "1.", "not in sight"),
        ("uniform float u; float twice() { return u * 2.; }".into(), "1.", "not in sight"),
        ("void main() { color = vec4(u); }".into(), "1.", "the host declares it"),
        ("uniform float u; void main() { u = 2.; }".into(), "1.", "uniform"),
    ] {
        let error = run(&format!("{ES3}{rest}"), &setting(&[&format!("u={value}")])).unwrap_err().to_string();
        assert!(error.contains(reason), "{rest}: {error}");
    }
    let mut options = setting(&["u=1."]);
    options.prelude = Some("uniform highp float u;".into());
    assert!(run(&format!("{ES3}{plain}"), &options).unwrap_err().to_string().contains("the host declares it"));
    assert!(run(plain, &setting(&["lamp.at=1."])).unwrap_err().to_string().contains("as a whole"));
}

#[test]
fn a_name_that_sets_nothing_gets_a_warning() {
    let output = run(&format!("{ES3}void main() {{ color = uv.xxyy; }}"), &setting(&["gian=1."])).unwrap();
    assert!(output.warnings[0].to_string().contains("gian"));
}

#[test]
fn verify_follows_the_value() {
    let source = format!("{ES3}uniform float gain; void main() {{ color = uv.xxyy * gain; }}");
    let fixed = format!("{ES3}void main() {{ color = uv.xxyy * 3.; }}");
    let verdict = |values: &[&str]| verify(&source, &fixed, &setting(values)).unwrap().verdict;
    assert_eq!(verdict(&["gain=3."]), Verdict::Same);
    assert!(matches!((verdict(&["gain=2."]), verdict(&[])), (Verdict::Different(_), Verdict::Different(_))));
}

#[test]
fn a_value_reaches_the_next_stage_and_its_name_is_not_given_out() {
    let vertex = "attribute vec4 p; uniform float e; varying float k; void main() { k = e * 2.; gl_Position = p; }";
    let fragment = "varying highp float k; uniform highp vec4 tint; void main() { gl_FragColor = tint * k; }";
    let (mut options, mut names) = (setting(&["e=.35"]), NameMap::default());
    (options.link, options.rename_interface) = (true, true);
    let outputs = optimize_program(&[("a.vert", vertex), ("a.frag", fragment)], &options, &mut names, &Disk).unwrap();
    assert!(outputs[1].code.contains("*.7") && outputs[1].warnings.is_empty(), "{:?}", outputs[1]);
    assert!(names.iter().all(|(_, new)| new != "e"), "{names:?}");
}

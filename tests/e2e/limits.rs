//! Large input within the limits is optimized, and input past one is refused by its name.

use crate::sandbox::{Sandbox, Text, fragment, optimized};

fn main_with(body: &str) -> String {
    fragment(&format!("void main() {{\n{body}\n}}"))
}

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// The output at both of the levels that work hardest.
#[track_caller]
fn outputs(source: &str, options: &str) -> [String; 2] {
    ["-Os", "-O2"].map(|level| optimized("big.frag", source, &format!("--closed {level} {options}")))
}

#[track_caller]
fn assert_refused(source: &str, limit: &str) {
    let sandbox = Sandbox::new().with("big.frag", source);
    for level in ["-Os", "-O2"] {
        let report = sandbox.run(&format!("big.frag {level}")).fails(1);
        report.has("big.frag").has(limit);
        assert!(report.len() < 4000, "the report has {} bytes", report.len());
    }
}

#[test]
fn forty_thousand_statements_in_one_function() {
    let steps = repeated(40_000, |index| format!("float v{} = sin(v{index} + {index}.5);\n", index + 1));
    for output in outputs(&main_with(&format!("float v0 = uv.x;\n{steps}color = vec4(v40000);")), "") {
        assert_eq!(output.matches("sin(").count(), 40_000);
        output.lacks("v39999");
    }
}

#[test]
fn a_sum_of_two_thousand_terms() {
    let terms = repeated(1999, |index| format!(" + sin(uv.x * {index}.5)"));
    for output in outputs(&main_with(&format!("color = vec4(uv.y{terms});")), "--verify") {
        assert_eq!(output.matches("sin(").count(), 1999);
    }
}

#[test]
fn a_call_with_five_thousand_arguments() {
    let list = |piece: fn(usize) -> String| (0..5000).map(piece).collect::<Vec<_>>().join(", ");
    let (parameters, arguments) = (list(|n| format!("float p{n}")), list(|n| format!("uv.x + {n}.5")));
    let body = repeated(5000, |n| format!("s += sin(p{n} * s);"));
    let function = format!("float f({parameters}) {{ float s = 1.; {body} return s; }}");
    for output in outputs(&fragment(&format!("{function} void main() {{ color = vec4(f({arguments})); }}")), "") {
        assert_eq!(output.matches("sin(").count(), 5000);
    }
}

#[test]
fn calls_that_touch_more_globals_than_a_summary_lists_keep_their_order() {
    let (globals, stores) =
        (repeated(200, |n| format!("float g{n} = 1.;")), repeated(200, |n| format!("g{n} += uv.x;")));
    let reads = repeated(200, |n| format!("s = s * .5 + g{n};"));
    let functions = format!("void write() {{ {stores} }} float read() {{ float s = late; {reads} return s; }}");
    let main = "void main() { float a = read(), b = g7; late = 3.; write(); float c = read(); write(); color = vec4(a, b, c, read()); }";
    for output in
        outputs(&fragment(&format!("float late = 2.; {globals} {functions} {main}")), "--verify --disable inline")
    {
        output.has("=3.");
    }
}

#[test]
fn four_hundred_else_ifs() {
    let arms = repeated(400, |index| format!("else if (uv.x < {index}.5) color = vec4(sin(uv.y * {index}.25));\n"));
    for output in outputs(&main_with(&format!("if (uv.x < 0.) color = vec4(0);\n{arms}else discard;")), "--verify") {
        output.has("399.25");
    }
}

#[test]
fn forty_functions_that_each_call_the_one_before_twice() {
    let functions = repeated(40, |n| format!("float f{}(float x) {{ return f{n}(x) * f{n}(x + 1.); }}\n", n + 1));
    let first = "float f0(float x) { return sin(x); }";
    let source = fragment(&format!("{first}\n{functions}void main() {{ color = vec4(f40(uv.x)); }}"));
    let [small, fast] = outputs(&source, "");
    assert!(small.len() < source.len(), "{small}");
    assert!(fast.len() < 20 * source.len(), "inlining made {} bytes", fast.len());
}

#[test]
fn a_struct_that_doubles_thirty_times() {
    let structs = repeated(30, |n| format!("struct S{} {{ S{n} a, b; }};\n", n + 1));
    let main = "void main() { S30 s, t; s = t; color = vec4(s == t); }";
    let source = fragment(&format!("struct S0 {{ float a; }};\n{structs}{main}"));
    for output in outputs(&source, "") {
        assert!(output.len() < source.len(), "{output}");
    }
}

#[test]
fn a_loop_of_two_billion_steps() {
    let source = main_with("float x = 1.; for (int i = 0; i < 2000000000; i++) x = cos(x); color = vec4(x);");
    for output in outputs(&source, "") {
        output.has("cos(");
    }
}

#[test]
fn nesting_up_to_the_limit() {
    let source = main_with(&format!("color = vec4({}uv.x{});", "sin(".repeat(500), ")".repeat(500)));
    for output in outputs(&source, "--target opengl") {
        assert_eq!(output.matches("sin(").count(), 500);
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(&main_with(&format!("color = {}uv.xxyy{};", "(".repeat(200_000), ")".repeat(200_000))), "512");
    assert_refused(&main_with(&("{".repeat(200_000) + &"}".repeat(200_000))), "512");
}

#[test]
fn a_sum_of_two_million_terms_is_refused() {
    assert_refused(&main_with(&format!("float x = uv.x; color = vec4(x{});", "+x".repeat(2_000_000))), "4000");
}

#[test]
fn a_macro_that_doubles_forty_times_is_refused() {
    let macros = repeated(40, |index| format!("#define M{} M{index} M{index}\n", index + 1));
    assert_refused(&main_with(&format!("#define M0 color.x += 1.;\n{macros}M40")), "macro");
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    assert_refused("#include \"big.frag\"\nvoid main() {}\n", "64");
}

#[test]
fn forty_megabytes_are_refused() {
    assert_refused(&main_with(&"color += vec4(1.0);\n".repeat(2_000_000)), "16 MiB");
}

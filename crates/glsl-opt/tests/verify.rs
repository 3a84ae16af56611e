//! `verify` on sources that a host completes. Each test gives a source, and an edit that makes the second shader.

use glsl_opt::{Options, Stage, Verdict, Verification, optimize, verify};

fn options() -> Options {
    let mut options = Options::default();
    options.stage = Some(Stage::Fragment);
    options
}

#[track_caller]
fn edited(source: &str, old: &str, new: &str) -> Verification {
    assert!(source.contains(old), "`{old}` is not in {source}");
    verify(source, &source.replacen(old, new, 1), &options()).unwrap()
}

#[track_caller]
fn is_same(source: &str, old: &str, new: &str) -> Verification {
    let found = edited(source, old, new);
    assert!(found.verdict == Verdict::Same && found.compared > 0, "{found}");
    found
}

/// The source's own output must pass, so that the edit is what makes the difference.
#[track_caller]
fn differs(source: &str, old: &str, new: &str, words: &str) {
    let own = verify(source, &optimize(source, &options()).unwrap().code, &options()).unwrap();
    assert_eq!(own.verdict, Verdict::Same, "{own}");
    let found = edited(source, old, new);
    assert!(matches!(&found.verdict, Verdict::Different(text) if text.contains(words)), "{found}");
}

fn in_main(body: &str) -> String {
    format!("void main() {{\n{body}\n}}\n")
}

#[test]
fn types_follow_from_their_uses() {
    let source = in_main(
        "vec3 sum = texture2D(image, place).rgb;
         for (int i = 0; i < COUNT; i++) if (lamps[i].isOn) sum += cross(lamps[i].axis, sum) * weigh(i);
         gl_FragColor = vec4(sum, opacity);",
    );
    let assumed = is_same(&source, "sum += ", "sum = sum + ").assumed;
    let expected = [
        "struct Struct1 { bool isOn; vec3 axis; };",
        "int COUNT;",
        "sampler2D image;",
        "Struct1[] lamps;",
        "float opacity;",
        "vec2 place;",
        "float weigh(int);",
    ];
    assert_eq!(assumed, expected);
    differs(&source, "i < COUNT", "i <= COUNT", "`gl_FragColor.");
    differs(&source, "lamps[i].axis", "lamps[0].axis", "`gl_FragColor.");
    differs(&source, "weigh(i)", "weigh(i + 1)", "`gl_FragColor.");
}

#[test]
fn an_ambiguous_name_is_tried_as_a_vector_and_as_a_matrix() {
    let source = in_main("gl_FragColor = a * gl_FragCoord;");
    is_same(&source, "a * gl_FragCoord", "a * (gl_FragCoord * 1.)");
    let found = edited(&source, "a * gl_FragCoord", "gl_FragCoord * a");
    assert!(matches!(found.verdict, Verdict::Different(_)));
    assert_eq!(found.assumed, ["mat4 a;"]);
    differs(&in_main("gl_FragColor = vec4(tint);"), "vec4(tint)", "vec4(float(tint))", "`gl_FragColor.y`");
}

#[test]
fn a_source_that_no_host_fits_is_not_checked() {
    let found = edited(&in_main("vec2 a = x; vec3 b = x; gl_FragColor = vec4(a, b.xy);"), "b.xy", "b.yx");
    assert!(matches!(&found.verdict, Verdict::NotChecked(reason) if reason.contains("`x`")), "{found}");
}

#[test]
fn the_second_shader_must_fit_the_same_host() {
    let source = in_main("float gain = level * 2.; gl_FragColor = vec4(gain);");
    differs(&source, "vec4(gain)", "vec4(gian)", "`gian`");
    differs(&source, "level * 2.", "level * 2", "does not fit");
    let source = "#version 330\nout vec4 o; void main() { o = vec4(level * 2); level = .5; }";
    is_same(source, "level * 2", "level * 2.");
}

#[test]
fn the_hosts_types_and_variables_are_results() {
    let source = "Surface shade(Surface s, number k) { s.albedo.rg *= k; depthOut = s.depth + 1.; return s; }";
    differs(source, ".rg", ".gr.xx.x", "shade(Surface, number)");
    differs(source, "+ 1.", "+ 2.", "`depthOut`");
}

#[test]
fn a_call_without_a_result_is_an_effect_that_may_write_its_arguments() {
    let source = "#version 330\nout vec4 o; void main() { vec4 c; fetch(c); record(c.x * 2.); mark(); o = c; }";
    assert_eq!(is_same(source, "c.x * 2.", "c.x + c.x").skipped, 0);
    differs(source, "* 2.", "* 3.", "(record)");
    differs(source, "record(c.x * 2.); mark();", "mark(); record(c.x * 2.);", "mark");
    differs(source, "o = c;", "o = c.wzyx;", "`o.");
}

#[test]
fn an_include_reads_and_writes_the_names_in_scope() {
    let source = in_main("float shade = gl_FragCoord.x;\n#include <light>\ngl_FragColor = vec4(shade); shade = 0.;");
    is_same(&source, "shade = 0.;", "");
    differs(&source, "gl_FragCoord.x", "gl_FragCoord.y", "`shade` at effect 1 (#include <light>)");
    differs(&source, "vec4(shade)", "vec4(gl_FragCoord.x)", "`gl_FragColor.x`");
    differs(&source, "<light>", "<dark>", "#include <dark>");
    let renamed = verify(&source, &source.replace("shade", "a"), &options()).unwrap();
    assert!(renamed.to_string().starts_with("different: `shade`"), "{renamed}");
}

#[test]
fn a_placeholder_is_compared_as_text() {
    let source = in_main("float k = gl_FragCoord.x;\nk *= {GAIN};\ngl_FragColor = vec4(k);");
    differs(&source, "gl_FragCoord.x", "gl_FragCoord.y", "`k`");
    assert!(matches!(edited(&source, "k *= {GAIN}", "k = k * {GAIN}").verdict, Verdict::NotChecked(_)));
}

#[test]
fn bare_statements_leave_their_variables_to_what_follows() {
    let source =
        "float edge = fwidth(vDistance);\nif (edge > limit) continue;\n{ float inner = edge; alpha *= inner; }";
    is_same(source, "float inner = edge; alpha *= inner;", "alpha *= edge;");
    differs(source, "inner; }", "inner; } edge = 0.;", "`edge`");
    differs(source, "continue", "break", "break");
}

#[test]
fn each_function_of_a_library_runs_by_itself() {
    let library = "float level = 1.;
        void cut(float x) { discard; }
        float lost(float x) { if (sqrt(-1. - x * x) > 0.) return 1.; return x; }
        float scaled(float x) { return x * level; }";
    differs(library, "x * level", "x", "`scaled(float)`");
    differs(library, "level = 1.", "level = 2.", "`level`");
}

#[test]
fn the_top_level_of_a_part_is_interface() {
    let library =
        "#define TURN 6.28\nstruct Ray { vec3 from; };\nconst float GAIN = 2.;\nvoid mainUv(inout vec2 uv) {}";
    differs(library, "6.28", "6.", "#define TURN");
    differs(library, "from", "origin", "Ray");
    differs(library, "GAIN", "a", "GAIN");
    differs(library, "uv", "a", "mainUv(inout vec2 uv)");
    differs(library, "inout ", "", "mainUv");
    differs(library, "void mainUv", "float a; void mainUv", "float a");
}

#[test]
fn every_arm_is_taken() {
    let flags: String = (0..40).map(|n| format!("#ifdef F{n}\nx += {n}.;\n#endif\n")).collect();
    let nest = "#if defined(F1) && !defined(F2) && LEVEL == 7\n#ifdef F3\n#elif defined(F4) && MODE > LEVEL - 6";
    let body =
        format!("float x = 0.;\n{flags}{nest}\n#ifndef F5\nx *= .5;\n#endif\n#endif\n#endif\ngl_FragColor = vec4(x);");
    differs(&in_main(&body), "*= .5", "*= .25", "-D LEVEL=7");
}

#[test]
fn settings_that_the_original_refuses_are_steered_around() {
    let demands = "#ifndef A\n#error\n#endif\n#ifndef B\n#error\n#endif\n";
    let rivals: String =
        (0..8).map(|n| format!("#ifdef R{n}\nfloat x = {n}.5;\ngl_FragColor.x = x;\n#endif\n")).collect();
    differs(&(demands.to_owned() + &in_main(&rivals)), "6.5", "6.25", "-D R6=1");
    differs(&in_main(&rivals), "#ifdef R6", "#ifdef R6\n#error", "faulty");
}

#[test]
fn a_default_gets_other_values() {
    for (default, written) in [("3", "3"), ("vec2(.5)", ".5"), ("0.25", ".25")] {
        let source = format!("#ifndef K\n#define K {default}\n#endif\n{}", in_main("gl_FragColor = vec4(float(K));"));
        differs(&source, "float(K)", written, "-D K=");
    }
}

#[test]
fn the_host_may_name_a_choice_of_the_source() {
    let source = format!("#define FINE 2\n{}", in_main("#if MODE == FINE\ngl_FragColor = vec4(1);\n#endif"));
    let expanded = in_main("#if MODE == 2\ngl_FragColor = vec4(1);\n#endif");
    differs(&source, &source, &expanded, "-D MODE=FINE");
}

#[test]
fn a_mark_and_a_macro_of_the_hosts_see_the_locals() {
    for unseen in ["#define CUSTOM_CODE", "STOP_IF(k > 1.);", "gl_FragColor = SAMPLE(k * 2.);"] {
        let source = in_main(&format!("float k = gl_FragCoord.x, shade = k;\n{unseen}\nshade = 1.;"));
        differs(&source, "shade = k", "shade", "`shade`");
    }
}

#[test]
fn a_source_that_tests_for_es_is_read_as_either() {
    let shader = |arm| format!("#version 130\n{arm}uniform float u; out vec4 o; void main() {{ o = vec4(u); }}");
    let (dead, needed) =
        ("#ifdef GL_ES\nvoid unused() {}\n#endif\n", "#ifdef GL_ES\nprecision mediump float;\n#endif\n");
    is_same(&shader(dead), dead, "");
    differs(&shader(needed), needed, "", "mediump");
}

#[test]
fn the_host_may_call_main_twice() {
    let source = format!("float n = 0.;\n{}", in_main("n += 1.; gl_FragColor = vec4(n);"));
    differs(&source, "n += 1.", "n = 1.", "a second time");
}

#[test]
fn a_form_that_a_compiler_refuses_is_a_difference() {
    let source = "#version 300 es\nprecision highp float; struct S { float x; }; out vec4 o;
        void main() { S s = S(1.); if (gl_FragCoord.x > 9.) s = S(2.); o = vec4(s.x); }";
    differs(source, "if (gl_FragCoord.x > 9.) s = S(2.);", "s = gl_FragCoord.x > 9. ? S(2.) : s;", "a form");
}

#[test]
fn an_included_function_that_only_one_arm_reaches_is_not_new() {
    struct Library;
    impl glsl_opt::Files for Library {
        fn read(&self, path: &std::path::Path) -> std::io::Result<String> {
            let fade = "float fade(float x) { return x * x; }\n".to_owned();
            path.ends_with("fade.glsl").then_some(fade).ok_or(std::io::ErrorKind::NotFound.into())
        }
    }
    let body = "gl_FragColor = tint;\n#ifdef FADED\ngl_FragColor *= fade(gl_FragCoord.x);\n#endif";
    let source = format!("#include \"fade.glsl\"\n{}", in_main(body));
    let code = glsl_opt::optimize_with("a.frag", &source, &options(), &Library).unwrap().code;
    assert!(code.contains("float fade("), "{code}");
    let found = glsl_opt::verify_with("a.frag", &source, &code, &options(), &Library).unwrap();
    assert_eq!(found.verdict, Verdict::Same, "{found}");
}

//! The contract of the default mode: each source is optimized alone, and judged inside the text of a host.

use std::io;
use std::path::Path;

use glsl_opt::{Files, Level, Options, Output, Verdict, optimize_with, verify};

const LEVELS: [Level; 4] = [Level::O0, Level::O1, Level::Os, Level::O2];

struct Library;

const EASINGS: &str = "#ifndef EASINGS\n#define EASINGS\nfloat easeIn(float t) { return t * t; }\n\
    float easeOut(float t) { return sqrt(t); }\n#endif\n";
const SHAPES: &str = "#ifndef SHAPES\n#define SHAPES\nfloat disc(vec2 p) { return length(p); }\n#endif\n";

impl Files for Library {
    fn read(&self, path: &Path) -> io::Result<String> {
        match path.to_str() {
            Some("easings.glsl") => Ok(EASINGS.into()),
            Some("shapes.glsl") => Ok(SHAPES.into()),
            Some("levels.glsl") => Ok("#define COARSE 1\n#define FINE 2\n#define DIM 0.25\n".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

#[track_caller]
fn output(source: &str, change: impl FnOnce(&mut Options)) -> Output {
    let mut options = Options::default();
    change(&mut options);
    optimize_with("a.frag", source, &options, &Library).unwrap()
}

#[track_caller]
fn code(source: &str) -> String {
    output(source, |_| ()).code
}

/// `host` completes a text. At each level, the output must then do what the source does.
#[track_caller]
fn holds(source: &str, host: impl Fn(&str) -> String) {
    let mut closed = Options::default();
    closed.closed = true;
    for level in LEVELS {
        let code = output(source, |options| options.level = level).code;
        let verdict = verify(&host(source), &host(&code), &closed).unwrap().verdict;
        assert_eq!(verdict, Verdict::Same, "-O{level}: {code}");
    }
}

fn after(text: &str) -> impl Fn(&str) -> String {
    move |source| format!("#version 120\n{text}\n{source}")
}

const RIPPLE: &str = "float ripple(float x) { for (int k = 0; k < 3; k++) x = sin(x) + x * x; return x; }\n\
    float spare(float x) { return x + 1.0; }\n";

#[test]
fn each_sign_makes_a_part() {
    let with =
        |line: &str| code(&format!("{RIPPLE}void main() {{\n{line}\ngl_FragColor = vec4(ripple(gl_FragCoord.x));\n}}"));
    for line in
        ["", "#ifdef GAIN\ngl_FragDepth = GAIN;\n#endif", "#define USED\n#ifdef USED\n#endif", "#pragma debug(on)"]
    {
        assert!(!with(line).contains("ripple") && !with(line).contains("spare"), "{line}: {}", with(line));
    }
    let signs = ["gl_FragDepth = depth;", "#include <fog>", "#pragma engine: fog", "{{fog}}", "#define CUSTOM_FOG"];
    let in_kept_text = "gl_FragDepth =\n#ifdef FAR\nfarDepth *\n#endif\n0.5;";
    for line in signs.into_iter().chain([in_kept_text, "gl_FragDepth = gl_FragCoord.LANE;"]) {
        assert!(with(line).contains("ripple(") && with(line).contains("spare("), "{line}: {}", with(line));
    }
}

#[test]
fn a_part_keeps_its_macros_and_the_parameters_of_its_hooks() {
    let part = code(
        "#define GAIN 2.0\nvoid mainUv(inout vec2 uv) { uv *= GAIN; }\nvoid other(inout vec2 point) { point += 1.; }",
    );
    assert!(
        part.starts_with("#define GAIN 2.0\n") && part.contains("mainUv(inout vec2 uv)") && !part.contains("point"),
        "{part}"
    );
    let source = format!("{RIPPLE}void main() {{ gl_FragColor = vec4(ripple(gl_FragCoord.x)); }}");
    assert!(output(&source, |options| options.part = true).code.contains("spare"));
}

#[test]
fn a_part_drops_the_included_files_that_nothing_reaches() {
    let source = |value| {
        format!(
            "#include \"easings.glsl\"\n#include \"shapes.glsl\"\nvoid main() {{ gl_FragColor = vec4(easeIn({value})); }}\n"
        )
    };
    let part = code(&source("level"));
    assert!(!part.contains("disc") && !part.contains("SHAPES"), "{part}");
    // Another part may find the guard defined.
    assert!(part.contains("#define EASINGS") && part.contains("easeOut"), "{part}");
    assert!(code(&source("level()")).contains("disc"));
    assert!(code("#include \"shapes.glsl\"\n").contains("disc"));
}

#[test]
fn a_hosts_macro_may_name_what_the_source_defines() {
    let choice = "#include \"levels.glsl\"\nvoid main() {\n#if DETAIL == FINE\ngl_FragColor = vec4(1.);\n#else\ngl_FragColor = vec4(.5);\n#endif\n}";
    holds(choice, |text| {
        after("#define DETAIL FINE")(&text.replace("#include \"levels.glsl\"", "#define COARSE 1\n#define FINE 2"))
    });
    let main = "void main() { gl_FragColor = gl_FragCoord * GAIN; }";
    let with_levels = format!("#include \"levels.glsl\"\n#ifndef GAIN\n#define GAIN 1.0\n#endif\n{main}");
    assert!(code(&with_levels).contains("#define DIM 0.25\n"));
    holds(&format!("#define LOUD 4.0\n#ifndef GAIN\n#define GAIN 1.0\n#endif\n{main}"), after("#define GAIN LOUD"));
    holds(
        &format!("const float loud = 4.0;\n#ifndef GAIN\n#define GAIN 1.0\n#endif\n{main}"),
        after("#define GAIN loud"),
    );
    let waves = format!(
        "{RIPPLE}#ifndef WAVE\n#define WAVE sin\n#endif\nvoid main() {{ gl_FragColor = vec4(WAVE(gl_FragCoord.x)); }}"
    );
    holds(&waves, after("#define WAVE spare"));
    assert!(!code(&format!("{RIPPLE}#ifndef GAIN\n#define GAIN 1.0\n#endif\n{main}")).contains("spare"));
}

#[test]
fn a_hosts_macro_gets_its_arguments_as_they_are_written() {
    let with = |value: &str| {
        format!(
            "#define N 2\nvoid main() {{ vec4 p = gl_FragCoord; float pN = 3., p2 = 4.; gl_FragColor = vec4({value}); }}"
        )
    };
    holds(&with("INVERSE((p.x * p.y) + 1.0)"), after("#define INVERSE(x) 1. / x"));
    holds(&with("WIDEN(p.xy)"), after("#define WIDEN(v) v ## zw"));
    holds(&with("PICK(N)"), after("#define PICK(n) p ## n"));
    holds(&with("APPLY(float, -, p.x)"), after("#define APPLY(type, sign, x) type(sign x)"));
}

#[test]
fn a_hosts_statement_keeps_its_place() {
    let with = |line: &str| {
        format!(
            "void main() {{ float sum = 0.; for (int i = 0; i < 4; i++) {{ sum += 1.; {line} sum *= 2.; }} gl_FragColor = vec4(sum); }}"
        )
    };
    holds(&with("if (gl_FragCoord.x > 0.) BOTH(sum);"), after("#define BOTH(x) x += 1.; x *= 3."));
    holds(&with("if (gl_FragCoord.x > 0.) BOTH;"), after("#define BOTH sum += 1.; sum *= 3."));
    holds(&with("SKIP(i == 2);"), after("#define SKIP(c) if (c) continue"));
    holds(&with("\n#ifdef HOOK\nHOOK;\n#endif\n"), after("#define HOOK if (i == 1) break"));
    let declares = with("DECLARE(); float later = sin(sum); sum += later * later;");
    holds(&declares, after("#define DECLARE() float a, b, c, d, e, f, l, m, n, o, r, s, t, u, v, x"));
}

#[test]
fn a_part_leaves_room_for_the_hosts_overloads() {
    let host = after("uniform float level; float tone(int x) { return 7.; } float tone(vec2 v) { return v.y; }");
    for call in ["tone(1)", "tone(gl_FragCoord.xy)"] {
        holds(
            &format!(
                "float tone(float x) {{ return x; }} void main() {{ float a = {call}; gl_FragColor = vec4(a * level); }}"
            ),
            &host,
        );
    }
}

#[test]
fn a_global_lasts_from_one_call_of_main_to_the_next() {
    let twice =
        |text: &str| format!("#version 120\n#define main once\n{text}\n#undef main\nvoid main() {{ once(); once(); }}");
    holds("float count = 1.; void main() { count *= 3.; gl_FragColor = gl_FragCoord * count; }", twice);
}

#[test]
fn a_directive_outlives_the_code_around_it() {
    let define = "\n#ifdef FINE\n#define STEPS 8.0\n#else\n#define STEPS 2.0\n#endif\n";
    let main = |start: &str| format!("void main() {{ {start} gl_FragColor = gl_FragCoord / STEPS; }}");
    let dead = [
        format!("if (false) {{{define}}}"),
        format!("for (int i = 0; i < 0; i++) {{{define}}}"),
        format!("{{{define}}}"),
    ];
    dead.iter().for_each(|start| holds(&main(start), after("")));
    holds(&format!("void unused() {{{define}}}{}", main("")), after("#define FINE"));
    holds(&format!("float early() {{ return 1.;{define}}}{}", main("early();")), after(""));
}

#[test]
fn lines_stay_at_every_level() {
    for level in LEVELS {
        let code = |source| output(source, |options| options.level = level).code;
        assert_eq!(code("// note\nuniform float a;\n"), "\nuniform float a;\n");
        assert_eq!(code("uniform float a;"), "uniform float a;");
        assert!(code("\n#version 300 es\nuniform highp float a;").starts_with("#version"));
        assert!(code("uniform Light {\n  float a;\n  float b;\n} light;").contains("{\nfloat a;\nfloat b;\n}"));
        assert!(
            code("uniform float a;\n{{header}}\nvoid main() {\n  {{start}}\n  {{end}}\n}")
                .lines()
                .filter(|line| line.starts_with("{{") && line.ends_with("}}"))
                .count()
                == 3
        );
        assert!(!code("void main() { for (; ; ) { if (gl_FragCoord.x > 1.) break; discard; } }").contains(";;"));
        assert!(code("#define HALF(x) ( (x)  * 0.5 )\n").contains("#define HALF(x) ( (x) * 0.5 )\n"));
    }
}

#[test]
fn a_word_stays_apart_from_the_macro_call_before_it() {
    let stripped = |source| output(source, |options| (options.level, options.closed) = (Level::O0, true)).code;
    assert!(
        stripped("#define TWO(F) F(a) F(b)\n#define ONE(x) int x;\nTWO(ONE)").starts_with("#define TWO(F)F(a)F(b)\n")
    );
    assert!(stripped("#define SAME(T) T\nSAME(float) a;").ends_with("SAME(float) a;"));
    assert!(
        stripped("#define EACH(i) for (int i = 0; i < 2; i++)\nvoid main() { EACH(k) a++; if (a > 1) a--; }")
            .ends_with("EACH(k)a++;if(a>1)a--;}")
    );
}

#[test]
fn a_region_may_hold_any_lines() {
    let lines = [
        "uniform float a;",
        "struct Pair {",
        "  float x;",
        "};",
        "void main() {",
        "  Pair p = Pair(a);",
        "#ifdef DIM",
        "  p.x *= 0.5;",
        "#else",
        "  p.x += 1.0;",
        "#endif",
        "  if (a > 0.5)",
        "    p.x -= 2.0;",
        "  else {",
        "    p.x = sin(",
        "      p.x);",
        "  }",
        "  gl_FragColor = vec4(p.x);",
        "}",
    ];
    for (start, length) in (0..lines.len()).flat_map(|start| (1..4).map(move |length| (start, length))) {
        let (before, rest) = lines.split_at(start);
        let (inside, rest) = rest.split_at(length.min(rest.len()));
        let source = [before, &["//["], inside, &["//]"], rest].concat().join("\n");
        holds(&source, after("#define DIM"));
        holds(&source, after(""));
        assert!(inside.iter().all(|line| code(&source).contains(line.trim())), "{source}");
    }
}

#[test]
fn keep_leaves_some_macros_open() {
    let source = "#ifndef USE_STEPS\n#define USE_STEPS 2.0\n#endif\nvoid main() {\ngl_FragColor = gl_FragCoord * USE_STEPS;\n\
        #ifdef USE_FOG\ngl_FragColor.x = 0.25;\n#endif\n#ifdef DEBUG\ndiscard;\n#endif\n#if USE_LIGHTS > 1\ngl_FragColor.y = float(USE_LIGHTS);\n#endif\n}";
    let kept = output(source, |options| (options.closed, options.keep) = (true, vec!["USE_*".into(), "USE_?".into()]));
    assert!(!kept.code.contains("DEBUG") && !kept.code.contains("discard"), "{}", kept.code);
    let warnings: Vec<_> = kept.warnings.iter().map(|warning| &warning.message).collect();
    assert_eq!(warnings, ["`USE_?` is to be kept, but matches no name"]);
    let mut closed = Options::default();
    closed.closed = true;
    for defines in ["", "#define USE_FOG", "#define USE_LIGHTS 3\n#define USE_STEPS 0.5"] {
        assert_eq!(
            verify(&after(defines)(source), &after(defines)(&kept.code), &closed).unwrap().verdict,
            Verdict::Same
        );
    }
}

#[test]
fn each_undeclared_name_has_its_own_warning() {
    let warnings = output("void main() {\n  vec4 colour = tint * tint;\n  gl_FragColor = color;\n}", |_| ()).warnings;
    let places: Vec<_> = warnings.iter().flat_map(|warning| &warning.location).map(|it| (it.line, it.column)).collect();
    assert_eq!(places, [(2, 17), (3, 18)]);
    assert!(warnings[1].to_string().contains("did you mean `colour`?"), "{}", warnings[1]);
}

#[test]
fn a_comment_that_swallows_a_line_gets_a_warning_where_drivers_disagree() {
    let warns = |version: &str, next: &str| {
        let source = format!("#version {version}\nvoid main() {{\n  /* \\\n */ // C:\\\n{next}\n}}");
        [Level::O0, Level::Os].map(|level| output(&source, |options| options.level = level).warnings.len())
    };
    assert_eq!(warns("330", "discard;"), [1, 1]);
    assert_eq!(warns("330", "  // more"), [0, 0]);
    assert_eq!(warns("420", "discard;"), [0, 0]);
}

#[test]
fn a_name_with_many_declarations_is_left_to_the_driver() {
    let arms: String = (0..100).map(|mode| format!("#if MODE == {mode}\nconst float scale = {mode}.5;\nfloat shade(float x) {{ return x * {mode}.; }}\n#endif\n")).collect();
    let source = arms + "void main() { gl_FragColor = vec4(scale, shade(gl_FragCoord.x), 0., 1.); }";
    for mode in ["#define MODE 3", "#define MODE 99"] {
        holds(&source, after(mode));
    }
}

#[test]
fn an_include_may_set_the_default_precision() {
    let source = "#version 300 es\nprecision mediump float;\n#include <setup>\nuniform float plain;\nuniform mediump float given;\n";
    assert!(code(source).ends_with("uniform float plain;uniform mediump float given;\n"), "{}", code(source));
}

#[test]
fn a_chunk_that_closes_the_function_around_it_is_refused() {
    let chunk = "x += 1.; } void main() { float y = 2.;";
    assert!(glsl_opt::optimize(chunk, &Options::default()).is_err());
}

#[test]
fn placeholders_keep_their_spelling() {
    let output = code("void main() {\n  {{ start }}\n  gl_FragColor = vec4(${gain}, light{i}, {COUNT}.0, 1.0);\n}");
    assert!(output.contains("\n{{ start }}\n") && output.contains("(${gain},light{i},{COUNT}.0,"), "{output}");
}

#[test]
fn macros_may_stand_for_declarations_and_brackets() {
    assert_eq!(code("UNIFORM(float, time);\nuniform float gain;"), "UNIFORM(float,time);uniform float gain;");
    let source = "#define BEGIN void main() {\n#include <common>\nBEGIN gl_FragColor = gl_FragCoord; }";
    holds(source, |text| after("")(&text.replace("#include <common>", "")));
}

#[test]
fn a_chunk_may_start_with_any_expression_or_a_placeholder() {
    for chunk in ["dim?a=1.:b=2.;", "a<b?a=1.:b=2.;", "!dim?a=1.:b=2.;", ".5<b?a=1.:b=2.;"] {
        assert!(code(chunk).contains("a=1."), "{chunk}");
    }
    assert_eq!(
        code("{{start}}\nif (dim) { color *= 0.5; }\nfloat a = 1.0;"),
        "{{start}}\nif(dim){color*=0.5;}float a=1.;"
    );
}

#[test]
fn a_hosts_macro_in_a_cut_statement_may_name_locals() {
    let source = "void main() { float bias = 2.0; gl_FragColor = gl_FragCoord\n#ifdef BIASED\n+ BIAS()\n#endif\n; }";
    holds(source, after("#define BIASED\n#define BIAS() bias"));
}

#[test]
fn a_hosts_macro_in_a_kept_macro_or_an_unrolled_loop_may_name_locals() {
    let host = "#define BIASED\n#define BIAS() bias";
    let in_macro = "#ifdef BIASED\n#define SHIFT(x) (x + BIAS())\n#else\n#define SHIFT(x) (x)\n#endif\n\
        void main() { float bias = 2.0; gl_FragColor = SHIFT(gl_FragCoord); }";
    holds(in_macro, after(host));
    let in_loop = "void main() { float bias = 2.0; vec4 sum = gl_FragCoord;\n#pragma unroll_loop_start\n\
        for (int i = 0; i < 2; i++) { sum += BIAS(); }\n#pragma unroll_loop_end\ngl_FragColor = sum; }";
    holds(in_loop, after(host));
}

#[test]
fn a_value_of_the_hosts_gives_an_array_its_size() {
    let shader = |declaration: &str| {
        let source = format!("#version 300 es\nvoid main() {{ {declaration} gl_Position = vec4(weights[1]); }}");
        glsl_opt::optimize(&source, &glsl_opt::Options::default()).map(|output| output.code)
    };
    assert!(shader("float weights[] = WEIGHTS;").unwrap().contains("float weights[]=WEIGHTS;"));
    assert!(shader("float weights[];").is_err());
}

//! Sets of shaders that are compressed as one text.

use std::path::Path;

use glsl_opt::{Disk, ErrorKind, Level, Options, Output, Shader, Verdict, optimize_together, optimize_with};

const LIGHTING: &str = "
vec3 shade(vec3 normal, vec3 towards, float rough) {
    vec3 halfway = normalize(towards + vec3(0.0, 0.0, 1.0));
    float facing = max(dot(normal, halfway), 0.0), square = rough * rough;
    float lobe = facing * facing * (square - 1.0) + 1.0;
    return halfway * square / (lobe * lobe) + normal * facing + towards * lobe;
}";

/// Each has other globals before the same function, which alone gives it other names.
fn variant(number: usize) -> String {
    let helpers: String = (0..number)
        .map(|n| format!("float bend{n}(float x) {{ float y = sin(x * {n}.5) + x; return y * y - cos(y) / x; }}\n"))
        .collect();
    let bends: String = (0..number).map(|n| format!(" + bend{n}(place.x) * bend{n}(place.y)")).collect();
    format!(
        "precision highp float; varying vec3 place;\n{helpers}{LIGHTING}
        void main() {{ gl_FragColor = vec4(shade(place, place.zxy, 0.3) + shade(place.yzx, place, place.x){bends}, 1); }}"
    )
}

fn options(level: Level) -> Options {
    let mut options = Options::default();
    (options.level, options.verify, options.verify_runs) = (level, true, 16);
    options
}

fn together(sources: &[String], options: &Options, context: &str) -> Vec<Output> {
    let shaders: Vec<_> =
        sources.iter().map(|source| Shader { name: "a.frag", source, options, files: &Disk }).collect();
    optimize_together(&shaders, context).into_iter().map(Result::unwrap).collect()
}

fn alone(sources: &[String], options: &Options) -> Vec<Output> {
    sources.iter().map(|source| optimize_with("a.frag", source, options, &Disk).unwrap()).collect()
}

fn deflated(context: &str, outputs: &[Output]) -> usize {
    let text = outputs.iter().fold(context.to_owned(), |text, output| text + &output.code);
    miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9).len()
}

/// How many spellings the body of `shade` has.
fn spellings(outputs: &[Output]) -> usize {
    let body = |code: &str| code[code.find("normalize").unwrap()..].split('}').next().unwrap().to_owned();
    outputs.iter().map(|output| body(&output.code)).collect::<std::collections::BTreeSet<_>>().len()
}

#[test]
fn equal_functions_get_equal_names() {
    let sources: Vec<String> = (0..6).map(variant).collect();
    for level in [Level::O1, Level::Os, Level::Oz] {
        let (set, apart) = (together(&sources, &options(level), ""), alone(&sources, &options(level)));
        assert!(set.iter().all(|output| output.verification.as_ref().unwrap().verdict == Verdict::Same));
        assert!(set.iter().all(|output| output.stats.output_bytes == output.code.len()));
        assert!(spellings(&set) == 1 && spellings(&apart) > 1, "-O{level}");
        assert!(deflated("", &set) < deflated("", &apart), "-O{level}");
    }
}

#[test]
fn a_shader_stays_like_its_twin_in_the_context() {
    let sources = [variant(0)];
    let twin = alone(&sources, &options(Level::O0)).remove(0).code;
    let [kept] = &together(&sources, &options(Level::Os), &twin)[..] else { panic!() };
    assert_eq!(kept.code, twin);
    assert!(kept.stats.used_o0_text && kept.stats.input_cost.is_some());
    assert!(!together(&sources, &options(Level::Os), "let unrelated = 1;")[0].code.contains("halfway"));
    assert_ne!(together(&sources, &options(Level::O2), &twin)[0].code, twin, "-O2 was asked for fewer operations");
}

#[test]
fn each_shader_has_its_own_options_and_its_own_fault() {
    let (plain, mut named, source) = (options(Level::Os), options(Level::Os), variant(1));
    named.rename = false;
    let shader = |source, options| Shader { name: "a.frag", source, options, files: &Disk };
    let results = optimize_together(&[shader(&source, &named), shader("}", &plain), shader(&source, &plain)], "");
    assert!(results[0].as_ref().unwrap().code.contains("halfway"));
    assert_eq!(results[1].as_ref().unwrap_err().kind, ErrorKind::Shader);
    assert!(results[2].is_ok());
}

#[test]
fn a_closed_shader_passes_no_capital_on_to_an_open_one() {
    let names = || (0..70).map(|n| format!("value{n}"));
    let declarations: String = names().map(|name| format!("float {name} = sin(p += cos(p));")).collect();
    let sum: String = names().map(|name| format!(" + {name} * {name} / (p + {name})")).collect();
    let source =
        format!("attribute float seed; void main() {{ float p = seed; {declarations} gl_Position = vec4(p{sum}); }}");
    let (open, mut closed) = (options(Level::O1), options(Level::O1));
    closed.closed = true;
    let shader = |options| Shader { name: "a.vert", source: &source, options, files: &Disk };
    let results = optimize_together(&[shader(&closed), shader(&open), shader(&open)], "");
    let has_capital = |index: usize| {
        results[index].as_ref().unwrap().code.replace("gl_Position", "").contains(|it: char| it.is_ascii_uppercase())
    };
    assert_eq!([0, 1, 2].map(has_capital), [true, false, false]);
}

#[test]
fn the_corpus_as_a_set_is_right_and_smaller() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus");
    let files = walkdir::WalkDir::new(corpus).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "frag"));
    let options = options(Level::Os);
    let mut sources: Vec<String> = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    sources.retain(|source| optimize_with("a.frag", source, &options, &Disk).is_ok());
    assert!(deflated("", &together(&sources, &options, "")) < deflated("", &alone(&sources, &options)));
}

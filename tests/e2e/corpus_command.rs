//! `glsl-opt corpus`.

use serde_json::{Value, json};

use crate::sandbox::{FAULTY, SKY, Sandbox, Text, fragment};

const BASELINE: &str = "set/glsl-opt-baseline.json";

fn collection() -> Sandbox {
    let vertex = "attribute vec4 position;\nvoid main() { gl_Position = position * (1. + 2.); }";
    Sandbox::new().with("set/sky.frag", SKY).with("set/mesh/plain.vert", vertex)
}

fn blessed() -> Sandbox {
    let sandbox = collection();
    sandbox.run("corpus set --bless").ok();
    sandbox
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_table_and_the_json_give_the_sizes_of_the_real_output() {
    let sandbox = collection();
    let bytes = sandbox.run("sky.frag").ok().len();
    let run = sandbox.run("corpus set").exits(0);
    assert_eq!(run.stderr, "", "there is no progress bar without a terminal");
    run.stdout.has("2 shaders: 2 same");
    let row: Vec<&str> =
        run.stdout.lines().find(|line| line.contains("sky.frag")).unwrap().split_whitespace().collect();
    assert_eq!([row[1], row[2], row[10]], [&SKY.len().to_string(), &bytes.to_string(), "same"]);
    assert!(!sandbox.path(BASELINE).exists());

    let document = parsed(&sandbox.run("corpus set --json -j 1").ok());
    let sky = &document["shaders"][1];
    assert_eq!(
        [&document["version"], &sky["verdict"], &sky["after"]["bytes"]],
        [&json!(1), &json!("same"), &json!(bytes)]
    );
    assert!(sky["after"]["compressed"].as_u64() < sky["before"]["compressed"].as_u64());
    assert!(sky["operations"][1].as_f64().unwrap() < sky["operations"][0].as_f64().unwrap());
}

#[test]
fn a_baseline_is_versioned_and_holds_the_output() {
    let sandbox = blessed();
    let text = sandbox.read(BASELINE);
    let baseline = parsed(&text);
    assert_eq!(baseline["version"], 1);
    assert_eq!(baseline["shaders"]["sky.frag"]["code"], sandbox.run("sky.frag").ok());
    assert!(baseline["shaders"]["mesh/plain.vert"].is_object());
    sandbox.run("corpus set").ok().has("unchanged").lacks("@@");

    sandbox.write("set/sky.frag", SKY.replace('\n', "\r\n"));
    sandbox.run("corpus set --bless").ok();
    assert_eq!(sandbox.read(BASELINE), text);
}

#[test]
fn a_larger_output_fails_with_a_diff_until_it_is_blessed() {
    let sandbox = blessed();
    sandbox.write("set/sky.frag", SKY.replace("(uv.y)", "(smoothstep(.25, .75, uv.y))"));
    let run = sandbox.run("corpus set").exits(1);
    run.stdout.has("larger (+");
    run.stderr.has("--bless");
    assert!(run.stdout.lines().any(|line| line.starts_with('+') && line.contains("smoothstep")), "{}", run.stdout);
    sandbox.run("corpus set --bless").ok();
    sandbox.run("corpus set").ok().lacks("larger");
}

#[test]
fn other_options_are_pointed_out() {
    let sandbox = blessed();
    sandbox.run("corpus set -O0").exits(1).stderr.has("recorded with -Os, not -O0");
    sandbox.run("corpus set -O0 --baseline plain.json").fails(2).has("--bless");
    sandbox.run("corpus set -O0 --baseline plain.json --bless").ok();
    sandbox.run("corpus set -O0 --baseline plain.json").ok().has("unchanged");
    sandbox.run("corpus set").ok().lacks("smaller");
}

#[test]
fn smaller_new_and_removed_shaders_are_shown_and_pass() {
    let sandbox =
        blessed().with("set/sky.frag", fragment("void main() { color = uv.xxyy; }")).with("set/new.frag", SKY);
    std::fs::remove_file(sandbox.path("set/mesh/plain.vert")).unwrap();
    sandbox.run("corpus set").ok().has("smaller (-").has("1 new").has("plain.vert is in the baseline, and is gone");
}

#[test]
fn a_refused_shader_fails_the_run_and_keeps_its_record() {
    let sandbox = blessed().with("set/sky.frag", FAULTY);
    let recorded = sandbox.read(BASELINE);
    let run = sandbox.run("corpus set --bless").exits(1);
    run.stdout.has("1 same, 1 refused");
    run.stderr.has("sky.frag:4:");
    assert_eq!(sandbox.read(BASELINE), recorded);
}

#[test]
fn what_cannot_be_checked_is_not_called_the_same() {
    let sandbox =
        collection().with("set/open.frag", fragment("void main() { color = supplied; color.xy = supplied; }"));
    let run = sandbox.run("corpus set").exits(0);
    run.stdout.has("2 same, 1 not checked");
    run.stderr.has("supplied");
}

#[test]
fn a_baseline_that_cannot_be_understood_is_never_overwritten() {
    for (text, cause) in [("{\"version\": 2}", "version 2"), ("<<<<<<< HEAD", "line 1")] {
        let sandbox = collection().with(BASELINE, text);
        sandbox.run("corpus set --bless").fails(1).has("glsl-opt-baseline.json").has(cause);
        assert_eq!(sandbox.read(BASELINE), text);
    }
}

#[test]
fn the_page_has_a_chart_diffs_and_pictures_and_needs_no_other_file() {
    let sandbox = collection();
    sandbox.run("corpus set --html report.html").ok();
    let page = sandbox.read("report.html");
    page.has("<svg").has("<del>").has("<ins>").lacks("<script").lacks("<link").lacks("://");
    let pictures: Vec<&str> = page.split("<img src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(matches!(pictures[..], [before, after] if before == after && before.starts_with("data:image/png;base64,")));
}

/// The part of the page about the only shader of a collection.
fn section_for(file: &str, source: &str) -> String {
    let sandbox = Sandbox::new().with(&format!("set/{file}"), source);
    sandbox.run("corpus set --html report.html").exits(0);
    sandbox.read("report.html").split("<section").nth(1).unwrap().into()
}

#[test]
fn the_page_draws_each_shader_or_says_why_not() {
    let section = |body: &str| section_for("a.frag", &fragment(&format!("uniform float u; void main() {{ {body} }}")));
    let slow = "float x = uv.x; for (int i = 0; i < 4000; i++) x = fract(x * 1.5 + uv.y); color = vec4(x);";
    section(slow).has("<img").has("fewer pixels");
    section("if (u > -.2) discard; color = uv.xyxy;").has("<img").lacks("class=\"note");
    section("if (uv.x > .5) discard; color = uv.xyxy;").has("<img").has("discards the pixel");
    section("color = vec4(.5);").has("<img").has("one flat colour");
    section("discard;").lacks("<img").has("No pictures: it discards every pixel");
    section("color = vec4(sqrt(-1. - uv.x * uv.x));").lacks("<img").has("leaves undefined");
    let either = "#ifdef GL_ES\n#define in varying\n#define color gl_FragColor\n#endif\nprecision highp float;\n";
    section_for("a.frag", &format!("{either}in vec2 uv; void main() {{ color = uv.xyxy; }}")).has("<img");
    section_for("a.vert", "void main() { gl_Position = vec4(1); }").has("No pictures: only a fragment shader");
}

#[test]
fn an_empty_file_saves_nothing() {
    let sandbox = collection().with("set/empty.frag", "");
    sandbox.run("corpus set --html report.html").exits(0);
    let page = sandbox.read("report.html");
    page.has("a mean invocation executed");
    let last_bars = page.rsplit("<a href").next().unwrap().split("</svg>").next().unwrap();
    assert!(last_bars.contains("empty.frag") && last_bars.matches("width=\"0.0\"").count() == 2, "{last_bars}");
}

#[cfg(unix)]
#[test]
fn shader_text_and_file_names_stay_text() {
    let markup = "</pre><script>alert(1)</script>";
    let sandbox = collection()
        .with("set/<b id=\"x\">\x1b[31m.frag", fragment(&format!("/*! {markup} */ void main() {{ color = uv.xxyy; }}")))
        .with("set/bad.frag", markup);
    sandbox.run("corpus set --html report.html").exits(1).stdout.lacks("\x1b");
    let page = sandbox.read("report.html");
    page.lacks("<script").lacks("<b ").has("&lt;/pre&gt;&lt;script&gt;").has("&lt;b id=&quot;x&quot;&gt;");
}

//! Whole programs, through the library. Each result is verified.

use glsl_opt::{Disk, Error, NameMap, Options, optimize_program, reflect};

const ES3: &str = "#version 300 es\nprecision highp float;";
const DESKTOP: &str = "#version 450\n";

fn linking() -> Options {
    let mut options = Options::default();
    (options.closed, options.link, options.verify) = (true, true, true);
    options
}

fn renaming() -> Options {
    let mut options = linking();
    options.rename_interface = true;
    options
}

fn run(header: &str, sources: [&str; 2], options: &Options, names: &mut NameMap) -> Result<[String; 2], Error> {
    let [vertex, fragment] = sources.map(|source| format!("{header}{source}"));
    let outputs = optimize_program(&[("a.frag", &fragment), ("a.vert", &vertex)], options, names, &Disk)?;
    Ok([outputs[1].code.clone(), outputs[0].code.clone()])
}

/// With the source's names, so that tests can look for them.
#[track_caller]
fn link(header: &str, sources: [&str; 2]) -> [String; 2] {
    let mut options = linking();
    options.rename = false;
    run(header, sources, &options, &mut NameMap::default()).unwrap()
}

const FOGGY: [&str; 2] = [
    "in vec4 position; in vec3 normal; uniform float density; out vec2 place; out float fog;
    void main() { place = position.xy; fog = exp(normal.z * density); gl_Position = position; }",
    "in vec2 place; in float fog; uniform vec4 tint; out vec4 color; void main() { color = tint * place.x; }",
];

#[test]
fn an_unread_output_goes_with_what_computed_it() {
    let [vertex, fragment] = link(ES3, FOGGY);
    assert!(["fog", "normal", "density"].iter().all(|name| !vertex.contains(name)), "{vertex}");
    assert!(vertex.contains("out vec2 place") && !fragment.contains("fog"), "{vertex}\n{fragment}");
}

#[test]
fn a_kept_output_stays() {
    let mut options = renaming();
    options.keep.push("fog".into());
    let [vertex, _] = run(ES3, FOGGY, &options, &mut NameMap::default()).unwrap();
    assert!(vertex.contains("out float fog"), "{vertex}");
}

const READS_GAIN: &str = "in float gain; uniform vec4 tint; out vec4 color; void main() { color = tint * gain; }";

#[test]
fn a_constant_output_moves_to_the_fragment_shader() {
    let vertex = "in vec4 position; out float gain; void main() { gain = .35 * 2.; gl_Position = position; }";
    let [vertex, fragment] = link(ES3, [vertex, READS_GAIN]);
    assert!(!vertex.contains("gain") && fragment.contains("tint*.7"), "{vertex}\n{fragment}");
}

#[test]
fn a_constant_from_an_unchecked_stage_is_no_mismatch() {
    let endless = "for (int i = 0; i < 2000000000; i++) gl_Position += sin(gl_Position);";
    let vertex = format!("{ES3}out float gain; void main() {{ gain = .7; gl_Position = vec4(1); {endless} }}");
    let options = linking();
    let shaders = [("a.vert", &*vertex), ("a.frag", &format!("{ES3}{READS_GAIN}"))];
    let fragment = optimize_program(&shaders, &options, &mut NameMap::default(), &Disk).unwrap().remove(1);
    assert!(fragment.code.contains("tint*.7"), "{}", fragment.code);
    assert!(fragment.warnings[0].to_string().contains("a stage that was not checked"));
}

#[test]
fn a_captured_output_stays_an_input() {
    let vertex = "in vec4 position; layout(xfb_offset = 0) out vec4 captured; out float gain;
        void main() { gain = .25; captured = gl_Position = position; }";
    assert!(link(DESKTOP, [vertex, READS_GAIN])[1].contains("float gain;"));
}

#[test]
fn an_output_with_two_values_is_no_constant() {
    let vertex = "in vec4 position; out float gain;
        void main() { gain = .25; gl_Position = position; if (position.x > 0.) gain = .75; }";
    assert!(link(ES3, [vertex, READS_GAIN])[1].contains("float gain;"));
}

#[test]
fn locations_match_whatever_the_names() {
    let [vertex, _] = link(
        DESKTOP,
        [
            "in vec4 position; layout(location = 0) out vec4 first; layout(location = 1) out vec4 second;
            void main() { first = position * 2.; second = position * 3.; gl_Position = position; }",
            "layout(location = 1) in vec4 taken; out vec4 color; void main() { color = taken; }",
        ],
    );
    assert!(vertex.contains("second") && !vertex.contains("first"), "{vertex}");
}

#[test]
fn an_unread_block_goes() {
    let [vertex, _] = link(
        DESKTOP,
        [
            "in vec4 position; out Data { vec4 shade; } data; void main() { data.shade = gl_Position = position; }",
            "in Data { vec4 shade; } data; out vec4 color; void main() { color = gl_FragCoord; }",
        ],
    );
    assert!(!vertex.contains("out "), "{vertex}");
}

#[test]
fn a_missing_output_gets_a_warning() {
    let vertex = format!("{ES3}in vec4 position; void main() {{ gl_Position = position; }}");
    let shaders = [("a.vert", &*vertex), ("a.frag", &format!("{ES3}{READS_GAIN}"))];
    let outputs = optimize_program(&shaders, &linking(), &mut NameMap::default(), &Disk).unwrap();
    assert!(outputs[1].warnings[0].to_string().contains("no output matches the input `gain`"));
}

#[test]
fn linking_alone_keeps_the_names_that_the_host_sees() {
    let mut names = NameMap::default();
    let [vertex, fragment] = run(ES3, FOGGY, &linking(), &mut names).unwrap();
    let place = format!(" vec2 {};", names.get("place").unwrap());
    assert!(vertex.contains("position") && vertex.contains(&place), "{vertex}");
    assert!(fragment.contains("tint") && fragment.contains(&place), "{fragment}");
}

#[test]
fn text_out_of_sight_keeps_the_interface() {
    let mut options = renaming();
    (options.closed, options.verify) = (false, false);
    let fragment = "out vec4 color; void main() {\n#include <fog>\n}";
    let [vertex, _] = run(ES3, [FOGGY[0], fragment], &options, &mut NameMap::default()).unwrap();
    assert!(vertex.contains("out float fog") && vertex.contains("position"), "{vertex}");
}

#[test]
fn code_that_the_host_supplies_to_either_stage_keeps_the_interface() {
    let mut options = renaming();
    (options.closed, options.verify) = (false, false);
    let constant = "in vec4 position; out float fog; void main() { fog = .5; gl_Position = position; }";
    for sources in [
        [constant, "out vec4 color; void main() { color = shade(); }"],
        [constant, "vec4 shade(); out vec4 color; void main() { color = shade(); }"],
        [constant, "in float fog; out vec4 color; void main() { color = SHADE; }"],
        [constant, "in float fog; out vec4 color; void main() {\n#ifdef SHADE\ncolor = vec4(SHADE);\n#endif\n}"],
        [constant, "in float fog; out vec4 color; void main() {\n#ifdef SHADE\ncolor = SHADE(1. + 2.);\n#endif\n}"],
        [
            constant,
            "\n#ifndef SHADE\n#define SHADE 1.\n#endif\nin float fog; out vec4 c; void main() { c = vec4(SHADE); }",
        ],
        [&constant.replace("= position", "= project()"), "in float fog; out vec4 c; void main() { c = vec4(fog); }"],
    ] {
        let [vertex, _] = run(ES3, sources, &options, &mut NameMap::default()).unwrap();
        assert!(vertex.contains("out float fog") && vertex.contains("fog=.5"), "{vertex}");
    }
    let switched = "\n#ifdef DARK\n#define GAIN .5\n#else\n#define GAIN 2.\n#endif
        out vec4 color; void main() { color = gl_FragCoord * GAIN; }";
    assert!(!run(ES3, [constant, switched], &options, &mut NameMap::default()).unwrap()[0].contains("out "));
}

/// The vertex shader's code and warnings.
fn stepped(position: &str, fragment: &str) -> (String, String) {
    let vertex = format!("{ES3}in vec4 now, speed; out vec4 next; void main() {{ next = now + speed; {position} }}");
    let shaders = [("a.vert", &*vertex), ("a.frag", &format!("{ES3}{fragment}"))];
    let output = optimize_program(&shaders, &linking(), &mut NameMap::default(), &Disk).unwrap().remove(0);
    (output.code, output.warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn a_program_that_draws_nothing_keeps_its_outputs_for_transform_feedback() {
    let white = "out vec4 color; void main() { color = vec4(1); }";
    for (position, fragment) in [("", white), ("gl_Position = now;", "void main() { discard; }")] {
        let (code, warnings) = stepped(position, fragment);
        assert!(code.contains("next=") && warnings.contains("draws nothing"), "{code}\n{warnings}");
    }
    let (code, warnings) = stepped("gl_Position = now;", "void main() {}");
    assert!(!code.contains("next") && warnings.contains("`next` are gone"), "{code}\n{warnings}");
    let (code, warnings) = stepped("gl_Position = now;", "out vec4 color; void main() { color = gl_FragCoord; }");
    assert!(!code.contains("next") && warnings.is_empty(), "{code}\n{warnings}");
}

#[test]
fn outputs_that_are_laid_out_for_capture_keep_their_names() {
    let vertex = "in vec4 position; layout(xfb_buffer = 1) out; out float gain;
        void main() { gain = position.x; gl_Position = position; }";
    let texts = run(DESKTOP, [vertex, READS_GAIN], &renaming(), &mut NameMap::default()).unwrap();
    assert!(texts.iter().all(|text| text.contains("float gain;")), "{texts:?}");
}

#[test]
fn an_input_that_turns_on_shading_by_sample_stays() {
    let vertex = "in vec4 position; sample out float gain; void main() { gain = .5; gl_Position = position; }";
    for text in link(DESKTOP, [vertex, &format!("sample {READS_GAIN}")]) {
        assert!(text.contains("sample ") && text.contains("float gain;"), "{text}");
    }
}

#[test]
fn an_unread_block_without_an_instance_goes() {
    let vertex =
        "in vec4 position; out Data { vec4 shade; }; void main() { shade = position; gl_Position = shade * shade; }";
    let [vertex, _] = link(DESKTOP, [vertex, "out vec4 color; void main() { color = gl_FragCoord; }"]);
    assert!(!vertex.contains("out "), "{vertex}");
}

#[test]
fn a_name_that_the_map_keeps_is_not_given_to_another() {
    let mut names = NameMap::from_json(r#"{"version": 1, "names": {"tint": "place", "place": "place"}}"#).unwrap();
    assert!(run(ES3, FOGGY, &renaming(), &mut names).unwrap_err().to_string().contains("already has"));
}

#[test]
fn a_shared_struct_is_the_same_in_both_stages() {
    let light = "struct Light { vec4 direction; vec4 power; }; uniform Light light;";
    let vertex = format!("{light} in vec4 position; void main() {{ gl_Position = position * light.direction; }}");
    let fragment = format!("{light} out vec4 color; void main() {{ color = light.power; }}");
    let mut names = NameMap::default();
    let texts = run(ES3, [&vertex, &fragment], &renaming(), &mut names).unwrap();
    let [ty, direction, power] = ["Light", "direction", "power"].map(|name| names.get(name).unwrap());
    let definition = format!("struct {ty}{{vec4 {direction},{power};}}");
    assert!(texts.iter().all(|text| text.replace("highp ", "").contains(&definition)), "{texts:?}");
}

#[test]
fn blocks_are_renamed_unless_they_are_kept() {
    let blocks = "uniform Camera { mat4 view; } camera; uniform Sun { vec4 glow; };";
    let vertex =
        format!("{blocks} out Data {{ vec4 shade; }}; void main() {{ gl_Position = shade = camera.view[0]; }}");
    let fragment =
        format!("{blocks} in Data {{ vec4 shade; }}; out vec4 color; void main() {{ color = glow * shade; }}");
    let mut options = renaming();
    options.keep.push("Sun".into());
    for text in run(DESKTOP, [&vertex, &fragment], &options, &mut NameMap::default()).unwrap() {
        assert!(text.contains("uniform Sun{") && !text.contains("Camera") && !text.contains("Data"), "{text}");
    }
}

#[test]
fn no_instance_has_the_name_of_another_stages_uniform() {
    let vertex = "uniform Camera { vec4 eye; } camera; void main() { gl_Position = camera.eye; }";
    let uniforms: String = ('a'..='z').map(|letter| format!("uniform vec4 {letter};")).collect();
    let sum: String = ('a'..='z').map(|letter| format!("+{letter}")).collect();
    let fragment = format!("{uniforms} out vec4 color; void main() {{ color = {sum}; }}");
    let mut closed = Options::default();
    closed.closed = true;
    let alone = glsl_opt::optimize(&format!("{DESKTOP}{vertex}"), &closed).unwrap().code;
    assert!(alone.ends_with("}_;void main(){gl_Position=_.eye;}"), "{alone}");
    let [vertex, _] = run(DESKTOP, [vertex, &fragment], &linking(), &mut NameMap::default()).unwrap();
    assert!(vertex.split_once('}').unwrap().1.starts_with(char::is_uppercase), "{vertex}");
}

#[test]
fn a_map_is_followed_and_extended() {
    let mut names = NameMap::from_json(r#"{"version": 1, "names": {"tint": "Q", "elsewhere": "e"}}"#).unwrap();
    let [_, fragment] = run(ES3, FOGGY, &renaming(), &mut names).unwrap();
    assert!(fragment.contains(" vec4 Q;"), "{fragment}");
    assert_eq!(names.iter().filter(|&(_, new)| new == "e").collect::<Vec<_>>(), [("elsewhere", "e")]);
    assert_eq!(names.get("position").map(str::len), Some(1));
    assert_eq!(NameMap::from_json(&names.to_json()).unwrap(), names);
}

#[test]
fn a_map_that_renames_a_kept_name_is_an_error_and_stays_as_it_was() {
    let mut names = NameMap::from_json(r#"{"version": 1, "names": {"tint": "Q"}}"#).unwrap();
    let (before, mut options) = (names.clone(), renaming());
    options.keep.push("tint".into());
    assert!(run(ES3, FOGGY, &options, &mut names).unwrap_err().to_string().contains("`tint`"));
    assert_eq!(names, before);
}

#[test]
fn faulty_maps_are_refused() {
    for (json, fault) in [
        (r#"{"version": 2, "names": []}"#, "version 2"),
        (r#"{"version": 1, "names": {"a": "if"}}"#, "cannot be a name"),
        (r#"{"version": 1, "names": {"a": "c", "b": "c"}}"#, "two names"),
        ("{", "line 1"),
    ] {
        assert!(NameMap::from_json(json).unwrap_err().to_string().contains(fault), "{json}");
    }
}

#[test]
fn the_calls_for_one_shader_refuse_the_options_for_programs() {
    let mut renames = Options::default();
    renames.rename_interface = true;
    for options in [linking(), renames] {
        let error = glsl_opt::optimize("void main() {}", &options).unwrap_err();
        assert_eq!(error.kind, glsl_opt::ErrorKind::Options);
        let shader = glsl_opt::Shader { name: "a.frag", source: "void main() {}", options: &options, files: &Disk };
        assert_eq!(glsl_opt::optimize_together(&[shader], "").remove(0).unwrap_err(), error);
    }
}

#[test]
fn reflection_of_structs_that_double_is_refused_in_time() {
    let doubling: String = (0..40).map(|level| format!("struct S{} {{ S{level} a, b; }};", level + 1)).collect();
    let code = format!("{DESKTOP}struct S0 {{ float x; }}; {doubling} uniform S40 all; void main() {{}}");
    let error = reflect("a.frag", &code, &Options::default(), &NameMap::default(), &Disk).unwrap_err();
    assert!(error.to_string().contains("members to list"), "{error}");
}

#[test]
fn reflection_gives_both_names() {
    let mut names = NameMap::default();
    let fragment = "layout(std140) uniform Lights { mediump vec4 power[2]; }; out vec4 color;
        void main() { color = power[1]; }";
    let [_, code] = run(ES3, [FOGGY[0], fragment], &renaming(), &mut names).unwrap();
    let json = reflect("a.frag", &code, &renaming(), &names, &Disk).unwrap().to_json();
    let expected = serde_json::json!([{
        "name": names.get("Lights"), "sourceName": "Lights", "type": "block",
        "qualifiers": ["uniform"], "layout": {"std140": true}, "hasInstance": false,
        "members": [{
            "name": names.get("power"), "sourceName": "power", "type": "vec4", "arraySizes": [2], "precision": "mediump",
        }],
    }]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["uniforms"], expected);
}

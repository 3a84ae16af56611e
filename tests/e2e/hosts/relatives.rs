//! Single shaders with annotations or words of their host's, and the relatives of GLSL.

use super::{LEVELS, lines_with};
use crate::sandbox::{Sandbox, Text, optimized};

const ISF: &str = r#"/*{
    "DESCRIPTION": "Two  \" spaces",
    "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }, { "NAME": "e", "TYPE": "float" }]
}*/
float bent(float x) { return sin(x) * cos(x) * x + tan(x); } // prose
void main() {
    vec2 mirrored = vec2(1.0 - isf_FragNormCoord.x, bent(TIME) * bent(RENDERSIZE.y) * bent(RENDERSIZE.x));
    vec4 first = IMG_NORM_PIXEL(inputImage, mirrored);
    vec4 second = IMG_THIS_PIXEL(inputImage);
    gl_FragColor = max(first, second);
}"#;

#[test]
fn isf_keeps_its_header_and_calls_that_players_can_cut() {
    for level in LEVELS {
        let run = Sandbox::new().with("a.fs", ISF).run(&format!("{level} --verify a.fs")).exits(0);
        assert_eq!(run.stderr, "");
        assert!(run.stdout.starts_with(r#"/*{"DESCRIPTION":"Two  \" spaces","INPUTS":[{"NAME""#));
        run.stdout.lacks("prose").lacks("float e(");
        let calls: Vec<&str> =
            run.stdout.lines().filter_map(|line| Some(line.split_once("IMG_NORM_PIXEL(")?.1)).collect();
        assert!(
            matches!(calls[..], [rest] if rest.matches([',', '(', ')']).count() == 2 || rest.contains(")\n")),
            "{}",
            run.stdout
        );
    }
    optimized("a.fs", ISF, "").lacks("bent");
}

#[test]
fn love_has_words_of_its_own() {
    let source = "#pragma language glsl3\n/*! @license CC0 */\nextern number amount; extern Image mask; // prose\nvarying vec4 place;\n\
        vec4 position(mat4 transform, vec4 vertex) { place = vertex; return transform * vertex; }\n\
        vec4 effect(vec4 tint, Image image, vec2 uv, vec2 pixel) { number level = Texel(mask, uv).r; return tint * level * amount * place; }";
    let run = Sandbox::new().with("a.glsl", source).run("a.glsl").exits(0);
    assert!(run.stdout.starts_with("#pragma language glsl3\n") && run.stderr.is_empty(), "{}", run.stderr);
    run.stdout.has("uniform float amount;").has("vec4 position(").has("vec4 effect(").lacks("level").lacks("prose");
    let unrelated = "vec4 effect(vec4 color) { float number = 2.0; return color * number; }";
    optimized("b.glsl", unrelated, "").has("vec4 effect(");
}

#[test]
fn an_annotation_stays_behind_its_uniform() {
    let source = "uniform float softness; // = 0.3\n  uniform vec2 a, b /* = vec2(1.0) */;\nuniform sampler2D u_buffer0; // 0.5\n\
        uniform float plain; // prose\nvec4 transition(vec2 uv) { return texture2D(u_buffer0, uv * a + b) * softness * plain; }";
    for level in LEVELS {
        let code = optimized("a.glsl", source, &format!("{level} --verify"));
        assert!(code.starts_with("uniform float softness; // = 0.3\nuniform vec2 a, b /* = vec2(1.0) */;\nuniform sampler2D u_buffer0; // 0.5\n"));
        code.lacks("prose");
    }
}

#[test]
fn a_transition_is_checked_without_a_word_about_its_hosts_names() {
    let source = "uniform float bias; // = 0.1\nvec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress + bias); }";
    for options in ["", "--host gl-transitions"] {
        assert_eq!(
            Sandbox::new().with("a.glsl", source).run(&format!("--verify {options} a.glsl")).exits(0).stderr,
            ""
        );
    }
}

#[test]
fn processing_keeps_the_kind_of_shader() {
    let source = "#define PROCESSING_COLOR_SHADER // prose\nvoid main() { gl_FragColor = vec4(1.0); }";
    assert_eq!(
        optimized("a.glsl", source, "--closed"),
        "#define PROCESSING_COLOR_SHADER\nvoid main(){gl_FragColor=vec4(1);}"
    );
}

#[test]
fn relatives_lose_only_comments_and_spaces() {
    let godot = "shader_type spatial; // prose\n\n/** The tint. */\nuniform vec3 tint : source_color = vec3(1.0, 1.0, 1.0);\n\
        void fragment() {\n\tfloat unused = 1.0 - -2.0; /* prose */\n}\n";
    let bgfx = "$input v_uv, v_color\n/*! @license CC0 */\n#include <bgfx_shader.sh>\nvoid main()\n{\n  gl_FragColor = vec4(1.0, 1.0, 1.0, 1.0);\n}";
    let wallpaper = "// [COMBO] {\"combo\":\"MODE\", \"default\":0}\n// prose\nuniform float g_Speed; // {\"default\": 1}\n\
        void main() { gl_FragColor = vec4(g_Speed, g_Speed, g_Speed, g_Speed); }";
    let expected = [
        "shader_type spatial;\n/** The tint. */\nuniform vec3 tint:source_color=vec3(1.0,1.0,1.0);\nvoid fragment(){\nfloat unused=1.0- -2.0;\n}\n",
        "$input v_uv,v_color\n#include <bgfx_shader.sh>\nvoid main()\n{\ngl_FragColor=vec4(1.0,1.0,1.0,1.0);\n}\n/*! @license CC0 */\n",
        "// [COMBO] {\"combo\":\"MODE\", \"default\":0}\nuniform float g_Speed; // {\"default\": 1}\nvoid main(){gl_FragColor=vec4(g_Speed,g_Speed,g_Speed,g_Speed);}\n",
    ];
    for ((name, source), expected) in
        [("a.gdshader", godot), ("b.sc", bgfx), ("c.frag", wallpaper)].into_iter().zip(expected)
    {
        let run = Sandbox::new().with(name, source).run(&format!("--stats --verify {name}")).exits(0);
        assert_eq!(run.stdout, expected);
        assert_eq!(lines_with(&run.stderr, name).len(), 1);
        run.stderr.has("only comments and spaces were removed").lacks("warning");
    }
    let changed = Sandbox::new().with("a.sc", bgfx).with("b.sc", bgfx.replace("1.0)", "0.0)"));
    changed.run("verify a.sc b.sc").exits(3).stdout.has("not checked");
}

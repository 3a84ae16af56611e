//! three.js, postprocessing and Shadertoy.

use crate::sandbox::{Sandbox, Text, optimized};

const WAVE: &str = "uniform float phase;
varying vec2 vUv;
float wobble(float t) { return sin(t) * t + cos(t); }
void main() {
    vUv = uv;
    vec3 moved = position + normal * wobble(phase * 2.0) * wobble(uv.x);
#ifdef USE_INSTANCING
    moved = (instanceMatrix * vec4(moved, 1.0)).xyz;
#endif
    gl_Position = projectionMatrix * modelViewMatrix * vec4(moved, 1.0);
}";

#[test]
fn three_declares_what_a_material_lacks() {
    let sandbox = Sandbox::new().with("wave.vert", WAVE);
    for options in ["", "--closed"] {
        let run = sandbox.run(&format!("--host three --verify {options} wave.vert")).exits(0);
        assert_eq!(run.stderr, "");
        run.stdout.has("out vec2 vUv;").has("#ifdef USE_INSTANCING").lacks("wobble").lacks("attribute");
    }
    sandbox.run("wave.vert").exits(0).stderr.has("position");
}

#[test]
fn names_without_a_type_raise_no_alarm() {
    let source = "uniform float unused; float lit(float x) { return saturate(x) * float(NUM_DIR_LIGHTS); }
        void main() { vec4 color = vec4(lit(cameraPosition.x));
        #ifdef USE_FOG
        color *= 0.5;
        #endif
        gl_FragColor = color; }";
    for options in ["", "--closed"] {
        optimized("a.frag", source, &format!("--host three --verify {options}")).has("#ifdef USE_FOG").lacks("lit(");
    }
}

#[test]
fn three_has_no_implicit_conversions_and_closed_adds_only_its_names() {
    let sandbox =
        Sandbox::new().with("int.vert", WAVE.replace("2.0", "2")).with("typo.vert", WAVE.replace("normal", "nromal"));
    sandbox.run("int.vert").ok();
    sandbox.run("--host three int.vert").fails(1).has("int.vert:6:").has("`float` and `int`");
    sandbox.run("--host three typo.vert").ok();
    sandbox.run("--host three --closed typo.vert").fails(1).has("`nromal` is not declared");
}

#[test]
fn three_keeps_what_apps_search_for_and_what_a_raw_material_needs() {
    let body = "uniform sampler2D map; varying vec2 vUv; void main() { gl_FragColor = texture2D(map, vUv * 2.0); }";
    optimized("a.frag", body, "--host three").has("gl_FragColor=texture(").lacks("pc_");
    optimized("a.frag", format!("precision mediump float; {body}"), "--host three").has("varying").has("texture2D(");
    let raw =
        "attribute vec3 position; uniform mat4 viewMatrix; void main() { gl_Position = viewMatrix * position.xyzz; }";
    optimized("a.vert", raw, "--host three").has("attribute vec3 position;");
    let chunked = "#include <common>\nvoid main() { gl_FragColor = vec4(PI); }";
    optimized("a.frag", chunked, "--host three --closed").has("#include <common>\n").has("PI");
}

#[test]
fn an_effect_keeps_its_hooks_and_its_top_level() {
    let effect = "varying vec2 vShift; const vec3 warmTint = vec3(1.0, 0.8, 0.6);
        void mainUv(inout vec2 uv) { uv += vShift * time; }
        void mainImage(const in vec4 inputColor, const in vec2 uv, const in float depth, out vec4 outputColor) {
            outputColor = vec4(inputColor.rgb * warmTint * getViewZ(depth) + warmTint * rand(uv) * PI, 1.0);
        }";
    let sandbox = Sandbox::new().with("warm.frag", effect);
    for options in ["", "--closed"] {
        let run = sandbox.run(&format!("--host postprocessing {options} warm.frag")).exits(0);
        assert_eq!(run.stderr, "");
        run.stdout.has("varying vec2 vShift;").has("void mainUv(").has("float depth").has("warmTint");
    }
}

const IMAGE: &str = "#define SPEED 2.0
float ripple(float t) { return sin(t) * t + cos(t * t); }
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / vec2(iResolution.x, iResolution.y);
    fragColor = texture(iChannel0, uv) * ripple(iTime * SPEED) * ripple(uv.x) * ripple(iMouse.x);
}";

#[test]
fn shadertoy_needs_no_flag() {
    for options in ["", "--closed", "--host shadertoy"] {
        let run = Sandbox::new().with("a.glsl", IMAGE).run(&format!("--verify {options} a.glsl")).exits(0);
        assert_eq!(run.stderr, "");
        run.stdout.has("void mainImage(").has("/=iResolution.").lacks("ripple").lacks("SPEED");
    }
}

#[test]
fn a_guess_of_shadertoy_refuses_nothing_and_gives_way_to_other_signs() {
    optimized("a.glsl", IMAGE.replace("iChannel0, uv", "iChannel0, uv.xyx"), "--host shadertoy").lacks("ripple");
    optimized("a.glsl", IMAGE.replace("vec2(iResolution.x, iResolution.y)", "iResolution"), "").has("ripple");
    optimized("a.glsl", IMAGE.replace("iMouse.x", "fromCommonTab"), "").has("ripple").has("SPEED");
    optimized("a.glsl", format!("uniform float iTime;\n{IMAGE}"), "").has("ripple");
    let integer = Sandbox::new().with("a.glsl", IMAGE.replace("2.0", "2"));
    integer.run("a.glsl").ok();
    integer.run("--host shadertoy a.glsl").fails(1).has("a.glsl:5:");
}

#[test]
fn a_prelude_replaces_a_guess_and_adds_to_a_named_host() {
    let source = "void mainImage(out vec4 color, vec2 at) { color = vec4(at / iResolution, tint, 1.0); }";
    let sandbox =
        Sandbox::new().with("a.glsl", source).with("own.glsl", "uniform vec2 iResolution; uniform float tint;");
    assert_eq!(sandbox.run("--prelude own.glsl a.glsl").exits(0).stderr, "");
    sandbox.write("own.glsl", "uniform float tint;");
    sandbox.run("--host shadertoy --prelude own.glsl a.glsl").fails(1).has("`vec2` and `vec3`");
}

//! Minecraft packs: options that the host edits, comments that it reads, and includes that it pastes.

use super::LEVELS;
use crate::sandbox::{Sandbox, Text, optimized};

const SETTINGS: &str = "/* prose */
#define STEPS 2 //[1 2 4]
#define GLOW // Adds a glow
//#define GRAIN
#define FIXED 3
const float sunPathRotation = -30.0; // [-30.0 10.0]
const vec4 colortex1ClearColor = vec4(0.0, 0.0, 0.0, 0.0); /* prose
   over two lines */
/* prose
const int colortex1Format = RGBA16F;
*/
#if 0
#define DEAD 1 // [1 2]
#ifdef ONLY_HERE
#endif
#endif
#if defined GRAIN
#define SHIFT 0.5
#else
#define SHIFT 0.0
#endif
#ifdef GLOW
#endif
const float e = 2.5;
#define SCENE texture2D(colortex0, place)
#define inverse(x) 1.0 / x
";

const COMPOSITE: &str = r#"/* SHADOWRES:512 */
#version 120
#include "/lib/settings.glsl"
uniform sampler2D colortex0; // prose
varying vec2 uv;
float bent(float x) { return sin(x) * cos(x) * x + tan(x); }
void main() {
    vec2 place = uv + SHIFT;
    float shifted = place.x + 2.0;
    vec4 color = SCENE * inverse(shifted) * e * bent(uv.x) * bent(uv.y) * bent(sunPathRotation);
    #include "../lib/tone.glsl"
    /* DRAWBUFFERS:0 */
    gl_FragData[0] = color * float(STEPS);
#ifdef GLOW /* DRAWBUFFERS:01 */
    gl_FragData[1] = color;
#endif
}
"#;

const TONE: &str = "color.rgb = color.rgb / (color.rgb + 1.0); // prose\n";

fn pack() -> Sandbox {
    Sandbox::new()
        .with("pack/shaders.properties", "")
        .with("pack/lib/settings.glsl", SETTINGS)
        .with("pack/lib/tone.glsl", TONE)
        .with("pack/world0/composite.fsh", COMPOSITE)
}

#[test]
fn options_and_settings_stay_as_they_are_spelled() {
    for level in LEVELS {
        let sandbox = pack();
        sandbox.run(&format!("{level} pack --out-dir out")).ok();
        let code = sandbox.read("out/lib/settings.glsl");
        code.has("#define STEPS 2 //[1 2 4]\n#define GLOW // Adds a glow\n//#define GRAIN\n").lacks("prose");
        code.has("\nconst float sunPathRotation = -30.0; // [-30.0 10.0]\n").has("= vec4(0.0, 0.0, 0.0, 0.0);\n");
        code.has("/*\nconst int colortex1Format = RGBA16F;\n*/").has("#if 0\n#define DEAD 1 // [1 2]\n");
        // Such a line is what makes a switch.
        code.has("#ifdef GLOW\n").has("#ifdef ONLY_HERE\n").lacks("#ifdef GRAIN");
    }
}

#[test]
fn a_program_works_with_its_includes_under_other_options() {
    for level in LEVELS {
        let sandbox = pack();
        let run = sandbox.run(&format!("{level} --verify pack/world0/composite.fsh")).exits(0);
        assert_eq!(run.stderr, "");
        assert!(run.stdout.starts_with("/* SHADOWRES:512 */\n#version 120\n#include \"/lib/settings.glsl\"\n"));
        run.stdout
            .has("#include \"../lib/tone.glsl\"\n/* DRAWBUFFERS:0 */\n")
            .has("#ifdef GLOW\n/* DRAWBUFFERS:01 */\n");
        run.stdout.has("STEPS").lacks("prose").lacks("2.5");
    }
}

#[test]
fn verify_sees_a_folded_option_and_a_comment_that_left_its_arm() {
    let verdict = |from: &str, to: &str| {
        let sandbox = pack().with("pack/world0/b.fsh", COMPOSITE.replace(from, to));
        sandbox.run("verify pack/world0/composite.fsh pack/world0/b.fsh")
    };
    verdict("prose", "").ok().has("same");
    verdict("float(STEPS)", "2.0").exits(1).stdout.has("with its options changed");
    verdict("DRAWBUFFERS:01", "DRAWBUFFERS:02").exits(1).stdout.has("DRAWBUFFERS:02");
    verdict("#ifdef GLOW /* DRAWBUFFERS:01 */", "/* DRAWBUFFERS:01 */\n#ifdef GLOW")
        .exits(1)
        .stdout
        .has("DRAWBUFFERS01");
}

#[test]
fn text_that_is_no_whole_statement_is_left_to_the_host() {
    let program = "#version 120\nvoid main() { int kind = 2; gl_FragColor = vec4(0.0);\nif (kind == 1) { discard; }\n#include \"/lib/more.glsl\"\n}";
    let sandbox = pack()
        .with("pack/final.fsh", program)
        .with("pack/lib/more.glsl", "else if (kind == 2) { gl_FragColor.r = 1.0; } // prose");
    sandbox.run("--verify pack/final.fsh").ok().has("if(kind==1){discard;}\n#include");
    sandbox.run("pack/lib/more.glsl").ok().has("else if(kind==2)").lacks("prose");
    sandbox.write("pack/lib/more.glsl", "sum += 1.0; }\nvoid next() { float kept = 1.0;");
    sandbox.run("pack/lib/more.glsl").ok().has("sum+=1.0;}void next(){float kept=1.0;");
    sandbox.write("pack/lib/more.glsl", "// prose\nforever { step(); }");
    sandbox.run("pack/lib/more.glsl").exits(0).stderr.has("more.glsl:2:").has("only comments and spaces");
}

#[test]
fn a_comment_in_code_that_would_go_keeps_that_code() {
    let source =
        "#version 120\nvoid unused() { /* DRAWBUFFERS:4 */ }\nvoid main() { gl_FragData[0] = vec4(1.0); } // prose";
    optimized("a.fsh", source, "").has("/* DRAWBUFFERS:4 */").lacks("prose");
}

#[test]
fn a_list_of_values_alone_does_not_stop_an_include_from_being_pasted() {
    let source = "#define TAPS 2 // [1 2]\n#include \"tint.glsl\"\nvoid main() { gl_FragColor = tint * float(TAPS); }";
    let sandbox = Sandbox::new().with("a.frag", source).with("a.fsh", source).with("tint.glsl", "uniform vec4 tint;");
    sandbox.run("a.frag").ok().has("uniform vec4 tint;").lacks("#include");
    sandbox.run("a.fsh").ok().has("// [1 2]\n#include");
}

#[test]
fn a_fault_in_a_program_is_an_error() {
    let sandbox =
        pack().with("pack/final.fsh", "#version 120\n/* DRAWBUFFERS:0 */ void main() { gl_FragColor = vec2(1.0); }");
    sandbox.run("pack/final.fsh").fails(1).has("final.fsh:2:");
}

#[test]
fn linking_loses_no_line_of_the_host() {
    let vertex = "#version 120\nvarying vec2 uv; void main() { uv = gl_Vertex.xy; gl_Position = gl_Vertex; }";
    let fragment = "#version 120\nvarying vec2 uv;\n/* DRAWBUFFERS:3 */\nvoid main() { gl_FragData[0] = uv.xyxy; }";
    let sandbox = Sandbox::new().with("a.vsh", vertex).with("a.fsh", fragment);
    sandbox.run("--link a.vsh a.fsh --out-dir out").ok();
    sandbox.read("out/a.fsh").has("varying vec2 uv;\n/* DRAWBUFFERS:3 */\n");
}

//! Sources that a host program completes.

use crate::sandbox::{Sandbox, Text, optimized};

fn open(source: &str) -> String {
    optimized("open.glsl", source, "")
}

#[test]
fn code_in_and_around_a_kept_conditional_is_optimized() {
    let output = open(
        "uniform float level;
        void main() {
            float brightness = level * (1.0 + 2.0);
        #if QUALITY > 1
            brightness += sin(brightness * (2.0 * 4.0));
        #endif
            gl_FragColor = vec4(brightness);
        }",
    );
    output.has("\n#if QUALITY>1\n").has("level*3.").has("*8.").lacks("brightness");
}

#[test]
fn a_macro_of_a_kept_arm_pins_the_names_in_its_body() {
    let output = open(
        "#ifdef TWICE
        #define VALUE (pinned * 2.0)
        #else
        #define VALUE pinned
        #endif
        void main() { float pinned = gl_FragCoord.x, other = VALUE; gl_FragColor = vec4(other * other); }",
    );
    output.has("#define VALUE pinned\n").has("pinned=gl_FragCoord.").lacks("other");
}

#[test]
fn an_unknown_name_may_be_a_macro() {
    open("void main() { gl_FragColor = vec4(2.0 * (SCALE), SQUARE((gl_FragCoord.x + 1.0)), 0, 0); }")
        .has("(SCALE)")
        .has("SQUARE((gl_FragCoord.x+1.0))");
}

#[test]
fn an_unresolved_include_reaches_what_is_in_scope() {
    let output = open(
        "float twice(float value) { return value * 2.0; }
        void main() {
            vec4 before = vec4(1.0);
            #include <lights>
            vec4 after = sin(before);
            gl_FragColor = after * after;
        }",
    );
    output.has("float twice(").has("vec4 before=").has("\n#include <lights>\n").lacks("value").lacks("after");
}

#[test]
fn a_cut_through_a_function_leaves_the_others_to_the_optimizer() {
    let output = open(
        "float cut(float first
        #ifdef TWO
            , float second
        #endif
        ) { return first; }
        void main() { float whole = gl_FragCoord.x; gl_FragColor = vec4(cut(whole) * whole); }",
    );
    output.has("float cut(float first\n#ifdef TWO\n,float second\n#endif\n)").lacks("whole");
}

#[test]
fn a_library_keeps_its_top_level_names_and_macros() {
    open("#define UNUSED 1\nconst float limit = 2.0;\nfloat bounded(float value) { return min(value, limit); }")
        .has("#define UNUSED 1\n")
        .has("limit=2.")
        .has("float bounded(")
        .lacks("value");
}

#[test]
fn bare_statements_keep_the_names_that_they_declare() {
    open("float unused = 1.0 + 2.0;\n{ float inner = sin(time); color.rgb *= inner * inner; }")
        .has("float unused=3.")
        .lacks("inner");
}

#[test]
fn regions_and_licences_stay() {
    open("/*! MIT */\n// remark\n//[\nfloat  held = 1.0;\n//]\n/* @preserve this */\nvoid main() { gl_FragColor = vec4(held); }")
        .has("/*! MIT */")
        .has("/* @preserve this */")
        .has("float  held = 1.0;")
        .lacks("remark");
}

#[test]
fn each_of_the_hosts_names_gives_one_line_of_warning() {
    let sandbox = Sandbox::new().with("open.frag", "void main() { gl_FragColor = a + b + c + d + e + f(a); }");
    let warnings = sandbox.run("open.frag").exits(0).stderr;
    assert_eq!(warnings.has("`a`").lines().count(), 6, "{warnings}");
}

#[test]
fn the_host_may_define_texture2d_as_texture() {
    open("uniform highp sampler2DArray layers; void main() { gl_FragColor = texture2D(layers, vec3(1.0)); }")
        .has("texture2D(layers,vec3(1))");
}

#[test]
fn an_overload_that_no_call_can_mean_goes_from_a_kept_arm() {
    let source = |argument: &str| {
        format!(
            "#ifndef HAS_SHADE
            float shade(float x) {{ return sin(x); }}
            float shade(vec2 x) {{ return cos(x.x * x.y); }}
            float shade(float x, float y) {{ return tan(x * y); }}
            #endif
            #ifndef LEVEL
            #define LEVEL 0.5
            #endif
            void main() {{ gl_FragColor = vec4(shade({argument})); }}"
        )
    };
    open(&source("gl_FragCoord.x")).has("float shade(float").has("sin(").lacks("cos(").lacks("tan(");
    open(&source("LEVEL")).has("sin(").has("cos(").has("tan(");
}

#[test]
fn a_hosts_member_in_kept_text_is_a_sign_of_a_part() {
    let source = |member: &str| {
        format!(
            "struct Pair {{ float LEFT; }}; uniform Pair pair; float spare() {{ return 1.0; }}
            void main() {{\n//[\ngl_FragColor = vec4({member});\n//]\n}}"
        )
    };
    open(&source("gl_FragCoord.CHANNEL")).has("spare");
    open(&source("gl_FragCoord.x + pair.LEFT")).lacks("spare");
}

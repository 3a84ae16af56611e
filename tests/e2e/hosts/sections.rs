//! Files that hold several shaders.

use super::{LEVELS, lines_with};
use crate::sandbox::{Sandbox, Text, optimized};

const HOOKS: &str = "A title, which isn't GLSL.
//!PARAM k
//!TYPE float
0.250

//!HOOK MAIN
//!BIND HOOKED
//!SAVE EDGE
#define TAP(x) HOOKED_texOff(vec2(x, 0)) // prose
vec4 hook() { vec4 difference = TAP(1) - TAP(-1); return difference * difference * k; }
//!HOOK MAIN
//!BIND MAIN
//!BIND EDGE
#define TAP(x) EDGE_texOff(x)
vec4 hook() { vec4 sharpened = MAIN_tex(MAIN_pos) + TAP(0); return sharpened * sharpened; } //!DESC empty

//!TEXTURE NOISE
//!SIZE 1 1
//!FORMAT r8
0e
";

#[test]
fn each_hook_is_optimized_and_checked_and_the_headers_stay() {
    for level in LEVELS {
        let run = Sandbox::new().with("a.glsl", HOOKS.replace('\n', "\r\n")).run(&format!("{level} --verify a.glsl"));
        let run = run.exits(0);
        assert_eq!(run.stderr, "");
        assert_eq!(lines_with(&run.stdout, "//!"), lines_with(HOOKS, "//!"));
        run.stdout
            .has("float\n0.250\n")
            .has("\n //!DESC empty\n\n//!TEXTURE")
            .has("r8\n0e")
            .lacks("prose")
            .lacks("title");
        assert_eq!(run.stdout.contains("sharpened"), level == "-O0");
    }
}

#[test]
fn a_compute_hook_knows_its_buffers_and_not_its_size() {
    let source = "//!BUFFER STATE\n//!VAR uint count\n//!STORAGE\n\n//!HOOK LUMA\n//!BIND HOOKED\n//!BIND STATE\n//!COMPUTE 8 8\n\
        const uint across = gl_WorkGroupSize.x;\nvoid hook() { count = across; vec4 texel = HOOKED_texOff(0);\n\
        imageStore(out_image, ivec2(gl_GlobalInvocationID), texel); }";
    optimized("a.hook", source, "--verify").has("void hook(){count=gl_WorkGroupSize.").lacks("across");
}

#[test]
fn a_fault_is_shown_at_the_line_of_the_file() {
    let faulty = HOOKS.replace("sharpened * sharpened", "sharpened *").replace("* k;", "* k +;");
    let said = Sandbox::new().with("a.hook", faulty).run("a.hook").fails(1);
    said.has("a.hook:10:").has("a.hook:15:").has("return sharpened *;");
}

#[test]
fn verify_compares_the_headers_and_every_section() {
    let verdict = |from: &str, to: &str| {
        Sandbox::new().with("a.hook", HOOKS).with("b.hook", HOOKS.replace(from, to)).run("verify a.hook b.hook")
    };
    verdict("prose", "").ok().has("same");
    verdict("SAVE EDGE", "SAVE OTHER").exits(1).stdout.has("`//!SAVE OTHER` where it read `//!SAVE EDGE`");
    verdict("0.250", "0.5").exits(1).stdout.has("different");
    verdict("+ TAP(0)", "- TAP(0)").exits(1).stdout.has("in the section at line 14");
}

const SLANG: &str = r#"#version 450
layout(push_constant) uniform Push { vec4 SourceSize; float GAIN; } params;
#pragma parameter GAIN "Gain // it's /* plain" 1.0 0.0 2.0
#define GAIN params.GAIN
#define STRENGTH 3.0
#include "lib/shared.inc"
/*
#pragma parameter HIDDEN "Still read" 0.0 0.0 1.0
*/
#if 0
#pragma name Dead
#endif
  #pragma format NOT_READ
float neverCalled(float x) { return x; } // prose
float lifted(float level) { return level * GAIN + e; }
#pragma stage vertex
layout(location = 0) in vec4 Position;
layout(location = 0) out vec2 uv;
void main() { gl_Position = Position; uv = Position.xy * lifted(Position.z); }
#pragma stage fragment
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 FragColor;
float helper(float x) { return sin(x) * cos(x) * x + tan(x); }
void main() { float level = helper(uv.x) * helper(uv.y); FragColor = vec4(SHIFTED, level, strong(), helper(level)); }
"#;

const SHARED: &str =
    "const float e = 2.5, t = 1.5;\n#define SHIFTED (level + 1.0)\nfloat strong() { return STRENGTH; }\n";

#[test]
fn a_slang_file_keeps_its_pragmas_and_its_includes() {
    let sandbox = Sandbox::new().with("a.slang", SLANG).with("lib/shared.inc", SHARED);
    for level in LEVELS {
        let run = sandbox.run(&format!("{level} --verify a.slang -o out --depfile out.d")).exits(0);
        assert_eq!(run.stderr, "");
        let code = sandbox.read("out");
        assert_eq!(lines_with(&code, "#pragma"), lines_with(SLANG, "#pragma"));
        assert!(code.starts_with("#version 450\n"));
        code.has("\n#include \"lib/shared.inc\"\n").has("#define STRENGTH 3.0").has("\n #pragma format").lacks("2.5");
        code.has("/*\n#pragma parameter HIDDEN").has("#if 0\n#pragma name Dead\n#endif").lacks("prose").lacks("highp");
        sandbox.read("out.d").has("lib/shared.inc");
    }
}

#[test]
fn a_shared_part_loses_what_no_stage_uses() {
    let source = SLANG
        .replace("#include \"lib/shared.inc\"", "const float e = 2.5;")
        .replace("SHIFTED, level, strong()", "uv, level");
    optimized("a.slang", source, "--verify")
        .has("float lifted(")
        .lacks("neverCalled")
        .lacks("helper")
        .lacks("STRENGTH");
}

#[test]
fn no_swizzle_is_spelled_like_a_macro_of_the_shared_part_or_an_include() {
    let source = "#version 450\n#define r 2.0\n#include \"more.inc\"\n#pragma stage vertex\nlayout(location = 0) in vec4 at;\n\
        void main() { float doubled = at.x * r; gl_Position = vec4(doubled, at.g, at.z, 1.0); }\n";
    let sandbox = Sandbox::new().with("a.slang", source).with("more.inc", "#define yz 1\n#define s 2\n#define w 3\n");
    let code = sandbox.run("--verify a.slang").exits(0);
    assert_eq!(code.stderr, "");
    code.stdout.has("at.x*").has("at.gb").lacks("doubled");
}

#[test]
fn a_shared_part_keeps_what_an_include_that_is_not_found_may_use() {
    let source = SLANG.replace("float helper", "#pragma include_optional \"absent.inc\"\nfloat helper");
    Sandbox::new().with("a.slang", source).with("lib/shared.inc", SHARED).run("a.slang").ok().has("neverCalled");
}

#[test]
fn a_pass_that_lacks_a_kept_name_does_not_warn_of_it() {
    let sandbox = Sandbox::new().with("a.hook", HOOKS);
    let run = sandbox.run("--keep sharpened,absent a.hook").exits(0);
    run.stdout.has("sharpened");
    run.stderr.has("`absent`").lacks("sharpened");
}

#[test]
fn stages_that_an_include_starts_lose_only_comments_and_spaces() {
    let source = "#version 450\n#include \"vertex.inc\"\nlayout(location = 0) out vec4 color; // prose\nvoid main() { color = vec4(1.0); }\n";
    let stages = "#pragma stage vertex\nvoid main() { gl_Position = vec4(0); }\n#pragma stage fragment\n";
    let run =
        Sandbox::new().with("a.slang", source).with("vertex.inc", stages).run("--stats --verify a.slang").exits(0);
    run.stdout.has("#include \"vertex.inc\"\n").has("vec4(1.0)").lacks("prose");
    run.stderr.has("only comments and spaces");
}

#[test]
fn a_block_and_the_stage_that_includes_it_see_each_others_names() {
    let source = "/*\n@vs commented\n*/\n@block light\nfloat lit(float x) { float bright = x * GAIN; return bright * bright + e; }\n@end\n\
        @block steps\ntotal += 1.0;\n@end\n\
        @fs paint // prose\n#define GAIN 2.0\n#define t 5.0\nlayout(binding = 0) uniform params { float e; };\n@include_block light\n\
        in vec2 uv; out vec4 color;\nvoid main() {\nfloat total = lit(uv.x);\n  @include_block steps\ncolor = vec4(total * t); }\n@end\n\
        @program paint paint paint\n";
    for level in LEVELS {
        let run = Sandbox::new().with("a.glsl", source).run(&format!("{level} --verify a.glsl")).exits(0);
        assert_eq!(run.stderr, "");
        run.stdout
            .has("@fs paint\n")
            .has("\n@include_block steps\n")
            .has("#define GAIN")
            .lacks("commented")
            .lacks("prose");
    }
}

#[test]
fn godot_keeps_its_versions_and_each_stage() {
    let source = "#[versions]\nfast = \"#define FAST\"; // prose\n\n#[vertex]\n#version 450\nVERSION_DEFINES\n\
        void main() { float depth = 0.5;\n#ifdef FAST\ndepth = 0.0;\n#endif\ngl_Position = vec4(depth); }\n\
        #[fragment]\n#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1.0 + 1.0); }\n";
    for options in ["", "--closed"] {
        let code = optimized("a.glsl", source, &format!("--verify {options}"));
        assert!(code.starts_with("#[versions]\nfast = \"#define FAST\";\n#[vertex]\n#version 450\nVERSION_DEFINES\n"));
        code.has("#ifdef FAST").has("\n#[fragment]\n#version 450\n").has("vec4(2)").lacks("depth");
    }
}

#[test]
fn a_type_line_gives_the_stage_of_what_follows() {
    let source = "/*! @license CC0 */\n#shader vertex\n#version 330\nvoid main() { gl_Position = vec4(1.0); }\n\
        #shader pixel\n#version 330\nvoid main() { gl_Position = vec4(1.0); }\n";
    Sandbox::new().with("a.shader", source).run("--closed a.shader").fails(1).has("a.shader:7:");
    let mended = source.replace(
        "pixel\n#version 330\nvoid main() { gl_Position = vec4(1.0)",
        "pixel\n#version 330\nvoid main() { discard",
    );
    let code = optimized("a.shader", mended, "--closed --verify");
    assert!(code.starts_with("/*! @license CC0 */\n#shader vertex\n#version 330\n"), "{code}");
}

#[test]
fn what_needs_one_shader_says_so() {
    Sandbox::new().with("a.hook", HOOKS).run("--emit reflection a.hook").fails(1).has("several shaders");
    Sandbox::new().with("a.hook", HOOKS).run("--diff a.hook").ok().has("-A title");
}

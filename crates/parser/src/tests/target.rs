use glsl_opt_ir::{Api, ModuleKind, Stage};

use super::*;

#[test]
fn the_stage_is_inferred_from_words_that_only_it_has() {
    for (source, stage) in [
        ("void main(){gl_Position=vec4(0);}", Some(Stage::Vertex)),
        ("void main(){discard;}", Some(Stage::Fragment)),
        ("#version 430 | layout(local_size_x=1)in;void main(){}", Some(Stage::Compute)),
        ("#version 330 | void main(){gl_Position=vec4(0);EmitVertex();}", Some(Stage::Geometry)),
        ("#version 400 | void main(){gl_Position=gl_TessCoord.xyzx;}", Some(Stage::TessellationEvaluation)),
        ("#version 450 | #pragma shader_stage(vertex) | void main(){}", Some(Stage::Vertex)),
        ("void main(){ | #ifdef V | gl_Position=vec4(0); | #else | discard; | #endif | }", None),
    ] {
        assert_eq!(open().module(source).target.stage, stage, "{source}");
    }
}

#[test]
fn descriptor_sets_mean_vulkan() {
    let api = |layout| {
        closed().module(&format!("#version 450 | layout({layout})uniform B{{int a;}};void main(){{}}")).target.api
    };
    assert_eq!(api("set=0,binding=0"), Some(Api::Vulkan));
    assert_eq!(api("binding=0"), None);
}

#[test]
fn keywords_depend_on_the_version() {
    let source = |version| format!("#version {version} | void main(){{int sample=1,buffer=sample;}}");
    assert_eq!(closed().errors(&source("100")), [""; 0]);
    assert_eq!(closed().errors(&source("430")).len(), 1);
}

#[test]
fn a_variable_may_share_the_name_of_a_struct() {
    assert_eq!(closed().errors("#version 330 | struct S{int a;};void main(){S S=S(1);S.a=2;}"), [""; 0]);
}

#[test]
fn statements_outside_a_function_are_a_chunk() {
    for source in ["a.rgb*=2.;", "float b=1.;if(b>a)discard;", "#ifdef A | f(a); | #endif"] {
        assert_eq!(open().module(source).kind, ModuleKind::Statements, "{source}");
        assert!(closed().parsed(source).module.is_none());
    }
    assert_ne!(open().module("float a[2];float f(){return a[0];}").kind, ModuleKind::Statements);
}

#[test]
fn a_kept_macro_may_turn_in_into_the_older_word() {
    let shader = "in lowp vec4 tint;void main(){gl_FragColor=tint;}";
    let errors = |source: &str| closed().errors(source);
    assert_eq!(errors(&format!("#ifdef GL_ES | #define in varying | #endif | {shader}")), [""; 0]);
    assert_eq!(errors(shader).len(), 1);
}

#[test]
fn a_brace_that_each_arm_closes_does_not_make_a_chunk() {
    let source =
        "struct S{int a; | #ifdef A | int b;}; | #else | }; | #endif | int n;void f(){n=1;n++;}void main(){f();}";
    assert_eq!(open().module(source).kind, glsl_opt_ir::ModuleKind::Shader);
}

use glsl_opt_ir::TextKind;

use super::*;

/// The code that is not in the tree.
#[track_caller]
fn kept_code(setup: &Setup, source: &str) -> Vec<String> {
    let module = setup.module(source);
    module.texts.iter().filter(|(_, text)| text.kind == TextKind::Code).map(|(_, text)| one_line(&text.text)).collect()
}

#[track_caller]
fn assert_only_this_is_kept(code: &str) {
    assert_eq!(kept_code(&open(), &format!("void main(){{float a=0.,b=1.; | {code} | a=b;}}")), [code]);
}

#[test]
fn groups_of_whole_statements_stay_in_the_tree() {
    let source = "#ifdef A | uniform float u; | #endif | void main(){ | #ifdef A | if(u>0.){ | #if B | discard; | #endif | } | #endif | }";
    assert_eq!(kept_code(&open(), source), [""; 0]);
}

#[test]
fn a_group_that_cuts_a_statement_widens_to_it() {
    assert_only_this_is_kept("#ifdef A | if(a>b) | #endif | b=2.;");
    assert_only_this_is_kept("b=max(a, | #ifdef A | 1. | #else | 2. | #endif | );");
    assert_only_this_is_kept("if(a>b) | #ifdef A | b=2.; | #else | b=3.; | #endif");
    assert_only_this_is_kept("if(a>b){b=2.;} | #ifdef A | else if(a<b){b=3.;} | #endif | else{b=4.;}");
    assert_only_this_is_kept("switch(int(a)){ | #ifdef A | case 1:b=2.; | #endif | default:break;}");
}

#[test]
fn a_group_that_cuts_braces_or_parameters_takes_only_its_function() {
    for function in [
        "void f(){ | #ifdef A | for(int i=0;i<2;i++){ | #endif | discard; | #ifdef A | } | #endif | }",
        "void f(float a | #ifdef A | ,float b | #endif | ){}",
        "#ifdef A | void f(float a){ | #else | void f(int a){ | #endif | }",
    ] {
        assert_eq!(kept_code(&open(), &format!("void before(){{}} | {function} | void main(){{}}")), [function]);
    }
}

#[test]
fn a_kept_macro_stays_in_the_tree_only_if_it_is_one_operand() {
    let source = |body| format!("#ifdef A | #define N {body} | #endif | void main(){{gl_FragColor=vec4(2.*N);}}");
    assert_eq!(kept_code(&open(), &source("(1.+2.)")), [""; 0]);
    assert_eq!(kept_code(&open(), &source("1.+2.")), ["gl_FragColor=vec4(2.*N);"]);
}

#[test]
fn a_hosts_macro_may_stand_for_a_qualifier_or_a_statement() {
    for code in [
        "precision PRECISION float;",
        "VARYING vec2 uv;",
        "layout(std140)UNIFORM Block{float a;};",
        "vec4 f(vec2 p,TAKE(map)){return vec4(0);}",
    ] {
        let source = format!("{code} | void main(){{}}");
        assert_eq!(kept_code(&open(), &source), [code]);
        assert!(closed().parsed(&source).module.is_none());
    }
    assert_eq!(kept_code(&open(), "void main(){float a=1.; | HOOK | }"), ["HOOK"]);
}

#[test]
fn an_unrolled_loop_keeps_the_form_that_its_host_matches() {
    let source = "void main(){ | #pragma unroll_loop_start | for ( int i = 0; i < 2; i ++ ) { | a += b[ i ]; | } | #pragma unroll_loop_end | }";
    assert_eq!(
        kept_code(&open(), source),
        ["#pragma unroll_loop_start | for(int i=0;i<2;i++){a+=b[i];} | #pragma unroll_loop_end"]
    );
}

#[test]
fn a_region_is_kept_as_written() {
    assert_eq!(kept_code(&closed(), "//[ | float  a = 1.0; // one | //] | void main(){}"), ["float  a = 1.0; // one"]);
}

#[test]
fn a_fault_that_only_a_kept_arm_has_is_a_warning() {
    for faulty in ["s.b=1.;", "s.a=;"] {
        let source = format!("struct S{{float a;}};void main(){{S s; | #ifdef A | {faulty}s.a=2.; | #endif | }}");
        assert_eq!(kept_code(&open(), &source), [faulty]);
        let warnings = open().diagnostics(&source, Severity::Warning);
        assert!(matches!(&warnings[..], [only] if only.starts_with("main.glsl:3 this `#if` arm")), "{warnings:?}");
        assert_eq!(open().define("A", "1").errors(&source).len(), 1);
    }
}

#[test]
fn a_fault_outside_the_arms_is_still_an_error() {
    let errors = open().errors("struct S{float a;};void main(){S s; | #ifdef A | s.b=1.; | #endif | s.c=1.;}");
    assert!(matches!(&errors[..], [only] if only.starts_with("main.glsl:5 ")), "{errors:?}");
}

#[test]
fn a_statement_with_a_placeholder_is_kept() {
    for code in ["vec3 a={COLOR};", "float a={COUNT}.0;", "light{i}.r={decode}(b{SET_{i}});", "highp {type} {name};"] {
        assert_eq!(kept_code(&open(), &format!("void main(){{ | {code} | float rest=1.; }}")), [code]);
        assert_eq!(open().stripped(code), code);
    }
    assert_eq!(open().preprocessed("#if defined(LIGHT{i}) | a | #endif"), "#ifdef LIGHT{i} | a | #endif");
    assert_eq!(kept_code(&open(), "void main(){if(true){HOOK}else{OTHER}}"), ["if(true){HOOK}else {OTHER}"]);
}

#[test]
fn kept_code_may_hide_a_member_of_an_anonymous_block() {
    let source = "#version 330 | uniform B{vec4 t;};void main(){ | //[ | float t; | //] | t=1.;}";
    assert_eq!(closed().errors(source), [""; 0]);
}

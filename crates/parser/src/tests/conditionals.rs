use super::*;

#[test]
fn conditions_follow_the_arithmetic_of_c() {
    for condition in [
        "1+2*3==7",
        "-7/2==-3 && 7%4==3",
        "1<<4>>2==4 && (6&3^1|8)==11",
        "0x10==16 && 010==8 && 1u",
        "!0 && ~0==-1 && - -1==+1",
        "1 || 1/0",
        "!(0 && 1/0)",
        "UNDEFINED==0 && !defined UNDEFINED && defined(__LINE__)",
    ] {
        assert_eq!(
            closed().preprocessed(&format!("#if {condition} | yes; | #else | no; | #endif")),
            "yes;",
            "{condition}"
        );
    }
}

#[test]
fn a_skipped_arm_may_hold_anything() {
    let source =
        "#if 0 | it's $5 | #bogus | #if 1/0 | #else | #endif | /* | #endif | */ | #elif 1 | a; | #elif 1/0 | #endif";
    assert_eq!(closed().preprocessed(source), "a;");
}

#[test]
fn what_is_settled_leaves_a_kept_condition() {
    let setup = open().define("ONE", "1").undefine("NONE");
    for (condition, expected) in [
        ("defined(A) && ONE", "#ifdef A"),
        ("NONE || !defined A", "#ifndef A"),
        ("COUNT > ONE+1", "#if COUNT>2"),
        ("(ONE && A) == 1", "#if !!(A)==1"),
        ("A - -ONE", "#if A- -1"),
        ("HAS(x, ONE)", "#if HAS(x,1)"),
    ] {
        let output = setup.preprocessed(&format!("#if {condition} | a; | #endif"));
        assert_eq!(output, format!("{expected} | a; | #endif"));
    }
    assert_eq!(setup.preprocessed("#if defined(A) && NONE | a; | #else | b; | #endif"), "b;");
}

#[test]
fn settled_arms_leave_a_kept_group() {
    assert_eq!(
        open().preprocessed("#if 0 | a; | #elif B | b; | #elif 0 | c; | #elif 1 | d; | #else | e; | #endif"),
        "#if B | b; | #else | d; | #endif"
    );
}

#[test]
fn an_arm_knows_its_own_test_and_not_the_macros_of_other_arms() {
    assert_eq!(
        open().preprocessed("#ifdef A | #ifdef A | a; | #endif | #else | #ifdef A | b; | #endif | #endif"),
        "#ifdef A | a; | #else | #endif"
    );
    assert_eq!(
        open().preprocessed("#ifdef A | #define N 1 | N; | #else | #define N 2 | N; | #endif"),
        "#ifdef A | 1; | #else | 2; | #endif"
    );
}

#[test]
fn a_default_is_defined_afterwards_but_has_no_known_value() {
    assert_eq!(
        open().preprocessed("#ifndef N | #define N 4 | #endif | #ifdef N | N; | #endif"),
        "#ifndef N | #define N 4 | #endif | N;"
    );
}

#[test]
fn unseen_text_may_define_what_was_undefined() {
    assert_eq!(
        open().preprocessed("#undef A | #ifdef A | a; | #endif | #include <x> | #ifdef A | b; | #endif"),
        "#undef A | #include <x> | #ifdef A | b; | #endif"
    );
}

#[test]
fn only_the_driver_knows_its_extensions_and_precision() {
    for name in ["GL_OES_standard_derivatives", "GL_FRAGMENT_PRECISION_HIGH"] {
        let source = format!("#ifdef {name} | a; | #endif");
        assert_eq!(closed().preprocessed(&format!("#version 100 | {source}")), source);
    }
}

#[test]
fn the_version_settles_its_macros() {
    let source = "#ifdef GL_ES | es; | #endif | #if __VERSION__>=300 | new; | #endif";
    assert_eq!(open().preprocessed(source), source);
    assert_eq!(closed().preprocessed(&format!("#version 100 | {source}")), "es;");
    assert_eq!(closed().preprocessed(&format!("#version 330 | {source}")), "new;");
    assert_eq!(open().preprocessed("#version 330 | #if __VERSION__>=300 | new; | #endif"), "new;");
    // The test of `GL_ES` shows that the host may swap the version.
    assert_eq!(open().preprocessed(&format!("#version 330 | {source}")), source);
}

#[test]
fn an_error_directive_counts_only_where_it_is_sure_to_be_reached() {
    let source = "#ifndef A | #error A isn't set | #endif";
    assert_eq!(open().preprocessed(source), source);
    assert_eq!(closed().errors(source), ["main.glsl:2 #error A isn't set"]);
}

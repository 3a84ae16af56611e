use super::*;

#[test]
fn macros_expand_as_in_c() {
    for (source, expected) in [
        ("#define A 1+2 | A*3;", "1+2*3;"),
        ("#define F(x, y) y-x | F((a, b), c[1]);", "c[1]-(a,b);"),
        ("#define F (x) x | F;", "(x)x;"),
        ("#define F(x) x | F; F | (1);", "F;1;"),
        ("#define F() 7 | #define G(x) [x] | F() G();", "7[];"),
        ("#define F(x) (x+1) | F(F(2));", "((2+1)+1);"),
        ("#define G F | #define F(x) x*x | G(3);", "3*3;"),
        ("#define A B | #define B 1 | A; | #undef B | #define B 2 | A;", "1;2;"),
        ("#define M - | M-a; 1 M M b;", "- -a;1- -b;"),
        ("#define LONG 1 \\\n + 2 // c \\\n still a comment | LONG;", "1+2;"),
    ] {
        assert_eq!(closed().preprocessed(source), expected, "{source}");
    }
}

#[test]
fn a_macro_does_not_expand_within_itself() {
    assert_eq!(closed().preprocessed("#define a a+b | #define b a | a;b;"), "a+a;a+b;");
    assert_eq!(closed().preprocessed("#define sin(x) sin(2.*x) | sin(sin(t));"), "sin(2.*sin(2.*t));");
}

#[test]
fn pasting_takes_arguments_as_written() {
    let macros = "#define N 3 | #define CAT(a, b) a ## b | #define JOIN(a, b) CAT(a, b) | ";
    assert_eq!(
        closed().preprocessed(&format!("{macros}CAT(vec, N) JOIN(vec, N) CAT(, x) CAT(+, =);")),
        "vecN vec3 x+=;"
    );
}

#[test]
fn line_and_file_follow_the_line_directive() {
    assert_eq!(closed().preprocessed("#version 330 |  | __LINE__; | #line 40 2 | __LINE__,__FILE__;"), "3;40,2;");
    assert_eq!(closed().preprocessed("#version 120 | #line 40 | __LINE__;"), "41;");
}

#[test]
fn a_definition_stays_only_if_unseen_text_follows() {
    assert_eq!(
        open().preprocessed("#define A 1 | #include <x> | #define B 2 | A+B;"),
        "#define A 1 | #include <x> | A+2;"
    );
    assert_eq!(
        open().define("A", "1").undefine("B").preprocessed("#include <x>"),
        "#define A 1 | #undef B | #include <x>"
    );
    assert_eq!(open().preprocessed("#define A 1 | #pragma optimize(off) | A;"), "#pragma optimize(off) | 1;");
}

#[test]
fn a_macro_of_a_kept_arm_stays_with_the_macros_that_it_names() {
    assert_eq!(
        open().preprocessed("#define K 2 | #ifdef A | #define N (K+1) | #endif | N*K;"),
        "#define K 2 | #ifdef A | #define N (K+1) | #endif | N*2;"
    );
}

#[test]
fn a_call_that_a_kept_group_cuts_is_left_to_the_driver() {
    let source = "#define F(x)(x) | F( | #ifdef A | 1 | #else | 2 | #endif | );";
    assert_eq!(open().preprocessed(source), source);
    assert_eq!(closed().preprocessed(source), "(2);");
}

#[test]
fn a_paste_that_depends_on_the_host_is_left_to_the_driver() {
    let source = "#ifdef A | #define N 3 | #endif | #define CAT(a,b)a##b | #define JOIN(a,b)CAT(a,b) | JOIN(vec,N) v;";
    assert_eq!(open().preprocessed(source), source);
}

#[test]
fn a_paste_that_compilers_read_differently_is_left_to_the_driver() {
    let source = "#define CAT(a,b)a##b | #define JOIN(a,b)CAT(a,b) | #define REST ler2 D | JOIN(samp,REST) s;";
    assert_eq!(closed().preprocessed(source), source);
}

#[test]
fn an_undef_of_what_the_host_may_define_stays() {
    assert_eq!(open().preprocessed("#undef PI | #define PI 3. | PI;"), "#undef PI | #define PI 3. | 3.;");
    assert_eq!(closed().preprocessed("#undef PI | #define PI 3. | PI;"), "3.;");
}

#[test]
fn macros_that_remove_precisions_stay_though_unused() {
    let source = "#ifndef GL_ES | #define highp | #endif";
    assert_eq!(open().preprocessed(source), source);
}

use super::*;

#[test]
fn only_the_spaces_that_keep_tokens_apart_stay() {
    assert_eq!(open().stripped("float  a /* x */ = b - -c + + d // y | / /**/ e ;"), "float a=b- -c+ +d/e;");
    assert_eq!(open().stripped("a/**/b 1 . x 0xE + 1 < < ="), "a b 1 .x 0xE +1< < =");
}

#[test]
fn directives_keep_their_lines_and_meaning() {
    assert_eq!(
        closed().stripped("#version 300 es | # define A ( 1 ) | #define F( x ) x + 1 | #if A > 0 | a ; | #endif // A"),
        "#version 300 es | #define A (1) | #define F(x)x+1 | #if A>0 | a; | #endif"
    );
    assert_eq!(open().stripped("#pragma engine:  define lowp float a"), "#pragma engine:  define lowp float a");
}

#[test]
fn options_settle_conditions_and_are_defined_where_still_needed() {
    let setup = open().define("N", "3").define("TINT", "vec3(1)").undefine("B");
    assert_eq!(setup.stripped("#if N>2 && !defined(B) | a[N]; | #else | b; | #endif"), "a[3];");
    assert_eq!(setup.stripped("#version 100 | c=TINT;"), "#version 100 | #define TINT vec3(1) | c=TINT;");
    assert_eq!(setup.stripped("#ifdef B | b; | #elif C | c; | #endif"), "#if C | c; | #endif");
}

#[test]
fn licences_and_regions_stay() {
    assert_eq!(
        open().stripped("/*! one */ | #version 100 | a ; // @license two | /* other */ | //[ | b  = 1 ; | //] | c ;"),
        "#version 100 | /*! one */ | // @license two | a; | b  = 1 ; | c;"
    );
}

#[test]
fn code_that_asks_for_its_line_stays_on_it() {
    assert_eq!(open().stripped("// x | a = |  | __LINE__;"), " | a= |  | __LINE__;");
}

#[test]
fn line_ends_do_not_matter() {
    let source = "#define A 1 \\\n+ 2\n/*! a\nb */\nA; // c\nb;";
    for end in ["\r\n", "\r"] {
        assert_eq!(open().stripped(&source.replace('\n', end)), open().stripped(source));
    }
}

#[test]
fn the_promised_length_is_a_lower_bound() {
    let source = "#define A 1. | void main(){gl_FragColor=vec4(A);}";
    let least = open().parsed(source).least_stripped_bytes;
    assert!((30..=open().stripped(source).len()).contains(&least), "{least}");
}

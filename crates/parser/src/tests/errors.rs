use super::*;

#[test]
fn several_syntax_errors_are_found_in_one_run() {
    assert_eq!(
        closed().errors("void f(){ | float a=; | a=1. | a=2.; | } | void main(){ | f(; | }"),
        [
            "main.glsl:2 expected an expression, found `;`",
            "main.glsl:3 expected `;` after this, found `a`; main.glsl:4 unexpected here",
            "main.glsl:7 expected an expression, found `;`",
        ]
    );
}

#[test]
fn several_faulty_directives_are_found_in_one_run() {
    assert_eq!(
        closed().errors("#defnie A | #define F(x,x) | #define B 1 | #define B 2 | #if 1+ | #endif | #else"),
        [
            "main.glsl:1 `#defnie` is not a directive",
            "main.glsl:2 there is already a parameter named `x`",
            "main.glsl:4 the macro `B` is already defined, with another body; main.glsl:3 first defined here",
            "main.glsl:5 expected a value in this condition, found the end of the line",
            "main.glsl:7 `#else` has no `#if` before it",
        ]
    );
}

#[test]
fn what_is_never_closed_is_shown_where_it_opens() {
    for (source, expected) in [
        (" | /* a | b", "main.glsl:2 this comment is never closed"),
        (" | #ifdef A | ", "main.glsl:2 this conditional is never closed"),
        (" | void main(){ | int a;", "main.glsl:2 this `{` is never closed; main.glsl:3 the file ends after this"),
    ] {
        assert_eq!(open().errors(source), [expected]);
    }
}

#[test]
fn an_error_in_an_expansion_lies_at_the_use_and_points_at_the_macro() {
    assert_eq!(
        closed().errors("#define BAD missing | void main(){ | float a=BAD;}"),
        ["main.glsl:3 `missing` is not declared; main.glsl:1 in the expansion of this macro"]
    );
    assert_eq!(
        closed().errors("#define F(a,b) a | F(1)"),
        ["main.glsl:2 the macro `F` takes 2 arguments, but is given 1; main.glsl:1 defined here"]
    );
}

#[test]
fn an_error_in_an_argument_lies_in_the_argument() {
    assert_eq!(
        closed().errors("#define ID(x) x | void main(){float a=ID( | missing);}"),
        ["main.glsl:3 `missing` is not declared"]
    );
}

#[test]
fn an_error_in_an_include_lies_there_and_points_at_the_callers_line() {
    let setup = closed().file("a", "#include \"b\"").file("b", " | float b=missing;");
    assert_eq!(
        setup.errors(" |  | #include \"a\" | void main(){}"),
        ["b:2 `missing` is not declared; main.glsl:3 included from here"]
    );
}

#[test]
fn places_count_continued_lines_and_ignore_the_line_directive() {
    assert_eq!(closed().errors("#line 90 | float \\\n\\\na=$;"), ["main.glsl:4 GLSL does not use the character `$`"]);
}

#[test]
fn a_faulty_number_is_explained() {
    for (number, expected) in
        [("09", "octal"), ("1f", "needs a point"), ("4294967296", "32 bits"), ("2x", "start with a digit")]
    {
        let errors = closed().errors(&format!("#version 330 | int a={number};"));
        assert!(matches!(&errors[..], [only] if only.contains(expected)), "{errors:?}");
    }
}

#[test]
fn unsigned_int_is_refused_by_name_whether_or_not_a_host_may_add_text() {
    for setup in [open(), closed()] {
        for source in ["unsigned int a;", "flat varying unsigned int a;", "void main(){unsigned int a;}"] {
            assert_eq!(
                setup.errors(source),
                ["main.glsl:1 `unsigned int` is not supported; write `uint`, which GLSL 1.30 has"]
            );
        }
    }
}

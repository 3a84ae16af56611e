use super::*;
use crate::limits::{CHAIN, NESTING};

/// The errors for `source`, on a stack like the one that the library gives the front end.
fn errors(source: String) -> Vec<String> {
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    thread.spawn(move || open().file("self", "#include \"self\"").errors(&source)).unwrap().join().unwrap()
}

#[track_caller]
fn assert_refused(source: String, limit: &str) {
    let errors = errors(source);
    assert!(matches!(&errors[..], [only] if only.contains(limit)), "{errors:?}");
}

/// `count` of `before`, then `middle`, and `count` of `after`, within a statement.
fn repeated([start, before, middle, after, end]: [&str; 5], count: usize) -> String {
    let (before, after) = (before.repeat(count), after.repeat(count));
    format!("#define F(x) x | uniform bool c;void main(){{vec2 a; | {start}{before}{middle}{after}{end} | }}")
}

#[test]
fn everything_nests_up_to_the_limit_and_no_further() {
    for pieces in [
        ["a=", "(", "a", ")", ";"],
        ["a=", "sin(", "a", ")", ";"],
        ["a=", "F(", "a", ")", ";"],
        ["a=", "- ", "a", "", ";"],
        ["a=", "a=", "a", "", ";"],
        ["a=", "c?a:", "a", "", ";"],
        ["a=", "c?", "a", ":a", ";"],
        ["", "{", "", "}", ""],
        ["", "if(c)", ";", "", ""],
        ["", "if(c){", "", "}", ""],
        ["", "for(;;)", ";", "", ""],
        ["", "do ", ";", "while(c);", ""],
        ["", "#if A | ", "", "#endif | ", ""],
        ["#if ", "(", "A", ")", " | #endif"],
    ] {
        assert_eq!(errors(repeated(pieces, NESTING)), [""; 0], "{pieces:?}");
        for count in [NESTING + 1, 100_000] {
            assert_refused(repeated(pieces, count), "deeper than the limit of 512");
        }
    }
}

#[test]
fn chains_reach_the_limit_and_no_further() {
    for pieces in [
        ["a=a", "+a", "", "", ";"],
        ["a", ",a", "", "", ";"],
        ["a=a", ".yx", "", "", ";"],
        ["if(c);", "else if(c);", "", "", ""],
        ["#if A | ", "#elif B | ", "", "", "#endif"],
    ] {
        assert_eq!(errors(repeated(pieces, CHAIN - 1)), [""; 0], "{pieces:?}");
        assert_refused(repeated(pieces, 100_000), "longer than the limit of 4000");
    }
}

#[test]
fn a_limit_is_found_after_a_syntax_error_too() {
    assert_refused(repeated(["a=;a=", "(", "a", ")", ";"], 100_000), "deeper than the limit of 512");
    assert_refused(format!("{}int a;", "struct{".repeat(100_000)), "deeper than the limit of 512");
    assert_refused(format!("int a={}", "{".repeat(100_000)), "deeper than the limit of 512");
}

#[test]
fn chains_inside_chains_add_up() {
    let chain = "+a".repeat(CHAIN - 1);
    assert_refused(repeated(["a=", "(", "a", &format!("{chain})"), ";"], 2), "longer than the limit of 4000");
}

#[test]
fn lists_are_not_chains() {
    let elements = ",1".repeat(3 * CHAIN);
    let names: String = (0..3 * CHAIN).map(|index| format!(",v{index}")).collect();
    assert_eq!(errors(format!("#version 430 | int a[]=int[](1{elements}),b[]={{1{elements}}}{names};")), [""; 0]);
}

#[test]
fn a_macro_that_doubles_is_refused() {
    let objects: String = (0..40).map(|level| format!("#define M{} M{level} M{level} | ", level + 1)).collect();
    assert_refused(format!("#define M0 | {objects}M40"), "limit of 4000000 tokens");
    assert_refused(format!("#define D(x) x x | {}a{}", "D(".repeat(40), ")".repeat(40)), "limit of 4000000 tokens");
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    assert_refused("#include \"self\"".into(), "limit of 64 files");
}

#[test]
fn includes_count_towards_the_size_each_time() {
    let setup = open().file("big", &" ".repeat(1 << 20));
    let errors = setup.errors(&"#include \"big\" | ".repeat(16));
    assert_eq!(errors, ["main.glsl:16 the source is larger than the limit of 16 MiB"]);
}

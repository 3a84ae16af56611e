use super::*;

#[test]
fn quotes_look_beside_the_file_first_and_angles_only_in_the_folders() {
    let setup = closed().with(|options| options.include_dirs.push("lib".into()));
    let setup = setup.file("a", "near;").file("lib/a", "far; | #include \"../b\"").file("b", "b;");
    let source = "#include \"a\" | #include <a>";
    assert_eq!(setup.preprocessed(source), "near;far;b;");
    assert_eq!(setup.stripped(source), "near;far;b;");
}

#[test]
fn a_guarded_file_is_read_once() {
    let setup = |text| closed().file("a", text);
    let source = "#include \"a\" | #include \"./a\"";
    assert_eq!(setup("a;").preprocessed(source), "a;a;");
    assert_eq!(setup("#pragma once | a; | #include \"a\"").preprocessed(source), "a;");
    assert_eq!(setup("#pragma once | a;").stripped(source), "a;");
    let guarded = "#ifndef A | #define A | a; | #endif";
    assert_eq!(setup(guarded).preprocessed(source), "a;");
    assert_eq!(setup(guarded).stripped(source), guarded);
}

#[test]
fn an_include_that_is_not_found_stays_as_written_unless_the_text_is_closed() {
    for line in ["#include <common>", "#include<light>[0..count]", "#import <fog.glsl>"] {
        assert_eq!(open().preprocessed(&format!("a; |   {line} // why | b;")), format!("a; | {line} | b;"));
    }
    assert_eq!(closed().errors("#include <common>"), ["main.glsl:1 cannot find the included file `common`"]);
}

#[test]
fn the_files_that_were_read_are_listed_once() {
    let setup = open().file("a", "#include \"b\"").file("b", "");
    assert_eq!(setup.parsed("#include \"a\" | #include \"b\" | #include \"c\"").included, ["a", "b"]);
}

#[test]
fn the_include_extension_goes_with_the_last_include() {
    let extension = "#extension GL_GOOGLE_include_directive:require";
    let (setup, source) = (open().file("a", "a;"), format!("{extension} | #include \"a\""));
    assert_eq!(setup.preprocessed(&source), "a;");
    assert_eq!(setup.stripped(&source), "a;");
    assert_eq!(open().preprocessed(&source), source);
}

#[test]
fn a_group_cannot_span_files() {
    assert_eq!(
        open().file("a", "#endif").errors("#if 1 | #include \"a\" | #endif"),
        ["a:1 `#endif` has no `#if` before it; main.glsl:2 included from here"]
    );
}

#[test]
fn a_default_that_includes_repeat_goes_only_where_it_does_nothing() {
    let copies = |condition: &str, source: &str| {
        let setup = open().file("a", &format!("#if {condition} | #define GAIN 2 | #endif"));
        let source = source.replace('@', "#include \"a\"") + " | GAIN;";
        setup.preprocessed(&source).matches("#define GAIN").count()
    };
    let absent = "!defined(GAIN) && !defined(MUTE)";
    assert_eq!(copies(absent, "@ | a; | @"), 1);
    assert_eq!(copies(absent, "@ | #ifdef B | @ | #else | @ | #endif"), 1);
    assert_eq!(copies(absent, "#ifdef B | @ | @ | #else | @ | #endif | @"), 3);
    for between in ["#undef MUTE", "#include <chunk>", "{{body}}", "#define CUSTOM_CODE"] {
        assert_eq!(copies(absent, &format!("@ | {between} | @")), 2, "{between}");
    }
    assert_eq!(copies("!defined(GAIN) && defined(LOUD)", "@ | #ifdef B | #define LOUD 1 | #endif | @"), 2);
    assert_eq!(copies(absent, &format!("@ | #if {absent} | #define GAIN 2 | #endif")), 2);
}

use super::*;
use crate::{Lookup, PasteOptions, Pasted, paste};

impl Lookup for Setup {
    fn find(&self, _from: &str, name: &str, is_angled: bool) -> Result<Option<String>, String> {
        match self.files.iter().any(|file| file.0 == name) || name == "main.glsl" {
            true => Ok(Some(name.into())),
            false if is_angled => Ok(None),
            false => Err(format!("no {name}")),
        }
    }
}

impl Setup {
    fn paste(&self, text: &str) -> Pasted {
        let keywords = &["#include".into(), "@import".into()];
        paste("main.glsl", &lines(text), &PasteOptions { keywords, is_once: false, warns_of_repeats: true }, self, self)
    }

    fn pasted(&self, text: &str) -> String {
        one_line(&self.paste(text).text.expect("it has no error"))
    }

    fn said_on_pasting(&self, text: &str) -> Vec<String> {
        let Pasted { diagnostics, sources, .. } = self.paste(text);
        diagnostics.iter().map(|diagnostic| describe(diagnostic, &sources)).collect()
    }
}

#[test]
fn every_form_is_replaced_and_nothing_else_changes() {
    let setup = open().file("a", "x; // é");
    for form in ["#include a", "#include\ta;", "#INCLUDE\"a\"", "@import 'a';", "#include <a>", "#include /* b */ a"] {
        assert_eq!(setup.pasted(&format!("#if 0 | y; {form} z;")), "#if 0 | y; x; // é |  z;", "{form}");
    }
    for text in ["#include <b>", "#includea", "x#include a", "// #include a", "/* | #include a", "#include \"\"", "é"]
    {
        assert_eq!(setup.pasted(text), text);
    }
}

#[test]
fn pieces_lead_back_to_their_files() {
    let Pasted { text, pieces, sources, .. } = open().file("a", "x;\r\n").paste("y;\r\n#include a;z;");
    assert_eq!(text.unwrap(), "y;\nx;\n\nz;");
    let pieces: Vec<_> = pieces.iter().map(|&(start, span)| (start, sources.locate(span).unwrap())).collect();
    assert_eq!(pieces, [(0, (0, 0..3)), (3, (1, 0..3)), (7, (0, 14..16))]);
}

#[test]
fn a_second_copy_is_left_out_or_warned_of_unless_it_has_a_guard() {
    let twice = "#include a | #include a";
    assert_eq!(open().file("a", "/* | */ #pragma once | x;").pasted(twice), "/* | */  | x;");
    assert_eq!(open().file("a", "x;").said_on_pasting(twice), ["main.glsl:2 a is included more than once"]);
    let guarded = open().file("a", "#include b | #if !defined(A) | #define A | x; | #endif").file("b", "y;");
    assert_eq!(guarded.said_on_pasting(twice), [""; 0]);
}

#[test]
fn faults_have_their_place() {
    assert_eq!(open().file("a", " | #include b").said_on_pasting("#include a"), ["a:2 no b"]);
    let circle = open().file("a", "#include main.glsl");
    assert_eq!(circle.said_on_pasting("#include a"), ["a:1 main.glsl includes itself"]);
}

//! Files as editors save them give the result of the clean file.

use crate::sandbox::{FAULTY, Sandbox, Text, optimized};

const CLEAN: &str = "#version 300 es
/*! A licence
    of two lines. */
precision highp float; // café
#define SCALE(x) \\
    (x * 3.0)
in vec2 uv;
out vec4 color;
void main() {
#ifdef DARK
    color = vec4(SCALE(uv.x));
#else
    color = vec4(uv.y);
#endif
}
";

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("bare CR", text.replace('\n', "\r").into()),
        ("mixed line ends", text.replacen('\n', "\r\n", 3).into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Latin-1", text.chars().map(|character| character as u8).collect()),
        ("other scripts", text.replace("café", "空の色 — لون السماء 🌤").into()),
    ]
}

#[test]
fn a_source_in_any_form_gives_the_same_output() {
    for level in ["-O0", "-Os"] {
        let expected = optimized("a.frag", CLEAN, level);
        expected.has("A licence").has("#ifdef DARK").lacks("caf");
        assert_eq!(optimized("a.frag", CLEAN.trim_end(), level), expected.trim_end(), "no final newline at {level}");
        for (form, bytes) in variants(CLEAN) {
            assert_eq!(optimized("a.frag", &bytes, level), expected, "{form} at {level}");
            assert_eq!(Sandbox::new().pipe(&bytes, &format!("- --stage frag {level}")).ok(), expected, "{form} piped");
        }
    }
}

#[test]
fn so_does_an_include_or_a_prelude() {
    let library = "// café\n#define HALF 0.5\nuniform float gain;\n";
    let main = "void main() { gl_Position = vec4(gain * HALF); }";
    let sandbox = Sandbox::new().with("a.vert", format!("#include \"lib.glsl\"\n{main}")).with("b.vert", main);
    let run = |bytes: &[u8]| {
        sandbox.write("lib.glsl", bytes);
        ["--closed a.vert", "--closed b.vert --prelude lib.glsl"].map(|line| sandbox.run(line).ok())
    };
    let expected = run(library.as_bytes());
    expected[0].has("uniform float gain;").has(".5");
    for (form, bytes) in variants(library) {
        assert_eq!(run(&bytes), expected, "{form}");
    }
}

#[test]
fn a_fault_is_found_in_the_same_line() {
    for (_, bytes) in variants(FAULTY) {
        Sandbox::new().with("bad.frag", bytes).run("bad.frag").fails(1).has("bad.frag:4:");
    }
}

#[test]
fn typeset_characters_in_code_are_shown_where_they_stand() {
    let source = "void main() {\n  gl_Position = vec4(\u{2212}1.0);\n}\n";
    Sandbox::new().with("pasted.vert", source).run("pasted.vert").fails(1).has("pasted.vert:2:22");
}

#[test]
fn utf_16_without_a_mark_is_refused_with_its_cause() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = CLEAN.encode_utf16().flat_map(unit).collect();
        Sandbox::new().with("a.frag", bytes).run("a.frag").fails(1).has("UTF-16 without a byte-order mark");
    }
}

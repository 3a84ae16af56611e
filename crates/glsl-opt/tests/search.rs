//! `-Oz` beside `-Os`, on the project's own shaders.

use std::path::Path;

use glsl_opt::{Disk, Level, Options, optimize_with};

fn sizes(text: &str) -> [usize; 2] {
    [text.len(), miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9).len()]
}

#[test]
fn the_search_repeats_itself_and_never_loses() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus");
    let files = walkdir::WalkDir::new(corpus).into_iter().map(|entry| entry.unwrap().into_path());
    let mut saved = 0;
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "frag" || it == "vert")) {
        let (name, source) = (path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let code = |level| {
            let mut options = Options::default();
            options.level = level;
            optimize_with(name, &source, &options, &Disk).map(|output| output.code)
        };
        let Ok(plain) = code(Level::Os) else { continue };
        let searched = code(Level::Oz).unwrap();
        assert_eq!(searched, code(Level::Oz).unwrap(), "{name}");
        let [plain, searched] = [sizes(&plain), sizes(&searched)];
        assert!(searched[0] <= plain[0] && searched[1] <= plain[1], "{name}: {searched:?} beside {plain:?}");
        saved += plain[1] - searched[1];
    }
    assert!(saved > 0);
}

/// A shader that says `smoothstep` two hundred times, in surroundings that differ.
fn wordy(declarations: &str) -> String {
    let step = |turn: u32| {
        let (low, lane) = (turn * turn % 37, ["x", "y", "z", "w"][turn as usize * 7 % 4]);
        let call = format!("smoothstep({low}.5, {}.25, p.{lane})", 40 + turn * 13 % 59);
        match turn % 5 {
            0 => format!("p.{lane} += {call};"),
            1 => format!("p = p.yzwx * {call} + {turn}.0;"),
            2 => format!("if (p.x > {call}) p = sin(p);"),
            3 => format!("p.xy /= {turn}.0 - {call};"),
            _ => format!("p = max(p.wzyx, {call});"),
        }
    };
    let body: String = (0..200).map(step).collect();
    format!("#version 330\n{declarations} out vec4 color; void main() {{ vec4 p = S; {body} color = p; }}")
}

fn searched(source: &str, change: impl FnOnce(&mut Options)) -> String {
    let mut options = Options::default();
    (options.level, options.closed, options.verify) = (Level::Oz, true, true);
    change(&mut options);
    optimize_with("wordy.frag", source, &options, &Disk).unwrap().code
}

#[test]
fn a_frequent_word_gets_a_macro_whose_letter_is_free() {
    let code = searched(&wordy("uniform vec4 S;"), |_| {});
    assert!(code.starts_with("#version 330\n#define A smoothstep\n") && code.contains("uniform vec4 S;"), "{code}");
    assert_eq!(code.matches("smoothstep").count(), 1);
}

#[test]
fn text_that_others_read_or_extend_gets_no_macro() {
    let source = wordy("uniform vec4 S;");
    let changes: [fn(&mut Options); 4] = [
        |options| options.closed = false,
        |options| options.rename = false,
        |options| options.keep = vec!["USE_*".into()],
        |options| options.level = Level::Os,
    ];
    for change in changes {
        assert!(!searched(&source, change).contains("#define"));
    }
    assert!(!searched(&wordy("\n//[\nuniform vec4 S;\n//]\n"), |_| {}).contains("#define"));
}

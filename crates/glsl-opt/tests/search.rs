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

//! Rules in the part of Make's syntax that Ninja and CMake read too.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub(super) fn rule(target: &Path, dependencies: impl IntoIterator<Item = PathBuf>) -> String {
    let mut seen = HashSet::new();
    let escaped = dependencies.into_iter().map(|path| escape(&path)).filter(|path| seen.insert(path.clone()));
    escaped.fold(escape(target) + ":", |rule, path| rule + " " + &path) + "\n"
}

fn escape(path: &Path) -> String {
    let mut escaped = String::new();
    for (index, character) in path.to_string_lossy().chars().enumerate() {
        let is_drive_colon = cfg!(windows) && index == 1;
        match character {
            '$' => escaped.push('$'),
            ' ' | '\t' | '#' => escaped.push('\\'),
            ':' if !is_drive_colon => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}

//! Rules in the part of Make's syntax that Ninja and CMake read too.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind};

#[derive(Default)]
pub(super) struct Depfile {
    rules: String,
    dependencies: BTreeSet<String>,
}

impl Depfile {
    pub fn add(&mut self, target: &Path, dependencies: impl IntoIterator<Item = PathBuf>) -> Result<(), Error> {
        let mut escaped = dependencies.into_iter().map(|path| escape(&path)).collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        escaped.retain(|path| seen.insert(path.clone()));
        self.rules += &(escaped.iter().fold(escape(target)? + ":", |rule, path| rule + " " + path) + "\n");
        self.dependencies.extend(escaped);
        Ok(())
    }

    /// Each dependency gets an empty rule, or Make would stop once that file is gone.
    pub fn text(self) -> String {
        // Make would take a line with `=` for an assignment.
        let targets = self.dependencies.iter().filter(|path| !path.contains('='));
        targets.fold(self.rules, |text, path| text + path + ":\n")
    }
}

fn escape(path: &Path) -> Result<String, Error> {
    let mut escaped = String::new();
    for (index, character) in path.to_string_lossy().chars().enumerate() {
        let is_drive_colon = cfg!(windows) && index == 1;
        match character {
            '$' => escaped.push('$'),
            ' ' | '\t' | '#' => escaped.push('\\'),
            ':' if !is_drive_colon => escaped.push('\\'),
            // Make would run what follows as a command.
            '\n' | '\r' | ';' => {
                return Err(Error::new(
                    ErrorKind::Io,
                    format!("a depfile cannot name {path:?}, for its {character:?}"),
                ));
            }
            _ => {}
        }
        escaped.push(character);
    }
    Ok(escaped)
}

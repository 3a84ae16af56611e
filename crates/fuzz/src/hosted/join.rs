//! Plays the host: optimizes each source of a split program alone, puts the program together again, and compares.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use glsl_opt::{Files, Options, Verdict};

use super::lines::words;
use crate::check::{Finding, finding_of};

#[derive(Default)]
struct Split {
    macros: String,
    /// In order, each with whether it is a source.
    pieces: Vec<(String, bool)>,
    /// The lines that the host looks for in a source, and what it puts in their places.
    replacements: BTreeMap<String, String>,
    files: BTreeMap<String, String>,
}

impl Files for Split {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.files.get(&*path.to_string_lossy()).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Split {
    /// `None` if shrinking has dropped a directive that another needs.
    fn read(text: &str) -> Option<Split> {
        let (mut split, mut lines) = (Split::default(), text.lines());
        (lines.next()? == "#macros").then_some(())?;
        for line in lines.by_ref().take_while(|&line| line != "#host") {
            split.macros += &format!("{}\n", line.strip_prefix("#define ").map(|_| line)?);
        }
        split.pieces.push((String::new(), false));
        let mut is_in_region = false;
        while let Some(line) = lines.next() {
            let shown = match line {
                "#host" | "#source" if !is_in_region => {
                    split.pieces.push((String::new(), line == "#source"));
                    continue;
                }
                "#region" | "#endregion" if is_in_region == (line == "#endregion") => {
                    is_in_region = !is_in_region;
                    if is_in_region { "//[" } else { "//]" }.into()
                }
                _ => match line.strip_prefix("#hide ") {
                    Some(kind) => {
                        split.hide(kind, &lines.by_ref().take_while(|&it| it != "#show").collect::<Vec<_>>())?
                    }
                    None => line.into(),
                },
            };
            split.pieces.last_mut()?.0 += &(shown + "\n");
        }
        split.pieces.retain(|piece| !piece.0.trim().is_empty());
        split.add_decoys(text);
        (!is_in_region).then_some(split)
    }

    /// The line that stands for `lines`.
    fn hide(&mut self, kind: &str, lines: &[&str]) -> Option<String> {
        let (number, text) = (self.replacements.len() + self.macros.lines().count(), lines.join("\n"));
        let (line, replacement) = match kind {
            "include" => (format!("#include <chunk_{number}>"), text),
            "pragma" => (format!("#pragma engine: chunk {number}"), text),
            "mark" => (format!("#define CUSTOM_{number}"), text),
            "placeholder" => (format!("{{{{chunk{number}}}}}"), text + " // pasted"),
            "file" => {
                let guarded = format!("#ifndef GUARD_{number}\n#define GUARD_{number}\n{text}\n#endif\n");
                self.files.insert(format!("{number}.glsl"), guarded.clone());
                let line = format!("#include \"{number}.glsl\"");
                self.replacements.insert(line.clone(), guarded);
                return Some(format!("{line}\n{line}"));
            }
            "macro" => {
                let body = lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
                self.macros += &format!("#define STEP_{number}(unused) {}\n", body.trim_end_matches(';'));
                return Some(format!("STEP_{number}(0);"));
            }
            _ => return None,
        };
        self.replacements.insert(line.clone(), replacement);
        Some(line)
    }

    /// The host takes the short names that the program leaves free, as far as the contract lets it.
    fn add_decoys(&mut self, text: &str) {
        let used: BTreeSet<&str> = words(text).collect();
        let free = |letters: std::ops::RangeInclusive<char>| letters.filter(|it| !used.contains(&*it.to_string()));
        self.macros.extend(free('A'..='Z').map(|letter| format!("#define {letter} 3\n")));
        let is_preamble = |line: &str| ["#", "precision"].iter().any(|start| line.starts_with(start));
        let calls_main_only = |piece: &str| piece.starts_with("#undef main");
        let adds_code = |(piece, is_source): &(String, bool)| {
            !is_source
                && !calls_main_only(piece)
                && !piece.lines().all(|line| is_preamble(line) && !line.starts_with("#if"))
        };
        if !self.pieces.iter().any(adds_code) && self.pieces.iter().filter(|piece| piece.1).count() == 1 {
            return;
        }
        // A source with `main` is a part only if it shows that.
        self.macros += "#define hostLevel 0.5\n";
        for (source, _) in self.pieces.iter_mut().filter(|piece| piece.1) {
            *source = source.replace("void main() {\n", "void main() {\nfloat hostEcho = hostLevel;\n");
        }
        self.files.values_mut().chain(self.replacements.values_mut()).for_each(|file| {
            *file = file.replace("void main() {\n", "void main() {\nfloat hostEcho = hostLevel;\n");
        });
        self.pieces.push((free('a'..='z').map(|letter| format!("const bool {letter} = true;\n")).collect(), false));
    }

    fn join(&self, pieces: &[String]) -> String {
        let mut text = String::new();
        // As engines do, it pastes the pieces with nothing between them, and finds its marks by their lines.
        for line in pieces.concat().lines() {
            text += self.replacements.get(line).map_or(line, String::as_str);
            text.push('\n');
            if line.starts_with("#version") {
                text += &self.macros;
            }
        }
        text
    }

    fn originals(&self) -> Vec<String> {
        self.pieces.iter().map(|piece| piece.0.clone()).collect()
    }

    fn optimized(&self, options: &Options) -> Result<Vec<String>, glsl_opt::Error> {
        let optimize = |(text, is_source): &(String, bool)| match is_source {
            true => Ok(glsl_opt::optimize_with("source", text, options, self)?.code),
            false => Ok(text.clone()),
        };
        self.pieces.iter().map(optimize).collect()
    }
}

pub fn check_split(text: &str, options: &Options) -> Finding {
    let Some(split) = Split::read(text) else { return Finding::NotChecked("the split is faulty".into()) };
    let (original, mut closed) = (split.join(&split.originals()), options.clone());
    closed.closed = true;
    let optimized = split.optimized(options).map(|pieces| split.join(&pieces));
    match (glsl_opt::verify(&original, optimized.as_ref().unwrap_or(&original), &closed), optimized) {
        (Err(_), _) => Finding::NotChecked("the split program is invalid".into()),
        (_, Err(error)) => Finding::of_error(&error),
        (Ok(verification), Ok(optimized)) => match &verification.verdict {
            Verdict::Different(how) => {
                let error = how.lines().find(|line| line.contains("error")).unwrap_or_default();
                let words = error.split('`').step_by(2).collect::<String>();
                Finding::Fault { summary: format!("differs in its host {words}"), details: how.clone() }
            }
            _ => finding_of(verification, &original, &optimized, &closed),
        },
    }
}

/// The sources of a split program as they are optimized.
pub fn explain_split(text: &str, options: &Options) -> Option<String> {
    let split = Split::read(text)?;
    let outputs = split.optimized(options).ok()?;
    Some(outputs.into_iter().zip(&split.pieces).filter(|(_, piece)| piece.1).map(|(output, _)| output).collect())
}

/// The whole program, before and after its sources are optimized.
#[cfg(test)]
pub fn joined(text: &str, options: &Options) -> [String; 2] {
    let split = Split::read(text).unwrap();
    [split.originals(), split.optimized(options).unwrap()].map(|pieces| split.join(&pieces))
}

//! What a host pastes into a file: the includes that it resolves itself, and named blocks. Their lines stay, and
//! their text is read only for what it declares and uses.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use glsl_opt_parser::{Includes as _, limits};

use glsl_opt_ir::sort;

use super::{Container, marks, unified};
use crate::files::IncludesFrom;
use crate::hosts::profile::{Meaning, Reading, Role, Section};
use crate::hosts::scan::{Source, directive, first_word, top_level_names, words};
use crate::hosts::supply::LONGEST_NEW_NAME;
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(super) struct Includes {
    texts: Vec<Pasted>,
    /// `None` if there is no such file.
    by_path: HashMap<PathBuf, Option<usize>>,
    blocks: HashMap<String, usize>,
    root: Option<PathBuf>,
    /// The files that were read, each once.
    pub paths: Vec<PathBuf>,
    /// An include starts a stage, so the file's own lines do not show its sections.
    pub has_sections: bool,
}

/// An included file, or a block.
pub(super) struct Pasted {
    /// Of the file that holds it.
    pub name: String,
    pub text: String,
    pub readings: Vec<Reading>,
    /// It is not whole declarations or statements, so it changes how the text around it reads.
    is_fragment: bool,
    /// Without comments and continuations, and with the macros that the host may turn on.
    code: String,
}

/// What is left where the host's text cannot be found.
pub(super) const UNSEEN: &str = "#include <>";

/// A line among the facts about text that is not whole declarations or statements.
pub(super) const FRAGMENT: &str = "#fragment\n";

/// Words that matter wherever they stand.
const TELLING_WORDS: [&str; 4] = ["main", "precision", "invariant", "precise"];

impl Includes {
    pub fn read(container: &Container) -> Result<Self, Error> {
        let (source, profile) = (container.source, container.profile);
        let is_include = |reading: &Reading| matches!(reading.meaning, Meaning::Include(_));
        let mut includes = Includes::default();
        includes.add_blocks(container);
        let own = marks::settled(source, (profile.reads)(source));
        includes.root = own.iter().any(is_include).then(|| (profile.include_root)(source)).flatten();
        let in_code: HashSet<usize> = container.readings.iter().map(|reading| reading.range.start).collect();
        let place = |reading: &Reading| {
            (source.name.to_owned(), reading.meaning.clone(), in_code.contains(&reading.range.start))
        };
        let mut work: Vec<_> = own.iter().rev().map(place).collect();
        let mut bytes = source.text.len();
        while let Some((from, meaning, is_in_code)) = work.pop() {
            let Meaning::Include(path) = meaning else { continue };
            let path = includes.locate(&from, &path);
            if includes.by_path.contains_key(&path) {
                continue;
            }
            let name = path.to_string_lossy().into_owned();
            let unreadable = |reason| Error::new(ErrorKind::Io, format!("{from}: cannot read `{name}`: {reason}"));
            let text = IncludesFrom(source.files).read(&name).map_err(unreadable)?;
            includes.by_path.insert(path.clone(), text.as_ref().map(|_| includes.texts.len()));
            let Some(text) = text.as_deref().map(unified) else { continue };
            bytes += text.len();
            check_size(source.name, bytes)?;
            let file = source.with(&name, &text);
            let readings = marks::settled(&file, (profile.reads)(&file));
            work.extend(readings.iter().rev().map(|reading| (name.clone(), reading.meaning.clone(), is_in_code)));
            includes.texts.push(Pasted::new(&file, 0..text.len(), &readings));
            includes.paths.push(path);
            let inner = container.of(&file);
            includes.has_sections |= is_in_code && inner.sections().filter(|it| it.stage.is_some()).count() > 0;
            includes.has_sections |= is_in_code && inner.pieces.is_none();
            includes.add_blocks(&inner);
        }
        Ok(includes)
    }

    fn add_blocks(&mut self, container: &Container) {
        for section @ Section { role, range, .. } in container.sections() {
            if let Role::Block(name) = role {
                self.blocks.insert(name.clone(), self.texts.len());
                let readings = &container.readings[container.readings_in(section)];
                self.texts.push(Pasted::new(container.source, range.clone(), readings));
            }
        }
    }

    /// One file gets one path, whichever way leads to it.
    fn locate(&self, from: &str, path: &str) -> PathBuf {
        let joined = match (&self.root, path.strip_prefix('/')) {
            (Some(root), Some(inner)) => root.join(inner),
            _ => Path::new(from).with_file_name(path.replace('\\', "/")),
        };
        joined.components().fold(PathBuf::new(), |mut path, part| {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                part => path.push(part),
            }
            path
        })
    }

    /// `Some(None)` if `meaning`, in the file `from`, pastes text that was not found.
    fn index_of(&self, from: &str, meaning: &Meaning) -> Option<Option<usize>> {
        match meaning {
            Meaning::Include(path) => Some(self.by_path.get(&self.locate(from, path)).copied().flatten()),
            Meaning::Block(name) => Some(self.blocks.get(name).copied()),
            _ => None,
        }
    }

    pub fn pasted_by(&self, from: &str, meaning: &Meaning) -> Option<&Pasted> {
        self.texts.get(self.index_of(from, meaning)??)
    }

    /// For each reading of `container` that the compiler sees: lines that say what it may declare and use.
    pub fn facts(&self, container: &Container) -> Result<Vec<Option<String>>, Error> {
        let Source { name, .. } = *container.source;
        let wanted = if self.texts.is_empty() { HashSet::new() } else { self.words_that_matter(container) };
        let digests: Vec<String> = self.texts.iter().map(|text| text.digest(&wanted)).collect();
        let mut bytes = 0;
        let facts = container.readings.iter().map(|reading| {
            let Some(first) = self.index_of(name, &reading.meaning) else {
                return Ok(code_of(container.source, reading));
            };
            let (mut facts, mut seen, mut work) = (String::new(), HashSet::new(), vec![first]);
            while let Some(next) = work.pop() {
                if seen.insert(next) {
                    facts += next.map_or(UNSEEN, |index| &digests[index]);
                    facts.push('\n');
                    let Some(text) = next.map(|index| &self.texts[index]) else { continue };
                    facts.extend(text.is_fragment.then_some(FRAGMENT));
                    work.extend(text.readings.iter().rev().filter_map(|it| self.index_of(&text.name, &it.meaning)));
                    bytes += text.readings.len();
                }
            }
            bytes += facts.len();
            check_size(name, bytes).map(|()| Some(facts))
        });
        facts.collect()
    }

    /// The file's own words, and those that its macros and the pasted ones can lead to.
    fn words_that_matter<'t>(&'t self, container: &'t Container) -> HashSet<&'t str> {
        let mut bodies: HashMap<&str, Vec<&str>> = HashMap::new();
        for line in self.texts.iter().flat_map(|text| text.code.lines()) {
            if let Some(("define", operands)) = directive(line) {
                let (name, body) = first_word(operands);
                bodies.entry(name).or_default().push(body);
            }
        }
        let options = container.readings.iter().flat_map(|reading| words(&reading.text));
        let mut wanted: HashSet<&str> = words(container.source.code()).chain(options).chain(TELLING_WORDS).collect();
        let mut work: Vec<&str> = wanted.iter().copied().collect();
        while let Some(name) = work.pop() {
            let named = bodies.get(name).into_iter().flatten().flat_map(|body| words(body));
            work.extend(named.filter(|word| wanted.insert(word)));
        }
        wanted
    }
}

/// The GLSL of a reading that is code, or that the host may turn into code.
fn code_of(source: &Source, reading: &Reading) -> Option<String> {
    let Meaning::Code { edited } = &reading.meaning else { return None };
    let code = source.code()[reading.range.clone()].trim();
    Some(if code.is_empty() { edited.clone().unwrap_or_default() } else { code.into() })
}

pub(super) fn check_size(name: &str, bytes: usize) -> Result<(), Error> {
    if bytes <= limits::SOURCE_BYTES {
        return Ok(());
    }
    let limit = limits::SOURCE_BYTES >> 20;
    Err(Error::new(ErrorKind::Shader, format!("{name} with its includes is larger than the limit of {limit} MiB")))
}

impl Pasted {
    fn new(source: &Source, range: std::ops::Range<usize>, readings: &[Reading]) -> Self {
        let (mut code, mut copied) = (String::new(), range.start);
        for reading in readings {
            code.extend([&source.code()[copied..reading.range.start], "\n"]);
            code.extend(code_of(source, reading).map(|line| line + "\n"));
            copied = reading.range.end;
        }
        code += &source.code()[copied..range.end];
        let shift =
            |it: &Reading| Reading { range: it.range.start - range.start..it.range.end - range.start, ..it.clone() };
        let readings = readings.iter().map(shift).collect();
        let (name, text, code) = (source.name.into(), source.text[range.clone()].into(), code.replace("\\\n", ""));
        Self { name, text, readings, is_fragment: is_fragment(&code), code }
    }

    /// The directives and words that can concern a file with the `wanted` words, or meet one of its new names.
    fn digest(&self, wanted: &HashSet<&str>) -> String {
        let (mut digest, mut found) = (String::new(), Vec::new());
        // A macro such as `rgb` would replace a swizzle that the printer spells anew.
        let matters =
            |name: &str| wanted.contains(name) || name.len() <= 4 && name.chars().all(|it| "xyzwrgbastpq".contains(it));
        for line in self.code.lines() {
            let (name, operands) = directive(line).unwrap_or(("", line));
            match name {
                "extension" | "include" => digest.extend([line.trim(), "\n"]),
                "define" | "undef" if matters(first_word(operands).0) => digest.extend([line.trim(), "\n"]),
                // Names that are pasted together cannot be listed.
                "define" if operands.contains("##") => digest.extend([UNSEEN, "\n"]),
                "version" | "pragma" | "error" | "line" => continue,
                _ => {}
            }
            found.extend(words(operands).filter(|word| wanted.contains(word)));
        }
        let declared = if self.is_fragment { words(&self.code).collect() } else { top_level_names(&self.code) };
        found.extend(declared.into_iter().filter(|name| name.len() <= LONGEST_NEW_NAME));
        digest + &mention(sort::distinct(found))
    }
}

/// Whether `code` is anything but whole declarations or statements.
pub(super) fn is_fragment(code: &str) -> bool {
    let (mut depth, mut last, mut is_first) = (0, ';', true);
    for line in code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let word = first_word(line).0;
        if depth == 0 && (matches!(word, "case" | "default") || word == "else" && is_first) {
            return true;
        }
        for character in line.chars() {
            depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
            if depth < 0 {
                return true;
            }
            last = character;
        }
        is_first = false;
    }
    depth != 0 || !";}".contains(last)
}

/// A line that names `words`.
pub(super) fn mention<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    format!("void {};", Vec::from_iter(words).join(","))
}

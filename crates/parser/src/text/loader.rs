//! Finding the files that `#include` names, within the limits on size and depth.

use glsl_opt_ir::{Diagnostic, Severity, SourceFile, Sources, Span};
use rustc_hash::FxHashMap;

use crate::limits::{self, Limit};
use crate::{Includes, ParseOptions};

pub struct Loader<'a> {
    pub sources: Sources,
    pub included: Vec<String>,
    includes: &'a dyn Includes,
    folders: &'a [String],
    by_path: FxHashMap<String, Option<SourceFile>>,
    /// By the address of an included file: the directive that first named it.
    directives: FxHashMap<u32, Span>,
    /// A file counts each time that it is included.
    pub bytes: usize,
}

/// An `#include` directive.
pub struct Include<'a> {
    /// What follows the directive's name.
    pub operand: &'a str,
    pub from: &'a SourceFile,
    pub span: Span,
    /// How many includes lead to `from`.
    pub depth: usize,
}

impl Include<'_> {
    /// Bundlers also take a path without quotes, and a semicolon after it.
    fn path(&self) -> &str {
        self.operand.trim_end_matches([';', ' ']).trim_matches(['"', '\'', '<', '>'])
    }

    pub fn not_found(&self) -> Diagnostic {
        Diagnostic::error(self.span, format!("cannot find the included file `{}`", self.path()))
            .with_note("name its folder with `-I`, or leave out `--closed` if the host expands this line")
    }

    pub fn may_repeat(&self) -> Diagnostic {
        let message = format!("whether `{}` was already included depends on a condition that is kept", self.path());
        Diagnostic::error(self.span, message).with_note("give it an `#ifndef` guard in place of `#pragma once`")
    }
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a ParseOptions, includes: &'a dyn Includes) -> Self {
        let (sources, by_path) = (Sources::default(), FxHashMap::default());
        Self {
            sources,
            included: Vec::new(),
            includes,
            folders: &options.include_dirs,
            by_path,
            directives: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// Adds a file that the caller gave.
    pub fn add(&mut self, name: &str, text: &str) -> Result<SourceFile, Box<Diagnostic>> {
        let fits = self.bytes + text.len() <= limits::SOURCE_BYTES;
        let file = self.sources.add(name, if fits { text } else { "" }).clone();
        self.count(text.len(), Span { start: file.start, end: file.start })?;
        Ok(file)
    }

    /// A name in quotes is sought beside the including file first. `None` if no folder has it.
    pub fn resolve(&mut self, include: &Include) -> Result<Option<SourceFile>, Box<Diagnostic>> {
        if include.path().is_empty() {
            return Err(Diagnostic::error(include.span, "`#include` needs a file name, as \"name\" or <name>").into());
        }
        let own_folder = &include.from.name[..include.from.name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let own_folder = (!include.operand.starts_with('<')).then_some(own_folder);
        for folder in own_folder.into_iter().chain(self.folders.iter().map(String::as_str)) {
            let Some(file) = self.read(join(folder, include.path()), include.span)? else { continue };
            if include.depth >= limits::INCLUDE_DEPTH {
                return Err(Limit::IncludeDepth.exceeded(include.span));
            }
            self.count(file.text.len(), include.span)?;
            return Ok(Some(file));
        }
        Ok(None)
    }

    fn read(&mut self, path: String, span: Span) -> Result<Option<SourceFile>, Box<Diagnostic>> {
        if let Some(known) = self.by_path.get(&path) {
            return Ok(known.clone());
        }
        let unreadable = |reason| Diagnostic::error(span, format!("cannot read `{path}`: {reason}"));
        let text = self.includes.read(&path).map_err(unreadable)?;
        if text.as_ref().is_some_and(|text| text.len() > limits::SOURCE_BYTES) {
            return Err(Limit::SourceBytes.exceeded(span));
        }
        let file = text.map(|text| self.sources.add(&path, &text).clone());
        self.included.extend(file.as_ref().map(|file| file.name.clone()));
        self.directives.extend(file.as_ref().map(|file| (file.start, span)));
        self.by_path.insert(path, file.clone());
        Ok(file)
    }

    /// Points an error in an included file at the line of the caller's own file that leads there.
    pub fn explain(&self, diagnostic: &mut Diagnostic) {
        let directive_of = |span: &Span| {
            let (file, _) = self.sources.locate(*span)?;
            self.directives.get(&self.sources.files()[file].start).copied()
        };
        if diagnostic.severity == Severity::Error
            && let Some(outermost) = std::iter::successors(directive_of(&diagnostic.span), directive_of).last()
        {
            diagnostic.labels.push((outermost, "included from here".into()));
        }
    }

    fn count(&mut self, bytes: usize, span: Span) -> Result<(), Box<Diagnostic>> {
        self.bytes += bytes;
        if self.bytes > limits::SOURCE_BYTES { Err(Limit::SourceBytes.exceeded(span)) } else { Ok(()) }
    }
}

/// Resolves the leading `.` and `..` of `path`, so that one file has one name.
fn join(folder: &str, mut path: &str) -> String {
    if path.starts_with('/') || path.as_bytes().get(1) == Some(&b':') {
        return path.into();
    }
    let separators = ['/', '\\'];
    let mut folder = folder;
    loop {
        let trimmed = folder.trim_end_matches(separators);
        let (parent, last) = trimmed.split_at(trimmed.rfind(separators).map_or(0, |slash| slash + 1));
        match (path.strip_prefix("./"), path.strip_prefix("../")) {
            (Some(rest), _) => path = rest,
            (_, Some(rest)) if !matches!(last, "" | "." | "..") && !last.ends_with(':') => {
                (folder, path) = (parent, rest)
            }
            _ => break,
        }
    }
    let separator = if folder.is_empty() || folder.ends_with(separators) { "" } else { "/" };
    format!("{folder}{separator}{path}")
}

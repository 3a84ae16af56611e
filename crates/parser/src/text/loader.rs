//! Finding the files that `#include` names, within the limits on size and depth.

use glsl_opt_ir::{Diagnostic, Severity, SourceFile, Sources, Span};
use rustc_hash::FxHashMap;

use crate::limits::{self, Limit};
use crate::{Excerpt, Includes, Lookup, Mark, ParseOptions};

/// Where the file that an include names is sought.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// In these folders. For a name in quotes, beside the including file first.
    Compilers(&'a [String]),
    /// Where the bundler says.
    Bundlers(&'a dyn Lookup),
}

pub struct Loader<'a> {
    pub sources: Sources,
    pub included: Vec<String>,
    includes: &'a dyn Includes,
    dialect: Dialect<'a>,
    by_path: FxHashMap<String, Option<SourceFile>>,
    /// By the address of an included file: the directive that first named it.
    directives: FxHashMap<u32, Span>,
    /// By the address of their directives.
    marks: FxHashMap<u32, &'a Mark>,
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
        Self::in_dialect(Dialect::Compilers(&options.include_dirs), includes)
    }

    pub fn in_dialect(dialect: Dialect<'a>, includes: &'a dyn Includes) -> Self {
        let (sources, by_path) = (Sources::default(), FxHashMap::default());
        Self {
            sources,
            included: Vec::new(),
            includes,
            dialect,
            by_path,
            directives: FxHashMap::default(),
            marks: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// Adds a file that the caller gave.
    pub fn add(&mut self, name: &str, text: &str, excerpt: &'a Excerpt) -> Result<SourceFile, Box<Diagnostic>> {
        let fits = self.bytes + text.len() <= limits::SOURCE_BYTES;
        let file = self.sources.add(name, if fits { text } else { "" }, excerpt.lines_before).clone();
        self.count(text.len(), Span { start: file.start, end: file.start })?;
        self.marks.extend(excerpt.marks.iter().map(|mark| (file.start + mark.anchor() as u32, mark)));
        Ok(excerpt.masked(file))
    }

    /// [`Self::add`] for a file that an include may name too.
    pub fn add_includable(&mut self, name: &str, text: &str) -> Result<SourceFile, Box<Diagnostic>> {
        static WHOLE: Excerpt = Excerpt { lines_before: 0, marks: Vec::new(), before: Vec::new() };
        let file = self.add(name, text, &WHOLE)?;
        self.by_path.insert(name.into(), Some(file.clone()));
        Ok(file)
    }

    /// The mark that the directive at `span` stands for.
    pub fn mark(&self, span: Span) -> Option<&'a Mark> {
        self.marks.get(&span.start).copied()
    }

    /// The file that is to be read in the place of `include`. `None` if there is none.
    pub fn resolve(&mut self, include: &Include) -> Result<Option<SourceFile>, Box<Diagnostic>> {
        let file = self.find(include)?;
        file.iter().try_for_each(|file| self.admit(include, file))?;
        Ok(file)
    }

    pub fn find(&mut self, include: &Include) -> Result<Option<SourceFile>, Box<Diagnostic>> {
        if include.path().is_empty() {
            return Err(Diagnostic::error(include.span, "`#include` needs a file name, as \"name\" or <name>").into());
        }
        let (from, is_angled) = (&include.from.name, include.operand.starts_with('<'));
        let paths: Vec<String> = match self.dialect {
            Dialect::Compilers(folders) => {
                let own_folder = (!is_angled).then(|| &from[..from.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]);
                let folders = own_folder.into_iter().chain(folders.iter().map(String::as_str));
                folders.map(|folder| join(folder, include.path())).collect()
            }
            Dialect::Bundlers(lookup) => {
                let path = lookup.find(from, include.path(), is_angled);
                path.map_err(|reason| Diagnostic::error(include.span, reason))?.into_iter().collect()
            }
        };
        paths.into_iter().find_map(|path| self.read(path, include.span).transpose()).transpose()
    }

    /// Counts one more inclusion of `file` against the limits.
    pub fn admit(&mut self, include: &Include, file: &SourceFile) -> Result<(), Box<Diagnostic>> {
        if include.depth >= limits::INCLUDE_DEPTH {
            return Err(Limit::IncludeDepth.exceeded(include.span));
        }
        self.count(file.text.len(), include.span)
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
        let file = text.map(|text| self.sources.add(&path, &text, 0).clone());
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

//! Includes as bundlers resolve them: each is replaced by its file, whatever `#if` surrounds it.
//!
//! Nothing else changes, so this serves WGSL too.

mod outline;

use std::ops::Range;
use std::rc::Rc;

use glsl_opt_ir::{Diagnostic, SourceFile, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::{Dialect, Include, Loader, unify_line_ends};
use crate::{Includes, Lookup};
use outline::Outline;

pub struct PasteOptions<'a> {
    /// The words that include a file, in any case.
    pub keywords: &'a [String],
    /// Every file is treated as if it said `#pragma once`.
    pub is_once: bool,
    pub warns_of_repeats: bool,
}

#[derive(Debug)]
pub struct Pasted {
    /// `None` if the last diagnostic is an error.
    pub text: Option<String>,
    /// Where each piece starts in `text`, and where it came from.
    pub pieces: Vec<(usize, Span)>,
    pub diagnostics: Vec<Diagnostic>,
    /// With `\n` ending their lines.
    pub sources: Sources,
}

/// The text of the file `name`, with its includes in place.
pub fn paste(name: &str, text: &str, options: &PasteOptions, lookup: &dyn Lookup, includes: &dyn Includes) -> Pasted {
    let includes = WithUnixLines(includes);
    let mut paster = Paster {
        options,
        loader: Loader::in_dialect(Dialect::Bundlers(lookup), &includes),
        outlines: FxHashMap::default(),
        open: Vec::new(),
        warned: FxHashSet::default(),
        text: String::new(),
        pieces: Vec::new(),
        diagnostics: Vec::new(),
    };
    let outcome = paster.loader.add_includable(name, &unify_line_ends(text)).and_then(|file| paster.file(&file, false));
    let Paster { text, pieces, mut diagnostics, loader, .. } = paster;
    let text = outcome.map(|()| text).map_err(|error| diagnostics.push(*error)).ok();
    Pasted { text, pieces, diagnostics, sources: loader.sources }
}

struct WithUnixLines<'a>(&'a dyn Includes);

impl Includes for WithUnixLines<'_> {
    fn read(&self, path: &str) -> Result<Option<String>, String> {
        Ok(self.0.read(path)?.map(|text| unify_line_ends(&text)))
    }
}

struct Paster<'a> {
    options: &'a PasteOptions<'a>,
    loader: Loader<'a>,
    /// Files are known by their addresses, here and below.
    outlines: FxHashMap<u32, Rc<Outline>>,
    /// The files that are being pasted.
    open: Vec<u32>,
    warned: FxHashSet<u32>,
    text: String,
    pieces: Vec<(usize, Span)>,
    diagnostics: Vec<Diagnostic>,
}

fn span_in(file: &SourceFile, range: &Range<usize>) -> Span {
    Span { start: file.start + range.start as u32, end: file.start + range.end as u32 }
}

impl Paster<'_> {
    /// `may_repeat` within the second copy of a guarded file, whose includes have been judged in the first.
    fn file(&mut self, file: &SourceFile, may_repeat: bool) -> Result<(), Box<Diagnostic>> {
        let outline = || Rc::new(Outline::of(file, self.options.keywords));
        let (outline, mut done) = (self.outlines.entry(file.start).or_insert_with(outline).clone(), 0);
        self.open.push(file.start);
        for (range, operand) in &outline.directives {
            let span = span_in(file, range);
            let include =
                operand.as_ref().map(|operand| Include { operand, from: file, span, depth: self.open.len() - 1 });
            let included = match include {
                Some(include) => match self.loader.find(&include)? {
                    Some(found) => Some((include, found)),
                    None => continue,
                },
                None => None,
            };
            self.append(file, done..range.start);
            done = range.end;
            if let Some((include, found)) = included {
                self.include(&include, &found, may_repeat)?;
            }
        }
        self.append(file, done..file.text.len());
        self.open.pop();
        Ok(())
    }

    fn include(&mut self, include: &Include, file: &SourceFile, mut may_repeat: bool) -> Result<(), Box<Diagnostic>> {
        if let Some(known) = self.outlines.get(&file.start) {
            if known.is_once || self.options.is_once {
                return Ok(());
            }
            if self.open.contains(&file.start) {
                return Err(Diagnostic::error(include.span, format!("{} includes itself", file.name)).into());
            }
            may_repeat |= known.is_guarded;
            if !may_repeat && self.options.warns_of_repeats && self.warned.insert(file.start) {
                let message = format!("{} is included more than once", file.name);
                self.diagnostics.push(Diagnostic::warning(include.span, message));
            }
        }
        self.loader.admit(include, file)?;
        self.file(file, may_repeat)?;
        // The file may end in a comment or a directive.
        self.text.push('\n');
        Ok(())
    }

    fn append(&mut self, file: &SourceFile, range: Range<usize>) {
        self.pieces.push((self.text.len(), span_in(file, &range)));
        self.text += &file.text[range];
    }
}

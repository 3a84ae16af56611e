//! Gives the front end's diagnostics their places and excerpts.

use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, Label};
use codespan_reporting::files::{self, Files};
use codespan_reporting::term::{self, Config, DisplayStyle};
use glsl_opt_ir::{self as ir, SourceFile, Sources, Span};

use crate::{Diagnostic, Location, Severity};

/// A longer line, as in minified text, is shown only in part.
const ROW_BYTES: usize = 200;

pub(crate) fn render(diagnostics: &[ir::Diagnostic], sources: &Sources) -> Vec<Diagnostic> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let spans = diagnostics.iter().flat_map(|it| it.labels.iter().map(|label| label.0).chain([it.span]));
    let mut last_places = vec![0; sources.files().len()];
    for (file, range) in spans.filter_map(|span| sources.locate(span)) {
        last_places[file] = last_places[file].max(range.end);
    }
    let pages = sources.files().iter().zip(last_places).map(|(file, last_place)| Page::new(file, last_place));
    let listing = Listing { sources, pages: pages.collect() };
    diagnostics.iter().map(|diagnostic| listing.render(diagnostic)).collect()
}

struct Listing<'a> {
    sources: &'a Sources,
    pages: Vec<Page<'a>>,
}

/// A file cut into rows, each of which is a line or a piece of a long one.
struct Page<'a> {
    name: &'a str,
    /// The file's text, byte for byte, but safe to print on a terminal.
    text: String,
    rows: Vec<Row>,
    starts_with_zero_bytes: bool,
}

#[derive(Clone, Copy)]
struct Row {
    start: usize,
    line: usize,
    column: usize,
}

impl<'a> Page<'a> {
    /// It ends with the row that holds `last_place`, since a warning near the top should not cost a pass over the rest.
    fn new(file: &'a SourceFile, last_place: usize) -> Self {
        let mut text = String::with_capacity(last_place + ROW_BYTES);
        let mut row = Row { start: 0, line: 1 + file.lines_before, column: 1 };
        let (mut rows, mut column) = (vec![row], 1);
        let mut chars = file.text.chars().peekable();
        while let Some(found) = chars.next().filter(|_| row.start <= last_place) {
            let shown = match found {
                '\r' if chars.peek() != Some(&'\n') => '\n',
                _ if found.is_ascii_control() && !matches!(found, '\t' | '\r' | '\n') => '?',
                _ => found,
            };
            text.push(shown);
            column += 1;
            if shown == '\n' {
                (row.line, column) = (row.line + 1, 1);
            }
            if shown == '\n' || (text.len() - row.start >= ROW_BYTES && chars.peek().is_some_and(|&c| c > ' ')) {
                row = Row { start: text.len(), line: row.line, column };
                rows.push(row);
            }
        }
        Self { name: &file.name, text, rows, starts_with_zero_bytes: file.text.chars().take(2).any(|c| c == '\0') }
    }

    fn row_at(&self, offset: usize) -> usize {
        self.rows.partition_point(|row| row.start <= offset) - 1
    }

    fn row_range(&self, row: usize) -> Range<usize> {
        self.rows[row].start..self.rows.get(row + 1).map_or(self.text.len(), |next| next.start)
    }

    fn char_count(&self, range: Range<usize>) -> usize {
        self.text.get(range).map_or(0, |text| text.chars().count())
    }

    fn column_at(&self, offset: usize) -> usize {
        let row = self.rows[self.row_at(offset)];
        row.column + self.char_count(row.start..offset)
    }
}

impl Listing<'_> {
    /// The file of `span`, and the part of it that lies in its first row.
    fn locate(&self, span: Span) -> Option<(usize, Range<usize>)> {
        let (file, range) = self.sources.locate(span)?;
        let page = &self.pages[file];
        let row = page.row_range(page.row_at(range.start));
        let row_end = row.start + page.text[row].trim_end().len();
        Some((file, range.start..range.end.min(row_end).max(range.start)))
    }

    fn location(&self, file: usize, range: Range<usize>) -> Location {
        let page = &self.pages[file];
        let line = page.rows[page.row_at(range.start)].line;
        Location { file: page.name.into(), line, column: page.column_at(range.start), length: page.char_count(range) }
    }

    fn render(&self, diagnostic: &ir::Diagnostic) -> Diagnostic {
        let (severity, report, display_style) = match diagnostic.severity {
            ir::Severity::Error => (Severity::Error, codespan::Diagnostic::error(), DisplayStyle::Rich),
            ir::Severity::Warning => (Severity::Warning, codespan::Diagnostic::warning(), DisplayStyle::Medium),
        };
        let place = self.locate(diagnostic.span);
        let primary = place.clone().map(|(file, range)| Label::primary(file, range));
        let secondary = diagnostic.labels.iter().filter_map(|(span, text)| {
            self.locate(*span).map(|(file, range)| Label::secondary(file, range).with_message(text))
        });
        let mut notes = diagnostic.notes.clone();
        if let (None, Some(page)) = (&place, self.pages.first()) {
            notes.push(format!("in {}", page.name));
        }
        if place.as_ref().is_some_and(|&(file, _)| self.pages[file].starts_with_zero_bytes) {
            notes = vec!["the file holds zero bytes: it is not text, or is UTF-16 without a byte-order mark".into()];
        }
        let report = report
            .with_message(&diagnostic.message)
            .with_labels(primary.into_iter().chain(secondary).collect())
            .with_notes(notes);

        let mut rendered = Diagnostic::new(severity, &diagnostic.message);
        rendered.location = place.map(|(file, range)| self.location(file, range));
        let config = Config { display_style, ..Config::default() };
        if let Ok(text) = term::emit_into_string(&config, self, &report) {
            rendered.rendered = text.trim_end().into();
            rendered.styled = self.styled(&config, &report).unwrap_or(text).trim_end().into();
        }
        rendered
    }

    #[cfg(feature = "native")]
    fn styled(&self, config: &Config, report: &codespan::Diagnostic<usize>) -> Option<String> {
        let mut writer = term::termcolor::Ansi::new(Vec::new());
        term::emit_to_write_style(&mut writer, config, self, report).ok()?;
        String::from_utf8(writer.into_inner()).ok()
    }

    #[cfg(not(feature = "native"))]
    fn styled(&self, _config: &Config, _report: &codespan::Diagnostic<usize>) -> Option<String> {
        None
    }
}

impl<'a> Files<'a> for Listing<'_> {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: usize) -> Result<&'a str, files::Error> {
        Ok(self.pages[file].name)
    }

    fn source(&'a self, file: usize) -> Result<&'a str, files::Error> {
        Ok(&self.pages[file].text)
    }

    fn line_index(&'a self, file: usize, offset: usize) -> Result<usize, files::Error> {
        Ok(self.pages[file].row_at(offset))
    }

    fn line_number(&'a self, file: usize, row: usize) -> Result<usize, files::Error> {
        Ok(self.pages[file].rows[row].line)
    }

    fn column_number(&'a self, file: usize, _row: usize, offset: usize) -> Result<usize, files::Error> {
        Ok(self.pages[file].column_at(offset))
    }

    fn line_range(&'a self, file: usize, row: usize) -> Result<Range<usize>, files::Error> {
        Ok(self.pages[file].row_range(row))
    }
}

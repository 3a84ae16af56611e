//! `-O0`: the text without its comments and whitespace, after `-D`, `-U` and includes.
//!
//! The file's own macros and conditionals stay as they are, so this needs no grammar and no version.

mod include;
mod options;

use glsl_opt_ir::{Diagnostic, SourceFile};
use rustc_hash::FxHashSet;

use crate::ParseOptions;
use crate::preprocess::{Directive, Fault, Groups, Outcome, Piece, has_line_continuations, split_region};
use crate::text::{Kind, Lexeme, Lines, Loader, Reader, Spliced, Writer};

struct Stripper<'a, 'l> {
    is_closed: bool,
    loader: &'a mut Loader<'l>,
    writer: Writer,
    groups: Groups,
    /// `None` without `-D` and `-U`.
    given: Option<options::Given>,
    licences: Vec<String>,
    /// The length of the `#version` line, which nothing may precede.
    version_length: usize,
    inclusions: include::Inclusions,
    /// If `__LINE__` is used, code stays on its line. This counts the lines of the source and of the output.
    lines: Option<LineKeeper>,
}

struct LineKeeper {
    source: Lines,
    written: i64,
    counted_bytes: usize,
}

pub fn strip(
    file: &SourceFile,
    options: &ParseOptions,
    loader: &mut Loader,
    warnings: &mut Vec<Diagnostic>,
) -> Result<String, Box<Diagnostic>> {
    let keeps_lines = memchr::memmem::find(file.text.as_bytes(), b"__LINE__").is_some();
    let mut stripper = Stripper {
        is_closed: options.closed,
        loader,
        writer: Writer::new(!options.closed),
        groups: Groups::default(),
        given: options::Given::new(&options.macros)?,
        licences: Vec::new(),
        version_length: 0,
        inclusions: include::Inclusions::default(),
        lines: keeps_lines.then(|| LineKeeper { source: Lines::new(file), written: 1, counted_bytes: 0 }),
    };
    stripper.writer.text.reserve(file.text.len());
    let [starts_with_break, ends_with_break] = stripper.file(file).map_err(|fault| fault.diagnostic)?;
    if !has_line_continuations(file, options) {
        warnings.extend(Spliced::new(&file.text).continued_comments(file.start));
    }
    if ends_with_break && !options.closed {
        stripper.writer.end_line();
    }
    let mut text = stripper.finish();
    let needs_break = starts_with_break && !options.closed && !text.starts_with('\n');
    if needs_break && (!keeps_lines || text.is_empty()) {
        text.insert(0, '\n');
    }
    Ok(text)
}

impl Stripper<'_, '_> {
    /// Says whether the file starts, and whether it ends, with a line break.
    fn file(&mut self, file: &SourceFile) -> Outcome<[bool; 2]> {
        let spliced = Spliced::new(&file.text);
        let mut reader = spliced.reader(file.start).with_placeholders(!self.is_closed);
        let (mut line, mut starts_line, starts_with_break) = (Vec::new(), true, reader.starts_with_line_break());
        let depth = self.groups.depth();
        let outer = std::mem::replace(&mut self.groups.outer, depth);
        loop {
            let lexeme = reader.next();
            match lexeme.kind {
                Kind::End => break,
                Kind::Newline => starts_line = true,
                Kind::UnclosedComment => return Err(Fault::fatal(reader.unclosed_comment(&lexeme))),
                Kind::Hash if starts_line => {
                    reader.read_line(&mut line).map_err(Fault::fatal)?;
                    self.directive(&Directive::new(&lexeme, &line, &reader), file)?;
                }
                _ if !self.groups.is_live() => starts_line = false,
                Kind::RegionStart => {
                    let text = reader.read_region().unwrap_or_default();
                    split_region(&text, reader.span(&lexeme), |piece| self.piece_of_region(piece))?;
                }
                Kind::Stray if self.groups.depth() == 0 => {
                    return Err(
                        Diagnostic::error(reader.span(&lexeme), crate::syntax::stray_character(lexeme.text)).into()
                    );
                }
                _ => self.code(&lexeme, &reader, std::mem::take(&mut starts_line)),
            }
        }
        self.groups.end_file()?;
        self.groups.outer = outer;
        self.licences.extend(reader.licences());
        Ok([starts_with_break, starts_line])
    }

    #[inline]
    fn code(&mut self, lexeme: &Lexeme, reader: &Reader, starts_line: bool) {
        if self.lines.is_some() {
            self.go_to_line(reader.span(lexeme).start);
        }
        match &mut self.given {
            Some(given) => given.write(lexeme, starts_line, &mut self.writer),
            None => self.writer.lexeme(lexeme, starts_line),
        }
    }

    fn piece_of_region(&mut self, piece: Piece) -> Outcome {
        match piece {
            Piece::Directive(directive) => return self.conditional(directive),
            Piece::Text(text) if self.groups.is_live() => self.region(text),
            Piece::Text(_) => {}
        }
        Ok(())
    }

    fn region(&mut self, text: &str) {
        if let Some(given) = &mut self.given {
            given.note_region(text);
        }
        if !text.is_empty() {
            self.writer.lines(text);
        }
    }

    fn go_to_line(&mut self, address: u32) {
        let Some(lines) = self.lines.as_mut().filter(|_| self.inclusions.open.is_empty()) else { return };
        lines.written += self.writer.text[lines.counted_bytes..].matches('\n').count() as i64;
        for _ in lines.written..lines.source.line(address) {
            self.writer.push(Kind::Newline, "\n");
            lines.written += 1;
        }
        lines.counted_bytes = self.writer.text.len();
    }

    fn directive(&mut self, directive: &Directive, file: &SourceFile) -> Outcome {
        if directive.is_conditional() {
            return self.conditional(directive);
        }
        if let Some(mark) = self.loader.mark(directive.span) {
            self.region(if self.groups.is_live() { &mark.lines } else { &mark.if_dead });
            return Ok(());
        }
        match (directive.name, directive.first_operand()) {
            _ if !self.groups.is_live() => {}
            ("include", _) => return self.include(directive, file),
            ("pragma", "once") if !self.inclusions.open.is_empty() => self.note_once(file),
            ("version", _) if self.writer.text.is_empty() => {
                self.writer.directive(directive.line, directive.places.source);
                self.version_length = self.writer.text.len();
            }
            _ => self.write_directive(directive),
        }
        Ok(())
    }

    fn write_directive(&mut self, directive: &Directive) {
        if let Some(given) = &mut self.given {
            given.note_directive(directive);
        }
        self.go_to_line(directive.span.start);
        self.writer.directive(directive.line, directive.places.source);
    }

    fn conditional(&mut self, directive: &Directive) -> Outcome {
        if directive.name == "endif" {
            if self.groups.end(directive.span)? {
                self.writer.lines("#endif");
            }
            return Ok(());
        }
        if !self.groups.begin_arm(directive.name, directive.span)? {
            return Ok(());
        }
        let (value, rest) = match &mut self.given {
            _ if directive.name == "else" => (Some(true), None),
            Some(given) => given.condition(directive)?,
            None => (None, None),
        };
        match (self.groups.settle(value), rest) {
            (None, _) => {}
            (Some(Kind::Else), _) => self.writer.lines("#else"),
            (Some(Kind::If), None) if directive.name == "elif" => {
                self.writer.lines(&directive.minified().replacen("#elif", "#if", 1));
            }
            (Some(kind), Some(rest)) => self.writer.condition(if kind == Kind::If { "#if" } else { "#elif" }, &rest),
            (Some(_), None) => self.write_directive(directive),
        }
        Ok(())
    }

    fn finish(mut self) -> String {
        if self.is_closed
            && !self.writer.has_loose_macro()
            && !self.given.as_ref().is_some_and(|it| it.has_loose_macro())
        {
            self.writer.close_gaps_after_calls();
        }
        let (mut head, mut seen) = (Writer::default(), FxHashSet::default());
        let licences = if self.lines.is_some() { &mut self.writer } else { &mut head };
        self.licences.iter().filter(|text| seen.insert(*text)).for_each(|text| licences.lines(text));
        if let Some(given) = self.given {
            given.write_lines(&mut head);
        }
        self.writer.text.insert_str(self.version_length, &head.text);
        if !self.loader.included.is_empty() && !self.inclusions.has_unresolved {
            let lines = self.writer.text.split_inclusive('\n');
            self.writer.text = lines.filter(|line| !line.starts_with("#extension GL_GOOGLE_include")).collect();
        }
        // A directive keeps its newline, since a host may paste more text after it.
        self.writer.text
    }
}

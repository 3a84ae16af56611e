//! Text that is not preprocessed here: `//[ //]` regions, and the loops that three.js unrolls by matching text.

use glsl_opt_ir::{SourceFile, Span};

use super::expand::Context;
use super::macros::State;
use super::{Directive, Fault, Outcome, Preprocessor};
use crate::text::{Kind, Lexeme, Reader, Spliced, Writer};

const UNROLL_START: &str = "unroll_loop_start";
const UNROLL_END: &str = "unroll_loop_end";

impl Preprocessor<'_, '_> {
    pub(super) fn starts_unrolled_loop(&mut self, directive: &Directive, reader: &Reader) -> bool {
        if self.options.closed
            || self.lacks_unroll_end
            || (directive.name, directive.first_operand()) != ("pragma", UNROLL_START)
        {
            return false;
        }
        self.lacks_unroll_end = !reader.remainder().contains(UNROLL_END);
        !self.lacks_unroll_end
    }

    /// Reads from the line after the first pragma to the end of the second.
    pub(super) fn unrolled_loop(&mut self, span: Span, reader: &mut Reader) -> Outcome {
        let (mut writer, mut line) = (Writer::new(true), Vec::new());
        writer.lines(&format!("#pragma {UNROLL_START}"));
        while !reader.remainder().is_empty() {
            reader.read_line(&mut line).map_err(Fault::fatal)?;
            match &line[..] {
                [Lexeme { kind: Kind::Hash, .. }, directive @ ..] => writer.directive(directive, reader.source()),
                code => code.iter().enumerate().for_each(|(index, lexeme)| writer.lexeme(lexeme, index == 0)),
            }
            if matches!(&line[..], [_, pragma, name] if (pragma.text, name.text) == ("pragma", UNROLL_END)) {
                break;
            }
        }
        self.region(&writer.finish(), Kind::Code, span)
    }

    /// The text between `//[` and `//]`. In a part, the host may put code of its own there.
    pub(super) fn marked_region(&mut self, text: &str, span: Span, file: &SourceFile) -> Outcome {
        self.has_regions = true;
        let kind = if self.reading.is_as_part() && !self.options.closed { Kind::Unseen } else { Kind::Code };
        split_region(text, span, |piece| match piece {
            Piece::Directive(directive) => self.directive(directive, file, false),
            Piece::Text(text) if text.is_empty() || !self.groups.is_live() => Ok(()),
            Piece::Text(text) if self.options.closed => self.region(text, kind, span),
            // The host may look for whole lines.
            Piece::Text(text) => self.region(&format!("\n{text}\n"), kind, span),
        })
    }

    /// Keeps `text`, and with it every macro that it names.
    pub(super) fn region(&mut self, text: &str, mut kind: Kind, span: Span) -> Outcome {
        self.flush(Context::Directive)?;
        let spliced = Spliced::new(text);
        let (mut reader, mut line) = (spliced.reader(span.start), Vec::new());
        while !reader.remainder().is_empty() && reader.read_line(&mut line).is_ok() {
            for name in line.iter().filter(|lexeme| lexeme.kind == Kind::Name) {
                let name = self.macros.names.intern(name.text);
                self.macros.printed.insert(name);
                self.macros.mentioned.insert(name);
            }
            if let [hash @ Lexeme { kind: Kind::Hash, .. }, rest @ ..] = &line[..] {
                let directive = Directive::new(hash, rest, &reader);
                let is_unroll = matches!(directive.first_operand(), UNROLL_START | UNROLL_END);
                if directive.name == "include" || directive.name == "pragma" && !is_unroll && !self.options.closed {
                    kind = Kind::Unseen;
                }
                self.directive_in_region(&directive);
            }
        }
        if text.is_empty() { Ok(()) } else { self.keep(kind, text, span) }
    }

    /// The driver reports the faults in a region, so they are passed over here.
    fn directive_in_region(&mut self, directive: &Directive) {
        match directive.name {
            "define" | "undef" => {
                if directive.name == "define"
                    && let Ok(definition) = self.read_definition(directive)
                {
                    self.macros.define(definition);
                }
                self.macros.set_named(directive.first_operand(), State::UNKNOWN);
            }
            "extension" => drop(self.note_extension(directive)),
            _ if directive.is_conditional() => {
                for name in directive.operands().iter().filter(|it| it.kind == Kind::Name && it.text != "defined") {
                    let name = self.macros.names.intern(name.text);
                    self.test(name, false);
                    self.reads_hosts_value |=
                        matches!(directive.name, "if" | "elif") && self.macros.hosts.contains(&name);
                }
            }
            _ => {}
        }
    }
}

pub enum Piece<'a> {
    Text(&'a str),
    /// A conditional directive whose group does not lie wholly in the region. It is read as usual.
    Directive(&'a Directive<'a>),
}

pub fn split_region(text: &str, span: Span, mut visit: impl FnMut(Piece) -> Outcome) -> Outcome {
    let spliced = Spliced::new(text);
    let (mut reader, mut line, mut copied) = (spliced.reader(span.start), Vec::new(), 0);
    let outside = lines_of_outer_groups(reader.clone());
    if outside.is_empty() {
        return visit(Piece::Text(text));
    }
    while !reader.remainder().is_empty() {
        let start = offset(&reader);
        reader.read_line(&mut line).map_err(Fault::fatal)?;
        if let ([hash, rest @ ..], Ok(_)) = (&line[..], outside.binary_search(&start)) {
            visit(Piece::Text(reader.source()[copied..start].trim_end()))?;
            visit(Piece::Directive(&Directive { span, ..Directive::new(hash, rest, &reader) }))?;
            copied = offset(&reader);
        }
    }
    visit(Piece::Text(&reader.source()[copied..]))
}

fn offset(reader: &Reader) -> usize {
    reader.source().len() - reader.remainder().len()
}

/// Where those conditional directives start whose groups do not lie wholly in the text.
fn lines_of_outer_groups(mut reader: Reader) -> Vec<usize> {
    let (mut line, mut outside, mut open) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
    loop {
        let start = offset(&reader);
        if reader.remainder().is_empty() || reader.read_line(&mut line).is_err() {
            outside.extend(open.concat());
            return outside;
        }
        let [Lexeme { kind: Kind::Hash, .. }, name, ..] = line[..] else { continue };
        match name.text {
            "if" | "ifdef" | "ifndef" => open.push(vec![start]),
            "endif" if open.pop().is_some() => {}
            "elif" | "else" | "endif" => open.last_mut().unwrap_or(&mut outside).push(start),
            _ => {}
        }
    }
}

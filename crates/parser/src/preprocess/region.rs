//! Text that is not preprocessed here: `//[ //]` regions, and the loops that three.js unrolls by matching text.

use glsl_opt_ir::Span;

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
        let (mut writer, mut line) = (Writer::default(), Vec::new());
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
        self.region(&writer.finish(), span)
    }

    /// Keeps `text`, and with it every macro that it names.
    pub(super) fn region(&mut self, text: &str, span: Span) -> Outcome {
        self.flush(Context::Directive)?;
        let spliced = Spliced::new(text);
        let (mut reader, mut line, mut kind) = (spliced.reader(span.start), Vec::new(), Kind::Code);
        while !reader.remainder().is_empty() && reader.read_line(&mut line).is_ok() {
            for name in line.iter().filter(|lexeme| lexeme.kind == Kind::Name) {
                let name = self.macros.names.intern(name.text);
                self.macros.printed.insert(name);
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
                    self.test(name);
                }
            }
            _ => {}
        }
    }
}

//! `-D` and `-U` at `-O0`. They settle the conditions that test them, and a number takes the place of its macro.
//! Any other use leaves a `#define` at the top.

use glsl_opt_ir::{Diagnostic, Symbol};

use crate::MacroOption;
use crate::preprocess::{Condition, Directive, Macros, Outcome, State};
use crate::text::{Kind, Lexeme, Spacing, Writer, lexemes};

pub struct Given {
    macros: Macros,
    /// In order, each with its definition unless it is undefined.
    lines: Vec<(Symbol, Option<u32>)>,
}

impl Given {
    pub fn new(options: &[MacroOption]) -> Result<Option<Given>, Box<Diagnostic>> {
        if options.is_empty() {
            return Ok(None);
        }
        let mut macros = Macros::default();
        let mut lines = options.iter().map(|option| macros.apply(option)).collect::<Result<Vec<_>, _>>()?;
        let last_state = |definition: Option<u32>| definition.map_or(State::NEVER_DEFINED, State::Defined);
        lines.retain(|&(name, definition)| macros.state(name) == last_state(definition));
        Ok(Some(Given { macros, lines }))
    }

    pub fn has_loose_macro(&self) -> bool {
        self.macros.definitions.iter().any(|definition| definition.is_loose())
    }

    fn settled(&self, lexeme: &Lexeme) -> Option<(Symbol, State)> {
        let name = self.macros.names.get(lexeme.text).filter(|_| lexeme.kind == Kind::Name)?;
        Some((name, self.macros.recorded(name))).filter(|found| found.1.is_defined().is_some())
    }

    pub fn write(&mut self, lexeme: &Lexeme, starts_line: bool, writer: &mut Writer) {
        if let Some((name, State::Defined(index))) = self.settled(lexeme) {
            let definition = &self.macros.definitions[index as usize];
            // An argument must keep its spelling for `##`.
            if let ([number], None, false) = (&definition.body[..], &definition.parameters, self.macros.has_paste)
                && number.kind == Kind::Number
            {
                return writer.token(number, &self.macros.names);
            }
            self.macros.printed.insert(name);
        }
        writer.lexeme(&Lexeme { is_spaced: true, ..*lexeme }, starts_line);
    }

    /// The value of a condition that the options settle, or else its new text if they have a part in it.
    pub fn condition(&mut self, directive: &Directive) -> Outcome<(Option<bool>, Option<String>)> {
        if !directive.operands().iter().any(|lexeme| self.settled(lexeme).is_some()) {
            return Ok((None, None));
        }
        let tokens = directive.tokens(&mut self.macros.names);
        Ok(match self.macros.condition(directive.name, &tokens, directive.span)? {
            Condition::Settled(value) => (Some(value), None),
            Condition::Kept(rest) => (None, Some(self.macros.spell(&rest))),
        })
    }

    pub fn note_directive(&mut self, directive: &Directive) {
        directive.operands().iter().for_each(|lexeme| self.note(lexeme, false));
        if let ("define" | "undef", Some(name)) = (directive.name, directive.operands().first()) {
            self.note(name, true);
        }
    }

    pub fn note_region(&mut self, text: &str) {
        lexemes(text).for_each(|lexeme| self.note(&lexeme, true));
    }

    /// Text that is not seen may use any of the macros.
    pub fn note_unseen_text(&mut self) {
        self.macros.printed.extend(self.lines.iter().map(|line| line.0));
    }

    fn note(&mut self, lexeme: &Lexeme, may_change: bool) {
        self.macros.has_paste |= lexeme.kind == Kind::Paste;
        let Some((name, state)) = self.settled(lexeme) else { return };
        if state.is_defined() == Some(true) || may_change {
            self.macros.printed.insert(name);
        }
        if may_change {
            self.macros.set(name, State::UNKNOWN);
        }
    }

    pub fn write_lines(mut self, writer: &mut Writer) {
        self.macros.print_what_printed_macros_name();
        let macros = &self.macros;
        for &(name, definition) in self.lines.iter().filter(|line| macros.printed.contains(&line.0)) {
            match definition {
                _ if macros.is_reserved(name) => {}
                Some(index) => {
                    writer.lines(&macros.definitions[index as usize].text(&macros.names, Spacing::AfterCalls))
                }
                None => writer.condition("#undef", &macros.names[name]),
            }
        }
    }
}

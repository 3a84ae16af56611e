//! Names that the source uses and does not declare.

use glsl_opt_ir::*;
use rustc_hash::FxHashSet;

use crate::lower::Lowerer;
use crate::lower::report::{MOST_DIAGNOSTICS, hint, suggest};

/// A valid source gets these warnings too, so the search for a similar name stops after the nearest declarations.
const MOST_COMPARED: usize = 1000;

#[derive(Default)]
pub struct Supplied {
    names: FxHashSet<Symbol>,
    /// One for each name, at its first use.
    warnings: Vec<Diagnostic>,
}

impl Supplied {
    pub fn contains(&self, name: Symbol) -> bool {
        self.names.contains(&name)
    }
}

impl Lowerer<'_> {
    pub fn note_supplied(&mut self, name: Symbol, span: Span) {
        self.module.reserved_names.insert(name);
        if !self.supplied.names.insert(name) || self.exposure.is_in_code(name) {
            return;
        }
        self.note_undeclared(name);
        let is_expected = self.module.target.closed || self.kept_names.contains(&name);
        if !is_expected && self.supplied.warnings.len() < MOST_DIAGNOSTICS {
            let warning = self.warning_of_supplied(name, span);
            self.supplied.warnings.push(warning);
        }
    }

    fn warning_of_supplied(&self, name: Symbol, span: Span) -> Diagnostic {
        let spelling = &self.module[name];
        let span = Span { end: span.end.min(span.start + spelling.len() as u32), ..span };
        let warning =
            Diagnostic::warning(span, format!("`{spelling}` is not declared, so it is left for the host to supply"));
        if let Some(in_glsl) = hint::in_glsl(spelling) {
            return warning.with_note(format!("in GLSL, that is `{in_glsl}`"));
        }
        let declared = self.scopes.all().iter().rev().take(MOST_COMPARED).map(|binding| &self.module[binding.name]);
        suggest(warning, spelling, declared.filter(|&other| other != "main"))
    }

    pub fn warn_of_supplied_names(&mut self) {
        std::mem::take(&mut self.supplied.warnings).into_iter().for_each(|warning| self.report(warning));
    }
}

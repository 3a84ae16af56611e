//! Faults that only a kept `#if` arm has.
//!
//! Sources share text between configurations, so an arm may use a member or an overload that exists only where
//! the host takes that arm. Such a statement is kept as text, for the driver to judge.

use glsl_opt_ir::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use crate::text::{Flags, Kind, Token};

/// The places of the statements that are kept as text.
#[derive(Default)]
pub struct Excused {
    starts: FxHashSet<u32>,
    pub warnings: Vec<Diagnostic>,
}

impl Excused {
    /// Takes the errors that lie in kept arms out of `diagnostics`. Says whether there were any.
    pub fn take_from(&mut self, diagnostics: &mut Vec<Diagnostic>, tokens: &[Token]) -> bool {
        let is_error = |diagnostic: &&Diagnostic| diagnostic.severity == Severity::Error;
        let faulty: FxHashSet<u32> = diagnostics.iter().filter(is_error).map(|error| error.span.start).collect();
        let (mut conditional, mut certain, mut depth) = (FxHashSet::default(), self.starts.clone(), 0);
        for token in tokens {
            depth += i32::from(token.kind == Kind::If) - i32::from(token.kind == Kind::Endif);
            if !token.kind.is_kept() && faulty.contains(&token.span.start) {
                if depth > 0 { &mut conditional } else { &mut certain }.insert(token.span.start);
            }
        }
        conditional.retain(|start| !certain.contains(start));
        let excused = diagnostics.extract_if(.., |it| is_error(&&*it) && conditional.contains(&it.span.start));
        self.warnings.extend(excused.map(in_kept_arm));
        self.starts.extend(&conditional);
        !conditional.is_empty()
    }

    pub fn mark(&self, tokens: &mut [Token]) {
        if !self.starts.is_empty() {
            let excused = tokens.iter_mut().filter(|token| self.starts.contains(&token.span.start));
            excused.for_each(|token| token.flags |= Flags::OPAQUE);
        }
    }
}

/// One warning for all, since one missing declaration can bring many.
pub fn summary(warnings: Vec<Diagnostic>) -> Option<Diagnostic> {
    let others = warnings.len().checked_sub(1)?;
    let mut first = warnings.into_iter().next()?;
    if others > 0 {
        first.message += &format!(" (and {others} more such faults)");
    }
    Some(first)
}

/// The warning for `error`, which lies in a kept arm.
pub fn in_kept_arm(error: Diagnostic) -> Diagnostic {
    let message = format!("this `#if` arm would not compile, and is left to the driver: {}", error.message);
    Diagnostic::warning(error.span, message)
}

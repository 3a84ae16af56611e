//! Which arms of the open `#if` groups are read, and which of their directives stay.

use glsl_opt_ir::{Diagnostic, Span};

use super::{Fault, Outcome};
use crate::limits::{self, Limit};
use crate::text::Kind;

struct Group {
    span: Span,
    /// No later arm can be taken.
    is_decided: bool,
    /// Some directive of it stays.
    is_kept: bool,
    is_live: bool,
    last_arm: Option<Span>,
    arms: usize,
}

#[derive(Default)]
pub struct Groups {
    open: Vec<Group>,
    /// Those of the including files, which this file cannot continue.
    pub outer: usize,
    kept: usize,
}

impl Groups {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.open.last().is_none_or(|group| group.is_live)
    }

    /// Whether the current text is compiled only under some condition that is kept.
    pub fn is_conditional(&self) -> bool {
        self.kept > 0
    }

    /// Whether the current arm is one whose own directive stays.
    pub fn is_in_kept_arm(&self) -> bool {
        self.open[self.outer..].last().is_some_and(|group| group.is_kept && group.is_live)
    }

    pub fn kept_depth(&self) -> usize {
        self.kept
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Starts an arm at `#if`, `#elif` or `#else`. Says whether its condition matters.
    pub fn begin_arm(&mut self, directive: &str, span: Span) -> Outcome<bool> {
        if directive.starts_with("if") {
            if self.open.len() >= limits::NESTING {
                return Err(Fault::fatal(Limit::Nesting("`#if` groups").exceeded(span)));
            }
            let is_decided = !self.is_live();
            self.open.push(Group { span, is_decided, is_kept: false, is_live: false, last_arm: None, arms: 0 });
        }
        let group = self.innermost(directive, span)?;
        if let Some(last) = group.last_arm {
            let error = Diagnostic::error(span, format!("`#{directive}` comes after `#else`"));
            return Err(error.with_label(last, "the last arm starts here").into());
        }
        group.arms += 1;
        if group.arms > limits::CHAIN {
            return Err(Fault::fatal(Limit::Chain("`#elif`s").exceeded(span)));
        }
        (group.is_live, group.last_arm) = (false, (directive == "else").then_some(span));
        Ok(!group.is_decided)
    }

    /// Gives the current arm its condition, which is `None` if it is kept. Says which directive then stays.
    pub fn settle(&mut self, value: Option<bool>) -> Option<Kind> {
        let group = self.open.last_mut()?;
        (group.is_live, group.is_decided) = (value != Some(false), value == Some(true));
        match value {
            Some(true) if group.is_kept => Some(Kind::Else),
            Some(_) => None,
            None if group.is_kept => Some(Kind::Elif),
            None => {
                (group.is_kept, self.kept) = (true, self.kept + 1);
                Some(Kind::If)
            }
        }
    }

    /// Closes a group at `#endif`. Says whether that stays.
    pub fn end(&mut self, span: Span) -> Outcome<bool> {
        let is_kept = self.innermost("endif", span)?.is_kept;
        self.kept -= usize::from(is_kept);
        self.open.pop();
        Ok(is_kept)
    }

    pub fn end_file(&self) -> Outcome {
        let Some(group) = self.open[self.outer..].last() else { return Ok(()) };
        let error = Diagnostic::error(group.span, "this conditional is never closed").with_note("end it with `#endif`");
        Err(Fault::fatal(error.into()))
    }

    fn innermost(&mut self, directive: &str, span: Span) -> Outcome<&mut Group> {
        let unmatched = || Diagnostic::error(span, format!("`#{directive}` has no `#if` before it")).into();
        self.open[self.outer..].last_mut().ok_or_else(unmatched)
    }
}

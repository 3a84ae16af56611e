//! Conditional directives. Each arm of a kept group starts from the macros before the group, and after the
//! group a macro is settled only if every arm leaves it the same.

use glsl_opt_ir::{Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::condition::Condition;
use super::expand::Context;
use super::macros::{Macros, State};
use super::{Directive, Outcome, Preprocessor};
use crate::text::{Kind, Token};

pub struct KeptGroup {
    /// How many changes to macros came before it.
    start: usize,
    /// For a group that starts with `#ifdef` or `#ifndef`: the macro, and whether the first arm has it defined.
    test: Option<(Symbol, bool)>,
    arms: usize,
    has_else: bool,
    /// For each macro that an arm changed: its states at the ends of those arms, and their number.
    outcomes: FxHashMap<Symbol, (State, usize)>,
}

impl KeptGroup {
    fn begin_arm(&mut self, macros: &mut Macros) {
        if let Some((name, in_first_arm)) = self.test {
            let is_defined = in_first_arm == (self.arms == 0);
            macros.set(name, if is_defined { State::Unsettled { is_defined } } else { macros.undefined() });
        }
        self.arms += 1;
    }

    fn end_arm(&mut self, macros: &mut Macros) {
        let changed: FxHashSet<Symbol> = macros.changes[self.start..].iter().map(|change| change.0).collect();
        for name in changed {
            let state = macros.state(name);
            let outcome = self.outcomes.entry(name).or_insert((state, 0));
            *outcome = (outcome.0.merge(state), outcome.1 + 1);
        }
        macros.roll_back(self.start);
    }

    fn end(mut self, macros: &mut Macros) {
        if !self.has_else {
            self.begin_arm(macros);
            self.end_arm(macros);
        }
        for (name, (state, arms)) in self.outcomes {
            macros.set(name, if arms < self.arms { state.merge(macros.state(name)) } else { state });
        }
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn conditional(&mut self, directive: &Directive) -> Outcome {
        let (name, span) = (directive.name, directive.span);
        // Macros must be as they were before the group when a later condition is read.
        if !name.starts_with("if") && self.groups.is_in_kept_arm() {
            self.flush(Context::Directive)?;
            self.kept_groups.last_mut().into_iter().for_each(|group| group.end_arm(&mut self.macros));
        }
        if name == "endif" {
            if self.groups.end(span)? {
                self.kept_groups.pop().into_iter().for_each(|group| group.end(&mut self.macros));
                self.keep(Kind::Endif, "", span)?;
            }
            return Ok(());
        }
        if !self.groups.begin_arm(name, span)? {
            return Ok(());
        }
        let condition = match name {
            "else" => Condition::Settled(true),
            _ => {
                let tokens = directive.tokens(&mut self.macros.names);
                self.macros.condition(name, &tokens, span)?
            }
        };
        let (value, tokens) = match condition {
            Condition::Settled(value) => (Some(value), Vec::new()),
            Condition::Kept(tokens) => (None, tokens),
        };
        self.groups.settle(value).map_or(Ok(()), |kind| self.keep_arm(kind, &tokens, span))
    }

    fn keep_arm(&mut self, kind: Kind, condition: &[Token], span: Span) -> Outcome {
        self.keep(kind, &self.macros.spell(condition), span)?;
        for token in condition.iter().filter(|token| matches!(token.kind, Kind::Name | Kind::Defined)) {
            self.test(token.symbol, token.kind == Kind::Name);
        }
        if kind == Kind::If {
            let test = match condition {
                [name] | [Token { kind: Kind::Bang, .. }, name] if name.kind == Kind::Defined => {
                    Some((name.symbol, condition.len() == 1))
                }
                _ => None,
            };
            let (start, outcomes) = (self.macros.changes.len(), FxHashMap::default());
            self.kept_groups.push(KeptGroup { start, test, arms: 0, has_else: false, outcomes });
        }
        if let Some(group) = self.kept_groups.last_mut() {
            group.has_else = kind == Kind::Else;
            group.begin_arm(&mut self.macros);
        }
        Ok(())
    }

    /// Notes that a kept condition depends on `name`: on its value, or else on whether it is defined.
    pub(super) fn test(&mut self, name: Symbol, reads_value: bool) {
        let macros = &mut self.macros;
        let is_own = macros.by_name.contains_key(&name);
        macros.mentioned.insert(name);
        if macros.is_open_to_host(name) && !macros.is_reserved(name) && !(is_own && reads_value) {
            macros.hosts.insert(name);
        }
        self.reads_hosts_value |= reads_value && macros.hosts.contains(&name);
        if is_own {
            self.macros.printed.insert(name);
        } else if !self.is_in_prelude && self.is_tested.insert(name) {
            self.tested.push(name);
        }
    }
}

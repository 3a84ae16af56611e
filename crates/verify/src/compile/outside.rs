//! Code that is not in the shader: the host's functions, unresolved includes, and other text that is kept as written.
//!
//! Variables are handed over through memory. What is stored there counts as a result, and what is then loaded is seeded.

use glsl_opt_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::call::Argument;
use super::{Compiled, Compiler};
use crate::contract::{first_line, squeezed};
use crate::defines::directive;
use crate::layout::Space;
use crate::program::{EventKind, Slot, Source};

/// For each piece of outside code, the names that the reference shows it, and whether it may write them.
pub type Shown = FxHashMap<String, FxHashMap<String, bool>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Reads,
    Writes,
}

impl Compiler<'_> {
    pub(super) fn text(&mut self, text: TextId) -> Compiled<()> {
        let Text { text, kind: TextKind::Code, .. } = &self.module[text] else { return Ok(()) };
        let mut variables = self.in_scope();
        if directive(text).is_some() {
            let is_output = |it: &Variable| it.storage == Storage::Output && it.flags.contains(VarFlags::BUILTIN);
            variables.extend(self.module.variables.iter().filter(|it| is_output(it.1)).map(|it| it.0));
        }
        self.hand_over(text, variables, Turn::Writes)
    }

    /// The value of text in an expression.
    pub(super) fn text_value(&mut self, text: TextId, ty: Type) -> Compiled<Slot> {
        let text = &self.module[text].text;
        self.hand_over(text, self.in_scope(), Turn::Reads)?;
        let result = self.temporary(ty)?;
        self.abstract_call(&squeezed(text), &[], &[(result, ty)], BuiltinEffects::READS_MEMORY);
        Ok(result)
    }

    /// A function without a body is a seeded function of its arguments. One without a result is an event too.
    pub(super) fn call_outside(&mut self, id: FuncId, arguments: &[Argument]) -> Compiled<Slot> {
        let (module, function) = (self.module, &self.module[id]);
        let (name, mut read, mut written) = (&module[function.name], Vec::new(), Vec::new());
        for (argument, &parameter) in arguments.iter().zip(&function.parameters) {
            let ty = argument.place.map_or(module[parameter].ty, |place| place.value_type());
            read.extend(argument.value.map(|slot| (slot, ty)));
            if let Some(place) = argument.place {
                written.push((place, (self.temporary(ty)?, ty)));
            }
        }
        if function.result == Type::Void {
            self.event(name, &read, EventKind::Handover);
        }
        // It may be a macro, which names what it likes.
        if !name.contains(|it: char| it.is_ascii_lowercase()) && function.span == Span::NONE {
            self.hand_over_if_any(name, self.in_scope(), Turn::Reads)?;
        }
        let result = self.temporary(function.result)?;
        let results: Vec<_> = written.iter().map(|&(_, value)| value).chain([(result, function.result)]).collect();
        self.abstract_call(name, &read, &results, BuiltinEffects::empty());
        written.into_iter().try_for_each(|(place, (slot, _))| self.store(place, slot).map(drop))?;
        Ok(result)
    }

    /// The innermost come first.
    pub(super) fn in_scope(&self) -> Vec<VarId> {
        let is_own = |item: &&Item| matches!(**item, Item::Function(id) if Some(id) == self.scope.function);
        let globals = self.module.items.iter().take_while(|item| !is_own(item)).filter_map(|item| match *item {
            Item::Variable(id, _) if matches!(self.module[id].storage, Storage::Global | Storage::Output) => Some(id),
            _ => None,
        });
        self.scope.visible.iter().rev().copied().chain(globals).collect()
    }

    /// The same, but without an event if the reference has nothing to show.
    pub(super) fn hand_over_if_any(&mut self, code: &str, variables: Vec<VarId>, turn: Turn) -> Compiled<()> {
        let variables = self.shown_to(code, variables);
        if variables.is_empty() { Ok(()) } else { self.exchange(code, &variables, turn) }
    }

    /// Gives `code` its turn with those of `variables` that it can name.
    pub(super) fn hand_over(&mut self, code: &str, variables: Vec<VarId>, turn: Turn) -> Compiled<()> {
        let variables = self.shown_to(code, variables);
        self.exchange(code, &variables, turn)
    }

    /// Each comes with whether it may be written. The reference decides for both shaders.
    fn shown_to(&mut self, code: &str, variables: Vec<VarId>) -> Vec<(VarId, bool)> {
        let (module, mut seen) = (self.module, FxHashSet::default());
        let shown = self.shown.entry(squeezed(code)).or_default();
        let show = |id: VarId| {
            let (variable, name) = (&module[id], &module[module[id].name]);
            let is_constant = variable.flags.contains(VarFlags::CONST);
            if !seen.insert(name) || module.type_contains(variable.ty, &|ty| matches!(ty, Type::Opaque(_))) {
                return None;
            }
            if self.side == 0 {
                let is_exposed = self.plan.contract.exposes(module, variable);
                (is_exposed || variable.flags.contains(VarFlags::BUILTIN)).then_some(())?;
                // A loop whose index changed might never end.
                shown.entry(name.into()).or_insert(!is_constant && !self.scope.loop_indices.contains(&id));
            }
            Some((id, *shown.get(name)? && !is_constant))
        };
        variables.into_iter().filter_map(show).collect()
    }

    fn exchange(&mut self, code: &str, variables: &[(VarId, bool)], turn: Turn) -> Compiled<()> {
        let mut written = Vec::new();
        for &(id, is_writable) in variables {
            let own = self.variable(id)?;
            let root = self.add_root(&self.module[self.module[id].name], own.ty, Space::Memory, Source::Host);
            let (shared, value) = (self.whole_root(root, Precision::NONE), self.load(own)?);
            self.store(shared, value)?;
            written.extend((is_writable && turn == Turn::Writes).then_some((own, shared)));
        }
        self.named_event(first_line(code), crate::hash::of_text(&squeezed(code)), &[], EventKind::Handover);
        for (own, shared) in written {
            let value = self.load(shared)?;
            self.store(own, value)?;
        }
        Ok(())
    }
}

//! Variables, their names and their scopes.

use super::Generator;
use super::types::Type;

pub type VariableId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Constant,
    Input,
    ReadOnly,
    Writable,
}

pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub access: Access,
    pub is_global: bool,
    /// Nothing has read its latest value, so the outputs do not depend on that yet.
    pub unread: bool,
    /// For the counter of a loop, in its body: it is at least 0 and less than this.
    pub below: Option<u8>,
}

impl Generator {
    /// The names are those that a minifier gives out, so that a clash with a kept one shows.
    pub(super) fn fresh_name(&mut self) -> String {
        const LETTERS: &[u8] = b"aetnrifvcolxyzsmdbuhgpwkjqABCEFGHIJKLMNOPQRTUVWXYZ";
        let (round, letter) = (self.names_used / LETTERS.len(), char::from(LETTERS[self.names_used % LETTERS.len()]));
        self.names_used += 1;
        if round == 0 { letter.into() } else { format!("{letter}{round}") }
    }

    /// Now and then, the name of an outer variable or of a function.
    pub(super) fn shadowing_name(&mut self) -> String {
        if self.place.may_shadow && self.chance(30) {
            let (outer, inner) = self.visible.split_at(self.place.scope_start);
            let name = |&id: &VariableId| &self.variables[id].name;
            let functions = self.functions.last().map(|function| &function.name);
            let names = outer.iter().map(name).chain(functions).filter(|&each| {
                each.len() <= 2 && inner.iter().all(|id| name(id) != each) && *each != self.current.name
            });
            let names: Vec<String> = names.cloned().collect();
            if !names.is_empty() {
                return names[self.index_below(names.len())].clone();
            }
        }
        self.fresh_name()
    }

    /// A variable that is not in scope yet.
    pub(super) fn variable(&mut self, name: &str, ty: Type, access: Access) -> VariableId {
        let is_global = self.place.at_top_level;
        let unread = access != Access::Input;
        self.variables.push(Variable { name: name.into(), ty, access, is_global, unread, below: None });
        self.variables.len() - 1
    }

    pub(super) fn declare(&mut self, name: &str, ty: Type, access: Access) -> VariableId {
        let id = self.variable(name, ty, access);
        self.visible.push(id);
        id
    }

    pub(super) fn is_hidden(&self, name: &str, from: usize) -> bool {
        self.visible[from..].iter().any(|&id| self.variables[id].name == name)
    }

    /// The variables that can be named here and pass `test`, outermost first.
    pub(super) fn candidates(&self, test: impl Fn(VariableId, &Variable) -> bool) -> Vec<VariableId> {
        let usable = |&(position, &id): &(usize, &VariableId)| {
            test(id, &self.variables[id]) && !self.is_hidden(&self.variables[id].name, position + 1)
        };
        self.visible.iter().enumerate().filter(usable).map(|(_, &id)| id).collect()
    }

    pub(super) fn note_read(&mut self, id: VariableId) {
        self.variables[id].unread = false;
        self.pending_reads.push(id);
    }

    pub(super) fn note_write(&mut self, id: VariableId) {
        self.variables[id].unread = true;
        if self.variables[id].is_global && !self.current.writes.contains(&id) {
            self.current.writes.push(id);
        }
    }

    pub(super) fn end_expression(&mut self) {
        self.pending_reads.clear();
        self.pending_targets.clear();
    }
}

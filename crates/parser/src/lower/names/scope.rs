//! The symbol table.

use glsl_opt_ir::{FuncId, Span, StructId, Symbol, VarId};
use rustc_hash::FxHashSet;

use crate::lower::unseen::guard::Guard;

/// Choosing among more declarations of one name in one scope is left to the driver, which keeps each use cheap.
const MOST_RIVALS: usize = 64;

/// What a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entity {
    Variable(VarId),
    /// A member of an anonymous block.
    Member(VarId, u32),
    /// A variable of an outer scope that kept text may have hidden behind one of its own.
    Obscured(VarId),
    Struct(StructId),
    Function(FuncId),
    SubroutineType,
}

impl Entity {
    pub fn variable(self) -> Option<VarId> {
        match self {
            Entity::Variable(variable) | Entity::Member(variable, _) | Entity::Obscured(variable) => Some(variable),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub name: Symbol,
    pub entity: Entity,
    /// When the declaration is compiled.
    pub guard: Guard,
    pub span: Span,
    /// The binding of the same name before this one.
    previous: Option<u32>,
}

/// All bindings in scope, oldest first. Those of one name are chained.
#[derive(Default)]
pub struct Scopes {
    bindings: Vec<Binding>,
    newest: Vec<Option<u32>>,
    /// The first binding of the innermost scope.
    start: usize,
    /// How many bindings [`take_fresh`](Self::take_fresh) has given out.
    taken: usize,
    /// Unseen text may have declared names in the innermost scope.
    has_unseen_text: bool,
    crowded: FxHashSet<Symbol>,
}

/// Where the enclosing scope starts, and whether it has unseen text.
pub struct Outer(usize, bool);

impl Scopes {
    pub fn enter(&mut self) -> Outer {
        Outer(std::mem::replace(&mut self.start, self.bindings.len()), std::mem::take(&mut self.has_unseen_text))
    }

    pub fn leave(&mut self, outer: Outer) {
        for binding in self.bindings.drain(self.start..).rev() {
            self.newest[binding.name.index()] = binding.previous;
        }
        self.taken = self.taken.min(self.start);
        Outer(self.start, self.has_unseen_text) = outer;
    }

    pub fn note_unseen_text(&mut self) {
        self.has_unseen_text = true;
    }

    pub fn has_unseen_text(&self) -> bool {
        self.has_unseen_text
    }

    pub fn bind(&mut self, name: Symbol, entity: Entity, guard: Guard, span: Span) {
        if name == Symbol::EMPTY {
            return;
        }
        if name.index() >= self.newest.len() {
            self.newest.resize(name.index() + 1, None);
        }
        let previous = self.newest[name.index()].replace(self.bindings.len() as u32);
        self.bindings.push(Binding { name, entity, guard, span, previous });
    }

    /// Whether some scope has had more than [`MOST_RIVALS`] bindings of `name`.
    pub fn is_crowded(&self, name: Symbol) -> bool {
        !self.crowded.is_empty() && self.crowded.contains(&name)
    }

    /// Says whether the last binding has made `name` crowded.
    pub fn becomes_crowded(&mut self, name: Symbol) -> bool {
        self.named_here(name).nth(MOST_RIVALS).is_some() && self.crowded.insert(name)
    }

    /// The bindings of `name`, innermost first.
    pub fn named(&self, name: Symbol) -> impl Iterator<Item = &Binding> {
        self.chain(name, 0)
    }

    /// The bindings of `name` in the innermost scope. Of a crowded name, the newest.
    pub fn named_here(&self, name: Symbol) -> impl Iterator<Item = &Binding> {
        self.chain(name, self.start).take(MOST_RIVALS + 1)
    }

    fn chain(&self, name: Symbol, from: usize) -> impl Iterator<Item = &Binding> {
        let newest = self.newest.get(name.index()).copied().flatten();
        std::iter::successors(newest, |&index| self.bindings[index as usize].previous)
            .take_while(move |&index| index as usize >= from)
            .map(|index| &self.bindings[index as usize])
    }

    pub fn all(&self) -> &[Binding] {
        &self.bindings
    }

    /// What is in scope and was not returned by an earlier call.
    pub fn take_fresh(&mut self) -> Vec<Entity> {
        let from = std::mem::replace(&mut self.taken, self.bindings.len());
        self.bindings[from..].iter().map(|binding| binding.entity).collect()
    }
}

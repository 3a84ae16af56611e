//! Unknown types, each with the set of those that it may still be, and the rules that tie them together.

use glsl_opt_ir::{Symbol, Type};
use smallvec::SmallVec;

use super::overloads::{KINDS, converts, shapes};

/// A bit for each type of [`Terms::universe`].
pub type Types = u128;
pub type TermId = usize;

pub const ANY: Types = Types::MAX;
/// A struct of the host's, with the members that are selected from the term.
pub const HOST_STRUCT: Types = 1;
/// An array of the term's element.
pub const HOST_ARRAY: Types = 2;

#[derive(Default)]
pub struct Term {
    /// The term that it was merged into.
    parent: Option<TermId>,
    pub types: Types,
    /// What the source calls it. Nothing for the value of an operation.
    pub name: Option<Symbol>,
    pub members: Vec<(Symbol, TermId)>,
    /// What indexing it gives.
    pub element: Option<TermId>,
    /// The greatest constant index. `u32::MAX` if some index is not a constant.
    pub greatest_index: u32,
    rules: Vec<usize>,
}

/// It holds if, for some row, each term has one of the types in its column.
struct Rule {
    terms: SmallVec<[TermId; 4]>,
    rows: Vec<Types>,
}

pub struct Terms {
    pub universe: Vec<Type>,
    pub all: Vec<Term>,
    rules: Vec<Rule>,
    /// The earlier sets of those that were narrowed.
    trail: Vec<(TermId, Types)>,
}

impl Terms {
    pub fn new() -> Terms {
        let universe = [Type::Unknown; 2].into_iter().chain(KINDS.into_iter().flat_map(shapes)).collect();
        Terms { universe, all: Vec::new(), rules: Vec::new(), trail: Vec::new() }
    }

    /// The set of `ty` alone. It is empty if there are too many types.
    pub fn only(&mut self, ty: Type) -> Types {
        let index = self.universe.iter().position(|&other| other == ty).unwrap_or(self.universe.len());
        if index == self.universe.len() && index < Types::BITS as usize {
            self.universe.push(ty);
        }
        Types::checked_shl(1, index as u32).unwrap_or(0)
    }

    /// The types so far that pass `test`.
    pub fn such_that(&self, test: impl Fn(Type) -> bool) -> Types {
        self.universe.iter().enumerate().skip(2).filter(|(_, ty)| test(**ty)).map(|(index, _)| 1 << index).sum()
    }

    /// `ty`, and those that convert to it.
    pub fn convertible_to(&mut self, ty: Type) -> Types {
        self.only(ty) | self.such_that(|from| converts(from, ty))
    }

    pub fn add(&mut self, name: Option<Symbol>) -> TermId {
        self.all.push(Term { types: ANY, name, ..Term::default() });
        self.all.len() - 1
    }

    pub fn root(&self, mut term: TermId) -> TermId {
        while let Some(parent) = self.all[term].parent {
            term = parent;
        }
        term
    }

    pub fn get(&self, term: TermId) -> &Term {
        &self.all[self.root(term)]
    }

    pub fn get_mut(&mut self, term: TermId) -> &mut Term {
        let root = self.root(term);
        &mut self.all[root]
    }

    pub fn member(&mut self, base: TermId, name: Symbol) -> TermId {
        let known = self.get(base).members.iter().find(|member| member.0 == name).map(|member| member.1);
        known.unwrap_or_else(|| {
            let member = self.add(Some(name));
            self.get_mut(base).members.push((name, member));
            member
        })
    }

    pub fn element(&mut self, base: TermId) -> TermId {
        let element = self.get(base).element.unwrap_or_else(|| self.add(self.get(base).name));
        *self.get_mut(base).element.insert(element)
    }

    /// Makes them one type, and so their members and elements too.
    pub fn unify(&mut self, a: TermId, b: TermId) {
        let mut pairs = vec![(a, b)];
        while let Some((a, b)) = pairs.pop() {
            let (kept, merged) = (self.root(a).min(self.root(b)), self.root(a).max(self.root(b)));
            if kept == merged {
                continue;
            }
            let old = std::mem::replace(&mut self.all[merged], Term { parent: Some(kept), ..Term::default() });
            pairs.extend(old.members.iter().map(|&(name, member)| (self.member(kept, name), member)));
            pairs.extend(old.element.map(|element| (self.element(kept), element)));
            let term = &mut self.all[kept];
            (term.types, term.name) = (term.types & old.types, term.name.or(old.name));
            term.greatest_index = term.greatest_index.max(old.greatest_index);
        }
    }

    pub fn add_rule(&mut self, terms: &[TermId], rows: Vec<Types>) {
        self.rules.push(Rule { terms: terms.into(), rows });
    }

    /// Applies every rule, once all terms are unified. The error is a term that no type is left for.
    pub fn apply_rules(&mut self) -> Result<(), TermId> {
        for index in 0..self.rules.len() {
            self.rules[index].terms = self.rules[index].terms.iter().map(|&term| self.root(term)).collect();
            self.rules[index].terms.iter().for_each(|&term| self.all[term].rules.push(index));
        }
        match self.all.iter().position(|term| term.parent.is_none() && term.types == 0) {
            Some(term) => Err(term),
            None => self.propagate((0..self.rules.len()).rev().collect()),
        }
    }

    /// Narrows `term` to `types`, unless that leaves another without any.
    pub fn try_narrow(&mut self, term: TermId, types: Types) -> bool {
        let (term, mut work) = (self.root(term), Vec::new());
        self.trail.clear();
        let holds = self.narrow(term, types, &mut work).and_then(|()| self.propagate(work)).is_ok();
        if !holds {
            self.trail.drain(..).rev().for_each(|(term, types)| self.all[term].types = types);
        }
        holds
    }

    fn narrow(&mut self, id: TermId, types: Types, work: &mut Vec<usize>) -> Result<(), TermId> {
        let term = &mut self.all[id];
        if term.types & !types != 0 {
            self.trail.push((id, term.types));
            term.types &= types;
            work.extend(&term.rules);
        }
        if term.types == 0 { Err(id) } else { Ok(()) }
    }

    fn propagate(&mut self, mut work: Vec<usize>) -> Result<(), TermId> {
        while let Some(index) = work.pop() {
            let Rule { terms, rows } = &self.rules[index];
            let mut supported: SmallVec<[(TermId, Types); 4]> = terms.iter().map(|&term| (term, 0)).collect();
            for row in rows.chunks(terms.len()) {
                if row.iter().zip(terms).all(|(types, &term)| types & self.all[term].types != 0) {
                    supported.iter_mut().zip(row).for_each(|(all, types)| all.1 |= types);
                }
            }
            supported.into_iter().try_for_each(|(term, types)| self.narrow(term, types, &mut work))?;
        }
        Ok(())
    }
}

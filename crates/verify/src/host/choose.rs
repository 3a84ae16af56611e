//! Picking one type for each term, among those that its uses leave.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use super::constrain::{Call, Constraints, Typing};
use super::overloads::swizzle_named;
use super::terms::{ANY, HOST_ARRAY, HOST_STRUCT, Term, TermId, Terms, Types};
use super::{Guess, Host};

/// How deep the host's structs and arrays may nest.
const MAX_DEPTH: usize = 8;
/// How many other calls of a function each is set beside.
const SIBLINGS: usize = 32;

/// What to take where several types fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taste {
    Narrow,
    Wide,
    Matrices,
}

impl Taste {
    pub const ALL: [Taste; 3] = [Taste::Narrow, Taste::Wide, Taste::Matrices];
}

/// The host without its functions, and the result of each call of one.
pub fn choose(mut all: Constraints, taste: Taste) -> Result<(Host, FxHashMap<ExprId, Guess>), String> {
    let (module, terms) = (all.module, &mut all.terms);
    (0..terms.all.len()).for_each(|term| add_selection_rules(module, terms, term));
    terms.apply_rules().map_err(|term| no_type(module, terms.get(term)))?;
    // `.xy` is a swizzle wherever it can be.
    (0..terms.all.len()).for_each(|term| _ = terms.try_narrow(term, !HOST_STRUCT));
    let mut siblings = FxHashMap::default();
    for calls in all.calls.values().map(|(_, calls)| calls) {
        for call in calls {
            agree_with_siblings(terms, call, calls);
            siblings.insert(terms.root(call.result), (call, calls));
        }
    }
    // Many functions give what they take, so overloads with other results most likely have other parameters.
    for call in all.calls.values().flat_map(|(_, calls)| calls) {
        if let (Some(&Typing::Open(first)), result) = (call.arguments.first(), terms.get(call.result).types)
            && result.is_power_of_two()
            && result > HOST_ARRAY
        {
            terms.try_narrow(first, result);
        }
    }
    for term in 0..terms.all.len() {
        siblings.get(&term).into_iter().for_each(|(call, calls)| agree_with_siblings(terms, call, calls));
        settle(module, terms, term, taste)?;
    }

    let mut speller = Speller { module, terms, host: Host::default(), structs: FxHashMap::default() };
    let mut spell_all = |named: &FxHashMap<Symbol, TermId>| {
        let mut named: Vec<_> = named.iter().map(|(&name, &term)| (module[name].to_owned(), term)).collect();
        named.sort();
        named.into_iter().map(|(name, term)| Ok((name, speller.guess(term, 0)?))).collect::<Result<_, String>>()
    };
    let (types, variables) = (spell_all(&all.types)?, spell_all(&all.variables)?);
    let calls = all.calls.values().flat_map(|(_, calls)| calls);
    let results = calls.map(|call| Ok((call.expr, speller.guess(call.result, 0)?))).collect::<Result<_, String>>()?;
    let usages = all.calls.iter().map(|(key, (usage, _))| (key.clone(), usage.clone())).collect();
    Ok((Host { types, variables, usages, ..speller.host }, results))
}

fn no_type(module: &Module, term: &Term) -> String {
    match term.name {
        Some(name) => format!("no one type fits all uses of `{}`", &module[name]),
        None => "no types fit all uses of the names that it does not declare".into(),
    }
}

/// Ties a term to what is selected from it.
fn add_selection_rules(module: &Module, terms: &mut Terms, base: TermId) {
    let Term { members, element, greatest_index, .. } = &terms.all[base];
    let (members, element, greatest_index) = (members.clone(), *element, *greatest_index);
    let mut add = |part: TermId, own: Types, select: &dyn Fn(Type) -> Option<Type>| {
        let mut rows = vec![own, ANY];
        for index in 2..terms.universe.len() {
            if let Some(ty) = select(terms.universe[index]) {
                rows.extend([1 << index, if module.element_type(ty).is_unknown() { ANY } else { terms.only(ty) }]);
            }
        }
        terms.add_rule(&[base, part], rows);
    };
    for (name, member) in members {
        let swizzle = swizzle_named(&module[name]);
        add(member, HOST_STRUCT, &|ty| match ty {
            Type::Struct(id) => module[id].members.iter().find(|member| member.name == name).map(|member| member.ty),
            Type::Vector(kind, size) => {
                swizzle.filter(|it| it.mask() >> size == 0).map(|it| Type::vector(kind, it.lanes().len()))
            }
            _ => None,
        });
    }
    if let Some(element) = element {
        let is_in_range =
            |ty| greatest_index == u32::MAX || module.known_length(ty).is_none_or(|it| greatest_index < it);
        add(element, HOST_ARRAY, &|ty| module.indexed_type(ty).filter(|_| is_in_range(ty)));
    }
}

/// Calls whose arguments may have the same types should have the same result.
fn agree_with_siblings(terms: &mut Terms, call: &Call, calls: &[Call]) {
    let mut shared = terms.get(call.result).types;
    let mut types = |typing| match typing {
        Typing::Known(ty) => terms.only(ty),
        Typing::Open(term) => terms.get(term).types,
    };
    for other in calls.iter().take(SIBLINGS) {
        let results = shared & types(Typing::Open(other.result));
        if results != 0 && call.arguments.iter().zip(&other.arguments).all(|(&a, &b)| types(a) & types(b) != 0) {
            shared = results;
        }
    }
    terms.try_narrow(call.result, shared);
}

fn settle(module: &Module, terms: &mut Terms, id: TermId, taste: Taste) -> Result<(), String> {
    let term = &terms.all[id];
    if term.types.count_ones() <= 1 {
        return Ok(());
    }
    let is_matrix = term.name.is_some_and(|name| is_named_as_matrix(&module[name]));
    let taste = if is_matrix { Taste::Matrices } else { taste };
    let is_array = term.element.is_some() && (term.greatest_index == u32::MAX || taste == Taste::Narrow);
    let mut choices: Vec<usize> = (0..terms.universe.len()).filter(|index| term.types >> index & 1 == 1).collect();
    choices.sort_by_key(|&index| match 1 << index {
        HOST_ARRAY if is_array => (0, 0),
        HOST_ARRAY | HOST_STRUCT => (u8::MAX, 0),
        _ => rank(terms.universe[index], taste),
    });
    let is_settled = choices.into_iter().any(|index| terms.try_narrow(id, 1 << index));
    if is_settled { Ok(()) } else { Err(no_type(module, &terms.all[id])) }
}

fn is_named_as_matrix(name: &str) -> bool {
    name.to_ascii_lowercase().contains("matri") || name.ends_with("Mat")
}

/// The least is tried first.
fn rank(ty: Type, taste: Taste) -> (u8, usize) {
    let kind = match ty.scalar_kind() {
        Some(ScalarKind::Float) => 1,
        Some(ScalarKind::Int) => 2,
        Some(_) => 3,
        None => return (4, 0),
    };
    let shape = match (ty, taste) {
        (Type::Matrix { columns, rows, .. }, _) if columns != rows => 40,
        (Type::Matrix { columns, .. }, Taste::Matrices) => 4 - usize::from(columns),
        (Type::Matrix { columns, .. }, _) => 30 - usize::from(columns),
        (_, Taste::Wide) => 20 - ty.components(),
        _ => 10 + ty.components(),
    };
    (kind, shape)
}

struct Speller<'a> {
    module: &'a Module,
    terms: &'a Terms,
    host: Host,
    structs: FxHashMap<TermId, usize>,
}

impl Speller<'_> {
    fn guess(&mut self, id: TermId, depth: usize) -> Result<Guess, String> {
        let (module, id) = (self.module, self.terms.root(id));
        let term = self.terms.get(id);
        match (term.types, term.element) {
            _ if depth > MAX_DEPTH => Err(no_type(module, term)),
            (HOST_ARRAY, Some(element)) => Ok(Guess::Array(self.guess(element, depth + 1)?.into(), None)),
            (HOST_STRUCT, _) => self.structure(id, depth).map(Guess::Struct),
            (HOST_ARRAY, None) => Err(no_type(module, term)),
            (types, _) => Ok(Guess::of(module, self.terms.universe[types.trailing_zeros() as usize], &[])),
        }
    }

    fn structure(&mut self, id: TermId, depth: usize) -> Result<usize, String> {
        if let Some(&index) = self.structs.get(&id) {
            return Ok(index);
        }
        let (module, term) = (self.module, self.terms.get(id));
        let member = |&(name, member): &(Symbol, TermId)| Ok((module[name].into(), self.guess(member, depth + 1)?));
        let members = term.members.iter().map(member).collect::<Result<_, String>>()?;
        let is_type =
            |name| super::survey::declared_types(module).any(|ty| module.element_type(ty) == Type::Foreign(name));
        let name = match term.name {
            Some(name) if is_type(name) => module[name].into(),
            _ => format!("Struct{}", self.host.structs.len() + 1),
        };
        self.host.structs.push((name, members));
        self.structs.insert(id, self.host.structs.len() - 1);
        Ok(self.host.structs.len() - 1)
    }
}

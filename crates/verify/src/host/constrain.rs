//! What the uses of a host's names demand of their types.

use std::collections::BTreeMap;

use glsl_opt_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Usage;
use super::overloads::{Exactness, Overload, converts, overloads};
use super::survey::{Demand, Survey, declared_types, is_writable};
use super::terms::{ANY, HOST_ARRAY, TermId, Terms, Types};

/// A constructor with many unknown arguments has more ways to share out its components than are worth trying.
const MOST_ROWS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    Known(Type),
    Open(TermId),
}

/// A call of the host's function.
pub struct Call {
    pub expr: ExprId,
    pub arguments: SmallVec<[Typing; 4]>,
    pub result: TermId,
}

pub struct Constraints<'m> {
    pub module: &'m Module,
    pub terms: Terms,
    pub variables: FxHashMap<Symbol, TermId>,
    pub types: FxHashMap<Symbol, TermId>,
    pub calls: BTreeMap<(String, usize), (Usage, Vec<Call>)>,
    survey: &'m Survey,
    exactness: Exactness,
    function: Option<FuncId>,
    written: FxHashSet<VarId>,
}

pub fn constrain<'m>(module: &'m Module, survey: &'m Survey, exactness: Exactness) -> Result<Constraints<'m>, String> {
    let (terms, variables, types, calls, written) =
        (Terms::new(), FxHashMap::default(), FxHashMap::default(), BTreeMap::new(), FxHashSet::default());
    let mut all = Constraints { module, terms, variables, types, calls, survey, exactness, function: None, written };
    declared_types(module).filter(|&ty| ty != Type::Unknown).for_each(|ty| _ = all.typing_of(ty));
    module.variables.ids().for_each(|variable| _ = all.variable(variable));
    for tree in &survey.trees {
        all.function = tree.function;
        let value = all.expr(tree.root, !matches!(tree.demand, Demand::Nothing))?;
        match (tree.demand, tree.demanded_type(module)) {
            (Demand::Integer, _) => all.demand(value, |ty| ty.is_scalar() && ty.is_integer()),
            (_, Some(ty)) => all.pass(value, ty),
            _ => {}
        }
    }
    Ok(all)
}

/// The name under which the host is asked for the value of a node.
pub fn callee_name(module: &Module, op: Op) -> String {
    match op {
        Op::UnknownCall(name) => module[name].into(),
        Op::Text(text) => crate::contract::squeezed(&module[text].text),
        _ => String::new(),
    }
}

impl Typing {
    fn known(self) -> Option<Type> {
        if let Typing::Known(ty) = self { Some(ty) } else { None }
    }

    fn open(self) -> Option<TermId> {
        if let Typing::Open(term) = self { Some(term) } else { None }
    }
}

impl Constraints<'_> {
    fn typing_of(&mut self, ty: Type) -> Typing {
        match ty {
            Type::Foreign(name) => Typing::Open(*self.types.entry(name).or_insert_with(|| self.terms.add(Some(name)))),
            Type::Unknown => Typing::Open(self.terms.add(None)),
            Type::Array(id) if self.module.element_type(ty).is_unknown() => {
                let (element, array) = (self.typing_of(self.module[id].element).open(), self.terms.add(None));
                let term = self.terms.get_mut(array);
                (term.types, term.element) = (HOST_ARRAY, element);
                Typing::Open(array)
            }
            _ => Typing::Known(ty),
        }
    }

    fn variable(&mut self, id: VarId) -> Typing {
        match self.module[id] {
            Variable { ty: Type::Unknown, name, .. } => {
                Typing::Open(*self.variables.entry(name).or_insert_with(|| self.terms.add(Some(name))))
            }
            Variable { ty, .. } => self.typing_of(ty),
        }
    }

    fn demand(&mut self, value: Typing, test: impl Fn(Type) -> bool) {
        if let Typing::Open(term) = value {
            self.terms.get_mut(term).types &= self.terms.such_that(test);
        }
    }

    /// `value` goes to a place of type `ty`.
    fn pass(&mut self, value: Typing, ty: Type) {
        let place = self.typing_of(ty);
        self.assign(value, place);
    }

    fn assign(&mut self, value: Typing, place: Typing) {
        let may_convert = self.exactness != Exactness::Always;
        match (value, place) {
            (Typing::Open(a), Typing::Open(b)) => self.terms.unify(a, b),
            (Typing::Open(term), Typing::Known(ty)) => {
                let types = if may_convert { self.terms.convertible_to(ty) } else { self.terms.only(ty) };
                self.terms.get_mut(term).types &= types;
            }
            (Typing::Known(ty), Typing::Open(term)) => {
                let types = self.terms.only(ty) | self.terms.such_that(|to| may_convert && converts(ty, to));
                self.terms.get_mut(term).types &= types;
            }
            (Typing::Known(_), Typing::Known(_)) => {}
        }
    }

    fn expr(&mut self, expr: ExprId, is_used: bool) -> Result<Typing, String> {
        let (module, node) = (self.module, &self.module[expr]);
        let mut operands = SmallVec::<[Typing; 4]>::new();
        for (index, &operand) in node.operands.iter().enumerate() {
            let is_used = match node.op {
                Op::Comma => is_used && index == 1,
                Op::Parens => is_used,
                _ => true,
            };
            operands.push(self.expr(operand, is_used)?);
        }
        let typing = self.node(expr, &operands, is_used)?;
        let written = (0..node.operands.len()).filter(|&index| module.role(expr, index).writes());
        self.written.extend(written.filter_map(|index| module.root_variable(node.operands[index])));
        Ok(typing)
    }

    fn node(&mut self, expr: ExprId, operands: &[Typing], is_used: bool) -> Result<Typing, String> {
        let (module, node) = (self.module, &self.module[expr]);
        let are_alike = |a: Typing, b: Typing| ![a, b].iter().any(|it| it.known().is_some_and(Type::is_basic));
        Ok(match (node.op, operands) {
            (Op::Variable(variable), _) => self.variable(variable),
            (Op::Parens | Op::Comma, &[.., last]) => last,
            (Op::Construct, _) => self.construct(node.ty, operands),
            (Op::Assign(None), &[place, value]) => {
                self.assign(value, place);
                place
            }
            (Op::Call(function), _) => self.call(function, operands),
            _ if !module.element_type(node.ty).is_unknown() && operands.iter().all(|it| it.open().is_none()) => {
                Typing::Known(node.ty)
            }
            (Op::Field(_), _) => self.typing_of(node.ty),
            (Op::UnknownField(name), &[base]) => {
                let base = self.term(base);
                Typing::Open(self.terms.member(base, name))
            }
            (Op::Index, &[base, index]) => {
                self.demand(index, |ty| ty.is_scalar() && ty.is_integer());
                let constant = module.constant(node.operands[1]).and_then(Value::as_integer);
                self.element(base, constant.and_then(|index| index.try_into().ok()).unwrap_or(u32::MAX))
            }
            (Op::Length, &[base]) => {
                self.element(base, u32::MAX);
                Typing::Known(Type::INT)
            }
            (Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual), &[a, b]) if are_alike(a, b) => {
                self.assign(a, b);
                Typing::Known(Type::BOOL)
            }
            (Op::Select, &[condition, a, b]) if are_alike(a, b) => {
                self.pass(condition, Type::BOOL);
                self.assign(a, b);
                a
            }
            (Op::List, _) => return Err("it has an initializer list of unknown type".into()),
            _ => self.overloaded(expr, operands, is_used)?,
        })
    }

    fn term(&mut self, typing: Typing) -> TermId {
        typing.open().unwrap_or_else(|| {
            let term = self.terms.add(None);
            self.terms.get_mut(term).types = typing.known().map_or(ANY, |ty| self.terms.only(ty));
            term
        })
    }

    fn element(&mut self, base: Typing, index: u32) -> Typing {
        if let Some(element) = base.known().and_then(|ty| self.module.indexed_type(ty)) {
            return self.typing_of(element);
        }
        let base = self.term(base);
        self.terms.get_mut(base).greatest_index = self.terms.get(base).greatest_index.max(index);
        Typing::Open(self.terms.element(base))
    }

    fn call(&mut self, function: FuncId, arguments: &[Typing]) -> Typing {
        let module = self.module;
        arguments.iter().zip(&module[function].parameters).for_each(|(&it, &id)| self.pass(it, module[id].ty));
        self.typing_of(module[function].result)
    }

    fn construct(&mut self, ty: Type, operands: &[Typing]) -> Typing {
        let open: SmallVec<[TermId; 4]> = operands.iter().filter_map(|operand| operand.open()).collect();
        match ty {
            Type::Array(id) => operands.iter().for_each(|&operand| self.pass(operand, self.module[id].element)),
            Type::Struct(id) if !self.module.is_reference(ty) => {
                operands.iter().zip(&self.module[id].members).for_each(|(&it, member)| self.pass(it, member.ty));
            }
            _ if open.is_empty() || !ty.is_basic() => {}
            _ if operands.len() == 1 => self.demand(operands[0], |from| {
                from.is_scalar()
                    || from.is_matrix() && ty.is_matrix()
                    || from.is_vector() && from.components() >= ty.components()
            }),
            _ => {
                let sizes =
                    [1, 2, 3, 4].map(|size| self.terms.such_that(|it| !it.is_matrix() && it.components() == size));
                let mut rows = Vec::new();
                share_out(operands, ty.components(), &sizes, &mut Vec::new(), &mut rows);
                self.terms.add_rule(&open, rows);
            }
        }
        self.typing_of(ty)
    }

    fn overloaded(&mut self, expr: ExprId, operands: &[Typing], is_used: bool) -> Result<Typing, String> {
        let (module, op) = (self.module, self.module[expr].op);
        let known: SmallVec<[Option<Type>; 4]> = operands.iter().map(|operand| operand.known()).collect();
        let mut found =
            if matches!(op, Op::Text(_)) { Vec::new() } else { overloads(module, op, &known, self.function) };
        let compares = matches!(op, Op::Binary(op) if op.is_comparison());
        let is_exact = self.exactness == Exactness::Always || self.exactness == Exactness::InComparisons && compares;
        let is_resolved = known.iter().all(Option::is_some);
        if (is_exact || is_resolved) && found.iter().any(|it| it.takes_exactly(module, &known)) {
            found.retain(|it| it.takes_exactly(module, &known));
        }
        match found[..] {
            [] if matches!(op, Op::UnknownCall(_) | Op::Text(_)) => Ok(self.host_call(expr, operands, is_used)),
            [] => Err("an operator or a built-in function has operands that it does not take".into()),
            [Overload { op: Op::Call(function), .. }] => Ok(self.call(function, operands)),
            [Overload { result, .. }, ..] if is_resolved => Ok(self.typing_of(result)),
            _ => Ok(self.one_of(&found, operands, is_exact)),
        }
    }

    fn one_of(&mut self, found: &[Overload], operands: &[Typing], is_exact: bool) -> Typing {
        let (module, result, mut rows) = (self.module, self.terms.add(None), Vec::new());
        for overload in found {
            let open = overload.parameters.iter().enumerate().filter(|&(index, _)| operands[index].open().is_some());
            let columns = open.map(|(index, &ty)| (ty, !is_exact && !overload.writes(module, index)));
            rows.extend(columns.chain([(overload.result, false)]).map(|(ty, may_convert)| match may_convert {
                _ if module.element_type(ty).is_unknown() => ANY,
                true => self.terms.convertible_to(ty),
                false => self.terms.only(ty),
            }));
        }
        let terms: SmallVec<[TermId; 4]> = operands.iter().filter_map(|it| it.open()).chain([result]).collect();
        self.terms.add_rule(&terms, rows);
        Typing::Open(result)
    }

    fn host_call(&mut self, expr: ExprId, arguments: &[Typing], is_used: bool) -> Typing {
        let (module, node) = (self.module, &self.module[expr]);
        let name = if let Op::UnknownCall(name) = node.op { Some(name) } else { None };
        // A constructor gives its type.
        let result = name.and_then(|name| self.types.get(&name).copied()).unwrap_or_else(|| self.terms.add(name));
        let direction = |&argument: &ExprId| match module.root_variable(argument) {
            Some(id) if !is_writable(module, argument) || self.survey.loop_indices.contains(&id) => Direction::In,
            Some(id) if self.survey.blanks.contains(&id) && !self.written.contains(&id) => Direction::Out,
            Some(_) if !is_used => Direction::InOut,
            _ => Direction::In,
        };
        let own = Usage { has_result: is_used, directions: node.operands.iter().map(direction).collect() };
        let key = (callee_name(module, node.op), arguments.len());
        let (usage, calls) = self.calls.entry(key).or_insert_with(|| (own.clone(), Vec::new()));
        usage.has_result |= is_used;
        for (all, own) in usage.directions.iter_mut().zip(own.directions).filter(|(all, own)| **all != *own) {
            *all = if *all == Direction::In || own == Direction::In { Direction::In } else { Direction::InOut };
        }
        calls.push(Call { expr, arguments: arguments.into(), result });
        Typing::Open(result)
    }
}

/// Adds a row for each way in which the open ones among `operands` can give a constructor its `missing` components.
fn share_out(operands: &[Typing], missing: usize, sizes: &[Types; 4], row: &mut Vec<Types>, rows: &mut Vec<Types>) {
    match operands {
        [] if missing == 0 => rows.extend(&*row),
        [Typing::Known(ty), rest @ ..] if missing > rest.len() => {
            share_out(rest, missing.saturating_sub(ty.components()), sizes, row, rows);
        }
        [Typing::Open(_), rest @ ..] if missing > rest.len() => {
            let most_of_rest: usize = rest.iter().map(|it| it.known().map_or(4, Type::components)).sum();
            for size in missing.saturating_sub(most_of_rest).max(1)..=4 {
                if rows.len() < MOST_ROWS * (row.len() + 1) {
                    row.push(sizes[size - 1]);
                    share_out(rest, missing.saturating_sub(size), sizes, row, rows);
                    row.pop();
                }
            }
        }
        _ => {}
    }
}

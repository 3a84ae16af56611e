//! Giving a module the host's types. Each node that depended on one is checked and built again.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constrain::callee_name;
use super::overloads::{converts, overloads, swizzle_named};
use super::survey::{Demand, Survey, is_writable};
use super::{Guess, Host};

type Checked<T> = Result<T, String>;

/// For the original, `results` has those of the calls, and the host gains the functions that they need.
pub fn complete(
    host: Host,
    module: &Module,
    survey: &Survey,
    results: Option<&FxHashMap<ExprId, Guess>>,
) -> Checked<(Host, Module)> {
    let mut completer = Completer { host, module: module.clone(), results, structs: Vec::new(), function: None };
    completer.declarations()?;
    for tree in &survey.trees {
        completer.function = tree.function;
        completer.expr(tree.root)?;
        match (tree.demand, tree.demanded_type(&completer.module)) {
            (Demand::Integer, _) => completer.integer(tree.root)?,
            (_, Some(ty)) => completer.coerce(tree.root, ty)?,
            _ => {}
        }
    }
    Ok((completer.host, completer.module))
}

struct Completer<'a> {
    host: Host,
    module: Module,
    results: Option<&'a FxHashMap<ExprId, Guess>>,
    /// The host's.
    structs: Vec<Type>,
    function: Option<FuncId>,
}

impl Completer<'_> {
    fn declarations(&mut self) -> Checked<()> {
        let own_structs = self.module.structs.ids();
        for (name, members) in self.host.structs.clone() {
            let members = members.iter().map(|(name, guess)| self.member(name, guess)).collect::<Checked<_>>()?;
            let (name, kind) = (self.module.names.intern(&name), StructKind::Plain);
            let definition = Struct { name, kind, members, directives: Vec::new(), exposed: true, span: Span::NONE };
            self.structs.push(Type::Struct(self.module.structs.push(definition)));
        }
        for id in own_structs {
            for index in 0..self.module[id].members.len() {
                self.module[id].members[index].ty = self.resolved(self.module[id].members[index].ty)?;
            }
        }
        for id in self.module.functions.ids() {
            self.module[id].result = self.resolved(self.module[id].result)?;
        }
        for id in self.module.variables.ids() {
            if self.module[id].ty == Type::Unknown {
                let ty = self.type_of(&lookup(&self.host.variables, &self.module[self.module[id].name])?)?;
                (self.module[id].ty, self.module[id].precision) = (ty, self.precision(ty));
            } else {
                self.module[id].ty = self.resolved(self.module[id].ty)?;
            }
        }
        Ok(())
    }

    fn member(&mut self, name: &str, guess: &Guess) -> Checked<Member> {
        let (name, ty, qualifiers) = (self.module.names.intern(name), self.type_of(guess)?, Qualifiers::default());
        Ok(Member { name, ty, precision: self.precision(ty), qualifiers, pinned: true, span: Span::NONE })
    }

    fn precision(&self, ty: Type) -> Precision {
        if self.module.target.has_precision() && self.module.takes_precision(ty) {
            Precision::HIGH
        } else {
            Precision::NONE
        }
    }

    fn type_of(&mut self, guess: &Guess) -> Checked<Type> {
        Ok(match guess {
            Guess::Plain(ty) => self.resolved(*ty)?,
            Guess::Struct(index) => self.structs[*index],
            Guess::Declared(name) => {
                let mut named = self.module.structs.iter().filter(|(_, it)| self.module[it.name] == **name);
                Type::Struct(named.next().ok_or_else(|| format!("it lacks the struct `{name}`"))?.0)
            }
            Guess::Array(element, length) => {
                let element = self.type_of(element)?;
                self.module.array_type(element, length.map_or(ArraySize::Unsized, ArraySize::Fixed))
            }
        })
    }

    fn resolved(&mut self, ty: Type) -> Checked<Type> {
        match ty {
            Type::Foreign(name) => self.type_of(&lookup(&self.host.types, &self.module[name])?),
            Type::Array(id) => {
                let element = self.resolved(self.module[id].element)?;
                Ok(self.module.array_type(element, self.module[id].size))
            }
            _ => Ok(ty),
        }
    }

    /// Says whether the node was built again.
    fn expr(&mut self, expr: ExprId) -> Checked<bool> {
        let Expr { op, ty, operands, .. } = self.module[expr].clone();
        // Parameters and members may have gained a type.
        let mut is_stale = self.module.element_type(ty).is_unknown()
            || matches!((op, ty), (Op::Call(_), _) | (Op::Construct, Type::Struct(_)));
        for &operand in &operands {
            is_stale |= self.expr(operand)?;
        }
        if is_stale {
            let (op, ty) = self.meaning(expr, &operands)?;
            self.put(expr, op, &operands, ty);
        }
        Ok(is_stale)
    }

    fn put(&mut self, expr: ExprId, op: Op, operands: &[ExprId], ty: Type) {
        let node = self.module.add_expr(op, operands, ty);
        self.module.replace(expr, node);
    }

    fn meaning(&mut self, expr: ExprId, operands: &[ExprId]) -> Checked<(Op, Type)> {
        let (op, module) = (self.module[expr].op, &self.module);
        let types: SmallVec<[Type; 4]> = operands.iter().map(|&operand| module[operand].ty).collect();
        let ty = match (op, &types[..]) {
            (Op::Variable(variable), _) => module[variable].ty,
            (Op::Parens | Op::Comma, &[.., last]) => last,
            (Op::Swizzle(_), _) => module[expr].ty,
            (Op::Field(index), &[Type::Struct(id)]) => module[id].members[index as usize].ty,
            (Op::UnknownField(name), &[base]) => return self.selection(base, name),
            (Op::Length, _) => Type::INT,
            (Op::Index, &[base, _]) => {
                self.integer(operands[1])?;
                module.indexed_type(base).ok_or_else(|| format!("`{}` has no elements", module.describe_type(base)))?
            }
            (Op::Construct, _) => self.construct(self.module[expr].ty, operands)?,
            (Op::Assign(None), &[place, _]) => self.coerce(operands[1], place).map(|()| place)?,
            (Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual), &[a, _]) if !a.is_basic() => {
                self.coerce(operands[1], a).map(|()| Type::BOOL)?
            }
            (Op::Select, &[_, a, _]) if !a.is_basic() => {
                self.coerce(operands[0], Type::BOOL)?;
                self.coerce(operands[2], a).map(|()| a)?
            }
            _ => return self.overloaded(expr, operands, &types),
        };
        Ok((op, ty))
    }

    fn selection(&self, base: Type, name: Symbol) -> Checked<(Op, Type)> {
        let module = &self.module;
        let found = match base {
            Type::Struct(id) => {
                let mut members = (0..).zip(&module[id].members);
                members.find(|(_, member)| member.name == name).map(|(index, member)| (Op::Field(index), member.ty))
            }
            Type::Scalar(kind) | Type::Vector(kind, _) => swizzle_named(&module[name])
                .filter(|swizzle| swizzle.mask() >> base.components() == 0)
                .map(|swizzle| (Op::Swizzle(swizzle), Type::vector(kind, swizzle.lanes().len()))),
            _ => None,
        };
        found.ok_or_else(|| format!("`{}` has no member `{}`", module.describe_type(base), &module[name]))
    }

    fn construct(&mut self, ty: Type, operands: &[ExprId]) -> Checked<Type> {
        let ty = self.resolved(ty)?;
        let types: SmallVec<[Type; 4]> = operands.iter().map(|&operand| self.module[operand].ty).collect();
        let is_valid = match (ty, &types[..]) {
            (Type::Array(id), _) => {
                operands.iter().try_for_each(|&operand| self.coerce(operand, self.module[id].element))?;
                self.module.known_length(ty).is_none_or(|length| length as usize == operands.len())
            }
            (Type::Struct(id), _) if !self.module.is_reference(ty) => {
                let members: Vec<Type> = self.module[id].members.iter().map(|member| member.ty).collect();
                operands.iter().zip(&members).try_for_each(|(&operand, &ty)| self.coerce(operand, ty))?;
                members.len() == operands.len()
            }
            (_, [only]) if only.is_scalar() || only.is_matrix() && ty.is_matrix() || !only.is_basic() => true,
            _ => !ty.is_basic() || types.iter().map(|ty| ty.components()).sum::<usize>() >= ty.components(),
        };
        let refusal = || format!("`{}` cannot be made from `{}`", self.module.describe_type(ty), self.describe(&types));
        if is_valid { Ok(ty) } else { Err(refusal()) }
    }

    fn overloaded(&mut self, expr: ExprId, operands: &[ExprId], types: &[Type]) -> Checked<(Op, Type)> {
        let (module, op) = (&self.module, self.module[expr].op);
        let known: SmallVec<[Option<Type>; 4]> = types.iter().copied().map(Some).collect();
        let found = if matches!(op, Op::Text(_)) { Vec::new() } else { overloads(module, op, &known, self.function) };
        let Some(overload) = found.iter().find(|it| it.takes_exactly(module, &known)).or(found.first()) else {
            return match op {
                Op::UnknownCall(_) | Op::Text(_) => self.host_call(expr, operands, types),
                _ => Err(format!("an operator or a function does not take `{}`", self.describe(types))),
            };
        };
        for (index, (&operand, &ty)) in operands.iter().zip(&overload.parameters).enumerate() {
            match overload.writes(&self.module, index) {
                // A call converts what it writes by itself.
                true if matches!(overload.op, Op::Call(_)) && ty.is_basic() => {}
                true if !has_layout_of(&self.module, types[index], ty) => return Err(self.mismatch(types[index], ty)),
                true => {}
                false => self.coerce(operand, ty)?,
            }
        }
        Ok((overload.op, overload.result))
    }

    /// Each call gets a function of its own, which has no body.
    fn host_call(&mut self, expr: ExprId, operands: &[ExprId], types: &[Type]) -> Checked<(Op, Type)> {
        let op = self.module[expr].op;
        let key = (callee_name(&self.module, op), operands.len());
        let unknown = format!("it calls `{}({})`, which the original does not", key.0, self.describe(types));
        let usage = self.host.usages.get(&key).ok_or(&unknown)?.clone();
        let guesses: Vec<Guess> = types.iter().map(|&ty| Guess::of(&self.module, ty, &self.structs)).collect();
        let known = self.host.functions.entry(key.0).or_default();
        let result = match known.iter().find(|overload| overload.0 == guesses) {
            Some((_, result)) => result.clone(),
            None => {
                let own = self.results.and_then(|results| results.get(&expr)).ok_or(unknown)?;
                let result = if usage.has_result { own.clone() } else { Guess::Plain(Type::Void) };
                known.push((guesses, result.clone()));
                result
            }
        };
        let result = self.type_of(&result)?;
        let Op::UnknownCall(name) = op else { return Ok((op, result)) };
        let parameters = operands.iter().zip(usage.directions).map(|(&it, way)| self.parameter(it, way)).collect();
        let function = Function {
            name,
            parameters,
            result,
            result_precision: self.precision(result),
            qualifiers: Qualifiers::default(),
            body: Vec::new(),
            flags: FuncFlags::empty(),
            defaults: Defaults::default(),
            span: Span::NONE,
        };
        Ok((Op::Call(self.module.functions.push(function)), result))
    }

    fn parameter(&mut self, argument: ExprId, direction: Direction) -> VarId {
        let ty = self.module[argument].ty;
        // An integer that changed could keep a loop from ending.
        let stays = !is_writable(&self.module, argument)
            || self.module.type_contains(ty, &|part| matches!(part, Type::Opaque(_)))
            || direction == Direction::InOut && ty.is_integer();
        let storage = Storage::Parameter(if stays { Direction::In } else { direction });
        self.module.variables.push(Variable { storage, ..Variable::temporary(ty, self.precision(ty)) })
    }

    fn integer(&self, expr: ExprId) -> Checked<()> {
        let ty = self.module[expr].ty;
        if ty.is_scalar() && ty.is_integer() { Ok(()) } else { Err(self.mismatch(ty, Type::INT)) }
    }

    /// Where the target is in doubt, the second shader may count on conversions only if the original does.
    fn coerce(&mut self, expr: ExprId, to: Type) -> Checked<()> {
        let (from, target) = (self.module[expr].ty, &self.module.target);
        if has_layout_of(&self.module, from, to) {
            return Ok(());
        }
        self.host.converts |= self.results.is_some() && target.accepts(Feature::IntToFloat);
        if !(converts(from, to) && (self.host.converts || target.allows(Feature::IntToFloat))) {
            return Err(self.mismatch(from, to));
        }
        let inner = self.module.detach(expr);
        self.put(expr, Op::Construct, &[inner], to);
        Ok(())
    }

    fn mismatch(&self, found: Type, expected: Type) -> String {
        format!("it has `{}` where `{}` is needed", self.describe(&[found]), self.describe(&[expected]))
    }

    fn describe(&self, types: &[Type]) -> String {
        types.iter().map(|&ty| self.module.describe_type(ty)).collect::<Vec<_>>().join(", ")
    }
}

fn lookup(guesses: &std::collections::BTreeMap<String, Guess>, name: &str) -> Checked<Guess> {
    guesses.get(name).cloned().ok_or_else(|| format!("it leaves `{name}` undeclared, and the original does not"))
}

/// All arrays whose lengths only the host knows are laid out alike.
fn has_layout_of(module: &Module, a: Type, b: Type) -> bool {
    let (Type::Array(first), Type::Array(second)) = (a, b) else { return a == b };
    module.known_length(a) == module.known_length(b)
        && has_layout_of(module, module[first].element, module[second].element)
}

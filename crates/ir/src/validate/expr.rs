//! The rules of expressions.

use smallvec::SmallVec;

use super::{Checked, Validator, ensure};
use crate::*;

impl Validator<'_> {
    pub(super) fn value_of_type(&mut self, expr: ExprId, expected: Type) -> Checked {
        self.expr(expr)?;
        let (module, found) = (self.module, self.module[expr].ty);
        ensure(module.types_agree(found, expected), || {
            format!("expected `{}`, found `{}`", module.describe_type(expected), module.describe_type(found))
        })
    }

    pub(super) fn expr(&mut self, expr: ExprId) -> Checked {
        let node = &self.module[expr];
        ensure(!std::mem::replace(&mut self.is_in_tree[expr], true), || {
            format!("{} has two parents", self.describe(expr))
        })?;
        node.operands.iter().try_for_each(|&operand| self.expr(operand))?;
        self.node(expr)
    }

    fn node(&mut self, expr: ExprId) -> Checked {
        let node = &self.module[expr];
        let arity = self.arity(node.op).unwrap_or(node.operands.len());
        ensure(node.operands.len() == arity && self.is_well_typed(node), || {
            format!("{} is ill-typed", self.describe(expr))
        })?;
        let (facts, height) = self.module.derived_facts(node);
        ensure(node.facts.contains(facts) && node.height >= height, || {
            format!("{} understates its facts or its height", self.describe(expr))
        })?;
        match node.op {
            Op::Variable(variable) => self.variable_in_scope(variable)?,
            Op::Construct => self.type_in_scope(node.ty)?,
            Op::Index => ensure(self.is_in_range(node), || format!("{} is out of range", self.describe(expr)))?,
            Op::Call(function) => {
                self.functions[function].is_called = true;
                let name = &self.module[self.module[function].name];
                ensure(self.functions[function].is_declared, || format!("`{name}` is called before it is declared"))?;
            }
            _ => {}
        }
        // Without its overload, the roles of a built-in's arguments are guesses.
        let has_known_roles = !matches!((node.op, node.ty), (Op::Builtin(_), Type::Unknown));
        for (index, &operand) in node.operands.iter().enumerate() {
            if has_known_roles && matches!(self.module.role(expr, index), Role::Write | Role::ReadWrite) {
                ensure(self.is_writable(operand), || {
                    format!("{} writes to what cannot be written", self.describe(expr))
                })?;
            }
        }
        Ok(())
    }

    fn arity(&self, op: Op) -> Option<usize> {
        Some(match op {
            Op::Constant(_) | Op::Variable(_) | Op::Text(_) => 0,
            Op::Unary(_)
            | Op::Step(_)
            | Op::Swizzle(_)
            | Op::Field(_)
            | Op::UnknownField(_)
            | Op::Length
            | Op::Parens => 1,
            Op::Binary(_) | Op::Assign(_) | Op::Comma | Op::Index => 2,
            Op::Select => 3,
            Op::Call(function) => self.module[function].parameters.len(),
            Op::Construct | Op::Builtin(_) | Op::UnknownCall(_) | Op::List => return None,
        })
    }

    fn is_well_typed(&self, node: &Expr) -> bool {
        let (module, ty) = (self.module, node.ty);
        let types: SmallVec<[Type; 4]> = node.operands.iter().map(|&operand| module[operand].ty).collect();
        let agree = |a, b| module.types_agree(a, b);
        match (node.op, &types[..]) {
            (Op::Constant(id), _) => module[id].ty == ty && module[id].parts.len() == ty.components(),
            (Op::Variable(variable), _) => agree(module[variable].ty, ty),
            (Op::Call(function), _) => self.call_is_well_typed(&module[function], &types, ty),
            (Op::UnknownCall(_) | Op::UnknownField(_) | Op::List | Op::Text(_), _) => true,
            _ if types.iter().any(|ty| ty.is_unknown()) => true,
            (Op::Unary(UnaryOp::Not), &[operand]) => operand == Type::BOOL && agree(operand, ty),
            (Op::Unary(UnaryOp::Complement), &[operand]) => operand.is_integer() && agree(operand, ty),
            (Op::Unary(_) | Op::Step(_), &[operand]) => operand.is_numeric() && agree(operand, ty),
            (Op::Binary(op), &[left, right]) => self.binary_result(op, left, right).is_some_and(|it| agree(it, ty)),
            (Op::Assign(None), &[target, value]) => agree(target, value) && agree(target, ty),
            (Op::Assign(Some(op)), &[target, value]) => {
                self.binary_result(op, target, value).is_some_and(|it| agree(it, target)) && agree(target, ty)
            }
            (Op::Select, &[condition, a, b]) => condition == Type::BOOL && agree(a, b) && agree(a, ty),
            (Op::Comma, &[_, value]) | (Op::Parens, &[value]) => agree(value, ty),
            (Op::Swizzle(swizzle), &[base @ (Type::Scalar(kind) | Type::Vector(kind, _))]) => {
                swizzle.mask() >> base.components() == 0 && agree(Type::vector(kind, swizzle.lanes().len()), ty)
            }
            (Op::Field(index), &[Type::Struct(id)]) => {
                module[id].members.get(index as usize).is_some_and(|it| agree(it.ty, ty))
            }
            (Op::Index, &[base, index]) => {
                index.is_scalar() && index.is_integer() && module.indexed_type(base).is_some_and(|it| agree(it, ty))
            }
            (Op::Length, &[base]) => module.indexed_type(base).is_some() && agree(Type::INT, ty),
            (Op::Construct, _) => self.construction_is_well_typed(&types, ty),
            (Op::Builtin(builtin), _) => {
                builtin.overloads().iter().any(|signature| self.has_signature(signature, &types, ty))
            }
            _ => false,
        }
    }

    fn binary_result(&self, op: BinaryOp, left: Type, right: Type) -> Option<Type> {
        let is_valid = match op {
            BinaryOp::Equal | BinaryOp::NotEqual => self.module.types_agree(left, right),
            _ if self.module.is_reference(left) || self.module.is_reference(right) => return Some(Type::Unknown),
            _ if op.is_logical() => left == Type::BOOL && right == Type::BOOL,
            _ if op.is_comparison() => left == right && left.is_scalar() && left.is_numeric(),
            _ => op.takes_shapes(left, right) && (op.is_shift() || left.scalar_kind() == right.scalar_kind()),
        };
        is_valid.then(|| op.result_type(left, right))
    }

    fn call_is_well_typed(&self, function: &Function, arguments: &[Type], ty: Type) -> bool {
        let fits = |(&parameter, &argument): (&VarId, &Type)| {
            let parameter = &self.module[parameter];
            self.argument_fits(parameter.ty, argument, parameter.storage == Storage::Parameter(Direction::Out))
        };
        self.module.types_agree(function.result, ty) && function.parameters.iter().zip(arguments).all(fits)
    }

    fn has_signature(&self, signature: &Signature, arguments: &[Type], ty: Type) -> bool {
        let fits = |(index, &argument): (usize, &Type)| {
            let argument =
                if signature.array_of_four == Some(index) { self.module.element_type(argument) } else { argument };
            self.argument_fits(signature.parameters[index], argument, signature.roles[index] == Role::Write)
        };
        signature.parameters.len() == arguments.len()
            && self.module.types_agree(signature.result, ty)
            && arguments.iter().enumerate().all(fits)
    }

    /// An `out` argument is converted as it is copied back.
    fn argument_fits(&self, parameter: Type, argument: Type, is_out: bool) -> bool {
        let converted = argument.scalar_kind().filter(|_| is_out).map_or(parameter, |kind| parameter.with_kind(kind));
        self.module.types_agree(converted, argument)
    }

    fn construction_is_well_typed(&self, arguments: &[Type], ty: Type) -> bool {
        let module = self.module;
        let is_handle = |ty: Type| matches!(ty, Type::Opaque(_)) || module.is_reference(ty);
        let Some(&last) = arguments.last() else { return false };
        match ty {
            Type::Array(array) => {
                !matches!(module[array].size, ArraySize::Fixed(length) if length as usize != arguments.len())
                    && arguments.iter().all(|&argument| module.types_agree(argument, module[array].element))
            }
            _ if is_handle(ty) || ty.is_basic() && is_handle(last) => true,
            Type::Struct(id) => {
                module[id].members.len() == arguments.len()
                    && module[id].members.iter().zip(arguments).all(|(member, &it)| module.types_agree(member.ty, it))
            }
            _ if !ty.is_basic() || !arguments.iter().all(|argument| argument.is_basic()) => false,
            _ if ty.is_matrix() && arguments.iter().any(|argument| argument.is_matrix()) => arguments.len() == 1,
            _ => {
                let given: usize = arguments.iter().map(|argument| argument.components()).sum();
                (given == 1 || given >= ty.components()) && given - last.components() < ty.components()
            }
        }
    }

    fn is_in_range(&self, node: &Expr) -> bool {
        let index = self.module.constant(node.operands[1]).and_then(Value::as_integer);
        match (index, self.module.known_length(self.module[node.operands[0]].ty)) {
            (Some(index), Some(length)) => self.place.in_conditional || (0..length.into()).contains(&index),
            _ => true,
        }
    }

    fn is_writable(&self, expr: ExprId) -> bool {
        let node = &self.module[expr];
        match node.op {
            Op::Variable(variable) => {
                let Variable { storage, flags, .. } = self.module[variable];
                let is_fixed = flags.contains(VarFlags::CONST) || matches!(storage, Storage::Uniform | Storage::Input);
                !is_fixed || flags.contains(VarFlags::EXPOSED)
            }
            Op::Swizzle(swizzle) if swizzle.mask().count_ones() as usize != swizzle.lanes().len() => false,
            Op::Field(_) if self.module.is_reference(self.module[node.operands[0]].ty) => true,
            Op::Swizzle(_) | Op::Field(_) | Op::Index | Op::Parens => self.is_writable(node.operands[0]),
            op => matches!(op, Op::UnknownField(_) | Op::UnknownCall(_) | Op::Text(_)),
        }
    }

    pub(super) fn is_constant(&self, expr: ExprId) -> bool {
        self.module.first_run_time_part(expr, &[]).is_none()
    }

    fn describe(&self, expr: ExprId) -> String {
        let (module, node) = (self.module, &self.module[expr]);
        let operands: Vec<_> = node.operands.iter().map(|&operand| module.describe_type(module[operand].ty)).collect();
        let op = match node.op {
            Op::Variable(variable) => self.name(variable),
            op => format!("{op:?}"),
        };
        format!("{op}({}) -> {}", operands.join(", "), module.describe_type(node.ty))
    }
}

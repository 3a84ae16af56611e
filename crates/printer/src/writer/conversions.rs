//! Finds the conversions that the compiler makes by itself: `x*float(i)` as `x*i`, and `x*2.` as `x*2`.

use glsl_opt_ir::*;
use smallvec::SmallVec;

use super::Writer;
use crate::literal::Conversion;

impl Writer<'_> {
    /// The operand of `expr`, if that is a conversion which the surroundings repeat.
    pub(super) fn converted_operand(&self, expr: ExprId, conversion: Conversion) -> Option<ExprId> {
        let node = &self.module[expr];
        let (Op::Construct, &[operand]) = (node.op, &node.operands[..]) else { return None };
        let from = self.module[operand].ty;
        let kinds = (from.scalar_kind()?, node.ty.scalar_kind()?);
        let is_repeated = match conversion {
            Conversion::None => false,
            Conversion::Implicit => self.speller.literals.converts(kinds.0, kinds.1),
            // With only the storage extensions, a small type converts nowhere but in a constructor of its own.
            Conversion::Any => kinds.0.bits() >= 32 && kinds.1.bits() >= 32 && !from.is_matrix(),
        };
        (is_repeated && from.with_kind(kinds.1) == node.ty).then_some(operand)
    }

    /// The type of the text that is written for `expr` where implicit conversions apply.
    fn unconverted_type(&self, expr: ExprId) -> Type {
        if let Some(operand) = self.converted_operand(expr, Conversion::Implicit) {
            return self.module[operand].ty;
        }
        match (self.module.constant(expr), self.module[expr].ty) {
            (Some(value), Type::Scalar(kind)) => {
                match self.speller.literals.as_int(kind, value.parts[0], Conversion::Implicit) {
                    Some(_) => Type::INT,
                    None if kind == ScalarKind::Double => Type::Unknown,
                    None => value.ty,
                }
            }
            (_, ty) => ty,
        }
    }

    /// For two operands that are brought to one kind. One of them has to show it.
    pub(super) fn balanced(&self, left: ExprId, right: ExprId) -> (Conversion, Conversion) {
        let kind = |expr: ExprId| self.module[expr].ty.scalar_kind();
        if kind(left).is_none() || kind(left) != kind(right) || !self.module.target.allows(Feature::IntToFloat) {
            return (Conversion::None, Conversion::None);
        }
        let left_is_conversion = self.converted_operand(left, Conversion::Implicit).is_some();
        match left_is_conversion || self.unconverted_type(right) == self.module[right].ty {
            true => (Conversion::Implicit, Conversion::None),
            false => (Conversion::None, Conversion::Implicit),
        }
    }

    /// For a value that is stored in a `target`.
    pub(super) fn stored_in(&self, target: Type, value: ExprId) -> Conversion {
        let kind = target.scalar_kind();
        match kind.is_some() && kind == self.module[value].ty.scalar_kind() {
            true => Conversion::Implicit,
            false => Conversion::None,
        }
    }

    /// For a shift count or an index, which may be signed or not.
    pub(super) fn any_integer(&self, expr: ExprId) -> Conversion {
        match self.module.constant(expr) {
            Some(value) if value.ty == Type::UINT => Conversion::Any,
            _ => Conversion::None,
        }
    }

    /// For the arguments of a built-in: implicit, if the call still finds the same overload.
    pub(super) fn builtin_arguments(&self, builtin: Builtin, arguments: &[ExprId]) -> Conversion {
        let target = &self.module.target;
        if !target.allows(Feature::IntToFloat) || self.entities.extends_builtins {
            return Conversion::None;
        }
        let meant: SmallVec<[Type; 4]> = arguments.iter().map(|&argument| self.module[argument].ty).collect();
        let written: SmallVec<[Type; 4]> = arguments.iter().map(|&argument| self.unconverted_type(argument)).collect();
        let is_pure = (BuiltinEffects::SAMPLES | BuiltinEffects::DERIVATIVE).contains(builtin.effects());
        if meant == written || !is_pure || written.iter().any(|ty| ty.is_unknown()) {
            return Conversion::None;
        }
        let ranks_overloads = target.allows(Feature::IntToUint);
        let widened = |ty: &Type| if ty.is_float() { ty.with_kind(ScalarKind::Double) } else { *ty };
        let is_rival = |signature: &&Signature| {
            let parameters = &signature.parameters;
            parameters.len() == written.len()
                && written.iter().zip(parameters).all(|(&from, &to)| may_convert(from, to))
                && *parameters != meant
                && !(ranks_overloads && meant.iter().map(widened).eq(parameters.iter().copied()))
                && signature.is_available(target)
        };
        // With no float left among the arguments, compilers disagree on whether `float` beats `double`.
        let shows_float = written.iter().any(|ty| ty.is_float());
        match shows_float && !builtin.overloads().iter().any(|signature| is_rival(&signature)) {
            true => Conversion::Implicit,
            false => Conversion::None,
        }
    }
}

/// Whether some compiler might pass `from` as `to`.
fn may_convert(from: Type, to: Type) -> bool {
    match (from.scalar_kind(), to.scalar_kind()) {
        (Some(narrow), Some(wide)) if narrow != ScalarKind::Bool => narrow <= wide && from.with_kind(wide) == to,
        _ => from == to,
    }
}

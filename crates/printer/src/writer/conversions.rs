//! Finds the conversions that the compiler makes by itself: `x*float(i)` as `x*i`, and `x*2.` as `x*2`.

use glsl_opt_ir::*;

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

    /// `v`, if `conversion` is `int(v.x)`. A scalar's constructor takes the first component (GLSL 4.60, 5.4.1).
    pub(super) fn uncut(&self, conversion: &Expr, operand: ExprId) -> Option<ExprId> {
        let (module, cut) = (self.module, &self.module[operand]);
        let is_first = matches!(cut.op, Op::Swizzle(swizzle) if swizzle.lanes() == [0]);
        let whole = *cut.operands.first().filter(|_| is_first && conversion.ty.is_scalar() && !self.options.pretty)?;
        // Other invocations may be writing the other components.
        let is_shared = module.any_node(whole, &mut |node| {
            matches!(node.op, Op::Variable(id) if module[id].storage == Storage::Memory) || module.is_reference(node.ty)
        });
        (module[whole].ty.is_vector() && !is_shared && forms::may_construct(module, conversion.ty, &[whole]))
            .then_some(whole)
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

    pub(super) fn shift_count(&self, shifted: ExprId, count: ExprId) -> Conversion {
        let is_signed = self.module[shifted].ty.scalar_kind().is_some_and(ScalarKind::is_signed_integer);
        if is_signed || self.module.target.allows(Feature::MixedShift) {
            self.any_integer(count)
        } else {
            Conversion::None
        }
    }

    /// For an index or a value in a layout, which may be signed or not.
    pub(super) fn any_integer(&self, expr: ExprId) -> Conversion {
        match self.module.constant(expr) {
            Some(value) if value.ty == Type::UINT => Conversion::Any,
            _ => Conversion::None,
        }
    }

    /// For the arguments of a built-in: implicit, if the source has a call of just that form.
    pub(super) fn builtin_arguments(&self, builtin: Builtin, arguments: &[ExprId]) -> Conversion {
        let calls = &self.module.converting_calls;
        let written = arguments.iter().map(|&argument| self.unconverted_type(argument));
        let meant = arguments.iter().map(|&argument| self.module[argument].ty);
        match !calls.is_empty()
            && !self.entities.extends_builtins
            && calls.contains(&(builtin, written.chain(meant).collect()))
        {
            true => Conversion::Implicit,
            false => Conversion::None,
        }
    }
}

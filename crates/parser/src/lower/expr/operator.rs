//! Unary, binary, assignment and selection operators.

use glsl_opt_ir::*;

use super::conversion::Conversions;
use crate::lower::Lowerer;
use crate::lower::unseen::extension::Reach;
use crate::syntax::ast;

impl Lowerer<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: &ast::Expr, span: Span) -> ExprId {
        let operand = self.expr(operand);
        let ty = self.module[operand].ty;
        match op {
            _ if ty.is_unknown() => {}
            UnaryOp::Plus if ty.is_numeric() => return operand,
            UnaryOp::Negate if ty.is_numeric() => {
                if let Some(value) = self.module.constant(operand).and_then(|value| eval::unary(op, value)) {
                    return self.literal(value, span);
                }
            }
            UnaryOp::Not if ty == Type::BOOL => {}
            UnaryOp::Complement if ty.is_integer() => self.require(Feature::IntegerOperators.since(), span, "`~`"),
            _ => return self.bad_operand(op.symbol(), ty, span),
        }
        self.operation(Op::Unary(op), &[operand], ty, span)
    }

    pub fn step(&mut self, op: StepOp, operand: &ast::Expr, span: Span) -> ExprId {
        let operand = self.expr(operand);
        let ty = self.module[operand].ty;
        if !ty.is_numeric() && !ty.is_unknown() {
            let increments = matches!(op, StepOp::PreIncrement | StepOp::PostIncrement);
            return self.bad_operand(if increments { "++" } else { "--" }, ty, span);
        }
        self.require_writable(operand);
        self.operation(Op::Step(op), &[operand], ty, span)
    }

    fn bad_operand(&mut self, symbol: &str, ty: Type, span: Span) -> ExprId {
        self.faulty(Diagnostic::error(span, format!("`{symbol}` cannot be applied to `{}`", self.type_name(ty))))
    }

    pub fn binary(&mut self, op: BinaryOp, operands: [ExprId; 2], span: Span) -> ExprId {
        if self.any_unknown(&operands) {
            return self.node(Op::Binary(op), &operands, Type::Unknown, span);
        }
        let types = operands.map(|operand| self.module[operand].ty);
        if let Some(ty) = self.address_arithmetic(op, types) {
            return self.node(Op::Binary(op), &operands, ty, span);
        }
        let Some([left, right]) = self.operand_types(self.conversions, op, types) else {
            return self.bad_operands(op, "", operands, span);
        };
        self.require_operator(op, left, span);
        if matches!(left, Type::Array(_)) {
            operands.into_iter().for_each(|operand| self.require_size(operand, "compared"));
        }
        let operands = [self.convert(operands[0], left), self.convert(operands[1], right)];
        self.node(Op::Binary(op), &operands, op.result_type(left, right), span)
    }

    /// The type of a sum or difference with a buffer reference in it.
    fn address_arithmetic(&self, op: BinaryOp, [left, right]: [Type; 2]) -> Option<Type> {
        match (op, self.module.is_reference(left), self.module.is_reference(right)) {
            (BinaryOp::Add | BinaryOp::Subtract, true, false) => right.is_integer().then_some(left),
            (BinaryOp::Add, false, true) => left.is_integer().then_some(right),
            (BinaryOp::Subtract, true, true) => Some(Type::Scalar(ScalarKind::Int64)),
            _ => None,
        }
    }

    /// The types that the operands are converted to, if the operator takes them.
    fn operand_types(&self, conversions: Conversions, op: BinaryOp, [left, right]: [Type; 2]) -> Option<[Type; 2]> {
        if op.is_logical() {
            return (left == Type::BOOL && right == Type::BOOL).then_some([left, right]);
        }
        if op.is_comparison() {
            let ty = self.common_type(conversions, left, right)?;
            let is_comparable = match op {
                BinaryOp::Equal | BinaryOp::NotEqual => ty != Type::Void && self.can_be_copied(ty),
                _ => ty.is_scalar() && ty.is_numeric(),
            };
            return is_comparable.then_some([ty, ty]);
        }
        if !op.takes_shapes(left, right) {
            return None;
        }
        if op.is_shift() {
            return Some([left, right]);
        }
        conversions.common_kind(left, right).map(|kind| [left.with_kind(kind), right.with_kind(kind)])
    }

    /// Handles are values only with bindless textures and ray tracing.
    pub fn can_be_copied(&self, ty: Type) -> bool {
        let frees_handles = |name: &String| name.contains("bindless") || name.contains("_ray_");
        ty.is_basic()
            || !self.holds_opaque(ty)
            || self.may_reach(Reach::Anything)
            || self.module.target.extensions.iter().any(frees_handles)
    }

    fn require_operator(&mut self, op: BinaryOp, left: Type, span: Span) {
        if op.needs_integers() && !self.module.target.accepts(Feature::IntegerOperators) {
            self.require(Feature::IntegerOperators.since(), span, &format!("the operator `{}`", op.symbol()));
        }
        if matches!(left, Type::Array(_)) {
            self.require(Feature::ArrayValues.since(), span, "comparison of arrays");
        }
    }

    fn bad_operands(&mut self, op: BinaryOp, suffix: &str, operands: [ExprId; 2], span: Span) -> ExprId {
        let types = operands.map(|operand| self.module[operand].ty);
        let [left, right] = types.map(|ty| self.type_name(ty));
        let message = format!("`{}{suffix}` cannot be applied to `{left}` and `{right}`", op.symbol());
        let mut error = Diagnostic::error(span, message);
        let fits = |conversions| self.operand_types(conversions, op, types).is_some();
        if fits(Conversions::All) && !fits(self.conversions) {
            error = self.with_literal_hint(self.with_conversion_note(error), &operands);
        } else if op == BinaryOp::Remainder && types[0].is_float() {
            error = error.with_note("for floating-point values, call `mod`");
        } else if op.is_comparison() && types[0].is_vector() && types[0] == types[1] {
            error = error.with_note("vectors are compared by `lessThan`, `greaterThan` and their like");
        }
        self.faulty(error)
    }

    pub fn assignment(&mut self, op: Option<BinaryOp>, [target, value]: [ExprId; 2], span: Span) -> ExprId {
        let types = [target, value].map(|operand| self.module[operand].ty);
        let ty = types[0];
        self.require_writable(target);
        let value = match op {
            None => {
                if matches!(ty, Type::Array(_)) {
                    self.require(Feature::ArrayValues.since(), span, "assignment of arrays");
                    [target, value].into_iter().for_each(|side| self.require_size(side, "assigned"));
                }
                self.coerce(value, ty)
            }
            Some(op) if self.any_unknown(&[target, value]) || self.address_arithmetic(op, types) == Some(ty) => value,
            Some(op) => match self.operand_types(self.conversions, op, types) {
                Some([left, right]) if left == ty && op.result_type(left, right) == ty => {
                    self.require_operator(op, ty, span);
                    self.convert(value, right)
                }
                _ => return self.bad_operands(op, "=", [target, value], span),
            },
        };
        if let Op::Variable(variable) = self.module[target].op {
            self.keep_constant_address(variable, value);
        }
        self.node(Op::Assign(op), &[target, value], ty, span)
    }

    pub fn select(&mut self, [condition, a, b]: [ExprId; 3], span: Span) -> ExprId {
        let condition = self.coerce(condition, Type::BOOL);
        let (left, right) = (self.module[a].ty, self.module[b].ty);
        let Some(ty) = self.common_type(self.conversions, left, right) else {
            let error = Diagnostic::error(span, "the two sides of `?:` have different types")
                .with_label(self.module[a].span, format!("this is `{}`", self.type_name(left)))
                .with_label(self.module[b].span, format!("this is `{}`", self.type_name(right)));
            let converts_later = self.common_type(Conversions::All, left, right).is_some();
            return self.faulty(if converts_later { self.with_conversion_note(error) } else { error });
        };
        if matches!(ty, Type::Array(_)) {
            self.require(Feature::ArrayValues.since(), span, "`?:` on arrays");
        }
        let operands = [condition, self.convert(a, ty), self.convert(b, ty)];
        self.operation(Op::Select, &operands, ty, span)
    }
}

//! What a rule can ask about trees, and how it builds new ones.

use glsl_opt_ir::{BinaryOp, Builtin, ExprId, Facts, Feature, Op, Role, Scalar, Type, UnaryOp, Value};
use smallvec::SmallVec;

use crate::cost::{is_costly, is_operation};
use crate::edit::{Change, Edit};
use crate::hardware::instructions;

const OPERATION_COST: i32 = 1000;
const INSTRUCTION_COST: i32 = 50;

/// `Some` if the condition holds, so that `?` ends a rule that does not apply.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Edit<'_> {
    pub fn allows(&self, feature: Feature) -> bool {
        self.module.target.allows(feature)
    }

    /// The operands of `expr`, if it is an `op` on known types.
    pub fn operands<const N: usize>(&self, expr: ExprId, op: Op) -> Option<[ExprId; N]> {
        require(self[expr].op == op)?;
        let operands: [ExprId; N] = self[expr].operands[..].try_into().ok()?;
        operands.iter().all(|&operand| !self[operand].ty.is_unknown()).then_some(operands)
    }

    pub fn unary(&self, expr: ExprId, op: UnaryOp) -> Option<ExprId> {
        self.operands(expr, Op::Unary(op)).map(|[operand]| operand)
    }

    pub fn binary(&self, expr: ExprId, op: BinaryOp) -> Option<[ExprId; 2]> {
        self.any_binary(expr).filter(|&(own, ..)| own == op).map(|(_, left, right)| [left, right])
    }

    pub fn any_binary(&self, expr: ExprId) -> Option<(BinaryOp, ExprId, ExprId)> {
        let Op::Binary(op) = self[expr].op else { return None };
        let &[left, right] = &self[expr].operands[..] else { return None };
        (!self[left].ty.is_unknown() && !self[right].ty.is_unknown()).then_some((op, left, right))
    }

    pub fn call<const N: usize>(&self, expr: ExprId, builtin: Builtin) -> Option<[ExprId; N]> {
        self.operands(expr, Op::Builtin(builtin))
    }

    pub fn constant(&self, expr: ExprId) -> Option<&Value> {
        self.module.constant(expr)
    }

    /// The number in every component of a constant.
    pub fn number(&self, expr: ExprId) -> Option<f64> {
        self.constant(expr)?.as_splat().map(Scalar::as_f64)
    }

    pub fn is(&self, expr: ExprId, number: f64) -> bool {
        self.constant(expr).is_some_and(|value| value.is_all(number))
    }

    pub fn truth(&self, expr: ExprId) -> Option<bool> {
        self.constant(expr)?.as_bool()
    }

    /// Whether `left op right` works on each component by itself, unlike a product with a matrix.
    pub fn is_componentwise(&self, op: BinaryOp, left: ExprId, right: ExprId) -> bool {
        let (left, right) = (self[left].ty, self[right].ty);
        op != BinaryOp::Multiply || left.is_scalar() || right.is_scalar() || left.is_vector() && right.is_vector()
    }

    pub fn is_pure(&self, expr: ExprId) -> bool {
        self.context.effects.is_pure(self.module, expr)
    }

    /// Whether both give the same value, so that one evaluation can serve for both.
    pub fn same(&self, a: ExprId, b: ExprId) -> bool {
        self.module.same_value(a, b) && self.is_pure(a)
    }

    /// Whether the order in which the two are evaluated does not matter.
    pub fn commute(&self, a: ExprId, b: ExprId) -> bool {
        let effects = |expr| self.context.effects.of_expr(self.module, expr);
        self.is_pure(a) && self.is_pure(b) || !effects(a).conflicts_with(&effects(b))
    }

    pub fn len(&self, expr: ExprId) -> i32 {
        self.context.expr_len(self.module, expr)
    }

    /// What the level's cost model charges for a tree. For speed, operations count first, then the instructions
    /// that they take, then bytes.
    pub fn cost(&self, expr: ExprId) -> i32 {
        self.len(expr) + self.work(expr)
    }

    fn work(&self, expr: ExprId) -> i32 {
        let node = &self[expr];
        if !self.context.for_speed() && !node.facts.intersects(Facts::CALLS | Facts::BUILT_IN) {
            return 0;
        }
        let own = match node.op {
            op if !self.context.for_speed() => OPERATION_COST * i32::from(is_costly(op)),
            Op::Construct => OPERATION_COST,
            op if is_operation(op) => OPERATION_COST + INSTRUCTION_COST * instructions(self.module, expr),
            _ => 0,
        };
        own + node.operands.iter().map(|&operand| self.work(operand)).sum::<i32>()
    }

    /// What `vec3()` costs.
    pub fn constructor_cost(&self) -> i32 {
        6 + if self.context.for_speed() { OPERATION_COST } else { 0 }
    }

    pub fn add_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.module.add_binary(op, left, right)
    }

    pub fn add_select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.module.add_expr(Op::Select, &[condition, then, otherwise], self[then].ty)
    }

    /// `target=value`, as `target+=rest` where `value` is `target+rest`.
    pub fn add_store(&mut self, target: ExprId, value: ExprId) -> ExprId {
        match self.update_of(target, value) {
            Some((op, rest)) => self.module.add_expr(Op::Assign(Some(op)), &[target, rest], self[target].ty),
            None => self.module.add_assign(target, value),
        }
    }

    /// The operator and the other operand, if `value` is `target op rest` or the same.
    pub fn update_of(&self, target: ExprId, value: ExprId) -> Option<(BinaryOp, ExprId)> {
        use BinaryOp::*;
        let (op, left, right) = self.any_binary(value).filter(|(op, ..)| !op.is_comparison() && !op.is_logical())?;
        let commutes = matches!(op, Add | Multiply | BitAnd | BitOr | BitXor) && self.is_componentwise(op, left, right);
        let rest =
            if self.same(target, left) { right } else { (commutes && self.same(target, right)).then_some(left)? };
        (self.commute(target, rest) && (rest == right || self.keeps_sums(Change::Reshapes, value)))
            .then_some((op, rest))
    }

    /// A constant with `number` in every component.
    pub fn add_number(&mut self, ty: Type, number: u8) -> Option<ExprId> {
        Some(self.module.add_constant(Value::splat(ty, Scalar::of(ty.scalar_kind()?, number))))
    }

    /// A call, if the target has that overload and nothing hides it.
    pub fn add_call(&mut self, builtin: Builtin, arguments: &[ExprId]) -> Option<ExprId> {
        require(self.role != Role::Constant || self.allows(Feature::ConstantBuiltinCalls))?;
        let types: SmallVec<[Type; 4]> = arguments.iter().map(|&argument| self[argument].ty).collect();
        let result = builtin.allowed_call(&self.module.target, &types)?;
        let is_reserved = |name| self.module.reserved_names.contains(&name);
        require(!self.module.is_hidden(builtin) && !self.module.names.get(builtin.name()).is_some_and(is_reserved))?;
        Some(self.module.add_expr(Op::Builtin(builtin), arguments, result))
    }

    /// `expr` as a `ty`: itself, or a scalar in every component of a vector.
    pub fn widen(&mut self, expr: ExprId, ty: Type) -> Option<ExprId> {
        match (self[expr].ty, ty) {
            (own, _) if own == ty => Some(expr),
            (Type::Scalar(own), Type::Vector(kind, _)) if own == kind => Some(match self.constant(expr) {
                Some(value) => self.module.add_constant(Value::splat(ty, value.parts[0])),
                None => self.module.add_expr(Op::Construct, &[expr], ty),
            }),
            _ => None,
        }
    }
}

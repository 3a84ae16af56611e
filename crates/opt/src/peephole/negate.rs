//! The negative of a number and the opposite of a condition, where they cost nothing.

use glsl_opt_ir::BinaryOp::*;
use glsl_opt_ir::{ExprId, Op, Type, UnaryOp, Value, eval};

use super::{Edit, require};

/// How far into a chain of operators these look, which keeps time linear.
const REACH: u32 = 6;

impl Edit<'_> {
    /// `-expr`, made by taking a minus sign out of it.
    pub fn without_sign(&mut self, expr: ExprId) -> Option<ExprId> {
        self.without_sign_within(expr, REACH)
    }

    fn without_sign_within(&mut self, expr: ExprId, reach: u32) -> Option<ExprId> {
        match self[expr].op {
            Op::Unary(UnaryOp::Negate) => self.unary(expr, UnaryOp::Negate),
            Op::Constant(constant) => {
                let sizes = || self.module[constant].parts.iter().map(|part| part.as_f64());
                require(sizes().all(|size| size <= 0.0) && sizes().any(|size| size < 0.0))?;
                // The least integer is its own negative.
                let positive = negative_of(&self.module[constant])?;
                require(positive.parts.iter().all(|part| part.as_f64() >= 0.0))?;
                Some(self.module.add_constant(positive))
            }
            Op::Binary(op) if reach > 0 && self.passes_sign(expr) => {
                let [left, right] = self.binary(expr, op)?;
                if let Some(right) = self.without_sign_within(right, reach - 1) {
                    return Some(self.add_binary(op, left, right));
                }
                let left = self.without_sign_within(left, reach - 1)?;
                Some(self.add_binary(op, left, right))
            }
            _ => None,
        }
    }

    /// Whether negating either operand negates `expr`.
    pub fn passes_sign(&self, expr: ExprId) -> bool {
        self[expr].op == Op::Binary(Multiply) || self[expr].op == Op::Binary(Divide) && self[expr].ty.is_float()
    }

    /// `-expr` without another operation: a sign goes, a constant changes, or a difference turns around.
    pub fn negative_for_free(&mut self, expr: ExprId) -> Option<ExprId> {
        self.without_sign(expr).or_else(|| self.turned_within(expr, REACH))
    }

    fn turned_within(&mut self, expr: ExprId, reach: u32) -> Option<ExprId> {
        let (op, left, right) = self.any_binary(expr).filter(|_| reach > 0)?;
        match op {
            Subtract => self.commute(left, right).then(|| self.add_binary(Subtract, right, left)),
            _ if !self.passes_sign(expr) => None,
            _ => match self.turned_within(right, reach - 1) {
                Some(right) => Some(self.add_binary(op, left, right)),
                None => self.turned_within(left, reach - 1).map(|left| self.add_binary(op, left, right)),
            },
        }
    }

    /// `!condition`.
    pub fn opposite(&mut self, condition: ExprId) -> ExprId {
        self.opposite_for_free(condition).unwrap_or_else(|| self.module.add_unary(UnaryOp::Not, condition))
    }

    /// `!condition` without another operation. An ordering of floats has none but under `--fast-math`, because of NaN.
    pub fn opposite_for_free(&mut self, condition: ExprId) -> Option<ExprId> {
        self.opposite_within(condition, REACH)
    }

    /// `!condition`, if that is the simpler one to test.
    pub fn shorter_opposite(&mut self, condition: ExprId) -> Option<ExprId> {
        require(matches!(self[condition].op, Op::Unary(_) | Op::Binary(LessEqual | GreaterEqual)))?;
        self.opposite_for_free(condition)
    }

    fn opposite_within(&mut self, condition: ExprId, reach: u32) -> Option<ExprId> {
        require(self[condition].ty == Type::BOOL && reach > 0)?;
        if let Some(inner) = self.unary(condition, UnaryOp::Not) {
            return Some(inner);
        }
        let (op, left, right) = self.any_binary(condition)?;
        let opposite = match op {
            And | Or => {
                let (free_left, free_right) =
                    (self.opposite_within(left, reach - 1), self.opposite_within(right, reach - 1));
                return Some(self.add_binary(if op == And { Or } else { And }, free_left?, free_right?));
            }
            Equal => NotEqual,
            NotEqual | Xor => Equal,
            _ if !self.may_round(left) => return None,
            Less => GreaterEqual,
            LessEqual => Greater,
            Greater => LessEqual,
            GreaterEqual => Less,
            _ => return None,
        };
        Some(self.add_binary(opposite, left, right))
    }
}

/// `-value`, with zeros left positive, which is shorter.
pub fn negative_of(value: &Value) -> Option<Value> {
    eval::binary(Subtract, &Value::zero(value.ty)?, value)
}

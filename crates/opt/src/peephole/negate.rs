//! The negative of a number and the opposite of a condition, where they cost nothing.

use glsl_opt_ir::BinaryOp::*;
use glsl_opt_ir::{ExprId, Op, Type, UnaryOp, Value, eval};

use super::require;
use crate::edit::{Change, Edit};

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
            Op::Constant(_) if !self.has_signed_zero(expr) => self.positive_constant(expr),
            Op::Binary(op) if reach > 0 && self.passes_sign(expr) => {
                let [left, right] = self.binary(expr, op)?;
                let factor = (op == Multiply).then(|| self.positive_constant(right)).flatten();
                if let Some(right) = factor.or_else(|| self.without_sign_within(right, reach - 1)) {
                    return Some(self.add_binary(op, left, right));
                }
                let factor = (op == Multiply).then(|| self.positive_constant(left)).flatten();
                let left = factor.or_else(|| self.without_sign_within(left, reach - 1))?;
                Some(self.add_binary(op, left, right))
            }
            _ => None,
        }
    }

    /// The same for a term of a sum, where the sign of a constant zero is free.
    pub fn term_without_sign(&mut self, term: ExprId) -> Option<ExprId> {
        self.positive_constant(term).or_else(|| self.without_sign(term))
    }

    /// Whether [`negative_constant`](Self::negative_constant) is off by the sign of a zero that matters.
    pub fn has_signed_zero(&self, expr: ExprId) -> bool {
        let has_zero = |value: &Value| value.parts.iter().any(|part| part.as_f64() == 0.0);
        self.constant(expr).is_some_and(has_zero) && !self.permits(Change::Rounds, expr)
    }

    /// `-expr` for a constant, with zeros left positive, which is shorter.
    pub fn negative_constant(&mut self, expr: ExprId) -> Option<ExprId> {
        let negative = eval::binary(Subtract, &Value::zero(self[expr].ty)?, self.constant(expr)?)?;
        Some(self.module.add_constant(negative))
    }

    fn positive_constant(&mut self, expr: ExprId) -> Option<ExprId> {
        let sizes = self.constant(expr)?.parts.iter().map(|part| part.as_f64());
        require(sizes.clone().all(|size| size <= 0.0) && sizes.clone().any(|size| size < 0.0))?;
        let positive = self.negative_constant(expr)?;
        // The least integer is its own negative.
        self.constant(positive)?.parts.iter().all(|part| part.as_f64() >= 0.0).then_some(positive)
    }

    /// Whether negating either operand negates `expr`.
    pub fn passes_sign(&self, expr: ExprId) -> bool {
        self[expr].op == Op::Binary(Multiply) || self[expr].op == Op::Binary(Divide) && self[expr].ty.is_float()
    }

    /// `-expr` without another operation: a sign goes, a constant changes, or a difference turns around.
    pub fn negative_for_free(&mut self, expr: ExprId) -> Option<ExprId> {
        self.without_sign(expr).or_else(|| self.permits(Change::Rounds, expr).then(|| self.turned(expr))?)
    }

    /// `-expr` but for the sign of a zero, made by turning a difference around: `a-a` is `+0` either way.
    pub fn turned(&mut self, expr: ExprId) -> Option<ExprId> {
        self.turned_within(expr, REACH)
    }

    fn turned_within(&mut self, expr: ExprId, reach: u32) -> Option<ExprId> {
        let (op, left, right) = self.any_binary(expr).filter(|_| reach > 0)?;
        match op {
            Subtract => self.commute(left, right).then(|| self.add_binary(Subtract, right, left)),
            _ if !self.passes_sign(expr) => None,
            // The sign of a zero divisor is that of an infinity.
            _ => match self
                .turned_within(right, reach - 1)
                .filter(|_| op == Multiply || self.permits(Change::Rounds, expr))
            {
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
            _ if !self.permits(Change::Rounds, left) => return None,
            Less => GreaterEqual,
            LessEqual => Greater,
            Greater => LessEqual,
            GreaterEqual => Less,
            _ => return None,
        };
        Some(self.add_binary(opposite, left, right))
    }
}

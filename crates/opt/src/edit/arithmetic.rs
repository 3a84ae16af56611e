//! How far a rewrite may change floating-point arithmetic. Integers wrap, so all kinds are exact on them.

use glsl_opt_ir::BinaryOp::{Add, Subtract};
use glsl_opt_ir::{ExprId, Op, UnaryOp};
use smallvec::SmallVec;

use super::Edit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// The same operations run on the same values.
    SameValue,
    /// Other operations give the same bits in IEEE arithmetic, but for what `x+0.` and `x*0.` change.
    /// `precise` and `invariant` forbid it (GLSL 4.60, 4.8.1 and 4.9).
    Reshapes,
    /// A rounding, an infinity, a NaN or the sign of a zero may differ. It needs `--fast-math`, and spares hash noise.
    Rounds,
}

/// How many terms of a sum are compared, which keeps time linear.
const MAX_TERMS: usize = 8;

impl Edit<'_> {
    /// Whether `expr` may change as `how` says.
    #[inline(always)]
    pub fn permits(&self, how: Change, expr: ExprId) -> bool {
        let on_any_type = match how {
            Change::SameValue => true,
            Change::Reshapes => !self.module.has_exact_values,
            Change::Rounds => self.context.settings.fast_math && !self.module.has_exact_values && !self.feeds_hash,
        };
        let compares_floats = || matches!(self[expr].op, Op::Binary(_)) && self[self[expr].operands[0]].ty.is_float();
        on_any_type || !(self[expr].ty.is_float() || compares_floats())
    }

    /// A sum in which a term occurs twice measures a rounding error, and drivers know it only by its shape: Mesa
    /// leaves `t-(t-a)`, and folds `a-t+t` to `a`.
    pub fn keeps_sums(&self, how: Change, expr: ExprId) -> bool {
        let is_sum = matches!(self[expr].op, Op::Binary(Add | Subtract) | Op::Assign(Some(Add | Subtract)));
        if how != Change::Reshapes || !is_sum || self.permits(Change::Rounds, expr) {
            return true;
        }
        let mut pending = self[expr].operands.clone();
        let mut terms = SmallVec::<[ExprId; MAX_TERMS]>::new();
        while let Some(term) = pending.pop().filter(|_| terms.len() + pending.len() < MAX_TERMS) {
            match self[term].op {
                Op::Binary(Add | Subtract) | Op::Unary(UnaryOp::Negate) => {
                    pending.extend_from_slice(&self[term].operands)
                }
                Op::Constant(_) => {}
                _ if terms.iter().any(|&other| self.module.same_tree(term, other)) => return false,
                _ => terms.push(term),
            }
        }
        true
    }
}

//! `x*1.+0.` becomes `x`, `a- -b` becomes `a+b`, and `!(i<n)` becomes `i>=n`.
//!
//! An exact rule never changes a rounding. As drivers do, it may ignore the sign of zero and assume that arithmetic
//! is finite. An inexact rule applies to integers, and to floats under `--fast-math`. Neither kind touches floats in
//! a shader that has `precise` or `invariant` values.

mod arithmetic;
mod builtins;
mod inexact;
mod logic;
mod order;
mod products;

use glsl_opt_ir::{Module, Op};

use crate::context::Context;
use crate::peephole::{self, Rule, RuleSet};

pub fn run(module: &mut Module, context: &Context) -> bool {
    peephole::apply(module, context, RuleSet::Algebraic, rules)
}

fn rules(op: Op) -> &'static [Rule] {
    use glsl_opt_ir::BinaryOp::*;
    use glsl_opt_ir::UnaryOp::*;
    match op {
        Op::Unary(Negate) => &[order::absorb_negation],
        Op::Unary(Not) => &[logic::absorb_not],
        Op::Unary(Complement) => &[arithmetic::double_complement],
        Op::Binary(Add | Subtract) => &[
            arithmetic::neutral_operand,
            arithmetic::equal_operands,
            order::sign_into_sum,
            inexact::gather_terms,
            builtins::fraction,
            inexact::interpolation,
            products::dot_product,
            products::common_factor,
            order::drop_parentheses,
        ],
        Op::Binary(Multiply) => &[
            arithmetic::neutral_operand,
            arithmetic::zero_operand,
            arithmetic::minus_one,
            order::cancel_signs,
            inexact::gather_factors,
            inexact::times_reciprocal,
            arithmetic::power_of_two,
            inexact::scalars_first,
            products::vector_first,
            order::drop_parentheses,
        ],
        Op::Binary(Divide) => &[
            arithmetic::neutral_operand,
            arithmetic::zero_operand,
            arithmetic::minus_one,
            order::cancel_signs,
            inexact::gather_factors,
            inexact::reciprocal,
            arithmetic::power_of_two,
        ],
        Op::Binary(BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight) => &[
            arithmetic::neutral_operand,
            arithmetic::zero_operand,
            arithmetic::equal_operands,
            inexact::gather_terms,
            order::drop_parentheses,
        ],
        Op::Binary(And | Or | Xor) => {
            &[logic::constant_operand, logic::equal_operands, logic::fewer_nots, logic::chain_leftwards]
        }
        Op::Binary(Equal | NotEqual) => &[logic::constant_operand, logic::compare_with_itself, logic::compare_choice],
        Op::Binary(Less | LessEqual | Greater | GreaterEqual) => {
            &[logic::compare_with_itself, logic::compare_choice, order::compare_without_signs]
        }
        Op::Select => &[logic::trivial_choice, logic::choice_of_truths, logic::swap_arms, logic::share_arms],
        Op::Assign(Some(_)) => &[arithmetic::neutral_assignment, order::sign_into_assignment],
        Op::Builtin(builtin) => builtins::rules(builtin),
        _ => &[],
    }
}

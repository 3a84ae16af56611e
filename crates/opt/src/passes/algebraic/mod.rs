//! `x*1.+0.` becomes `x`, `a- -b` becomes `a+b`, and `!(i<n)` becomes `i>=n`.
//!
//! Each rule is listed under the most that it may [change](crate::edit::Change), and the gate decides whether it runs.

mod arithmetic;
mod builtins;
mod inexact;
mod logic;
mod order;
mod products;

use glsl_opt_ir::{Module, Op};

pub(super) use self::logic::chain_leftwards;
use crate::context::Context;
use crate::peephole::Rule::{self, Reshapes, Rounds, SameValue};
use crate::peephole::{self, RuleSet};

pub fn run(module: &mut Module, context: &Context) -> bool {
    peephole::apply(module, context, RuleSet::Algebraic, rules)
}

fn rules(op: Op) -> &'static [Rule] {
    use glsl_opt_ir::BinaryOp::*;
    use glsl_opt_ir::UnaryOp::*;
    match op {
        Op::Unary(Negate) => &[Reshapes(order::absorb_negation), Reshapes(order::opposite_extreme)],
        Op::Unary(Not) => &[SameValue(logic::absorb_not)],
        Op::Unary(Complement) => &[Reshapes(arithmetic::double_complement)],
        Op::Binary(Add | Subtract) => &[
            Reshapes(arithmetic::neutral_operand),
            Rounds(arithmetic::equal_operands),
            Reshapes(order::sign_into_sum),
            Rounds(inexact::gather_terms),
            Reshapes(builtins::fraction),
            Rounds(inexact::interpolation),
            Rounds(products::dot_product),
            Rounds(products::common_factor),
            Reshapes(order::drop_parentheses),
        ],
        Op::Binary(Multiply) => &[
            Reshapes(arithmetic::neutral_operand),
            Reshapes(arithmetic::zero_operand),
            Reshapes(arithmetic::minus_one),
            Reshapes(order::cancel_signs),
            Reshapes(inexact::gather_factors),
            Rounds(inexact::times_reciprocal),
            Reshapes(arithmetic::power_of_two),
            Rounds(products::vector_first),
            Reshapes(order::drop_parentheses),
        ],
        Op::Binary(Divide) => &[
            Reshapes(arithmetic::neutral_operand),
            Reshapes(arithmetic::zero_operand),
            Reshapes(arithmetic::minus_one),
            Reshapes(order::cancel_signs),
            Reshapes(inexact::gather_factors),
            Rounds(inexact::reciprocal),
            Reshapes(arithmetic::power_of_two),
        ],
        Op::Binary(BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight) => &[
            Reshapes(arithmetic::neutral_operand),
            Reshapes(arithmetic::zero_operand),
            Rounds(arithmetic::equal_operands),
            Rounds(inexact::gather_terms),
            Reshapes(order::drop_parentheses),
        ],
        Op::Binary(And | Or | Xor) => &[
            SameValue(logic::constant_operand),
            SameValue(logic::equal_operands),
            SameValue(logic::fewer_nots),
            SameValue(logic::chain_leftwards),
        ],
        Op::Binary(Equal | NotEqual) => {
            &[SameValue(logic::constant_operand), Rounds(logic::compare_with_itself), SameValue(logic::compare_choice)]
        }
        Op::Binary(Less | LessEqual | Greater | GreaterEqual) => &[
            Rounds(logic::compare_with_itself),
            SameValue(logic::compare_choice),
            Reshapes(order::compare_without_signs),
        ],
        Op::Select => &[
            SameValue(logic::trivial_choice),
            SameValue(logic::choice_of_truths),
            SameValue(logic::swap_arms),
            SameValue(logic::test_once),
            Reshapes(logic::share_arms),
        ],
        Op::Assign(Some(_)) => &[Reshapes(arithmetic::neutral_assignment), Reshapes(order::sign_into_assignment)],
        Op::Builtin(builtin) => builtins::rules(builtin),
        _ => &[],
    }
}

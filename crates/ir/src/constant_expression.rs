//! Telling constant expressions. Whatever holds an unknown name may be one.

use crate::*;

impl Module {
    /// What keeps `expr` from being a constant expression, if the variables `excused` count as constants.
    pub fn first_run_time_part(&self, expr: ExprId, excused: &[VarId]) -> Option<ExprId> {
        let node = &self[expr];
        let is_constant = match node.op {
            Op::Variable(variable) => {
                node.ty == Type::Unknown
                    || self[variable].flags.contains(VarFlags::CONSTANT_EXPRESSION)
                    || excused.contains(&variable)
            }
            Op::UnknownCall(_) | Op::Text(_) => return None,
            Op::Length => return self.is_sized_at_run_time(node.operands[0]).then_some(expr),
            Op::Assign(_) | Op::Step(_) | Op::Call(_) => false,
            // The derivative of a constant is zero.
            Op::Builtin(builtin) => BuiltinEffects::DERIVATIVE.contains(builtin.effects()),
            _ => true,
        };
        if !is_constant {
            return Some(expr);
        }
        node.operands.iter().find_map(|&operand| self.first_run_time_part(operand, excused))
    }

    /// The last member of a buffer can be.
    fn is_sized_at_run_time(&self, array: ExprId) -> bool {
        let is_own = |variable: VarId| !self[variable].flags.contains(VarFlags::BUILTIN);
        let node = &self[array];
        self.is_unsized(node.ty) && matches!(node.op, Op::Field(_)) && self.root_variable(array).is_none_or(is_own)
    }
}

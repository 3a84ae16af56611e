//! How each node uses its operands: as values, as places, or to write them.

use crate::{Direction, ExprId, Facts, Module, Op, Storage};

/// How a node uses one of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A value that must stay a constant expression, such as a texel offset.
    Constant,
    /// What a swizzle, field or index selects from. It is used as that node itself is.
    Base,
    /// Read, but must stay the variable itself, as for `interpolateAt*` and `length()`.
    Place,
    Write,
    ReadWrite,
    /// An argument of an unknown call: evaluated any number of times, and perhaps written.
    Unknown,
}

impl Role {
    /// The full role of an operand, given that its parent has the role `self`.
    /// `Unknown` and `Constant` hold for the whole tree below them.
    #[inline]
    pub fn of_operand(self, own: Role) -> Role {
        match (self, own) {
            (Role::Unknown, _) | (_, Role::Base) | (Role::Constant, Role::Value) => self,
            _ => own,
        }
    }

    pub fn reads(self) -> bool {
        self != Role::Write
    }

    pub fn writes(self) -> bool {
        matches!(self, Role::Write | Role::ReadWrite | Role::Unknown)
    }

    /// Whether any expression with the same value would do.
    pub fn is_value(self) -> bool {
        matches!(self, Role::Value | Role::Constant)
    }
}

impl Module {
    /// How `expr` uses its operand at `index`.
    #[inline]
    pub fn role(&self, expr: ExprId, index: usize) -> Role {
        let node = &self[expr];
        match (node.op, index) {
            (Op::Assign(None), 0) => Role::Write,
            (Op::Assign(Some(_)) | Op::Step(_), 0) => Role::ReadWrite,
            // Writing through a reference reads the address.
            (Op::Field(_), _) if self.is_reference(self[node.operands[0]].ty) => Role::Value,
            (Op::Swizzle(_) | Op::Field(_) | Op::UnknownField(_) | Op::Index | Op::Parens, 0) => Role::Base,
            (Op::Length, _) => Role::Place,
            (Op::UnknownCall(_) | Op::List, _) => Role::Unknown,
            (Op::Builtin(builtin), _) => builtin.role(index, node.operands.len(), self[node.operands[0]].ty),
            (Op::Call(function), _) => match self[self[function].parameters[index]].storage {
                Storage::Parameter(Direction::Out) => Role::Write,
                Storage::Parameter(Direction::InOut) => Role::ReadWrite,
                _ => Role::Value,
            },
            _ => Role::Value,
        }
    }

    /// The full role of each operand of `expr`, by its index, given that `expr` has the role `role`.
    #[inline(always)]
    pub fn operand_roles(&self, expr: ExprId, role: Role) -> OperandRoles {
        let node = &self[expr];
        let fixed = match node.op {
            _ if !role.is_value() => None,
            _ if !node.facts.contains(Facts::ACTS) => Some([role, role]),
            Op::Assign(None) => Some([Role::Write, role]),
            op => op.only_computes().then_some([role, role]),
        };
        OperandRoles { expr, role, fixed }
    }
}

/// See [`Module::operand_roles`].
#[derive(Clone, Copy)]
pub struct OperandRoles {
    expr: ExprId,
    role: Role,
    /// Those of the first operand and of the others, for the common nodes.
    fixed: Option<[Role; 2]>,
}

impl OperandRoles {
    #[inline(always)]
    pub fn at(self, module: &Module, index: usize) -> Role {
        match self.fixed {
            Some([first, _]) if index == 0 => first,
            Some([_, other]) => other,
            None => self.look_up(module, index),
        }
    }

    #[inline(never)]
    fn look_up(self, module: &Module, index: usize) -> Role {
        self.role.of_operand(module.role(self.expr, index))
    }
}

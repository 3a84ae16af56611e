//! Where an expression stands in its tree.

use glsl_opt_ir::{ExprId, Module, Op, Role};

/// An expression and where it stands.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub expr: ExprId,
    /// `Constant` in all that must stay a constant expression, and in a loop header whose form the target fixes.
    pub role: Role,
    /// From the root of the tree down to the parent.
    pub ancestors: &'a [ExprId],
    /// Whether the root's value is dropped, as in an expression statement.
    pub root_is_dropped: bool,
}

/// An operand that its statement evaluates beside some node.
pub struct Other {
    pub expr: ExprId,
    pub role: Role,
    pub is_earlier: bool,
    /// It is the variable that gets the value of a tree around the node, so nothing happens to it until then.
    pub is_final_store: bool,
}

impl Site<'_> {
    pub fn parent(&self) -> Option<ExprId> {
        self.ancestors.last().copied()
    }

    /// Each ancestor from the parent upwards, with the index of the operand that leads here.
    pub fn path<'s>(&'s self, module: &'s Module) -> impl Iterator<Item = (ExprId, usize)> + 's {
        self.ancestors.iter().rev().scan(self.expr, |child, &parent| {
            // The handles of a long list mostly ascend, and a search for each would take quadratic time.
            let operands = &module[parent].operands;
            let found = (operands.len() > 16).then(|| operands.binary_search(child).ok()).flatten();
            let index = found.or_else(|| operands.iter().position(|operand| operand == child))?;
            *child = parent;
            Some((parent, index))
        })
    }

    /// The operands beside the [`path`](Self::path).
    pub fn others<'s>(&'s self, module: &'s Module) -> impl Iterator<Item = Other> + 's {
        self.path(module).flat_map(move |(parent, own)| {
            let others = module[parent].operands.iter().enumerate().filter(move |&(index, _)| index != own);
            others.map(move |(index, &expr)| Other {
                expr,
                role: Role::Value.of_operand(module.role(parent, index)),
                is_earlier: index < own,
                is_final_store: module[parent].op == Op::Assign(None)
                    && matches!(module[expr].op, Op::Variable(_))
                    && index == 0,
            })
        })
    }

    /// Whether an index or what it selects from holds the node. This costs less than the [`path`](Self::path).
    pub fn is_below_index(&self, module: &Module) -> bool {
        self.ancestors.iter().any(|&ancestor| matches!(module[ancestor].op, Op::Index))
    }

    /// Whether the tree can be evaluated without evaluating this node.
    pub fn is_lazy(&self, module: &Module) -> bool {
        self.ancestors.iter().any(|&ancestor| is_lazy_operand(module[ancestor].op, 1))
            && self.path(module).any(|(parent, index)| is_lazy_operand(module[parent].op, index))
    }
}

pub fn is_lazy_operand(parent: Op, index: usize) -> bool {
    use glsl_opt_ir::BinaryOp::{And, Or};
    index > 0 && matches!(parent, Op::Select | Op::Binary(And | Or))
}

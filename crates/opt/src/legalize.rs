//! Clamps the indices that passes have made constant and out of range, as in `a[5]` after inlining `get(5)`.
//!
//! Such an access is undefined when it runs, and may well never run, but as a constant it is a compile error.

use glsl_opt_ir::{
    ArraySize, Block, ExprId, IdMap, Module, Op, Stmt, StmtKind, Type, Value, VarFlags, VarId, Variable, eval,
};

use crate::context::Context;
use crate::edit;
use crate::walk::{Rewriter, Site, global_initializers};

pub fn clamp_indices(module: &mut Module, context: &Context) -> bool {
    let mut clamp = Clamp { constants: IdMap::default() };
    global_initializers(module).into_iter().for_each(|(variable, value)| clamp.declared(module, variable, value));
    context.rewrite_all(module, &mut clamp)
}

struct Clamp {
    /// The value of each constant, or the constructor of one that is an array or a struct.
    constants: IdMap<Variable, Option<ExprId>>,
}

impl Clamp {
    fn declared(&mut self, module: &mut Module, variable: VarId, value: ExprId) {
        if module[variable].flags.contains(VarFlags::CONSTANT_EXPRESSION) && !module[variable].is_interface() {
            self.constants[variable] = match module[value].op {
                Op::Constant(_) => Some(value),
                _ => {
                    self.value(module, value).map(|known| module.add_constant(known)).or(self.aggregate(module, value))
                }
            };
        }
    }

    fn value(&self, module: &Module, expr: ExprId) -> Option<Value> {
        let node = &module[expr];
        if let Op::Variable(variable) = node.op {
            return module.constant(self.constants[variable]?).cloned();
        }
        if let Some(part) = self.part(module, expr) {
            return self.value(module, part);
        }
        let operands: Vec<Value> =
            node.operands.iter().map(|&operand| self.value(module, operand)).collect::<Option<_>>()?;
        eval::node(module, expr, &operands.iter().collect::<Vec<_>>())
    }

    /// The constructor that `expr` stands for.
    fn aggregate(&self, module: &Module, expr: ExprId) -> Option<ExprId> {
        match module[expr].op {
            _ if module[expr].ty.is_basic() => None,
            Op::Construct => Some(expr),
            Op::Variable(variable) => self.constants[variable],
            _ => self.aggregate(module, self.part(module, expr)?),
        }
    }

    /// The argument of a constructor that `expr` selects.
    fn part(&self, module: &Module, expr: ExprId) -> Option<ExprId> {
        let node = &module[expr];
        let whole = matches!(node.op, Op::Field(_) | Op::Index).then(|| self.aggregate(module, node.operands[0]))??;
        let index = match node.op {
            Op::Field(index) => index as usize,
            _ => self.value(module, node.operands[1])?.as_integer()?.try_into().ok()?,
        };
        module[whole].operands.get(index).copied()
    }
}

impl Rewriter for Clamp {
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let (Op::Index, &[base, index]) = (module[site.expr].op, &module[site.expr].operands[..]) else { return false };
        let count = match module[base].ty {
            Type::Vector(_, count) | Type::Matrix { columns: count, .. } => count.into(),
            Type::Array(array) => {
                if let ArraySize::Fixed(count) = module[array].size {
                    count.into()
                } else {
                    i64::from(i32::MAX)
                }
            }
            _ => return false,
        };
        let known = self.value(module, index).and_then(|value| value.as_integer());
        let Some(outside) = known.filter(|known| !(0..count).contains(known)) else { return false };
        let inside = module.add_constant(Value::int(outside.clamp(0, count - 1) as i32));
        edit::clamp_index(module, index, inside);
        true
    }

    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        if let StmtKind::Declare(variable, Some(value)) = stmt.kind {
            self.declared(module, variable, value);
        }
        false
    }
}

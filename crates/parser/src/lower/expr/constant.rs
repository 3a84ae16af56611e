//! Constant expressions: telling them, and evaluating those whose value the language needs.

use std::rc::Rc;

use glsl_opt_ir::*;
use smallvec::SmallVec;

use crate::lower::Lowerer;

#[derive(Clone, Debug)]
pub enum Constant {
    Basic(Value),
    /// The elements of an array or the members of a struct.
    Aggregate(Rc<[Constant]>),
}

impl Constant {
    fn basic(&self) -> Option<&Value> {
        match self {
            Constant::Basic(value) => Some(value),
            Constant::Aggregate(_) => None,
        }
    }
}

impl Lowerer<'_> {
    /// Whether `expr` is a constant expression, or may be one since it holds unknown names.
    pub fn is_constant_expression(&self, expr: ExprId) -> bool {
        self.module.first_run_time_part(expr, &[]).is_none()
    }

    /// Reports `expr`, which is `what`, unless it is a constant expression.
    pub fn require_constant(&mut self, expr: ExprId, what: &str) -> bool {
        let Some(part) = self.module.first_run_time_part(expr, &[]) else { return true };
        let mut error = Diagnostic::error(self.module[part].span, format!("{what} must be a constant expression"));
        if let Op::Variable(variable) = self.module[part].op {
            let Variable { name, span, .. } = self.module[variable];
            if span != Span::NONE && name != Symbol::EMPTY {
                error = error.with_label(span, format!("`{}` is not a compile-time constant", &self.module[name]));
            }
        }
        self.report(error);
        false
    }

    pub fn evaluate(&self, expr: ExprId) -> Option<Constant> {
        let node = &self.module[expr];
        match node.op {
            _ if node.ty.is_unknown() => return None,
            Op::Constant(id) => return Some(Constant::Basic(self.module[id].clone())),
            Op::Variable(variable) => return self.constants.get(&variable).cloned(),
            Op::Assign(_) | Op::Step(_) | Op::Call(_) | Op::Length | Op::List => return None,
            _ => {}
        }
        let operands: Vec<Constant> = node.operands.iter().map(|&id| self.evaluate(id)).collect::<Option<_>>()?;
        self.apply(expr, operands)
    }

    fn apply(&self, expr: ExprId, mut operands: Vec<Constant>) -> Option<Constant> {
        let node = &self.module[expr];
        match (node.op, &operands[..]) {
            (Op::Construct, _) if self.module.is_reference(node.ty) => None,
            (Op::Construct, _) if !node.ty.is_basic() => Some(Constant::Aggregate(operands.into())),
            (Op::Field(index), [Constant::Aggregate(members)]) => members.get(index as usize).cloned(),
            (Op::Index, [Constant::Aggregate(elements), index]) => {
                elements.get(usize::try_from(index.basic()?.as_integer()?).ok()?).cloned()
            }
            (Op::Select, [condition, a, b]) => Some(if condition.basic()?.as_bool()? { a } else { b }.clone()),
            (Op::Comma, _) => operands.pop(),
            _ => {
                let values: SmallVec<[&Value; 4]> = operands.iter().map(Constant::basic).collect::<Option<_>>()?;
                eval::node(&self.module, expr, &values).map(Constant::Basic)
            }
        }
    }

    pub fn evaluate_integer(&self, expr: ExprId) -> Option<i64> {
        self.evaluate(expr)?.basic()?.as_integer()
    }

    /// A constant node with the value of `expr` if that is known, else `expr`.
    pub fn fold(&mut self, expr: ExprId) -> ExprId {
        match self.evaluate(expr) {
            Some(Constant::Basic(value)) => self.literal(value, self.module[expr].span),
            _ => expr,
        }
    }

    /// Keeps `variable` if `value` is a constant address. glslang would fold a member of that as if it were a struct's.
    pub fn keep_constant_address(&mut self, variable: VarId, value: ExprId) {
        if self.module.is_reference(self.module[value].ty) && self.is_constant_expression(value) {
            self.module[variable].flags |= VarFlags::KEPT;
        }
    }

    /// Keeps the variables of an expression that passes will not see.
    pub fn anchor(&mut self, expr: ExprId) {
        let mut variables = Vec::new();
        visit::for_each_node(&self.module, expr, |node, _| {
            if let Op::Variable(variable) = self.module[node].op {
                variables.push(variable);
            }
        });
        for variable in variables {
            self.module[variable].flags |= VarFlags::ANCHORED;
        }
    }
}

//! Copying statements, with fresh variables for those that they declare.

use glsl_opt_ir::{
    Arm, ArraySize, Block, Case, ExprId, Loop, Module, Op, Stmt, StmtKind, Storage, Type, Value, VarId, Variable,
};
use rustc_hash::FxHashMap;

enum Replacement {
    Variable(VarId),
    Expr(ExprId),
}

pub struct Copier {
    replacements: FxHashMap<VarId, Replacement>,
    zeroes: bool,
}

impl Copier {
    /// With `zeroes`, a declaration without an initializer gets a zero. Its type must then be copyable.
    pub fn new(zeroes: bool) -> Self {
        Self { replacements: FxHashMap::default(), zeroes }
    }

    /// Uses of `variable` become copies of `value`, which has its precision.
    pub fn alias(&mut self, variable: VarId, value: ExprId) {
        self.replacements.insert(variable, Replacement::Expr(value));
    }

    /// The local that stands for `variable` in the copy.
    pub fn local_for(&mut self, module: &mut Module, variable: VarId) -> VarId {
        if let Some(Replacement::Variable(local)) = self.replacements.get(&variable) {
            return *local;
        }
        let local = module.variables.push(Variable { storage: Storage::Local, ..module[variable].clone() });
        self.replacements.insert(variable, Replacement::Variable(local));
        local
    }

    pub fn block(&mut self, module: &mut Module, block: &[Stmt]) -> Block {
        block.iter().map(|stmt| Stmt { kind: self.kind(module, &stmt.kind), ..*stmt }).collect()
    }

    fn kind(&mut self, module: &mut Module, kind: &StmtKind) -> StmtKind {
        match kind {
            StmtKind::Declare(variable, value) => {
                let zero = (self.zeroes && value.is_none()).then(|| zero_value(module, module[*variable].ty));
                let value = self.optional(module, *value).or(zero);
                StmtKind::Declare(self.local_for(module, *variable), value)
            }
            StmtKind::Expr(expr) => StmtKind::Expr(self.expr(module, *expr)),
            StmtKind::Return(value) => StmtKind::Return(self.optional(module, *value)),
            StmtKind::Block(block) => StmtKind::Block(self.block(module, block)),
            StmtKind::If { condition, then, otherwise } => StmtKind::If {
                condition: self.expr(module, *condition),
                then: self.block(module, then),
                otherwise: self.block(module, otherwise),
            },
            StmtKind::Loop(looped) => StmtKind::Loop(Box::new(Loop {
                init: self.block(module, &looped.init),
                condition: self.optional(module, looped.condition),
                step: self.optional(module, looped.step),
                body: self.block(module, &looped.body),
                tests_last: looped.tests_last,
            })),
            StmtKind::Switch { selector, cases } => StmtKind::Switch {
                selector: self.expr(module, *selector),
                cases: cases
                    .iter()
                    .map(|case| Case { label: self.optional(module, case.label), body: self.block(module, &case.body) })
                    .collect(),
            },
            StmtKind::Conditional(arms) => StmtKind::Conditional(
                arms.iter().map(|arm| Arm { condition: arm.condition, body: self.block(module, &arm.body) }).collect(),
            ),
            other => other.clone(),
        }
    }

    fn optional(&self, module: &mut Module, expr: Option<ExprId>) -> Option<ExprId> {
        expr.map(|expr| self.expr(module, expr))
    }

    pub fn expr(&self, module: &mut Module, expr: ExprId) -> ExprId {
        let mut node = module[expr].clone();
        if let Op::Variable(variable) = node.op {
            match self.replacements.get(&variable) {
                Some(Replacement::Expr(value)) => return module.duplicate(*value),
                Some(Replacement::Variable(local)) => node.op = Op::Variable(*local),
                None => {}
            }
        }
        node.operands.iter_mut().for_each(|operand| *operand = self.expr(module, *operand));
        module.exprs.push(node)
    }
}

/// Zero in every part of a copyable type.
pub fn zero_value(module: &mut Module, ty: Type) -> ExprId {
    if let Some(zero) = Value::zero(ty) {
        return module.add_constant(zero);
    }
    let parts: Vec<ExprId> = part_types(module, ty).into_iter().map(|part| zero_value(module, part)).collect();
    module.add_expr(Op::Construct, &parts, ty)
}

/// The types of a struct's members or of a sized array's elements.
pub fn part_types(module: &Module, ty: Type) -> Vec<Type> {
    match ty {
        Type::Struct(id) => module[id].members.iter().map(|member| member.ty).collect(),
        Type::Array(array) => match module[array].size {
            ArraySize::Fixed(count) => vec![module[array].element; count as usize],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

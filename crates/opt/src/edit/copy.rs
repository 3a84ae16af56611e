//! Copying statements, with fresh variables for those that they declare.

use glsl_opt_ir::{
    Arm, ArraySize, Block, Case, ExprId, Loop, Module, Op, Operands, Stmt, StmtKind, Type, Value, VarId,
};
use rustc_hash::FxHashMap;

use super::rename_in;
use super::variables::local_copy;

enum Replacement {
    Variable(VarId),
    Expr(ExprId),
}

pub struct Copier {
    replacements: FxHashMap<VarId, Replacement>,
    zeroes: bool,
    /// Without any, a copy has the facts and the height of its original.
    has_aliases: bool,
}

impl Copier {
    /// With `zeroes`, a declaration without an initializer gets a zero. Its type must then be copyable.
    pub fn new(zeroes: bool) -> Self {
        Self { replacements: FxHashMap::default(), zeroes, has_aliases: false }
    }

    /// Uses of `variable` become copies of `value`, which has its precision.
    pub fn alias(&mut self, variable: VarId, value: ExprId) {
        self.has_aliases = true;
        self.replacements.insert(variable, Replacement::Expr(value));
    }

    /// The local that stands for `variable` in the copy.
    pub fn local_for(&mut self, module: &mut Module, variable: VarId) -> VarId {
        if let Some(Replacement::Variable(local)) = self.replacements.get(&variable) {
            return *local;
        }
        let local = local_copy(module, variable);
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
        if !self.has_aliases {
            let copy = module.duplicate(expr);
            rename_in(module, copy, &|variable| match self.replacements.get(&variable)? {
                Replacement::Variable(local) => Some(*local),
                Replacement::Expr(_) => None,
            });
            return copy;
        }
        let mut op = module[expr].op;
        if let Op::Variable(variable) = op {
            match self.replacements.get(&variable) {
                Some(Replacement::Expr(value)) => return module.duplicate(*value),
                Some(Replacement::Variable(local)) => op = Op::Variable(*local),
                None => {}
            }
        }
        let mut operands = Operands::from_slice(&module[expr].operands);
        operands.iter_mut().for_each(|operand| *operand = self.expr(module, *operand));
        module.add_expr(op, &operands, module[expr].ty)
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

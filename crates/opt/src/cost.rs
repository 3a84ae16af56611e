//! The two cost models: printed bytes and operations.

use glsl_opt_ir::visit::{any_stmt, for_each_expr};
use glsl_opt_ir::{BinaryOp, BuiltinEffects, ExprId, Module, Op, Stmt, StmtKind, Type, Value, VarId};

use crate::choices::Topic;
use crate::context::Context;

/// The lengths that only the printer knows.
pub trait Sizes {
    fn constant_len(&self, module: &Module, value: &Value) -> usize;
    fn type_len(&self, module: &Module, ty: Type) -> usize;
}

/// Estimates of printed length, with one byte for each name that the printer chooses.
impl Context<'_> {
    pub fn expr_len(&self, module: &Module, expr: ExprId) -> i32 {
        let node = &module[expr];
        let count = node.operands.len() as i32;
        let call = |name: usize| name as i32 + 1 + count.max(1);
        let own = match node.op {
            Op::Constant(constant) => *self.constant_lens.borrow_mut()[constant]
                .get_or_insert_with(|| self.sizes.constant_len(module, &module[constant]) as i32),
            Op::Variable(variable) => name_len(module, variable),
            Op::Unary(_) | Op::Comma | Op::Assign(None) => 1,
            Op::Step(_) | Op::Select | Op::Index | Op::Parens => 2,
            Op::Binary(op) => op.symbol().len() as i32,
            Op::Assign(Some(op)) => op.symbol().len() as i32 + 1,
            Op::Swizzle(swizzle) => 1 + swizzle.lanes().len() as i32,
            Op::Field(index) => match module[node.operands[0]].ty {
                Type::Struct(id) if module[id].exposed => {
                    1 + module[module[id].members[index as usize].name].len() as i32
                }
                _ => 2,
            },
            Op::Length => 9,
            Op::Construct => call(self.sizes.type_len(module, node.ty)),
            Op::Builtin(builtin) => call(builtin.name().len()),
            Op::Call(_) | Op::List => call(1),
            Op::UnknownCall(name) => call(module[name].len()),
            Op::UnknownField(name) => 1 + module[name].len() as i32,
            Op::Text(text) => module[text].text.len() as i32,
        };
        let operands = node.operands.iter().enumerate().map(|(index, &operand)| match module[operand].op {
            Op::Variable(variable) => name_len(module, variable),
            op => self.expr_len(module, operand) + parentheses_len(node.op, index, op),
        });
        own + operands.sum::<i32>()
    }

    pub fn block_len(&self, module: &Module, block: &[Stmt]) -> i32 {
        let stmt_len = |stmt: &Stmt| {
            let own = match &stmt.kind {
                StmtKind::Declare(variable, _) => self.declaration_len(module, module[*variable].ty),
                StmtKind::Expr(_) => 1,
                StmtKind::If { otherwise, .. } => 5 + 5 * i32::from(!otherwise.is_empty()),
                StmtKind::Loop(_) => 8,
                StmtKind::Switch { cases, .. } => 10 + 7 * cases.len() as i32,
                StmtKind::Conditional(arms) => 24 * arms.len() as i32,
                _ => 8,
            };
            let exprs = stmt.kind.exprs().into_iter().map(|expr| self.expr_len(module, expr));
            own + exprs.chain(stmt.kind.blocks().into_iter().map(|block| self.block_len(module, block))).sum::<i32>()
        };
        block.iter().map(stmt_len).sum()
    }

    /// Whether a variable that holds `value` is shorter than a copy of that at each of its `reads`.
    pub fn keeps_name(&self, module: &Module, value: ExprId, reads: u32, ty: Type) -> bool {
        let len = self.expr_len(module, value);
        let len_in_place = len + parentheses_len(Op::Binary(BinaryOp::Multiply), 0, module[value].op);
        let named = len + self.declaration_len(module, ty) + self.settings.tuning.copy_allowance;
        self.chooses(module, Topic::Name, value, (reads as i32).saturating_mul(len_in_place - 1) - named)
    }

    /// What `T a=;` adds. About half of all declarations share their type with the one before.
    pub fn declaration_len(&self, module: &Module, ty: Type) -> i32 {
        3 + (self.sizes.type_len(module, ty) as i32 + 1) / 2
    }
}

pub fn name_len(module: &Module, variable: VarId) -> i32 {
    let declared = &module[variable];
    if declared.keeps_name() { module[declared.name].len() as i32 } else { 1 }
}

/// The bytes of parentheses that `child` needs as the operand of `parent` at `index`.
pub fn parentheses_len(parent: Op, index: usize, child: Op) -> i32 {
    let needed = match parent {
        Op::Binary(_) => binding(parent) + u8::from(index > 0),
        Op::Unary(_) | Op::Step(_) => binding(parent),
        Op::Swizzle(_) | Op::Field(_) | Op::UnknownField(_) | Op::Length | Op::Index if index == 0 => binding(parent),
        Op::Select if index == 0 => binding(parent) + 1,
        Op::Comma | Op::Parens => 0,
        _ => 1,
    };
    2 * i32::from(binding(child) < needed)
}

fn binding(op: Op) -> u8 {
    use BinaryOp::*;
    match op {
        Op::Comma => 0,
        Op::Assign(_) => 1,
        Op::Select => 2,
        Op::Binary(Or) => 3,
        Op::Binary(Xor) => 4,
        Op::Binary(And) => 5,
        Op::Binary(BitOr) => 6,
        Op::Binary(BitXor) => 7,
        Op::Binary(BitAnd) => 8,
        Op::Binary(Equal | NotEqual) => 9,
        Op::Binary(Less | LessEqual | Greater | GreaterEqual) => 10,
        Op::Binary(ShiftLeft | ShiftRight) => 11,
        Op::Binary(Add | Subtract) => 12,
        Op::Binary(Multiply | Divide | Remainder) => 13,
        Op::Unary(_) | Op::Step(_) => 14,
        _ => 15,
    }
}

/// Whether the node computes something, and does not only name, select or move values.
pub fn is_operation(op: Op) -> bool {
    matches!(op, Op::Unary(_) | Op::Step(_) | Op::Binary(_) | Op::Assign(Some(_)) | Op::Select | Op::Builtin(_))
        || matches!(op, Op::Call(_) | Op::UnknownCall(_))
}

/// A call of a user function or a texture read. Its few bytes can hide much work, so it is never repeated to save some.
pub fn is_costly(op: Op) -> bool {
    match op {
        Op::Builtin(builtin) => builtin.effects().contains(BuiltinEffects::SAMPLES),
        _ => matches!(op, Op::Call(_)),
    }
}

pub fn node_count(module: &Module, block: &[Stmt]) -> usize {
    let mut count = block.len();
    for_each_expr(module, block, |_, _| count += 1);
    count
}

/// What the text of a shader holds, each place counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub operations: u64,
    pub texture_reads: u64,
}

pub fn work(module: &Module) -> Work {
    let mut work = Work::default();
    let mut count = |stmt: &Stmt| {
        stmt.kind.exprs().into_iter().for_each(|root| work.add(module, root));
        false
    };
    module.defined_functions().into_iter().for_each(|function| _ = any_stmt(&module[function].body, &mut count));
    work
}

impl Work {
    fn add(&mut self, module: &Module, expr: ExprId) {
        let node = &module[expr];
        self.operations += u64::from(is_operation(node.op));
        self.texture_reads +=
            u64::from(matches!(node.op, Op::Builtin(builtin) if builtin.effects().contains(BuiltinEffects::SAMPLES)));
        node.operands.iter().filter(|&&it| !module[it].op.is_leaf()).for_each(|&operand| self.add(module, operand));
    }
}

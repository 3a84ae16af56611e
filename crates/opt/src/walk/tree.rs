//! Small helpers on statements and trees.

use glsl_opt_ir::{Block, ExprId, Item, Module, Op, Role, Stmt, StmtKind, VarFlags, VarId};

pub fn global_initializers(module: &Module) -> Vec<(VarId, ExprId)> {
    let mut found = Vec::new();
    module.for_each_item(&mut |item| {
        if let Item::Variable(variable, Some(value)) = item {
            found.push((*variable, *value));
        }
    });
    found
}

/// The role of a declaration's initializer.
pub fn initializer_role(module: &Module, variable: VarId) -> Role {
    if module[variable].flags.contains(VarFlags::CONSTANT_EXPRESSION) { Role::Constant } else { Role::Value }
}

/// The tree that `stmt` evaluates once, before all else.
pub fn first_tree(stmt: &mut Stmt) -> Option<&mut ExprId> {
    match &mut stmt.kind {
        StmtKind::Expr(root)
        | StmtKind::Declare(_, Some(root))
        | StmtKind::Return(Some(root))
        | StmtKind::If { condition: root, .. } => Some(root),
        _ => None,
    }
}

/// What stands in for a statement that was removed.
pub fn nothing() -> StmtKind {
    StmtKind::Block(Vec::new())
}

pub fn is_nothing(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Block(block) if block.is_empty())
}

/// Takes the kind out of a statement, leaving [`nothing`].
pub fn take_kind(stmt: &mut Stmt) -> StmtKind {
    std::mem::replace(&mut stmt.kind, nothing())
}

/// Inserts each statement before the one at its index, in one sweep, and drops [`nothing`]s. Indices ascend.
pub fn insert_all(block: &mut Block, insertions: Vec<(usize, Stmt)>) {
    if !insertions.is_empty() {
        let old = std::mem::replace(block, Vec::with_capacity(block.len() + insertions.len()));
        let mut insertions = insertions.into_iter().peekable();
        for (index, stmt) in old.into_iter().enumerate() {
            block.extend(std::iter::from_fn(|| insertions.next_if(|(at, _)| *at == index)).map(|(_, stmt)| stmt));
            block.push(stmt);
        }
    }
    block.retain(|stmt| !is_nothing(stmt));
}

/// The statement `target = value;`.
pub fn assignment(module: &mut Module, target: VarId, value: ExprId) -> Stmt {
    let target = module.add_use(target);
    StmtKind::Expr(module.add_assign(target, value)).into()
}

/// The variable and the value, if `expr` is `variable = value`.
pub fn whole_assignment(module: &Module, expr: ExprId) -> Option<(VarId, ExprId)> {
    match (module[expr].op, &module[expr].operands[..]) {
        (Op::Assign(None), &[target, value]) => Some((as_variable(module, target)?, value)),
        _ => None,
    }
}

/// The same if `stmt` is such an assignment, or a declaration with an initializer.
pub fn whole_store(module: &Module, stmt: &Stmt) -> Option<(VarId, ExprId)> {
    match stmt.kind {
        StmtKind::Declare(variable, value) => Some((variable, value?)),
        StmtKind::Expr(expr) => whole_assignment(module, expr),
        _ => None,
    }
}

pub fn as_variable(module: &Module, expr: ExprId) -> Option<VarId> {
    match module[expr].op {
        Op::Variable(variable) => Some(variable),
        _ => None,
    }
}

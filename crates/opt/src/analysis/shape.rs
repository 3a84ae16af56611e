//! Questions about the form of code and types.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{
    ArraySize, Facts, Feature, FuncFlags, FuncId, Item, Module, ScalarKind, Stmt, StmtKind, StructId, StructKind, Type,
    VarId,
};

/// How deep the statements in `block` nest.
pub fn nesting(block: &[Stmt]) -> usize {
    let inner = block.iter().flat_map(|stmt| stmt.kind.blocks());
    inner.map(|inner| 1 + nesting(inner)).max().unwrap_or(0)
}

/// Whether the function may gain variables, and its code may move between scopes.
pub fn is_closed_scope(module: &Module, function: FuncId) -> bool {
    !module[function].flags.contains(FuncFlags::OPEN_SCOPE)
}

/// `main` and its position among the items, unless it stands in a kept conditional.
pub fn find_main(module: &Module) -> Option<(usize, FuncId)> {
    let is_main = |id: FuncId| module[id].flags.contains(FuncFlags::ENTRY) && &module[module[id].name] == "main";
    module.items.iter().enumerate().find_map(|(position, item)| match *item {
        Item::Function(function) if is_main(function) => Some((position, function)),
        _ => None,
    })
}

/// Whether a local variable of this type can be declared, initialized and assigned anywhere.
pub fn is_copyable(module: &Module, ty: Type) -> bool {
    !module.type_contains(ty, &|part| match part {
        Type::Unknown | Type::Void | Type::Foreign(_) | Type::Opaque(_) => true,
        Type::Array(array) => {
            !module.target.allows(Feature::ArrayValues) || !matches!(module[array].size, ArraySize::Fixed(_))
        }
        Type::Struct(id) => module[id].kind == StructKind::Block || module[module[id].name].is_empty(),
        // The storage extensions allow narrow types in blocks alone.
        _ => part.scalar_kind().is_some_and(|kind: ScalarKind| kind.bits() < 32),
    })
}

/// Whether control never reaches the end of `block`.
pub fn always_jumps(block: &[Stmt]) -> bool {
    block.last().is_some_and(|last| match &last.kind {
        StmtKind::If { then, otherwise, .. } => always_jumps(then) && always_jumps(otherwise),
        StmtKind::Block(inner) => always_jumps(inner),
        kind => kind.is_jump(),
    })
}

/// Whether `block` holds kept text at any depth. Such a block is never dropped or copied.
pub fn has_text(block: &[Stmt]) -> bool {
    any_stmt(block, &mut |stmt| matches!(stmt.kind, StmtKind::Text(_)))
}

/// Whether `block` stays even if it never runs.
pub fn must_stay(module: &Module, block: &[Stmt]) -> bool {
    has_text(block) || module.facts_of_block(block).contains(Facts::OBSERVED)
}

pub fn has_return(block: &[Stmt]) -> bool {
    any_stmt(block, &mut |stmt| matches!(stmt.kind, StmtKind::Return(_)))
}

/// Whether the module still declares a variable or a struct for which the test holds. It looks at no expression.
pub fn declares(module: &Module, variable: impl Fn(VarId) -> bool, structure: impl Fn(StructId) -> bool) -> bool {
    let mut in_statement = |stmt: &Stmt| match stmt.kind {
        StmtKind::Declare(id, _) => variable(id),
        StmtKind::Struct(id) => structure(id),
        _ => false,
    };
    let mut found = false;
    module.for_each_item(&mut |item| {
        found = found
            || match *item {
                Item::Variable(id, _) => variable(id),
                Item::Struct(id) => structure(id),
                Item::Function(id) => any_stmt(&module[id].body, &mut in_statement),
                _ => false,
            };
    });
    found
}

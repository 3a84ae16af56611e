//! Questions about the form of code and types.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{
    ArraySize, ExprId, Feature, FuncFlags, FuncId, Item, Module, Op, Role, ScalarKind, Stmt, StmtKind, Storage,
    StructId, StructKind, Type, VarFlags, VarId, Variable,
};

use crate::rewrite::Site;

/// How deep a rewrite may nest an expression. WebGL stops at 256, and the printer's comma chains count too.
pub const MAX_DEPTH: usize = 96;

pub fn depth(module: &Module, expr: ExprId) -> usize {
    1 + module[expr].operands.iter().map(|&operand| depth(module, operand)).max().unwrap_or(0)
}

/// How deep the statements in `block` nest.
pub fn nesting(block: &[Stmt]) -> usize {
    let inner = block.iter().flat_map(|stmt| stmt.kind.blocks());
    inner.map(|inner| 1 + nesting(inner)).max().unwrap_or(0)
}

/// Whether the function may gain variables, and its code may move between scopes.
pub fn is_closed_scope(module: &Module, function: FuncId) -> bool {
    !module[function].flags.contains(FuncFlags::OPEN_SCOPE)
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

/// Whether the value at `site` may be computed into a temporary, as far as its consumers go.
pub fn accepts_temporary(module: &Module, site: &Site) -> bool {
    site.role == Role::Value && !site.path(module).any(|(parent, index)| is_restricted_index(module, parent, index))
}

/// Whether the operand is an index that the target wants constant, or made of loop indices.
pub fn is_restricted_index(module: &Module, parent: ExprId, index: usize) -> bool {
    if module[parent].op != Op::Index || index == 0 {
        return false;
    }
    let base = module[parent].operands[0];
    let is_special = |ty| match ty {
        Type::Struct(id) => module[id].kind == StructKind::Block,
        _ => matches!(ty, Type::Opaque(_)) || ty.is_unknown(),
    };
    let is_sized = !matches!(module[base].ty, Type::Array(array) if module[array].size == ArraySize::Unsized);
    let is_output = module.root_variable(base).is_some_and(|root| {
        let declared = &module[root];
        // A tessellation control shader must index its outputs with `gl_InvocationID` itself.
        let is_shared_output = declared.qualifiers.words.iter().any(|&word| &module[word] == "out");
        declared.storage == Storage::Output || is_shared_output || declared.flags.contains(VarFlags::BUILTIN)
    });
    !module.target.allows(Feature::GeneralIndexing)
        || module.type_contains(module[parent].ty, &is_special)
        || is_output
        || !is_sized
}

/// Whether `legalize` could not clamp the index in `expr`, since only the driver knows the length or a part of the index.
pub fn is_unchecked_index(module: &Module, expr: ExprId) -> bool {
    let (Op::Index, &[base, index]) = (module[expr].op, &module[expr].operands[..]) else { return false };
    let is_block = |root: VarId| matches!(module[root].ty, Type::Struct(_)) && module[root].storage == Storage::Memory;
    let has_no_bound = || module.is_unsized(module[base].ty) && module.root_variable(base).is_some_and(is_block);
    module.known_length(module[base].ty).is_none() && !has_no_bound() || names_a_constant(module, index)
}

fn may_be_constant(variable: &Variable) -> bool {
    variable.flags.contains(VarFlags::CONSTANT_EXPRESSION) || variable.storage == Storage::Host
}

fn names_a_constant(module: &Module, expr: ExprId) -> bool {
    module.any_node(expr, &mut |node| matches!(node.op, Op::Variable(variable) if may_be_constant(&module[variable])))
}

/// Whether `replacement` may make such an index constant. Out of range, it would then be a compile error.
pub fn settles_unchecked_index(module: &Module, site: &Site, replacement: ExprId) -> bool {
    let varies = |expr| {
        module.any_node(expr, &mut |node| match node.op {
            Op::Variable(variable) => !may_be_constant(&module[variable]),
            op => matches!(op, Op::Call(_)),
        })
    };
    let is_unchecked = |(parent, operand): (ExprId, usize)| {
        (module[parent].op, operand) == (Op::Index, 1)
            && (is_unchecked_index(module, parent) || names_a_constant(module, replacement))
    };
    site.ancestors.iter().any(|&ancestor| module[ancestor].op == Op::Index)
        && site.path(module).any(is_unchecked)
        && varies(site.expr)
        && !varies(replacement)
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

//! Indices whose form the target fixes, or that only the driver can check.

use glsl_opt_ir::{
    ArraySize, ExprId, Feature, Module, Op, QualifierFlags, Storage, StructKind, Type, VarFlags, VarId, Variable,
};

use crate::walk::Site;

/// Whether the operand is an index that the target wants constant, or made of loop indices.
pub fn is_restricted_index(module: &Module, parent: ExprId, index: usize) -> bool {
    if index == 0 || !matches!(module[parent].op, Op::Index) {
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
        let is_shared_output = declared.qualifiers.has(QualifierFlags::OUT);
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
    site.path(module).any(is_unchecked) && varies(site.expr) && !varies(replacement)
}

//! Changes that reach all uses of a variable, a member or a function, or none. The pass asks first, and these commit.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{ExprId, FuncId, Module, Op, Precision, Stmt, Type, VarId};

/// Points each use in a tree at the variable that `new_variable` gives for it, which has the same type and precision.
pub fn rename_in(module: &mut Module, expr: ExprId, new_variable: &impl Fn(VarId) -> Option<VarId>) {
    renamed(module, expr, new_variable);
}

/// Says whether the tree changed, and then clears its marks.
fn renamed(module: &mut Module, expr: ExprId, new_variable: &impl Fn(VarId) -> Option<VarId>) -> bool {
    let new = match module[expr].op {
        Op::Variable(variable) => new_variable(variable).map(Op::Variable),
        op => (0..module[expr].operands.len())
            .fold(false, |changed, index| changed | renamed(module, module[expr].operands[index], new_variable))
            .then_some(op),
    };
    new.map(|op| module.node_mut(expr).op = op).is_some()
}

/// The same for one variable in all of `block`.
pub fn rename_in_block(module: &mut Module, block: &[Stmt], old: VarId, new: VarId) {
    any_stmt(block, &mut |stmt| {
        stmt.kind.exprs().into_iter().for_each(|root| rename_in(module, root, &|each| (each == old).then_some(new)));
        false
    });
}

/// Puts `new`, which only selects from or puts together the [successors](super::successor) of a variable, in the
/// place of a mention of that.
pub fn redirect(module: &mut Module, mention: ExprId, new: ExprId) {
    debug_assert!(
        !module.any_node(new, &mut |node| !matches!(node.op, Op::Variable(_) | Op::Swizzle(_) | Op::Construct))
    );
    module.replace(mention, new);
}

/// Puts the [admitted](super::Edit::admit) `new` in the place of a value that goes to a vector which loses components.
pub fn narrow_value(module: &mut Module, value: ExprId, new: ExprId) {
    module.replace(value, new);
}

/// Gives an assignment the type of its target, after that has lost components.
pub fn narrow_assignment(module: &mut Module, assignment: ExprId) {
    module.node_mut(assignment).ty = module[module[assignment].operands[0]].ty;
}

/// Lets `call` call an equal function.
pub fn retarget(module: &mut Module, call: ExprId, function: FuncId) {
    module.node_mut(call).op = Op::Call(function);
}

/// Drops the pure arguments of a call or a constructor whose parameters or members go.
pub fn retain_operands(module: &mut Module, expr: ExprId, stays: &[bool]) {
    let mut stays = stays.iter();
    module.node_mut(expr).operands.retain(|_| stays.next() != Some(&false));
}

/// Lets a selection follow its member to another index.
pub fn renumber(module: &mut Module, selection: ExprId, index: u32) {
    module.node_mut(selection).op = Op::Field(index);
}

/// Makes a call that is a statement give nothing, as its function now does.
pub fn drop_result(module: &mut Module, call: ExprId) {
    let node = module.node_mut(call);
    (node.ty, node.precision) = (Type::Void, Precision::NONE);
}

/// Puts the constant `inside` in the place of a constant index that is out of range.
pub fn clamp_index(module: &mut Module, index: ExprId, inside: ExprId) {
    module.replace(index, inside);
}

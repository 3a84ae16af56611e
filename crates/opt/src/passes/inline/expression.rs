//! Inlining a function that only returns an expression, in place. It works in lazy operands and loop headers too.

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::{ExprId, FuncId, Module, Role, Stmt, StmtKind};

use crate::analysis::effects::{Effect, Effects};
use crate::analysis::usage::is_private;
use crate::context::Context;
use crate::cost::{is_costly, is_operation};
use crate::edit;
use crate::walk::{EachSite, Site, Walk, as_variable, refresh_ancestors};

pub fn only_value(module: &Module, function: FuncId) -> Option<ExprId> {
    match module[function].body[..] {
        [Stmt { kind: StmtKind::Return(value), .. }] => value,
        _ => None,
    }
}

pub fn inline(module: &mut Module, context: &Context, function: FuncId, site: &Site) -> bool {
    let Some(value) = only_value(module, function).filter(|&value| module[value].ty == module[site.expr].ty) else {
        return false;
    };
    let (parameters, arguments) = (module[function].parameters.clone(), module[site.expr].operands.clone());
    let (mut nodes, mut uses, mut only_reads) = (0, vec![0; parameters.len()], true);
    let position = |module: &Module, expr| parameters.iter().position(|&each| as_variable(module, expr) == Some(each));
    for_each_node(module, value, |expr, role| {
        nodes += 1;
        if let Some(index) = position(module, expr) {
            uses[index] += 1;
            only_reads &= role.is_value();
        }
    });
    let body = context.effects.of_function(function);
    let binds = |index: usize| {
        let (parameter, argument) = (&module[parameters[index]], arguments[index]);
        is_private(parameter)
            && parameter.ty == module[argument].ty
            && (uses[index] < 2 || is_cheap(module, context, argument, uses[index]))
    };
    if !only_reads || !(0..parameters.len()).all(binds) || !context.effects.is_pure(module, value) {
        return false;
    }
    let effects: Vec<Effects> = arguments.iter().map(|&argument| context.effects.of_expr(module, argument)).collect();
    if effects.iter().any(|each| !each.is_pure() || each.conflicts_with(body)) {
        return false;
    }
    let copy = module.duplicate(value);
    let mut fits = true;
    let mut bind = EachSite(|module: &mut Module, inner: &Site| {
        let Some(index) = position(module, inner.expr) else { return false };
        let needs_its_place = effects[index].flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW);
        fits &= !(needs_its_place && inner.is_lazy(module)) && edit::replace_by_copy(module, inner, arguments[index]);
        refresh_ancestors(module, inner);
        true
    });
    Walk::new(&mut bind).root(module, copy, Role::Value, false);
    fits && (!context.for_speed() || edit::may_replace(module, site, copy) && context.may_grow_by(nodes))
        && edit::replace(module, site, copy)
}

/// Whether repeating `argument` costs no more than naming it.
fn is_cheap(module: &Module, context: &Context, argument: ExprId, uses: i32) -> bool {
    if context.for_speed() {
        return !module.any_node(argument, &mut |node| is_operation(node.op));
    }
    let len = context.expr_len(module, argument);
    uses * (len - 1) <= len + context.declaration_len(module, module[argument].ty) + 3
        && !module.any_node(argument, &mut |node| is_costly(node.op))
}

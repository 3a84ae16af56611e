//! `float t;void main(){t=a*b;o.x=t;}` becomes `void main(){float t;t=a*b;o.x=t;}`.
//!
//! A global that only an entry point mentions lives exactly as long as that function's locals, which more passes handle.

use glsl_opt_ir::visit::{for_each_expr, for_each_node};
use glsl_opt_ir::{ExprId, IdMap, Item, Module, Op, Stmt, StmtKind, Storage, Type, VarFlags, VarId, Variable};

use crate::analysis::effects::Effect;
use crate::analysis::shape::find_main;
use crate::choices::Topic;
use crate::context::Context;
use crate::edit;
use crate::walk::{as_variable, global_initializers};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let Some((position, main)) = find_main(module) else { return false };
    let may_move = |variable: VarId| {
        let declared = &module[variable];
        // Drivers keep a constant table in cheaper memory than a local one.
        let is_table = declared.flags.contains(VarFlags::CONST) && matches!(declared.ty, Type::Array(_));
        declared.is_ordinary()
            && !is_table
            // A host may rename `main` and call it twice.
            && (module.target.closed || context.effects.never_changes(module, variable))
            && edit::may_declare(module, main, declared.ty, declared.precision)
            && has_name(module, declared.ty)
    };
    let mut movable = IdMap::<Variable, bool>::default();
    let mut any = false;
    for item in &module.items[..position] {
        if let Item::Variable(variable, value) = *item {
            let is_steady = |value: ExprId| {
                let effects = context.effects.of_expr(module, value);
                edit::may_move(
                    module[value].facts,
                    context.regions.of_global(variable),
                    context.regions.of_function(main),
                ) && effects.is_pure()
                    && effects.reads.iter().all(|&read| context.effects.never_changes(module, read))
                    && (effects.flags - Effect::READS_GLOBAL).is_empty()
            };
            movable[variable] = may_move(variable) && value.is_none_or(is_steady);
            any |= movable[variable];
        }
    }
    if !any {
        return false;
    }
    let mut is_called = false;
    for function in module.defined_functions().into_iter().filter(|&function| function != main) {
        for_each_expr(module, &module[function].body, |expr, _| {
            is_called |= module[expr].op == Op::Call(main);
            as_variable(module, expr).into_iter().for_each(|variable| movable[variable] = false);
        });
    }
    for (variable, value) in global_initializers(module).into_iter().rev() {
        if !movable[variable] {
            for_each_node(module, value, |expr, _| {
                as_variable(module, expr).into_iter().for_each(|read| movable[read] = false)
            });
        }
    }
    let saved = if context.settings.tuning.localize { 1 } else { 0 };
    let moves = |item: &Item| matches!(*item, Item::Variable(variable, _) if movable[variable]);
    if is_called || !module.items.iter().any(moves) || !context.chooses_for(module, Topic::Localize, main, saved) {
        return false;
    }
    let mut locals = Vec::new();
    module.items.retain(|item| match *item {
        Item::Variable(variable, value) if movable[variable] => {
            locals.push((variable, value));
            false
        }
        _ => true,
    });
    locals.iter().for_each(|&(variable, _)| module[variable].storage = Storage::Local);
    module[main]
        .body
        .splice(..0, locals.iter().map(|&(variable, value)| Stmt::from(StmtKind::Declare(variable, value))));
    context.touch(main);
    true
}

fn has_name(module: &Module, ty: Type) -> bool {
    !matches!(module.element_type(ty), Type::Struct(id) if module[module[id].name].is_empty())
}

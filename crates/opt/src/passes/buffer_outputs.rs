//! `o=v;o.w=a;o*=o.w;` becomes `vec4 t;t=v;t.w=a;t*=t.w;o=t;`.
//!
//! An output that is read back is computed in a local, which more passes handle. Only `main` may
//! mention it, starting with a whole store that always runs, and no `return` may follow that.

use glsl_opt_ir::visit::{any_stmt, for_each_expr};
use glsl_opt_ir::{Block, FuncId, Module, Stmt, StmtKind, Storage, VarId};

use crate::analysis::effects::Effect;
use crate::analysis::shape::find_main;
use crate::analysis::usage::{Usage, is_plain_output};
use crate::context::Context;
use crate::edit;
use crate::walk::{as_variable, assignment, whole_assignment};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let Some((_, main)) = find_main(module) else { return false };
    // A host's macro or kept text may name an output, since those keep their names.
    let effects = context.effects.of_function(main);
    let is_output = |&variable: &VarId| is_plain_output(module, variable);
    if effects.flags.intersects(Effect::READS_ANY | Effect::WRITES_ANY) || !effects.reads.iter().any(is_output) {
        return false;
    }
    let candidates = candidates(module, main);
    if candidates.is_empty() {
        return false;
    }
    let usage = Usage::of_module(module);
    context.each_of(module, &[main], &mut |module, _, body| {
        let mut own = Usage::new(module);
        own.count(module, body);
        let mut changed = false;
        for &(position, output) in candidates.iter().rev() {
            let (uses, name) = (own[output], module[module[output].name].len() as i32);
            let is_alone = (uses.reads, uses.writes) == (usage[output].reads, usage[output].writes);
            let saved = (uses.reads + uses.as_place) as i32 * (name - 1) - name - 16;
            let pays = uses.reads > 0 && (context.for_speed() || saved > 0);
            changed |=
                is_alone && pays && usage.calls[main] == 0 && buffer(module, main, body, position, output).is_some();
        }
        changed
    })
}

/// The outputs whose first mention is a whole store, with the position of that.
fn candidates(module: &Module, main: FuncId) -> Vec<(usize, VarId)> {
    let body = &module[main].body;
    let may_leave = |stmt: &Stmt| {
        let mut stops =
            |it: &Stmt| matches!(it.kind, StmtKind::Return(_) | StmtKind::Text(_) | StmtKind::Conditional(_));
        any_stmt(std::slice::from_ref(stmt), &mut stops)
    };
    let start = body.iter().rposition(may_leave).map_or(0, |last| last + 1);
    let (mut found, mut mentioned) = (Vec::new(), Vec::new());
    for (position, stmt) in body.iter().enumerate() {
        let stored = if let StmtKind::Expr(expr) = stmt.kind { whole_assignment(module, expr) } else { None };
        let earlier = mentioned.len();
        let mut count = 0;
        for_each_expr(module, std::slice::from_ref(stmt), |expr, _| {
            let Some(output) = as_variable(module, expr).filter(|&it| module[it].storage == Storage::Output) else {
                return;
            };
            count += u32::from(stored.is_some_and(|(target, _)| target == output));
            if !mentioned.contains(&output) {
                mentioned.push(output);
            }
        });
        let is_first = |&(output, _): &(VarId, _)| count == 1 && mentioned[earlier..].contains(&output);
        let first = stored.filter(is_first).filter(|&(output, _)| position >= start && is_plain_output(module, output));
        found.extend(first.map(|(output, _)| (position, output)));
    }
    found
}

fn buffer(module: &mut Module, main: FuncId, body: &mut Block, position: usize, output: VarId) -> Option<()> {
    let local = edit::temporary(module, main, module[output].ty, module[output].precision)?;
    edit::rename_in_block(module, &body[position..], output, local);
    body.insert(position, StmtKind::Declare(local, None).into());
    let value = module.add_use(local);
    body.push(assignment(module, output, value));
    Some(())
}

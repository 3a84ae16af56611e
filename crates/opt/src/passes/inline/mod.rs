//! `float f(float x){return x*x;}void main(){o.x=f(a);}` becomes `void main(){o.x=a*a;}`, once `dce` drops `f`.
//!
//! A function that is one expression replaces its calls where they stand. Any other call is hoisted by `flatten` and
//! replaced by a copy of the body. Callees go first, so the cost model sees each in its final form.

mod candidates;
mod expression;
mod returns;
mod statements;

use glsl_opt_ir::{Block, ExprId, Facts, FuncId, Function, IdMap, Module, Op, Role};

use self::candidates::{Callee, Candidates};
use super::flatten::{Flattener, Reach};
use crate::analysis::calls::for_each_call;
use crate::analysis::shape::is_closed_scope;
use crate::context::Context;
use crate::walk::{EachCallSite, Site, global_initializers, rewrite_block};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let functions = module.defined_functions();
    if functions.len() < 2 {
        return false;
    }
    let mut calls = IdMap::<Function, Vec<ExprId>>::for_arena(&module.functions);
    let mut callees = IdMap::<Function, Vec<FuncId>>::for_arena(&module.functions);
    let mut last_callers = IdMap::<Function, Option<FuncId>>::for_arena(&module.functions);
    for &caller in &functions {
        for_each_call(module, &module[caller].body, |expr, callee, role| {
            calls[callee].push(expr);
            last_callers[callee] = Some(caller);
            callees[caller].extend((role != Role::Unknown).then_some(callee));
        });
    }
    let initializers_call = global_initializers(module).iter().any(|it| module[it.1].facts.contains(Facts::CALLS));
    let bodies_may_move = super::dce::tidies_up(context) && !initializers_call;
    let mut candidates = Candidates::new(module);
    let mut changed = false;
    for caller in functions {
        let has_work = callees[caller].iter().any(|&callee| candidates.get(module, context, caller, callee).is_some());
        let grew = has_work
            && is_closed_scope(module, caller)
            && context.each_of(module, &[caller], &mut |module, caller, body| {
                let chosen = |module: &Module, call: ExprId| match module[call].op {
                    Op::Call(callee) => candidates.get(module, context, caller, callee),
                    _ => None,
                };
                inline_into(module, context, caller, body, &chosen)
            });
        changed |= grew;
        // What was just inlined must be cleaned up before its size can decide on copies.
        if !grew || calls[caller].len() == 1 {
            let only_caller = last_callers[caller].filter(|_| bodies_may_move && calls[caller].len() == 1);
            candidates.consider(module, context, caller, &calls[caller], only_caller);
        }
    }
    if changed {
        super::dce::tidy_up(module, context);
    }
    changed
}

type Chosen<'a> = &'a dyn Fn(&Module, ExprId) -> Option<Callee>;

fn inline_into(module: &mut Module, context: &Context, caller: FuncId, body: &mut Block, chosen: Chosen) -> bool {
    let mut in_place = EachCallSite(|module: &mut Module, site: &Site| {
        chosen(module, site.expr).is_some_and(|callee| expression::inline(module, context, callee.function, site))
    });
    let replaced = rewrite_block(module, body, &mut in_place);
    let selects = |module: &Module, call: ExprId| {
        chosen(module, call).is_some_and(|callee| callee.as_statements && statements::accepts(module, context, call))
    };
    let reach = if context.for_speed() { Reach::Branches } else { Reach::Direct };
    let hoistable = |module: &Module, call: ExprId| {
        selects(module, call) && chosen(module, call).is_some_and(|callee| callee.returns_fold)
    };
    let hoisted = Flattener { context, function: caller, reach, selects: &hoistable }.flatten(module, body);
    let expanded = statements::Expander { context, caller, selects: &selects, chosen }.body(module, body);
    replaced | hoisted | expanded
}

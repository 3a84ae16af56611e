//! `for(int i=0;i<n;i++)f(i);` becomes `int i=0;if(i<n)do{f(i);i++;}while(i<n);`, which jumps once a turn.
//!
//! Where the body has a `continue`, the step goes into the condition, so that it still runs. The target must have `do`.

use glsl_opt_ir::{Block, Feature, FuncId, Loop, Module, Op, Stmt, StmtKind, Type};

use crate::analysis::jumps::continues;
use crate::analysis::shape::is_closed_scope;
use crate::context::Context;
use crate::rewrite::{Rewriter, rewrite_body};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let rewrite = |module: &mut Module, function: FuncId, body: &mut Block| {
        is_closed_scope(module, function) && rewrite_body(module, function, body, &mut Invert)
    };
    module.target.allows(Feature::GeneralLoops) && context.each_changed_function(module, rewrite)
}

struct Invert;

impl Rewriter for Invert {
    const ONLY_STATEMENTS: bool = true;

    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        let StmtKind::Loop(looped) = &mut stmt.kind else { return false };
        let Some(guard) = looped.condition.filter(|&test| !looped.tests_last && module[test].ty == Type::BOOL) else {
            return false;
        };
        // An attribute such as `[[unroll]]` speaks of the loop as it was written.
        let step_in_condition = looped.step.filter(|_| continues(&looped.body));
        if stmt.attributes.is_some() || step_in_condition.is_some_and(|step| !module[step].ty.is_basic()) {
            return false;
        }
        let mut condition = module.duplicate(guard);
        let mut body = std::mem::take(&mut looped.body);
        match step_in_condition {
            Some(step) => condition = module.add_expr(Op::Comma, &[step, condition], Type::BOOL),
            None => body.extend(looped.step.map(|step| StmtKind::Expr(step).into())),
        }
        let inverted = Loop { init: Vec::new(), condition: Some(condition), step: None, body, tests_last: true };
        let then = vec![StmtKind::Loop(Box::new(inverted)).into()];
        let mut block = std::mem::take(&mut looped.init);
        block.push(StmtKind::If { condition: guard, then, otherwise: Vec::new() }.into());
        stmt.kind = StmtKind::Block(block);
        true
    }
}

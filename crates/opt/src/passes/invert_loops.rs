//! `for(int i=0;i<n;i++)f(i);` becomes `int i=0;if(i<n)do{f(i);i++;}while(i<n);`, which jumps once a turn.
//!
//! Where the body has a `continue`, the step goes into the condition, so that it still runs. The target must have `do`.
//! A loop that counts to a constant stays, since drivers work out its turns from that form.

use glsl_opt_ir::forms::may_chain;
use glsl_opt_ir::{Block, Feature, Loop, Module, Op, Stmt, StmtKind, Type};

use crate::analysis::jumps::continues;
use crate::context::Context;
use crate::walk::{StatementRewriter, rewrite_statements};

pub fn run(module: &mut Module, context: &Context) -> bool {
    module.target.allows(Feature::GeneralLoops)
        && context.each_closed_function(module, |module, _, body| rewrite_statements(module, body, &mut Invert))
}

struct Invert;

impl StatementRewriter for Invert {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        let StmtKind::Loop(looped) = &mut stmt.kind else { return false };
        let Some(guard) = looped.condition.filter(|&test| !looped.tests_last && module[test].ty == Type::BOOL) else {
            return false;
        };
        if module.any_node(guard, &mut |node| matches!(node.op, Op::Constant(_))) && looped.step.is_some() {
            return false;
        }
        // An attribute such as `[[unroll]]` speaks of the loop as it was written.
        let step_in_condition = looped.step.filter(|_| continues(&looped.body));
        if stmt.attributes.is_some()
            || step_in_condition.is_some_and(|step| !may_chain(module, step) || !may_chain(module, guard))
        {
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

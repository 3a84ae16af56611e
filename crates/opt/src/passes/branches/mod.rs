//! `if(c)x=a;else x=b;` becomes `x=c?a:b;`, and `if(c){f();return;}g();` at a function's end becomes `if(c)f();else g();`.
//!
//! Every effect runs under the same conditions and in the same order as before. Calls and effects move into `?:` and
//! `&&` only at the very end, since other passes cannot work on them there.

mod choices;
mod jumps;
mod merge;

use glsl_opt_ir::{BinaryOp, Block, ExprId, FuncId, Module, ModuleKind, Op, Stmt, StmtKind, Type};

use crate::analysis::shape::is_closed_scope;
use crate::context::Context;
use crate::edit::Edit;
use crate::walk::{StatementRewriter, is_nothing, rewrite_statements};

pub fn run(module: &mut Module, context: &Context) -> bool {
    simplify(module, context, false)
}

pub fn simplify(module: &mut Module, context: &Context, is_last: bool) -> bool {
    context.each_changed_function(module, |module, function, body| {
        let mut branches = Branches { context, function, is_last };
        let changed = rewrite_statements(module, body, &mut branches);
        let ends_here = module[function].result == Type::Void && module.kind != ModuleKind::Statements;
        changed | (ends_here && branches.flow(module).drop_final(body, &StmtKind::Return(None)))
    })
}

struct Branches<'a> {
    context: &'a Context<'a>,
    function: FuncId,
    is_last: bool,
}

/// What the rules on statements work with.
struct Flow<'a> {
    e: Edit<'a>,
    function: FuncId,
    is_last: bool,
}

impl<'a> Branches<'a> {
    fn flow<'m>(&self, module: &'m mut Module) -> Flow<'m>
    where
        'a: 'm,
    {
        Flow { e: Edit::new(module, self.context), function: self.function, is_last: self.is_last }
    }
}

impl StatementRewriter for Branches<'_> {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        let mut flow = self.flow(module);
        let is_plain_if = flow.as_if(stmt).is_some();
        match &mut stmt.kind {
            StmtKind::If { .. } if is_plain_if => {
                let rules = [Flow::join_conditions, Flow::orient, Flow::assign_choice];
                let changed = flow.share_start(stmt, before) | flow.share_end(stmt, before);
                let changed = rules.iter().fold(changed, |changed, rule| changed | rule(&mut flow, stmt).is_some());
                changed | flow.drop_else(stmt, before).is_some()
            }
            StmtKind::Loop(looped) => {
                flow.drop_final(&mut looped.body, &StmtKind::Continue) | flow.break_into_condition(looped).is_some()
            }
            StmtKind::Switch { cases, .. } => jumps::drop_last_break(cases),
            _ => false,
        }
    }

    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut flow = self.flow(module);
        let mut changed = false;
        // Backwards, so that a result can take part in the pair before it.
        for index in (1..block.len()).rev() {
            let [.., first, second] = &mut block[..=index] else { continue };
            if matches!(first.kind, StmtKind::If { .. }) || matches!(second.kind, StmtKind::If { .. }) {
                let rules = [Flow::return_choice, Flow::overwrite_choice, Flow::join_exits, Flow::join_repeats];
                changed |= rules.iter().any(|rule| rule(&mut flow, first, second).is_some());
            }
        }
        if changed {
            block.retain(|stmt| !is_nothing(stmt));
        }
        changed | flow.share_final_jump(block)
    }
}

impl Flow<'_> {
    /// The parts of an `if` that rules may take apart.
    fn as_if<'s>(&self, stmt: &'s Stmt) -> Option<(ExprId, &'s [Stmt], &'s [Stmt])> {
        match &stmt.kind {
            StmtKind::If { condition, then, otherwise } if stmt.attributes.is_none() => {
                (self.e[*condition].ty == Type::BOOL).then_some((*condition, then, otherwise))
            }
            _ => None,
        }
    }

    /// Whether `expr` may become an operand of a lazy operator.
    fn may_nest(&self, expr: ExprId) -> bool {
        let hides_work =
            || !self.e.is_pure(expr) || self.e.module.any_node(expr, &mut |it| matches!(it.op, Op::Call(_)));
        !self.e[expr].ty.is_unknown() && (self.is_last || !hides_work())
    }

    /// `first op second`, for a lazy operator.
    fn join(&mut self, op: BinaryOp, first: ExprId, second: ExprId) -> Option<ExprId> {
        let joined = self.e.add_binary(op, first, second);
        self.e.admit(joined)
    }

    fn scopes_may_change(&self) -> bool {
        is_closed_scope(self.e.module, self.function)
    }
}

fn branch(condition: ExprId, then: Block, otherwise: Block) -> StmtKind {
    StmtKind::If { condition, then, otherwise }
}

/// The two blocks of an `if`.
fn arms(stmt: &mut Stmt) -> Option<(&mut Block, &mut Block)> {
    match &mut stmt.kind {
        StmtKind::If { then, otherwise, .. } => Some((then, otherwise)),
        _ => None,
    }
}

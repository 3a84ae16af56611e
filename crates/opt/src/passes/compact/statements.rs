//! Statements that become parts of expressions and of loop headers.

use glsl_opt_ir::forms::may_chain;
use glsl_opt_ir::{Block, ExprId, Feature, Loop, Module, Op, StepOp, Stmt, StmtKind, Type};

use super::expressions::strict_bound;
use crate::analysis::jumps::continues;
use crate::context::Context;
use crate::edit::Edit;
use crate::peephole::require;
use crate::walk::StatementRewriter;

/// The most statements that join in one chain of commas.
const MAX_CHAIN: usize = 16;

pub struct Statements<'a> {
    pub context: &'a Context<'a>,
}

impl StatementRewriter for Statements<'_> {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        let e = &mut Edit::new(module, self.context);
        match &mut stmt.kind {
            StmtKind::Expr(expr) => plain_step(e, *expr).map(|new| *expr = new).is_some(),
            StmtKind::Loop(looped) => tidy_header(e, looped) | end_into_step(e, looped).is_some(),
            StmtKind::If { .. } if stmt.attributes.is_none() => effects_as_choice(e, stmt).is_some(),
            _ => false,
        }
    }
}

/// `++i;` and `i+=1;` are `i++;`. One spelling compresses best.
fn plain_step(e: &mut Edit, expr: ExprId) -> Option<ExprId> {
    use glsl_opt_ir::BinaryOp::{Add, Subtract};
    let by_one = || e.is(e[expr].operands[1], 1.0);
    let step = match e[expr].op {
        _ if !e[expr].ty.is_numeric() => return None,
        Op::Step(StepOp::PreIncrement) => StepOp::PostIncrement,
        Op::Step(StepOp::PreDecrement) => StepOp::PostDecrement,
        Op::Assign(Some(Add)) if by_one() => StepOp::PostIncrement,
        Op::Assign(Some(Subtract)) if by_one() => StepOp::PostDecrement,
        _ => return None,
    };
    let new = e.module.add_expr(Op::Step(step), &[e[expr].operands[0]], e[expr].ty);
    e.admit(new)
}

/// The changes that keep the form which WebGL 1 demands.
fn tidy_header(e: &mut Edit, looped: &mut Loop) -> bool {
    let strict = looped.condition.and_then(|condition| strict_bound(e, condition));
    let step = looped.step.and_then(|step| plain_step(e, step));
    (looped.condition, looped.step) = (strict.or(looped.condition), step.or(looped.step));
    strict.or(step).is_some()
}

/// The expression of a statement that can stand beside a comma.
fn as_link(e: &Edit, stmt: &Stmt) -> Option<ExprId> {
    let StmtKind::Expr(expr) = stmt.kind else { return None };
    may_chain(e.module, expr).then_some(expr)
}

fn chain(e: &mut Edit, links: impl IntoIterator<Item = ExprId>) -> Option<ExprId> {
    let all = links.into_iter().reduce(|left, right| e.module.add_expr(Op::Comma, &[left, right], e[right].ty))?;
    e.admit(all)
}

/// `for(;c;i++){if(a)break;s;}` is `for(;c;s,i++)if(a)break;`, where that saves braces or fills an empty step.
fn end_into_step(e: &mut Edit, looped: &mut Loop) -> Option<()> {
    require(!looped.tests_last && looped.body.len() > 1 && e.allows(Feature::GeneralLoops))?;
    let ends: Vec<ExprId> = looped.body[1..].iter().rev().take(MAX_CHAIN).map_while(|it| as_link(e, it)).collect();
    let saves_braces = ends.len() + 1 == looped.body.len() && !matches!(looped.body[0].kind, StmtKind::Expr(_));
    let ends = if saves_braces { &ends[..] } else { ends.get(..1).filter(|_| looped.step.is_none())? };
    let kept = &looped.body[..looped.body.len() - ends.len()];
    let is_in_reach = |stmt: &Stmt| match stmt.kind {
        StmtKind::Declare(variable, _) => {
            !ends.iter().any(|&end| e.module.any_node(end, &mut |node| node.op == Op::Variable(variable)))
                && !e.module[variable].keeps_name()
        }
        StmtKind::Struct(_) | StmtKind::Conditional(_) => false,
        _ => true,
    };
    require(
        kept.iter().all(is_in_reach) && !continues(kept) && looped.step.is_none_or(|step| may_chain(e.module, step)),
    )?;
    looped.step = Some(chain(e, ends.iter().rev().copied().chain(looped.step))?);
    looped.body.truncate(kept.len());
    Some(())
}

/// `if(c)a=x;else b=y;` is `c?a=x:b=y;`, where both have one type.
fn effects_as_choice(e: &mut Edit, stmt: &mut Stmt) -> Option<()> {
    let StmtKind::If { condition, then, otherwise } = &stmt.kind else { return None };
    let links = |block: &Block| {
        require(block.len() <= MAX_CHAIN)?;
        block.iter().map(|stmt| as_link(e, stmt)).collect::<Option<Vec<_>>>()
    };
    let (then, otherwise) = (links(then)?, links(otherwise)?);
    let ty = e[*then.last()?].ty;
    require(ty == e[*otherwise.last()?].ty && (ty.is_basic() || ty == Type::Void))?;
    require(may_chain(e.module, *condition) && !e.module.has_exact_values)?;
    let (then, otherwise) = (chain(e, then)?, chain(e, otherwise)?);
    let choice = e.add_select(*condition, then, otherwise);
    stmt.kind = StmtKind::Expr(e.admit(choice)?);
    Some(())
}

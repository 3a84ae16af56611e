//! What two branches have in common is written once.

use std::mem::take;

use glsl_opt_ir::{BinaryOp, Block, ExprId, Stmt, StmtKind, UnaryOp};

use super::{Flow, arms, branch};
use crate::analysis::effects::Effect;
use crate::analysis::shape::{always_jumps, has_text};
use crate::peephole::require;
use crate::walk::{nothing, take_kind};

/// How many statements move to an earlier branch. Those of a long row of branches would move at every step.
const MAX_JOINED: usize = 256;

impl Flow<'_> {
    /// Whether both do the same wherever they stand, so that one can serve for both.
    pub(super) fn same_stmt(&self, a: &StmtKind, b: &StmtKind) -> bool {
        use StmtKind::*;
        let same = |a: ExprId, b: ExprId| self.e.module.same_value(a, b);
        match (a, b) {
            (Expr(a), Expr(b)) | (Return(Some(a)), Return(Some(b))) => same(*a, *b),
            (Return(None), Return(None)) | (Break, Break) | (Continue, Continue) => true,
            (Terminate(a), Terminate(b)) => a == b,
            (If { condition: c, then: a, otherwise: b }, If { condition: d, then: x, otherwise: y }) => {
                same(*c, *d) && self.same_block(a, x) && self.same_block(b, y)
            }
            _ => false,
        }
    }

    fn same_block(&self, a: &[Stmt], b: &[Stmt]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same_stmt(&a.kind, &b.kind))
    }

    /// `if(c){s;a;}else{s;b;}` is `s;if(c)a;else b;`, where `s` and `c` commute.
    pub(super) fn share_start(&mut self, stmt: &mut Stmt, before: &mut Block) -> bool {
        let Some((condition, then, otherwise)) = self.as_if(stmt) else { return false };
        let moves = |(a, b): &(&Stmt, &Stmt)| {
            self.same_stmt(&a.kind, &b.kind)
                && matches!(a.kind, StmtKind::Expr(expr) if self.e.commute(expr, condition))
        };
        let count = then.iter().zip(otherwise).take_while(moves).count();
        let Some((then, otherwise)) = arms(stmt).filter(|_| count > 0) else { return false };
        otherwise.drain(..count);
        before.extend(then.drain(..count));
        true
    }

    /// `if(c){a;s;}else{b;s;}` is `if(c)a;else b;s;`.
    pub(super) fn share_end(&mut self, stmt: &mut Stmt, before: &mut Block) -> bool {
        let Some((then, otherwise)) = arms(stmt).filter(|_| self.scopes_may_change()) else { return false };
        let pairs = then.iter().rev().zip(otherwise.iter().rev());
        let count = pairs.take_while(|(a, b)| self.same_stmt(&a.kind, &b.kind)).count();
        if count == 0 {
            return false;
        }
        otherwise.truncate(otherwise.len() - count);
        let end = then.split_off(then.len() - count);
        before.push(std::mem::replace(stmt, StmtKind::Block(end).into()));
        true
    }

    /// The parts of the `if` that is all of `block`, where its condition may join another.
    fn only_if<'s>(&self, block: &'s [Stmt]) -> Option<(ExprId, &'s [Stmt], &'s [Stmt])> {
        let [only] = block else { return None };
        self.as_if(only).filter(|&(condition, ..)| self.may_nest(condition))
    }

    /// `if(a)if(b)s;` is `if(a&&b)s;`, and `if(a)s;else if(b)s;` is `if(a||b)s;`.
    pub(super) fn join_conditions(&mut self, stmt: &mut Stmt) -> Option<()> {
        let (outer, then, otherwise) = self.as_if(stmt)?;
        let (op, inner) = match (self.only_if(then), self.only_if(otherwise)) {
            (Some((inner, _, rest)), _) if self.same_block(rest, otherwise) => (BinaryOp::And, inner),
            (_, Some((inner, same, _))) if self.same_block(same, then) => (BinaryOp::Or, inner),
            _ => return None,
        };
        let condition = self.join(op, outer, inner)?;
        let (then, otherwise) = arms(stmt)?;
        let (then, otherwise) = arms(&mut if op == BinaryOp::And { then } else { otherwise }[0])?;
        stmt.kind = branch(condition, take(then), take(otherwise));
        Some(())
    }

    /// `if(a)discard;if(b)discard;` is `if(a||b)discard;`.
    pub(super) fn join_exits(&mut self, first: &mut Stmt, second: &mut Stmt) -> Option<()> {
        let ((a, exit, []), (b, same_exit, [])) = (self.as_if(first)?, self.as_if(second)?) else { return None };
        require(always_jumps(exit) && self.same_block(exit, same_exit) && self.may_nest(b))?;
        // A discarded invocation may go on as a helper, and then still takes part in derivatives.
        require(!self.e.context.effects.of_expr(self.e.module, b).flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW))?;
        let either = self.join(BinaryOp::Or, a, b)?;
        let StmtKind::If { then, .. } = take_kind(first) else { return None };
        (first.kind, second.kind) = (branch(either, then, Vec::new()), nothing());
        Some(())
    }

    /// `if(c)a;if(!c)b;` is `if(c)a;else b;`, and likewise for the same condition, where `a` does not change it.
    pub(super) fn join_repeats(&mut self, first: &mut Stmt, second: &mut Stmt) -> Option<()> {
        let ((a, ..), (b, ..)) = (self.as_if(first)?, self.as_if(second)?);
        require(second.kind.blocks().iter().all(|arm| arm.len() <= MAX_JOINED))?;
        let (e, effects) = (&self.e, &self.e.context.effects);
        let negates = |a, b| e.unary(a, UnaryOp::Not).is_some_and(|a| e.same(a, b));
        let is_opposite = negates(a, b) || negates(b, a);
        require((is_opposite || e.same(a, b)) && self.scopes_may_change())?;
        let earlier = std::slice::from_ref(&*first);
        require(!effects.of_block(e.module, earlier).disturbs(&effects.of_expr(e.module, a)) && !has_text(earlier))?;
        let (then, otherwise) = arms(first)?;
        let (more, other) = arms(second).map(|(x, y)| if is_opposite { (y, x) } else { (x, y) })?;
        then.append(more);
        otherwise.append(other);
        second.kind = nothing();
        Some(())
    }

    /// `if(!c)a;else b;` is `if(c)b;else a;`, and `if(c);else b;` is `if(!c)b;`.
    pub(super) fn orient(&mut self, stmt: &mut Stmt) -> Option<()> {
        let (condition, then, otherwise) = self.as_if(stmt).filter(|(.., otherwise)| !otherwise.is_empty())?;
        let lets_else_go = always_jumps(otherwise) && !always_jumps(then) && self.scopes_may_change();
        let opposite = match then.is_empty() || lets_else_go {
            true if self.e.context.for_speed() => self.e.opposite_for_free(condition)?,
            true => self.e.opposite(condition),
            false if always_jumps(then) && !always_jumps(otherwise) => return None,
            false => self.e.shorter_opposite(condition)?,
        };
        let (then, otherwise) = arms(stmt)?;
        stmt.kind = branch(opposite, take(otherwise), take(then));
        Some(())
    }
}

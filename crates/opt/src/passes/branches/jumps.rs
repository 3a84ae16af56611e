//! Jumps that say nothing, and the `else` that a jump makes needless.

use glsl_opt_ir::{BinaryOp, Block, Case, Feature, Loop, Stmt, StmtKind};

use super::{Flow, arms};
use crate::analysis::shape::{always_jumps, has_text, nesting};
use crate::peephole::require;

/// How deep statements may nest after a jump has become an `else`.
const MAX_NESTING: usize = 8;

impl Flow<'_> {
    /// `if(c)return;else s;` is `if(c)return;s;`.
    pub(super) fn drop_else(&mut self, stmt: &mut Stmt, before: &mut Block) -> Option<()> {
        let (_, otherwise) = arms(stmt).filter(|(then, otherwise)| !otherwise.is_empty() && always_jumps(then))?;
        let mut rest = std::mem::take(otherwise);
        let is_single = matches!(rest[..], [Stmt { kind: StmtKind::Return(_) | StmtKind::If { .. }, .. }]);
        let rest = if is_single { rest.remove(0) } else { StmtKind::Block(rest).into() };
        before.push(std::mem::replace(stmt, rest));
        Some(())
    }

    /// `if(c){a;return x;}b;return x;` is `if(c)a;else b;return x;`.
    pub(super) fn share_final_jump(&mut self, block: &mut Block) -> bool {
        let Some(last) = block.pop_if(|last| last.kind.is_jump()) else { return false };
        let changed = self.scopes_may_change() && self.drop_final(block, &last.kind);
        block.push(last);
        changed
    }

    /// Drops each `jump` that `block` ends with, given that the same happens after it anyway.
    /// `if(c){a;return;}b;` is then `if(c)a;else b;`.
    pub(super) fn drop_final(&mut self, block: &mut Block, jump: &StmtKind) -> bool {
        let mut changed = block.pop_if(|last| self.same_stmt(&last.kind, jump)).is_some();
        changed |= self.rest_into_else(block, jump).is_some();
        if let Some((then, otherwise)) = block.last_mut().and_then(arms) {
            changed |= self.drop_final(then, jump) | self.drop_final(otherwise, jump);
        }
        changed
    }

    fn rest_into_else(&mut self, block: &mut Block, jump: &StmtKind) -> Option<()> {
        let exits = |stmt: &Stmt| match self.as_if(stmt) {
            Some((_, [.., last], [])) => self.same_stmt(&last.kind, jump),
            _ => false,
        };
        let position = block[..block.len().checked_sub(1)?].iter().rposition(exits)?;
        let rest = &block[position + 1..];
        require(self.scopes_may_change() && !self.e.context.for_speed())?;
        require(!always_jumps(rest) && !has_text(rest) && nesting(rest) < MAX_NESTING)?;
        let rest = block.split_off(position + 1);
        *arms(&mut block[position])?.1 = rest;
        Some(())
    }

    /// `for(;a;){if(b)break;s;}` is `for(;a&&!b;)s;`.
    pub(super) fn break_into_condition(&mut self, looped: &mut Loop) -> Option<()> {
        let (exit, [Stmt { kind: StmtKind::Break, .. }], []) = self.as_if(looped.body.first()?)? else { return None };
        require(!looped.tests_last && self.e.allows(Feature::GeneralLoops) && self.may_nest(exit))?;
        looped.condition = Some(match looped.condition {
            None if self.e.context.for_speed() => self.e.opposite_for_free(exit)?,
            None => self.e.opposite(exit),
            Some(first) => {
                // A plain condition lets the loop be unrolled.
                require(self.is_last && !self.e.context.for_speed() && self.may_nest(first))?;
                let second = self.e.opposite(exit);
                self.join(BinaryOp::And, first, second)?
            }
        });
        looped.body.remove(0);
        Some(())
    }
}

/// The last case needs no `break`, unless that is all it has.
pub fn drop_last_break(cases: &mut [Case]) -> bool {
    let Some(last) = cases.last_mut().filter(|last| last.body.len() > 1) else { return false };
    last.body.pop_if(|stmt| matches!(stmt.kind, StmtKind::Break)).is_some()
}

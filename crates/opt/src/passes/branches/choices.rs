//! Branches that only choose a value become `?:`.

use glsl_opt_ir::{BinaryOp, ExprId, Op, Precision, Stmt, StmtKind, Storage, VarFlags};

use super::Flow;
use crate::analysis::effects::Effect;
use crate::analysis::shape::is_copyable;
use crate::edit::{Change, can_share};
use crate::peephole::require;
use crate::walk::{nothing, whole_store};

impl Flow<'_> {
    /// `condition?a:b`, for a consumer of the given precision.
    fn choice(&mut self, condition: ExprId, [a, b]: [ExprId; 2], consumer: Precision) -> Option<ExprId> {
        let (e, ty) = (&self.e, self.e[a].ty);
        require(ty == e[b].ty && is_copyable(e.module, ty) && e.permits(Change::Reshapes, a))?;
        require(self.may_nest(a) && self.may_nest(b) && can_share(e.module, &[a, b], consumer))?;
        let choice = self.e.add_select(condition, a, b);
        self.e.admit(choice)
    }

    /// The operator, the target and the value, if `block` is one assignment.
    fn as_assignment(&self, block: &[Stmt]) -> Option<(Option<BinaryOp>, ExprId, ExprId)> {
        let &[Stmt { kind: StmtKind::Expr(expr), .. }] = block else { return None };
        let Op::Assign(op) = self.e[expr].op else { return None };
        self.e.operands(expr, Op::Assign(op)).map(|[target, value]| (op, target, value))
    }

    /// `if(c)x=a;else x=b;` is `x=c?a:b;`.
    pub(super) fn assign_choice(&mut self, stmt: &mut Stmt) -> Option<()> {
        let (condition, then, otherwise) = self.as_if(stmt)?;
        let ((op, target, a), (other_op, other_target, b)) =
            (self.as_assignment(then)?, self.as_assignment(otherwise)?);
        require(op == other_op && self.e.same(target, other_target) && self.e.commute(target, condition))?;
        let precision = self.e[target].precision;
        let computes_at = |value: ExprId| precision.join(self.e[value].precision);
        require(op.is_none() || computes_at(a).same_as(computes_at(b)))?;
        let value = self.choice(condition, [a, b], precision)?;
        stmt.kind = StmtKind::Expr(self.e.module.add_expr(Op::Assign(op), &[target, value], self.e[target].ty));
        Some(())
    }

    /// `if(c)return a;return b;` is `return c?a:b;`.
    pub(super) fn return_choice(&mut self, first: &mut Stmt, second: &mut Stmt) -> Option<()> {
        let StmtKind::Return(Some(b)) = second.kind else { return None };
        let (condition, &[Stmt { kind: StmtKind::Return(Some(a)), .. }], []) = self.as_if(first)? else { return None };
        let value = self.choice(condition, [a, b], self.e.module[self.function].result_precision)?;
        (first.kind, second.kind) = (StmtKind::Return(Some(value)), nothing());
        Some(())
    }

    /// `x=a;if(c)x=b;` is `x=c?b:a;`, where `a` can wait and nothing reads it.
    pub(super) fn overwrite_choice(&mut self, first: &mut Stmt, second: &mut Stmt) -> Option<()> {
        let (condition, then, []) = self.as_if(second)? else { return None };
        let (None, target, b) = self.as_assignment(then)? else { return None };
        let (variable, a) = whole_store(self.e.module, first)?;
        let declared = &self.e.module[variable];
        require(self.e[target].op == Op::Variable(variable) && !declared.flags.contains(VarFlags::EXPOSED))?;
        require(!matches!(declared.storage, Storage::Memory | Storage::Host))?;
        let effects = |expr| self.e.context.effects.of_expr(self.e.module, expr);
        let (early, mut late) = (effects(a), effects(condition));
        late.add(&effects(b));
        require(early.is_pure() && !early.flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW))?;
        require(late.is_pure() && !late.mentions(variable) && !late.flags.contains(Effect::READS_ANY))?;
        let value = self.choice(condition, [b, a], self.e[target].precision)?;
        first.kind = match first.kind {
            StmtKind::Declare(..) => StmtKind::Declare(variable, Some(value)),
            _ => StmtKind::Expr(self.e.module.add_assign(target, value)),
        };
        second.kind = nothing();
        Some(())
    }
}

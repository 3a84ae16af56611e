//! The bodies of branches and loops, without braces where one statement can hold them.

use glsl_opt_ir::*;

use super::Writer;
use super::statements::Unit;

/// WebGL lets expressions nest under 256 deep, and each comma adds a level.
const MOST_COMMAS: usize = 48;
const DEEPEST_OPERAND: usize = 192;

impl<'m> Writer<'m> {
    /// `precedes_else` when an `if` at the body's end would steal the `else` that follows.
    pub(super) fn body(&mut self, list: &[&'m Stmt], precedes_else: bool) {
        if !self.is_one_statement(list) || precedes_else && self.ends_in_open_if(list) {
            return self.braces(|writer| writer.list(list));
        }
        match list.split_last() {
            Some((last, before)) => self.statement(before, last),
            None => self.put(";"),
        }
    }

    pub(super) fn is_one_statement(&self, list: &[&'m Stmt]) -> bool {
        use StmtKind::*;
        if self.options.pretty {
            return false;
        }
        let Some((last, before)) = list.split_last() else { return true };
        let joins = |stmt: &&Stmt| matches!(stmt.kind, Expr(expr) if self.may_stand_beside_comma(expr));
        match last.kind {
            Declare(..) | Struct(_) | Conditional(_) | Text(_) => false,
            _ if before.is_empty() => !self.may_be_statements(last),
            Loop(ref looped) => {
                before.len() == 1 && !looped.tests_last && self.fits_in_header(&Unit::Other(before[0]), looped)
            }
            _ if !self.options.style.commas || before.len() > MOST_COMMAS || !before.iter().all(joins) => false,
            Expr(expr) | Return(Some(expr)) | If { condition: expr, .. } => self.may_stand_beside_comma(expr),
            _ => false,
        }
    }

    pub(super) fn may_stand_beside_comma(&self, expr: ExprId) -> bool {
        let (module, target) = (self.module, &self.module.target);
        let is_allowed = match module[expr].ty {
            Type::Void => !target.may_be_webgl() || target.versions.es.is_none_or(|(_, highest)| highest == 100),
            ty => ty.scalar_kind().is_some_and(|kind| kind.bits() >= 32),
        };
        is_allowed && is_shallow_and_known(module, expr, DEEPEST_OPERAND)
    }

    /// Whether the text of `list` without braces ends in an `if` that has no `else`.
    pub(super) fn ends_in_open_if(&self, list: &[&'m Stmt]) -> bool {
        let inner = match list.last().map(|stmt| &stmt.kind) {
            Some(StmtKind::If { otherwise, .. }) => match self.flatten(otherwise) {
                inner if inner.is_empty() => return true,
                inner => inner,
            },
            Some(StmtKind::Loop(looped)) if !looped.tests_last => self.loop_parts(looped).0,
            _ => return false,
        };
        self.is_one_statement(&inner) && self.ends_in_open_if(&inner)
    }
}

fn is_shallow_and_known(module: &Module, expr: ExprId, depth: usize) -> bool {
    let node = &module[expr];
    depth > 0
        && !matches!(node.op, Op::UnknownCall(_) | Op::Text(_))
        && node.operands.iter().all(|&operand| is_shallow_and_known(module, operand, depth - 1))
}

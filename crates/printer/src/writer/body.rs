//! The bodies of branches and loops, without braces where one statement can hold them.

use glsl_opt_ir::forms::{MAX_LINKS, may_chain};
use glsl_opt_ir::*;

use super::Writer;
use super::statements::Unit;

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
        let joins = |stmt: &&Stmt| matches!(stmt.kind, Expr(expr) if may_chain(self.module, expr));
        match last.kind {
            Declare(..) | Struct(_) | Conditional(_) | Text(_) => false,
            _ if before.is_empty() => !self.may_be_statements(last),
            Loop(ref looped) => {
                before.len() == 1 && !looped.tests_last && self.fits_in_header(&Unit::Other(before[0]), looped)
            }
            _ if !self.options.style.commas || before.len() > MAX_LINKS || !before.iter().all(joins) => false,
            Expr(expr) | Return(Some(expr)) | If { condition: expr, .. } => may_chain(self.module, expr),
            _ => false,
        }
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

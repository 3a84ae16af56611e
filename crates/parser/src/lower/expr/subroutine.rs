//! Calls through an array of subroutine uniforms. The callee and its indices are kept as one name.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::syntax::ast;

impl Lowerer<'_> {
    pub fn subroutine_call(&mut self, callee: &ast::Expr, sources: ast::Arguments, span: Span) -> ExprId {
        let callee = self.expr(callee);
        let Expr { op, ty, span: callee_span, .. } = self.module[callee];
        if op != Op::Index || !ty.is_unknown() {
            return self.faulty(Diagnostic::error(callee_span, "this is not a function"));
        }
        let Some(text) = self.spell(callee) else {
            let error = Diagnostic::error(callee_span, "calls in the index of a subroutine array are not supported");
            return self.faulty(error.with_note("compute the index in a variable first"));
        };
        let (name, arguments) = (self.module.names.intern(&text), sources.iter().map(|it| self.expr(it)).collect());
        self.unknown_call(name, sources, arguments, span)
    }
}

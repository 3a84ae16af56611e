//! Warnings about input that breaks the rules of WebGL, such as Appendix A of GLSL ES 1.00.

use glsl_opt_ir::*;

use super::Lowerer;

impl Lowerer<'_> {
    pub(super) fn is_webgl(&self) -> bool {
        self.module.target.api == Some(Api::WebGl)
    }

    fn is_webgl_1(&self) -> bool {
        let target = &self.module.target;
        !target.accepts(Feature::GeneralLoops) && target.may_be_webgl() && !self.guards.is_conditional()
    }

    /// Returns the loop's index, if WebGL 1 applies and there is one.
    pub(super) fn check_webgl_loop(&mut self, looped: &Loop, span: Span) -> Option<VarId> {
        if !self.is_webgl_1() {
            return None;
        }
        let index = match looped.init[..] {
            [Stmt { kind: StmtKind::Declare(index, Some(start)), .. }] => Some((index, start)),
            _ => None,
        };
        if !index.is_some_and(|(index, start)| self.has_fixed_form(looped, index, start)) {
            let keyword = Span { end: span.end.min(span.start + 2), ..span };
            let place = looped.condition.map_or(keyword, |condition| self.module[condition].span);
            let warning = Diagnostic::warning(place, "WebGL 1 rejects this loop")
                .with_note("it takes only `for` loops with one index and a constant start, bound and step");
            self.report(warning);
        }
        index.map(|(index, _)| index)
    }

    fn has_fixed_form(&self, looped: &Loop, index: VarId, start: ExprId) -> bool {
        let joins_index_and_constant = |expr: Option<ExprId>, is_allowed: fn(Op) -> bool| {
            expr.map(|expr| &self.module[expr]).is_some_and(|node| {
                is_allowed(node.op)
                    && self.module[node.operands[0]].op == Op::Variable(index)
                    && node.operands[1..].iter().all(|&operand| self.is_constant_expression(operand))
            })
        };
        let steps = |op| matches!(op, Op::Step(_) | Op::Assign(Some(BinaryOp::Add | BinaryOp::Subtract)));
        self.is_constant_expression(start)
            && joins_index_and_constant(looped.condition, |op| matches!(op, Op::Binary(op) if op.is_comparison()))
            && joins_index_and_constant(looped.step, steps)
    }

    pub(super) fn check_webgl_select(&mut self, ty: Type, span: Span) {
        if matches!(ty, Type::Array(_) | Type::Struct(_) | Type::Void) && self.is_webgl() {
            self.report(Diagnostic::warning(span, format!("WebGL rejects `?:` on `{}`", self.type_name(ty))));
        }
    }

    fn loop_indices(&self) -> &[VarId] {
        self.body.as_ref().map_or(&[], |body| &body.loop_indices)
    }

    pub(super) fn check_webgl_write(&mut self, variable: VarId, span: Span) {
        if self.loop_indices().contains(&variable) {
            self.report(Diagnostic::warning(span, "WebGL 1 rejects a loop whose body writes its index"));
        }
    }

    pub(super) fn check_webgl_index(&mut self, base: ExprId, index: ExprId) {
        if !self.is_webgl_1() || self.module[base].ty.is_unknown() {
            return;
        }
        let is_uniform = self.module.root_variable(base).is_some_and(|it| self.module[it].storage == Storage::Uniform);
        let is_exempt =
            is_uniform && self.module.target.stage != Some(Stage::Fragment) && !self.holds_opaque(self.module[base].ty);
        if !is_exempt && self.module.first_run_time_part(index, self.loop_indices()).is_some() {
            let warning = Diagnostic::warning(self.module[index].span, "WebGL 1 rejects this index")
                .with_note("it takes only constants and loop indices, except for the uniforms of a vertex shader");
            self.report(warning);
        }
    }
}

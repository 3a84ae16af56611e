//! Warnings about input that breaks the rules of WebGL, such as Appendix A of GLSL ES 1.00.

use glsl_opt_ir::forms::{Breach, breaches};
use glsl_opt_ir::*;

use super::Lowerer;

impl Lowerer<'_> {
    pub(super) fn is_webgl(&self) -> bool {
        self.module.target.api == Some(Api::WebGl)
    }

    pub(super) fn warn_of_breaches(&mut self) {
        let target = &self.module.target;
        let is_webgl_1 = !target.accepts(Feature::GeneralLoops) && target.may_be_webgl();
        let chooses_aggregate = |(_, node): (ExprId, &Expr)| node.op == Op::Select && !node.ty.is_basic();
        if self.error_count > 0 || !(is_webgl_1 || self.is_webgl() && self.module.exprs.iter().any(chooses_aggregate)) {
            return;
        }
        for Breach { feature, span, is_conditional } in breaches(&self.module) {
            let warning = |message: &str| Diagnostic::warning(span, message);
            self.report(match feature {
                Feature::SelectOfAggregates if self.is_webgl() => warning("WebGL rejects this `?:`")
                    .with_note("it cannot choose between structs, arrays or calls that give `void`"),
                _ if !is_webgl_1 || is_conditional => continue,
                Feature::GeneralLoops => warning("WebGL 1 rejects this loop")
                    .with_note("it takes only `for` loops with one index and a constant start, bound and step"),
                Feature::WrittenLoopIndex => warning("WebGL 1 rejects a loop whose body writes its index"),
                Feature::GeneralIndexing => warning("WebGL 1 rejects this index")
                    .with_note("it takes only constants and loop indices, except for the uniforms of a vertex shader"),
                _ => continue,
            });
        }
    }
}

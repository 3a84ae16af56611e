//! `x=x+1.;if(c)a=f();else b=g();` becomes `x++;c?a=f():b=g();`.
//!
//! These forms are shorter and do the same, but other passes see less in them, so this one runs last.

mod expressions;
mod statements;

use glsl_opt_ir::Module;

use super::branches;
use crate::context::Context;
use crate::peephole::{self, RuleSet};
use crate::walk::rewrite_statements;

pub fn run(module: &mut Module, context: &Context) -> bool {
    branches::simplify(module, context, true)
        | peephole::apply(module, context, RuleSet::Compact, expressions::rules)
        | context.each_changed_function(module, |module, _, body| {
            rewrite_statements(module, body, &mut statements::Statements { context })
        })
}

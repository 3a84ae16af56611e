//! Rules that replace one expression by another, and the visitor that applies them.
//!
//! A rule builds its result from new nodes and from operands of the old tree, and changes no node that exists.
//! The visitor checks that precision is kept, and takes back what a rule built in vain.

mod componentwise;
mod edit;
pub mod lanes;
mod negate;

use glsl_opt_ir::{ExprId, Module, Op};

pub use edit::{Edit, require};
pub use negate::negative_of;

use crate::analysis::precision::can_replace;
use crate::context::Context;
use crate::rewrite::{Rewriter, Site, rewrite_changed};

/// Gives a tree with the same value and effects. A scalar in place of a vector is splatted.
pub type Rule = fn(&mut Edit, ExprId) -> Option<ExprId>;

/// Applies `rules` to every function that changed. `rules` gives those that can match a node.
pub fn apply(module: &mut Module, context: &Context, rules: impl Fn(Op) -> &'static [Rule]) -> bool {
    rewrite_changed(module, context, &mut Peephole { context, rules })
}

pub struct Peephole<'a, F> {
    pub context: &'a Context<'a>,
    pub rules: F,
}

impl<F: Fn(Op) -> &'static [Rule]> Rewriter for Peephole<'_, F> {
    #[inline]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let rules = (self.rules)(module[site.expr].op);
        !rules.is_empty() && self.try_rules(module, site, rules)
    }
}

impl<F: Fn(Op) -> &'static [Rule]> Peephole<'_, F> {
    fn try_rules(&mut self, module: &mut Module, site: &Site, rules: &[Rule]) -> bool {
        let node = &module[site.expr];
        if node.ty.is_unknown() || node.operands.iter().any(|&operand| module[operand].ty.is_unknown()) {
            return false;
        }
        let first_new = module.exprs.len();
        let mut edit = Edit { module, context: self.context, role: site.role };
        for rule in rules {
            let found = rule(&mut edit, site.expr).and_then(|new| edit.widen(new, edit[site.expr].ty));
            if let Some(new) = found.filter(|&new| fits(edit.module, site, new)) {
                module.replace(site.expr, new);
                self.revisit(module, site, first_new);
                return true;
            }
            edit.module.exprs.truncate(first_new);
        }
        false
    }

    /// Offers the nodes that a rule has just made to the rules, which saves a round.
    fn revisit(&mut self, module: &mut Module, site: &Site, first_new: usize) {
        for index in 0..module[site.expr].operands.len() {
            let expr = module[site.expr].operands[index];
            if expr.index() >= first_new {
                let ancestors = &[site.ancestors, &[site.expr]].concat();
                let role = site.role.of_operand(module.role(site.expr, index));
                self.revisit(module, &Site { expr, role, ancestors, ..*site }, first_new);
                module.refresh_precision(site.expr);
            }
        }
        self.leave_expr(module, site);
    }
}

fn fits(module: &Module, site: &Site, replacement: ExprId) -> bool {
    (site.role.is_value() || module.root_variable(replacement).is_some())
        && (site.root_is_dropped && site.ancestors.is_empty() || can_replace(module, site, replacement))
}

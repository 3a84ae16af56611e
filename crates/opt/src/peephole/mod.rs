//! Rules that replace one expression by another, and the visitor that applies them.
//!
//! A rule builds its result from new nodes and from operands of the old tree, and changes no node that exists.
//! The visitor checks that precision is kept, and takes back what a rule built in vain.

mod componentwise;
mod edit;
pub mod lanes;
mod negate;

pub use edit::{Edit, require};
use glsl_opt_ir::{ExprId, Module, Op, Role};
pub use negate::negative_of;

use crate::analysis::hashes::HashInputs;
use crate::analysis::precision::can_replace;
use crate::context::Context;
use crate::rewrite::{Rewriter, Site, rewrite_changed};

/// Gives a tree with the same value and effects. A scalar in place of a vector is splatted.
pub type Rule = fn(&mut Edit, ExprId) -> Option<ExprId>;

/// A set of rules. Its value is the mark of the nodes that it need not see again.
#[derive(Clone, Copy)]
pub enum RuleSet {
    Algebraic = 1,
    Vectors = 1 << 1,
    Compact = 1 << 2,
}

/// Applies `rules` to every function that changed. `rules` gives those that can match a node.
pub fn apply(module: &mut Module, context: &Context, set: RuleSet, rules: fn(Op) -> &'static [Rule]) -> bool {
    let hash_inputs = HashInputs::find(module, context);
    rewrite_changed(module, context, &mut Peephole { context, hash_inputs, mark: set as u8, rules })
}

struct Peephole<'a> {
    context: &'a Context<'a>,
    hash_inputs: HashInputs,
    mark: u8,
    rules: fn(Op) -> &'static [Rule],
}

#[derive(PartialEq, Eq)]
enum Outcome {
    NoMatch,
    /// A rule matches, but its result may not stand here.
    Misfit,
    Replaced,
}

/// Rules read only the tree below a node, so they need not be tried again while the node and its operands are marked.
/// A node in which anything changed stays unmarked until its parent has seen that.
impl Rewriter for Peephole<'_> {
    const SKIPS_LEAVES: bool = true;

    #[inline]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let is_marked = |&expr: &ExprId| module.has_mark(expr, self.mark);
        !(is_marked(&site.expr) && module[site.expr].operands.iter().all(is_marked)) && self.visit(module, site)
    }
}

impl Peephole<'_> {
    fn visit(&mut self, module: &mut Module, site: &Site) -> bool {
        let outcome = self.try_rules(module, site);
        if outcome == Outcome::Replaced {
            return true;
        }
        // A role or what a function does can change while the node does not.
        let is_final =
            outcome == Outcome::NoMatch && site.role != Role::Constant && !matches!(module[site.expr].op, Op::Call(_));
        for index in 0..module[site.expr].operands.len() {
            module.set_mark(module[site.expr].operands[index], self.mark, is_final);
        }
        module.set_mark(site.expr, self.mark, is_final && site.ancestors.is_empty());
        false
    }

    fn try_rules(&mut self, module: &mut Module, site: &Site) -> Outcome {
        let node = &module[site.expr];
        let rules = (self.rules)(node.op);
        if rules.is_empty()
            || node.ty.is_unknown()
            || node.operands.iter().any(|&operand| module[operand].ty.is_unknown())
        {
            return Outcome::NoMatch;
        }
        let mut outcome = Outcome::NoMatch;
        let first_new = module.exprs.len();
        let feeds_hash = self.context.settings.fast_math && self.hash_inputs.contain(site);
        let mut edit = Edit { module, context: self.context, role: site.role, feeds_hash };
        for rule in rules {
            if let Some(new) = rule(&mut edit, site.expr).and_then(|new| edit.widen(new, edit[site.expr].ty)) {
                if fits(edit.module, site, new) {
                    module.replace(site.expr, new);
                    self.revisit(module, site, first_new);
                    return Outcome::Replaced;
                }
                outcome = Outcome::Misfit;
            }
            if edit.module.exprs.len() > first_new {
                edit.module.exprs.truncate(first_new);
            }
        }
        outcome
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

//! Rules that replace one expression by another, and the visitor that applies them.
//!
//! A rule builds its result from new nodes and from operands of the old tree, and changes no node that exists.
//! The gate checks the result, and takes back what a rule built in vain.

pub mod chains;
mod componentwise;
pub mod lanes;
mod negate;
mod pattern;

use glsl_opt_ir::{ExprId, Module, Op, Role};
pub use pattern::require;

use crate::analysis::hashes::HashInputs;
use crate::context::Context;
use crate::edit::{Change, Edit};
use crate::walk::{Mark, Rewriter, Site};

/// Gives a tree with the same value and effects. A scalar in place of a vector is splatted.
type Rewrite = fn(&mut Edit, ExprId) -> Option<ExprId>;

/// A rewrite, under the most that it may [change](Change).
#[derive(Clone, Copy)]
pub enum Rule {
    SameValue(Rewrite),
    Reshapes(Rewrite),
    Rounds(Rewrite),
}

#[derive(Clone, Copy)]
pub enum RuleSet {
    Algebraic,
    Vectors,
    Compact,
    Regroup,
}

/// Applies `rules` to every function that changed. `rules` gives those that can match a node.
pub fn apply(module: &mut Module, context: &Context, set: RuleSet, rules: fn(Op) -> &'static [Rule]) -> bool {
    let hash_inputs = HashInputs::find(module, context.settings.fast_math);
    let (mark, tree_mark) = match set {
        RuleSet::Algebraic => (Mark::AlgebraicNode, Some(Mark::AlgebraicTree)),
        RuleSet::Vectors => (Mark::VectorsNode, Some(Mark::VectorsTree)),
        RuleSet::Compact => (Mark::CompactNode, None),
        RuleSet::Regroup => (Mark::RegroupNode, None),
    };
    context.rewrite_changed(module, &mut Peephole { context, hash_inputs, mark: mark as u8, tree_mark, rules })
}

struct Peephole<'a> {
    context: &'a Context<'a>,
    hash_inputs: HashInputs,
    mark: u8,
    tree_mark: Option<Mark>,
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

    fn settled_mark(&self) -> Option<Mark> {
        self.tree_mark
    }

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
        let mut edit = Edit::new(module, self.context);
        (edit.role, edit.feeds_hash) = (site.role, self.context.settings.fast_math && self.hash_inputs.contain(site));
        for rule in rules {
            let (how, rewrite) = match *rule {
                Rule::SameValue(rewrite) => (Change::SameValue, rewrite),
                Rule::Reshapes(rewrite) => (Change::Reshapes, rewrite),
                Rule::Rounds(rewrite) => (Change::Rounds, rewrite),
            };
            if !edit.permits(how, site.expr) {
                continue;
            }
            if let Some(new) = rewrite(&mut edit, site.expr).and_then(|new| edit.widen(new, edit[site.expr].ty)) {
                if edit.replace(site, new, how) {
                    self.revisit(module, site, first_new);
                    return Outcome::Replaced;
                }
                outcome = Outcome::Misfit;
            }
            edit.undo();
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
                module.refresh(site.expr);
            }
        }
        self.leave_expr(module, site);
    }
}

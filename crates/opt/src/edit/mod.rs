//! The gate. Passes find rewrites that keep a value; whether the result may stand in its place is decided here.
//!
//! Nothing else may write a node or make a variable, which `clippy.toml` enforces.

#![allow(clippy::disallowed_methods)]

mod arithmetic;
mod copy;
mod in_place;
mod place;
mod precision;
mod region;
mod variables;

use std::ops::Index;

pub use arithmetic::Change;
pub use copy::{Copier, part_types, zero_value};
use glsl_opt_ir::forms::{MAX_HEIGHT, refused_in};
use glsl_opt_ir::{Expr, ExprId, Module, Role};
pub use in_place::*;
pub use place::{may_name, may_replace, replace, replace_by_copy};
pub use precision::{can_share, is_as_good};
pub use region::{Region, Regions, ends_epoch, may_move};
pub use variables::*;

use crate::context::Context;
use crate::walk::Site;

/// A rewrite that builds new nodes. None of them counts until it is [admitted](Self::admit).
pub struct Edit<'a> {
    pub module: &'a mut Module,
    pub context: &'a Context<'a>,
    /// The role of the tree that is being replaced.
    pub role: Role,
    /// Whether its value goes into hash noise.
    pub feeds_hash: bool,
    first_new: usize,
}

impl Index<ExprId> for Edit<'_> {
    type Output = Expr;
    fn index(&self, expr: ExprId) -> &Expr {
        &self.module[expr]
    }
}

impl<'a> Edit<'a> {
    pub fn new(module: &'a mut Module, context: &'a Context<'a>) -> Self {
        Self { first_new: module.exprs.len(), module, context, role: Role::Value, feeds_hash: false }
    }

    /// Puts `new`, which differs from what is there only as `how` says, at `site`, if it may stand there.
    pub fn replace(&mut self, site: &Site, new: ExprId, how: Change) -> bool {
        self.permits(how, site.expr)
            && self.keeps_sums(how, site.expr)
            && self.has_only_allowed_forms(new)
            && replace(self.module, site, new)
    }

    /// `new`, if it may be the whole expression of a statement.
    pub fn admit(&self, new: ExprId) -> Option<ExprId> {
        (usize::from(self[new].height) <= MAX_HEIGHT && self.has_only_allowed_forms(new)).then_some(new)
    }

    /// Takes back all that was built.
    pub fn undo(&mut self) {
        self.module.exprs.truncate(self.first_new);
    }

    fn has_only_allowed_forms(&self, expr: ExprId) -> bool {
        expr.index() < self.first_new
            || refused_in(self.module, &self[expr]).is_none()
                && self[expr].operands.iter().all(|&operand| self.has_only_allowed_forms(operand))
    }
}

//! Takes a float sum apart into terms and a product into factors, and puts them together in the cheapest order.

use glsl_opt_ir::BinaryOp::{self, Add, Divide, Multiply, Subtract};
use glsl_opt_ir::{ExprId, Op, Precision, UnaryOp, sort};
use smallvec::SmallVec;

use super::require;
use crate::edit::Edit;
use crate::hardware::weigh;

/// How long a chain may be, and how deep its links. Every node of a longer one would look at all of it.
const MAX_LINKS: usize = 10;
const MAX_HEIGHT: u16 = 16;

#[derive(Clone, Copy)]
pub struct Link {
    pub expr: ExprId,
    /// Whether it is subtracted, or divides.
    pub is_inverse: bool,
}

pub type Chain = SmallVec<[Link; 6]>;

impl Edit<'_> {
    /// Whether the operands in `expr` may meet in any order. Below `highp` that could overflow.
    pub fn may_regroup(&self, expr: ExprId) -> bool {
        let node = &self[expr];
        self.context.for_speed()
            && node.ty.is_float()
            && !node.ty.is_matrix()
            && node.height <= MAX_HEIGHT
            && matches!(node.precision, Precision::NONE | Precision::HIGH)
            && self.is_pure(expr)
    }

    /// The terms of `expr` for [`Add`], or its factors for [`Multiply`].
    pub fn chain(&self, expr: ExprId, op: BinaryOp) -> Option<Chain> {
        let mut links = Chain::new();
        self.unchain(Link { expr, is_inverse: false }, op, &mut links);
        let is_level = |it: &Link| self[it.expr].precision == self[expr].precision || self.constant(it.expr).is_some();
        (links.len() <= MAX_LINKS && links.iter().all(is_level)).then_some(links)
    }

    fn unchain(&self, link: Link, op: BinaryOp, links: &mut Chain) {
        let is_flat =
            |&(_, left, right): &(_, ExprId, ExprId)| !self[left].ty.is_matrix() && !self[right].ty.is_matrix();
        match self.any_binary(link.expr).filter(is_flat) {
            Some((own, left, right)) if own == op || own == inverse_of(op) => {
                self.unchain(Link { expr: left, ..link }, op, links);
                self.unchain(Link { expr: right, is_inverse: link.is_inverse != (own != op) }, op, links);
            }
            _ => links.push(link),
        }
    }

    /// The sum or product of `links`: scalars meet before vectors, and what varies least meets first.
    pub fn rechain(&mut self, mut links: Chain, op: BinaryOp) -> Option<ExprId> {
        // Two constants are left to the rules that compute what they give.
        require(links.iter().filter(|link| self.constant(link.expr).is_some()).count() < 2)?;
        let is_product = |expr: ExprId| self[expr].op == Op::Binary(Multiply);
        sort::by_key(&mut links, |it| {
            (self[it.expr].ty.components(), weigh(self.module, it.expr).1, is_product(it.expr))
        });
        let start = if op == Add { 0 } else { links.iter().position(|link| !link.is_inverse)? };
        let first = links.remove(start);
        let first = if first.is_inverse { self.module.add_unary(UnaryOp::Negate, first.expr) } else { first.expr };
        let step =
            |all, link: &Link| self.add_binary(if link.is_inverse { inverse_of(op) } else { op }, all, link.expr);
        Some(links.iter().fold(first, step))
    }

    /// `new`, if a GPU computes it with fewer instructions than `old`.
    pub fn if_cheaper(&self, new: ExprId, old: ExprId) -> Option<ExprId> {
        (weigh(self.module, new).0 < weigh(self.module, old).0).then_some(new)
    }
}

fn inverse_of(op: BinaryOp) -> BinaryOp {
    if op == Add { Subtract } else { Divide }
}

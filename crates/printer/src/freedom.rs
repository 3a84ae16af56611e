//! What the search of `-Oz` may change. The printer knows nothing of effects, so the caller says it.

use std::borrow::Cow;

use glsl_opt_ir::{Expr, IdMap, Stmt};

/// The statements that a piece of the text stands for.
pub type Code<'m> = Vec<Cow<'m, Stmt>>;

pub struct Freedom<'a> {
    /// The nodes whose two operands may change places.
    pub exchangeable: &'a IdMap<Expr, bool>,
    /// For each of up to 64 neighbours, a bit for each earlier one that it must stay behind.
    pub dependences: &'a dyn Fn(&[Code]) -> Vec<u64>,
    /// Whether a frequent word may get a macro. The module must [take](crate::takes_macros) them.
    pub abbreviates: bool,
    /// No spelling takes the text past this, and a longer one gets macros even where they compress a little worse.
    pub wanted_length: usize,
}

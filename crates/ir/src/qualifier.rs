//! Qualifiers that are carried through to the output.

use crate::{ExprId, Symbol};

/// All qualifiers of a declaration except its precision, `const`, and a parameter's direction.
/// They are printed in this order: layout, words, then those three.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Qualifiers {
    pub layout: Vec<LayoutItem>,
    /// In source order, with the storage keyword as written: `invariant flat out`, `attribute`, `readonly buffer`.
    pub words: Vec<Symbol>,
}

impl Qualifiers {
    pub fn is_empty(&self) -> bool {
        self.layout.is_empty() && self.words.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LayoutItem {
    pub name: Symbol,
    /// Folded where possible. No pass visits it; the variables in it are [`ANCHORED`](crate::VarFlags::ANCHORED).
    pub value: Option<ExprId>,
}

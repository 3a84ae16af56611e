//! Qualifiers that are carried through to the output.

use crate::{ExprId, Symbol};

/// All qualifiers of a declaration except its precision, `const`, and a parameter's direction.
/// They are printed in this order: layout, words, then those three.
#[derive(Clone, Debug, Default)]
pub struct Qualifiers {
    pub layout: Vec<LayoutItem>,
    /// In source order, with the storage keyword as written: `invariant flat out`, `attribute`, `readonly buffer`.
    pub words: Vec<Symbol>,
    pub flags: QualifierFlags,
}

bitflags::bitflags! {
    /// The qualifiers that rewrites ask about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct QualifierFlags: u8 {
        const OUT = 1;
        const BUFFER = 1 << 1;
        const SHARED = 1 << 2;
        const VOLATILE = 1 << 3;
        const SAMPLE = 1 << 4;
        const SUBROUTINE = 1 << 5;
        /// The declaration writes its precision, and does not take the default.
        const OWN_PRECISION = 1 << 6;
    }
}

impl QualifierFlags {
    pub fn of_word(word: &str) -> QualifierFlags {
        match word {
            "out" => Self::OUT,
            "buffer" => Self::BUFFER,
            "shared" => Self::SHARED,
            "volatile" => Self::VOLATILE,
            "sample" => Self::SAMPLE,
            _ if word.starts_with("subroutine") => Self::SUBROUTINE,
            _ => Self::empty(),
        }
    }
}

/// The flags add nothing to the words but where a precision came from.
impl PartialEq for Qualifiers {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout && self.words == other.words
    }
}

impl Qualifiers {
    pub fn is_empty(&self) -> bool {
        self.layout.is_empty() && self.words.is_empty()
    }

    /// Whether it has any of `flags`.
    pub fn has(&self, flags: QualifierFlags) -> bool {
        self.flags.intersects(flags)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LayoutItem {
    pub name: Symbol,
    /// Folded where possible. No pass visits it; the variables in it are [`ANCHORED`](crate::VarFlags::ANCHORED).
    pub value: Option<ExprId>,
}

//! Interned names.

use rustc_hash::FxBuildHasher;
use string_interner::StringInterner;
use string_interner::backend::StringBackend;

/// A name, as an index into the module's [`Interner`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    /// The name of what has none: an anonymous block, struct or parameter, or a temporary.
    pub const EMPTY: Symbol = Symbol(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Interner(StringInterner<StringBackend<usize>, FxBuildHasher>);

impl Default for Interner {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Interner {
    pub fn with_capacity(names: usize) -> Self {
        let mut interner = Self(StringInterner::with_capacity_and_hasher(names, FxBuildHasher));
        interner.intern("");
        interner
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        Symbol(self.0.get_or_intern(name) as u32)
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.0.get(name).map(|index| Symbol(index as u32))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &str)> {
        self.0.iter().map(|(index, name)| (Symbol(index as u32), name))
    }
}

impl std::ops::Index<Symbol> for Interner {
    type Output = str;
    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        self.0.resolve(symbol.index()).expect("a symbol belongs to one interner")
    }
}

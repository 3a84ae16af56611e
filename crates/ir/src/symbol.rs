//! Interned names.

use std::sync::Arc;

use rustc_hash::FxHashMap;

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
pub struct Interner {
    symbols: FxHashMap<Arc<str>, Symbol>,
    names: Vec<Arc<str>>,
}

impl Default for Interner {
    fn default() -> Self {
        let mut interner = Self { symbols: FxHashMap::default(), names: Vec::new() };
        interner.intern("");
        interner
    }
}

impl Interner {
    pub fn intern(&mut self, name: &str) -> Symbol {
        self.get(name).unwrap_or_else(|| {
            let (symbol, name) = (Symbol(self.names.len() as u32), Arc::<str>::from(name));
            self.symbols.insert(name.clone(), symbol);
            self.names.push(name);
            symbol
        })
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }
}

impl std::ops::Index<Symbol> for Interner {
    type Output = str;
    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()]
    }
}

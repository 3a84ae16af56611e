//! The names and macros that `--keep` and a named host protect.

use glsl_opt_ir::{Interner, Symbol};
use rustc_hash::FxHashSet;
use wildcard::{Wildcard, WildcardBuilder};

#[derive(Clone, Default)]
pub struct Keep {
    names: FxHashSet<String>,
    globs: Vec<Wildcard<'static>>,
}

impl Keep {
    pub fn new<'p>(patterns: impl IntoIterator<Item = &'p String>) -> Keep {
        let (globs, names): (Vec<_>, Vec<_>) = patterns.into_iter().partition(|pattern| pattern.contains(['*', '?']));
        // Only an escape can be a fault in a pattern.
        let compile =
            |glob: &String| WildcardBuilder::from_owned(glob.clone().into_bytes()).without_escape().build().ok();
        Keep { names: names.into_iter().cloned().collect(), globs: globs.into_iter().filter_map(compile).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.globs.is_empty()
    }

    pub fn matches(&self, name: &str) -> bool {
        self.names.contains(name) || self.globs.iter().any(|glob| glob.is_match(name.as_bytes()) && is_identifier(name))
    }

    /// Those of `names` that it matches.
    pub fn find_in(&self, names: &Interner) -> FxHashSet<Symbol> {
        match self.globs.is_empty() {
            true => self.names.iter().filter_map(|name| names.get(name)).collect(),
            false => names.iter().filter(|(_, name)| self.matches(name)).map(|(symbol, _)| symbol).collect(),
        }
    }

    /// Adds what the host may define though the source lacks it, so that no new name meets that.
    pub fn add_absent(&self, names: &mut Interner) {
        let capitals = ('A'..='Z').filter(|_| !self.globs.is_empty()).map(String::from);
        for name in capitals.filter(|letter| self.matches(letter)).chain(self.names.iter().cloned()) {
            names.intern(&name);
        }
    }
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

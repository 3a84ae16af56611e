//! The new names of the interface, as a file that keeps them stable.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

const VERSION: u32 = 1;

/// What the names of uniforms, attributes, varyings, blocks and their members have become.
///
/// A name has one new name in all stages and programs that share the map. Entries are only ever added.
#[derive(Clone, Default)]
pub struct NameMap {
    names: BTreeMap<String, String>,
    /// The values of `names`.
    taken: BTreeSet<String>,
    /// Where the search for free names goes on, and the words that it has passed and that may still be free.
    next_word: usize,
    passed: Vec<String>,
}

impl PartialEq for NameMap {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Eq for NameMap {}

impl fmt::Debug for NameMap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.names.fmt(formatter)
    }
}

#[derive(Deserialize, Serialize)]
struct Stored<T> {
    version: u32,
    names: T,
}

impl NameMap {
    /// The name in the output, for a `name` in the source.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.names.get(name).map(String::as_str)
    }

    /// Each source name with its new one, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.names.iter().map(|(name, new)| (name.as_str(), new.as_str()))
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(text: &str) -> Result<NameMap, Error> {
        NameMap::parse(text).map_err(|fault| Error::bad_option(format!("not a usable name map: {fault}")))
    }

    pub(crate) fn parse(text: &str) -> Result<NameMap, Box<dyn std::error::Error>> {
        let Stored::<Option<serde::de::IgnoredAny>> { version, .. } = serde_json::from_str(text)?;
        if version != VERSION {
            return Err(format!("it has version {version}, and this program reads version {VERSION}").into());
        }
        let map = NameMap::of(serde_json::from_str::<Stored<_>>(text)?.names);
        let mut seen = BTreeSet::new();
        for (name, new) in map.iter().filter(|(name, new)| name != new) {
            if !is_usable(new) {
                return Err(format!("`{new}`, for `{name}`, cannot be a name in GLSL").into());
            }
            if !seen.insert(new) {
                return Err(format!("two names become `{new}`").into());
            }
        }
        Ok(map)
    }

    /// `{"version": 1, "names": {"position": "e"}}`, with a line for each name.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&Stored { version: VERSION, names: &self.names }).unwrap_or_default() + "\n"
    }

    pub(super) fn of(names: BTreeMap<String, String>) -> NameMap {
        NameMap { taken: names.values().cloned().collect(), names, ..NameMap::default() }
    }

    pub(super) fn insert(&mut self, name: &str, new: &str) {
        self.names.insert(name.into(), new.into());
        self.taken.insert(new.into());
    }

    pub(super) fn has_given(&self, new: &str) -> bool {
        self.taken.contains(new)
    }

    /// Takes back the entries for `added`.
    pub(super) fn remove(&mut self, added: &[String]) {
        added.iter().for_each(|name| drop(self.names.remove(name)));
        *self = NameMap::of(std::mem::take(&mut self.names));
    }

    /// The `count` shortest words that are no new name yet and that `is_allowed`.
    pub(super) fn free_names(&mut self, count: usize, is_allowed: impl Fn(&str) -> bool) -> Vec<String> {
        self.passed.retain(|word| !self.taken.contains(word));
        let mut found: Vec<String> = self.passed.iter().filter(|word| is_allowed(word)).take(count).cloned().collect();
        for (index, word) in glsl_opt_printer::words_from(self.next_word) {
            if found.len() == count {
                break;
            }
            self.next_word = index + 1;
            if !self.taken.contains(&word) {
                found.extend(is_allowed(&word).then(|| word.clone()));
                self.passed.push(word);
            }
        }
        found
    }

    /// The source name of each name that changed.
    pub(super) fn originals(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter(|(name, new)| name != new).map(|(name, new)| (new, name))
    }
}

fn is_usable(name: &str) -> bool {
    crate::options::is_identifier(name)
        && !glsl_opt_ir::is_reserved_word(name)
        && glsl_opt_ir::Builtin::from_name(name).is_none()
}

//! The new names of the interface, as a file that keeps them stable.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Error;

const VERSION: u32 = 1;

/// What the names of uniforms, attributes, varyings, blocks and their members have become.
///
/// A name has one new name in all stages and programs that share the map. Entries are only ever added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameMap {
    pub(super) names: BTreeMap<String, String>,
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
        let map = NameMap { names: serde_json::from_str::<Stored<_>>(text)?.names };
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

    pub(super) fn keep(&mut self, name: &str) {
        self.names.insert(name.into(), name.into());
    }

    /// The source name of each name that changed.
    pub(super) fn originals(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter(|(name, new)| name != new).map(|(name, new)| (new, name))
    }
}

fn is_usable(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|each| each == '_' || each.is_ascii_alphanumeric())
        && !glsl_opt_ir::is_reserved_word(name)
        && glsl_opt_ir::Builtin::from_name(name).is_none()
}

//! Names as in the source, with a number added where one would capture another.

use std::borrow::Cow;

use glsl_opt_ir::{Module, Symbol, is_reserved_word};
use rustc_hash::FxHashMap;

use super::Names;
use super::scopes::Scopes;
use crate::draft::{Draft, EntityKind};

pub fn assign<'m>(module: &'m Module, draft: &Draft, names: &mut Names<'m>) {
    let mut scopes = Scopes::new(draft);
    let mut numbers = FxHashMap::default();
    for (id, entity) in draft.entities.iter() {
        match entity.kind {
            EntityKind::Kept { .. } => scopes.take(entity.source_name.index(), id),
            EntityKind::Member(_) => names.0[id] = module[entity.source_name].into(),
            _ => {}
        }
    }
    while let Some(id) = scopes.next_declaration() {
        let name = draft.entities[id].source_name;
        if name != Symbol::EMPTY && !module.reserved_names.contains(&name) && scopes.is_free(name.index()) {
            scopes.take(name.index(), id);
            names.0[id] = module[name].into();
        } else {
            names.0[id] = numbered(module, &module[name], &mut numbers);
        }
    }
}

/// A name that occurs nowhere else. `numbers` holds the last one given to each stem.
fn numbered<'m>(module: &Module, name: &'m str, numbers: &mut FxHashMap<&'m str, u32>) -> Cow<'m, str> {
    let stem =
        Some(name.trim_end_matches('_')).filter(|stem| !stem.is_empty() && !is_reserved_word(&format!("{stem}_")));
    let stem = stem.unwrap_or("temp");
    let number = numbers.entry(stem).or_default();
    loop {
        *number += 1;
        let candidate = format!("{stem}_{number}");
        if module.names.get(&candidate).is_none() {
            return candidate.into();
        }
    }
}

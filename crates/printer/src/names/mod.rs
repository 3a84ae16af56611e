//! Gives every entity of a draft a name that captures no other.

mod echo;
mod scopes;
mod short;
mod source;

use std::borrow::Cow;

use glsl_opt_ir::{IdMap, Module};

pub use short::words_from;

use crate::PrintOptions;
use crate::draft::{Draft, Entity, EntityId, EntityKind};

/// An empty name is one not yet given.
pub struct Names<'m>(IdMap<Entity, Cow<'m, str>>);

impl Names<'_> {
    pub fn of(&self, entity: EntityId) -> &str {
        &self.0[entity]
    }
}

pub fn choose<'m>(module: &'m Module, draft: &Draft, options: &PrintOptions) -> Names<'m> {
    let mut names = Names(IdMap::for_arena(&draft.entities));
    for (id, entity) in draft.entities.iter() {
        if matches!(entity.kind, EntityKind::Kept { .. }) {
            names.0[id] = module[entity.source_name].into();
        }
    }
    match options.rename {
        true => short::assign(module, draft, &options.style, &mut names),
        false => source::assign(module, draft, &mut names),
    }
    names
}

//! Gives every entity of a draft a name that captures no other.

mod deflate;
mod echo;
mod refine;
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
        true => short::assign(module, draft, options.style.trials, &mut names),
        false => source::assign(module, draft, &mut names),
    }
    names
}

/// In 256ths of a bit. Integers make every build agree.
fn log2(number: u32) -> u32 {
    let whole = number.max(1).ilog2();
    let rest = (u64::from(number) << 8 >> whole) as u32 & 255;
    // A parabola lifts the straight line between two powers of two onto the curve.
    256 * whole + rest + rest * (256 - rest) / 739
}

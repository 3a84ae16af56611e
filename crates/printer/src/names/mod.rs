//! Gives every entity of a draft a name that captures no other.

mod alphabet;
mod echo;
mod precedents;
mod refine;
mod scopes;
mod short;
mod source;

use std::borrow::Cow;

use glsl_opt_ir::{IdMap, Module, sort};
use rustc_hash::FxHashSet;

pub use alphabet::words_from;
pub use precedents::Precedents;

use crate::PrintOptions;
use crate::draft::{Draft, Entity, EntityId, EntityKind};
use crate::sheet::Sheet;

/// An empty name is one not yet given.
pub struct Names<'m>(IdMap<Entity, Cow<'m, str>>);

impl Names<'_> {
    pub fn of(&self, entity: EntityId) -> &str {
        &self.0[entity]
    }
}

pub fn choose<'m>(
    module: &'m Module,
    draft: &Draft,
    options: &PrintOptions,
    precedents: Option<&mut Precedents>,
) -> Names<'m> {
    let mut names = Names(IdMap::for_arena(&draft.entities));
    for (id, entity) in draft.entities.iter() {
        if matches!(entity.kind, EntityKind::Kept { .. }) {
            names.0[id] = module[entity.source_name].into();
        }
    }
    name_instances(module, draft, &mut names);
    match (options.rename, precedents) {
        (true, Some(precedents)) => {
            let advice = precedents.advise(module, draft);
            short::assign(module, draft, Some(&advice), &mut names);
            precedents.record(&advice, &names);
        }
        (true, None) => short::assign(module, draft, None, &mut names),
        (false, _) => source::assign(module, draft, &mut names),
    }
    names
}

/// Tries other letters for the short names on the `sheet`, but not those of the `macros`.
pub fn refine(module: &Module, draft: &Draft, names: &Names, macros: &[u8], sheet: &mut Sheet) {
    let taken =
        macros.iter().filter_map(|&letter| alphabet::slot_of_letter(letter)).fold(0, |all, slot| all | 1 << slot);
    refine::refine(draft, names, short::allowed_letters(module, draft) & !taken, sheet);
}

/// glslang's linker takes a block's instance for a uniform or varying of the same name in another stage.
/// That stage is not in sight, so instances get `_`, `_1`, `_2`, which neither people nor linking give those.
fn name_instances(module: &Module, draft: &Draft, names: &mut Names) {
    let mut instances = draft.instances.clone();
    sort::by_key(&mut instances, |&id| std::cmp::Reverse(draft.entities[id].mentions));
    let words = std::iter::once("_".into()).chain((1..).map(|number| format!("_{number}")));
    let own: FxHashSet<_> = instances.iter().map(|&id| draft.entities[id].source_name).collect();
    let is_free = |word: &String| {
        module.names.get(word).is_none_or(|name| own.contains(&name) && !module.reserved_names.contains(&name))
    };
    for (id, word) in instances.into_iter().zip(words.filter(is_free)) {
        names.0[id] = word.into();
    }
}

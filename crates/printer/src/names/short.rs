//! Short names. Single letters go to the entities that are mentioned most.

use glsl_opt_ir::{IdMap, Module, Struct, Symbol};
use rustc_hash::FxHashSet;

use super::Names;
use super::alphabet::{LETTERS, slot_of, slots_in, words_from};
use super::echo::Echo;
use super::precedents::Advice;
use super::scopes::Scopes;
use crate::draft::{Draft, Entity, EntityId, EntityKind, Event};

pub fn assign<'m>(module: &'m Module, draft: &Draft, advice: Option<&Advice>, names: &mut Names<'m>) {
    let namer = Namer { module, draft, advice };
    namer.give_letters(names);
    namer.give_words(names);
    namer.name_members(names);
}

/// A bit for each letter that a variable or function may have.
pub fn allowed_letters(module: &Module, draft: &Draft) -> u64 {
    Namer { module, draft, advice: None }.allowed_letters()
}

struct Namer<'m, 'd> {
    module: &'m Module,
    draft: &'d Draft,
    advice: Option<&'d Advice>,
}

impl<'m> Namer<'m, '_> {
    fn is_reserved(&self, name: &str) -> bool {
        self.may_be_hosts_macro(name)
            || self.module.names.get(name).is_some_and(|symbol| self.module.reserved_names.contains(&symbol))
    }

    /// Hosts define macros such as `N` and `PI`.
    fn may_be_hosts_macro(&self, name: &str) -> bool {
        !self.module.target.closed && name.contains(|letter: char| letter.is_ascii_uppercase())
    }

    fn slots_of(&self, symbols: impl Iterator<Item = Symbol>) -> u64 {
        symbols.filter_map(|symbol| slot_of(&self.module[symbol])).fold(0, |slots, slot| slots | 1 << slot)
    }

    fn allowed_letters(&self) -> u64 {
        let usable = (0..LETTERS.len()).filter(|&slot| !self.may_be_hosts_macro(&LETTERS[slot..=slot]));
        usable.fold(0, |slots, slot| slots | 1 << slot) & !self.slots_of(self.module.reserved_names.iter().copied())
    }

    fn give_letters(&self, names: &mut Names<'m>) {
        let entities = &self.draft.entities;
        let mut scopes = Scopes::new(self.draft);
        let mut slots: IdMap<Entity, Option<usize>> = IdMap::for_arena(entities);
        let mut echo = Echo::new(self.draft);
        echo.is_piece = self.module.is_part && self.advice.is_some();
        for (id, entity) in entities.iter() {
            slots[id] = slot_of(names.of(id)).inspect(|&slot| scopes.take(slot, id));
            echo.add_word(names.of(id), entity.mentions.min(1));
        }
        let letters = self.allowed_letters();
        let members = self.slots_of(self.draft.kept_members.iter().copied());
        while let Some(id) = scopes.next_declaration() {
            if self.advised_word(id).is_some() {
                continue;
            }
            let allowed = slots_in(if entities[id].kind == EntityKind::Struct { letters & !members } else { letters });
            // A holder that has lost its letter blocks nothing.
            let blocker = |slot| scopes.holder(slot).filter(|&held| slots[held].is_some() && !scopes.may_hide(held));
            let mut free = allowed.clone().filter(|&slot| blocker(slot).is_none()).fold(0, |all, slot| all | 1 << slot);
            if free == 0 {
                let rivals = allowed.filter_map(|slot| Some((slot, blocker(slot)?)));
                let Some((slot, loser)) = self.least_mentioned(rivals, id) else { continue };
                (free, slots[loser]) = (1 << slot, None);
            }
            let advised = self.advice.map(|advice| advice.votes(id));
            let slot = echo.choose(id, free, |slot| advised.as_ref().map_or(0, |votes| votes[slot]));
            slots[id] = Some(slot);
            scopes.take(slot, id);
        }
        for id in entities.ids() {
            if let Some(slot) = slots[id] {
                names.0[id] = LETTERS[slot..=slot].into();
            }
        }
    }

    fn advised_word(&self, entity: EntityId) -> Option<&str> {
        self.advice?.word(entity).filter(|word| !self.is_reserved(word))
    }

    /// The rival that should give up its letter for `claimant`, if any.
    fn least_mentioned(
        &self,
        rivals: impl Iterator<Item = (usize, EntityId)>,
        claimant: EntityId,
    ) -> Option<(usize, EntityId)> {
        let entities = &self.draft.entities;
        rivals
            .filter(|&(_, rival)| !matches!(entities[rival].kind, EntityKind::Kept { .. }))
            .min_by_key(|&(_, rival)| entities[rival].mentions)
            .filter(|&(_, rival)| entities[rival].mentions < entities[claimant].mentions)
    }

    /// Names what got no letter. Sibling scopes share these names, and inner ones never hide them.
    fn give_words(&self, names: &mut Names<'m>) {
        let mut following = vec![LETTERS.len()];
        let kept = self.draft.entities.iter().filter(|(_, entity)| matches!(entity.kind, EntityKind::Kept { .. }));
        let kept = kept.map(|(_, entity)| entity.source_name).chain(self.draft.kept_members.iter().copied());
        let kept = std::cell::LazyCell::new(|| kept.map(|name| &self.module[name]).collect::<FxHashSet<_>>());
        // An advised word goes to one entity only, so it captures nothing.
        let mut advised = FxHashSet::default();
        for id in self.draft.entities.ids() {
            if let Some(word) = self.advised_word(id).filter(|word| !kept.contains(word) && advised.insert(*word)) {
                names.0[id] = word.to_owned().into();
            }
        }
        let is_taken = |word: &str| kept.contains(word) || advised.contains(word);
        for event in &self.draft.events {
            let depth = following.len() - 1;
            match *event {
                Event::Open { .. } => following.push(following[depth]),
                Event::Close => following.truncate(depth),
                Event::Mention { entity, .. } => {
                    if names.of(entity).is_empty() && !matches!(self.draft.entities[entity].kind, EntityKind::Member(_))
                    {
                        names.0[entity] = self.next_word(&mut following[depth], is_taken).into();
                    }
                }
            }
        }
    }

    fn name_members(&self, names: &mut Names<'m>) {
        let entities = &self.draft.entities;
        if !entities.iter().any(|(_, entity)| matches!(entity.kind, EntityKind::Member(_))) {
            return;
        }
        let types = entities.iter().filter(|(_, entity)| entity.kind == EntityKind::Struct);
        let mut taken: FxHashSet<String> = types.map(|(id, _)| names.of(id).into()).collect();
        let kept_types = self.module.structs.iter().map(|(_, definition)| definition.name);
        taken.extend(kept_types.chain(self.draft.kept_members.iter().copied()).map(|name| self.module[name].into()));
        let mut following: IdMap<Struct, usize> = IdMap::default();
        for (id, entity) in entities.iter() {
            if let EntityKind::Member(owner) = entity.kind {
                names.0[id] = self.next_word(&mut following[owner], |word| taken.contains(word)).into();
            }
        }
    }

    /// The first usable word from `index` on.
    fn next_word(&self, index: &mut usize, is_taken: impl Fn(&str) -> bool) -> String {
        let usable = words_from(*index).find(|(_, word)| !self.is_reserved(word) && !is_taken(word));
        let (found, word) = usable.unwrap_or_default();
        *index = found + 1;
        word
    }
}

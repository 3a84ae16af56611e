//! Short names. Single letters go to the entities that are mentioned most.

use glsl_opt_ir::{Builtin, IdMap, Module, Struct, Symbol, is_reserved_word};
use rustc_hash::FxHashSet;

use super::Names;
use super::echo::Echo;
use super::refine::refine;
use super::scopes::Scopes;
use crate::draft::{Draft, Entity, EntityId, EntityKind, Event};

pub(super) const LETTERS: &str = "etaroinscvlfxymudpghbzwkjqDCSTPMLRAFNEIOBGUVHWXYZKJQ_";

pub fn assign<'m>(module: &'m Module, draft: &Draft, trials: u32, names: &mut Names<'m>) {
    let namer = Namer { module, draft };
    namer.give_letters(names);
    namer.give_words(names);
    namer.name_members(names);
    if trials > 0 {
        refine(draft, trials, namer.allowed_letters(), names);
    }
}

struct Namer<'m, 'd> {
    module: &'m Module,
    draft: &'d Draft,
}

impl<'m> Namer<'m, '_> {
    fn is_reserved(&self, name: &str) -> bool {
        self.module.names.get(name).is_some_and(|symbol| self.module.reserved_names.contains(&symbol))
    }

    fn slots_of(&self, symbols: impl Iterator<Item = Symbol>) -> u64 {
        symbols.filter_map(|symbol| slot_of(&self.module[symbol])).fold(0, |slots, slot| slots | 1 << slot)
    }

    fn allowed_letters(&self) -> u64 {
        !self.slots_of(self.module.reserved_names.iter().copied()) & ((1 << LETTERS.len()) - 1)
    }

    fn give_letters(&self, names: &mut Names<'m>) {
        let entities = &self.draft.entities;
        let mut scopes = Scopes::new(self.draft);
        let mut slots: IdMap<Entity, Option<usize>> = IdMap::for_arena(entities);
        let mut echo = Echo::new(self.draft);
        for (id, entity) in entities.iter() {
            slots[id] = slot_of(names.of(id)).inspect(|&slot| scopes.take(slot, id));
            echo.add_word(names.of(id), entity.mentions.min(1));
        }
        let letters = self.allowed_letters();
        let members = self.slots_of(self.draft.kept_members.iter().copied());
        while let Some(id) = scopes.next_declaration() {
            let allowed = slots_in(if entities[id].kind == EntityKind::Struct { letters & !members } else { letters });
            // A holder that has lost its letter blocks nothing.
            let blocker = |slot| scopes.holder(slot).filter(|&held| slots[held].is_some() && !scopes.may_hide(held));
            let mut free = allowed.clone().filter(|&slot| blocker(slot).is_none()).fold(0, |all, slot| all | 1 << slot);
            if free == 0 {
                let rivals = allowed.filter_map(|slot| Some((slot, blocker(slot)?)));
                let Some((slot, loser)) = self.least_mentioned(rivals, id) else { continue };
                (free, slots[loser]) = (1 << slot, None);
            }
            let slot = echo.choose(id, free);
            slots[id] = Some(slot);
            scopes.take(slot, id);
        }
        for id in entities.ids() {
            if let Some(slot) = slots[id] {
                names.0[id] = LETTERS[slot..=slot].into();
            }
        }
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
        for event in &self.draft.events {
            let depth = following.len() - 1;
            match *event {
                Event::Open { .. } => following.push(following[depth]),
                Event::Close => following.truncate(depth),
                Event::Mention { entity, .. } => {
                    if names.of(entity).is_empty() && !matches!(self.draft.entities[entity].kind, EntityKind::Member(_))
                    {
                        names.0[entity] = self.next_word(&mut following[depth], |word| kept.contains(word)).into();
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

/// The words that the language leaves free, with their indices.
pub fn words_from(start: usize) -> impl Iterator<Item = (usize, String)> {
    (start..).map(|index| (index, nth_word(index))).filter(|(_, word)| {
        // A host's macros, such as `PI`, are in capitals.
        let looks_like_macro = word.len() > 1 && !word.contains(|letter: char| letter.is_ascii_lowercase());
        !(looks_like_macro || is_reserved_word(word) || Builtin::from_name(word).is_some() || word == "main")
    })
}

/// The slots whose bits are set.
pub(super) fn slots_in(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(slot)
    })
}

pub(super) fn slot_of(name: &str) -> Option<usize> {
    if let &[letter] = name.as_bytes() { slot_of_letter(letter) } else { None }
}

pub(super) fn slot_of_letter(letter: u8) -> Option<usize> {
    static SLOTS: [Option<u8>; 128] = {
        let (mut slots, mut slot) = ([None; 128], 0);
        while slot < LETTERS.len() {
            slots[LETTERS.as_bytes()[slot] as usize] = Some(slot as u8);
            slot += 1;
        }
        slots
    };
    SLOTS.get(usize::from(letter))?.map(usize::from)
}

/// All words over [`LETTERS`], the shortest first.
fn nth_word(index: usize) -> String {
    let mut word = if index < LETTERS.len() { String::new() } else { nth_word(index / LETTERS.len() - 1) };
    word.push(LETTERS.as_bytes()[index % LETTERS.len()].into());
    word
}

//! The names that earlier shaders of a set gave, by the text around them. Repeating them lets a compressor match
//! whole functions. They are only advice: the namer still decides what is free.

use glsl_opt_ir::{IdMap, Module, sort};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Names;
use super::alphabet::{LETTERS, slot_of_letter};
use crate::draft::{Draft, Entity, EntityId, EntityKind, Event};

/// One way in which two mentions can be alike.
struct Likeness {
    /// How many bytes are compared before and after the name.
    reach: (usize, usize),
    /// Whether the names in the source must be equal too.
    by_source_names: bool,
    /// What repeating the name saves, in the units of [`log2`](crate::estimate::log2).
    vote: i64,
}

const LIKENESSES: [Likeness; 7] = [
    Likeness { reach: (2, 2), by_source_names: false, vote: 700 },
    Likeness { reach: (6, 6), by_source_names: false, vote: 1000 },
    Likeness { reach: (20, 20), by_source_names: false, vote: 1500 },
    Likeness { reach: (12, 0), by_source_names: false, vote: 1200 },
    Likeness { reach: (0, 12), by_source_names: false, vote: 1200 },
    Likeness { reach: (0, 0), by_source_names: true, vote: 1000 },
    Likeness { reach: (2, 2), by_source_names: true, vote: 2000 },
];

/// With so many votes, a name of several letters is repeated even if a single letter is free.
const VOTES_FOR_A_WORD: i64 = 6000;

/// Past so many entries the table starts again, which bounds its memory.
const MOST_ENTRIES: usize = 1 << 20;

/// A name, padded with zeros.
type Word = [u8; 4];

/// What the shaders of a set that are printed so far have called things.
#[derive(Debug, Default)]
pub struct Precedents(FxHashMap<u32, Word>);

/// What the precedents suggest for one draft.
#[derive(Default)]
pub(super) struct Advice {
    /// The surroundings of each entity's mentions, with their votes.
    surroundings: Vec<(EntityId, u32, i64)>,
    /// The names that each entity had before, the best first.
    wishes: IdMap<Entity, SmallVec<[(Word, i64); 2]>>,
    /// The letters that an entity would deny to later ones which wish for them, and how much they do.
    claims: IdMap<Entity, SmallVec<[(usize, i64); 2]>>,
}

impl Precedents {
    pub(super) fn advise(&self, module: &Module, draft: &Draft) -> Advice {
        let mut advice = Advice { surroundings: surroundings(module, draft), ..Advice::default() };
        for group in advice.surroundings.chunk_by(|a, b| a.0 == b.0) {
            let mut votes: Vec<_> =
                group.iter().filter_map(|(_, key, vote)| Some((*self.0.get(key)?, *vote))).collect();
            votes.sort_unstable();
            let wishes = &mut advice.wishes[group[0].0];
            wishes.extend(votes.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|it| it.1).sum())));
            sort::by_key(wishes, |&(_, votes)| -votes);
        }
        advice.find_claims(draft);
        advice
    }

    pub(super) fn record(&mut self, advice: &Advice, names: &Names) {
        if self.0.len() > MOST_ENTRIES {
            self.0.clear();
        }
        for &(entity, key, _) in &advice.surroundings {
            let (name, mut word) = (names.of(entity).as_bytes(), Word::default());
            if let Some(start) = word.get_mut(..name.len()) {
                start.copy_from_slice(name);
                self.0.insert(key, word);
            }
        }
    }
}

impl Advice {
    /// What each letter gains for `entity`, less what later entities would lose.
    pub fn votes(&self, entity: EntityId) -> [i64; LETTERS.len()] {
        let mut votes = [0; LETTERS.len()];
        self.letters(entity).for_each(|(slot, gain)| votes[slot] += gain);
        self.claims[entity].iter().for_each(|&(slot, loss)| votes[slot] -= loss);
        votes
    }

    /// The name of several letters that `entity` should have again.
    pub fn word(&self, entity: EntityId) -> Option<&str> {
        let (word, _) =
            self.wishes[entity].first().filter(|(word, votes)| word[1] != 0 && *votes >= VOTES_FOR_A_WORD)?;
        Some(str::from_utf8(word).ok()?.trim_end_matches('\0'))
    }

    fn letters(&self, entity: EntityId) -> impl Iterator<Item = (usize, i64)> {
        let letters = self.wishes[entity].iter().filter(|(word, _)| word[1] == 0);
        letters.filter_map(|&(word, votes)| Some((slot_of_letter(word[0])?, votes)))
    }

    /// Letters are given in the order of declaration, so an entity must leave alone those that are wanted later in
    /// its scope, or in an inner scope that mentions it.
    fn find_claims(&mut self, draft: &Draft) {
        // For each letter: the innermost entity that wants it, by its first mention, and how much.
        let mut wanted = [(0, 0); LETTERS.len()];
        let mut scopes = vec![(wanted, Vec::new())];
        for (position, event) in (0..).zip(draft.events.iter().chain([&Event::Close])) {
            match *event {
                Event::Open { .. } => scopes.push((wanted, Vec::new())),
                Event::Close => {
                    let Some((outer, declared)) = scopes.pop() else { return };
                    declared.into_iter().for_each(|entity| self.claim(draft, entity, &wanted));
                    wanted = outer;
                }
                Event::Mention { entity, .. } if !is_advised(&draft.entities[entity]) => {}
                Event::Mention { entity, .. } if draft.entities[entity].first_mention == position => {
                    scopes.last_mut().into_iter().for_each(|(_, declared)| declared.push(entity));
                    if let Some((slot, votes)) = self.letters(entity).next() {
                        wanted[slot] = (position, votes);
                    }
                }
                Event::Mention { entity, .. } => self.claim(draft, entity, &wanted),
            }
        }
    }

    fn claim(&mut self, draft: &Draft, entity: EntityId, wanted: &[(u32, i64)]) {
        let (declared_at, claims) = (draft.entities[entity].first_mention, &mut self.claims[entity]);
        for (slot, &(_, votes)) in wanted.iter().enumerate().filter(|(_, wish)| wish.0 > declared_at) {
            match claims.iter_mut().find(|claim| claim.0 == slot) {
                Some(claim) => claim.1 = claim.1.max(votes),
                None => claims.push((slot, votes)),
            }
        }
    }
}

/// Members are named by their place in the struct, which is the same in every shader.
fn is_advised(entity: &Entity) -> bool {
    !matches!(entity.kind, EntityKind::Kept { .. } | EntityKind::Member(_))
}

/// Sorted by entity. Equal surroundings count once, since the compressor matches the second with the first.
fn surroundings(module: &Module, draft: &Draft) -> Vec<(EntityId, u32, i64)> {
    let mut named: Vec<u32> = draft.text.bytes().map(u32::from).collect();
    let mut nameless = named.clone();
    for (id, entity) in draft.entities.iter() {
        let name = hash(0, module[entity.source_name].bytes().map(u32::from));
        for offset in draft.offsets(id) {
            named[offset] = name;
            if matches!(entity.kind, EntityKind::Kept { .. }) {
                nameless[offset] = name;
            }
        }
    }
    let mut found = Vec::new();
    for (id, _) in draft.entities.iter().filter(|(_, entity)| is_advised(entity)) {
        for offset in draft.offsets(id) {
            for (seed, &Likeness { reach: (before, after), by_source_names, vote }) in (1..).zip(&LIKENESSES) {
                let text = if by_source_names { &named } else { &nameless };
                let around = &text[offset.saturating_sub(before)..text.len().min(offset + after + 1)];
                found.push((id, hash(seed, around.iter().copied()), vote));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The same in every build, which `FxHasher` is not.
fn hash(seed: u64, items: impl Iterator<Item = u32>) -> u32 {
    let mix = |hash: u64, item: u64| (hash.rotate_left(23) ^ item).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (items.map(u64::from).fold(mix(0, seed), mix) >> 32) as u32
}

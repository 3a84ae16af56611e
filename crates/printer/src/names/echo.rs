//! Guesses which letter compresses best: one that has stood in the same surroundings before, or a frequent one.

use super::alphabet::{LETTERS, slot_of_letter, slots_in};
use crate::draft::{Draft, EntityId, GAP};
use crate::estimate::log2;

/// How many bytes before and after a name are compared.
const SURROUNDINGS: [(u32, u32); 4] = [(1, 1), (0, 2), (2, 2), (7, 0)];

/// What a letter gains from each surrounding that it has stood in, as if it were 2^2.7 times as frequent.
const VOTE: i64 = 680;

/// Keeps the first few uses of a letter from counting for much.
const BASE_FREQUENCY: u32 = 12;

/// The zeros around the text, so that eight bytes can be read on both sides of any gap.
const MARGIN: usize = 8;

/// Marks the surroundings that have been found for the current entity.
const FOUND: u64 = 1 << 63;

pub struct Echo<'d> {
    draft: &'d Draft,
    /// The draft's text, with the letters given out so far.
    text: Vec<u8>,
    /// By a hash of the surroundings, a bit for each letter that has stood there.
    seen: Vec<u64>,
    /// The entries of `seen` that the current entity is in.
    found: Vec<usize>,
    frequencies: [u32; LETTERS.len()],
    /// The text is a small piece of what is compressed, so the order of [`LETTERS`] tells more than its own counts.
    pub is_piece: bool,
}

/// A letter that may suit an entity better than its own.
pub struct Proposal {
    pub entity: EntityId,
    pub slot: usize,
    pub promise: i64,
}

impl<'d> Echo<'d> {
    pub fn new(draft: &'d Draft) -> Self {
        let mut counts = [0; 256];
        draft.text.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
        counts[GAP as usize] = 0;
        Echo {
            draft,
            text: [&[0; MARGIN], draft.text.as_bytes(), &[0; MARGIN]].concat(),
            seen: vec![0; (draft.events.len() * 8).next_power_of_two().min(1 << 17)],
            found: Vec::with_capacity(64),
            frequencies: std::array::from_fn(|slot| BASE_FREQUENCY + counts[usize::from(LETTERS.as_bytes()[slot])]),
            is_piece: false,
        }
    }

    /// Counts the letters of a name that stays.
    pub fn add_word(&mut self, word: &str, times: u32) {
        word.bytes().filter_map(slot_of_letter).for_each(|slot| self.frequencies[slot] += times);
    }

    /// Gives `entity` the best of the letters that have a bit in `free`. `advice` adds to their scores.
    pub fn choose(&mut self, entity: EntityId, free: u64, advice: impl Fn(usize) -> i64) -> usize {
        self.find_surroundings(entity);
        let (votes, mentions) = (self.votes(|index| self.seen[index] & free), self.draft.entities[entity].mentions);
        let cheapness = |slot: usize| match self.is_piece {
            true => -i64::from(log2(slot as u32 + 1)) * i64::from(mentions + 4) / 2,
            false => i64::from(log2(self.frequencies[slot])) * i64::from(mentions),
        };
        let score = |slot: usize| votes[slot] + advice(slot) + cheapness(slot);
        let slot = slots_in(free).min_by_key(|&slot| -score(slot)).unwrap_or_default();
        self.found.iter().for_each(|&index| self.seen[index] |= 1 << slot);
        self.write(entity, slot);
        slot
    }

    /// Rates every other letter for each of the `lettered` entities, in the sight of all their letters.
    pub fn proposals(mut self, lettered: &[(EntityId, usize)], allowed: u64) -> Vec<Proposal> {
        lettered.iter().for_each(|&(entity, slot)| self.write(entity, slot));
        let mut seen_twice = vec![0; self.seen.len()];
        for &(entity, slot) in lettered {
            self.find_surroundings(entity);
            for &index in &self.found {
                seen_twice[index] |= self.seen[index] & 1 << slot;
                self.seen[index] |= 1 << slot;
            }
        }
        let mut proposals = Vec::new();
        for &(entity, own) in lettered {
            self.find_surroundings(entity);
            let votes = self.votes(|index| self.seen[index] & !(1 << own) | seen_twice[index]);
            let mentions = self.draft.entities[entity].mentions;
            let score = |slot: usize, frequency| votes[slot] + i64::from(log2(frequency)) * i64::from(mentions) / 2;
            let own_score = score(own, self.frequencies[own] - mentions);
            let promise = |slot| score(slot, self.frequencies[slot]) - own_score;
            proposals.extend(slots_in(allowed & !(1 << own)).map(|slot| Proposal {
                entity,
                slot,
                promise: promise(slot),
            }));
        }
        proposals
    }

    fn write(&mut self, entity: EntityId, slot: usize) {
        self.draft.offsets(entity).for_each(|offset| self.text[offset + MARGIN] = LETTERS.as_bytes()[slot]);
        self.frequencies[slot] += self.draft.entities[entity].mentions;
    }

    fn find_surroundings(&mut self, entity: EntityId) {
        self.found.clear();
        for offset in self.draft.offsets(entity) {
            let eight = |start: usize| self.text[start..].first_chunk().copied().unwrap_or_default();
            let (left, right) = (u64::from_be_bytes(eight(offset)), u64::from_le_bytes(eight(offset + MARGIN + 1)));
            for (before, after) in SURROUNDINGS {
                let (left, right) = (left & ((1 << (8 * before)) - 1), right & ((1 << (8 * after)) - 1));
                let hash = left.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ right.wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
                let index = (hash >> 40) as usize & (self.seen.len() - 1);
                if self.seen[index] & FOUND == 0 {
                    self.seen[index] |= FOUND;
                    self.found.push(index);
                }
            }
        }
        self.found.iter().for_each(|&index| self.seen[index] &= !FOUND);
    }

    /// `letters_in` gives the letters that count in one of the surroundings found.
    fn votes(&self, letters_in: impl Fn(usize) -> u64) -> [i64; LETTERS.len()] {
        let mut votes = [0; LETTERS.len()];
        self.found.iter().flat_map(|&index| slots_in(letters_in(index))).for_each(|slot| votes[slot] += VOTE);
        votes
    }
}

//! Guesses which letter compresses best: one that has stood in the same surroundings before, or a frequent one.

use super::short::LETTERS;
use crate::Style;
use crate::draft::{Draft, EntityId};

/// How many bytes before and after a name are compared.
const SURROUNDINGS: [(u32, u32); 8] = [(2, 0), (1, 1), (0, 2), (4, 0), (0, 4), (2, 2), (7, 0), (4, 4)];

/// The zeros around the text, so that eight bytes can be read on both sides of any gap.
const MARGIN: usize = 8;

/// Marks the surroundings that the current entity has already had a vote for.
const COUNTED: u64 = 1 << 63;

pub struct Echo<'d> {
    draft: &'d Draft,
    style: &'d Style,
    /// The draft's text, with the letters given out so far.
    text: Vec<u8>,
    /// By a hash of the surroundings, a bit for each letter that has stood there.
    seen: Vec<u64>,
    /// The entries of `seen` that the current entity is in.
    visited: Vec<usize>,
    frequencies: [u32; LETTERS.len()],
}

impl<'d> Echo<'d> {
    pub fn new(draft: &'d Draft, style: &'d Style) -> Self {
        let mut counts = [0; 256];
        draft.text.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
        counts[crate::draft::GAP as usize] = 0;
        Echo {
            draft,
            style,
            text: [&[0; MARGIN], draft.text.as_bytes(), &[0; MARGIN]].concat(),
            seen: vec![0; (draft.events.len() * 16).next_power_of_two().min(1 << 17)],
            visited: Vec::new(),
            frequencies: std::array::from_fn(|slot| counts[usize::from(LETTERS.as_bytes()[slot])]),
        }
    }

    /// Counts the letters of a name that stays.
    pub fn add_word(&mut self, word: &str, times: u32) {
        word.chars().filter_map(|letter| LETTERS.find(letter)).for_each(|slot| self.frequencies[slot] += times);
    }

    /// Gives `entity` the best of the letters that have a bit in `free`.
    pub fn choose(&mut self, entity: EntityId, free: u64) -> usize {
        let mut votes = [0; LETTERS.len()];
        for offset in self.draft.offsets(entity) {
            for ((before, after), weight) in SURROUNDINGS.into_iter().zip(self.style.votes) {
                let index = self.index(offset + MARGIN, before, after);
                if self.seen[index] & COUNTED == 0 {
                    slots_in(self.seen[index] & free).for_each(|slot| votes[slot] += weight);
                    self.seen[index] |= COUNTED;
                    self.visited.push(index);
                }
            }
        }
        let mentions = self.draft.entities[entity].mentions;
        let score = |slot: usize| {
            let commonness = log2_sixteenths(self.frequencies[slot] + 2);
            u64::from(votes[slot]) * 16 + u64::from(commonness * self.style.commonness) * u64::from(mentions)
        };
        let slot = slots_in(free).min_by_key(|&slot| std::cmp::Reverse(score(slot))).unwrap_or_default();
        self.visited.drain(..).for_each(|index| self.seen[index] = self.seen[index] & !COUNTED | 1 << slot);
        self.draft.offsets(entity).for_each(|offset| self.text[offset + MARGIN] = LETTERS.as_bytes()[slot]);
        self.frequencies[slot] += mentions;
        slot
    }

    fn index(&self, at: usize, before: u32, after: u32) -> usize {
        let eight = |start: usize| self.text[start..].first_chunk().copied().unwrap_or_default();
        let left = u64::from_be_bytes(eight(at - 8)) & ((1 << (8 * before)) - 1);
        let right = u64::from_le_bytes(eight(at + 1)) & ((1 << (8 * after)) - 1);
        let hash = left.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ right.wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        (hash >> 40) as usize & (self.seen.len() - 1)
    }
}

pub fn slots_in(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(slot)
    })
}

/// In integers, so that every build agrees.
fn log2_sixteenths(number: u32) -> u32 {
    let whole = number.max(1).ilog2();
    16 * whole + ((u64::from(number) << 4 >> whole) as u32 & 15)
}

//! The letters and words that short names are made of. A slot is the index of a letter.

use glsl_opt_ir::{Builtin, is_reserved_word};

pub(super) const LETTERS: &str = "etaroinscvlfxymudpghbzwkjqDCSTPMLRAFNEIOBGUVHWXYZKJQ_";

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

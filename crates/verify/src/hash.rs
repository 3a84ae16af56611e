//! The hashing that all seeded values come from. It is the same on every platform.

/// Combines two words into one whose bits all depend on both.
pub fn mix(a: u64, b: u64) -> u64 {
    let mut word = a.rotate_left(23).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ b.wrapping_add(0x632B_E59B_D9B4_E019);
    word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

pub fn of_text(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| mix(hash, byte.into()))
}

/// A number from 0 up to 1, from the high bits of `hash`.
pub fn fraction(hash: u64) -> f64 {
    (hash >> 11) as f64 / (1u64 << 53) as f64
}

/// One of `choices`, by the middle bits of `hash`.
pub fn pick<T: Copy>(choices: &[T], hash: u64) -> Option<T> {
    choices.get(((hash >> 8) as u32).checked_rem(choices.len() as u32)? as usize).copied()
}

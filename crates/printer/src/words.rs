//! Finds the words of a printed text.

use std::ops::Range;

/// The names and keywords in `code`. The letters of a number, as in `1.e3`, are none.
pub fn words(code: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (code.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
            let start = at + bytes[at..].iter().position(is_in_word)?;
            let is_number = bytes[start].is_ascii_digit();
            at = start
                + bytes[start..].iter().take_while(|&byte| is_in_word(byte) || is_number && *byte == b'.').count();
            if !is_number {
                return Some(start..at);
            }
        }
    })
}

//! Placeholders such as `{COUNT}` and `light{i}`, which some engines replace as text before they compile.

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length of the braces at the start of `text`, if they hold only a name and other placeholders.
fn braces(text: &[u8]) -> Option<usize> {
    let [b'{', first, ..] = *text else { return None };
    if first.is_ascii_digit() || !is_word_byte(first) {
        return None;
    }
    let mut depth = 0;
    for (at, &byte) in text.iter().enumerate().take(LONGEST) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at + 1),
            b'}' => depth -= 1,
            _ if !is_word_byte(byte) => break,
            _ => {}
        }
    }
    None
}

/// Keeps the search linear.
const LONGEST: usize = 256;

pub fn occur_in(text: &str) -> bool {
    memchr::memchr_iter(b'{', text.as_bytes()).any(|at| braces(&text.as_bytes()[at..]).is_some())
}

/// The length of the word at `start`, if a placeholder is part of it.
pub fn word_at(text: &str, start: usize) -> Option<usize> {
    let (before, rest) = text.as_bytes().split_at(start);
    let word_end = |at: usize| at + rest[at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
    let mut end = word_end(0);
    braces(&rest[end..])?;
    // There the braces are a block that holds a macro.
    if matches!(&rest[..end], b"else" | b"do") || end == 0 && before.trim_ascii_end().ends_with(b")") {
        return None;
    }
    while let Some(length) = braces(&rest[end..]) {
        // `{COUNT}.0` becomes one number.
        let has_fraction = matches!(rest[end + length..], [b'.', b'0'..=b'9', ..]);
        end = word_end(end + length + usize::from(has_fraction));
    }
    Some(end)
}

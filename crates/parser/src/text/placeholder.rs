//! Placeholders such as `{COUNT}`, `light{i}`, `${size}` and `{{body}}`, which some engines replace as text before they compile.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    InLine,
    /// It has its line to itself, so what takes its place may be a directive or end in a comment.
    Alone,
}

impl Placeholder {
    pub fn at(text: &str, word: std::ops::Range<usize>) -> Placeholder {
        let before = text[..word.start].trim_end_matches([' ', '\t', '\u{FEFF}']);
        let after = text[word.end..].trim_start_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
        let ends_line = after.is_empty() || after.starts_with(['\n', '\r']) || after.starts_with("//");
        if starts_line && ends_line { Placeholder::Alone } else { Placeholder::InLine }
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length of the braces at the start of `text`, if they hold only a name and other placeholders.
fn braces(text: &[u8]) -> Option<usize> {
    let (inside, is_doubled) = match text {
        [b'{', b'{', inside @ ..] => (&inside[usize::from(inside.starts_with(b" "))..], true),
        [b'{', inside @ ..] | [b'$', b'{', inside @ ..] => (inside, false),
        _ => return None,
    };
    inside.first().filter(|first| !first.is_ascii_digit() && is_word_byte(**first))?;
    let mut depth = 0;
    for (at, &byte) in text.iter().enumerate().take(LONGEST) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at + 1),
            b'}' => depth -= 1,
            b'$' if at == 0 => {}
            b' ' if is_doubled && (at == 2 || text[at..].starts_with(b" }}")) => {}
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
    let follows_head = end == 0 && before.trim_ascii_end().ends_with(b")") && !matches!(rest, [_, b'{', ..]);
    if matches!(&rest[..end], b"else" | b"do") || follows_head {
        return None;
    }
    while let Some(length) = braces(&rest[end..]) {
        // `{COUNT}.0` becomes one number.
        let has_fraction = matches!(rest[end + length..], [b'.', b'0'..=b'9', ..]);
        end = word_end(end + length + usize::from(has_fraction));
    }
    Some(end)
}

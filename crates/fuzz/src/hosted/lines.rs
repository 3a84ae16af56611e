//! The structure of a program that has one statement or brace on each line.

use std::ops::Range;

pub fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_character(c)).filter(|word| !word.is_empty())
}

/// How many braces and conditional groups the line opens.
fn opened(line: &str) -> i32 {
    let line = line.trim();
    if line.starts_with('#') {
        return i32::from(line.starts_with("#if")) - i32::from(line.starts_with("#endif"));
    }
    line.matches('{').count() as i32 - line.matches('}').count() as i32
}

/// The end of the statement, declaration or conditional group that starts at `start`, if a whole one does.
pub fn statement_end(lines: &[String], start: usize) -> Option<usize> {
    let continues = |at: usize| {
        let next = lines[at..].iter().map(|line| line.trim()).find(|line| !line.starts_with('#')).unwrap_or_default();
        // The instance of a block, or a statement that nothing tells from that.
        let is_lone_name = next.strip_suffix(';').is_some_and(|name| !name.contains([' ', '+', '-']));
        let is_jump = matches!(next, "break;" | "continue;" | "discard;" | "return;");
        is_lone_name && !is_jump || next.starts_with("else") || next.starts_with("while") && next.ends_with(");")
    };
    let previous = lines[..start].iter().rev().map(|line| line.trim()).find(|line| !line.starts_with('#'));
    if continues(start) || previous.is_some_and(|line| !line.ends_with([';', '{', '}'])) {
        return None;
    }
    let mut depth = 0;
    for (at, line) in lines.iter().enumerate().skip(start) {
        let line = line.trim();
        let is_outside = line.starts_with("#el") || words(line).any(|word| matches!(word, "case" | "default"));
        if depth == 0 && is_outside || depth + opened(line) < 0 {
            return None;
        }
        depth += opened(line);
        let is_code = |line: &&String| !line.trim().starts_with('#');
        let last_code = lines[start..=at].iter().rev().find(is_code).map_or(";", |line| line.trim());
        if depth == 0 && last_code.ends_with([';', '}']) && !continues(at + 1) {
            return Some(at + 1);
        }
    }
    None
}

/// Where the items of the top level start, and where the last one ends.
pub fn item_bounds(lines: &[String]) -> Vec<usize> {
    std::iter::successors(Some(0), |&start| statement_end(lines, start)).collect()
}

/// Whether `run` may declare, outside any braces, a name that the lines before it have too.
///
/// No tool can follow unseen text that gives a name another type, so hosts must not do that.
pub fn may_hide_a_name(lines: &[String], run: Range<usize>) -> bool {
    let earlier: Vec<&str> = lines[..run.start].iter().flat_map(|line| words(line)).collect();
    let mut depth = 0;
    lines[run].iter().filter(|line| !line.trim().starts_with('#')).any(|line| {
        let is_outermost = depth == 0 && !line.trim().starts_with("for");
        depth += opened(line);
        let tokens: Vec<&str> = line.split_whitespace().collect();
        let follows_type = |two: &&[&str]| two[0].ends_with(|c| is_word_character(c) || c == ']') && two[0] != "return";
        let mut declared = tokens.windows(2).filter(follows_type).filter_map(|two| words(two[1]).next());
        is_outermost && declared.any(|name| name.len() <= 2 && earlier.contains(&name))
    })
}

/// The `)` that closes the `(` at `open`.
pub fn closing(line: &str, open: usize) -> Option<usize> {
    let mut depth = 0;
    let closes = |&(_, c): &(usize, char)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    line[open..].char_indices().find(closes).map(|(at, _)| open + at)
}

//! Puts macros of the host's into the expressions of a line.

use std::ops::Range;

use super::lines::{closing, is_word_character};

/// The lines that the replacements so far need.
#[derive(Default)]
pub struct Definitions {
    pub hosts: Vec<String>,
    /// They go first in the source.
    pub own: Vec<String>,
    count: usize,
}

impl Definitions {
    /// Replaces one thing in `line`, and leaves its meaning. `functions` are those that the source has defined.
    pub fn replace_in(&mut self, line: &mut String, functions: &[String], rng: &mut fastrand::Rng) {
        let Some(token) = rng.choice(tokens(line)) else { return };
        let (before, text, after) = (&line[..token.start], &line[token.clone()], &line[token.end..]);
        self.count += 1;
        let name = format!("HOST_{}", self.count);
        let starts_line = before.trim().is_empty();
        let follows_word = before.trim_end().ends_with(|c| is_word_character(c) || c == ']');
        let is_declaration = line.split_whitespace().take(2).all(|word| word.starts_with(is_word_character))
            || before.trim_start().starts_with("for") && !before.contains(';');
        let (end, replacement) = match text.as_bytes()[0] {
            b'(' if !follows_word && !starts_line => {
                let Some(close) = closing(line, token.start) else { return };
                (close + 1, self.group(&name, &line[token.start..=close], rng))
            }
            b'0'..=b'9' => (token.end, self.number(&name, text, rng)),
            _ if before.ends_with('.') && text != "length" => (token.end, self.host(&name, "", text)),
            b'(' => return,
            _ if follows_word || after.starts_with(' ') && after[1..].starts_with(is_word_character) => return,
            _ if after.starts_with('(') && functions.iter().any(|function| function == text) => {
                self.own.extend([format!("#ifndef {name}"), format!("#define {name} sin"), "#endif".into()]);
                (token.end, self.host(&name, "", text))
            }
            _ if matches!(text, "if" | "do") || is_declaration && before.ends_with(", ") => return,
            _ if text.len() > 2 || after.starts_with('(') || starts_line => return,
            _ => match after.strip_prefix('.').and_then(|rest| rest.split(|c| !is_word_character(c)).next()) {
                Some(member) if member != "length" => {
                    let end = token.end + 1 + member.len();
                    (end, format!("{}({member})", self.host(&name, "(part)", &format!("{text}.part"))))
                }
                _ if text.len() == 2 => (
                    token.end,
                    format!("{}({}, {})", self.host(&name, "(one, two)", "one ## two"), &text[..1], &text[1..]),
                ),
                _ => (token.end, self.host(&name, "()", text) + "()"),
            },
        };
        line.replace_range(token.start..end, &replacement);
    }

    fn host(&mut self, name: &str, parameters: &str, body: &str) -> String {
        self.hosts.push(format!("#define {name}{parameters} {body}"));
        name.into()
    }

    /// `group` has its parentheses.
    fn group(&mut self, name: &str, group: &str, rng: &mut fastrand::Rng) -> String {
        match rng.bool() {
            true => self.host(name, "()", group) + "()",
            false => format!("{}({group})", self.host(name, "(value)", "value")),
        }
    }

    fn number(&mut self, name: &str, number: &str, rng: &mut fastrand::Rng) -> String {
        let other = match number.contains('.') {
            _ if number.ends_with('u') => "3u",
            true => "0.375",
            false => "1",
        };
        let default = |value: &str| [format!("#ifndef {name}"), format!("#define {name} {value}"), "#endif".into()];
        match rng.u8(0..5) {
            0 => self.host(name, "", number),
            1 => {
                self.own.extend(default(number));
                name.into()
            }
            2 => {
                self.own.extend(default(other));
                self.host(name, "", number)
            }
            3 => {
                self.own.push(format!("#define {name}_CHOICE {number}"));
                self.own.extend(default(other));
                self.host(name, "", &format!("{name}_CHOICE"))
            }
            _ => {
                self.own.extend([format!("#if {name} == 0"), "#error".into(), "#endif".into()]);
                self.own.push(format!("#define {name}_OWN {number}"));
                self.hosts.push(format!("#define {name} 1"));
                format!("{name}_OWN")
            }
        }
    }
}

/// The words, the numbers without exponents and the opening parentheses.
fn tokens(line: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(first) = line[start..].chars().next() {
        let is_number = first.is_ascii_digit();
        let continues = |c: char| is_word_character(c) || is_number && c == '.';
        let length = line[start..].find(|c| !continues(c)).unwrap_or(line.len() - start).max(1);
        let has_exponent = line[start..start + length].contains('e') || line[..start].ends_with("e-");
        let is_cut = is_number && (has_exponent || line[..start].ends_with('.'));
        if (first == '(' || is_word_character(first)) && !is_cut {
            found.push(start..start + length);
        }
        start += length;
    }
    found
}

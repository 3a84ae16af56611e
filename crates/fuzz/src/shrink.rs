//! Makes a shader as short as it can be while it still fails.
//!
//! The edits know brackets and little else, so that they work on any shader. Most give invalid text, which the
//! caller's test rejects.

use std::ops::Range;

use crate::layout::lay_out;

const CONSTANTS: [&str; 7] = ["1.", "1", "true", "vec2(1)", "vec3(1)", "vec4(1)", "1u"];
const OPERATOR: &str = "+-*/%<>=!&|^";

/// Ranges of tokens, in order, with the token that takes the place of each, if any.
type Edit = Vec<(Range<usize>, Option<&'static str>)>;

pub fn shrink(source: &str, mut still_fails: impl FnMut(&str) -> bool) -> String {
    let mut tokens = Tokens::of(source);
    loop {
        let before = tokens.0.len();
        for edits in [statements, statements, wrappers, parameters, expressions] {
            // From the end, since a declaration can only go after its uses.
            for position in (0..tokens.0.len()).rev() {
                let mut candidates = edits(&tokens, position).into_iter().map(|edit| tokens.edited(edit));
                if let Some(smaller) =
                    candidates.find(|each| each.0.len() < tokens.0.len() && still_fails(&each.text()))
                {
                    tokens = smaller;
                }
            }
        }
        if tokens.0.len() == before {
            return tokens.text();
        }
    }
}

fn without(ranges: impl IntoIterator<Item = Range<usize>>) -> Edit {
    ranges.into_iter().map(|range| (range, None)).collect()
}

/// Drops a statement, a declaration, a directive or a conditional group.
fn statements(tokens: &Tokens, start: usize) -> Vec<Edit> {
    let (previous, first) = (tokens.at(start.wrapping_sub(1)), tokens.at(start));
    if first.starts_with("#if") {
        let Some(end) = tokens.find(start + 1, |token| token.starts_with("#endif")) else { return Vec::new() };
        let middle = tokens.find(start + 1, |token| token.starts_with("#el")).unwrap_or(end);
        return vec![without([start..start + 1, middle..end + 1]), without([start..middle + 1, end..end + 1])];
    }
    let end = match first {
        _ if first.starts_with('#') => Some(start).filter(|_| !first.starts_with("#version")),
        "precision" => None,
        _ if previous.starts_with('#') || ["", ";", "{", "}", ":"].contains(&previous) => {
            let end = tokens.find(start, |token| token == ";" || token == "{").map(|end| tokens.closer(end));
            end.map(|end| end + usize::from(first == "struct"))
        }
        _ => None,
    };
    end.map(|end| without(Some(start..end + 1))).into_iter().collect()
}

/// Drops what stands around a statement or an expression.
fn wrappers(tokens: &Tokens, start: usize) -> Vec<Edit> {
    match tokens.at(start) {
        "{" | "(" => vec![without([start..start + 1, tokens.closer(start)..tokens.closer(start) + 1])],
        "if" | "for" | "while" => vec![without(Some(start..tokens.closer(start + 1) + 1))],
        "case" => vec![without(Some(start..start + 3))],
        "const" | "in" | "inout" | "highp" | "mediump" | "lowp" | "else" | "-" | "+" | "!" | "~" => {
            vec![without(Some(start..start + 1))]
        }
        _ => Vec::new(),
    }
}

/// Drops a parameter of a function, with its argument in every call.
fn parameters(tokens: &Tokens, name: usize) -> Vec<Edit> {
    if tokens.at(name + 1) != "(" || tokens.at(tokens.closer(name + 1) + 1) != "{" {
        return Vec::new();
    }
    let uses = || (0..tokens.0.len()).filter(|&each| tokens.at(each) == tokens.at(name) && tokens.at(each + 1) == "(");
    let with_comma = |open: usize, index: usize| {
        let arguments = tokens.arguments(open);
        let range = arguments.get(index)?;
        Some(range.start - usize::from(index > 0)..range.end + usize::from(index == 0 && arguments.len() > 1))
    };
    let drop = |index| without(uses().filter_map(|each| with_comma(each + 1, index)));
    (0..tokens.arguments(name + 1).len()).map(drop).collect()
}

/// Replaces an expression by a part of it or by a constant.
fn expressions(tokens: &Tokens, start: usize) -> Vec<Edit> {
    let previous = tokens.at(start.wrapping_sub(1));
    let follows_operator = previous.starts_with(|first| OPERATOR.contains(first));
    if !follows_operator && !["(", "[", ",", "?", ":", "return"].contains(&previous) {
        return Vec::new();
    }
    let Some(end) = tokens.find(start, |token| [",", ";", ":", ")", "]"].contains(&token)) else { return Vec::new() };
    let operand_end = tokens.find(start + usize::from(tokens.at(start) != "("), |token| {
        token.starts_with(|first| OPERATOR.contains(first)) || token == "?"
    });
    let operand_end = operand_end.unwrap_or(end).min(end);
    let mut edits = vec![without(Some(start - 1..end)), without(Some(start - 1..operand_end))];
    edits.extend([without(Some(start..operand_end + 1)), without(Some(start..end + 1))]);
    if let Some(question) = tokens.find(start, |token| token == "?").filter(|&question| question < end) {
        let last = tokens.find(end + 1, |token| [",", ";", ")", "]"].contains(&token)).unwrap_or(end);
        edits.push(without([start..question + 1, end..last]));
    }
    if tokens.at(start + 1) == "(" {
        edits.extend(
            tokens.arguments(start + 1).into_iter().map(|kept| without([start..kept.start, kept.end..operand_end])),
        );
    }
    let ends = if operand_end < end { vec![end, operand_end] } else { vec![end] };
    edits.extend(ends.into_iter().flat_map(|end| CONSTANTS.map(|constant| vec![(start..end, Some(constant))])));
    edits
}

/// A directive is one token.
struct Tokens<'a>(Vec<&'a str>);

impl<'a> Tokens<'a> {
    fn of(source: &'a str) -> Self {
        let mut tokens = Vec::new();
        let mut rest = source.trim_start();
        while let Some(first) = rest.chars().next() {
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let is_number = rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
            let continues = |(position, next): &(usize, char)| match first {
                '#' => *next != '\n',
                _ if is_number => is_word(*next) || *next == '.' || *next == '-' && rest[..*position].ends_with('e'),
                _ if is_word(first) => is_word(*next),
                _ => OPERATOR.contains(first) && *position < 3 && (*next == first || *next == '='),
            };
            let end = rest.char_indices().skip(1).find(|each| !continues(each)).map_or(rest.len(), |each| each.0);
            tokens.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
        Tokens(tokens)
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (position, &token) in self.0.iter().enumerate() {
            let previous = self.at(position.wrapping_sub(1));
            let is_applied = token == "(" && previous.ends_with(char::is_alphanumeric);
            match token {
                _ if token.starts_with('#') || previous.starts_with('#') => text.push('\n'),
                _ if is_applied || ["(", "[", "."].contains(&previous) => {}
                ")" | "[" | "]" | "." | "," | ";" => {}
                _ => text.push(' '),
            }
            text += token;
        }
        lay_out(&text)
    }

    fn at(&self, position: usize) -> &str {
        self.0.get(position).copied().unwrap_or_default()
    }

    fn edited(&self, edit: Edit) -> Self {
        let (mut tokens, mut done) = (Vec::new(), 0);
        for (range, replacement) in edit {
            tokens.extend(self.0.get(done..range.start).unwrap_or_default());
            tokens.extend(replacement);
            done = done.max(range.end);
        }
        tokens.extend(self.0.get(done..).unwrap_or_default());
        Tokens(tokens)
    }

    /// The first token from `position` on that passes `test` and lies in no further bracket.
    fn find(&self, mut position: usize, test: impl Fn(&str) -> bool) -> Option<usize> {
        loop {
            match *self.0.get(position)? {
                token if test(token) => return Some(position),
                token if [")", "]", "}"].contains(&token) || token.starts_with("#endif") => return None,
                _ => position = self.closer(position) + 1,
            }
        }
    }

    /// Where the bracket or conditional group that opens at `position` closes. Any other token closes itself.
    fn closer(&self, position: usize) -> usize {
        let mut depth = 0;
        let closes = |&each: &usize| {
            let token = self.at(each);
            depth += i32::from(["(", "[", "{"].contains(&token) || token.starts_with("#if"));
            depth -= i32::from([")", "]", "}"].contains(&token) || token.starts_with("#endif"));
            depth <= 0
        };
        (position..self.0.len()).find(closes).unwrap_or(position)
    }

    fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut arguments, mut start) = (Vec::new(), open + 1);
        while self.at(start - 1) != ")"
            && let Some(end) = self.find(start, |token| token == "," || token == ")")
        {
            arguments.push(start..end);
            start = end + 1;
        }
        arguments
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_what_the_failure_needs() {
        let source = "#version 300 es
            precision highp float; uniform float a; out vec4 color;
            float wave(float x, vec2 unused) { return 2.0 * tan(x + 1e-1) - a; }
            void main() {
            #ifdef A
                color = vec4(0.5);
            #else
                for (int i = 0; i < 3; i++) { if (a > 0.0) { color.x = a < 1.0 ? wave(a, vec2(a)) : 0.0; } }
            #endif
            }";
        let mut options = glsl_opt::Options::default();
        (options.closed, options.passes) = (true, Some(Vec::new()));
        let fails = |text: &str| text.contains("tan(") && glsl_opt::optimize(text, &options).is_ok();
        let expected =
            "#version 300 es\nprecision highp float;\nfloat wave(float x) {\n    return tan(x);\n}\nvoid main() {\n}\n";
        assert_eq!(shrink(source, fails), expected);
    }
}

//! Finds includes in the forms of vite-plugin-glsl, which are more than a preprocessor takes: anywhere in a line, with
//! or without quotes and a semicolon, and under any keyword.

use std::ops::Range;

use glsl_opt_ir::SourceFile;
use rustc_hash::FxHashSet;

use crate::text::{Kind, Spliced, lexemes};

pub struct Outline {
    /// What is replaced, in order: an include with its operand, or `#pragma once` with none.
    pub directives: Vec<(Range<usize>, Option<String>)>,
    pub is_once: bool,
    /// Whether a second copy adds nothing, but for what its own includes add.
    pub is_guarded: bool,
}

impl Outline {
    pub fn of(file: &SourceFile, keywords: &[String]) -> Outline {
        let (mut directives, mut lines, mut start) = (Vec::new(), Vec::new(), 0);
        for line in without_comments(&file.text).split('\n') {
            let (mut rest, mut done) = (String::new(), 0);
            if first_words(line).starts_with(&["#", "pragma", "once"])
                && let (Some(hash), Some(once)) = (line.find('#'), line.find("once"))
            {
                done = once + "once".len();
                directives.push((start + hash..start + done, None));
            }
            while let Some((range, operand)) = (done..line.len()).find_map(|at| include_at(line, at, keywords)) {
                directives.push((start + range.start..start + range.end, Some(operand.into())));
                rest += &line[done..range.start];
                done = range.end;
            }
            lines.push(rest + &line[done..]);
            start += line.len() + 1;
        }
        let is_once = directives.iter().any(|(_, operand)| operand.is_none());
        Outline { directives, is_once, is_guarded: is_guarded(&lines) }
    }
}

/// Everything else stays at its offset.
fn without_comments(text: &str) -> String {
    let (spliced, mut code) = (Spliced::new(text), String::with_capacity(text.len()));
    let mut reader = spliced.reader(0);
    loop {
        let lexeme = reader.next();
        match lexeme.kind {
            Kind::End => return code,
            Kind::RegionStart | Kind::UnclosedComment => continue,
            _ => {}
        }
        let span = reader.span(&lexeme);
        let gap = text.as_bytes()[code.len()..span.start as usize].iter();
        code.extend(gap.map(|&byte| if byte == b'\n' { '\n' } else { ' ' }));
        code += &text[span.start as usize..span.end as usize];
    }
}

/// The include that starts at `at`, and its operand.
fn include_at<'l>(line: &'l str, at: usize, keywords: &[String]) -> Option<(Range<usize>, &'l str)> {
    keywords.iter().find_map(|keyword| {
        let (word, after) = line.get(at..)?.split_at_checked(keyword.len())?;
        if !word.eq_ignore_ascii_case(keyword) || line[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        {
            return None;
        }
        let rest = after.trim_start_matches(' ');
        let enclosed = |close| rest[1..].find(close).filter(|&length| length > 0).map(|length| length + 2);
        let ends_path = |c: char| c.is_whitespace() || "<>;\"'".contains(c);
        let length = match rest.chars().next()? {
            '<' => enclosed('>')?,
            quote @ ('"' | '\'') => enclosed(quote)?,
            first if rest.len() == after.len() || ends_path(first) => return None,
            _ => rest.find(ends_path).unwrap_or(rest.len()),
        };
        let (operand, rest) = rest.split_at(length);
        Some((at..line.len() - rest.strip_prefix(';').unwrap_or(rest).len(), operand))
    })
}

/// Enough of a line to tell `#if !defined(NAME)`.
fn first_words(line: &str) -> Vec<&str> {
    lexemes(line).map(|lexeme| lexeme.text).filter(|&word| word != "(").take(5).collect()
}

/// Whether all that `lines` declare lies in groups that define the macro which they test.
fn is_guarded(lines: &[String]) -> bool {
    let lines: Vec<_> = lines.iter().map(|line| first_words(line)).collect();
    let definitions = lines.iter().filter(|words| words.starts_with(&["#", "define"]));
    let defined: FxHashSet<&str> = definitions.filter_map(|words| words.get(2).copied()).collect();
    let (mut depth, mut has_conditions) = (0, false);
    for words in &lines {
        has_conditions |= matches!(words[..], ["#", "if" | "ifdef" | "ifndef", ..]);
        match (depth, &words[..]) {
            (0, ["#", "ifndef", name, ..] | ["#", "if", "!", "defined", name]) if defined.contains(name) => depth = 1,
            (0, ["#", "ifndef", ..] | ["#", "if", "!", "defined", _]) => return false,
            (1.., ["#", "if" | "ifdef" | "ifndef", ..]) => depth += 1,
            (1.., ["#", "endif", ..]) => depth -= 1,
            (0, [first, ..]) if *first != "#" => return false,
            _ => {}
        }
    }
    defined.is_empty() || has_conditions
}

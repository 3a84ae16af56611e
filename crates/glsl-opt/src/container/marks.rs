//! Keeps what a host reads out of the optimizer's way, and puts it back.
//!
//! The front end prints lines of our choice in a mark's place and arm: `#@7`, what the compiler must know about
//! reading 7, and `#@`. Afterwards the reading's own text takes their place.

use std::ops::Range;

use glsl_opt_parser::{Mark, strip_lines};

use glsl_opt_ir::sort;

use crate::hosts::profile::{Meaning, Reading};
use crate::hosts::scan::Source;

const FENCE: &str = "#@";

/// The number of a mark that stands for no reading.
pub(super) const NO_READING: usize = usize::MAX;

/// `found` in order and apart, each covering whole comments only.
pub(super) fn settled(source: &Source, mut found: Vec<Reading>) -> Vec<Reading> {
    sort::by_key(&mut found, |reading| (reading.range.start, std::cmp::Reverse(reading.range.end)));
    let mut readings: Vec<Reading> = Vec::new();
    let (mut last_comment, mut end) = (None, 0);
    for mut reading in found {
        if reading.range.start < end {
            continue;
        }
        let start = reading.range.start;
        let around = source.comment_at(start).filter(|comment| comment.start < start);
        if let Some(comment) = around {
            // A host that is blind to comments reads the line, and the compiler still must not.
            end = reading.range.end.min(comment.end);
            let text = match reading.text.starts_with("/*") {
                true => reading.text,
                false => format!("/*\n{}\n*/", reading.text.split("*/").next().unwrap_or_default().trim_end()),
            };
            match readings.last_mut().filter(|_| last_comment == Some(comment.start)) {
                Some(last) => append(&mut last.text, ["\n*/", "/*"], &text),
                None => readings.push(Reading { range: comment.clone(), text, meaning: Meaning::Nothing }),
            }
            last_comment = Some(comment.start);
            continue;
        }
        if let Some(cut) = source.comment_at(reading.range.end).filter(|comment| comment.start < reading.range.end) {
            let tail = source.text[cut.start..reading.range.end].trim_end();
            if tail.starts_with("/*") && cut.start > start {
                reading.text = reading.text.strip_suffix(tail).unwrap_or(&reading.text).trim_end().into();
                reading.range.end = cut.start;
            } else {
                reading.range.end = cut.end;
                reading.text = source.text[reading.range.clone()].trim().into();
            }
        }
        (last_comment, end) = (None, reading.range.end);
        readings.push(reading);
    }
    readings
}

/// Adds `lines` to `text`. Where that ends with `seam[0]` and they start with `seam[1]`, the two go.
fn append(text: &mut String, seam: [&str; 2], lines: &str) {
    match text.strip_suffix(seam[0]).map(str::len).zip(lines.strip_prefix(seam[1])) {
        Some((length, rest)) => text.replace_range(length.., rest),
        None => text.extend(["\n", lines]),
    }
}

pub(super) fn whole(source: &Source) -> Reading {
    Reading { range: 0..source.text.len(), text: source.text.trim_end().into(), meaning: Meaning::Nothing }
}

/// Whether each reading can have lines of its own, which it cannot in the middle of a directive.
pub(super) fn stand_apart(source: &Source, readings: &[Reading]) -> bool {
    let (mut readings, mut start, mut is_continued) = (readings.iter().peekable(), 0, false);
    for line in source.code().split_inclusive('\n') {
        let (first, last) = (start + line.len() - line.trim_start().len(), start + line.trim_end().len());
        start += line.len();
        while let Some(Reading { range, .. }) = readings.next_if(|reading| reading.range.start < start) {
            let cuts_directive = first < range.start && range.end < last && source.code()[first..].starts_with('#');
            if range.len() < 4 || is_continued || cuts_directive {
                return false;
            }
        }
        is_continued = line.ends_with("\\\n");
    }
    true
}

/// The places of the `//[` regions, whose text stays anyway.
pub(super) fn regions(source: &Source) -> Vec<Range<usize>> {
    let (mut regions, mut start) = (Vec::new(), None);
    for comment in source.comments() {
        match source.text[comment.clone()].trim_end() {
            "//[" => start = start.or(Some(comment.start)),
            text if text.starts_with("//]") => regions.extend(start.take().map(|start| start..comment.end)),
            _ => {}
        }
    }
    regions
}

/// The mark for reading `index`. `facts` are lines that say what it may declare and use.
pub(super) fn mark(index: usize, range: Range<usize>, facts: Option<&str>) -> Mark {
    let lines = format!("{FENCE}{index}\n{}\n{FENCE}", facts.unwrap_or_default());
    Mark { range, lines, is_code: facts.is_some(), if_dead: format!("{FENCE}-{index}\n{FENCE}") }
}

/// `code` with the text of each mark. `None` unless it has exactly those that are `expected`, in order.
pub(super) fn restored(code: &str, readings: &[Reading], expected: &[usize]) -> Option<String> {
    let (mut text, mut expected) = (String::with_capacity(code.len()), expected.iter());
    let mut lines = code.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let Some(number) = line.trim().strip_prefix(FENCE) else {
            text += line;
            continue;
        };
        let index = number.trim_start_matches('-').parse().ok().filter(|index| expected.next() == Some(index))?;
        lines.find(|line| line.trim() == FENCE)?;
        match readings.get(index) {
            Some(reading) if number.starts_with('-') => text.extend(["#if 0\n", &reading.text, "\n#endif\n"]),
            Some(reading) => text.extend([&reading.text, "\n"]),
            None => {}
        }
    }
    expected.next().is_none().then_some(text)
}

/// The file without comments and needless spaces, line for line. The `readings` stay as they are.
pub(super) fn without_spaces(source: &Source, readings: &[Reading]) -> String {
    if !stand_apart(source, readings) {
        return source.text.into();
    }
    let (mut text, mut copied) = (String::new(), 0);
    for reading in readings {
        text.extend([&strip_lines(&source.text[copied..reading.range.start]), reading.text.as_str(), "\n"]);
        copied = reading.range.end;
    }
    text + &strip_lines(&source.text[copied..])
}

/// The licence comments in `range`, each on lines of its own.
pub(super) fn licences(source: &Source, range: &Range<usize>) -> String {
    let skipped = source.with(source.name, &source.text[range.clone()]);
    let comments = skipped.comments().iter().map(|comment| &skipped.text[comment.clone()]);
    comments.filter(|text| !text.starts_with("/*") || text.ends_with("*/")).map(strip_lines).collect()
}

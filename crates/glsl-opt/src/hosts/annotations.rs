//! Comments behind a uniform that give its default, its size or its widget. Files move between the hosts that read
//! them, so each of those hosts keeps all three.

use super::profile::{Meaning, Reading};
use super::scan::{Source, first_word};

/// Whether some uniform has a comment for which `test` holds, given the declaration and the comment.
pub(super) fn has_any(source: &Source, test: fn(&str, &str) -> bool) -> bool {
    !uniforms(source, test).is_empty()
}

pub(super) fn all(source: &Source) -> Vec<Reading> {
    uniforms(source, |code, remark| is_default(code, remark) || is_size(code, remark) || is_json(code, remark))
}

pub(super) fn is_default(_: &str, remark: &str) -> bool {
    remark.strip_prefix('=').is_some_and(|value| !value.starts_with(['=', '>']))
}

/// `512x256` in pixels, or `0.5` of the window.
pub(super) fn is_size(code: &str, remark: &str) -> bool {
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit()) && text.parse::<f32>().is_ok();
    code.contains("sampler2D") && remark.splitn(2, 'x').all(is_number)
}

pub(super) fn is_json(_: &str, remark: &str) -> bool {
    remark.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

fn uniforms(source: &Source, test: fn(&str, &str) -> bool) -> Vec<Reading> {
    let (mut readings, mut line_end) = (Vec::new(), 0);
    for comment in source.comments() {
        let remark = source.text[comment.start + 2..comment.end].trim_end_matches("*/").trim();
        if comment.start < line_end || !remark.starts_with(|first: char| "={".contains(first) || first.is_ascii_digit())
        {
            continue;
        }
        let rest = &source.text[comment.start..];
        line_end = comment.start + rest.find('\n').unwrap_or(rest.len());
        let before = source.before(comment.start);
        let Some(start) = before.rfind("uniform").filter(|&start| first_word(&before[start..]).0 == "uniform") else {
            continue;
        };
        // A qualifier may precede the word, and another statement may precede that.
        let start = before[..start].rfind([';', '}']).map_or(0, |end| end + 1);
        let (code, range) = (&before[start..], comment.start - before.len() + start..line_end);
        let is_whole =
            || source.code()[range.clone()].trim_end().ends_with(';') && source.comment_at(line_end).is_none();
        if test(code, remark) && is_whole() && !before.trim_start().starts_with('#') {
            let text = source.text[range.clone()].trim().into();
            readings.push(Reading { range, text, meaning: Meaning::Code { edited: None } });
        }
    }
    readings
}

//! Godot's shading language. It has no implicit conversions and lets no local hide another, among other differences.

use super::profile::{Meaning, Profile, Reading};
use super::scan::{Source, first_word};

const EXTENSIONS: &[&str] = &["gdshader", "gdshaderinc"];

pub(super) const PROFILE: Profile = Profile {
    name: "gdshader",
    summary: "Godot's shading language",
    extensions: EXTENSIONS,
    shows_signs: |source| source.has_extension(EXTENSIONS) || first_word(source.first_code()).0 == "shader_type",
    split: |_| None,
    reads: documentation,
    ..Profile::PLAIN
};

/// The editor shows a `/**` comment before a uniform as its tooltip.
fn documentation(source: &Source) -> Vec<Reading> {
    let comments = source.comments().iter().filter(|comment| {
        let is_documentation = source.text[comment.start..].starts_with("/**");
        is_documentation && matches!(first_word(&source.text[comment.end..]).0, "uniform" | "instance" | "global")
    });
    let reading = |range: &std::ops::Range<usize>| Reading {
        range: range.clone(),
        text: source.text[range.clone()].into(),
        meaning: Meaning::Nothing,
    };
    comments.map(reading).collect()
}

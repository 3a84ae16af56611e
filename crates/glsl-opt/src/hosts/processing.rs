//! Processing, which finds the kind of a shader by a `#define PROCESSING_<KIND>_SHADER` line.

use super::profile::{Meaning, Profile, Reading};
use super::scan::{Source, directive, first_word};

pub(super) const PROFILE: Profile = Profile {
    name: "processing",
    summary: "A PShader of Processing",
    shows_signs: |source| source.holds("PROCESSING_") && !reads(source).is_empty(),
    reads,
    ..Profile::PLAIN
};

fn reads(source: &Source) -> Vec<Reading> {
    let is_kind = |name: &str| name.starts_with("PROCESSING_") && name.ends_with("_SHADER");
    let lines = source.lines().filter_map(|line| {
        let code = source.code_of(&line).trim();
        directive(code).filter(|&(name, operands)| name == "define" && is_kind(first_word(operands).0))?;
        Some(Reading { range: line.range, text: code.into(), meaning: Meaning::Code { edited: None } })
    });
    lines.collect()
}

//! bgfx. Its `shaderc` reads the leading `$input` and `$output` lines, and compiles the rest as HLSL too.

use super::profile::{Meaning, Profile, Reading};
use super::scan::{Source, directive};

pub(super) const PROFILE: Profile = Profile {
    name: "bgfx",
    summary: "A .sc file of bgfx",
    extensions: &["sc"],
    shows_signs: |source| source.has_extension(&["sc"]) || is_varying_list(source.first_code()),
    split: |_| None,
    reads: indented_includes,
    finds: varying_lists,
    ..Profile::PLAIN
};

fn is_varying_list(line: &str) -> bool {
    line.starts_with("$input") || line.starts_with("$output")
}

/// No line moves into the first column, where tools that scan for dependencies look.
fn indented_includes(source: &Source) -> Vec<Reading> {
    let lines = source.lines().filter_map(|line| {
        let code = Some(source.code_of(&line)).filter(|code| !code.starts_with("#include"))?;
        let (_, path) =
            directive(code).filter(|found| found.0 == "include" && source.comment_at(line.range.start).is_none())?;
        Some(Reading { range: line.range, text: format!("# include {}", path.trim()), meaning: Meaning::Nothing })
    });
    lines.collect()
}

fn varying_lists(source: &Source) -> Vec<String> {
    let lines = source.code().lines().map(str::trim).filter(|line| is_varying_list(line));
    lines.map(|line| line.split_whitespace().collect()).collect()
}

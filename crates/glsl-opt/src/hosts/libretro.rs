//! The `.slang` files of RetroArch. It pastes their includes, and then reads lines from their first column, blind to
//! comments and conditions.

use super::profile::{Meaning, Piece, Profile, Reading, Role, included_path, stages};
use super::scan::{Source, directive, first_word};
use super::supply::{Company, Supply, Unit};
use crate::{Stage, Target};

pub(super) const PROFILE: Profile = Profile {
    name: "libretro",
    summary: "A .slang file of RetroArch and other libretro front ends",
    extensions: &["slang"],
    shows_signs: |source| {
        source.has_extension(&["slang"])
            || source.holds("#pragma stage ") && source.lines().any(|line| stage_of(line.text).is_some())
    },
    split,
    reads,
    supplies,
    ..Profile::PLAIN
};

fn stage_of(line: &str) -> Option<Stage> {
    match line.strip_prefix("#pragma stage ")?.trim() {
        "vertex" => Some(Stage::Vertex),
        "fragment" => Some(Stage::Fragment),
        _ => None,
    }
}

fn split(source: &Source) -> Option<Vec<Piece>> {
    let (head, mut pieces) = stages(source, |line| stage_of(line.text).map(Some));
    // The line may be hidden from the compiler, or a stage may come in several runs.
    let (mut seen, mut depth) = (Vec::new(), 0);
    for line in source.lines() {
        let name = directive(source.code_of(&line)).map_or("", |found| found.0);
        depth += i32::from(name.starts_with("if")) - i32::from(name == "endif");
        if line.text.starts_with("#pragma stage ") {
            let stage = stage_of(line.text).filter(|stage| name == "pragma" && depth == 0 && !seen.contains(stage));
            seen.push(stage?);
        }
    }
    pieces.insert(0, Piece::code(head, if seen.is_empty() { Role::Included } else { Role::Shared }, None));
    Some(pieces)
}

fn reads(source: &Source) -> Vec<Reading> {
    let readings = source.lines().filter_map(|line| {
        let is_indented = line.text.starts_with(char::is_whitespace);
        let include = included_path(line.text, "#include").or(included_path(line.text, "#pragma include_optional"));
        let pragma = line.text.trim_start().strip_prefix("#pragma ").map(|rest| first_word(rest).0);
        let meaning = match pragma {
            Some("stage" | "name" | "format" | "parameter") => Meaning::Nothing,
            _ if is_indented && line.text.trim_start().starts_with("#include") => Meaning::Nothing,
            _ => include?,
        };
        // An indented line means nothing to it, and would in the first column.
        let mut reading = Reading::line(&line, meaning);
        if is_indented {
            source.comment_at(line.range.start).is_none().then_some(())?;
            reading.text.insert(0, ' ');
        }
        Some(reading)
    });
    readings.collect()
}

fn supplies(unit: &Unit) -> Vec<Supply> {
    // Only a file that starts with its version can be loaded; any other is included by one.
    let company = if unit.source.first_code().starts_with("#version") { Company::Unknown } else { Company::Joined };
    let supply = Supply { target: Some(Target::Vulkan), company, ..Supply::default() };
    vec![if unit.source.options.closed { supply.may_define(unit, "_HAS_*") } else { supply }]
}

//! The GLSL files of Godot's `RenderingDevice`, in which a line such as `#[compute]` starts each stage.

use super::profile::{Meaning, Piece, Profile, Reading, included_path, stages};
use super::scan::{Source, directive};
use super::supply::Supply;
use crate::{Stage, Target};

pub(super) const PROFILE: Profile = Profile {
    name: "godot",
    summary: "A GLSL file of Godot's RenderingDevice, such as a compute shader",
    shows_signs: |source| source.first_code().starts_with("#["),
    split,
    reads,
    supplies: |_| vec![Supply { target: Some(Target::Vulkan), ..Supply::default() }],
    ..Profile::PLAIN
};

fn split(source: &Source) -> Option<Vec<Piece>> {
    let (head, mut pieces) = stages(source, |line| {
        Some(match source.code_of(line).trim().strip_prefix("#[")?.strip_suffix(']')? {
            "tesselation_control" => Some(Stage::TessellationControl),
            "tesselation_evaluation" => Some(Stage::TessellationEvaluation),
            name => name.parse().ok(),
        })
    });
    // `#[versions]` holds one `name = "defines";` to a line.
    if let [Piece::Text(mark), body, ..] = &mut pieces[..]
        && let ("#[versions]", Piece::Code(section)) = (mark.as_str(), &*body)
    {
        let lines = source.code()[section.range.clone()].lines().map(str::trim).filter(|line| !line.is_empty());
        *body = Piece::Text(lines.collect::<Vec<_>>().join("\n"));
    }
    let is_blank = source.code()[head.clone()].trim().is_empty();
    // Godot allows only `//` comments before the first stage, so licences go last.
    pieces.push(Piece::Skipped(head));
    is_blank.then_some(pieces)
}

fn reads(source: &Source) -> Vec<Reading> {
    let readings = source.lines().filter_map(|line| {
        let code = source.code_of(&line).trim();
        let defines = (code.trim_start_matches('#') == "VERSION_DEFINES").then_some(Meaning::Macros);
        // The engine's own shaders take a material's code at lines such as `#GLOBALS`.
        let hole = directive(code).filter(|found| found.0.starts_with(|first: char| first.is_ascii_uppercase()));
        let pasted = included_path(code, "#include").or(hole.map(|found| Meaning::Block(found.0.into())));
        Some(Reading { meaning: defines.or(pasted)?, text: code.into(), range: line.range })
    });
    readings.collect()
}

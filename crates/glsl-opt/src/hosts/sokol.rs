//! sokol-shdc, whose `@` tags mark stages and the blocks that they share. It ignores comments.

use super::profile::{Meaning, Piece, Profile, Reading, Role};
use super::scan::{Source, first_word};
use super::supply::{Supply, Unit};
use crate::{Stage, Target};

pub(super) const PROFILE: Profile = Profile {
    name: "sokol",
    summary: "An input of sokol-shdc",
    shows_signs: |source| {
        let opens = |line| tag(source.code_of(&line)).is_some_and(|it| opened(it).is_some() || it.0 == "program");
        source.holds("@") && source.lines().any(opens)
    },
    split,
    reads,
    supplies,
    ..Profile::PLAIN
};

/// The name and the operands of the tag that `code` is.
fn tag(code: &str) -> Option<(&str, &str)> {
    let code = code.trim();
    let (name, operands) =
        first_word(code.strip_prefix("#pragma sokol").unwrap_or(code).trim_start().strip_prefix('@')?);
    Some((name, operands.trim()))
}

fn opened((name, operands): (&str, &str)) -> Option<(Role, Option<Stage>)> {
    Some(match name {
        "vs" => (Role::Unit, Some(Stage::Vertex)),
        "fs" => (Role::Unit, Some(Stage::Fragment)),
        "cs" => (Role::Unit, Some(Stage::Compute)),
        "block" => (Role::Block(operands.into()), None),
        _ => return None,
    })
}

fn split(source: &Source) -> Option<Vec<Piece>> {
    let (mut pieces, mut open, mut start) = (Vec::new(), None, 0);
    for line in source.lines() {
        let code = source.code_of(&line).trim();
        match (tag(code), open.take()) {
            (Some(("end", _)), Some((role, stage))) => pieces.push(Piece::code(start..line.range.start, role, stage)),
            (Some(tag), Some(_)) if opened(tag).is_some() => return None,
            (_, inside @ Some(_)) => {
                open = inside;
                continue;
            }
            (None, None) if code.is_empty() => continue,
            (tag, None) => {
                pieces.push(Piece::Skipped(start..line.range.start));
                open = tag.and_then(opened);
            }
        }
        pieces.push(Piece::Text(code.into()));
        // A comment may start on the line of a tag and end on a later one.
        start = source.comment_at(line.range.end).map_or(line.next, |comment| comment.end);
    }
    pieces.push(Piece::Skipped(start..source.text.len()));
    open.is_none().then_some(pieces)
}

fn reads(source: &Source) -> Vec<Reading> {
    let readings = source.lines().filter_map(|line| {
        let code = source.code_of(&line).trim();
        let meaning = match tag(code)? {
            ("include_block", name) => Meaning::Block(name.into()),
            ("include", path) => Meaning::Include(path.into()),
            _ => Meaning::Nothing,
        };
        Some(Reading { range: line.range, text: code.into(), meaning })
    });
    readings.collect()
}

fn supplies(unit: &Unit) -> Vec<Supply> {
    // Before it asked for bindings, it compiled GLSL 3.30 for OpenGL.
    let target = unit.mentions("binding").then_some(Target::Vulkan);
    let version = (target.is_some() || unit.source.options.closed).then_some("450");
    let supply = Supply { target, version, ..Supply::default() };
    vec![if unit.source.options.closed { supply.may_define(unit, "SOKOL_*") } else { supply }, Supply::default()]
}

//! Files in which a `#type` or `#shader` line starts each stage, as in the Hazel engine and those that follow it.

use super::profile::{Piece, Profile, Role, stages};
use super::scan::{Source, directive, first_word};
use crate::Stage;

pub(super) const PROFILE: Profile = Profile {
    name: "hazel",
    summary: "A file with a #type or #shader line before each stage",
    extensions: &["shader"],
    shows_signs: |source| source.has_line("#type ") || source.has_line("#shader "),
    split,
    ..Profile::PLAIN
};

fn split(source: &Source) -> Option<Vec<Piece>> {
    let (head, mut pieces) = stages(source, |line| {
        let (_, operands) = directive(source.code_of(line)).filter(|found| matches!(found.0, "type" | "shader"))?;
        let name = first_word(operands).0;
        Some(if name.eq_ignore_ascii_case("pixel") { Some(Stage::Fragment) } else { name.parse().ok() })
    });
    // Some engines put what precedes the first stage before each, and some skip it.
    let is_blank = source.code()[head.clone()].trim().is_empty();
    let is_repeated =
        |piece: &Piece| matches!(piece, Piece::Code(it) if source.code()[it.range.clone()].contains("#version"));
    if !is_blank && pieces.iter().any(is_repeated) {
        return None;
    }
    pieces.insert(0, if is_blank { Piece::Skipped(head) } else { Piece::code(head, Role::Shared, None) });
    Some(pieces)
}

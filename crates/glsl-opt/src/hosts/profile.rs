//! What can be said about a host.

use std::ops::Range;
use std::path::PathBuf;

use super::scan::{Line, Source};
use super::supply::{Supply, Unit};
use crate::Stage;

pub(crate) struct Profile {
    pub name: &'static str,
    pub summary: &'static str,
    /// Those of its files that name no stage.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only folder runs ask"))]
    pub extensions: &'static [&'static str],
    /// Whether a file is for it. This runs on every source, so it starts with something cheap.
    pub shows_signs: fn(&Source) -> bool,
    /// The file in pieces. `None` if it can only lose its comments and spaces.
    pub split: fn(&Source) -> Option<Vec<Piece>>,
    /// The lines and comments that it reads in the midst of code.
    pub reads: fn(&Source) -> Vec<Reading>,
    /// What else it finds by searching the text. An output must give the same list.
    pub finds: fn(&Source) -> Vec<String>,
    /// Given the text of a section, puts its output into the forms that the host's searches need.
    pub respell: fn(&Source, String) -> String,
    /// What it adds to a section, from the most telling account to the most careful. The first that fits counts.
    pub supplies: fn(&Unit) -> Vec<Supply>,
    /// The folder that an included path which starts with `/` lies in.
    pub include_root: fn(&Source) -> Option<PathBuf>,
}

impl Profile {
    /// A host that takes a file as it is, and adds nothing.
    pub const PLAIN: Profile = Profile {
        name: "",
        summary: "",
        extensions: &[],
        shows_signs: |_| false,
        split: |source| Some(vec![Piece::code(0..source.text.len(), Role::Unit, None)]),
        reads: |_| Vec::new(),
        finds: |_| Vec::new(),
        respell: |_, code| code,
        supplies: |_| vec![Supply::default()],
        include_root: |_| None,
    };
}

pub(crate) enum Piece {
    /// Lines that are the host's own.
    Text(String),
    /// Text that no compiler sees. Only its licences stay.
    Skipped(Range<usize>),
    Code(Section),
}

impl Piece {
    pub fn code(range: Range<usize>, role: Role, stage: Option<Stage>) -> Piece {
        Piece::Code(Section { range, role, stage, supply: Supply::default() })
    }
}

pub(crate) struct Section {
    pub range: Range<usize>,
    pub role: Role,
    pub stage: Option<Stage>,
    /// What the lines around it declare.
    pub supply: Supply,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Role {
    /// The host compiles it.
    Unit,
    /// The host puts it before each unit of the file.
    Shared,
    /// The host pastes it where another file includes it.
    Included,
    /// The host pastes it where a line asks for it by this name.
    Block(String),
}

impl Role {
    /// Whether it goes into code that is not known here.
    pub fn is_pasted(&self) -> bool {
        matches!(self, Role::Included | Role::Block(_))
    }
}

/// Text in the midst of code that stays, on lines of its own, in its place and in its arm.
#[derive(Clone)]
pub(crate) struct Reading {
    pub range: Range<usize>,
    pub text: String,
    pub meaning: Meaning,
}

/// What a reading is to the compiler.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Nothing,
    /// A declaration or a `#define`, whose value the host may change.
    Code {
        /// What the host may make of it.
        edited: Option<String>,
    },
    /// The host pastes the file at this path.
    Include(String),
    /// The host pastes the [block](Role::Block) of this name.
    Block(String),
    /// The host puts `#define` lines in its place.
    Macros,
}

impl Reading {
    pub fn line(line: &Line, meaning: Meaning) -> Reading {
        Reading { range: line.range.clone(), text: line.text.trim().into(), meaning }
    }
}

/// Cuts `source` at the lines for which `stage_of` gives a stage. What precedes the first is left to the caller.
pub(super) fn stages<'a>(
    source: &'a Source,
    stage_of: impl Fn(&Line<'a>) -> Option<Option<Stage>>,
) -> (Range<usize>, Vec<Piece>) {
    let marks: Vec<_> = source.lines().filter_map(|line| Some((stage_of(&line)?, line))).collect();
    let start_of = |index: usize| marks.get(index).map_or(source.text.len(), |(_, line)| line.range.start);
    let pieces = marks.iter().enumerate().flat_map(|(index, (stage, line))| {
        let body = line.next..start_of(index + 1);
        [Piece::Text(source.code_of(line).trim().into()), Piece::code(body, Role::Unit, *stage)]
    });
    (0..start_of(0), pieces.collect())
}

/// The path in a line that starts `#include "path"`, or with another such `directive`.
pub(super) fn included_path(line: &str, directive: &str) -> Option<Meaning> {
    let quoted = line.strip_prefix(directive)?.trim_start().strip_prefix('"')?;
    Some(Meaning::Include(quoted.split_once('"')?.0.into()))
}

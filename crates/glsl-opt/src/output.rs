//! What a successful run gives.

use std::path::PathBuf;

use crate::{Diagnostic, Verification};

/// An optimized shader.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The GLSL text.
    pub code: String,
    /// What is doubtful in the source, such as names that the host must supply.
    pub warnings: Vec<Diagnostic>,
    /// The files that `#include` read, each once.
    pub included: Vec<PathBuf>,
    /// What was gained.
    pub stats: Stats,
    /// What the check found, if [`Options::verify`](crate::Options::verify) asked for one.
    pub verification: Option<Verification>,
}

/// A shader before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The length of the source, without what it includes.
    pub input_bytes: usize,
    /// The length of the code.
    pub output_bytes: usize,
    /// The work in the source. `None` at [`Level::O0`](crate::Level::O0), which does not parse.
    pub input_cost: Option<Cost>,
    /// The work in the code. `None` at [`Level::O0`](crate::Level::O0).
    pub output_cost: Option<Cost>,
    /// A size level gave the text of [`Level::O0`](crate::Level::O0), since macros made that the shorter one.
    pub used_o0_text: bool,
    /// Whatever the level, the file lost only comments and spaces, since its [host](crate::Host) allows no more.
    pub only_spaces_removed: bool,
}

/// An estimate from the text of what one invocation does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// Operators and built-in calls.
    pub operations: u64,
    /// Texture lookups.
    pub texture_reads: u64,
}

//! What the caller chooses.

use crate::{Choices, Topic};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// No passes but those that [`Settings::passes`] names.
    None,
    /// One round, without inlining.
    Light,
    /// Fewest bytes.
    #[default]
    Size,
    /// Fewest operations.
    Speed,
}

#[derive(Clone, Debug, Default)]
pub struct Settings<'a> {
    pub level: Level,
    pub fast_math: bool,
    pub max_unroll: u32,
    /// Run these once, in order, in place of the level's.
    pub passes: Option<&'a [String]>,
    pub disabled: &'a [String],
    pub tuning: Tuning,
    pub choices: Option<&'a Choices>,
    /// Run only so much of the level for size.
    pub half: Option<Half>,
}

/// A search can try many ends behind one start, which takes most of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Start,
    /// With the passes that save too little for the time of `-Os`.
    End,
}

/// Choices that trade raw bytes against compressed ones. Any value gives a correct shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// The bytes that `cse` must save to name an expression. A repeat compresses better than a new variable.
    pub cse_margin: i32,
    /// The bytes that copying a constant or a short expression to its uses may add.
    pub copy_allowance: i32,
    /// The bytes that inlining a function with several calls may add.
    pub inline_allowance: i32,
    /// Whether a new variable takes the place of any dead one, or only of one that it is computed from.
    pub reuse_any_variable: bool,
    /// Whether declarations move up to join others of their type.
    pub group_declarations: bool,
    /// Whether a global that only `main` uses becomes a local.
    pub localize: bool,
    /// Whether a store inside an expression becomes a statement.
    pub unnest_stores: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            cse_margin: 12,
            copy_allowance: 6,
            inline_allowance: 20,
            reuse_any_variable: true,
            group_declarations: false,
            localize: true,
            unnest_stores: false,
        }
    }
}

pub struct Variation {
    /// What it bears on, and the half in which that first comes up.
    pub topic: Topic,
    pub half: Half,
    pub change: fn(&mut Tuning),
}

impl Tuning {
    /// Those that are worth trying one after another, keeping each that helps.
    pub const VARIATIONS: &[Variation] = &[
        Variation { topic: Topic::Name, half: Half::Start, change: |tuning| tuning.copy_allowance = 0 },
        Variation { topic: Topic::Name, half: Half::Start, change: |tuning| tuning.copy_allowance = 14 },
        Variation { topic: Topic::Inline, half: Half::Start, change: |tuning| tuning.inline_allowance = 0 },
        Variation { topic: Topic::Inline, half: Half::Start, change: |tuning| tuning.inline_allowance = 50 },
        Variation { topic: Topic::Localize, half: Half::Start, change: |tuning| tuning.localize ^= true },
        Variation { topic: Topic::Unnest, half: Half::Start, change: |tuning| tuning.unnest_stores ^= true },
        Variation { topic: Topic::Name, half: Half::End, change: |tuning| tuning.cse_margin = 2 },
        Variation { topic: Topic::Name, half: Half::End, change: |tuning| tuning.cse_margin = 32 },
        Variation { topic: Topic::Reuse, half: Half::End, change: |tuning| tuning.reuse_any_variable ^= true },
        Variation { topic: Topic::Group, half: Half::End, change: |tuning| tuning.group_declarations ^= true },
        Variation { topic: Topic::Name, half: Half::End, change: |tuning| tuning.cse_margin = 1000 },
    ];
}

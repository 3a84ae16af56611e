//! What the caller chooses.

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
        }
    }
}

impl Tuning {
    /// Changes that are worth trying one after another, keeping each that helps.
    pub const VARIATIONS: &[fn(&mut Tuning)] = &[
        |tuning| tuning.cse_margin = 2,
        |tuning| tuning.cse_margin = 32,
        |tuning| tuning.copy_allowance = 0,
        |tuning| tuning.copy_allowance = 14,
        |tuning| tuning.inline_allowance = 0,
        |tuning| tuning.inline_allowance = 50,
        |tuning| tuning.reuse_any_variable ^= true,
        |tuning| tuning.group_declarations ^= true,
        |tuning| tuning.cse_margin = 1000,
        |tuning| tuning.localize ^= true,
    ];
}

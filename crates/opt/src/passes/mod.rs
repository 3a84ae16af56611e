//! The passes. To add one, write its file, list it here, and name it in a level in `pipeline.rs`.

use glsl_opt_ir::Module;

use crate::context::Context;

pub struct Pass {
    pub name: &'static str,
    pub summary: &'static str,
    /// Says whether it changed anything.
    pub(crate) run: fn(&mut Module, &Context) -> bool,
}

macro_rules! passes {
    ($($module:ident $name:literal $summary:literal)*) => {
        $(mod $module;)*
        pub const PASSES: &[Pass] = &[$(Pass { name: $name, summary: $summary, run: $module::run }),*];
    };
}

passes! {
    fold "fold" "Evaluates what is constant, and removes branches on constants"
    algebraic "algebraic" "Applies identities of operators and built-in functions"
    invert_loops "invert-loops" "Turns a loop that tests first into a guarded one that tests last"
    blocks "blocks" "Dissolves nested blocks and drops statements that are never reached"
}

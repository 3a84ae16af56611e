//! Runs the passes that the options select, with the printer as their measure of size.

use glsl_opt_ir::Module;

use crate::{Cost, Error, Options};

/// A rewrite that [`Options::passes`] and [`Options::disabled_passes`] can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// Such as `fold`.
    pub name: &'static str,
    /// What it does, in one line.
    pub summary: &'static str,
}

/// Every pass.
pub fn passes() -> impl Iterator<Item = Pass> {
    std::iter::empty()
}

pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    if passes().any(|pass| pass.name == name) {
        return Ok(());
    }
    let names: Vec<&str> = passes().map(|pass| pass.name).collect();
    Err(Error::bad_option(format!("`{name}` is not a pass; there are {}", names.join(", "))))
}

pub(crate) fn run(_module: &mut Module, _options: &Options) {}

pub(crate) fn cost(_module: &Module) -> Cost {
    Cost { operations: 0, texture_reads: 0 }
}

//! Runs the passes that the options select, with the printer as their measure of size.

use glsl_opt_ir::{Module, Type, Value};
use glsl_opt_passes::{self as opt, Choices, Exchanges, Half, PASSES, Settings, Sizes, Tuning};

use crate::{Cost, Error, Level, Options};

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
    PASSES.iter().map(|pass| Pass { name: pass.name, summary: pass.summary })
}

pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    if passes().any(|pass| pass.name == name) {
        return Ok(());
    }
    let names: Vec<&str> = passes().map(|pass| pass.name).collect();
    Err(Error::bad_option(format!("`{name}` is not a pass; there are {}", names.join(", "))))
}

pub(crate) fn run(module: &mut Module, options: &Options) {
    let tuning = options.shared.as_ref().map_or_else(Tuning::default, |shared| shared.tuning);
    opt::optimize(module, &settings(options, tuning), &Printed, &mut |_, _| {});
}

pub(crate) fn run_half(module: &mut Module, options: &Options, half: Half, tuning: Tuning, choices: &Choices) {
    let settings = Settings { choices: Some(choices), half: Some(half), ..settings(options, tuning) };
    opt::optimize(module, &settings, &Printed, &mut |_, _| {});
}

/// `observer` sees the module after each pass that changed it.
pub(crate) fn run_observed(
    module: &mut Module,
    options: &Options,
    tuning: Tuning,
    observer: &mut dyn FnMut(&'static str, &Module),
) {
    let is_searched = options.level == Level::Oz && options.passes.is_none();
    for &half in if is_searched { &[Some(Half::Start), Some(Half::End)][..] } else { &[None] } {
        opt::optimize(module, &Settings { half, ..settings(options, tuning) }, &Printed, observer);
    }
}

/// What the printer may put in another order.
pub(crate) fn exchanges(module: &Module, options: &Options) -> Exchanges {
    Exchanges::of(module, &settings(options, Tuning::default()), &Printed)
}

fn settings(options: &Options, tuning: Tuning) -> Settings<'_> {
    Settings {
        level: match options.level {
            Level::O0 => opt::Level::None,
            Level::O1 => opt::Level::Light,
            Level::Os | Level::Oz => opt::Level::Size,
            Level::O2 => opt::Level::Speed,
        },
        fast_math: options.fast_math,
        max_unroll: options.max_unroll,
        passes: options.passes.as_deref(),
        disabled: &options.disabled_passes,
        tuning,
        choices: None,
        half: None,
    }
}

pub(crate) fn cost(module: &Module) -> Cost {
    let work = opt::work(module);
    Cost { operations: work.operations, texture_reads: work.texture_reads }
}

struct Printed;

impl Sizes for Printed {
    fn constant_len(&self, module: &Module, value: &Value) -> usize {
        glsl_opt_printer::constant_len(module, value)
    }

    fn type_len(&self, module: &Module, ty: Type) -> usize {
        glsl_opt_printer::type_len(module, ty)
    }
}

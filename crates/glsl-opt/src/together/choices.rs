//! The ways in which all the shaders of a set can be written.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex};

use glsl_opt_ir::Module;
use glsl_opt_passes::Tuning;
use glsl_opt_printer::{Precedents, PrintOptions, Style, print_after};

use crate::{Level, Options};

/// What [`Options`] carry to the passes and the printer for a shader of a set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared {
    pub tuning: Tuning,
    pub style: Style,
    pub printer: Option<Arc<dyn SetPrinter>>,
}

/// Names each shader after those before it. As an object, its code stays out of a build that has no sets.
pub(crate) trait SetPrinter: Debug + Send + Sync + RefUnwindSafe {
    fn print(&self, module: &Module, options: &PrintOptions) -> String;
}

impl SetPrinter for Mutex<Precedents> {
    fn print(&self, module: &Module, options: &PrintOptions) -> String {
        print_after(module, options, self.lock().ok().as_deref_mut())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Choices {
    pub naming: Naming,
    tuning: Tuning,
    style: Style,
    /// The passes whose effect on a function depends on the rest of its shader, so that copies of it come to differ.
    skips: [bool; UNEVEN_PASSES.len()],
}

const UNEVEN_PASSES: [&str; 4] = ["cse", "parameters", "group-declarations", "reuse-variables"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Naming {
    /// Each shader follows those before it.
    #[default]
    InOrder,
    /// The largest shader, which often holds the functions of the others, is named first.
    LargestFirst,
    /// As if there were no set.
    Alone,
    /// The source's names, which text around the shaders may have too.
    Source,
    /// The text of `-O0`.
    Stripped,
}

pub(super) type Change = Box<dyn Fn(&mut Choices)>;

impl Choices {
    pub fn named(naming: Naming) -> Self {
        Self { naming, ..Self::default() }
    }

    /// Changes that are worth trying one after another, keeping each that helps.
    pub fn changes(is_thorough: bool) -> Vec<Change> {
        let mut changes: Vec<Change> = vec![Box::new(|it| it.naming = Naming::LargestFirst)];
        if is_thorough {
            let skip = |pass: usize| -> Change { Box::new(move |it| it.skips[pass] = true) };
            changes.extend(
                Tuning::VARIATIONS.iter().map(|vary| -> Change { Box::new(|it| (vary.change)(&mut it.tuning)) }),
            );
            changes.extend((0..UNEVEN_PASSES.len()).map(skip));
            changes.extend(Style::VARIATIONS.iter().map(|vary| -> Change { Box::new(|it| vary(&mut it.style)) }));
        } else {
            changes.push(Box::new(|it| it.style.components = *b"xyzw"));
        }
        changes
    }

    /// A shader's own options with these choices. Only the levels for size give up passes or short names.
    pub fn applied_to(&self, own: &Options, precedents: &Arc<Mutex<Precedents>>) -> Options {
        let mut options = own.clone();
        let printer = matches!(self.naming, Naming::InOrder | Naming::LargestFirst).then(|| precedents.clone() as _);
        let shared = options.shared.insert(Shared { tuning: Tuning::default(), style: self.style, printer });
        if own.level.is_for_size() && own.passes.is_none() {
            shared.tuning = self.tuning;
            options.level = if self.naming == Naming::Stripped { Level::O0 } else { Level::Os };
            options.rename &= self.naming != Naming::Source;
            let skipped = UNEVEN_PASSES.iter().zip(self.skips).filter(|&(_, skips)| skips);
            options.disabled_passes.extend(skipped.map(|(name, _)| name.to_string()));
        }
        options
    }
}

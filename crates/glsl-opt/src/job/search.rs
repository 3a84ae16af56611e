//! `-Oz`: tries the choices of the passes and the printer one after another, and keeps each that makes the text smaller.

use glsl_opt_ir::Module;
use glsl_opt_passes::Tuning;
use glsl_opt_printer::{PrintOptions, Style, abbreviate, print, print_after};

use crate::Level;
use crate::job::{Job, passes};

#[derive(Clone, Copy)]
struct Size {
    raw: usize,
    deflated: usize,
}

impl Size {
    fn of(text: &str) -> Size {
        Size { raw: text.len(), deflated: miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9).len() }
    }

    /// A compressed byte is worth several raw ones.
    fn weight(self) -> usize {
        self.raw + 8 * self.deflated
    }
}

/// Compressors differ a little, so a smaller gain here may be a loss with another.
const MARGIN: usize = 2;

/// The best choices so far. Their result is no larger than that of the default ones, raw or deflated.
struct Descent<C, R, F> {
    attempt: F,
    choices: C,
    best: R,
    weight: usize,
    limit: Size,
}

impl<C: Copy + Default + PartialEq, R, F: Fn(C) -> (R, Size)> Descent<C, R, F> {
    fn new(attempt: F) -> Self {
        let (best, limit) = attempt(C::default());
        Descent { attempt, choices: C::default(), best, weight: limit.weight(), limit }
    }

    fn try_change(&mut self, change: impl FnOnce(&mut C)) {
        let mut changed = self.choices;
        change(&mut changed);
        if changed == self.choices {
            return;
        }
        let (result, size) = (self.attempt)(changed);
        if size.weight() < self.weight && size.raw <= self.limit.raw && size.deflated + MARGIN <= self.limit.deflated {
            (self.choices, self.best, self.weight) = (changed, result, size.weight());
        }
    }
}

/// Each takes time in proportion to the text, so a fixed number keeps the search a fixed multiple of `-Os`.
const NAME_TRIALS: u32 = 512;

impl Job<'_> {
    pub fn run_passes(&self, module: &mut Module) {
        if self.options.level != Level::Oz {
            return passes::run(module, self.options);
        }
        let compact = PrintOptions { pretty: false, ..self.print_options() };
        let mut descent = Descent::new(|tuning| {
            let mut candidate = module.clone();
            passes::run_observed(&mut candidate, self.options, tuning, &mut |_, _| {});
            let size = Size::of(&print(&candidate, &compact));
            (candidate, size)
        });
        Tuning::VARIATIONS.iter().for_each(|change| descent.try_change(change));
        *module = descent.best;
    }

    pub fn print(&self, module: &Module) -> String {
        if let Some(shared) = &self.options.shared {
            let mut precedents = shared.precedents.as_ref().and_then(|precedents| precedents.lock().ok());
            let options = PrintOptions { style: shared.style, ..self.print_options() };
            return print_after(module, &options, precedents.as_deref_mut());
        }
        if self.options.level != Level::Oz || self.options.pretty {
            return print(module, &self.print_options());
        }
        let mut descent = Descent::new(|style| {
            let text = print(module, &PrintOptions { style, ..self.print_options() });
            let size = Size::of(&text);
            (text, size)
        });
        Style::VARIATIONS.iter().for_each(|change| descent.try_change(change));
        descent.try_change(|style| style.trials = NAME_TRIALS);
        self.abbreviated(module, &descent.best).unwrap_or(descent.best)
    }

    /// A host or a kept name says that someone else reads or extends the text, and must find its words.
    fn abbreviated(&self, module: &Module, text: &str) -> Option<String> {
        let options = self.options;
        let is_alone = options.host.is_none() && options.placement.is_none() && options.keep.is_empty();
        let shorter = (options.rename && is_alone).then(|| abbreviate(module, text))??;
        (Size::of(&shorter).deflated + MARGIN <= Size::of(text).deflated).then_some(shorter)
    }
}

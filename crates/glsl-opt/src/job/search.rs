//! `-Oz`: tries the choices of the passes and the printer one after another, and keeps each that makes the text smaller.

use glsl_opt_ir::Module;
use glsl_opt_passes::Tuning;
use glsl_opt_printer::{Freedom, PrintOptions, Style, print, print_after, print_searched, takes_macros};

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

    /// A compressed byte is worth several raw ones, and many where macros can win those back.
    fn weight(self, is_long: bool) -> usize {
        self.raw + self.deflated * if is_long { 32 } else { 8 }
    }

    fn beats(self, other: Size) -> bool {
        self.raw <= other.raw && self.deflated + MARGIN <= other.deflated
    }
}

/// Compressors differ a little, so a smaller gain here may be a loss with another.
const MARGIN: usize = 2;

/// From this length on, a text has words whose macros save a few percent of its bytes.
const LONG: usize = 4096;

/// The best choices so far. Their result is the first, or [beats](Size::beats) the limit.
struct Descent<C, R, F> {
    attempt: F,
    choices: C,
    best: R,
    size: Size,
    limit: Size,
    is_long: bool,
}

impl<C: Copy + Default + PartialEq, R, F: Fn(C) -> (R, Size)> Descent<C, R, F> {
    fn new(attempt: F, may_abbreviate: bool) -> Self {
        let (best, size) = attempt(C::default());
        Descent { attempt, choices: C::default(), best, size, limit: size, is_long: may_abbreviate && size.raw > LONG }
    }

    fn try_change(&mut self, change: impl FnOnce(&mut C)) {
        let mut changed = self.choices;
        change(&mut changed);
        if changed == self.choices {
            return;
        }
        let (result, size) = (self.attempt)(changed);
        if size.weight(self.is_long) < self.size.weight(self.is_long) && size.beats(self.limit) {
            (self.choices, self.best, self.size) = (changed, result, size);
        }
    }
}

impl Job<'_> {
    /// Runs the passes and prints what they leave. At `-Oz` that is no larger than at `-Os`, raw or deflated.
    pub fn compile(&self, module: &mut Module) -> String {
        let Some((plain, limit)) = self.tune(module) else { return self.print(module) };
        let text = self.print_within(module, limit.raw);
        if self.options.pretty || Size::of(&text).beats(limit) {
            return text;
        }
        *module = plain;
        self.print(module)
    }

    pub fn run_passes(&self, module: &mut Module) {
        self.tune(module);
    }

    /// Runs the passes. If they leave a longer text than those of `-Os`, it gives what those leave, with its size.
    fn tune(&self, module: &mut Module) -> Option<(Module, Size)> {
        if self.options.level != Level::Oz {
            passes::run(module, self.options);
            return None;
        }
        let compact = PrintOptions { pretty: false, ..self.print_options() };
        let attempt = |tuning| {
            let mut candidate = module.clone();
            passes::run_observed(&mut candidate, self.options, tuning, &mut |_, _| {});
            let size = Size::of(&print(&candidate, &compact));
            (candidate, size)
        };
        let mut descent = Descent::new(attempt, self.may_abbreviate(module));
        let plain = descent.is_long.then(|| (descent.best.clone(), descent.size));
        descent.limit.raw += if descent.is_long { descent.limit.raw / 12 } else { 0 };
        Tuning::VARIATIONS.iter().for_each(|change| descent.try_change(change));
        let plain = plain.filter(|(_, size)| descent.size.raw > size.raw);
        *module = descent.best;
        plain
    }

    pub fn print(&self, module: &Module) -> String {
        self.print_within(module, usize::MAX)
    }

    fn print_within(&self, module: &Module, wanted_length: usize) -> String {
        if let Some(shared) = &self.options.shared {
            let mut precedents = shared.precedents.as_ref().and_then(|precedents| precedents.lock().ok());
            let options = PrintOptions { style: shared.style, ..self.print_options() };
            return print_after(module, &options, precedents.as_deref_mut());
        }
        if self.options.level != Level::Oz || self.options.pretty {
            return print(module, &self.print_options());
        }
        let (exchangeable, abbreviates) = (passes::exchangeable(module, self.options), self.may_abbreviate(module));
        let freedom = Freedom { exchangeable, abbreviates, wanted_length };
        let attempt = |(style, is_searched): (Style, bool)| {
            let options = PrintOptions { style, ..self.print_options() };
            let text = if is_searched { print_searched(module, &options, &freedom) } else { print(module, &options) };
            let size = Size::of(&text);
            (text, size)
        };
        let mut descent = Descent::new(attempt, abbreviates);
        Style::VARIATIONS.iter().for_each(|change| descent.try_change(|(style, _)| change(style)));
        descent.try_change(|(_, is_searched)| *is_searched = true);
        descent.best
    }

    /// A host or a kept name says that someone else reads or extends the text, and must find its words.
    fn may_abbreviate(&self, module: &Module) -> bool {
        let options = self.options;
        let is_alone = options.host.is_none() && options.placement.is_none() && options.keep.is_empty();
        options.rename && is_alone && takes_macros(module)
    }
}

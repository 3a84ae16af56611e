//! `-Oz`: tries the choices of the passes and the printer one after another, and keeps each that makes the text smaller.

use glsl_opt_ir::Module;
use glsl_opt_passes::Tuning;
use glsl_opt_printer::{PrintOptions, Style, print};

use crate::job::Job;
use crate::{Level, passes};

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

/// The result of the best choices. It is no larger than that of the default ones, raw or deflated.
fn descend<C: Copy + Default + PartialEq, R>(variations: &[fn(&mut C)], attempt: impl Fn(C) -> (R, Size)) -> R {
    let mut choices = C::default();
    let (mut best, limit) = attempt(choices);
    let mut weight = limit.weight();
    for vary in variations {
        let mut varied = choices;
        vary(&mut varied);
        if varied == choices {
            continue;
        }
        let (result, size) = attempt(varied);
        if size.weight() < weight && size.raw <= limit.raw && size.deflated <= limit.deflated {
            (choices, best, weight) = (varied, result, size.weight());
        }
    }
    best
}

impl Job<'_> {
    pub fn run_passes(&self, module: &mut Module) {
        if self.options.level != Level::Oz {
            return passes::run(module, self.options);
        }
        let compact = PrintOptions { pretty: false, ..self.print_options() };
        *module = descend(Tuning::VARIATIONS, |tuning| {
            let mut candidate = module.clone();
            passes::run_observed(&mut candidate, self.options, tuning, &mut |_, _| {});
            let size = Size::of(&print(&candidate, &compact));
            (candidate, size)
        });
    }

    pub fn print(&self, module: &Module) -> String {
        if self.options.level != Level::Oz || self.options.pretty {
            return print(module, &self.print_options());
        }
        descend(Style::VARIATIONS, |style| {
            let text = print(module, &PrintOptions { style, ..self.print_options() });
            let size = Size::of(&text);
            (text, size)
        })
    }
}

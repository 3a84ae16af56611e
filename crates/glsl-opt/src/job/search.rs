//! `-Oz`: tries the choices of the passes and the printer one after another, and keeps each that makes the text smaller.

use glsl_opt_ir::Module;
use glsl_opt_printer::{Code, Freedom, PrintOptions, Style, print, print_searched, takes_macros};

use crate::Level;
use crate::job::scale::Scale;
use crate::job::tuner::Tuner;
use crate::job::{Job, passes};

impl Job<'_> {
    /// Runs the passes and prints what they leave. At `-Oz` that is no larger than at `-Os`, raw or deflated.
    pub fn compile(&self, module: &mut Module) -> String {
        if self.options.level != Level::Oz || self.options.pretty || self.options.shared.is_some() {
            self.run_passes(module);
            return self.print(module);
        }
        let (tuned, mut scale) = self.tune(module);
        if let Some(tuned) = tuned {
            let text = self.print_best(&tuned, &mut scale);
            // A long text may have counted on macros that did not make up for its length.
            if text.len() <= scale.plain.len() {
                if !scale.is_better(&text) {
                    return scale.plain;
                }
                *module = tuned;
                return text;
            }
        }
        self.print_no_worse(module, scale)
    }

    pub fn run_passes(&self, module: &mut Module) {
        if self.options.level != Level::Oz {
            passes::run(module, self.options);
        } else if let (Some(tuned), _) = self.tune(module) {
            *module = tuned;
        }
    }

    /// Runs the passes of `-Os`, and gives what the search makes of the module as it was.
    fn tune(&self, module: &mut Module) -> (Option<Module>, Scale) {
        let (source, print_options) = (module.clone(), PrintOptions { pretty: false, ..self.print_options() });
        passes::run(module, self.options);
        let mut scale = Scale::new(print(module, &print_options), self.may_abbreviate(module));
        let tuner = Tuner { source: &source, options: self.options, print_options, scale: &mut scale };
        (self.options.passes.is_none().then(|| tuner.search()).flatten(), scale)
    }

    pub fn print(&self, module: &Module) -> String {
        if let Some(shared) = &self.options.shared {
            let options = PrintOptions { style: shared.style, ..self.print_options() };
            return shared.printer.as_ref().map_or_else(|| print(module, &options), |set| set.print(module, &options));
        }
        let plain = print(module, &self.print_options());
        if self.options.level != Level::Oz || self.options.pretty {
            return plain;
        }
        self.print_no_worse(module, Scale::new(plain, self.may_abbreviate(module)))
    }

    fn print_no_worse(&self, module: &Module, mut scale: Scale) -> String {
        let text = self.print_best(module, &mut scale);
        if scale.is_better(&text) { text } else { scale.plain }
    }

    fn print_best(&self, module: &Module, scale: &mut Scale) -> String {
        let mut options = self.print_options();
        let mut lightest = scale.weigh(&print(module, &options));
        for change in Style::VARIATIONS {
            let mut other = options.clone();
            change(&mut other.style);
            let weight = scale.weigh(&print(module, &other));
            if weight < lightest {
                (options, lightest) = (other, weight);
            }
        }
        let exchanges = passes::exchanges(module, self.options);
        let freedom = Freedom {
            exchangeable: &exchanges.operands,
            dependences: &|code: &[Code]| exchanges.dependences(module, code),
            abbreviates: self.may_abbreviate(module),
            wanted_length: scale.plain.len(),
        };
        print_searched(module, &options, &freedom)
    }

    /// A host or a kept name says that someone else reads or extends the text, and must find its words.
    fn may_abbreviate(&self, module: &Module) -> bool {
        let options = self.options;
        let is_alone = options.host.is_none() && options.placement.is_none() && options.keep.is_empty();
        options.rename && is_alone && takes_macros(module)
    }
}

//! Finds the step that made an output wrong.

use glsl_opt_ir::Module;
use glsl_opt_passes::Tuning;
use glsl_opt_verify::Verdict;

use super::judge::Judge;
use crate::job::Job;
use crate::stack::with_large_stack;
use crate::{Level, passes};

impl Job<'_> {
    /// Optimizes again, and prints and checks the shader after every pass.
    pub(super) fn blame(&self) -> Option<String> {
        with_large_stack(|| {
            let judge = Judge::new(*self).ok().filter(|_| !self.only_strips())?;
            let is_wrong = |module: &Module| {
                let code = glsl_opt_printer::print(module, &self.print_options());
                matches!(judge.check(self.name, &code).verdict, Verdict::Different(_))
            };
            if is_wrong(&judge.reference) {
                return Some("the printer".into());
            }
            let mut tunings = self.tunings().into_iter();
            let guilty =
                tunings.find_map(|tuning| self.first_wrong_pass(judge.reference.clone(), tuning, &is_wrong))?;
            Some(format!("the pass `{guilty}`, which `--disable {guilty}` leaves out"))
        })
    }

    /// The default, and for `-Oz` those that its search starts from.
    fn tunings(&self) -> Vec<Tuning> {
        let variations = if self.options.level == Level::Oz { Tuning::VARIATIONS } else { &[] };
        let mut tunings = vec![Tuning::default(); 1 + variations.len()];
        tunings[1..].iter_mut().zip(variations).for_each(|(tuning, vary)| vary(tuning));
        tunings
    }

    fn first_wrong_pass(
        &self,
        mut module: Module,
        tuning: Tuning,
        is_wrong: &dyn Fn(&Module) -> bool,
    ) -> Option<&'static str> {
        let mut guilty = None;
        passes::run_observed(&mut module, self.options, tuning, &mut |name, module| {
            guilty = guilty.or_else(|| is_wrong(module).then_some(name));
        });
        guilty
    }
}

//! Finds the step that made an output wrong.

use glsl_opt_ir::Module;
use glsl_opt_passes::Tuning;
use glsl_opt_verify::Verdict;

use super::judge::Judge;
use crate::Level;
use crate::job::stack::with_large_stack;
use crate::job::{Job, passes};

impl Job<'_> {
    /// Optimizes again, and prints and checks the shader after every pass.
    pub(super) fn blame(&self) -> Option<String> {
        self.find_in_units(|unit| unit.blame_unit())
    }

    fn blame_unit(&self) -> Option<String> {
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
        tunings[1..].iter_mut().zip(variations).for_each(|(tuning, vary)| (vary.change)(tuning));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::files::NoFiles;

    #[test]
    fn the_guilty_pass_is_the_first_whose_result_is_wrong() {
        let source =
            "uniform float u;float twice(float x){return x+x;}void main(){gl_Position=vec4(twice(u),1.+2.,0,1);}";
        let job = Job { name: "a.vert", source, options: &Options::default(), files: &NoFiles };
        let blame_for_losing = |text: &str| {
            let is_wrong = |module: &Module| !glsl_opt_printer::print(module, &job.print_options()).contains(text);
            job.first_wrong_pass(job.parse().unwrap().value, Tuning::default(), &is_wrong)
        };
        assert_eq!(blame_for_losing("return"), Some("inline"));
        assert_eq!(blame_for_losing("1.+2."), Some("fold"));
        assert_eq!(blame_for_losing("gl_Position"), None);
        assert_eq!(job.blame(), None);
    }
}

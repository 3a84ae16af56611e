//! The search of `-Oz` over what the passes decide: first their limits, then one close decision after another.

use std::rc::Rc;

use glsl_opt_ir::Module;
use glsl_opt_passes::{Choice, Choices, Half, Tuning, Variation};
use glsl_opt_printer::{PrintOptions, print};

use crate::Options;
use crate::job::passes;
use crate::job::scale::Scale;

/// The time of the search, in runs of the passes' end. Their start takes two.
const RUNS: usize = 15;

/// A short shader gets as many more as make this many bytes or nodes, since much of its time goes elsewhere.
const SPARE_BYTES: usize = 40_000;

/// What a half of the passes left, and what they decided on the way.
struct Run {
    module: Module,
    choices: Choices,
}

struct Attempt {
    tuning: Tuning,
    forced: Vec<Choice>,
    start: Rc<Run>,
    end: Run,
    weight: u64,
}

impl Attempt {
    fn choices_of(&self, half: Half) -> &Choices {
        if half == Half::Start { &self.start.choices } else { &self.end.choices }
    }
}

pub struct Tuner<'a> {
    pub source: &'a Module,
    pub options: &'a Options,
    pub print_options: PrintOptions,
    pub scale: &'a mut Scale,
}

impl Tuner<'_> {
    /// The lightest result, unless all are too long.
    pub fn search(mut self) -> Option<Module> {
        let mut best = self.attempt(Tuning::default(), Vec::new(), None);
        let mut runs_left = RUNS + SPARE_BYTES / self.scale.plain.len().max(self.source.exprs.len()).max(1);
        let (mut variations, mut tried) = (Tuning::VARIATIONS.iter(), Vec::new());
        while runs_left > 0 {
            let (mut tuning, mut forced) = (best.tuning, best.forced.clone());
            let half = match variations.find(|it| best.choices_of(it.half).has_met(it.topic)) {
                Some(Variation { half, change, .. }) => {
                    change(&mut tuning);
                    *half
                }
                None => {
                    let Some((choice, half)) = closest(&best, &tried) else { break };
                    tried.push(choice);
                    forced.push(choice);
                    half
                }
            };
            runs_left = runs_left.saturating_sub(if half == Half::Start { 3 } else { 1 });
            let other = self.attempt(tuning, forced, (half == Half::End).then(|| best.start.clone()));
            if other.weight < best.weight {
                best = other;
            }
        }
        // The end makes forms that the start can simplify further.
        let start = self.run(&best.end.module, Half::Start, best.tuning, &best.forced);
        let again = self.attempt(best.tuning, best.forced.clone(), Some(start.into()));
        let best = if again.weight < best.weight { again } else { best };
        (best.weight < u64::MAX).then_some(best.end.module)
    }

    fn attempt(&mut self, tuning: Tuning, forced: Vec<Choice>, start: Option<Rc<Run>>) -> Attempt {
        let start = start.unwrap_or_else(|| self.run(self.source, Half::Start, tuning, &forced).into());
        let end = self.run(&start.module, Half::End, tuning, &forced);
        let weight = self.scale.weigh(&print(&end.module, &self.print_options));
        Attempt { tuning, forced, start, end, weight }
    }

    fn run(&self, module: &Module, half: Half, tuning: Tuning, forced: &[Choice]) -> Run {
        let (mut module, choices) = (module.clone(), Choices::forcing(forced.to_vec()));
        passes::run_half(&mut module, self.options, half, tuning, &choices);
        Run { module, choices }
    }
}

/// The answer that loses least by the count of bytes, and the half that first asks for it. Those of the start gain more.
fn closest(best: &Attempt, tried: &[Choice]) -> Option<(Choice, Half)> {
    let of_half = |half| best.choices_of(half).untried().into_iter().map(move |untried| (untried, half));
    let all = of_half(Half::Start).chain(of_half(Half::End)).filter(|(untried, _)| !tried.contains(&untried.choice));
    all.min_by_key(|(untried, half)| untried.loss * if *half == Half::Start { 1 } else { 2 })
        .map(|(untried, half)| (untried.choice, half))
}

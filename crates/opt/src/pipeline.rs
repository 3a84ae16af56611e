//! The levels, and the loop that runs their passes to a fixed point.

use glsl_opt_ir::forms::{Breach, breaches};
use glsl_opt_ir::{Module, validate_rewritten};

use crate::analysis::effects::EffectsAnalysis;
use crate::context::Context;
use crate::legalize::clamp_indices;
use crate::passes::indices_of;
use crate::{Half, Level, PASSES, Settings, Sizes};

/// Passes that run in turn until none makes progress, or for at most `rounds`.
struct Phase {
    rounds: usize,
    /// Whether each further round starts from a new summary of the functions. An old one only overstates their effects.
    analyzes: bool,
    /// Indices into [`PASSES`].
    passes: &'static [usize],
}

const LIGHT: &[Phase] = &[Phase {
    rounds: 1,
    analyzes: true,
    passes: &indices_of(["constant-variable", "copy-prop", "fold", "algebraic", "cse", "blocks", "dce"]),
}];

const PREPARE: Phase =
    Phase { rounds: 1, analyzes: true, passes: &indices_of(["dce", "order-items", "merge-functions", "unnest"]) };

const SIZE_START: &[Phase] = &[
    PREPARE,
    // Inlining and its clean-up go first, so that the costly rules see less code.
    Phase {
        rounds: 24,
        analyzes: true,
        passes: &indices_of([
            "inline",
            "blocks",
            "split-structs",
            "split-variables",
            "copy-prop",
            "dce",
            "substitute",
            "coalesce",
            "constant-variable",
            "fold",
            "algebraic",
            "vectors",
            "branches",
            "join-stores",
            "join-elements",
            "split-vectors",
            "dead-components",
            "parameters",
            "dead-members",
            "localize",
            "buffer-outputs",
        ]),
    },
];

const SIZE_END: &[Phase] = &[
    Phase { rounds: 4, analyzes: false, passes: &indices_of(["cse", "copy-prop", "dce", "substitute"]) },
    Phase {
        rounds: 1,
        analyzes: false,
        passes: &indices_of([
            "join-conditionals",
            "drop-const",
            "order-items",
            "reuse-variables",
            "group-declarations",
            "algebraic",
        ]),
    },
    Phase { rounds: 3, analyzes: false, passes: &indices_of(["compact", "blocks"]) },
];

const THOROUGH: &[Phase] = &[Phase {
    rounds: 1,
    analyzes: false,
    passes: &indices_of(["raise-stores", "join-variables", "vectors", "compact", "nest"]),
}];

const SPEED: &[Phase] = &[
    PREPARE,
    Phase {
        rounds: 24,
        analyzes: true,
        passes: &indices_of([
            "constant-variable",
            "fold",
            "algebraic",
            "vectors",
            "branches",
            "blocks",
            "split-structs",
            "split-variables",
            "split-vectors",
            "copy-prop",
            "algebraic",
            "cse",
            "dce",
            "substitute",
            "coalesce",
            "join-stores",
            "dead-components",
            "inline",
            "parameters",
            "localize",
            "buffer-outputs",
            "hoist",
            "unroll",
        ]),
    },
    Phase { rounds: 3, analyzes: false, passes: &indices_of(["regroup", "fold", "algebraic", "cse", "hoist"]) },
    Phase { rounds: 4, analyzes: false, passes: &indices_of(["copy-prop", "dce", "substitute", "sink"]) },
    Phase { rounds: 1, analyzes: false, passes: &indices_of(["invert-loops", "blocks"]) },
];

/// Sees the module after each pass that changed it.
pub type Observer<'a> = dyn FnMut(&'static str, &Module) + 'a;

/// Runs the passes that `settings` select.
pub fn optimize(module: &mut Module, settings: &Settings, sizes: &dyn Sizes, observer: &mut Observer) {
    if module.turns_optimization_off() {
        return;
    }
    let mut runner = Runner {
        context: Context::new(module, settings, sizes),
        observer,
        last_runs: vec![0; PASSES.len()],
        last_change: 0,
        analyzed_at: None,
        source_breaches: if cfg!(debug_assertions) { breaches(module) } else { Vec::new() },
    };
    match (settings.passes, settings.level) {
        (Some(names), _) => {
            for name in names {
                runner.analyze(module);
                runner.run(module, indices_of([name])[0]);
            }
        }
        (None, Level::None) => {}
        (None, Level::Light) => runner.run_phases(module, LIGHT),
        (None, Level::Size) => {
            let halves = match settings.half {
                None => [SIZE_START, SIZE_END],
                Some(Half::Start) => [SIZE_START, &[]],
                Some(Half::End) => [SIZE_END, THOROUGH],
            };
            halves.into_iter().for_each(|phases| runner.run_phases(module, phases));
        }
        (None, Level::Speed) => runner.run_phases(module, SPEED),
    }
    if runner.last_change > 0 && clamp_indices(module, &runner.context) {
        (runner.observer)("the clamping of indices", module);
    }
}

struct Runner<'a> {
    context: Context<'a>,
    observer: &'a mut Observer<'a>,
    last_runs: Vec<u32>,
    last_change: u32,
    analyzed_at: Option<u32>,
    /// What the validator tolerates.
    source_breaches: Vec<Breach>,
}

impl Runner<'_> {
    fn run_phases(&mut self, module: &mut Module, phases: &[Phase]) {
        for phase in phases {
            for round in 0..phase.rounds {
                if self.analyzed_at.is_none() || phase.analyzes && round > 0 && self.context.effects.may_improve() {
                    self.analyze(module);
                }
                if !phase.passes.iter().fold(false, |changed, &pass| changed | self.run(module, pass)) {
                    break;
                }
            }
        }
    }

    fn analyze(&mut self, module: &Module) {
        if self.analyzed_at.replace(self.last_change) != Some(self.last_change) {
            self.context.effects = EffectsAnalysis::new(module);
        }
    }

    /// What the validator finds, besides the indices that are clamped at the end.
    fn fault(&self, module: &Module) -> Option<String> {
        validate_rewritten(module, &self.source_breaches).err()?;
        let mut clamped = module.clone();
        clamp_indices(&mut clamped, &Context::new(module, self.context.settings, self.context.sizes));
        validate_rewritten(&clamped, &self.source_breaches).err()
    }

    fn run(&mut self, module: &mut Module, index: usize) -> bool {
        let name = PASSES[index].name;
        if self.last_runs[index] > self.last_change || self.context.is_disabled(name) {
            return false;
        }
        self.context.now += 1;
        self.context.previous_run = std::mem::replace(&mut self.last_runs[index], self.context.now);
        let changed = (PASSES[index].run)(module, &self.context);
        if changed {
            debug_assert!(self.fault(module).is_none(), "after {name}: {:?}", self.fault(module));
            self.last_change = self.context.now;
            if self.context.effects_are_stale.take() {
                self.analyze(module);
            }
            (self.observer)(name, module);
        }
        changed
    }
}

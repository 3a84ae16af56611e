//! What every pass is given: the settings, the cost model, the effects analysis and a record of changes.

use std::cell::{Cell, RefCell};

use glsl_opt_ir::{Block, ExprId, FuncId, Function, IdMap, Module, Value};

use crate::analysis::effects::EffectsAnalysis;
use crate::analysis::shape::is_closed_scope;
use crate::choices::{Subject, Topic};
use crate::edit::Regions;
use crate::walk::{Rewriter, rewrite_body, rewrite_initializers};
use crate::{Level, Settings, Sizes};

pub struct Context<'a> {
    pub settings: &'a Settings<'a>,
    pub sizes: &'a dyn Sizes,
    /// It may overstate what a function does, until the next round begins.
    pub effects: EffectsAnalysis,
    /// Set by a pass after which a function may touch a global that its summary does not list.
    pub effects_are_stale: Cell<bool>,
    pub regions: Regions,
    /// The nodes that inlining and unrolling may still add.
    growth_left: Cell<usize>,
    /// The nodes that inlining may still copy. A chain of calls copies its end at every link.
    copies_left: Cell<usize>,
    /// The number of the current run of a pass.
    pub(crate) now: u32,
    /// The number of the current pass's previous run.
    pub(crate) previous_run: u32,
    /// The printed length of each constant, once it has been asked for.
    pub(crate) constant_lens: RefCell<IdMap<Value, Option<i32>>>,
    changed_at: RefCell<IdMap<Function, u32>>,
}

impl<'a> Context<'a> {
    pub fn new(module: &Module, settings: &'a Settings<'a>, sizes: &'a dyn Sizes) -> Self {
        Self {
            settings,
            sizes,
            effects: EffectsAnalysis::default(),
            effects_are_stale: Cell::new(false),
            regions: Regions::of(module),
            growth_left: Cell::new(1000 + 3 * module.exprs.len() / 2),
            copies_left: Cell::new(100_000 + 8 * module.exprs.len()),
            now: 0,
            previous_run: 0,
            constant_lens: RefCell::default(),
            changed_at: RefCell::new(IdMap::for_arena(&module.functions)),
        }
    }

    /// Whether the cost model counts operations. Otherwise it counts bytes.
    pub fn for_speed(&self) -> bool {
        self.settings.level == Level::Speed
    }

    /// Whether no later round picks up what this one exposes.
    pub fn runs_once(&self) -> bool {
        self.settings.passes.is_some() || self.settings.level == Level::Light
    }

    /// Whether to do what saves this many bytes. A compressor may see it otherwise, so `-Oz` tries both ways.
    #[inline]
    pub fn chooses(&self, module: &Module, topic: Topic, tree: ExprId, saved: i32) -> bool {
        self.settings.choices.map_or(saved > 0, |choices| choices.answer(module, topic, Subject::Tree(tree), saved))
    }

    /// The same for what concerns a whole function.
    pub fn chooses_for(&self, module: &Module, topic: Topic, function: FuncId, saved: i32) -> bool {
        let subject = Subject::Function(function);
        self.settings.choices.map_or(saved > 0, |choices| choices.answer(module, topic, subject, saved))
    }

    /// Whether `-Oz` weighs the result, and has time for what seldom pays.
    pub fn is_searched(&self) -> bool {
        self.settings.half.is_some()
    }

    pub fn is_disabled(&self, pass: &str) -> bool {
        self.settings.disabled.iter().any(|name| name == pass)
    }

    /// Takes `nodes` from the budget for growth, if it has that many.
    pub fn may_grow_by(&self, nodes: usize) -> bool {
        spend(&self.growth_left, nodes)
    }

    /// The same for the budget that bounds the time and memory of inlining.
    pub fn may_copy(&self, nodes: usize) -> bool {
        spend(&self.copies_left, nodes)
    }

    /// Records a change, so that passes look at `function` again.
    pub fn touch(&self, function: FuncId) {
        self.changed_at.borrow_mut()[function] = self.now;
    }

    /// Runs `rewriter` over the global initializers and the functions that changed since its last run.
    pub fn rewrite_changed(&self, module: &mut Module, rewriter: &mut impl Rewriter) -> bool {
        rewrite_initializers(module, rewriter)
            | self
                .each_changed_function(module, |module, function, body| rewrite_body(module, function, body, rewriter))
    }

    /// Runs `rewriter` over the global initializers and every function.
    pub fn rewrite_all(&self, module: &mut Module, rewriter: &mut impl Rewriter) -> bool {
        rewrite_initializers(module, rewriter)
            | self.each_function(module, |module, function, body| rewrite_body(module, function, body, rewriter))
    }

    /// Offers `rewrite` the body of each function that changed since this pass last saw it.
    /// The function's own `body` is empty meanwhile.
    pub fn each_changed_function(
        &self,
        module: &mut Module,
        mut rewrite: impl FnMut(&mut Module, FuncId, &mut Block) -> bool,
    ) -> bool {
        let mut functions = module.defined_functions();
        functions.retain(|function| self.changed_at.borrow()[*function] >= self.previous_run);
        self.each_of(module, &functions, &mut rewrite)
    }

    /// The same for those of them that may gain variables, and whose code may move between scopes.
    pub fn each_closed_function(
        &self,
        module: &mut Module,
        mut rewrite: impl FnMut(&mut Module, FuncId, &mut Block) -> bool,
    ) -> bool {
        self.each_changed_function(module, |module, function, body| {
            is_closed_scope(module, function) && rewrite(module, function, body)
        })
    }

    /// The same for every function, for a pass that acts on what it finds elsewhere.
    pub fn each_function(
        &self,
        module: &mut Module,
        mut rewrite: impl FnMut(&mut Module, FuncId, &mut Block) -> bool,
    ) -> bool {
        self.each_of(module, &module.defined_functions(), &mut rewrite)
    }

    pub fn each_of(
        &self,
        module: &mut Module,
        functions: &[FuncId],
        rewrite: &mut dyn FnMut(&mut Module, FuncId, &mut Block) -> bool,
    ) -> bool {
        let mut changed = false;
        for &function in functions {
            let mut body = std::mem::take(&mut module[function].body);
            if rewrite(module, function, &mut body) {
                self.touch(function);
                changed = true;
            }
            module[function].body = body;
        }
        changed
    }
}

fn spend(budget: &Cell<usize>, amount: usize) -> bool {
    budget.get().checked_sub(amount).map(|left| budget.set(left)).is_some()
}

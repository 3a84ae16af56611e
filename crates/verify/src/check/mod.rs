//! Comparing two shaders, round by round.

mod group;
mod precision;
mod tolerance;

use glsl_opt_ir::Module;
use rustc_hash::FxHashMap;

use crate::compile::compile;
use crate::hints::Hints;
use crate::interface::{self, Naming};
use crate::program::Program;
use crate::report;
use crate::results::{Agreement, Origin, Pair, Part, Results};
use crate::run::{Machine, Mode, Run};
use crate::world::World;
pub use group::group_of;

/// The most steps of one round of the reference.
pub const ROUND_BUDGET: u64 = 24_000_000;
/// The steps that each of the requested runs adds to the budget of the whole check.
const STEPS_PER_RUN: u64 = 4_000;
/// This many rounds are made however long they take, unless one spends its budget.
const MIN_ROUNDS: u32 = 3;

/// For some variables, the bits of each component that has one value only.
pub type Constants = FxHashMap<String, Vec<Option<u64>>>;

#[derive(Clone, Default)]
pub struct Comparison {
    /// How many sets of inputs to try. Slow shaders get fewer.
    pub runs: u32,
    /// The number of the first, which seeds its inputs.
    pub first_run: u32,
    /// Allow the differences that rounding can cause.
    pub fast_math: bool,
    /// How the candidate's interface relates to that of the reference.
    pub naming: Naming,
    /// The inputs that the stage before always sets to one value.
    pub constant_inputs: Constants,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    /// With the inputs and both values, on several lines.
    Different(String),
    NotChecked(String),
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The values that were found equal.
    pub compared: u64,
    /// The values that the reference leaves undefined.
    pub skipped: u64,
    /// The operations of a mean invocation of the reference and of the candidate, if any ran to its end.
    pub operations: Option<[f64; 2]>,
    /// What the reference wrote to the outputs that linking removed.
    pub constant_outputs: Constants,
    /// The reference ran, and gave nothing to compare.
    lacks_results: bool,
}

impl From<Verdict> for Report {
    fn from(verdict: Verdict) -> Report {
        Report {
            verdict,
            compared: 0,
            skipped: 0,
            operations: None,
            constant_outputs: Constants::default(),
            lacks_results: false,
        }
    }
}

impl Report {
    /// Both together, for two settings of the macros. The worse verdict counts.
    pub fn and(mut self, other: Report) -> Report {
        // Settings are arbitrary, so under some the original has no defined result to keep.
        if self.verdict == Verdict::Same && !other.lacks_results || self.lacks_results {
            (self.verdict, self.lacks_results) = (other.verdict, other.lacks_results);
        }
        for (name, cells) in other.constant_outputs {
            let known = self.constant_outputs.entry(name).or_insert_with(|| cells.clone());
            known.iter_mut().zip(cells).for_each(|(known, bits)| *known = known.filter(|_| *known == bits));
        }
        let (compared, skipped) = (self.compared + other.compared, self.skipped + other.skipped);
        Report { compared, skipped, operations: self.operations.or(other.operations), ..self }
    }
}

/// Whether `candidate` behaves as `reference` does, wherever that is defined.
pub fn compare(reference: &Module, candidate: &Module, comparison: &Comparison) -> Report {
    let namings = [&Naming::default(), &comparison.naming];
    if let Some(difference) = interface::difference(reference, candidate, &comparison.naming) {
        return Verdict::Different(difference).into();
    }
    let programs = compile(reference, namings[0], comparison.fast_math)
        .and_then(|first| Ok([first, compile(candidate, namings[1], comparison.fast_math)?]));
    let programs = match programs {
        Ok(programs) => programs,
        Err(reason) => return Verdict::NotChecked(reason).into(),
    };
    let hints = Hints::of(&[(reference, namings[0]), (candidate, namings[1])]);
    let mut check = Check {
        comparison,
        modules: [reference, candidate],
        machines: programs.each_ref().map(Machine::new),
        tally: Tally::default(),
        constant_outputs: FxHashMap::default(),
    };
    let verdict = check.rounds(&programs, &hints);
    check.report(verdict)
}

struct Check<'a> {
    comparison: &'a Comparison,
    modules: [&'a Module; 2],
    machines: [Machine<'a>; 2],
    tally: Tally,
    /// By root and offset. `None` once two values were seen.
    constant_outputs: FxHashMap<(usize, u64), Option<u64>>,
}

#[derive(Default)]
struct Tally {
    compared: u64,
    /// Those of `compared` that say more than that an invocation finished.
    values: u64,
    skipped: u64,
    steps: u64,
    /// Of the rounds in which no invocation was lost.
    invocations: u64,
    operations: [u64; 2],
    finished_rounds: u32,
    candidate_ran_on: bool,
}

impl Check<'_> {
    fn rounds(&mut self, programs: &[Program; 2], hints: &Hints) -> Verdict {
        let group = group_of(self.modules[0], programs);
        let budget = u64::from(self.comparison.runs) * STEPS_PER_RUN;
        for round in 0..self.comparison.runs.max(1) {
            // While nothing is defined, it pays to look further.
            let patience = if self.tally.values == 0 { 8 } else { 1 };
            if self.tally.steps > budget * patience && round >= MIN_ROUNDS
                || self.tally.steps > 2 * ROUND_BUDGET.max(budget)
            {
                break;
            }
            let world = World::new(self.comparison.first_run + round, group, hints, &self.comparison.constant_inputs);
            if let Err(difference) = self.round(round, &world) {
                return Verdict::Different(difference);
            }
        }
        match self.tally {
            Tally { finished_rounds: 0, .. } | Tally { candidate_ran_on: true, .. } => {
                Verdict::NotChecked("it does not finish within the step budget".into())
            }
            Tally { values: 0, skipped: 1.., .. } => Verdict::NotChecked("all of its results are undefined".into()),
            _ => Verdict::Same,
        }
    }

    fn round(&mut self, round: u32, world: &World) -> Result<(), String> {
        // Once the shader is known to finish, inputs that make it loop for long are not worth waiting for.
        let mean = self.tally.steps / u64::from(self.tally.finished_rounds.max(1));
        let budget = if self.tally.finished_rounds == 0 { ROUND_BUDGET } else { ROUND_BUDGET.min(8 * mean + 50_000) };
        let mut first = Run::new(world, Mode::Exact, budget);
        let reference = self.machines[0].run(&mut first);
        self.tally.steps += first.steps;
        let Some(reference) = reference else { return Ok(()) };
        let mut second = Run::new(world, Mode::Exact, 16 * first.steps + 200_000);
        let Some(candidate) = self.machines[1].run(&mut second) else {
            self.tally.steps += second.steps;
            self.tally.candidate_ran_on |= reference.lost.is_empty();
            return Ok(());
        };
        self.tally.finished_rounds += 1;
        if reference.lost.is_empty() && candidate.lost.is_empty() {
            self.tally.invocations += world.group.lanes as u64;
            self.tally.operations[0] += first.operations;
            self.tally.operations[1] += second.operations;
        }
        let results = [reference, candidate];
        self.judge(world, &results, second.budget)?;
        if self.comparison.fast_math { Ok(()) } else { self.check_precision(round, world, second.budget) }
    }

    fn judge(&mut self, world: &World, results: &[Results; 2], budget: u64) -> Result<(), String> {
        let mut different = Vec::new();
        for (pair, agreement) in results[0].against(&results[1]) {
            match agreement {
                Agreement::Blank => {}
                Agreement::Skipped => self.tally.skipped += 1,
                Agreement::Different if self.is_dropped_output(&pair) => {}
                Agreement::Different if !(self.comparison.fast_math && tolerance::is_close(&pair)) => {
                    different.push(pair)
                }
                Agreement::Divergent if pair.site.part != Part::Fate => {
                    let remark =
                        "it depends on a texture read that moved into non-uniform control flow or past a discard";
                    return Err(self.describe(world, &pair, Some(remark)));
                }
                _ => {
                    self.tally.compared += 1;
                    self.tally.values += u64::from(pair.site.part != Part::Fate);
                }
            }
        }
        if self.comparison.fast_math {
            self.excuse_unstable(world, &mut different, budget);
        }
        different.first().map_or(Ok(()), |pair| Err(self.describe(world, pair, None)))
    }

    /// Whether linking removed this output. The next stage may then rely on its value, so that is noted.
    fn is_dropped_output(&mut self, pair: &Pair) -> bool {
        let ([Some(entry), None], true) = (pair.entries, self.comparison.naming.has_next_stage) else { return false };
        let Origin::Root(id) = entry.origin else { return false };
        let root = &self.machines[0].program.roots[id];
        let is_kept = || self.machines[1].program.roots.iter().any(|other| other.address == root.address);
        if root.source != crate::program::Source::Output || root.name.starts_with("gl_") || is_kept() {
            return false;
        }
        let bits = Some(entry.cell.bits).filter(|_| !entry.cell.taint.contains(crate::cell::Taint::VARYING));
        let known = self.constant_outputs.entry((id, pair.site.address.wrapping_sub(root.address))).or_insert(bits);
        *known = known.filter(|_| *known == bits);
        true
    }

    fn describe(&mut self, world: &World, pair: &Pair, remark: Option<&str>) -> String {
        let programs = self.machines.each_ref().map(|machine| machine.program);
        let mut run = Run { reads: Some(Vec::new()), ..Run::new(world, Mode::Exact, ROUND_BUDGET) };
        self.machines[0].run(&mut run);
        report::difference(self.modules, programs, world, pair, remark, &run.reads.unwrap_or_default())
    }

    fn report(self, verdict: Verdict) -> Report {
        let Tally { compared, skipped, invocations, operations, .. } = self.tally;
        let mut constant_outputs = Constants::default();
        for ((root, offset), bits) in self.constant_outputs {
            let cells = constant_outputs.entry(self.machines[0].program.roots[root].name.clone()).or_default();
            cells.resize(cells.len().max(offset as usize + 1), None);
            cells[offset as usize] = bits;
        }
        let operations = (invocations > 0).then(|| operations.map(|total| total as f64 / invocations as f64));
        let lacks_results = matches!(verdict, Verdict::NotChecked(_)) && !self.tally.candidate_ran_on;
        Report { verdict, compared, skipped, operations, constant_outputs, lacks_results }
    }
}

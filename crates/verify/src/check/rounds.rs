//! Running two programs round by round, from each of their entry points.

use glsl_opt_ir::Module;
use rustc_hash::FxHashMap;

use super::group::group_of;
use super::{Comparison, Report, Verdict, tolerance};
use crate::contract::EntryPoint;
use crate::hints::Hints;
use crate::interface::Naming;
use crate::program::Program;
use crate::results::{Agreement, Origin, Pair, Part, Results};
use crate::run::{Machine, Mode, Run};
use crate::wording;
use crate::world::{Constants, World};

/// The most steps of one round of the reference.
const ROUND_BUDGET: u64 = 24_000_000;
/// The same for a check that must be quick.
const QUICK_ROUND_BUDGET: u64 = 1_500_000;
/// The steps that each of the requested runs adds to the budget of the whole check.
const STEPS_PER_RUN: u64 = 4_000;
/// This many rounds are made however long they take, unless one spends its budget.
const MIN_ROUNDS: u32 = 3;

pub struct Check<'a> {
    pub comparison: &'a Comparison,
    modules: [&'a Module; 2],
    pub machines: [Machine<'a>; 2],
    /// Of the current entry point.
    pub tally: Tally,
    round_budget: u64,
    /// By root and offset. `None` once two values were seen.
    constant_outputs: FxHashMap<(usize, u64), Option<u64>>,
}

#[derive(Default)]
pub struct Tally {
    compared: u64,
    /// Those of `compared` that say more than that an invocation finished.
    values: u64,
    pub skipped: u64,
    pub steps: u64,
    /// Of the rounds in which no invocation was lost.
    invocations: u64,
    operations: [u64; 2],
    finished_rounds: u32,
    candidate_ran_on: bool,
}

impl<'a> Check<'a> {
    pub fn new(comparison: &'a Comparison, modules: [&'a Module; 2], programs: &'a [Program; 2]) -> Self {
        let round_budget = if comparison.is_quick { QUICK_ROUND_BUDGET } else { ROUND_BUDGET };
        let (machines, (tally, constant_outputs)) = (programs.each_ref().map(Machine::new), Default::default());
        Check { comparison, modules, machines, tally, round_budget, constant_outputs }
    }

    /// Each start of the shader gets `runs`, and the functions that a host may call share as many.
    pub fn run(mut self, entries: &[EntryPoint], runs: u32, first_run: u32) -> Report {
        if let ([name, ..], []) = (&self.machines[0].program.sampled[..], &self.machines[1].program.sampled[..]) {
            return Verdict::Different(format!("only the original reads `{name}`, which turns on shading by sample"))
                .into();
        }
        let hints = Hints::of(&[(self.modules[0], &Naming::default()), (self.modules[1], &self.comparison.naming)]);
        let share = runs.div_ceil(entries.len() as u32).max(MIN_ROUNDS);
        let mut total = Report::senseless(String::new());
        for (index, entry) in entries.iter().enumerate() {
            let verdict = self.rounds(index, first_run, if entry.is_main { runs } else { share }, &hints);
            let is_stuck = self.tally.finished_rounds == 0;
            let mut report = self.report(verdict);
            if let (Verdict::Different(difference), 2) = (&mut report.verdict, entry.calls) {
                *difference += "\n  when the host calls `main` a second time";
            }
            // A shader's cost is that of its start, and a library's that of all its functions.
            if let (Some(all), Some(own), false) = (&mut total.operations, report.operations, entries[0].is_main) {
                *all = [all[0] + own[0], all[1] + own[1]];
            }
            let is_last = report.is_different() || is_stuck || report.lacks_results && index == 0 && entry.is_main;
            let outcome = is_last.then(|| (report.verdict.clone(), report.lacks_results));
            total = if index == 0 { report } else { total.and(report) };
            if let Some((verdict, lacks_results)) = outcome {
                return Report { verdict, lacks_results, ..total };
            }
        }
        total
    }

    fn rounds(&mut self, entry: usize, first_run: u32, runs: u32, hints: &Hints) -> Verdict {
        let group = group_of(self.modules[0], self.machines.each_ref().map(|machine| machine.program));
        let budget = u64::from(runs) * STEPS_PER_RUN;
        for round in 0..runs.max(1) {
            // While nothing is defined, it pays to look further.
            let patience = if self.tally.values == 0 { 8 } else { 1 };
            if self.tally.steps > budget * patience && round >= MIN_ROUNDS
                || self.tally.steps > 2 * self.round_budget.max(budget)
            {
                break;
            }
            let mut world = World::new(first_run + round, group, hints, &self.comparison.constant_inputs);
            world.entry = entry;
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
        let most = self.round_budget;
        let budget = if self.tally.finished_rounds == 0 { most } else { most.min(8 * mean + 50_000) };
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
                Agreement::Imprecise => {
                    return Err(self.describe(world, &pair, Some("it no longer depends on a `precise` variable")));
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

    pub fn describe(&mut self, world: &World, pair: &Pair, remark: Option<&str>) -> String {
        let programs = self.machines.each_ref().map(|machine| machine.program);
        let mut run = Run { reads: Some(Vec::new()), ..Run::new(world, Mode::Exact, ROUND_BUDGET) };
        let results = self.machines[0].run(&mut run).unwrap_or_default();
        wording::difference(self.modules, programs, world, pair, remark, &results, &run.reads.unwrap_or_default())
    }

    /// Ends the current entry point.
    fn report(&mut self, verdict: Verdict) -> Report {
        let Tally { compared, skipped, invocations, operations, steps, candidate_ran_on, .. } =
            std::mem::take(&mut self.tally);
        let mut constant_outputs = Constants::default();
        for ((root, offset), bits) in self.constant_outputs.drain() {
            let cells = constant_outputs.entry(self.machines[0].program.roots[root].name.clone()).or_default();
            cells.resize(cells.len().max(offset as usize + 1), None);
            cells[offset as usize] = bits;
        }
        let operations = (invocations > 0).then(|| operations.map(|total| total as f64 / invocations as f64));
        let lacks_results = matches!(verdict, Verdict::NotChecked(_)) && !candidate_ran_on;
        Report { compared, skipped, operations, constant_outputs, steps, lacks_results, ..verdict.into() }
    }
}

//! The second run, in which `mediump` and `lowp` have 16 bits.
//!
//! A raised precision changes its results too, and is allowed. So a difference counts only if the candidate's
//! results depend on rounding a value that the reference never rounds.

use rustc_hash::FxHashSet;

use super::Check;
use crate::cell::Taint;
use crate::program::Rounding;
use crate::results::{Agreement, Results};
use crate::run::{Mode, Run};
use crate::world::World;

impl Check<'_> {
    pub(super) fn check_precision(&mut self, round: u32, world: &World, budget: u64) -> Result<(), String> {
        // A default that only the host knows is tried as `highp` and as `mediump`.
        let rounding = match (self.machines[1].program.widest_rounding, round % 4) {
            (Some(_), 0) => Rounding::Reduced,
            (Some(widest), 2) => widest,
            _ => return Ok(()),
        };
        let mut narrow = |side: usize| self.machines[side].run(&mut Run::new(world, Mode::Narrow(rounding), budget));
        let (Some(reference), Some(candidate)) = (narrow(0), narrow(1)) else { return Ok(()) };
        let differs = |(pair, agreement)| (agreement == Agreement::Different).then_some(pair);
        let different: Vec<_> = reference.against(&candidate).filter_map(differs).collect();
        if different.is_empty() {
            return Ok(());
        }
        let Some(traced) = self.trace(world, rounding, budget) else { return Ok(()) };
        let is_lowered = |site| traced.get(site).is_some_and(|entry| entry.cell.taint.contains(Taint::LOWERED));
        match different.iter().find(|pair| is_lowered(pair.site) && !traced.lost.contains(&pair.site.lane)) {
            Some(pair) => {
                Err(self.describe(world, pair, Some("a precision is lower, which shows where mediump has 16 bits")))
            }
            None => Ok(()),
        }
    }

    /// The candidate's results, with those tainted that depend on a rounding of its own.
    fn trace(&mut self, world: &World, rounding: Rounding, budget: u64) -> Option<Results> {
        let mut recording = Run::new(world, Mode::Recording(rounding, FxHashSet::default()), budget);
        let reference = self.machines[0].run(&mut recording)?;
        let Mode::Recording(_, rounded) = recording.mode else { return None };
        let mut traced = self.machines[1].run(&mut Run::new(world, Mode::Tracing(rounding, rounded), budget))?;
        traced.entries.retain(|entry| reference.get(entry.site).is_some_and(|own| !own.cell.is_undefined()));
        traced.lost = reference.lost;
        Some(traced)
    }
}

//! Which differences `--fast-math` excuses.
//!
//! No fixed tolerance will do, since noise functions turn one step of rounding into another value altogether.
//! So both shaders run again with every float a little off, and a result may differ as much as that moves it.

use super::Check;
use crate::hash::mix;
use crate::results::{Entry, Pair};
use crate::run::{Mode, Run};
use crate::world::World;

/// The error that always passes, relative to the value or to 1.
const TOLERANCE: f64 = 1e-4;
const NUDGED_RUNS: u64 = 24;
/// How many times further apart the shaders may be than a nudge moves one of them.
const MARGIN: f64 = 8.0;

pub fn is_close(pair: &Pair) -> bool {
    let size = pair.entries[0].map_or(1.0, |entry| entry.cell.as_float().abs().max(1.0));
    distance(pair.entries[0].as_ref(), pair.entries[1].as_ref()) <= TOLERANCE * size
}

fn distance(a: Option<&Entry>, b: Option<&Entry>) -> f64 {
    match (a, b) {
        (None, None) => 0.0,
        (Some(a), Some(b)) if a.cell.is_undefined() && b.cell.is_undefined() => 0.0,
        (Some(a), Some(b)) if !a.cell.is_undefined() && !b.cell.is_undefined() => match a.kind.is_float() {
            true => (a.cell.as_float() - b.cell.as_float()).abs(),
            false if a.cell.bits == b.cell.bits => 0.0,
            false => f64::INFINITY,
        },
        _ => f64::INFINITY,
    }
}

impl Check<'_> {
    /// Takes the differences out of the list that rounding explains, and counts them as skipped.
    pub(super) fn excuse_unstable(&mut self, world: &World, different: &mut Vec<Pair>, budget: u64) {
        let before = different.len();
        for attempt in 0..NUDGED_RUNS {
            if different.is_empty() {
                break;
            }
            let side = attempt as usize % 2;
            let mut run = Run::new(world, Mode::Nudged(mix(world.seed, attempt)), budget);
            let nudged = self.machines[side].run(&mut run);
            self.tally.steps += run.steps / 2;
            let Some(nudged) = nudged else { continue };
            different.retain(|pair| {
                let moved = distance(pair.entries[side].as_ref(), nudged.get(pair.site));
                MARGIN * moved < distance(pair.entries[0].as_ref(), pair.entries[1].as_ref())
            });
        }
        self.tally.skipped += (before - different.len()) as u64;
    }
}

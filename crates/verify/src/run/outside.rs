//! What an invocation gets from outside itself: texels, derivatives, and the answers of its subgroup.

use glsl_opt_ir::{BuiltinEffects, ScalarKind};

use super::{Lane, QUAD, members};
use crate::cell::{Cell, Taint};
use crate::hash::{fraction, mix};
use crate::program::{Abstract, Axes, Cells, Slot};
use crate::world::World;

const WHOLE_QUAD: u8 = (1 << QUAD) - 1;

/// A hash of all the cells, with their taints.
pub fn digest(registers: &[Cell], parts: &[Cells]) -> Cell {
    let cells = parts.iter().flat_map(|part| part.slots().map(|slot| (registers[slot as usize], part.kind)));
    cells.fold(Cell::ZERO, |all, (cell, kind)| Cell {
        bits: mix(all.bits, cell.identity(kind)),
        taint: all.taint.join(cell.taint),
    })
}

/// Gives each result a seeded function of all arguments and of `context`.
///
/// Float results are continuous in float arguments, as a filtered texture is, so that a small error stays small.
pub fn call(lane: &mut Lane, call: &Abstract, world: &World, context: Cell) {
    let time = if call.effects.contains(BuiltinEffects::READS_MEMORY) { lane.events.into() } else { 0 };
    let mut key = mix(world.seed ^ call.name_hash, context.bits ^ time);
    let (mut phase, mut taint, mut frequency) = (0.0, context.taint.join(Taint::VARYING), 1.0);
    for (slot, kind) in call.arguments.iter().flat_map(|cells| cells.slots().map(|slot| (slot, cells.kind))) {
        let cell = lane.registers[slot as usize];
        taint = taint.join(cell.taint);
        if kind.is_float() {
            frequency = 0.7 + (frequency * 1.618_034) % 1.0;
            phase += frequency * cell.as_float();
        } else {
            key = mix(key, cell.bits);
        }
    }
    for (slot, kind) in call.results.iter().flat_map(|cells| cells.slots().map(|slot| (slot, cells.kind))) {
        key = mix(key, 1);
        let height = wave(phase * (0.5 + fraction(key.rotate_left(32))) + fraction(key));
        let number = match kind {
            ScalarKind::Bool => f64::from(height > 0.5),
            _ if kind.is_float() => height,
            _ if call.effects.contains(BuiltinEffects::SAMPLES) => (height * 255.0).floor(),
            _ => 1.0 + (height * 31.0).floor(),
        };
        lane.registers[slot as usize] = Cell::nearest(kind, number, taint);
    }
}

/// A triangle wave that rests a while at 0 and at 1, since shaders test for both.
fn wave(phase: f64) -> f64 {
    (2.2 * (phase - phase.floor() - 0.5).abs() - 0.05).clamp(0.0, 1.0)
}

/// A call that depends on which lanes are active: a lookup with an implicit level of detail, or a subgroup operation.
pub fn call_together(lanes: &mut [Lane], active: u8, shared: &Abstract, world: &World) {
    let mut context = Cell::ZERO;
    if shared.effects.contains(BuiltinEffects::CONVERGENT) {
        context.bits = active.into();
        for index in members(active) {
            let own = digest(&lanes[index].registers, &shared.arguments);
            context = Cell { bits: mix(context.bits, own.bits), taint: context.taint.join(own.taint) };
        }
    } else if active != WHOLE_QUAD {
        context.taint = Taint::DIVERGENT;
    }
    members(active).for_each(|index| call(&mut lanes[index], shared, world, context));
}

pub fn derivative(lanes: &mut [Lane], active: u8, to: Slot, of: Cells, axes: Axes, coarse: bool) {
    for (from, to) in of.slots().zip(to..) {
        for index in members(active) {
            let slope = |axis: usize| {
                let low = if coarse { 0 } else { index & !(1 << axis) };
                let [low, high] = [low, low | 1 << axis].map(|lane| lanes[lane].registers[from as usize]);
                Cell::nearest(of.kind, high.as_float() - low.as_float(), low.taint.join(high.taint))
            };
            lanes[index].registers[to as usize] = match axes {
                _ if active != WHOLE_QUAD => Cell::undefined(Taint::VARYING),
                Axes::X => slope(0),
                Axes::Y => slope(1),
                Axes::Both => {
                    let (x, y) = (slope(0), slope(1));
                    Cell::nearest(of.kind, x.as_float().abs() + y.as_float().abs(), x.taint.join(y.taint))
                }
            };
        }
    }
}

//! The ways in which a run treats precision.

use glsl_opt_ir::ScalarKind;
use rustc_hash::FxHashSet;

use crate::cell::{Cell, Taint};
use crate::hash::{fraction, mix};
use crate::program::{Cells, Rounding};

/// How far a nudge moves a float at most, relative to its size: about 100 steps of rounding.
const NUDGE: f64 = 1e-5;

pub enum Mode {
    /// Everything has 32 bits.
    Exact,
    /// The precisions up to this one have 16 bits.
    Narrow(Rounding),
    /// Exact, but gathers the magnitudes that `Narrow` would round.
    Recording(Rounding, FxHashSet<u64>),
    /// Exact, but taints what `Narrow` would change, unless it is among the recorded magnitudes.
    Tracing(Rounding, FxHashSet<u64>),
    /// Every float result is a little off. The number is the state of the noise.
    Nudged(u64),
}

impl Mode {
    #[inline]
    pub fn round(&mut self, registers: &mut [Cell], cells: Cells, rounding: Rounding) {
        if !matches!(self, Mode::Exact) {
            cells.slots().for_each(|slot| self.round_cell(&mut registers[slot as usize], cells.kind, rounding));
        }
    }

    fn round_cell(&mut self, cell: &mut Cell, kind: ScalarKind, rounding: Rounding) {
        let magnitude = |cell: &Cell| cell.number(kind).abs().to_bits();
        match self {
            Mode::Narrow(widest) if rounding <= *widest => *cell = cell.narrowed(kind),
            Mode::Recording(widest, rounded) if rounding <= *widest => drop(rounded.insert(magnitude(cell))),
            Mode::Tracing(widest, rounded)
                if rounding <= *widest
                    && cell.narrowed(kind).bits != cell.bits
                    && !rounded.contains(&magnitude(cell)) =>
            {
                cell.taint |= Taint::LOWERED;
            }
            _ => {}
        }
    }

    pub fn nudge(&mut self, registers: &mut [Cell], cells: Cells) {
        let slots = &mut registers[cells.slot as usize..(cells.slot + cells.count) as usize];
        // Inexact rewrites keep neither infinities nor the sign of zero.
        slots.iter_mut().for_each(|cell| *cell = Cell::finite(cell.as_float(), cell.taint - Taint::SIGNED));
        let Mode::Nudged(noise) = self else { return };
        let size = if cells.kind == ScalarKind::Float16 { 400.0 * NUDGE } else { NUDGE };
        for cell in slots {
            *noise = mix(*noise, 1);
            let factor = 1.0 + size * (2.0 * fraction(*noise) - 1.0);
            *cell = Cell::nearest(cells.kind, cell.as_float() * factor, cell.taint);
        }
    }
}

//! Reading inputs, and reading and writing buffers, images and shared variables.

use glsl_opt_ir::{ScalarKind, Termination};
use rustc_hash::FxHashMap;

use super::{Invocation, Read};
use crate::cell::{Cell, Taint};
use crate::program::{Access, RootId, Source};
use crate::results::Entry;

/// What has been written. Everything else holds what the world says.
#[derive(Default)]
pub struct Memory {
    written: FxHashMap<u64, Written>,
    /// How often others have had their turn.
    epoch: u64,
}

struct Written {
    cell: Cell,
    /// What was there before. `None` for what is no result.
    before: Option<Cell>,
    kind: ScalarKind,
    root: RootId,
}

impl Memory {
    /// Turns the writes into results. Others may then write, so the contents are drawn anew.
    pub fn drain_into(&mut self, lane: usize, event: u32, entries: &mut Vec<Entry>) {
        let start = entries.len();
        for (address, Written { cell, before, kind, root }) in self.written.drain() {
            if let Some(before) = before {
                let is_unchanged = !before.is_undefined() && !cell.is_undefined() && before.equals(cell, kind);
                entries.push(Entry::memory(lane, event, (root, address), cell, kind, is_unchanged));
            }
        }
        entries[start..].sort_by_key(|entry| entry.site);
        self.epoch += 1;
    }
}

impl Invocation<'_, '_> {
    fn offset(&self, access: Access) -> Cell {
        access.offset.map_or(Cell::ZERO, |slot| self.lane.registers[slot as usize])
    }

    pub(super) fn load(&mut self, access: Access) {
        let (offset, root) = (self.offset(access), &self.program.roots[access.root]);
        let start = access.address.wrapping_add(offset.bits);
        let epoch = if matches!(root.source, Source::Buffer | Source::Host) { self.memory.epoch } else { 0 };
        let mut is_input = !matches!(root.source, Source::Output | Source::Shared) && !offset.is_undefined();
        for (index, slot) in (0..).zip(access.cells.slots()) {
            let address = start.wrapping_add(index);
            let mut sign = Taint::SIGNED;
            let mut cell = match self.memory.written.get(&address) {
                // A reference or an image may be written as one type and read as another.
                Some(written) if written.kind != access.cells.kind => Cell::UNDEFINED,
                Some(written) => {
                    (is_input, sign) = (false, written.cell.taint & Taint::SIGNED);
                    written.cell
                }
                None if root.source == Source::IsHelper => {
                    Cell { bits: self.is_helper().into(), taint: Taint::VARYING }
                }
                None => self.run.world.read(root, address, access.cells.kind, self.index, epoch),
            };
            cell.taint = cell.taint.join(offset.taint) | sign;
            self.lane.registers[slot as usize] = cell;
        }
        self.run.steps += u64::from(access.cells.count);
        if let (Some(reads), true) = (&mut self.run.reads, is_input) {
            let cells = access.cells.slots().map(|slot| self.lane.registers[slot as usize]).collect();
            reads.push(Read { lane: self.index, access: Access { address: start, ..access }, cells });
        }
    }

    pub(super) fn load_handle(&mut self, access: Access) {
        let offset = self.offset(access);
        let bits = access.address.wrapping_add(offset.bits);
        self.lane.registers[access.cells.slot as usize] = Cell { bits, taint: offset.taint.join(Taint::VARYING) };
    }

    pub(super) fn store(&mut self, access: Access) {
        let Some(offset) = access.offset.map_or(Some(0), |slot| self.decide(slot)) else { return };
        if self.is_helper() {
            return;
        }
        let (root, kind, epoch) = (&self.program.roots[access.root], access.cells.kind, self.memory.epoch);
        for (index, slot) in (0..).zip(access.cells.slots()) {
            let (address, cell) =
                (access.address.wrapping_add(offset).wrapping_add(index), self.lane.registers[slot as usize]);
            let written = self.memory.written.entry(address).or_insert_with(|| {
                let before = self.run.world.read(root, address, kind, self.index, epoch);
                Written { cell, before: (root.source != Source::Shared).then_some(before), kind, root: access.root }
            });
            (written.cell, written.kind) = (cell, kind);
        }
        self.run.steps += 4 * u64::from(access.cells.count);
    }

    fn is_helper(&self) -> bool {
        self.lane.termination == Some(Termination::Demote)
    }
}

//! The instruction loop of one invocation.

use glsl_opt_ir::{BuiltinEffects, Termination};

use super::{Invocation, State, arithmetic, outside};
use crate::cell::{Cell, Taint};
use crate::program::{Cells, Event, EventKind, Instr, Slot};
use crate::results::Entry;

impl Invocation<'_, '_> {
    /// Runs until the invocation ends or waits. `None` if the budget is spent.
    pub(super) fn advance(&mut self) -> Option<()> {
        let program = self.program;
        while self.lane.state == State::Running {
            self.run.steps += 1;
            if self.run.steps > self.run.budget {
                return None;
            }
            let instr = &program.code[self.lane.next];
            self.lane.next += 1;
            self.execute(instr);
        }
        Some(())
    }

    #[inline(always)]
    fn execute(&mut self, instr: &Instr) {
        let registers = &mut self.lane.registers[..];
        self.run.operations += u64::from(is_operation(instr));
        match *instr {
            Instr::Copy { to, from, count: 1 } => registers[to as usize] = registers[from as usize],
            Instr::Copy { to, from, count } => self.copy(to, from, count),
            Instr::Fill { to, count: 1, cell } => registers[to as usize] = cell,
            Instr::Fill { to, count, cell } => self.cells(to, count).fill(cell),
            Instr::Round(cells, rounding) => self.run.mode.round(registers, cells, rounding),
            Instr::Nudge(cells) => self.run.mode.nudge(registers, cells),
            Instr::Inherit { to, count, like } => {
                let taint = registers[like as usize].taint;
                self.inherit(to, count, taint & (Taint::UNDEFINED | Taint::DIVERGENT | Taint::LOWERED));
            }
            Instr::Precise { to, count } => self.inherit(to, count, Taint::PRECISE),
            Instr::Doubt { results, zeros } => arithmetic::doubt(registers, results, zeros),
            Instr::Agree { cells, other } => arithmetic::agree(registers, cells, other),
            Instr::Arithmetic { op, to, left, right } => arithmetic::common(registers, op, to, left, right),
            Instr::Evaluate(ref evaluation) => arithmetic::evaluate(registers, evaluation),
            Instr::Equal { to, ref pairs, negated } => {
                registers[to as usize] = arithmetic::equal(registers, pairs, negated)
            }
            Instr::Choose { to, count, options, selector } => {
                arithmetic::choose(registers, to, count, options, selector)
            }
            Instr::Derivative { .. } => self.wait(),
            Instr::Abstract(ref call) if call.effects.intersects(NEIGHBOURLY) && self.program.has_neighbours => {
                self.wait()
            }
            Instr::Abstract(ref call) => outside::call(self.lane, call, self.run.world, Cell::ZERO),
            Instr::Event(ref event) => self.event(event),
            Instr::Offset { to, base, index, length, stride } => {
                let (base, index) =
                    (base.map_or(Cell::ZERO, |base| registers[base as usize]), registers[index as usize]);
                let (bits, taint) =
                    (base.bits.wrapping_add(index.bits.wrapping_mul(stride)), base.taint.join(index.taint));
                registers[to as usize] =
                    if index.bits < length { Cell { bits, taint } } else { Cell::undefined(taint) };
            }
            Instr::Address { to, ref parts } => registers[to as usize] = outside::digest(registers, parts),
            Instr::LoadIndexed { to, base, offset, count } => {
                let offset = registers[offset as usize];
                if !offset.is_undefined() {
                    self.copy(to, base + offset.bits as Slot, count);
                }
                self.inherit(to, count, offset.taint.difference(Taint::VARYING));
            }
            Instr::StoreIndexed { from, base, offset, count } => {
                if let Some(offset) = self.decide(offset) {
                    self.copy(base + offset as Slot, from, count);
                }
            }
            Instr::Load(access) => self.load(access),
            Instr::LoadHandle(access) => self.load_handle(access),
            Instr::Store(access) => self.store(access),
            Instr::Branch { condition, when, target, pure } => {
                let cell = registers[condition as usize];
                // A choice without effects taints only its result.
                let bits =
                    if pure { Some(if cell.is_undefined() { 0 } else { cell.bits }) } else { self.decide(condition) };
                if bits == Some(when.into()) {
                    self.lane.next = self.program.labels[target];
                }
            }
            Instr::Enter(ref targets) => self.lane.next = self.program.labels[targets[self.run.world.entry]],
            Instr::Jump(target) => self.lane.next = self.program.labels[target],
            // Where invocations share memory, waiting here would make races depend on the shape of loops.
            Instr::Meet if self.program.has_neighbours && !self.run.world.group.shares_memory => self.wait(),
            Instr::Meet => {}
            Instr::Call(target) => {
                self.lane.calls.push(self.lane.next);
                self.lane.next = self.program.labels[target];
            }
            Instr::Return => match self.lane.calls.pop() {
                Some(next) => self.lane.next = next,
                None => self.lane.state = State::Done,
            },
            Instr::Terminate(termination) => {
                self.lane.termination = Some(termination);
                if termination != Termination::Demote {
                    self.lane.state = State::Done;
                }
            }
        }
    }

    /// Large values cost steps, so that the budget bounds the time.
    fn cells(&mut self, slot: Slot, count: u32) -> &mut [Cell] {
        self.run.steps += u64::from(count / 16);
        &mut self.lane.registers[slot as usize..(slot + count) as usize]
    }

    #[inline]
    fn copy(&mut self, to: Slot, from: Slot, count: u32) {
        self.run.steps += u64::from(count / 16);
        self.lane.registers.copy_within(from as usize..(from + count) as usize, to as usize);
    }

    fn inherit(&mut self, to: Slot, count: u32, taint: Taint) {
        if !taint.is_empty() {
            self.cells(to, count).iter_mut().for_each(|cell| cell.taint = cell.taint.join(taint));
        }
    }

    /// The bits of a value that decides what happens next. If it is undefined, so is all that follows.
    #[inline]
    pub(super) fn decide(&mut self, slot: Slot) -> Option<u64> {
        let cell = self.lane.registers[slot as usize];
        if cell.is_undefined() {
            self.lane.state = State::Lost;
            return None;
        }
        self.lane.control |= cell.taint & (Taint::DIVERGENT | Taint::LOWERED);
        Some(cell.bits)
    }

    fn wait(&mut self) {
        self.lane.next -= 1;
        self.lane.state = State::Waiting;
    }

    fn event(&mut self, event: &Event) {
        let lane = &mut *self.lane;
        lane.events += 1;
        let before = lane.log.len();
        lane.log.push(Entry::event(self.index, lane.events, event.name_hash, lane.next - 1));
        let arguments =
            event.arguments.iter().flat_map(|&cells: &Cells| cells.slots().map(move |slot| (slot, cells.kind)));
        for (position, (slot, kind)) in arguments.enumerate() {
            lane.log.push(Entry::argument(self.index, lane.events, position, lane.registers[slot as usize], kind));
        }
        match event.kind {
            EventKind::Barrier => lane.state = State::AtBarrier,
            EventKind::Emit => {
                Entry::outputs(self.program, self.run.world, &lane.registers, self.index, lane.events, &mut lane.log);
                for output in self.program.outputs.iter().filter(|output| !output.optional) {
                    lane.registers[output.slot as usize] = Cell { bits: 0, taint: Taint::UNDEFINED | Taint::UNWRITTEN };
                }
            }
            EventKind::Handover if !self.run.world.group.shares_memory => {
                self.memory.drain_into(self.index, lane.events, &mut lane.log);
            }
            EventKind::Handover | EventKind::Plain => {}
        }
        self.run.steps += 8 * (lane.log.len() - before) as u64;
    }
}

const NEIGHBOURLY: BuiltinEffects = BuiltinEffects::DERIVATIVE.union(BuiltinEffects::CONVERGENT);

/// Moves, swizzles and constants are no operations.
#[inline(always)]
fn is_operation(instr: &Instr) -> bool {
    use Instr::*;
    match instr {
        Evaluate(evaluation) => !evaluation.spells_constant,
        Arithmetic { .. } | Equal { .. } | Choose { .. } | Derivative { .. } | Abstract(_) | Address { .. } => true,
        _ => false,
    }
}

//! Running a group of invocations.
//!
//! Each runs by itself until it needs its neighbours or meets a barrier. In a quad, those that are furthest behind
//! then go on together. Between barriers, the quads of a workgroup run one after the other.

mod arithmetic;
mod memory;
mod outside;
mod rounding;
mod step;

use glsl_opt_ir::{Stage, Termination};

use crate::cell::{Cell, Taint};
use crate::program::{Access, Instr, Program};
use crate::results::{Entry, Results};
use crate::world::World;
use memory::Memory;
pub use rounding::Mode;

const QUAD: usize = 4;

pub struct Machine<'p> {
    pub program: &'p Program,
    lanes: Vec<Lane>,
    memories: Vec<Memory>,
}

/// One invocation.
#[derive(Default)]
struct Lane {
    registers: Vec<Cell>,
    next: usize,
    /// Where each call in progress returns to.
    calls: Vec<usize>,
    state: State,
    termination: Option<Termination>,
    /// The taints of all that it branched on.
    control: Taint,
    events: u32,
    /// What its events showed.
    log: Vec<Entry>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Running,
    /// Its next instruction needs the rest of the quad.
    Waiting,
    AtBarrier,
    Done,
    /// It branched on an undefined value, or wrote to an undefined place.
    Lost,
}

/// What a run may do, and what it did.
pub struct Run<'a> {
    pub world: &'a World<'a>,
    pub mode: Mode,
    pub budget: u64,
    pub steps: u64,
    pub operations: u64,
    /// If present, it gets the lane, the address and the values of each read of an input.
    pub reads: Option<Vec<Read>>,
}

pub struct Read {
    pub lane: usize,
    /// With the offset added to its address.
    pub access: Access,
    pub cells: Vec<Cell>,
}

impl<'a> Run<'a> {
    pub fn new(world: &'a World<'a>, mode: Mode, budget: u64) -> Self {
        Run { world, mode, budget, steps: 0, operations: 0, reads: None }
    }
}

/// An invocation at work.
struct Invocation<'a, 'w> {
    program: &'a Program,
    index: usize,
    lane: &'a mut Lane,
    memory: &'a mut Memory,
    run: &'a mut Run<'w>,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        Machine { program, lanes: Vec::new(), memories: Vec::new() }
    }

    /// `None` if the budget is spent.
    pub fn run(&mut self, run: &mut Run) -> Option<Results> {
        self.reset(run.world);
        loop {
            for first in (0..self.lanes.len()).step_by(QUAD) {
                self.run_quad(first..self.lanes.len().min(first + QUAD), run)?;
            }
            let mut waiting = self.lanes.iter_mut().filter(|lane| lane.state == State::AtBarrier).peekable();
            if waiting.peek().is_none() {
                return Some(self.results(run.world));
            }
            waiting.for_each(|lane| lane.state = State::Running);
        }
    }

    fn reset(&mut self, world: &World) {
        self.lanes.resize_with(world.group.lanes, Lane::default);
        for lane in &mut self.lanes {
            // Every slot is written before it is read, so what the last run left does no harm.
            let mut registers = std::mem::take(&mut lane.registers);
            if registers.is_empty() {
                registers.resize(self.program.slots as usize, Cell::UNDEFINED);
                self.program.constants.iter().for_each(|&(slot, cell)| registers[slot as usize] = cell);
            }
            *lane = Lane { registers, ..Lane::default() };
        }
        self.memories.clear();
        self.memories.resize_with(if world.group.shares_memory { 1 } else { world.group.lanes }, Memory::default);
    }

    fn run_quad(&mut self, quad: std::ops::Range<usize>, run: &mut Run) -> Option<()> {
        loop {
            for index in quad.clone() {
                let memory = index.min(self.memories.len() - 1);
                let (lane, memory) = (&mut self.lanes[index], &mut self.memories[memory]);
                if lane.state == State::Running {
                    Invocation { program: self.program, index, lane, memory, run }.advance()?;
                }
            }
            let lanes = &mut self.lanes[quad.clone()];
            let Some(active) = furthest_behind(lanes) else { return Some(()) };
            let next = lanes[active.trailing_zeros() as usize].next;
            match &self.program.code[next] {
                Instr::Derivative { to, of, axes, coarse } => {
                    outside::derivative(lanes, active, *to, *of, *axes, *coarse)
                }
                Instr::Abstract(call) => outside::call_together(lanes, active, call, run.world),
                _ => {}
            }
            for index in members(active) {
                (lanes[index].next, lanes[index].state) = (next + 1, State::Running);
            }
        }
    }

    fn results(&mut self, world: &World) -> Results {
        let mut results = Results::default();
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let start = results.entries.len();
            results.entries.push(Entry::fate(index, lane.fate()));
            results.entries.append(&mut lane.log);
            if lane.state == State::Lost {
                results.lost.push(index);
            } else if lane.termination.is_none() && self.program.stage != Some(Stage::Geometry) {
                Entry::outputs(self.program, world, &lane.registers, index, Entry::END, &mut results.entries);
            }
            if !world.group.shares_memory {
                self.memories[index].drain_into(index, Entry::END, &mut results.entries);
            }
            results.entries[start..].iter_mut().for_each(|entry| entry.cell.taint |= lane.control);
        }
        if world.group.shares_memory {
            let start = results.entries.len();
            self.memories[0].drain_into(self.lanes.len(), Entry::END, &mut results.entries);
            let control = self.lanes.iter().fold(Taint::CONSTANT, |all, lane| all | lane.control);
            results.entries[start..].iter_mut().for_each(|entry| entry.cell.taint |= control);
            if !results.lost.is_empty() {
                results.lost = (0..=self.lanes.len()).collect();
            }
        }
        results
    }
}

impl Lane {
    fn position(&self) -> impl Iterator<Item = &usize> {
        self.calls.iter().chain([&self.next])
    }

    fn fate(&self) -> &'static str {
        match self.termination {
            _ if self.state == State::Lost => "depends on an undefined value",
            None => "finishes",
            Some(Termination::Discard | Termination::TerminateInvocation | Termination::Demote) => "is discarded",
            Some(Termination::IgnoreIntersection) => "ignores the intersection",
            Some(Termination::TerminateRay) => "ends the ray",
        }
    }
}

/// A bit for each of the waiting lanes that come first in the code.
fn furthest_behind(lanes: &[Lane]) -> Option<u8> {
    let waiting = || lanes.iter().enumerate().filter(|(_, lane)| lane.state == State::Waiting);
    let (_, first) = waiting().min_by(|(_, a), (_, b)| a.position().cmp(b.position()))?;
    let is_level = |lane: &Lane| lane.next == first.next && lane.calls == first.calls;
    Some(waiting().filter(|(_, lane)| is_level(lane)).fold(0, |active, (index, _)| active | 1 << index))
}

fn members(active: u8) -> impl Iterator<Item = usize> {
    (0..QUAD).filter(move |index| active >> index & 1 == 1)
}

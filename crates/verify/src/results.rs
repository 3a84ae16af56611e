//! What a run leaves behind, as one sorted list, and how two such lists differ.

use std::cmp::Ordering;

use glsl_opt_ir::ScalarKind;

use crate::cell::{Cell, Taint};
use crate::hash;
use crate::program::{Program, RootId};
use crate::world::World;

#[derive(Default)]
pub struct Results {
    /// In the order of their sites.
    pub entries: Vec<Entry>,
    /// The lanes whose results are all undefined, in order.
    pub lost: Vec<usize>,
}

/// Which result is meant. It is the same in both shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub lane: usize,
    /// The number of the event that showed it, from 1.
    pub event: u32,
    pub part: Part,
    /// For an argument, its position.
    pub address: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Fate,
    Event,
    Argument,
    Output,
    Memory,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub site: Site,
    pub cell: Cell,
    pub kind: ScalarKind,
    pub origin: Origin,
    /// It is as good as no entry: an unwritten output, or a write that changed nothing.
    pub optional: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// The entry stands for this text.
    Word(&'static str),
    /// The event at this index of the code.
    Event(usize),
    Root(RootId),
    Call,
}

impl Entry {
    /// The event number of what is there when the invocation ends.
    pub const END: u32 = u32::MAX;

    fn word(site: Site, bits: u64, origin: Origin) -> Entry {
        Entry { site, cell: Cell { bits, taint: Taint::CONSTANT }, kind: ScalarKind::Uint64, origin, optional: false }
    }

    pub fn fate(lane: usize, fate: &'static str) -> Entry {
        Entry::word(Site { lane, event: 0, part: Part::Fate, address: 0 }, hash::of_text(fate), Origin::Word(fate))
    }

    pub fn event(lane: usize, event: u32, name_hash: u64, instr: usize) -> Entry {
        Entry::word(Site { lane, event, part: Part::Event, address: 0 }, name_hash, Origin::Event(instr))
    }

    pub fn argument(lane: usize, event: u32, position: usize, cell: Cell, kind: ScalarKind) -> Entry {
        let site = Site { lane, event, part: Part::Argument, address: position as u64 };
        Entry { site, cell, kind, origin: Origin::Call, optional: false }
    }

    pub fn memory(
        lane: usize,
        event: u32,
        (root, address): (RootId, u64),
        cell: Cell,
        kind: ScalarKind,
        optional: bool,
    ) -> Entry {
        Entry {
            site: Site { lane, event, part: Part::Memory, address },
            cell,
            kind,
            origin: Origin::Root(root),
            optional,
        }
    }

    pub fn outputs(
        program: &Program,
        world: &World,
        registers: &[Cell],
        lane: usize,
        event: u32,
        entries: &mut Vec<Entry>,
    ) {
        let outputs = program.outputs.iter().filter(|output| output.entry.is_none_or(|entry| entry == world.entry));
        entries.extend(outputs.map(|output| {
            let (site, cell) =
                (Site { lane, event, part: Part::Output, address: output.address }, registers[output.slot as usize]);
            let optional = output.optional || cell.taint.contains(Taint::UNWRITTEN);
            Entry { site, cell, kind: output.kind, origin: Origin::Root(output.root), optional }
        }));
    }
}

/// One site, with what the reference and the candidate have there.
#[derive(Clone, Copy)]
pub struct Pair {
    pub site: Site,
    pub entries: [Option<Entry>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    Equal,
    /// Neither shader has a result here.
    Blank,
    /// The reference's result is undefined.
    Skipped,
    Different,
    /// The values are equal here, but only the candidate's depends on an undefined level of detail.
    Divergent,
    /// The values are equal here, but only the reference's comes from a `precise` variable.
    Imprecise,
}

impl Results {
    pub fn get(&self, site: Site) -> Option<&Entry> {
        self.entries.binary_search_by_key(&site, |entry| entry.site).ok().map(|index| &self.entries[index])
    }

    /// Every site of either run, with how the `candidate` agrees with `self` there.
    pub fn against<'a>(&'a self, candidate: &'a Results) -> impl Iterator<Item = (Pair, Agreement)> {
        // A lost lane takes its neighbours' derivatives with it, and the two shaders may lose it at different times.
        let has_lost = !self.lost.is_empty();
        let has_divergent = self.entries.iter().any(|entry| entry.cell.taint.contains(Taint::DIVERGENT));
        self.pairs(candidate).map(move |pair| {
            let agreement = match pair.entries {
                _ if self.lost.binary_search(&pair.site.lane).is_ok() => Agreement::Skipped,
                _ if has_lost && candidate.lost.binary_search(&pair.site.lane).is_ok() => Agreement::Skipped,
                [Some(a), _] if a.cell.taint.contains(Taint::UNDEFINED | Taint::UNWRITTEN) => Agreement::Blank,
                [Some(a), _] if a.cell.is_undefined() => Agreement::Skipped,
                [Some(only), None] | [None, Some(only)] if only.optional => Agreement::Blank,
                [Some(_), Some(b)] if b.cell.is_undefined() && has_lost => Agreement::Skipped,
                [Some(a), Some(b)] if !b.cell.is_undefined() && a.cell.is_kept_by(b.cell, a.kind) => {
                    if b.cell.taint.contains(Taint::DIVERGENT) && !has_divergent && !has_lost {
                        Agreement::Divergent
                    } else if a.cell.taint.contains(Taint::PRECISE | Taint::VARYING)
                        && !b.cell.taint.contains(Taint::PRECISE)
                    {
                        Agreement::Imprecise
                    } else if a.cell.taint.contains(Taint::UNWRITTEN) {
                        Agreement::Blank
                    } else {
                        Agreement::Equal
                    }
                }
                _ => Agreement::Different,
            };
            (pair, agreement)
        })
    }

    fn pairs<'a>(&'a self, other: &'a Results) -> impl Iterator<Item = Pair> {
        let (mut left, mut right) = (self.entries.iter().peekable(), other.entries.iter().peekable());
        std::iter::from_fn(move || {
            let order = match (left.peek(), right.peek()) {
                (Some(a), Some(b)) => a.site.cmp(&b.site),
                (Some(_), None) => Ordering::Less,
                _ => Ordering::Greater,
            };
            let entries = [left.next_if(|_| order.is_le()).copied(), right.next_if(|_| order.is_ge()).copied()];
            Some(Pair { site: entries[0].or(entries[1])?.site, entries })
        })
    }
}

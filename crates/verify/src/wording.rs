//! Putting a difference into words.

use glsl_opt_ir::{Module, Type};
use rustc_hash::FxHashSet;

use crate::cell::Taint;
use crate::layout::Layout;
use crate::program::{Instr, Program, Root};
use crate::results::{Entry, Origin, Pair, Part, Results, Site};
use crate::run::Read;
use crate::world::World;

const MAX_INPUTS: usize = 24;

/// The first line says what differs; then come both values, and the inputs that the reference read.
pub fn difference(
    modules: [&Module; 2],
    programs: [&Program; 2],
    world: &World,
    pair: &Pair,
    remark: Option<&str>,
    reference: &Results,
    reads: &[Read],
) -> String {
    let side = usize::from(pair.entries[0].is_none());
    let mut text = match (pair.site.part, pair.entries[side].map(|entry| entry.origin)) {
        (_, Some(Origin::Root(root))) => {
            format!("`{}`", name(&Layout::new(modules[side]), &programs[side].roots[root], pair.site.address))
        }
        (Part::Fate, _) => "the end of the invocation".into(),
        (Part::Argument, _) => format!("argument component {}", pair.site.address + 1),
        _ => "what happens".into(),
    };
    if !matches!(pair.site.event, 0 | Entry::END) {
        text += &format!(" at effect {}", pair.site.event);
        if let Some(&event) = reference.get(Site { part: Part::Event, address: 0, ..pair.site }) {
            text += &format!(" ({})", value(programs[0], Some(event)));
        }
    }
    text += " differs";
    if world.group.shares_memory && pair.site.lane < world.group.lanes {
        text += &format!(" in invocation {}", pair.site.lane);
    }
    text.extend(remark.map(|remark| format!(": {remark}")));
    let [before, after] = [0, 1].map(|side| value(programs[side], pair.entries[side]));
    text += &format!("\n  original:  {before}\n  optimized: {after}");
    let lane = if pair.site.lane < world.group.lanes { pair.site.lane } else { 0 };
    text + &inputs(&Layout::new(modules[0]), programs[0], reads.iter().filter(|read| read.lane == lane))
}

fn name(layout: &Layout, root: &Root, address: u64) -> String {
    root.name.clone() + &layout.path(root.ty, address.wrapping_sub(root.address), root.space)
}

fn value(program: &Program, entry: Option<Entry>) -> String {
    match entry {
        None => "nothing".into(),
        Some(Entry { origin: Origin::Word(word), .. }) => word.into(),
        Some(Entry { origin: Origin::Event(index), .. }) => match &program.code[index] {
            Instr::Event(event) => event.name.clone(),
            _ => String::new(),
        },
        Some(entry) if entry.cell.taint.contains(Taint::UNWRITTEN) => "not written".into(),
        Some(entry) => entry.cell.describe(entry.kind),
    }
}

fn inputs<'a>(layout: &Layout, program: &Program, reads: impl Iterator<Item = &'a Read>) -> String {
    let mut seen = FxHashSet::default();
    let reads: Vec<&Read> = reads.filter(|read| seen.insert((read.access.address, read.cells.len()))).collect();
    let mut text = String::from(if reads.is_empty() { "" } else { "\n  inputs:" });
    for read in reads.iter().take(MAX_INPUTS) {
        let root = &program.roots[read.access.root];
        let values: Vec<String> =
            read.cells.iter().take(16).map(|cell| cell.describe(read.access.cells.kind)).collect();
        let [first, last] =
            [0, read.cells.len() as u64 - 1].map(|index| name(layout, root, read.access.address.wrapping_add(index)));
        text += &match &values[..] {
            [only] => format!("\n    {first} = {only}"),
            _ if root.ty == Type::Void => format!("\n    {first} = ({})", values.join(", ")),
            _ => format!("\n    {} = ({})", span(&first, &last, values.len()), values.join(", ")),
        };
    }
    if reads.len() > MAX_INPUTS {
        text += &format!("\n    and {} more", reads.len() - MAX_INPUTS);
    }
    text
}

/// A name for `count` neighbouring cells, from those of the first and the last.
fn span(first: &str, last: &str, count: usize) -> String {
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    match first.split_at(shared) {
        (vector, lane @ ("x" | "y" | "z")) => {
            vector.to_owned() + &"xyzw".chars().skip_while(|&c| !lane.starts_with(c)).take(count).collect::<String>()
        }
        (whole, _) => whole.rsplit_once('[').map_or(whole, |(array, _)| array).into(),
    }
}

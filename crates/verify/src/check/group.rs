//! Which invocations run together.

use glsl_opt_ir::{Item, Module, Stage, Value};

use crate::program::Program;
use crate::world::Group;

/// Without barriers, this many invocations of a workgroup stand for all.
const SAMPLE: usize = 4;
const MAX_LANES: usize = 1024;
/// The most cells of all invocations together.
const MAX_CELLS: usize = 1 << 22;

pub fn group_of(module: &Module, programs: [&Program; 2]) -> Group {
    let any = |test: fn(&Program) -> bool| programs.into_iter().any(test);
    let workgroup_size = match module.target.stage {
        Some(Stage::Compute | Stage::Task | Stage::Mesh) => {
            ["local_size_x", "local_size_y", "local_size_z"].map(|name| layout_value(module, name).unwrap_or(1))
        }
        Some(Stage::TessellationControl) => [layout_value(module, "vertices").unwrap_or(3), 1, 1],
        _ => {
            let lanes = if any(|program| program.has_neighbours) { 4 } else { 1 };
            return Group { lanes, workgroup_size: [1; 3], shares_memory: false };
        }
    };
    let total = workgroup_size.iter().fold(1usize, |total, &size| total.saturating_mul(size as usize));
    let slots = programs.iter().map(|program| program.slots as usize).max().unwrap_or(0).max(1);
    let most = if any(|program| program.has_barriers) { MAX_LANES.min(MAX_CELLS / slots) } else { SAMPLE };
    Group { lanes: total.min(most), workgroup_size, shares_memory: true }
}

fn layout_value(module: &Module, name: &str) -> Option<u32> {
    let layouts = module.items.iter().filter_map(|item| match item {
        Item::Qualify(qualifiers, _) => Some(&qualifiers.layout),
        _ => None,
    });
    let value = layouts.flatten().find(|item| &module[item.name] == name)?.value?;
    module.constant(value).and_then(Value::as_integer)?.try_into().ok().filter(|&size| size > 0)
}

//! Inputs and outputs, as a linker matches them.

use std::ops::Range;

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use super::interface::{self, block_of, is_output, layout_value, outer_name};

pub(super) struct Port<'m> {
    pub id: VarId,
    pub name: &'m str,
    /// `None` without a `location`.
    pub locations: Option<Range<i64>>,
}

/// Ports that can be searched by name and by location.
pub(super) struct Ports<'m> {
    pub all: Vec<Port<'m>>,
    /// How many have each name.
    names: FxHashMap<&'m str, usize>,
    /// The bounds of their locations, each list in order.
    starts: Vec<i64>,
    ends: Vec<i64>,
}

impl<'m> Ports<'m> {
    pub fn new(all: Vec<Port<'m>>) -> Self {
        let mut names = FxHashMap::default();
        all.iter().for_each(|port| *names.entry(port.name).or_default() += 1);
        let (mut starts, mut ends): (Vec<_>, Vec<_>) =
            all.iter().filter_map(|port| port.locations.as_ref()).map(|range| (range.start, range.end)).unzip();
        starts.sort_unstable();
        ends.sort_unstable();
        Self { all, names, starts, ends }
    }

    /// Whether some linker may match one of them with `other`.
    pub fn may_meet(&self, other: &Port) -> bool {
        self.named(other.name) > 0 || other.locations.as_ref().is_some_and(|range| self.overlapping(range) > 0)
    }

    pub fn named(&self, name: &str) -> usize {
        self.names.get(name).copied().unwrap_or(0)
    }

    pub fn overlapping(&self, range: &Range<i64>) -> usize {
        let (begun, ended) = (
            self.starts.partition_point(|&start| start < range.end),
            self.ends.partition_point(|&end| end <= range.start),
        );
        begun.saturating_sub(ended)
    }
}

fn ports(module: &Module, is_wanted: impl Fn(&Variable) -> bool) -> Vec<Port<'_>> {
    let port = |id| Port { id, name: outer_name(module, &module[id]), locations: locations(module, &module[id]) };
    let wanted = interface::declared(module).into_iter().filter(|&id| is_wanted(&module[id]));
    wanted.map(port).filter(|port| !port.name.starts_with("gl_")).collect()
}

pub(super) fn outputs(module: &Module) -> Vec<Port<'_>> {
    ports(module, |variable| is_output(module, variable))
}

pub(super) fn inputs(module: &Module) -> Vec<Port<'_>> {
    ports(module, |variable| variable.storage == Storage::Input)
}

/// At least the locations that `variable` takes.
fn locations(module: &Module, variable: &Variable) -> Option<Range<i64>> {
    const ALL: Range<i64> = 0..i64::MAX;
    let is_location = |item: &&LayoutItem| &module[item.name] == "location";
    let members = block_of(module, variable).into_iter().flat_map(|block| &module[block].members);
    if members.flat_map(|member| &member.qualifiers.layout).any(|item| is_location(&item)) {
        return Some(ALL);
    }
    let start = layout_value(module, variable.qualifiers.layout.iter().rfind(is_location)?);
    Some(start.map_or(ALL, |start| start..start.saturating_add(location_count(module, variable.ty))))
}

fn location_count(module: &Module, ty: Type) -> i64 {
    let per_vector = |kind: ScalarKind| if kind.bits() == 64 { 2 } else { 1 };
    match ty {
        Type::Scalar(_) => 1,
        Type::Vector(kind, _) => per_vector(kind),
        Type::Matrix { kind, columns, .. } => i64::from(columns) * per_vector(kind),
        Type::Array(array) => match module[array].size {
            ArraySize::Fixed(size) => location_count(module, module[array].element).saturating_mul(size.into()),
            // Only the array of vertices has no size, and it takes no locations of its own.
            ArraySize::Unsized => location_count(module, module[array].element),
            ArraySize::Symbolic(_) => i64::MAX,
        },
        Type::Struct(id) if !module.is_reference(ty) => {
            module[id].members.iter().map(|member| location_count(module, member.ty)).fold(0, i64::saturating_add)
        }
        _ => i64::MAX,
    }
}

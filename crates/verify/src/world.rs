//! Everything outside a shader, as a function of a seed. A value follows from its address, and so from its name.

use glsl_opt_ir::ScalarKind;
use rustc_hash::FxHashMap;

use crate::cell::{Cell, Taint};
use crate::hash::{fraction, mix, pick};
use crate::hints::Hints;
use crate::program::{Root, Source};

const FLOAT_EDGES: [f64; 12] = [0.0, 0.0, -0.0, 1.0, 1.0, -1.0, 0.5, -0.5, 2.0, 1e-3, 255.0, -1000.25];
const INTEGER_EDGES: [f64; 12] = [0.0, 0.0, 1.0, 1.0, -1.0, -1.0, -7.0, 31.0, 32.0, 255.0, 70001.0, 2147483647.0];

/// For some variables, the bits of each component that has one value only.
pub type Constants = FxHashMap<String, Vec<Option<u64>>>;

/// Where ordinary values lie.
#[derive(Clone, Copy)]
enum Range {
    Unit,
    Signed(f64),
    Wide,
}

/// Each round has one range, and one share of edge values and compared constants.
const MOODS: [(Range, f64); 9] = [
    (Range::Unit, 0.0),
    (Range::Unit, 0.2),
    (Range::Signed(1.0), 0.0),
    (Range::Unit, 0.6),
    (Range::Wide, 0.05),
    (Range::Signed(4.0), 0.15),
    (Range::Unit, 0.05),
    (Range::Signed(1.0), 0.9),
    (Range::Wide, 0.3),
];

/// The invocations that run together.
#[derive(Clone, Copy)]
pub struct Group {
    pub lanes: usize,
    pub workgroup_size: [u32; 3],
    /// They see each other's writes, as in a workgroup or a patch.
    pub shares_memory: bool,
}

pub struct World<'a> {
    pub seed: u64,
    pub group: Group,
    /// The index of the entry point that runs.
    pub entry: usize,
    hints: &'a Hints,
    constants: &'a Constants,
    range: Range,
    special_share: f64,
    resolution: [u32; 2],
    /// The lower left pixel of the quad.
    pixel: [u32; 2],
    /// Inputs are gradients across a picture, and not drawn anew for each quad.
    is_picture: bool,
}

impl<'a> World<'a> {
    pub fn new(round: u32, group: Group, hints: &'a Hints, constants: &'a Constants) -> Self {
        let (seed, resolution) = (mix(1, round.into()), [640, 360]);
        let (range, special_share) = MOODS[round as usize % MOODS.len()];
        // Some shaders treat the first rows and columns apart, and tests draw small pictures.
        let corner = match special_share {
            0.5.. => [8, 8],
            0.1.. => [40, 40],
            _ => resolution,
        };
        let pixel = [0, 1].map(|axis| (mix(seed, axis as u64) % u64::from(corner[axis])) as u32);
        World { seed, group, entry: 0, hints, constants, range, special_share, resolution, pixel, is_picture: false }
    }

    /// This world as seen from one quad of a square picture.
    pub fn at_pixel(&self, pixel: [u32; 2], size: u32) -> Self {
        World { resolution: [size; 2], pixel, is_picture: true, ..*self }
    }

    /// What `address` holds for an invocation, after `epoch` handovers of memory to others.
    pub fn read(&self, root: &Root, address: u64, kind: ScalarKind, lane: usize, epoch: u64) -> Cell {
        let (offset, key) = (address.wrapping_sub(root.address), mix(self.seed ^ epoch, address));
        let axis = (offset % 3) as usize;
        let number = match root.source {
            Source::Output | Source::Shared => return Cell::undefined(Taint::VARYING),
            Source::Host if self.seed & 6 == 0 => self.input(root, key, kind, lane, offset),
            Source::Uniform | Source::Buffer | Source::Host => self.number(root, key, kind),
            Source::Input => match self.constants.get(&root.name).and_then(|cells| *cells.get(offset as usize)?) {
                Some(bits) => return Cell { bits, taint: Taint::VARYING },
                None => self.input(root, key, kind, lane, offset),
            },
            Source::Resolution => self.resolution.get(offset as usize).map_or(1.0, |&size| size.into()),
            Source::FragCoord if offset < 2 => self.position(lane, axis),
            Source::FragCoord => 0.25 + fraction(key) / 2.0,
            Source::InvocationIndex => self.invocation(lane).into(),
            Source::LocalId => self.local_id(lane, axis).into(),
            Source::WorkgroupId => self.workgroup_id(axis).into(),
            Source::GlobalId => {
                f64::from(self.workgroup_id(axis)) * f64::from(self.group.workgroup_size[axis])
                    + f64::from(self.local_id(lane, axis))
            }
            Source::WorkgroupSize => self.group.workgroup_size[axis].into(),
            Source::SubgroupInvocation => (lane % 4) as f64,
            Source::IsHelper => 0.0,
        };
        Cell::nearest(kind, number, Taint::VARYING)
    }

    fn position(&self, lane: usize, axis: usize) -> f64 {
        f64::from(self.pixel[axis]) + (lane >> axis & 1) as f64 + 0.5
    }

    /// Floats slope across a quad: gently in some rounds, and in others so steeply that its branches diverge.
    fn input(&self, root: &Root, key: u64, kind: ScalarKind, lane: usize, offset: u64) -> f64 {
        // The invocations of a patch read the same vertices.
        if !kind.is_float() || self.group.shares_memory {
            return self.number(root, key, kind);
        }
        if self.is_picture && offset % 4 < 2 {
            return self.position(lane, offset as usize % 2) / f64::from(self.resolution[0]);
        }
        let steepness = if self.seed & 1 == 0 || self.is_picture { 1.0 / 64.0 } else { 0.4 };
        let rise = |axis: usize| if lane >> axis & 1 == 0 { 0.0 } else { fraction(mix(key, axis as u64)) };
        self.number(root, key, kind) + steepness * (rise(0) + rise(1))
    }

    fn number(&self, root: &Root, key: u64, kind: ScalarKind) -> f64 {
        let (chance, choice) = (fraction(key), mix(key, 2));
        if kind == ScalarKind::Bool {
            return (choice & 1) as f64;
        }
        let own = self.hints.of_input(root.name_hash);
        let own_share = if kind.is_float() { self.special_share } else { 0.7 };
        let special = match choice & 3 {
            1.. if chance < own_share && !own.is_empty() => pick(own, choice).map(|n| near(n, key, kind)),
            _ if chance >= self.special_share => None,
            0 => pick(&self.hints.all, choice).map(|n| near(n, key, kind)),
            _ => pick(if kind.is_float() { &FLOAT_EDGES } else { &INTEGER_EDGES }, choice),
        };
        special.unwrap_or_else(|| self.ordinary(fraction(choice), kind))
    }

    /// Integers are small, since they are mostly indices and counts.
    fn ordinary(&self, fraction: f64, kind: ScalarKind) -> f64 {
        match (self.range, kind.is_float()) {
            (Range::Unit, true) => fraction,
            (Range::Signed(scale), true) => (2.0 * fraction - 1.0) * scale,
            (Range::Wide, true) => 0.05 + 40.0 * fraction * fraction * fraction,
            (Range::Unit, false) => (4.0 * fraction).floor(),
            (Range::Signed(scale), false) => ((2.5 * fraction - 0.5) * scale).floor(),
            (Range::Wide, false) => (24.0 * fraction * fraction).floor(),
        }
    }

    /// When only a part of the workgroup runs, every other round takes it from the middle.
    fn invocation(&self, lane: usize) -> u32 {
        let total = self.group.workgroup_size.iter().fold(1u32, |total, &size| total.saturating_mul(size));
        let spare = total.saturating_sub(self.group.lanes as u32);
        let first = if self.seed & 1 == 0 { 0 } else { (self.seed >> 32) as u32 % (spare + 1) };
        first + lane as u32
    }

    fn local_id(&self, lane: usize, axis: usize) -> u32 {
        let sizes = self.group.workgroup_size;
        sizes[..axis].iter().fold(self.invocation(lane), |index, size| index / size) % sizes[axis]
    }

    fn workgroup_id(&self, axis: usize) -> u32 {
        pick(&[0, 0, 0, 0, 1, 1, 2, 5], mix(self.seed, 7 + axis as u64)).unwrap_or(0)
    }
}

/// The number itself, or one just to either side of it.
fn near(number: f64, key: u64, kind: ScalarKind) -> f64 {
    let step = if kind.is_float() { (number.abs() / 16.0).max(1e-5) } else { 1.0 };
    number + step * pick(&[0.0, 0.0, 1.0, -1.0], key).unwrap_or(0.0)
}

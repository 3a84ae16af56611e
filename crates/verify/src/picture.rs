//! Small pictures of a fragment shader, before and after.

use glsl_opt_ir::{Module, Stage};
use rustc_hash::FxHashSet;

use crate::compile::{Plan, compile};
use crate::contract::Contract;
use crate::hints::Hints;
use crate::host::{Host, Taste};
use crate::interface::Naming;
use crate::program::{Program, Root};
use crate::results::{Entry, Part, Results, Site};
use crate::run::{Machine, Mode, Run};
use crate::world::{Constants, Group, World};

/// The steps for one picture. A slow shader gets fewer pixels.
const BUDGET: u64 = 100_000_000;
/// Sets of inputs are tried on a picture of this side, until one gives so many colours.
const PROBE_SIDE: u32 = 6;
const ENOUGH_COLORS: usize = 6;
const MOST_ROUNDS: u32 = 24;

const TOO_SLOW: &str = "it is too slow for the interpreter";

/// Rows of RGBA pixels, from the top.
#[derive(Debug)]
pub struct Picture {
    pub side: u32,
    /// A pixel without a colour is transparent, and an undefined channel zero.
    pub pixels: Vec<u8>,
    /// Whether a pixel was discarded, or left unwritten.
    pub has_gaps: bool,
    /// Whether a pixel depends on a value that the language leaves undefined.
    pub has_undefined: bool,
    steps: u64,
}

impl Picture {
    pub fn color_count(&self) -> usize {
        self.pixels.chunks(4).filter(|pixel| pixel[3] > 0).collect::<FxHashSet<_>>().len()
    }
}

/// Draws two shaders with the same inputs, at most `side` pixels wide. An error says why there are no pictures.
///
/// Uniforms follow from their names, and inputs are gradients.
pub fn pictures(modules: [&Module; 2], side: u32) -> Result<[Picture; 2], String> {
    if modules[0].target.stage.is_some_and(|stage| stage != Stage::Fragment) {
        return Err("only a fragment shader is drawn".into());
    }
    let entries = Contract::of(modules[0]).entry_points(modules)?;
    let entries = entries.get(..1).ok_or("it has no entry point")?;
    let plan = Plan { entries, contract: &Contract::default(), naming: &Naming::default(), is_nudged: false };
    let [before, after] = if Host::is_needed(modules[0]) {
        let (host, original) = Host::infer(modules[0], Taste::Wide)?;
        compile([&original, &host.complete(modules[1])?], &plan)?
    } else {
        compile(modules, &plan)?
    };
    let (round, probe) = most_colorful(&before)?;
    // Half of the budget is kept for pixels that cost more than those of the probe.
    let affordable = (u64::from(PROBE_SIDE * PROBE_SIDE) * BUDGET / 2 / probe.steps.max(1)).isqrt();
    let side = affordable.max(PROBE_SIDE.into()).min(side.into()) as u32;
    Ok([draw(&before, round, side).ok_or(TOO_SLOW)?, draw(&after, round, side).ok_or(TOO_SLOW)?])
}

/// The round whose inputs show the most, since many shaders are black or discard all for some.
fn most_colorful(program: &Program) -> Result<(u32, Picture), &'static str> {
    let (mut best, mut steps) = ((0, draw(program, 0, PROBE_SIDE).ok_or(TOO_SLOW)?), 0);
    for round in 1..MOST_ROUNDS {
        if best.1.color_count() >= ENOUGH_COLORS || steps + best.1.steps > BUDGET / 2 {
            break;
        }
        let Some(probe) = draw(program, round, PROBE_SIDE) else { break };
        steps += probe.steps;
        if probe.color_count() > best.1.color_count() {
            best = (round, probe);
        }
    }
    match (best.1.color_count(), best.1.has_undefined) {
        (0, true) => Err("its pixels depend on values that the language leaves undefined"),
        (0, false) => Err("it discards every pixel or writes no colour, for all inputs that were tried"),
        _ => Ok(best),
    }
}

/// `None` if the budget is spent.
fn draw(program: &Program, round: u32, side: u32) -> Option<Picture> {
    let (hints, constants, outputs) = (Hints::default(), Constants::default(), color_outputs(program));
    let world = World::new(round, Group { lanes: 4, workgroup_size: [1; 3], shares_memory: false }, &hints, &constants);
    let mut machine = Machine::new(program);
    let pixels = vec![0; 4 * side as usize * side as usize];
    let mut picture = Picture { side, pixels, has_gaps: false, has_undefined: false, steps: 0 };
    for corner in (0..side).step_by(2).flat_map(|y| (0..side).step_by(2).map(move |x| [x, y])) {
        let world = world.at_pixel(corner, side);
        let mut run = Run::new(&world, Mode::Exact, BUDGET.saturating_sub(picture.steps));
        let results = machine.run(&mut run)?;
        picture.steps += run.steps;
        for lane in 0..4 {
            let (x, y) = (corner[0] + lane as u32 % 2, corner[1] + lane as u32 / 2);
            if x >= side || y >= side {
                continue;
            }
            match outputs.iter().find_map(|output| channels(&results, output, lane)) {
                Some(channels) if channels.iter().any(Option::is_some) => {
                    picture.has_undefined |= channels.contains(&None);
                    let [red, green, blue] = channels.map(Option::unwrap_or_default);
                    let start = 4 * ((side - 1 - y) as usize * side as usize + x as usize);
                    picture.pixels[start..start + 4].copy_from_slice(&[red, green, blue, u8::MAX]);
                }
                None if !results.lost.contains(&lane) => picture.has_gaps = true,
                _ => picture.has_undefined = true,
            }
        }
    }
    Some(picture)
}

/// Vectors first, and then by name, which is the same order in both shaders.
fn color_outputs(program: &Program) -> Vec<&Root> {
    let roots = program.outputs.iter().filter(|output| !output.optional).map(|output| &program.roots[output.root]);
    let mut roots: Vec<&Root> = roots.collect();
    roots.sort_by_key(|root| (root.ty.is_scalar(), &root.name));
    roots.dedup_by_key(|root| root.address);
    roots
}

/// `None` if the lane did not write `output`, and a channel of `None` if it is undefined. A scalar is a grey.
fn channels(results: &Results, output: &Root, lane: usize) -> Option<[Option<u8>; 3]> {
    let indices = if output.ty.is_scalar() { [0; 3] } else { [0, 1, 2] };
    let entries = indices.map(|index| {
        let site = Site { lane, event: Entry::END, part: Part::Output, address: output.address.wrapping_add(index) };
        results.get(site).filter(|entry| !entry.optional)
    });
    let byte =
        |entry: &Entry| (!entry.cell.is_undefined()).then(|| (entry.cell.number(entry.kind) * 255.0).round() as u8);
    entries.iter().any(Option::is_some).then(|| entries.map(|entry| entry.map_or(Some(0), byte)))
}

//! A small picture of a fragment shader.

use glsl_opt_ir::{Module, Stage};

use crate::check::{Constants, ROUND_BUDGET};
use crate::compile::compile;
use crate::hints::Hints;
use crate::interface::Naming;
use crate::program::{Program, Root};
use crate::results::{Entry, Part, Site};
use crate::run::{Machine, Mode, Run};
use crate::world::{Group, World};

/// `size` rows of `size` RGBA pixels, from the top. Discarded pixels are transparent, and undefined channels zero.
///
/// Uniforms follow from their names, and inputs are gradients. `None` if the shader cannot be run, or is too slow.
pub fn picture(module: &Module, size: u32) -> Option<Vec<u8>> {
    if module.target.stage.is_some_and(|stage| stage != Stage::Fragment) {
        return None;
    }
    let program = compile(module, &Naming::default(), false).ok()?;
    let color = color_output(&program)?.address;
    let (hints, constants) = (Hints::default(), Constants::default());
    let world = World::new(0, Group { lanes: 4, workgroup_size: [1; 3], shares_memory: false }, &hints, &constants);
    let (mut machine, mut budget) = (Machine::new(&program), ROUND_BUDGET);
    let mut pixels = vec![0; 4 * size as usize * size as usize];
    for corner in (0..size).step_by(2).flat_map(|y| (0..size).step_by(2).map(move |x| [x, y])) {
        let world = world.at_pixel(corner, size);
        let mut run = Run::new(&world, Mode::Exact, budget);
        let results = machine.run(&mut run)?;
        budget = budget.saturating_sub(run.steps);
        for lane in 0..4 {
            let (x, y) = (corner[0] + lane as u32 % 2, corner[1] + lane as u32 / 2);
            let site = |index| Site { lane, event: Entry::END, part: Part::Output, address: color.wrapping_add(index) };
            if x < size && y < size && results.get(site(0)).is_some() {
                let [red, green, blue] = [0, 1, 2].map(|index| channel(results.get(site(index))));
                let start = 4 * ((size - 1 - y) as usize * size as usize + x as usize);
                pixels[start..start + 4].copy_from_slice(&[red, green, blue, u8::MAX]);
            }
        }
    }
    Some(pixels)
}

/// The first output that is a vector or an array of them.
fn color_output(program: &Program) -> Option<&Root> {
    let roots = program.outputs.iter().filter(|output| !output.optional).map(|output| output.root);
    roots.filter(|&root| !program.roots[root].ty.is_scalar()).min().map(|root| &program.roots[root])
}

fn channel(entry: Option<&Entry>) -> u8 {
    let defined = entry.filter(|entry| !entry.cell.is_undefined());
    defined.map_or(0, |entry| (entry.cell.number(entry.kind) * 255.0).round() as u8)
}

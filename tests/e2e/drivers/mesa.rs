//! Mesa runs each output beside its original.

use glsl_opt::Stage;
use glsl_opt_mesa::{self as mesa, Interface, Program};

use super::{Shader, judge_all, shaders};

const SEEDS: [u64; 3] = [1, 2, 3];

pub fn runnable_stage(shader: &Shader) -> Option<mesa::Stage> {
    match shader.stage {
        _ if shader.is_for_vulkan() => None,
        Stage::Vertex => Some(mesa::Stage::Vertex),
        Stage::Fragment => Some(mesa::Stage::Fragment),
        Stage::Compute => Some(mesa::Stage::Compute),
        _ => None,
    }
}

fn results(stage: mesa::Stage, text: &str, interface: &Interface) -> Result<Vec<u32>, String> {
    let program = Program::with_interface(stage, text, interface)?;
    let run = |seed| {
        program.seed_inputs(seed);
        program.run(32)
    };
    Ok(SEEDS.into_iter().flat_map(run).collect())
}

/// The driver fuses and reorders arithmetic as the text allows, so equal programs may round apart,
/// and a pixel on an edge may fall to its other side.
fn compare(expected: &[u32], found: &[u32]) -> Result<(), String> {
    let is_close = |&(&a, &b): &(&u32, &u32)| {
        let [x, y] = [a, b].map(f32::from_bits);
        // A small integer reads as a subnormal number, and must be equal.
        a == b || (!x.is_subnormal() && !y.is_subnormal() && (x - y).abs() <= x.abs().max(1.0) / 255.0)
    };
    let apart = expected.iter().zip(found).filter(|pair| !is_close(pair)).count();
    if expected.len() == found.len() && apart <= expected.len() / 1000 {
        return Ok(());
    }
    Err(format!("{apart} of {} values differ, and there are {}", expected.len(), found.len()))
}

pub fn judge_for(stage: mesa::Stage, source: &str) -> Result<impl Fn(&str) -> Result<(), String> + use<>, String> {
    let interface = Interface::of(stage, source)?;
    let expected = results(stage, source, &interface)?;
    if expected.chunks(4).all(|pixel| pixel == &expected[..pixel.len()]) {
        return Err("its results are flat, and would show no fault".into());
    }
    Ok(move |text: &str| compare(&expected, &results(stage, text, &interface)?))
}

#[test]
#[ignore = "needs Mesa"]
fn mesa_gives_the_results_of_the_original() {
    let shaders = shaders();
    let runnable = shaders.iter().filter(|shader| runnable_stage(shader).is_some());
    judge_all(runnable, |shader| judge_for(runnable_stage(shader).unwrap(), &shader.source));
}

#[test]
#[ignore = "needs Mesa"]
fn the_comparison_notices_a_small_change_in_each_stage() {
    for (stage, file, from, to) in [
        (mesa::Stage::Fragment, "webgl2/material.frag", "vec3(0.04)", "vec3(0.4)"),
        (mesa::Stage::Vertex, "webgl2/particles.vert", "bounces++", "bounces += 2"),
        (mesa::Stage::Compute, "opengl/prefix-sum.comp", "local >= stride", "local > stride"),
    ] {
        let source = std::fs::read_to_string(crate::sandbox::repository().join("corpus/complete").join(file)).unwrap();
        let judge = judge_for(stage, &source).unwrap();
        assert_eq!(judge(&source), Ok(()));
        assert!(judge(&source.replace(from, to)).is_err_and(|fault| fault.contains("values differ")), "{file}");
    }
}

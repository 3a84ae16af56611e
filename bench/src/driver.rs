//! What the original and both outputs cost Mesa.

use anyhow::{Error, Result};
use cpu_time::ProcessTime;
use glsl_opt_mesa::{Context, Interface, Program, Stage};

use crate::folder::Folder;
use crate::table::{self, figure};
use crate::tools::Tools;

const FRAME_SIDE: u16 = 128;

/// In milliseconds: compile time and frame time, for the original, our output and the peer's.
type Times = [[f64; 3]; 2];

pub fn mesa(folders: &[Folder], tools: &Tools) -> Result<()> {
    Context::for_source("").map_err(Error::msg)?;
    table::start(
        "Mesa's CPU time for a mean fragment shader, in ms, with glsl-opt at `-O2 --fast-math`",
        &["Folder", "Files", "Compile: original", "glsl-opt", "Peer", "Frame: original", "glsl-opt", "Peer"],
    );
    for folder in folders {
        let versions = folder.versions(tools)?;
        let fragments = versions.iter().filter(|(file, _)| file.extension().is_some_and(|it| it == "frag"));
        let all: Vec<Times> = fragments.filter_map(|(_, texts)| best_times(texts, tools.repeat).ok()).collect();
        let mean = |kind: usize, version: usize| all.iter().map(|it| it[kind][version]).sum::<f64>() / all.len() as f64;
        let [[a, b, c], [d, e, f]] = [0, 1].map(|kind| [0, 1, 2].map(|version| figure(mean(kind, version))));
        table::row(&[&folder.name, &all.len(), &a, &b, &c, &d, &e, &f]);
    }
    Ok(())
}

/// An error if Mesa rejects any of the three.
fn best_times(texts: &[String; 3], rounds: u32) -> Result<Times, String> {
    let interface = Interface::of(Stage::Fragment, &texts[0])?;
    let mut best = [[f64::MAX; 3]; 2];
    for _ in 0..rounds {
        for (version, text) in texts.iter().enumerate() {
            for (best, time) in best.iter_mut().zip(times(text, &interface)?) {
                best[version] = best[version].min(time);
            }
        }
    }
    Ok(best)
}

fn times(text: &str, interface: &Interface) -> Result<[f64; 2], String> {
    let context = Context::for_source(text)?;
    let (program, linking) = timed(|| Program::in_context(context, Stage::Fragment, text, interface));
    let program = program?;
    program.seed_inputs(1);
    // llvmpipe makes machine code at the first draw.
    let code_generation = timed(|| program.run(2)).1;
    Ok([linking + code_generation, timed(|| program.run(FRAME_SIDE)).1])
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

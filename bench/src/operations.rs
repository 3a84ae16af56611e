//! The operations that the interpreter executes for the original and for both outputs.

use std::path::Path;

use anyhow::Result;

use crate::folder::{FOR_SPEED, Folder};
use crate::table::{self, figure};
use crate::tools::{Tool, Tools};

struct Counts {
    name: String,
    original: f64,
    ours: f64,
    peer: f64,
}

pub fn executed(folders: &[Folder], tools: &Tools, losses: usize) -> Result<()> {
    table::start(
        "Operations of a mean invocation at `-O2 --fast-math`, summed over the files",
        &["Folder", "Files", "Original", "glsl-opt", "Peer", "Of peer's", "Geometric mean", "Size over `-O0`"],
    );
    let mut worst = Vec::new();
    for folder in folders {
        let mut all: Vec<Counts> =
            folder.versions(tools)?.iter().filter_map(|(file, texts)| count(file, texts, tools)).collect();
        let sum = |get: fn(&Counts) -> f64| all.iter().map(get).sum::<f64>();
        let [original, ours, peer] = [sum(|it| it.original), sum(|it| it.ours), sum(|it| it.peer)];
        // One is added, since a shader may execute nothing.
        let mean = (sum(|it| ((it.ours + 1.0) / (it.peer + 1.0)).ln()) / all.len() as f64).exp();
        let size = |tool| folder.outputs(tool, tools).map(|texts| texts.concat().len() as f64);
        let growth = size(FOR_SPEED)? / size(Tool::Ours("-O0"))?;
        let [a, b, c, d, e, f] = [original, ours, peer, ours / peer, mean, growth].map(figure);
        table::row(&[&folder.name, &all.len(), &a, &b, &c, &d, &e, &f]);

        all.retain(|it| it.ours > it.peer);
        all.sort_by(|a, b| (b.ours - b.peer).total_cmp(&(a.ours - a.peer)));
        worst.extend(all.into_iter().take(losses).map(|counts| (&folder.name, counts)));
    }
    if !worst.is_empty() {
        table::start("Where the peer's output executes fewer", &["Shader", "Original", "glsl-opt", "Peer"]);
        for (folder, Counts { name, original, ours, peer }) in worst {
            table::row(&[&format!("{folder}/{name}"), &figure(original), &figure(ours), &figure(peer)]);
        }
    }
    Ok(())
}

/// `None` unless all three run, and have one interface.
fn count(file: &Path, [_, ours, peer]: &[String; 3], tools: &Tools) -> Option<Counts> {
    let beside_source = |text| tools.operations(file, text).ok();
    let ([original, ours], [other_original, peer]) = (beside_source(ours)?, beside_source(peer)?);
    // The inputs of the two comparisons differ a little, as they draw on the constants of both shaders.
    let peer = if other_original > 0.0 { peer * original / other_original } else { peer };
    let name = file.file_name()?.to_str()?.split_once('-')?.1.into();
    Some(Counts { name, original, ours, peer })
}

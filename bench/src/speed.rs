//! What the tools themselves cost.

use anyhow::Result;

use crate::folder::Folder;
use crate::table::{self, figure};
use crate::tools::{Tool, Tools};

const OPTIONS: &str = "-Os -j 1";

pub fn throughput(folders: &[Folder], tools: &Tools) -> Result<()> {
    table::start(
        "Throughput of one thread at `-Os`, by CPU time",
        &["Folder", "Files", "MB/s", "Peer's MB/s", "Of peer's time", "Without `--closed`", "Peak MiB", "Peer's MiB"],
    );
    for folder in folders {
        let all = [Tool::Ours(OPTIONS), Tool::OursOpen(OPTIONS), Tool::Peer];
        let [ours, open, peer] = tools.best(all, &folder.files, tools.repeat)?;
        let [our_rate, peer_rate] = [ours, peer].map(|usage| figure(folder.bytes as f64 / 1e6 / usage.cpu));
        let files = format!("{} of {}", folder.files.len(), folder.total);
        let [share, open_share] = [ours, open].map(|usage| figure(usage.cpu / peer.cpu));
        let [our_peak, peer_peak] = [ours, peer].map(|usage| figure(usage.peak));
        table::row(&[&folder.name, &files, &our_rate, &peer_rate, &share, &open_share, &our_peak, &peer_peak]);
    }
    Ok(())
}

pub fn cold_start(tools: &Tools) -> Result<()> {
    let shader = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/complete/webgl1/sprite.frag");
    let [ours, peer] = tools.best([Tool::Ours(OPTIONS), Tool::Peer], &[shader.into()], 20 * tools.repeat)?;
    table::start("One small shader, as a whole process", &["Measure", "glsl-opt", "Peer", "Of peer's"]);
    for (measure, ours, peer) in [
        ("CPU ms", ours.cpu * 1e3, peer.cpu * 1e3),
        ("Elapsed ms", ours.elapsed * 1e3, peer.elapsed * 1e3),
        ("Peak MiB", ours.peak, peer.peak),
    ] {
        table::row(&[&measure, &figure(ours), &figure(peer), &figure(ours / peer)]);
    }
    Ok(())
}

//! The two programs, and what a run of one uses.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

pub struct Tools {
    ours: PathBuf,
    peer: PathBuf,
    meter: PathBuf,
    pub repeat: u32,
}

#[derive(Clone, Copy)]
pub struct Usage {
    /// In seconds, user and system.
    pub cpu: f64,
    pub elapsed: f64,
    /// In MiB.
    pub peak: f64,
}

#[derive(Clone, Copy)]
pub enum Tool<'a> {
    /// With these options besides `--closed`.
    Ours(&'a str),
    /// With these options alone, so that it keeps what a host could still define.
    OursOpen(&'a str),
    Peer,
}

impl Tools {
    pub fn new(ours: &Path, repeat: u32) -> Result<Tools> {
        let ours = ours.canonicalize().with_context(|| format!("cannot find {}", ours.display()))?;
        let own = std::env::current_exe()?;
        Ok(Tools { ours, peer: own.with_file_name("glslopt-peer"), meter: own.with_file_name("usage"), repeat })
    }

    /// The folder with the outputs of one run, and what it used.
    pub fn run(&self, tool: Tool, inputs: &[PathBuf]) -> Result<(TempDir, Usage)> {
        let out = tempfile::tempdir()?;
        let mut command = Command::new(&self.meter);
        match tool {
            Tool::Ours(options) => command.arg(&self.ours).args(options.split(' ')).args(["--closed", "--out-dir"]),
            Tool::OursOpen(options) => command.arg(&self.ours).args(options.split(' ')).arg("--out-dir"),
            Tool::Peer => command.arg(&self.peer),
        };
        let output = command.arg(out.path()).args(inputs).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let figures =
            String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let [cpu, elapsed, peak] = figures[..] else { bail!("{} printed {figures:?}", self.meter.display()) };
        Ok((out, Usage { cpu, elapsed, peak: peak / f64::from(1 << 20) }))
    }

    /// What a mean invocation of `source` and of `output` executes, on the same inputs.
    pub fn operations(&self, source: &Path, output: &str) -> Result<[f64; 2]> {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(output.as_bytes())?;
        // The peer takes a source without `#version` as ES 1.00, and spells out the default precisions.
        let options = ["verify", "--closed", "--fast-math", "--stats", "--runs", "32", "--glsl-version", "100"];
        let report = Command::new(&self.ours).args(options).arg(source).arg(file.path()).output()?.stderr;
        match String::from_utf8_lossy(&report).split_whitespace().collect::<Vec<_>>()[..] {
            [.., before, "->", after, "operations", "executed"] => Ok([before.parse()?, after.parse()?]),
            _ => bail!("{} did not run", source.display()),
        }
    }

    /// The least that each tool uses in `rounds` runs. They take turns, so that a busy spell hits all alike.
    pub fn best<const N: usize>(&self, tools: [Tool; N], inputs: &[PathBuf], rounds: u32) -> Result<[Usage; N]> {
        let mut best = [Usage { cpu: f64::MAX, elapsed: f64::MAX, peak: f64::MAX }; N];
        for _ in 0..rounds {
            for (tool, best) in tools.iter().zip(&mut best) {
                let Usage { cpu, elapsed, peak } = self.run(*tool, inputs)?.1;
                *best = Usage { cpu: cpu.min(best.cpu), elapsed: elapsed.min(best.elapsed), peak: peak.min(best.peak) };
            }
        }
        Ok(best)
    }
}

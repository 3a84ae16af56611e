//! Measures glsl-opt beside glsl-optimizer, and prints tables in Markdown.

mod driver;
mod folder;
mod operations;
mod scaling;
mod speed;
mod table;
mod tools;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use folder::Folder;
use tools::Tools;

/// Measures glsl-opt beside glsl-optimizer, on the complete vertex and fragment shaders that both accept
#[derive(Parser)]
#[command(name = "bench/run")]
struct Args {
    /// Folders of shaders
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Print only these tables (comma-separated)
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// How often to repeat each measurement; the best counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// List this many shaders of each folder on which the peer's output executes fewer operations
    #[arg(long, value_name = "N", default_value_t = 0)]
    losses: usize,
    /// The glsl-opt program to measure
    #[arg(long)]
    program: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Throughput,
    Start,
    Operations,
    Mesa,
    Statements,
    Threads,
    Files,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let tools = Tools::new(&args.program, args.repeat)?;
    let folders = args.folders.iter().map(|path| Folder::prepare(path, &tools)).collect::<Result<Vec<_>>>()?;
    for part in if args.only.is_empty() { Part::value_variants() } else { &args.only } {
        match part {
            Part::Throughput => speed::throughput(&folders, &tools),
            Part::Start => speed::cold_start(&tools),
            Part::Operations => operations::executed(&folders, &tools, args.losses),
            Part::Mesa => driver::mesa(&folders, &tools),
            Part::Statements => scaling::statements(&tools),
            Part::Threads => scaling::threads(&folders, &tools),
            Part::Files => scaling::files(&folders, &tools),
        }?;
    }
    Ok(())
}

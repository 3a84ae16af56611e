//! `glsl-opt verify A B`.

use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::args::SourceArgs;
use super::host::Console;
use super::inputs::Input;
use super::threads::isolated;
use super::{Host, Status};
use crate::job::Job;
use crate::{Error, Options, Stage, Verdict};

#[derive(Args)]
pub(super) struct VerifyArgs {
    /// The original shader, or - for standard input
    #[arg(value_name = "A")]
    original: PathBuf,
    /// The shader that should behave as A does, or - for standard input
    #[arg(value_name = "B")]
    optimized: PathBuf,
    /// Allow the differences that rounding can cause
    #[arg(long)]
    fast_math: bool,
    /// How many sets of inputs to try; slow shaders get fewer
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_VERIFY_RUNS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Report the operations that a mean invocation of each shader executed
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    source: SourceArgs,
}

pub(super) fn run(args: &VerifyArgs, matches: &ArgMatches, host: &dyn Host) -> Result<Status, Error> {
    let [original, optimized] = [&args.original, &args.optimized].map(|path| Input::named(path));
    if original.is_stdin() && optimized.is_stdin() {
        return Err(Error::bad_option("only one of the two shaders can come from standard input"));
    }
    let options = args.source.options(matches, host)?;
    let stage = options.stage.or(Stage::from_path(&*original.name())).or(Stage::from_path(&*optimized.name()));
    let options = Options { stage, fast_math: args.fast_math, verify_runs: args.runs, ..options };
    let (source, text) = (original.read(host)?, optimized.read(host)?);
    let job = Job { name: &original.name(), source: &source, options: &options, files: host };
    let found = isolated(job.name, || job.verify_file(&optimized.name(), &text))?;
    Console(host).print(&format!("{found}\n"))?;
    if let Some([before, after]) = found.operations.filter(|_| args.stats) {
        host.write_stderr(&format!("{before:.2} -> {after:.2} operations executed\n"));
    }
    Ok(match found.verdict {
        Verdict::Same => Status::Success,
        Verdict::Different(_) => Status::Failure,
        Verdict::NotChecked(_) => Status::NotChecked,
    })
}

//! `glsl-opt corpus DIR...`: optimizes and verifies a collection, and compares it with its baseline.

mod baseline;
mod html;
mod json;
mod row;
mod summary;
mod table;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::{OptimizeArgs, SourceArgs};
use super::guard::{Guard, Planned};
use super::host::Console;
use super::inputs::{self, Input};
use super::threads::for_each_in_order;
use super::{Host, Status};
use crate::{Diagnostic, Error, Options, Severity};
use baseline::Baseline;
use row::{Examiner, Row};
use summary::Summary;

#[derive(Args)]
pub(super) struct CorpusArgs {
    /// Folders of shaders; each has its own baseline
    #[arg(value_name = "DIR", required = true, value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,
    /// Record the results as the baseline for later runs
    #[arg(long)]
    bless: bool,
    /// Where the baseline of a single folder lies [default: DIR/glsl-opt-baseline.json]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Write a page with a chart, and each shader's diff and pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    optimize: OptimizeArgs,
    #[command(flatten)]
    source: SourceArgs,
}

/// One folder of the command line.
struct Collection<'a> {
    folder: &'a Path,
    inputs: Vec<Input<'a>>,
    baseline_path: PathBuf,
    baseline: Option<Baseline>,
}

/// All that a run found.
struct Report {
    /// The options that matter most, as they are typed.
    options: String,
    rows: Vec<Row>,
    /// The shaders that are in a baseline, and no longer in its folder.
    removed: Vec<String>,
    summary: Summary,
}

pub(super) fn run(args: &CorpusArgs, matches: &ArgMatches, host: &Guard) -> Result<Status, Error> {
    if args.baseline.is_some() && args.folders.len() > 1 {
        return Err(Error::bad_option("--baseline is for a single folder"));
    }
    let options = args.optimize.apply_to(args.source.options(matches, host)?)?;
    let collections = args.folders.iter().map(|folder| Collection::open(folder, args, host));
    let collections = collections.collect::<Result<Vec<_>, _>>()?;
    let plan = plan(args, &collections, host);
    host.check(&plan)?;
    let examiner = Examiner { options: &options, host, blesses: args.bless, illustrates: args.html.is_some() };
    let rows = examine_all(&collections, &examiner, args.jobs);
    host.check(&plan)?;
    let removed = collections.iter().flat_map(Collection::removed).collect();
    let report = Report { options: describe(&options), summary: Summary::of(&rows), rows, removed };

    let console = Console(host);
    report.rows.iter().for_each(|row| console.report(&row.complaints()));
    console.print(&if args.json { json::document(&report) } else { table::text(&report) })?;
    if let Some(path) = &args.html {
        console.write_file(path, &html::page(&report))?;
    }
    let mut rows = report.rows.iter();
    for collection in &collections {
        if args.bless {
            collection.bless(rows.by_ref().take(collection.inputs.len()), &report.options, console)?;
        } else {
            console.report(collection.other_options(&report.options).as_slice());
        }
    }
    Ok(conclude(&report.summary, args.bless, console))
}

/// The files that the run writes. All that it reads is protected from them.
fn plan(args: &CorpusArgs, collections: &[Collection], guard: &Guard) -> Vec<Planned> {
    let mut plan = vec![Planned::standard_output()];
    plan.extend(args.html.iter().map(|path| Planned::new("--html", path)));
    for Collection { folder, inputs, baseline_path, .. } in collections {
        inputs.iter().for_each(|input| guard.protect(&input.path));
        match args.bless {
            true => plan.push(Planned::new(format!("the baseline of {}", folder.display()), baseline_path)),
            false => guard.protect(baseline_path),
        }
    }
    plan
}

fn examine_all(collections: &[Collection], examiner: &Examiner, jobs: Option<NonZeroUsize>) -> Vec<Row> {
    let tasks = collections.iter().flat_map(|found| found.inputs.iter().map(|input| (input, found.baseline.as_ref())));
    let tasks: Vec<_> = tasks.collect();
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {wide_msg}").expect("the template is well formed");
    // It draws only on a terminal.
    let progress = ProgressBar::new(tasks.len() as u64).with_style(style);
    let mut rows = Vec::with_capacity(tasks.len());
    let work = |(input, baseline): &(&Input, Option<&Baseline>)| {
        progress.set_message(table::printable(&input.name()));
        let row = examiner.examine(input, *baseline);
        progress.inc(1);
        row
    };
    for_each_in_order(&tasks, jobs, work, |_, row| rows.push(row));
    progress.finish_and_clear();
    rows
}

fn conclude(summary: &Summary, blessed: bool, console: Console) -> Status {
    let regressed = summary.larger > 0 && !blessed;
    if regressed {
        let message = format!("{} larger than in the baseline; if that is meant, run with --bless", summary.larger);
        console.report(&[Diagnostic::new(Severity::Error, message)]);
    }
    if regressed || summary.wrong + summary.refused > 0 { Status::Failure } else { Status::Success }
}

fn describe(options: &Options) -> String {
    let flags = [
        Some(format!("-O{}", options.level)),
        options.closed.then(|| "--closed".into()),
        options.fast_math.then(|| "--fast-math".into()),
        options.target.map(|target| format!("--target {target}")),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl<'a> Collection<'a> {
    fn open(folder: &'a PathBuf, args: &CorpusArgs, host: &dyn Host) -> Result<Self, Error> {
        let mut found = inputs::find(std::slice::from_ref(folder), None, host);
        if !found.has_folders {
            return Err(Error::bad_option(format!("{} is not a folder", folder.display())));
        }
        if let Some(error) = found.errors.pop() {
            return Err(error);
        }
        let baseline_path = args.baseline.clone().unwrap_or_else(|| folder.join(baseline::FILE_NAME));
        let baseline = Baseline::read(&baseline_path)?;
        if baseline.is_none() && args.baseline.is_some() && !args.bless {
            return Err(Error::bad_option(format!("there is no {}; --bless makes it", baseline_path.display())));
        }
        Ok(Self { folder, inputs: found.inputs, baseline_path, baseline })
    }

    fn removed(&self) -> Vec<String> {
        let present: std::collections::HashSet<String> = self.inputs.iter().map(Input::portable_name).collect();
        let recorded = self.baseline.iter().flat_map(|baseline| baseline.shaders.keys());
        recorded.filter(|&key| !present.contains(key)).map(|key| self.folder.join(key).display().to_string()).collect()
    }

    /// A shader that failed keeps its old record, so that no wrong output is ever blessed.
    fn bless<'r>(&self, rows: impl Iterator<Item = &'r Row>, options: &str, console: Console) -> Result<(), Error> {
        let records = rows.zip(&self.inputs).filter_map(|(row, input)| {
            let key = input.portable_name();
            let record = row.record().or_else(|| self.baseline.as_ref()?.shaders.get(&key))?.clone();
            Some((key, record))
        });
        console.write_file(&self.baseline_path, &Baseline::new(options, records.collect()).to_json())?;
        console.0.write_stderr(&format!("recorded {}\n", self.baseline_path.display()));
        Ok(())
    }

    fn other_options(&self, options: &str) -> Option<Diagnostic> {
        let recorded = &self.baseline.as_ref().filter(|baseline| baseline.options != options)?.options;
        let message = format!("{} was recorded with {recorded}, not {options}", self.baseline_path.display());
        Some(Diagnostic::new(Severity::Warning, message))
    }
}

//! The main command: optimizes each input and delivers the results.

use std::path::PathBuf;

use super::args::{Cli, Emit};
use super::destination::Destination;
use super::host::Console;
use super::inputs::{self, Input};
use super::threads::{for_each_in_order, isolated};
use super::{Host, Status, depfile, inspect};
use crate::job::Job;
use crate::{Error, Options, Output};

pub(super) fn run(cli: &Cli, options: &Options, host: &dyn Host) -> Result<Status, Error> {
    let found = inputs::find(&cli.inputs, cli.output.out_dir.as_deref(), host);
    let batch = Batch { cli, options, host, destination: Destination::new(&cli.output, &found, host)? };
    let mut tally = Tally::default();
    found.errors.iter().for_each(|error| tally.fail(error, host));
    for_each_in_order(
        &found.inputs,
        cli.output.jobs,
        |input| isolated(&input.name(), || batch.process(input)),
        |input, result| match result.and_then(|done| batch.record(input, done, &mut tally)) {
            Ok(()) => {}
            Err(error) => tally.fail(&error, host),
        },
    );
    batch.finish(tally)
}

struct Batch<'a> {
    cli: &'a Cli,
    options: &'a Options,
    host: &'a dyn Host,
    destination: Destination<'a>,
}

/// One input's result.
struct Done {
    output: Output,
    diff: Option<String>,
}

/// What is gathered from all inputs.
#[derive(Default)]
struct Tally {
    status: Status,
    totals: inspect::Totals,
    /// The names and texts for a single destination, and the files that they came from.
    shaders: Vec<(String, String)>,
    dependencies: Vec<PathBuf>,
    /// The rules for the files of an output folder.
    rules: String,
}

impl Tally {
    fn fail(&mut self, error: &Error, host: &dyn Host) {
        self.status = self.status.max(Console(host).fail(error));
    }
}

impl Batch<'_> {
    /// The part that runs in parallel.
    fn process(&self, input: &Input) -> Result<Done, Error> {
        let args = &self.cli.output;
        let source = input.read(self.host)?;
        let job = Job { name: &input.name(), source: &source, options: self.options, files: self.host };
        let mut output = job.optimize()?;
        let diff = args.diff.then(|| inspect::diff(&job, &output)).transpose()?;
        match args.emit {
            Emit::Glsl => {}
            Emit::Ir => output.code = inspect::ir(&job)?,
        }
        if let Destination::Folder(folder) = &self.destination {
            let text = args.format.wrap(&[(input.portable_name(), std::mem::take(&mut output.code))]);
            Console(self.host).write_file(&folder.path_of(input), &text)?;
        }
        Ok(Done { output, diff })
    }

    /// The part that runs in the order of the inputs.
    fn record(&self, input: &Input, Done { output, diff }: Done, tally: &mut Tally) -> Result<(), Error> {
        let console = Console(self.host);
        console.report(&output.warnings);
        if self.cli.output.stats {
            self.host.write_stderr(&inspect::stats_line(&input.name(), &output.stats));
            tally.totals.add(&output.stats);
        }
        let source = (!input.is_stdin()).then(|| input.path.clone());
        let dependencies = source.into_iter().chain(output.included).chain(self.cli.source.prelude.clone());
        match &self.destination {
            Destination::Single(_) => {
                tally.shaders.push((input.portable_name(), output.code));
                tally.dependencies.extend(dependencies);
            }
            Destination::Folder(folder) if self.cli.output.depfile.is_some() => {
                tally.rules += &depfile::rule(&folder.path_of(input), dependencies);
            }
            _ => {}
        }
        diff.map_or(Ok(()), |diff| console.print(&diff))
    }

    fn finish(&self, mut tally: Tally) -> Result<Status, Error> {
        let console = Console(self.host);
        if let Some(line) = tally.totals.line() {
            self.host.write_stderr(&line);
        }
        if tally.status != Status::Success {
            return Ok(tally.status);
        }
        if let Destination::Single(path) = self.destination {
            let text = self.cli.output.format.wrap(&tally.shaders);
            match path {
                Some(path) => {
                    console.write_file(path, &text)?;
                    tally.rules = depfile::rule(path, tally.dependencies);
                }
                None => console.print(&text)?,
            }
        }
        if let Some(path) = &self.cli.output.depfile {
            console.write_file(path, &tally.rules)?;
        }
        Ok(Status::Success)
    }
}

//! The main command: optimizes each input and delivers the results.

use std::path::PathBuf;

use super::args::{Cli, Emit};
use super::destination::Destination;
use super::host::Console;
use super::inputs::{self, Found, Input};
use super::threads::{for_each_in_order, isolated};
use super::{Host, Status, depfile, inspect, programs};
use crate::job::Job;
use crate::stack::with_large_stack;
use crate::{Error, NameMap, Options, Output, reflect};

pub(super) fn run(cli: &Cli, options: &Options, host: &dyn Host) -> Result<Status, Error> {
    let found = inputs::find(&cli.inputs, cli.output.out_dir.as_deref(), host);
    let batch = Batch { cli, options, host, destination: Destination::new(&cli.output, &found, host)? };
    let mut tally = Tally::default();
    found.errors.iter().for_each(|error| tally.fail(error, host));
    if options.link || options.rename_interface {
        batch.run_programs(&found, &mut tally)?;
    } else {
        for_each_in_order(
            &found.inputs,
            cli.output.jobs,
            |input| isolated(&input.name(), || batch.process(input)),
            |input, result| batch.settle(input, result, &mut tally),
        );
    }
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
            Emit::Ir => output.code = inspect::ir(&job)?,
            _ => output = self.emitted(input, output, &NameMap::default())?,
        }
        self.deliver(input, Done { output, diff })
    }

    /// The map is written before any shader that depends on it.
    fn run_programs(&self, found: &Found, tally: &mut Tally) -> Result<(), Error> {
        let path = self.cli.program.name_map.as_deref();
        let stored = path.map(|path| programs::read_map(path, self.host)).transpose()?.flatten();
        let mut names = stored.clone().unwrap_or_default();
        let mut results = Vec::new();
        for inputs in programs::group(found) {
            // Nothing outside a program sees the names between its stages.
            if path.is_none() && !self.options.rename_interface {
                names = NameMap::default();
            }
            match programs::optimize(&inputs, self.options, &mut names, self.host) {
                Ok(outputs) => results.extend(
                    inputs.into_iter().zip(outputs).map(|(input, output)| (input, self.emitted(input, output, &names))),
                ),
                Err(error) => tally.fail(&error, self.host),
            }
        }
        let writes_shaders = tally.status == Status::Success
            || matches!(self.destination, Destination::Folder(_)) && !results.is_empty();
        if let Some(path) = path.filter(|_| writes_shaders && stored.as_ref() != Some(&names)) {
            Console(self.host).write_file(path, &names.to_json())?;
        }
        for (input, result) in results {
            self.settle(input, result.and_then(|output| self.deliver(input, Done { output, diff: None })), tally);
        }
        Ok(())
    }

    /// Replaces the code by what `--emit` asks to know about it.
    fn emitted(&self, input: &Input, mut output: Output, names: &NameMap) -> Result<Output, Error> {
        let job = Job { name: &input.name(), source: &output.code, options: self.options, files: self.host };
        output.code = match self.cli.output.emit {
            Emit::Glsl => return Ok(output),
            Emit::Ir => with_large_stack(|| job.parse().map(|parsed| glsl_opt_ir::dump(&parsed.value)))?,
            Emit::Reflection => reflect(job.name, job.source, job.options, names, job.files)?,
        };
        Ok(output)
    }

    fn deliver(&self, input: &Input, mut done: Done) -> Result<Done, Error> {
        if let Destination::Folder(folder) = &self.destination {
            let text = self.cli.output.format.wrap(&[(input.portable_name(), std::mem::take(&mut done.output.code))]);
            Console(self.host).write_file(&folder.path_of(input), &text)?;
        }
        Ok(done)
    }

    /// The part that runs in the order of the inputs.
    fn settle(&self, input: &Input, result: Result<Done, Error>, tally: &mut Tally) {
        if let Err(error) = result.and_then(|done| self.record(input, done, tally)) {
            tally.fail(&error, self.host);
        }
    }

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

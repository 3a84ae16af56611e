//! The main command: optimizes each input and delivers the results.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::args::{BatchArgs, Emit};
use super::depfile::Depfile;
use super::destination::Destination;
use super::guard::{Guard, Planned, may_name_one_file};
use super::host::{Console, Host};
use super::inputs::{self, Found, Input};
use super::inspect;
use super::map_file::MapFile;
use super::programs::Programs;
use super::sets::Set;
use super::status::Status;
use super::threads::{for_each_in_order, isolated};
use crate::job::Job;
use crate::job::stack::with_large_stack;
use crate::{Diagnostic, Error, Level, NameMap, Options, Output, reflect};

/// Nothing is written until every input has been read, since one of them may include the file of another's output.
pub(super) fn run(args: &BatchArgs, options: &Options, host: &Guard) -> Result<Status, Error> {
    let found = inputs::find(&args.inputs, args.output.out_dir.as_deref(), host);
    let destination = Destination::new(&args.output, &found)?;
    let mut plan = destination.plan(&found.inputs);
    plan.extend(args.output.depfile.iter().map(|path| Planned::new("--depfile", path)));
    plan.extend(args.program.name_map.iter().map(|path| Planned::new("--name-map", path)));
    found.inputs.iter().filter(|input| !input.is_stdin()).for_each(|input| host.protect(&input.path));
    host.check(&plan)?;

    let batch = Batch { args, options, host, destination };
    let mut tally = Tally::default();
    found.errors.iter().for_each(|error| tally.fail(error, host));
    found.passed_over().inspect(|line| host.write_stderr(line));
    if options.link || options.rename_interface {
        batch.run_programs(&found, &plan, &mut tally)?;
    } else if options.level == Level::Oz {
        Set { options, host, threads: args.output.jobs }.optimize(
            &found.inputs,
            |input, job, output| batch.complete(input, job, output),
            |input, result| batch.settle(input, result, &mut tally),
        );
        host.check(&plan)?;
    } else {
        for_each_in_order(
            &found.inputs,
            args.output.jobs,
            |input| isolated(&input.name(), || batch.process(input)),
            |input, result| batch.settle(input, result, &mut tally),
        );
        host.check(&plan)?;
    }
    batch.finish(tally)
}

struct Batch<'a> {
    args: &'a BatchArgs,
    options: &'a Options,
    host: &'a Guard<'a>,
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
    /// The warnings about `--keep` and `--set` that every input so far has drawn.
    unmatched: Option<Vec<Diagnostic>>,
    /// The names and texts for a single destination, and the files that they came from.
    shaders: Vec<(String, String)>,
    dependencies: Vec<PathBuf>,
    /// The paths and texts for an output folder.
    files: Vec<(PathBuf, String)>,
    depfile: Depfile,
}

impl Tally {
    fn fail(&mut self, error: &Error, host: &dyn Host) {
        self.status = self.status.max(Console(host).fail(error));
    }
}

impl Batch<'_> {
    /// The part that runs in parallel.
    fn process(&self, input: &Input) -> Result<Done, Error> {
        let source = input.read(self.host)?;
        let job = Job { name: &input.name(), source: &source, options: self.options, files: self.host };
        self.complete(input, &job, job.optimize()?)
    }

    fn complete(&self, input: &Input, job: &Job, mut output: Output) -> Result<Done, Error> {
        let args = &self.args.output;
        let diff = args.diff.then(|| inspect::diff(job, &output)).transpose()?;
        match args.emit {
            Emit::Ir => output.code = inspect::ir(job)?,
            _ => output = self.emitted(input, output, &NameMap::default())?,
        }
        Ok(Done { output, diff })
    }

    /// The map is written before any shader that depends on it.
    fn run_programs(&self, found: &Found, plan: &[Planned], tally: &mut Tally) -> Result<(), Error> {
        let file = self.args.program.name_map.as_deref().map(|path| MapFile { path, guard: self.host });
        let stored = file.as_ref().map(MapFile::read).transpose()?;
        let programs = Programs::optimize(found, self.options, self.host, self.args.output.jobs);
        programs.errors.iter().for_each(|error| tally.fail(error, self.host));
        self.host.check(plan)?;
        let writes_shaders = !programs.is_empty()
            && (tally.status == Status::Success || matches!(self.destination, Destination::Folder(_)));
        let shared = match file {
            Some(file) if writes_shaders => Some(file.update(|names| programs.give_names(names))?),
            // Nothing outside a program sees the names between its stages.
            None if !self.options.rename_interface => None,
            _ => {
                let mut names = stored.flatten().unwrap_or_default();
                let verdicts = programs.give_names(&mut names);
                Some((names, verdicts))
            }
        };
        programs.finish(
            shared,
            |input, output, names| self.emitted(input, output, names),
            |input, result| self.settle(input, result.map(|output| Done { output, diff: None }), tally),
        );
        Ok(())
    }

    /// Replaces the code by what `--emit` asks to know about it.
    fn emitted(&self, input: &Input, mut output: Output, names: &NameMap) -> Result<Output, Error> {
        let job = Job { name: &input.name(), source: &output.code, options: self.options, files: self.host };
        output.code = match self.args.output.emit {
            Emit::Glsl => return Ok(output),
            Emit::Ir => with_large_stack(|| job.parse().map(|parsed| glsl_opt_ir::dump(&parsed.value)))?,
            Emit::Reflection => reflect(job.name, job.source, job.options, names, job.files)?.to_json(),
        };
        Ok(output)
    }

    /// The part that runs in the order of the inputs.
    fn settle(&self, input: &Input, result: Result<Done, Error>, tally: &mut Tally) {
        if let Err(error) = result.and_then(|done| self.record(input, done, tally)) {
            tally.fail(&error, self.host);
        }
    }

    fn record(&self, input: &Input, Done { output, diff }: Done, tally: &mut Tally) -> Result<(), Error> {
        let console = Console(self.host);
        let (unmatched, warnings): (Vec<_>, Vec<_>) =
            output.warnings.into_iter().partition(|warning| warning.is_unmatched_keep() || warning.sets_nothing());
        console.report(&warnings);
        tally.unmatched.get_or_insert_with(|| unmatched.clone()).retain(|warning| unmatched.contains(warning));
        if self.args.output.stats {
            self.host.write_stderr(&inspect::stats_line(&input.name(), &output.stats));
            tally.totals.add(&output.stats);
        }
        let source = (!input.is_stdin()).then(|| input.path.clone());
        let dependencies = source.into_iter().chain(output.included).chain(self.args.source.prelude.clone());
        match &self.destination {
            Destination::Single(_) => {
                tally.shaders.push((input.portable_name(), output.code));
                tally.dependencies.extend(dependencies);
            }
            Destination::Folder(folder) => {
                let (path, args) = (folder.path_of(input), &self.args.output);
                if args.depfile.is_some() {
                    tally.depfile.add(&path, dependencies)?;
                }
                let text = args.format.wrap(&[(input.portable_name(), output.code)], args.symbol.as_deref());
                tally.files.push((path, text));
            }
            Destination::Nowhere => {}
        }
        diff.map_or(Ok(()), |diff| console.print(&diff))
    }

    fn finish(&self, mut tally: Tally) -> Result<Status, Error> {
        let (console, args) = (Console(self.host), &self.args.output);
        let files = std::mem::take(&mut tally.files);
        // The guard must know a file before it is asked about another name for it, as a link may be for a new file.
        let mut paths = files.iter().map(|(path, _)| &**path);
        let one = Some(NonZeroUsize::MIN);
        let is_serial =
            args.jobs == one || may_name_one_file(paths.clone()) || paths.any(|path| self.host.is_link(path));
        let threads = if is_serial { one } else { args.jobs };
        for_each_in_order(
            &files,
            threads,
            |(path, text)| console.write_file(path, text),
            |_, result| result.unwrap_or_else(|error| tally.fail(&error, self.host)),
        );
        if let Some(line) = tally.totals.line() {
            self.host.write_stderr(&line);
        }
        if tally.status != Status::Success {
            return Ok(tally.status);
        }
        console.report(&tally.unmatched.unwrap_or_default());
        if let Destination::Single(path) = self.destination {
            let text = args.format.wrap(&tally.shaders, args.symbol.as_deref());
            if let Some(path) = path.filter(|_| args.depfile.is_some()) {
                tally.depfile.add(path, tally.dependencies)?;
            }
            path.map_or_else(|| console.print(&text), |path| console.write_file(path, &text))?;
        }
        if let Some(path) = &args.depfile {
            console.write_file(path, &tally.depfile.text())?;
        }
        Ok(Status::Success)
    }
}

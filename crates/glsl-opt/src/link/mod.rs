//! Whole programs: what passes between their stages, and the names that the host sees.

mod interface;
mod name_map;
mod reflection;
mod rename;
mod varyings;

use glsl_opt_ir::{Module, Stage};
use glsl_opt_verify::{Constants, Naming};

pub use name_map::NameMap;
pub use reflection::reflect;

use crate::job::{Job, Read};
use crate::stack::with_large_stack;
use crate::{Cost, Diagnostic, Error, ErrorKind, Files, Options, Output, Severity, passes};

/// Optimizes the stages of one program together, as [`Options::link`] and [`Options::rename_interface`] ask.
///
/// Each shader is a name and a source, as for [`optimize_with`](crate::optimize_with); the outputs come in their order.
/// New names are taken from `names` or added to it. An error leaves it as it was.
///
/// ```
/// use glsl_opt::{Disk, NameMap, Options, optimize_program};
///
/// let vertex = "attribute vec4 position; varying vec2 unread;
///     void main() { unread = position.xy; gl_Position = position; }";
/// let fragment = "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }";
///
/// let (mut options, mut names) = (Options::default(), NameMap::default());
/// (options.link, options.rename_interface) = (true, true);
/// let outputs = optimize_program(&[("a.vert", vertex), ("a.frag", fragment)], &options, &mut names, &Disk)?;
///
/// assert!(!outputs[0].code.contains("varying"));
/// assert_eq!(names.get("tint").map(str::len), Some(1));
/// # Ok::<(), glsl_opt::Error>(())
/// ```
pub fn optimize_program(
    shaders: &[(&str, &str)],
    options: &Options,
    names: &mut NameMap,
    files: &dyn Files,
) -> Result<Vec<Output>, Error> {
    with_large_stack(|| {
        let mut units = parse_all(shaders.iter().map(|&(name, source)| Job { name, source, options, files }))?;
        if options.link {
            put_in_pipeline_order(&mut units)?;
            if let [only] = &mut units[..]
                && matches!(only.stage(), Some(Stage::Vertex | Stage::Fragment))
            {
                only.warn("its program has no other stage to link with");
            }
        }
        for unit in units.iter_mut().filter(|unit| !interface::is_in_sight(unit.module())) {
            unit.warn("text that is not in sight may use its interface, so the program's interface stays as it is");
        }
        let is_in_sight = units.iter().all(|unit| interface::is_in_sight(unit.module()));
        let is_linked = options.link && is_in_sight;
        match is_linked {
            true => optimize_linked(&mut units),
            false => units.iter_mut().for_each(Unit::run_passes),
        }
        let mut extended = names.clone();
        let used = if is_in_sight { rename::apply(&mut units, options, &mut extended)? } else { NameMap::default() };
        let outputs = finish(units, &used, is_linked)?;
        *names = extended;
        Ok(outputs)
    })
}

/// One shader of a program.
struct Unit<'a> {
    /// Its place among the caller's shaders.
    index: usize,
    job: Job<'a>,
    parsed: Read<Module>,
    input_cost: Cost,
    /// The source names of each constant output of the stage before, and of the input that it replaced.
    constant_inputs: Vec<(String, String)>,
}

impl Unit<'_> {
    fn module(&self) -> &Module {
        &self.parsed.value
    }

    fn stage(&self) -> Option<Stage> {
        self.module().target.stage
    }

    fn run_passes(&mut self) {
        self.job.run_passes(&mut self.parsed.value);
    }

    fn warn(&mut self, message: &str) {
        self.parsed.warnings.push(Diagnostic::new(Severity::Warning, format!("{}: {message}", self.job.name)));
    }
}

/// Reports the faults of all shaders, not only those of the first.
fn parse_all<'a>(jobs: impl Iterator<Item = Job<'a>>) -> Result<Vec<Unit<'a>>, Error> {
    let (mut units, mut failure) = (Vec::new(), None::<Error>);
    for (index, job) in jobs.enumerate() {
        match (job.parse(), &mut failure) {
            (Ok(parsed), _) => units.push(Unit {
                index,
                job,
                input_cost: passes::cost(&parsed.value),
                parsed,
                constant_inputs: Vec::new(),
            }),
            (Err(error), _) if error.kind == ErrorKind::Options => return Err(error),
            (Err(error), Some(first)) => first.diagnostics.extend(error.diagnostics),
            (Err(error), None) => failure = Some(error),
        }
    }
    failure.map_or(Ok(units), Err)
}

fn put_in_pipeline_order(units: &mut [Unit]) -> Result<(), Error> {
    if let Some(unit) = units.iter().find(|unit| unit.stage().is_none()) {
        return Err(Error::bad_option(format!("cannot link {}: nothing says which stage it is", unit.job.name)));
    }
    units.sort_by_key(|unit| unit.stage().map(|stage| (stage == Stage::Fragment, stage as u8)));
    match units.windows(2).find(|pair| pair[0].stage() == pair[1].stage()) {
        Some([a, b]) => {
            Err(Error::bad_option(format!("cannot link {} and {}: they are the same stage", a.job.name, b.job.name)))
        }
        _ => Ok(()),
    }
}

/// Whether the outputs of `producer` are the inputs of `consumer`.
fn feeds(producer: &Unit, consumer: &Unit) -> bool {
    use Stage::*;
    matches!(
        producer.stage().zip(consumer.stage()),
        Some(
            (Vertex, TessellationControl)
                | (Vertex | TessellationControl, TessellationEvaluation)
                | (Vertex | TessellationEvaluation, Geometry)
                | (Vertex | TessellationEvaluation | Geometry | Mesh, Fragment)
        )
    )
}

/// Goes from the last stage to the first, since an input that one stops reading frees an output of the one before.
fn optimize_linked(units: &mut [Unit]) {
    for end in (0..units.len()).rev() {
        let (earlier, consumer) = units.split_at_mut(end);
        let consumer = &mut consumer[0];
        let Some(producer) = earlier.last_mut().filter(|producer| feeds(producer, consumer)) else {
            consumer.run_passes();
            continue;
        };
        if consumer.stage() == Some(Stage::Fragment) {
            let mut folded = producer.module().clone();
            passes::run(&mut folded, producer.job.options);
            consumer.constant_inputs = varyings::pass_constants(&folded, &mut consumer.parsed.value);
        }
        consumer.run_passes();
        if let Some(fault) = varyings::mismatch(producer.module(), consumer.module()) {
            consumer.warn(&format!("it will not link to {}: {fault}", producer.job.name));
        }
        varyings::drop_unread(&mut producer.parsed.value, &mut consumer.parsed.value);
    }
}

/// Prints the units, and checks each with the constants that the one before passes it.
fn finish(units: Vec<Unit>, names: &NameMap, is_linked: bool) -> Result<Vec<Output>, Error> {
    let has_next: Vec<bool> = units.windows(2).map(|pair| is_linked && feeds(&pair[0], &pair[1])).collect();
    let (mut outputs, mut constants) = (Vec::new(), None::<Constants>);
    for (position, Unit { index, job, parsed, input_cost, constant_inputs }) in units.into_iter().enumerate() {
        let (code, output_cost) = (job.print(&parsed.value), passes::cost(&parsed.value));
        let mut output = job.output(parsed.with_value(code), Some(input_cost), Some(output_cost));
        if job.options.verify {
            let originals = names.originals().map(|(new, old)| (new.into(), old.into())).collect();
            let naming = Naming { originals, has_next_stage: has_next.get(position) == Some(&true) };
            let passed = match &mut constants {
                Some(known) => {
                    let value = |(from, to): (String, String)| Some((to, known.get(&from)?.clone()));
                    Some(constant_inputs.into_iter().filter_map(value).collect())
                }
                None => constant_inputs.is_empty().then(Constants::default),
            };
            (output, constants) = job.verified_as_stage(output, naming, passed)?;
        }
        outputs.push((index, output));
    }
    outputs.sort_by_key(|(index, _)| *index);
    Ok(outputs.into_iter().map(|(_, output)| output).collect())
}

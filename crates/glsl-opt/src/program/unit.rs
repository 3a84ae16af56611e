//! One shader of a program, and its place among the others.

use glsl_opt_ir::{Module, Stage};
use glsl_opt_passes::link::interface;

use crate::job::{Job, Read, passes};
use crate::{Cost, Diagnostic, Error, ErrorKind, Files, Options, Output, Severity};

pub(super) struct Unit {
    /// Its place among the caller's shaders.
    pub index: usize,
    pub name: String,
    pub source: String,
    pub parsed: Read<Module>,
    pub input_cost: Cost,
    /// The source names of each constant output of the stage before, and of the input that it replaced.
    pub constant_inputs: Vec<(String, String)>,
    /// The next unit takes its outputs, and nothing else does.
    pub is_linked_to_next: bool,
    /// No host completes it, or reads more than its GLSL.
    pub is_in_sight: bool,
}

impl Unit {
    pub fn module(&self) -> &Module {
        &self.parsed.value
    }

    pub fn stage(&self) -> Option<Stage> {
        self.module().target.stage
    }

    pub fn run_passes(&mut self, options: &Options, files: &dyn Files) {
        Job { name: &self.name, source: &self.source, options, files }.run_passes(&mut self.parsed.value);
    }

    /// What it gives outside a program, for when its interface has to stay.
    pub fn optimize_alone(&self, options: &Options, files: &dyn Files) -> Result<Output, Error> {
        let mut output = Job { name: &self.name, source: &self.source, options, files }.optimize()?;
        if !self.is_in_sight && (options.link || options.rename_interface) {
            let message = "text that is not in sight may use its interface, so the program's interface stays as it is";
            output.warnings.push(self.warning(message));
        }
        Ok(output)
    }

    pub fn warn(&mut self, message: &str) {
        self.parsed.warnings.push(self.warning(message));
    }

    fn warning(&self, message: &str) -> Diagnostic {
        Diagnostic::new(Severity::Warning, format!("{}: {message}", self.name))
    }

    /// Whether its outputs are the inputs of `consumer`.
    pub fn feeds(&self, consumer: &Unit) -> bool {
        use Stage::*;
        matches!(
            self.stage().zip(consumer.stage()),
            Some(
                (Vertex, TessellationControl)
                    | (Vertex | TessellationControl, TessellationEvaluation)
                    | (Vertex | TessellationEvaluation, Geometry)
                    | (Vertex | TessellationEvaluation | Geometry | Mesh, Fragment)
            )
        )
    }
}

/// Reports the faults of all shaders, not only those of the first.
pub(super) fn parse_all(
    shaders: Vec<(String, String)>,
    options: &Options,
    files: &dyn Files,
) -> Result<Vec<Unit>, Error> {
    let (mut units, mut failure) = (Vec::new(), None::<Error>);
    for (index, (name, source)) in shaders.into_iter().enumerate() {
        let job = Job { name: &name, source: &source, options, files };
        let has_host = job.contained(|_| Ok(())).is_some();
        // A host's file may hold several shaders. Its real faults show when it is optimized.
        let unknown = || Read { value: Module::default(), warnings: Vec::new(), included: Vec::new() };
        match (job.parse().or_else(|error| has_host.then(unknown).ok_or(error)), &mut failure) {
            (Ok(parsed), _) => units.push(Unit {
                index,
                name,
                source,
                input_cost: passes::cost(&parsed.value),
                constant_inputs: Vec::new(),
                is_linked_to_next: false,
                is_in_sight: !has_host && interface::is_in_sight(&parsed.value),
                parsed,
            }),
            (Err(error), _) if error.kind == ErrorKind::Options => return Err(error),
            (Err(error), Some(first)) => first.diagnostics.extend(error.diagnostics),
            (Err(error), None) => failure = Some(error),
        }
    }
    failure.map_or(Ok(units), Err)
}

pub(super) fn put_in_pipeline_order(units: &mut [Unit]) -> Result<(), Error> {
    if let Some(unit) = units.iter().find(|unit| unit.stage().is_none()) {
        return Err(Error::bad_option(format!("cannot link {}: nothing says which stage it is", unit.name)));
    }
    units.sort_by_key(|unit| unit.stage().map(|stage| (stage == Stage::Fragment, stage as u8)));
    match units.windows(2).find(|pair| pair[0].stage() == pair[1].stage()) {
        Some([a, b]) => {
            Err(Error::bad_option(format!("cannot link {} and {}: they are the same stage", a.name, b.name)))
        }
        _ => Ok(()),
    }
}

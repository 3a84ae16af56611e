//! Sets of shaders that are compressed as one text, where the smallest shader is often not the smallest set.

mod choices;
mod measure;
mod search;

pub(crate) use choices::Shared;

use crate::job::Job;
use crate::{Error, Files, Options, Output};

/// About so many bytes are weighed at once, which bounds the memory. A longer set is taken in runs of this length.
pub(crate) const RUN_BYTES: usize = 4 << 20;

/// A shader for [`optimize_together`]: what [`optimize_with`](crate::optimize_with) takes.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    /// It appears in diagnostics, its extension gives the stage, and its folder is searched for includes first.
    pub name: &'a str,
    /// The GLSL text.
    pub source: &'a str,
    /// How to optimize this shader.
    pub options: &'a Options,
    /// Where its includes come from.
    pub files: &'a dyn Files,
}

/// Optimizes shaders that ship in one compressed file, in this order, and writes them so that the file is small.
///
/// Equal code gets equal names. At `-Os` and `-Oz` a shader may also keep its names, or its text,
/// if that compresses better, and `-Oz` tries many more choices. Each output is a whole shader that needs no other,
/// and a faulty shader does not stop the rest. `context` is the other text in the file, or empty.
///
/// ```
/// use glsl_opt::{Disk, Options, Shader, optimize_together};
///
/// let options = Options::default();
/// let shader = |name, source| Shader { name, source, options: &options, files: &Disk };
/// let shaders = [shader("red.frag", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }"), shader("bad.frag", "}")];
///
/// let results = optimize_together(&shaders, "");
/// assert!(results[0].is_ok() && results[1].is_err());
/// ```
pub fn optimize_together(shaders: &[Shader], context: &str) -> Vec<Result<Output, Error>> {
    let jobs: Vec<Job> = shaders.iter().map(Shader::job).collect();
    let mut results: Vec<_> =
        jobs.iter().map(|job| job.options.check_for_one_shader().and_then(|()| job.unverified())).collect();
    improve(&jobs, &mut results, context);
    jobs.iter().zip(results).map(|(job, result)| verified_if_asked(job, result?)).collect()
}

/// Options under which each shader that is printed follows the names of those before it, with no search.
#[cfg(feature = "cli")]
pub(crate) fn named_in_turn(options: &Options) -> Options {
    choices::Choices::default().applied_to(options, &Default::default())
}

pub(crate) fn verified_if_asked(job: &Job, output: Output) -> Result<Output, Error> {
    if job.options.verify { job.verified(output) } else { Ok(output) }
}

impl<'a> Shader<'a> {
    fn job(&self) -> Job<'a> {
        Job { name: self.name, source: self.source, options: self.options, files: self.files }
    }
}

/// Rewrites `results`, which the jobs gave alone, where the set then compresses better.
pub(crate) fn improve(jobs: &[Job], results: &mut [Result<Output, Error>], context: &str) {
    let outputs = jobs.iter().zip(results).filter_map(|(job, result)| Some((*job, result.as_mut().ok()?)));
    let mut members = outputs.filter(|(job, _)| !job.options.pretty).peekable();
    let context = &context.as_bytes()[context.len().saturating_sub(RUN_BYTES)..];
    while members.peek().is_some() {
        let mut bytes = 0;
        let run = std::iter::from_fn(|| {
            let member = (bytes < RUN_BYTES).then(|| members.next())??;
            bytes += member.1.code.len().max(member.0.source.len());
            Some(member)
        });
        let (jobs, outputs): (Vec<Job>, Vec<&mut Output>) = run.unzip();
        if jobs.len() > 1 || !context.is_empty() {
            search::rewrite(&jobs, outputs, context);
        }
    }
}

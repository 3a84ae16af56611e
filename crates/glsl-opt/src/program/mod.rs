//! Whole programs: what passes between their stages, and the names that the host sees.

mod name_map;
mod reflect;
mod reflection;
mod rename;
mod stages;
mod unit;

pub use name_map::NameMap;
pub use reflect::reflect;
pub use reflection::{Declaration, LayoutValue, Reflection};
pub(crate) use rename::give_names;
pub(crate) use stages::Program;

use crate::job::stack::with_large_stack;
use crate::{Error, Files, Options, Output};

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
        let shaders = shaders.iter().map(|&(name, source)| (name.into(), source.into())).collect();
        let program = Program::optimize(shaders, options, files)?;
        let added: Vec<_> = program.census.mentions.keys().filter(|name| names.get(name).is_none()).cloned().collect();
        give_names(names, &[&program], options).remove(0)?;
        let (mut outputs, _) = program.finish(names, options, files).inspect_err(|_| names.remove(&added))?;
        // One stage that has the uniform is enough.
        let drawn: Vec<_> = outputs.iter().map(|output| output.warnings.clone()).collect();
        for output in &mut outputs {
            output
                .warnings
                .retain(|warning| !warning.sets_nothing() || drawn.iter().all(|each| each.contains(warning)));
        }
        Ok(outputs)
    })
}

//! `--link` and `--rename-interface`: which inputs make a program, and the name map that the programs share.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::Host;
use super::inputs::{Found, Input};
use super::threads::isolated;
use crate::kinds::has_glsl_extension;
use crate::{Error, NameMap, Options, Output, Stage, optimize_program};

/// The inputs of each program, in the order in which they first appear.
pub(super) fn group<'i, 'a>(found: &'i Found<'a>) -> Vec<Vec<&'i Input<'a>>> {
    let stages: Vec<Stage> = found.inputs.iter().filter_map(|input| Stage::from_path(&input.path)).collect();
    if !found.has_folders && stages.iter().enumerate().all(|(index, stage)| !stages[..index].contains(stage)) {
        return vec![found.inputs.iter().collect()];
    }
    let (mut programs, mut indices) = (Vec::<Vec<&Input>>::new(), BTreeMap::new());
    for input in &found.inputs {
        let path = if has_glsl_extension(&input.path) { input.path.with_extension("") } else { input.path.clone() };
        let stem = if Stage::from_path(&input.path).is_some() { path.with_extension("") } else { input.path.clone() };
        let index = *indices.entry(stem).or_insert(programs.len());
        programs.resize_with(programs.len().max(index + 1), Vec::new);
        programs[index].push(input);
    }
    programs
}

pub(super) fn optimize(
    inputs: &[&Input],
    options: &Options,
    names: &mut NameMap,
    host: &dyn Host,
) -> Result<Vec<Output>, Error> {
    let read = inputs.iter().map(|input| Ok((input.name(), input.read(host)?))).collect::<Result<Vec<_>, Error>>()?;
    let shaders: Vec<(&str, &str)> = read.iter().map(|(name, source)| (&**name, &**source)).collect();
    isolated(&inputs[0].name(), || optimize_program(&shaders, options, names, host))
}

/// `None` if there is no such file yet.
pub(super) fn read_map(path: &Path, host: &dyn Host) -> Result<Option<NameMap>, Error> {
    match host.read(path) {
        Ok(text) => NameMap::parse(&text)
            .map(Some)
            .map_err(|fault| Error::bad_option(format!("{} is not a usable name map: {fault}", path.display()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::unreadable(path, &error)),
    }
}

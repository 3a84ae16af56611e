//! Whole programs, and reflection.

use glsl_opt::{Error, NameMap, optimize_program};

use crate::{JavaScript, reply};

/// `arguments` are the settings, an empty text, and the name and source of each stage.
pub fn optimize(name_map: &str, arguments: &[String], js: JavaScript) -> Result<String, Error> {
    let mut parts = arguments.splitn(2, String::is_empty);
    let (settings, stages) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let stages: Vec<(&str, &str)> = stages.chunks_exact(2).map(|stage| (&*stage[0], &*stage[1])).collect();
    let mut names = NameMap::from_json(name_map)?;
    let outputs = optimize_program(&stages, &crate::options(settings)?, &mut names, &js)?;
    Ok(reply::program(&outputs, &names))
}

pub fn reflect(name_map: &str, name: &str, code: &str, settings: &[String], js: JavaScript) -> Result<String, Error> {
    let reflection = glsl_opt::reflect(name, code, &crate::options(settings)?, &NameMap::from_json(name_map)?, &js)?;
    Ok(format!(r#"{{"value":{}}}"#, reflection.to_json()))
}

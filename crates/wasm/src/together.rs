//! A set of shaders, each with its own options and files.

use std::io;
use std::path::Path;

use glsl_opt::{Error, Files, Options, Shader, optimize_together};

use crate::{JavaScript, reply};

/// The files of the shader with this index.
struct FilesOf(JavaScript, usize);

impl Files for FilesOf {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.0.read_for(path, &self.1.to_string())
    }
}

/// For each shader, `arguments` have its name, its source, its settings and an empty text.
pub fn serve(context: &str, mut arguments: &[String], js: JavaScript) -> Result<String, Error> {
    let mut given: Vec<(&str, &str, Options, FilesOf)> = Vec::new();
    while let [name, source, rest @ ..] = arguments {
        let count = rest.iter().take_while(|setting| !setting.is_empty()).count();
        given.push((name, source, crate::options(&rest[..count])?, FilesOf(js, given.len())));
        arguments = rest.get(count + 1..).unwrap_or_default();
    }
    let shaders: Vec<Shader> =
        given.iter().map(|(name, source, options, files)| Shader { name, source, options, files }).collect();
    let results = optimize_together(&shaders, context);
    let replies: Vec<String> = results.iter().map(|it| it.as_ref().map_or_else(reply::error, reply::output)).collect();
    Ok(format!(r#"{{"value":[{}]}}"#, replies.join(",")))
}

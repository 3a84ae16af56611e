//! `glsl_opt_options`.

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use glsl_opt::{Disk, Files, Macro, Options};

use crate::Status;

#[derive(Default)]
pub struct Settings {
    pub(crate) options: Options,
    /// The first thing that could not be set.
    pub(crate) fault: Option<String>,
    added: HashMap<PathBuf, String>,
}

impl Settings {
    pub(crate) fn set(&mut self, name: &str, value: Option<&str>) -> Status {
        let result = match value {
            Some(value) => set_value(&mut self.options, name, value),
            None => set_flag(&mut self.options, name),
        };
        self.remember(result)
    }

    pub(crate) fn add_file(&mut self, path: Option<&str>, text: Option<String>) -> Status {
        let added = path.zip(text).map(|(path, text)| drop(self.added.insert(normalized(Path::new(path)), text)));
        self.remember(added.ok_or_else(|| "the path or the text of an added file is null".into()))
    }

    fn remember(&mut self, result: Result<(), String>) -> Status {
        let Err(fault) = result else { return Status::Ok };
        self.fault.get_or_insert(fault);
        Status::BadOptions
    }

    pub(crate) fn files(&self, disk: Option<Disk>) -> impl Files {
        AddedFirst { added: &self.added, disk }
    }
}

fn set_flag(options: &mut Options, name: &str) -> Result<(), String> {
    match name {
        "closed" => options.closed = true,
        "fast-math" => options.fast_math = true,
        "no-rename" => options.rename = false,
        "pretty" => options.pretty = true,
        "verify" => options.verify = true,
        _ => return Err(format!("`{name}` is not an option without a value")),
    }
    Ok(())
}

fn set_value(options: &mut Options, name: &str, value: &str) -> Result<(), String> {
    match name {
        "level" => options.level = parse(name, value)?,
        "stage" => options.stage = Some(parse(name, value)?),
        "target" => options.target = Some(parse(name, value)?),
        "glsl-version" => options.glsl_version = Some(value.into()),
        "max-unroll" => options.max_unroll = parse(name, value)?,
        "prelude" => options.prelude = Some(value.into()),
        "define" => {
            let (name, value) = value.split_once('=').unwrap_or((value, "1"));
            options.macros.push(Macro::Define(name.into(), value.into()));
        }
        "undefine" => options.macros.push(Macro::Undefine(value.into())),
        "include-dir" => options.include_dirs.push(value.into()),
        "entry" => options.entries.push(value.into()),
        "keep" => options.keep.push(value.into()),
        "passes" => options.passes.get_or_insert_default().push(value.into()),
        "disable" => options.disabled_passes.push(value.into()),
        _ => return Err(format!("`{name}` is not an option with a value")),
    }
    Ok(())
}

fn parse<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|error: T::Err| format!("{name}: {}", error.to_string().trim_start_matches("error: ")))
}

struct AddedFirst<'a> {
    added: &'a HashMap<PathBuf, String>,
    disk: Option<Disk>,
}

impl Files for AddedFirst<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        match (self.added.get(&normalized(path)), self.disk) {
            (Some(text), _) => Ok(text.clone()),
            (None, Some(disk)) => disk.read(path),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// Without `.` and `..`, which no file system is there to resolve.
fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

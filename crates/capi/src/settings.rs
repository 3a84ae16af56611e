//! `glsl_opt_options`.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use glsl_opt::{Disk, Files, Options};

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
        let result = self.options.set_by_name(name, value);
        self.remember(result.map_err(|mut error| error.diagnostics.swap_remove(0).message))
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

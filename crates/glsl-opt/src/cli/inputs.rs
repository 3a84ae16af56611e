//! From the paths of the command line to the shaders that they name.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::Host;
use crate::kinds::has_glsl_extension;
use crate::{Error, ErrorKind, Stage, hosts};

#[derive(Debug)]
pub(super) struct Input<'a> {
    pub path: PathBuf,
    /// The folder that was named, or the one that holds the file that was named.
    pub root: &'a Path,
}

impl<'a> Input<'a> {
    pub fn named(path: &'a Path) -> Self {
        Self { path: path.into(), root: path.parent().unwrap_or(path) }
    }

    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// What diagnostics call it.
    pub fn name(&self) -> Cow<'_, str> {
        if self.is_stdin() { "<stdin>".into() } else { self.path.to_string_lossy() }
    }

    /// Its place below the root, which it keeps in an output folder.
    pub fn relative(&self) -> &Path {
        self.path.strip_prefix(self.root).unwrap_or(&self.path)
    }

    /// The same on every system, for names in generated files.
    pub fn portable_name(&self) -> String {
        if self.is_stdin() { "shader".into() } else { portable(self.relative()) }
    }

    pub fn read(&self, host: &dyn Host) -> Result<String, Error> {
        if self.is_stdin() {
            return host.read_stdin().map_err(|error| Error::unreadable(Path::new("standard input"), &error));
        }
        read_named_file(&self.path, host)
    }
}

pub(super) fn portable(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// To name a file that does not exist is a wrong call.
pub(super) fn read_named_file(path: &Path, host: &dyn Host) -> Result<String, Error> {
    host.read(path).map_err(|error| {
        let kind = if error.kind() == io::ErrorKind::NotFound { ErrorKind::Options } else { ErrorKind::Io };
        Error { kind, ..Error::unreadable(path, &error) }
    })
}

#[derive(Default)]
pub(super) struct Found<'a> {
    pub inputs: Vec<Input<'a>>,
    /// Folders that cannot be read, or hold no shader.
    pub errors: Vec<Error>,
    pub has_folders: bool,
    /// How many files in the folders are not named like shaders, by extension.
    passed_over: BTreeMap<String, usize>,
}

/// The shaders that `paths` name, each once. A folder's are sorted, and leave out the earlier results in `out_dir`.
pub(super) fn find<'a>(paths: &'a [PathBuf], out_dir: Option<&Path>, host: &dyn Host) -> Found<'a> {
    let mut found = Found::default();
    let mut seen = HashSet::new();
    for path in paths.iter().filter(|&path| seen.insert(path)) {
        let input = Input::named(path);
        if !input.is_stdin() && host.is_folder(path) {
            found.add_folder(path, out_dir.and_then(|out_dir| inner_path(path, out_dir, host)), host);
        } else {
            found.inputs.push(input);
        }
    }
    found
}

impl<'a> Found<'a> {
    /// A line for standard error, if the folders hold other files too.
    pub fn passed_over(&self) -> Option<String> {
        let count: usize = self.passed_over.values().sum();
        let kinds: Vec<String> =
            self.passed_over.iter().map(|(extension, count)| format!("{count} {extension}")).collect();
        let files =
            if count == 1 { "file that is not named like a shader" } else { "files that are not named like shaders" };
        (count > 0).then(|| format!("passed over {count} {files}: {}\n", kinds.join(", ")))
    }

    fn add_folder(&mut self, root: &'a Path, skipped: Option<PathBuf>, host: &dyn Host) {
        self.has_folders = true;
        let (first_input, first_error) = (self.inputs.len(), self.errors.len());
        for entry in host.files_below(root) {
            match entry {
                Ok(path) if skipped.as_ref().is_some_and(|skipped| path.starts_with(skipped)) => {}
                Ok(path) if is_shader(&path) => self.inputs.push(Input { path, root }),
                Ok(path) => *self.passed_over.entry(extension_of(&path)).or_default() += 1,
                Err(error) => self.errors.push(Error::unreadable(root, &error)),
            }
        }
        self.inputs[first_input..].sort_unstable_by(|a, b| a.path.cmp(&b.path));
        if (first_input, first_error) == (self.inputs.len(), self.errors.len()) {
            let message = format!("{} holds no file named like a shader (.vert, .frag, .glsl, ...)", root.display());
            self.errors.push(Error::bad_option(message));
        }
    }
}

fn is_shader(path: &Path) -> bool {
    let is_a_hosts = path.extension().and_then(|extension| extension.to_str()).is_some_and(hosts::is_extension);
    has_glsl_extension(path) || Stage::from_path(path).is_some() || is_a_hosts
}

fn extension_of(path: &Path) -> String {
    path.extension().map_or("without an extension".into(), |it| format!(".{}", it.to_string_lossy().escape_debug()))
}

/// `inner` as a path that starts with `outer`, if it lies strictly within.
fn inner_path(outer: &Path, inner: &Path, host: &dyn Host) -> Option<PathBuf> {
    let (real_outer, real_inner) = (host.real_path(outer).ok()?, host.real_path(inner).ok()?);
    let rest = real_inner.strip_prefix(real_outer).ok()?;
    (!rest.as_os_str().is_empty()).then(|| outer.join(rest))
}

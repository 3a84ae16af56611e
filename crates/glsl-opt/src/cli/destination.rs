//! Where the results go, and whether they can.

use std::path::{Path, PathBuf};

use super::Host;
use super::args::{Emit, OutputArgs};
use super::format::{Format, identifier};
use super::inputs::{Found, Input};
use crate::Error;

pub(super) enum Destination<'a> {
    /// Only `--diff` is wanted.
    Nowhere,
    /// One file for all inputs, or standard output.
    Single(Option<&'a Path>),
    Folder(Folder<'a>),
}

pub(super) struct Folder<'a> {
    path: &'a Path,
    /// Added to each name, since the file is no longer GLSL.
    extension: Option<&'static str>,
}

impl<'a> Destination<'a> {
    /// Refuses a call that would lose a result or a source, before anything is written.
    pub fn new(args: &'a OutputArgs, found: &Found, host: &dyn Host) -> Result<Self, Error> {
        if let Some(path) = &args.out_dir {
            let folder = Folder { path, extension: args.format.extension().or(args.emit.extension()) };
            folder.check(&found.inputs, host)?;
            return Ok(Self::Folder(folder));
        }
        if args.diff && args.file.is_none() {
            return Ok(Self::Nowhere);
        }
        if args.format == Format::Text && (found.has_folders || found.inputs.len() > 1) {
            return Err(Error::bad_option("a folder, or more than one input, needs --out-dir"));
        }
        if let Some([a, b]) = clash(&found.inputs, |input| identifier(&input.portable_name()).to_ascii_lowercase()) {
            let name = identifier(&a.portable_name());
            return Err(Error::bad_option(format!("{} and {} would both be named `{name}`", a.name(), b.name())));
        }
        let file = args.file.as_deref().filter(|path| path.as_os_str() != "-");
        if let Some(real) = file.and_then(|file| host.real_path(file).ok())
            && let Some(input) =
                found.inputs.iter().find(|input| host.real_path(&input.path).is_ok_and(|it| it == real))
        {
            return Err(Error::bad_option(format!("-o would overwrite the input {}", input.name())));
        }
        Ok(Self::Single(file))
    }
}

impl Folder<'_> {
    pub fn path_of(&self, input: &Input) -> PathBuf {
        let mut path = self.path.join(input.relative()).into_os_string();
        path.extend(self.extension.map(std::ffi::OsStr::new));
        path.into()
    }

    fn check(&self, inputs: &[Input], host: &dyn Host) -> Result<(), Error> {
        if inputs.iter().any(Input::is_stdin) {
            return Err(Error::bad_option("standard input has no name to keep in --out-dir; use -o"));
        }
        if let Some([a, b]) = clash(inputs, Input::relative) {
            let path = self.path_of(a);
            let message = format!("{} and {} would both be written to {}", a.name(), b.name(), path.display());
            return Err(Error::bad_option(message));
        }
        match self.overwritten(inputs, host) {
            Some(path) => Err(Error::bad_option(format!("--out-dir would overwrite the input {}", path.display()))),
            None => Ok(()),
        }
    }

    /// An input that some output would replace. Only one within the folder can be.
    fn overwritten(&self, inputs: &[Input], host: &dyn Host) -> Option<PathBuf> {
        let real_folder = host.real_path(self.path).ok()?;
        let mut within = std::collections::HashSet::new();
        for group in inputs.chunk_by(|a, b| a.root == b.root) {
            if let Ok(root) = host.real_path(&Path::new(".").join(group[0].root)) {
                let paths = group.iter().map(|input| root.join(input.relative()));
                within.extend(paths.filter(|path| path.starts_with(&real_folder)));
            }
        }
        let real = Folder { path: &real_folder, ..*self };
        inputs.iter().find(|input| within.contains(&real.path_of(input))).map(|input| self.path_of(input))
    }
}

impl Emit {
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::Glsl => None,
            Self::Ir => Some(".ir"),
            Self::Reflection => Some(".json"),
        }
    }
}

/// Two inputs with the same key.
fn clash<'i, 'a, K: Ord>(inputs: &'i [Input<'a>], key: impl Fn(&'i Input<'a>) -> K) -> Option<[&'i Input<'a>; 2]> {
    let mut keyed: Vec<_> = inputs.iter().map(|input| (key(input), input)).collect();
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    keyed.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1])
}

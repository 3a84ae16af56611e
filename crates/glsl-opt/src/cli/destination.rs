//! Where the results go, and whether they can.

use std::path::{Path, PathBuf};

use super::args::{Emit, OutputArgs};
use super::format::{Format, identifier};
use super::guard::Planned;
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
    pub fn new(args: &'a OutputArgs, found: &Found) -> Result<Self, Error> {
        if let Some(symbol) = &args.symbol {
            args.format.check_symbol(symbol)?;
            if found.inputs.len() > 1 {
                return Err(Error::bad_option("--symbol names a single shader, and there are several inputs"));
            }
        }
        if let Some(path) = &args.out_dir {
            if found.inputs.iter().any(Input::is_stdin) {
                return Err(Error::bad_option("standard input has no name to keep in --out-dir; use -o"));
            }
            return Ok(Self::Folder(Folder { path, extension: args.format.extension().or(args.emit.extension()) }));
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
        Ok(Self::Single(args.file.as_deref().filter(|path| path.as_os_str() != "-")))
    }

    /// The files that the shaders go to.
    pub fn plan(&self, inputs: &[Input]) -> Vec<Planned> {
        match self {
            Self::Nowhere | Self::Single(None) => vec![Planned::standard_output()],
            Self::Single(Some(path)) => vec![Planned::new("-o", path)],
            Self::Folder(folder) => {
                inputs.iter().map(|input| Planned::new(input.name(), folder.path_of(input))).collect()
            }
        }
    }
}

impl Folder<'_> {
    pub fn path_of(&self, input: &Input) -> PathBuf {
        let mut path = self.path.join(input.relative()).into_os_string();
        path.extend(self.extension.map(std::ffi::OsStr::new));
        path.into()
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

//! The file of `--name-map`, which builds that run side by side may share.

use std::io;
use std::path::Path;

use super::guard::Guard;
use super::host::{Console, Host};
use crate::{Error, ErrorKind, NameMap};

pub(super) struct MapFile<'a> {
    pub path: &'a Path,
    pub guard: &'a Guard<'a>,
}

impl MapFile<'_> {
    /// `None` if there is no such file yet.
    pub fn read(&self) -> Result<Option<NameMap>, Error> {
        let path = self.path;
        match self.guard.unguarded.read(path) {
            Ok(text) => NameMap::parse(&text)
                .map(Some)
                .map_err(|fault| Error::bad_option(format!("{} is not a usable name map: {fault}", path.display()))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::unreadable(path, &error)),
        }
    }

    /// Applies `extend` to the map as it is stored now, and stores what that adds.
    /// A map that has all the names is neither locked nor written, so it may lie in a folder that is read-only.
    pub fn update<R>(&self, extend: impl Fn(&mut NameMap) -> R) -> Result<(NameMap, R), Error> {
        let mut lock = None;
        loop {
            let stored = self.read()?;
            let mut names = stored.clone().unwrap_or_default();
            let result = extend(&mut names);
            if stored.as_ref() == Some(&names) {
                return Ok((names, result));
            }
            if lock.is_none() {
                lock = Some(self.lock()?);
            }
            // Another build may have written it while this one waited.
            if self.read()? == stored {
                Console(self.guard).write_file(self.path, &names.to_json())?;
                return Ok((names, result));
            }
        }
    }

    fn lock(&self) -> Result<Lock<'_>, Error> {
        let real = self.guard.resolve(self.path);
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let path = real.with_file_name(format!(".{name}.glsl-opt-lock"));
        match self.guard.lock(&path) {
            Ok(()) => Ok(Lock { path, host: self.guard }),
            Err(error) => Err(Error::new(ErrorKind::Io, format!("cannot write {}: {error}", self.path.display()))),
        }
    }
}

struct Lock<'a> {
    path: std::path::PathBuf,
    host: &'a dyn Host,
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        self.host.unlock(&self.path);
    }
}

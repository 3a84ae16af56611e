//! Keeps a call from writing over a file that it reads, or from writing one file twice.
//!
//! Files are told apart by their identity, so links and other spellings of a path change nothing.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::host::Host;
use crate::{Error, Files};

/// These lead to the files behind the streams, on the systems that have them.
const STANDARD_INPUT: &str = "/dev/stdin";
const STANDARD_OUTPUT: &str = "/dev/stdout";

/// A host that remembers what was read, and never writes over it.
pub(super) struct Guard<'a> {
    /// For the name map, which is read in order to be written.
    pub unguarded: &'a dyn Host,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    read: HashSet<OsString>,
    /// Those of `read` that are not yet in `inputs`. A call that writes nothing never looks them up.
    unidentified: BTreeSet<OsString>,
    /// Paths by their identities.
    inputs: HashMap<String, PathBuf>,
    outputs: HashMap<String, PathBuf>,
    inputs_at_last_check: Option<usize>,
}

/// A file that a call means to write.
pub(super) struct Planned {
    /// What messages call its contents: an option, or the input that it is made from.
    pub purpose: String,
    pub path: PathBuf,
}

impl Planned {
    pub fn new(purpose: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        Self { purpose: purpose.into(), path: path.into() }
    }

    pub fn standard_output() -> Self {
        Self::new("standard output", STANDARD_OUTPUT)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Existing(String),
    New(PathBuf),
}

impl<'a> Guard<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { unguarded: host, ledger: Mutex::default() }
    }

    /// Counts `path` as read, before it is or where it is read by other means.
    pub fn protect(&self, path: &Path) {
        let mut ledger = self.ledger();
        if ledger.read.insert(path.into()) {
            ledger.unidentified.insert(path.into());
        }
    }

    /// Refuses the call's plan if it would lose a source or a result. Ask again once the includes have been read.
    pub fn check(&self, plan: &[Planned]) -> Result<(), Error> {
        let mut ledger = self.identified();
        let known = ledger.inputs.len();
        if ledger.inputs_at_last_check.replace(known) == Some(known) {
            return Ok(());
        }
        let (mut taken, mut folders) = (HashMap::new(), HashMap::new());
        for Planned { purpose, path } in plan {
            let place = self.place_of(path, &mut folders);
            if let Place::Existing(identity) = &place
                && let Some(input) = ledger.inputs.get(identity)
            {
                let input = input.display();
                return Err(Error::bad_option(format!("writing {} would overwrite the input {input}", path.display())));
            }
            // What exists and is no file is a device or a pipe, such as /dev/null, where nothing is lost.
            let is_device = || self.identity(path).is_none() && self.real_path(path).is_ok();
            if let Some(earlier) = taken.insert(place, purpose).filter(|_| !is_device()) {
                let path = path.display();
                return Err(Error::bad_option(format!("{earlier} and {purpose} would both be written to {path}")));
            }
        }
        Ok(())
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn identified(&self) -> MutexGuard<'_, Ledger> {
        let mut ledger = self.ledger();
        for path in std::mem::take(&mut ledger.unidentified).into_iter().map(PathBuf::from) {
            if let Some(identity) = self.identity(&path) {
                ledger.inputs.entry(identity).or_insert(path);
            }
        }
        ledger
    }

    /// `folders` remembers where each folder leads, which takes a system call for each of its components.
    fn place_of<'p>(&self, path: &'p Path, folders: &mut HashMap<&'p Path, PathBuf>) -> Place {
        if let Some(identity) = self.identity(path) {
            return Place::Existing(identity);
        }
        let real = match path.parent().zip(path.file_name()) {
            Some((folder, name)) => folders.entry(folder).or_insert_with(|| self.resolve(folder)).join(name),
            None => self.resolve(path),
        };
        climbs(path).then(|| self.identity(&real)).flatten().map_or(Place::New(real), Place::Existing)
    }

    /// Where `path` leads once its missing folders are made. That may be an old file: `new/../a.frag`.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let mut components = path.components();
        let Some(last) = components.next_back() else { return self.real_path(Path::new(".")).unwrap_or_default() };
        self.real_path(path).unwrap_or_else(|_| {
            let mut real = self.resolve(components.as_path());
            match last {
                Component::ParentDir => drop(real.pop()),
                _ => real.push(last),
            }
            self.real_path(&real).unwrap_or(real)
        })
    }
}

/// Whether some system could take two of these new files for one, since it ignores case or normalizes Unicode.
pub(super) fn may_name_one_file<'p>(mut paths: impl Iterator<Item = &'p Path>) -> bool {
    let mut names = HashSet::new();
    paths.any(|path| path.file_name().is_none_or(|name| !name.is_ascii() || !names.insert(name.to_ascii_lowercase())))
}

fn climbs(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}

impl Files for Guard<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.unguarded.read(path).inspect(|_| self.protect(path))
    }
}

impl Host for Guard<'_> {
    /// Also catches what no plan can show, such as two new names that differ in case where the system ignores it.
    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        if let Some(identity) = self.identity(&if climbs(path) { self.resolve(path) } else { path.into() }) {
            let ledger = self.identified();
            if let Some(other) = ledger.inputs.get(&identity).or(ledger.outputs.get(&identity)) {
                return Err(io::Error::other(format!("it is the same file as {}", other.display())));
            }
        }
        self.unguarded.write(path, text)?;
        if let Some(identity) = self.identity(path) {
            self.ledger().outputs.insert(identity, path.into());
        }
        Ok(())
    }

    fn read_stdin(&self) -> io::Result<String> {
        self.protect(Path::new(STANDARD_INPUT));
        self.unguarded.read_stdin()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.unguarded.is_folder(path)
    }

    fn is_link(&self, path: &Path) -> bool {
        self.unguarded.is_link(path)
    }

    fn files_below(&self, folder: &Path) -> Vec<io::Result<PathBuf>> {
        self.unguarded.files_below(folder)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.unguarded.real_path(path)
    }

    fn identity(&self, path: &Path) -> Option<String> {
        self.unguarded.identity(path)
    }

    fn lock(&self, path: &Path) -> io::Result<()> {
        self.unguarded.lock(path)
    }

    fn unlock(&self, path: &Path) {
        self.unguarded.unlock(path);
    }

    fn write_stdout(&self, text: &str) -> io::Result<()> {
        self.unguarded.write_stdout(text)
    }

    fn write_stderr(&self, text: &str) {
        self.unguarded.write_stderr(text);
    }

    fn takes_colors(&self) -> bool {
        self.unguarded.takes_colors()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_a_system_may_confuse_are_noticed() {
        let may_clash = |paths: [&str; 2]| may_name_one_file(paths.into_iter().map(Path::new));
        assert!(!may_clash(["out/sky.frag", "out/sky.vert"]));
        assert!(may_clash(["out/sky.frag", "out/Sky.frag"]));
        assert!(may_clash(["out/a/sky.frag", "out/A/sky.frag"]));
        assert!(may_clash(["out/\u{e9}.frag", "out/e\u{301}.frag"]));
    }
}

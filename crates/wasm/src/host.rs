//! JavaScript as the source of files, and as the host of the command line.

use std::io;
use std::path::{Path, PathBuf};

use glsl_opt::{Files, cli};
use serde::Deserialize;

/// What the module may ask for. `ASKS` in `npm/src/engine.ts` has the same order.
#[derive(Clone, Copy)]
pub enum Ask {
    Argument,
    Reply,
    Panic,
    Read,
    IsFolder,
    FilesBelow,
    RealPath,
    Write,
    ReadStdin,
    WriteStdout,
    WriteStderr,
    Identity,
    Lock,
    Unlock,
    Find,
}

/// A function that sends two texts and gets bytes back.
#[derive(Clone, Copy)]
pub struct JavaScript(pub fn(Ask, &str, &str) -> io::Result<Vec<u8>>);

#[derive(Deserialize)]
struct Listing {
    files: Vec<String>,
    errors: Vec<String>,
}

impl JavaScript {
    pub(crate) fn ask(self, what: Ask, first: &str, second: &str) -> io::Result<Vec<u8>> {
        self.0(what, first, second)
    }

    fn ask_about(self, what: Ask, path: &Path) -> io::Result<Vec<u8>> {
        self.ask(what, &path.to_string_lossy(), "")
    }

    /// `shader` tells the shaders of a set apart.
    pub(crate) fn read_for(self, path: &Path, shader: &str) -> io::Result<String> {
        Ok(decode(&self.ask(Ask::Read, &path.to_string_lossy(), shader)?))
    }

    /// Each call gives the next.
    pub(crate) fn argument(self) -> io::Result<String> {
        Ok(decode(&self.ask(Ask::Argument, "", "")?))
    }

    fn listing(self, folder: &Path) -> io::Result<Listing> {
        serde_json::from_slice(&self.ask_about(Ask::FilesBelow, folder)?)
            .map_err(|error| io::Error::other(error.to_string()))
    }
}

/// The browsers' module takes only UTF-8, since the decoder's tables would add a fifth to it.
fn decode(bytes: &[u8]) -> String {
    if cfg!(feature = "full") { glsl_opt::decode(bytes) } else { String::from_utf8_lossy(bytes).into_owned() }
}

impl Files for JavaScript {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.read_for(path, "")
    }
}

impl cli::Host for JavaScript {
    fn is_folder(&self, path: &Path) -> bool {
        self.ask_about(Ask::IsFolder, path).is_ok_and(|answer| answer == b"true")
    }

    fn files_below(&self, folder: &Path) -> Vec<io::Result<PathBuf>> {
        match self.listing(folder) {
            Ok(Listing { files, errors }) => {
                let errors = errors.into_iter().map(|message| Err(io::Error::other(message)));
                files.into_iter().map(|file| Ok(folder.join(file))).chain(errors).collect()
            }
            Err(error) => vec![Err(error)],
        }
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(decode(&self.ask_about(Ask::RealPath, path)?).into())
    }

    fn identity(&self, path: &Path) -> Option<String> {
        Some(decode(&self.ask_about(Ask::Identity, path).ok()?)).filter(|identity| !identity.is_empty())
    }

    fn lock(&self, path: &Path) -> io::Result<()> {
        self.ask_about(Ask::Lock, path).map(drop)
    }

    fn unlock(&self, path: &Path) {
        // One that stays behind counts as abandoned in time.
        let _ = self.ask_about(Ask::Unlock, path);
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        self.ask(Ask::Write, &path.to_string_lossy(), text).map(drop)
    }

    fn read_stdin(&self) -> io::Result<String> {
        Ok(decode(&self.ask(Ask::ReadStdin, "", "")?))
    }

    fn write_stdout(&self, text: &str) -> io::Result<()> {
        self.ask(Ask::WriteStdout, text, "").map(drop)
    }

    fn write_stderr(&self, text: &str) {
        // There is nowhere to report a failure to.
        let _ = self.ask(Ask::WriteStderr, text, "");
    }
}

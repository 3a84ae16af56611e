//! All that the command line asks of the world.

use std::io;
use std::path::{Path, PathBuf};

use super::status::Status;
use crate::{Diagnostic, Error, ErrorKind, Files};

/// The files and streams that the command line works on. Later versions may add methods that have defaults.
pub trait Host: Files + Sync {
    /// Whether `path` leads to a folder.
    fn is_folder(&self, path: &Path) -> bool;

    /// Whether `path` is a symbolic link, even one that leads nowhere. It matters only where files are written by
    /// several threads.
    fn is_link(&self, _path: &Path) -> bool {
        false
    }

    /// Every file below `folder`, as a path that starts with it, in any order.
    /// Links are followed, and names that start with a dot are left out.
    fn files_below(&self, folder: &Path) -> Vec<io::Result<PathBuf>>;

    /// The absolute path of something that exists, without links.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// What tells the regular file at `path` from all others, by whichever link or spelling it is reached.
    fn identity(&self, path: &Path) -> Option<String>;

    /// Makes the folder `path`, and waits while another process has it. One that is ten seconds old is abandoned.
    /// A folder, since Node has no file locks and its builds may run beside native ones.
    fn lock(&self, path: &Path) -> io::Result<()>;

    /// Removes the folder that [`lock`](Self::lock) made.
    fn unlock(&self, path: &Path);

    /// Replaces a file in one step, creating its folders. A failure leaves what was there.
    fn write(&self, path: &Path, text: &str) -> io::Result<()>;

    /// All of standard input.
    fn read_stdin(&self) -> io::Result<String>;

    /// Prints results.
    fn write_stdout(&self, text: &str) -> io::Result<()>;

    /// Prints diagnostics and statistics.
    fn write_stderr(&self, text: &str);

    /// Whether `write_stderr` takes ANSI colours.
    fn takes_colors(&self) -> bool {
        false
    }
}

/// A host's output, in terms of our errors and diagnostics.
#[derive(Clone, Copy)]
pub(super) struct Console<'a>(pub &'a dyn Host);

impl Console<'_> {
    /// A reader that has gone away, such as `head`, has all that it wanted.
    pub fn print(self, text: &str) -> Result<(), Error> {
        match self.0.write_stdout(text) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(ErrorKind::Io, format!("cannot write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn write_file(self, path: &Path, text: &str) -> Result<(), Error> {
        let failed = |error| Error::new(ErrorKind::Io, format!("cannot write {}: {error}", path.display()));
        self.0.write(path, text).map_err(failed)
    }

    pub fn report(self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let text = if self.0.takes_colors() { &diagnostic.styled } else { &diagnostic.rendered };
            let gap = if diagnostic.rendered.contains('\n') { "\n" } else { "" };
            self.0.write_stderr(&format!("{text}\n{gap}"));
        }
    }

    pub fn fail(self, error: &Error) -> Status {
        self.report(&error.diagnostics);
        Status::of(error)
    }

    pub fn usage_error(self, error: &clap::Error) {
        #[cfg(feature = "native")]
        if self.0.takes_colors() {
            return self.0.write_stderr(&error.render().ansi().to_string());
        }
        self.0.write_stderr(&error.to_string());
    }
}

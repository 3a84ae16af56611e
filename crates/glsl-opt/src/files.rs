//! Where text comes from.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use glsl_opt_parser::{Includes, limits};

/// A source of the files that `#include` names.
pub trait Files {
    /// The text at `path`. An error of the kind [`NotFound`](ErrorKind::NotFound) lets the search go on.
    fn read(&self, path: &Path) -> io::Result<String>;
}

/// The file system. Text is UTF-8, or UTF-16 with a byte-order mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        read_text(File::open(path)?)
    }
}

pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _path: &Path) -> io::Result<String> {
        Err(ErrorKind::NotFound.into())
    }
}

/// Reads no more than it takes to pass the limit on sources in any encoding, so an endless stream is refused too.
pub(crate) fn read_text(reader: impl Read) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(1 << 14);
    reader.take(2 * limits::SOURCE_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}

/// A file's bytes as text, the way [`Disk`] reads them: UTF-8, or UTF-16 with a byte-order mark.
///
/// A stray byte becomes U+FFFD, which is harmless in a comment and an error in code.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub(crate) struct IncludesFrom<'a>(pub &'a dyn Files);

impl Includes for IncludesFrom<'_> {
    fn read(&self, path: &str) -> Result<Option<String>, String> {
        match self.0.read(Path::new(path)) {
            Ok(text) => Ok(Some(text)),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => Ok(None),
                _ => Err(error.to_string()),
            },
        }
    }
}

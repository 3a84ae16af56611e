//! Errors and warnings as callers see them.

use std::path::Path;
use std::{fmt, io};

const UNMATCHED_KEEP: &str = "is to be kept, but matches no name";

/// Whether a diagnostic stops the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// There is output all the same.
    Warning,
    /// There is no output.
    Error,
}

/// A place in a source or in a file that it includes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The name of the file.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// How many characters of that line are meant.
    pub length: usize,
}

/// One error or warning. It displays as a compiler would print it, with an excerpt for an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the run.
    pub severity: Severity,
    /// One line, without the place.
    pub message: String,
    /// `None` if it concerns no text, as with a faulty option.
    pub location: Option<Location>,
    pub(crate) rendered: String,
    /// `rendered`, with colours where the build has them.
    pub(crate) styled: String,
}

impl Diagnostic {
    /// A diagnostic without a place.
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        let label = if severity == Severity::Error { "error" } else { "warning" };
        let rendered = format!("{label}: {message}");
        Self { severity, message, location: None, styled: rendered.clone(), rendered }
    }

    pub(crate) fn unmatched_keep(pattern: &str) -> Self {
        Self::new(Severity::Warning, format!("`{pattern}` {UNMATCHED_KEEP}"))
    }

    pub(crate) fn is_unmatched_keep(&self) -> bool {
        self.location.is_none() && self.message.ends_with(UNMATCHED_KEEP)
    }

    /// Adds lines below the message.
    pub(crate) fn add_note(&mut self, note: &str) {
        for text in [&mut self.rendered, &mut self.styled] {
            *text += &format!("\n{note}");
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

/// What is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The shader is not valid, or is past a limit.
    Shader,
    /// The options, such as the name of a pass.
    Options,
    /// A file cannot be read or written.
    Io,
    /// The output does not behave as the source does, by [`Options::verify`](crate::Options::verify).
    Mismatch,
    /// The optimizer: please report it.
    Internal,
}

/// Why there is no output. It displays all of its diagnostics.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What is at fault.
    pub kind: ErrorKind,
    /// At least one error, and any warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, diagnostics: vec![Diagnostic::new(Severity::Error, message)] }
    }

    pub(crate) fn bad_option(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Options, message)
    }

    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot read {}: {error}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let texts: Vec<&str> = self.diagnostics.iter().map(|diagnostic| diagnostic.rendered.as_str()).collect();
        formatter.write_str(&texts.join("\n\n"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a `main` that returns the error print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?} fault\n{self}", self.kind)
    }
}

impl std::error::Error for Error {}

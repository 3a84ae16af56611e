//! How a call ends.

use crate::{Error, ErrorKind};

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    Failure = 1,
    WrongCall = 2,
    NotChecked = 3,
}

impl Status {
    pub fn of(error: &Error) -> Status {
        if error.kind == ErrorKind::Options { Status::WrongCall } else { Status::Failure }
    }
}

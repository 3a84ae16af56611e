//! The command line, over any [`Host`]. It is public for the WebAssembly build, and has no stable interface.

mod args;
mod batch;
#[cfg(feature = "native")]
mod corpus;
mod depfile;
mod destination;
mod format;
mod host;
mod inputs;
mod inspect;
#[cfg(feature = "native")]
mod native;
mod programs;
mod threads;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};

use args::{Cli, Command};
use host::Console;
pub use host::Host;
#[cfg(feature = "native")]
pub use native::NativeHost;

use crate::{Error, ErrorKind};

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success = 0,
    Failure = 1,
    WrongCall = 2,
    NotChecked = 3,
}

impl Status {
    fn of(error: &Error) -> Status {
        if error.kind == ErrorKind::Options { Status::WrongCall } else { Status::Failure }
    }
}

/// Runs the command line on `args`, which do not include the program's name, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>, host: &dyn Host) -> u8 {
    let args = std::iter::once("glsl-opt".into()).chain(args.into_iter().map(Into::into));
    let console = Console(host);
    let parsed =
        Cli::command().try_get_matches_from(args).and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let result = match parsed {
        Ok((cli, matches)) => dispatch(&cli, matches.subcommand().map_or(&matches, |(_, inner)| inner), host),
        Err(error) if error.use_stderr() => {
            console.usage_error(&error);
            Ok(Status::WrongCall)
        }
        Err(help) => console.print(&help.to_string()).map(|()| Status::Success),
    };
    result.unwrap_or_else(|error| console.fail(&error)) as u8
}

/// `matches` are those of the subcommand, if there is one.
fn dispatch(cli: &Cli, matches: &clap::ArgMatches, host: &dyn Host) -> Result<Status, Error> {
    match &cli.command {
        Some(Command::Verify(args)) => verify::run(args, matches, host),
        #[cfg(feature = "native")]
        Some(Command::Corpus(args)) => corpus::run(args, matches, host),
        Some(Command::Completions { shell }) => Console(host).print(&completions(*shell)).map(|()| Status::Success),
        None if cli.list_passes => Console(host).print(&pass_list()).map(|()| Status::Success),
        None => batch::run(cli, &cli.options(matches, host)?, host),
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "glsl-opt", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn pass_list() -> String {
    let width = crate::passes().map(|pass| pass.name.len()).max().unwrap_or(0);
    crate::passes().map(|pass| format!("{:width$}  {}\n", pass.name, pass.summary)).collect()
}

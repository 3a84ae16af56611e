//! The whole command line as a call, for a build tool that embeds it or a system without files of its own.
//!
//! It needs the feature `cli`. [`run`] reaches the world only through a [`Host`].

mod args;
mod batch;
mod command;
#[cfg(feature = "native")]
mod corpus;
mod depfile;
mod destination;
mod format;
mod guard;
mod host;
mod inputs;
mod inspect;
mod map_file;
#[cfg(feature = "native")]
mod native;
mod programs;
mod sets;
mod status;
mod threads;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};

use command::{Cli, Command};
use guard::Guard;
use host::Console;
pub use host::Host;
#[cfg(feature = "native")]
pub use native::NativeHost;
use status::Status;

use crate::Error;

/// Runs the command line on `args`, which do not include the program's name, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>, host: &dyn Host) -> u8 {
    let args = std::iter::once("glsl-opt".into()).chain(args.into_iter().map(Into::into));
    let console = Console(host);
    let parsed =
        Cli::command().try_get_matches_from(args).and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let result = match parsed {
        Ok((cli, matches)) => {
            dispatch(&cli, matches.subcommand().map_or(&matches, |(_, inner)| inner), &Guard::new(host))
        }
        Err(error) if error.use_stderr() => {
            console.usage_error(&error);
            Ok(Status::WrongCall)
        }
        Err(help) => console.print(&help.to_string()).map(|()| Status::Success),
    };
    result.unwrap_or_else(|error| console.fail(&error)) as u8
}

/// `matches` are those of the subcommand, if there is one.
fn dispatch(cli: &Cli, matches: &clap::ArgMatches, host: &Guard) -> Result<Status, Error> {
    match &cli.command {
        Some(Command::Verify(args)) => verify::run(args, matches, host),
        #[cfg(feature = "native")]
        Some(Command::Corpus(args)) => corpus::run(args, matches, host),
        Some(Command::Completions { shell }) => Console(host).print(&completions(*shell)).map(|()| Status::Success),
        None if cli.batch.list_passes => Console(host).print(&pass_list()).map(|()| Status::Success),
        None if cli.batch.list_hosts => Console(host).print(&host_list()).map(|()| Status::Success),
        None => batch::run(&cli.batch, &cli.batch.options(matches, host)?, host),
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "glsl-opt", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn pass_list() -> String {
    two_columns(crate::passes().map(|pass| (pass.name, pass.summary)).collect())
}

fn host_list() -> String {
    two_columns(crate::hosts().map(|host| (host.name(), host.summary())).collect())
}

fn two_columns(rows: Vec<(&str, &str)>) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    rows.iter().map(|(name, summary)| format!("{name:width$}  {summary}\n")).collect()
}

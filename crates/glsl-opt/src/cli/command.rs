//! The main command and its subcommands. Their doc comments are the help text.

use clap::{Parser, Subcommand};

use super::args::BatchArgs;

const EXAMPLES: &str = "\
Examples:
  glsl-opt sky.frag                            print the smaller shader
  glsl-opt shaders --out-dir dist              a whole folder
  glsl-opt --closed -O2 --stats sky.frag       a complete shader, for fewer operations

Exit status: 0 on success, 1 for a faulty shader or a failed check, 2 for a wrong call,
3 when `verify` could not check.";

/// Reads GLSL and writes smaller or cheaper GLSL that behaves the same
#[derive(Parser)]
#[command(name = "glsl-opt", version, after_help = EXAMPLES, arg_required_else_help = true, args_override_self = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, disable_help_subcommand = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Find out whether two shaders behave the same
    Verify(Box<super::verify::VerifyArgs>),
    /// Optimize and verify every shader in some folders, and compare with a baseline
    #[cfg(feature = "native")]
    Corpus(Box<super::corpus::CorpusArgs>),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

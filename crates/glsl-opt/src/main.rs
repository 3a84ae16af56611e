//! The `glsl-opt` program.

use std::process::ExitCode;

use glsl_opt::cli;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().skip(1), &cli::NativeHost))
}

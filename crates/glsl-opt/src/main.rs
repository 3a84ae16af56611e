//! The `glsl-opt` program.

use std::process::ExitCode;

use glsl_opt::cli;

/// The passes make many small, short-lived tables, on which glibc's allocator spends 8% of a run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(cli::run(std::env::args_os().skip(1), &cli::NativeHost))
}

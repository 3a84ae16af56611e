//! `usage PROGRAM ARG...` prints the CPU seconds, elapsed seconds and peak bytes of a successful run.
//!
//! It is a program of its own since Linux counts a parent's memory towards the peak of its child.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1);
    let mut command = Command::new(args.next().context("usage: usage PROGRAM ARG...")?);
    command.args(args).stdout(Stdio::null());
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    let elapsed = start.elapsed();
    ensure!(used.status.success(), "{:?} ended with {}", command.get_program(), used.status);
    let cpu = used.rusage.utime + used.rusage.stime;
    println!("{} {} {}", cpu.as_secs_f64(), elapsed.as_secs_f64(), used.rusage.maxrss);
    Ok(())
}

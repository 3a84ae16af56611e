//! The command that runs, writes and shrinks random programs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{fs, io};

use clap::Parser;
use glsl_opt::Level;
use glsl_opt_fuzz::{LEVELS, Outcome, Program, check, check_in_host, generate, shrink, split};
use indicatif::ProgressBar;
use rayon::prelude::*;

/// Tests glsl-opt on random shaders.
#[derive(Parser)]
enum Task {
    /// Optimize and verify programs, and shrink the first failure of each kind
    Run {
        /// Such as 7 or 0..1000
        #[arg(value_parser = seeds)]
        seeds: Range<u64>,
        #[arg(short = 'O', long, value_delimiter = ',', default_values_t = LEVELS)]
        levels: Vec<Level>,
        /// Split each program into a host and its sources, and optimize those alone
        #[arg(long)]
        hosts: bool,
    },
    /// Print a program
    Show {
        seed: u64,
        /// With the directives that split it
        #[arg(long)]
        hosts: bool,
    },
    /// Write programs to a folder, except those that Mesa is known to get wrong
    Write {
        #[arg(value_parser = seeds)]
        seeds: Range<u64>,
        folder: PathBuf,
    },
    /// Shrink a shader in place, as long as a command that gets its path succeeds
    Shrink {
        file: PathBuf,
        #[arg(last = true, required = true)]
        command: Vec<String>,
    },
}

fn seeds(text: &str) -> Result<Range<u64>, std::num::ParseIntError> {
    match text.split_once("..") {
        Some((start, end)) => Ok(start.parse()?..end.parse()?),
        None => text.parse().map(|seed: u64| seed..seed.saturating_add(1)),
    }
}

fn main() -> io::Result<ExitCode> {
    match Task::parse() {
        Task::Run { seeds, levels, hosts } => {
            return Ok(run(seeds, &levels, if hosts { check_in_host } else { check }));
        }
        Task::Show { seed, hosts: true } => print!("{}", split(&generate(seed))),
        Task::Show { seed, .. } => print!("{}", generate(seed).source),
        Task::Write { seeds, folder } => write(seeds, &folder)?,
        Task::Shrink { file, command } => shrink_file(&file, &command)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn run(seeds: Range<u64>, levels: &[Level], check: fn(&Program, &[Level]) -> Outcome) -> ExitCode {
    // Panics are reported with the program that caused them.
    std::panic::set_hook(Box::new(|_| ()));
    // With room to spare, the library need not map a stack of its own for each call.
    rayon::ThreadPoolBuilder::new().stack_size(128 << 20).build_global().expect("nothing has used the pool yet");
    let count = seeds.end.saturating_sub(seeds.start);
    let progress = ProgressBar::new(count);
    let outcomes =
        seeds.into_par_iter().map(|seed| (seed, check(&generate(seed), levels))).inspect(|_| progress.inc(1));
    let notable: Vec<_> = outcomes.filter(|(_, outcome)| !matches!(outcome, Outcome::Same)).collect();
    progress.finish_and_clear();
    let passed = count - notable.len() as u64;
    let (mut kinds, mut failed) = (BTreeMap::<String, Vec<u64>>::new(), 0);
    for (seed, outcome) in notable {
        match outcome {
            Outcome::Same => {}
            Outcome::NotChecked(reason) => kinds.entry(format!("not checked: {reason}")).or_default().push(seed),
            Outcome::Failed(failure) => {
                let alike = kinds.entry(failure.summary.clone()).or_default();
                if alike.is_empty() {
                    println!("== seed {seed}, {}", failure.shrunk());
                }
                alike.push(seed);
                failed += 1;
            }
        }
    }
    for (kind, seeds) in &kinds {
        println!("{} x {kind} (first seeds: {:?})", seeds.len(), &seeds[..seeds.len().min(6)]);
    }
    println!("{count} programs: {passed} passed, {failed} failed, {} not checked", count - passed - failed);
    ExitCode::from(u8::from(failed > 0 || passed == 0))
}

fn write(seeds: Range<u64>, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut programs = seeds.map(|seed| (seed, generate(seed))).filter(|(_, program)| !program.trips_mesa);
    programs.try_for_each(|(seed, program)| fs::write(folder.join(format!("{seed}.{}", program.stage)), program.source))
}

fn shrink_file(file: &Path, command: &[String]) -> io::Result<()> {
    let source = fs::read_to_string(file)?;
    let folder = tempfile::tempdir()?;
    let candidate = folder.path().join(file.file_name().unwrap_or_default());
    let succeeds = |text: &str| {
        fs::write(&candidate, text)?;
        let mut test = Command::new(&command[0]);
        test.args(&command[1..]).arg(&candidate).stdout(Stdio::null()).stderr(Stdio::null());
        test.status().map(|status| status.success())
    };
    if !succeeds(&source)? {
        return Err(io::Error::other("the command does not succeed on the original"));
    }
    fs::write(file, shrink(&source, |text| succeeds(text).unwrap_or(false)))
}

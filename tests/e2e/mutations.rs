//! A damaged shader gives output or a diagnostic with a place, and never a panic.
//!
//! `MUTATIONS` sets the number of mutants of each shader, and `SHADERS` names another folder.

use std::{env, fs, panic};

use fastrand::Rng;
use glsl_opt::{ErrorKind, Level, Options, Severity};

use crate::sandbox::{files_below, repository};

#[rustfmt::skip]
const PIECES: [&str; 40] = [
    "(", ")", "{", "}", "[", "]", ";", ",", ".", "?", ":", "=", "-", "++", "##", "\\\n", "/*", "\n//[\n", "\n//]\n",
    "\n#ifdef A\n", "\n#if A>1\n", "\n#elif B\n", "\n#else\n", "\n#endif\n", "\n#define ", "\n#undef ", "\n#include <a>\n",
    "\n#pragma unroll_loop_start\n", " struct ", " const ", " out ", " void ", " else ", " case ", " return ", " HOST ",
    "0", "4294967295", "1e99", "é",
];

/// Words, numbers and single other characters, each with the whitespace after it.
pub fn tokens(text: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let after = if is_word(first) { rest.trim_start_matches(is_word) } else { &rest[first.len_utf8()..] };
        let (token, after) = rest.split_at(rest.len() - after.trim_start().len());
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn with_mutated_tokens(text: &str, random: &mut Rng) -> String {
    let mut tokens = tokens(text);
    for _ in 0..random.usize(1..=2) {
        let [at, other] = [(); 2].map(|()| random.usize(..tokens.len()));
        match random.u8(..6) {
            0 => tokens[at] = "",
            1 => tokens.swap(at, other),
            2 => tokens.insert(at, PIECES[random.usize(..PIECES.len())]),
            3 => {
                tokens.insert(at.max(other), "\n#endif\n");
                tokens.insert(at.min(other), "\n#ifndef A\n");
            }
            // One word for another often parses, and so reaches the later stages.
            _ => {
                let is_word = |at: &usize| tokens[*at].starts_with(char::is_alphanumeric);
                if let [Some(at), Some(other)] = [at, other].map(|from| (from..tokens.len()).find(is_word)) {
                    tokens[at] = tokens[other];
                }
            }
        }
    }
    tokens.concat()
}

fn with_mutated_bytes(text: &str, random: &mut Rng) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let at = random.usize(..bytes.len());
    let end = bytes.len().min(at + random.usize(1..40));
    match random.u8(..5) {
        0 => bytes[at] = random.u8(..),
        1 => bytes[at] ^= 1 << random.u8(..7),
        2 => bytes.truncate(at),
        3 => drop(bytes.drain(at..end)),
        _ => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Whether `mutant` is accepted. An error says which promise is broken.
fn judge(mutant: &str, options: &Options) -> Result<bool, String> {
    let optimize = |text: &str| panic::catch_unwind(|| glsl_opt::optimize(text, options)).map_err(|_| "a panic");
    match optimize(mutant)? {
        Ok(output) => optimize(&output.code)?.map(|_| true).map_err(|error| format!("the output is refused: {error}")),
        Err(error) => {
            let mut errors = error.diagnostics.iter().filter(|it| it.severity == Severity::Error).peekable();
            let is_clear = errors.peek().is_some() && errors.all(|it| it.location.is_some());
            if is_clear && error.kind == ErrorKind::Shader { Ok(false) } else { Err(format!("{error:?}")) }
        }
    }
}

fn check(mutate: fn(&str, &mut Rng) -> String) {
    let folder = repository().join(env::var("SHADERS").unwrap_or("corpus".into()));
    let count = env::var("MUTATIONS").map_or(60, |count| count.parse().unwrap());
    let (mut verdicts, mut faults) = (Vec::new(), Vec::new());
    for file in files_below(&folder) {
        let extension = file.extension().and_then(|it| it.to_str()).unwrap_or_default();
        if !["glsl", "vert", "frag", "comp", "geom", "tesc", "tese"].contains(&extension) {
            continue;
        }
        let source = fs::read_to_string(folder.join(&file)).unwrap();
        for seed in 0..count {
            let mut random = Rng::with_seed(seed);
            let mutant = mutate(&source, &mut random);
            let mut options = Options::default();
            options.closed = random.bool();
            options.level = [Level::O0, Level::Os, Level::Os, Level::O2][random.usize(..4)];
            match judge(&mutant, &options) {
                Ok(is_accepted) => verdicts.push(is_accepted),
                Err(fault) => {
                    let how = format!("seed {seed}, {:?}, closed: {}", options.level, options.closed);
                    faults.push(format!("{} ({how}): {fault}\n--- the mutant ---\n{mutant}", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n=====\n"));
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn mutated_tokens_give_output_or_a_diagnostic() {
    check(with_mutated_tokens);
}

#[test]
fn mutated_bytes_give_output_or_a_diagnostic() {
    check(with_mutated_bytes);
}

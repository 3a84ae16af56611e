//! Of the small changes that Mesa tells from the original, `verify` must catch nine in ten, even without the uniforms.
//!
//! `MUTATIONS` sets the number of mutants of each shader.

use std::env;

use fastrand::Rng;
use glsl_opt::{Options, Verdict, optimize, verify};

use super::mesa::{judge_for, runnable_stage};
use super::shaders;
use crate::mutations::tokens;

/// Each may take the place of another in its row.
const ALIKE: [&[&str]; 7] = [
    &["+", "-", "*", "/"],
    &["<", ">"],
    &["x", "y", "z"],
    &["r", "g", "b"],
    &["min", "max"],
    &["sin", "cos"],
    &["floor", "ceil", "fract"],
];

/// `text` with one operator, component, function, number or statement changed, within some function.
fn mutant(text: &str, random: &mut Rng) -> Option<String> {
    let mut tokens = tokens(text);
    let at = random.usize(tokens.iter().position(|token| token.starts_with('{'))?..tokens.len());
    let token = tokens[at].trim_end();
    match ALIKE.iter().find(|row| row.contains(&token)) {
        Some(row) => tokens[at] = random.choice(*row).filter(|&&other| other != token)?,
        None if token.bytes().all(|byte| byte.is_ascii_digit()) => tokens[at] = if token == "2" { "3" } else { "2" },
        None if token == ";" => {
            let start = tokens[..at].iter().rposition(|token| token.starts_with([';', '{', '}']))?;
            tokens[start + 1..at].fill("");
        }
        None => return None,
    }
    Some(tokens.concat())
}

/// Without the declarations of uniforms outside blocks.
fn undeclared(text: &str) -> String {
    let is_kept = |line: &&str| !(line.starts_with("uniform ") && line.ends_with(';') && !line.contains('{'));
    text.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
}

#[test]
#[ignore = "needs Mesa"]
fn verify_catches_the_mutants_that_mesa_tells_apart() {
    let count = env::var("MUTATIONS").map_or(4, |count| count.parse().unwrap());
    let (mut told_apart, mut caught) = (0, [0, 0]);
    for shader in shaders() {
        let mut options = Options::default();
        (options.stage, options.closed, options.pretty, options.rename) = (Some(shader.stage), true, true, false);
        options.passes = Some(Vec::new());
        // One declaration or statement to a line, and no dead text.
        let (Some(stage), Ok(plain)) = (runnable_stage(&shader), optimize(&shader.source, &options)) else { continue };
        let (source, mut random) = (plain.code, Rng::with_seed(shader.source.len() as u64));
        let Ok(judge) = judge_for(stage, &source) else { continue };
        let mutants = (0..100 * count).filter_map(|_| mutant(&source, &mut random));
        let mutants: Vec<String> = mutants.filter(|text| optimize(text, &options).is_ok()).take(count).collect();
        // A driver may hang on a loop that never ends.
        let ends = |text: &&String| !matches!(verify(text, text, &options).unwrap().verdict, Verdict::NotChecked(_));
        for text in mutants.iter().filter(ends).filter(|it| judge(it).is_err_and(|it| it.contains("values differ"))) {
            told_apart += 1;
            let mut open = options.clone();
            open.closed = false;
            let found = [verify(&source, text, &options), verify(&undeclared(&source), &undeclared(text), &open)];
            for (caught, found) in caught.iter_mut().zip(found) {
                match found.unwrap().verdict {
                    Verdict::Different(_) => *caught += 1,
                    verdict => {
                        let line = text.lines().zip(source.lines()).find(|(a, b)| a != b);
                        println!("{}: {verdict:?} for {line:.200?}", shader.path.display());
                    }
                }
            }
        }
    }
    println!("of {told_apart} mutants, {} are caught, and {} with the uniforms undeclared", caught[0], caught[1]);
    assert!(told_apart > 0 && caught.iter().all(|caught| caught * 10 >= told_apart * 9));
}

use std::fs;
use std::process::Command;

use rayon::prelude::*;

use crate::hosted::joined;
use crate::{LEVELS, Outcome, Program, check, check_in_host, generate, split};

const SEEDS: u64 = 300;

#[test]
fn random_programs_behave_the_same_at_every_level() {
    assert_all_pass((0..SEEDS).into_par_iter().map(|seed| check(&generate(seed), &LEVELS)).collect());
}

#[test]
fn random_programs_behave_the_same_in_their_hosts() {
    assert_all_pass((0..3 * SEEDS).into_par_iter().map(|seed| check_in_host(&generate(seed), &LEVELS)).collect());
}

fn assert_all_pass(outcomes: Vec<Outcome>) {
    let (count, mut not_checked) = (outcomes.len(), Vec::new());
    for (seed, outcome) in outcomes.into_iter().enumerate() {
        match outcome {
            Outcome::Same => {}
            Outcome::NotChecked(reason) => not_checked.push((seed, reason)),
            Outcome::Failed(failure) => panic!("seed {seed}, {}", failure.shrunk()),
        }
    }
    assert!(not_checked.len() <= count / 100, "{not_checked:?}");
}

#[test]
#[ignore = "needs glslangValidator"]
fn glslang_accepts_the_programs() {
    let folder = tempfile::tempdir().unwrap();
    let glslang = || Command::new("glslangValidator");
    // WebGL 1's limits on loops and indices, which apply to ES 1.00 only.
    let defaults = String::from_utf8(glslang().arg("-c").output().unwrap().stdout).unwrap();
    let limits = folder.path().join("webgl.conf");
    fs::write(&limits, defaults.replace("Loops 1", "Loops 0").replace("Indexing 1", "Indexing 0")).unwrap();
    let (mut limited, mut general) = (glslang(), glslang());
    limited.arg(limits);
    for seed in 0..SEEDS {
        let program = generate(seed);
        let path = folder.path().join(format!("{seed}.{}", program.stage));
        fs::write(&path, &program.source).unwrap();
        if program.source.starts_with("#version 100") { &mut limited } else { &mut general }.arg(path);
    }
    for mut command in [limited, general] {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}

#[test]
#[ignore = "needs glslangValidator"]
fn glslang_accepts_the_outputs_in_their_hosts() {
    let folder = tempfile::tempdir().unwrap();
    let mut glslang = Command::new("glslangValidator");
    // glslang pastes no tokens in GLSL ES.
    let is_desktop = |program: &Program| ["120", "330", "450"].contains(&&program.source["#version ".len()..][..3]);
    for program in (0..3 * SEEDS).map(generate).filter(is_desktop) {
        let mut options = glsl_opt::Options::default();
        options.stage = Some(program.stage);
        for (index, text) in joined(&split(&program), &options).iter().enumerate() {
            let path = folder.path().join(format!("{}-{index}.{}", program.seed, program.stage));
            // Before 1.30 it pastes none either.
            if !(text.starts_with("#version 120") && text.contains("##")) {
                fs::write(&path, text).unwrap();
                glslang.arg(path);
            }
        }
    }
    let output = glslang.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

//! The other ways to run a program. Under a level, one pass often removes what another would get wrong.

use glsl_opt::{Level, Options};

use crate::Program;

/// A source and options that follow from the program's seed.
pub fn variation(program: &Program, options: &Options, levels: &[Level]) -> (String, Options) {
    let (mut rng, mut options) = (fastrand::Rng::with_seed(!program.seed), options.clone());
    let passes: Vec<String> = glsl_opt::passes().map(|pass| pass.name.into()).collect();
    let mut source = program.source.clone();
    match rng.u8(0..8) {
        0..3 => options.passes = Some((0..rng.u8(1..16)).filter_map(|_| rng.choice(&passes).cloned()).collect()),
        3..5 => options.disabled_passes = passes.into_iter().filter(|_| rng.u8(0..4) == 0).collect(),
        5 => options.fast_math = true,
        // Minified text has shapes that the generator does not write.
        _ => source = minified(&source, &options).unwrap_or(source),
    }
    let optimizing: Vec<Level> = levels.iter().copied().filter(|&level| level != Level::O0).collect();
    options.level = rng.choice(optimizing).unwrap_or(Level::O0);
    (options.pretty, options.rename) = (rng.u8(0..8) == 0, rng.u8(0..4) != 0);
    (source, options)
}

fn minified(source: &str, options: &Options) -> Option<String> {
    std::panic::catch_unwind(|| glsl_opt::optimize(source, options)).ok()?.ok().map(|output| output.code)
}

/// The options as they are typed.
pub fn flags(options: &Options) -> String {
    let flags = [
        Some(format!("-O{}", options.level)),
        options.stage.map(|stage| format!("--stage {stage}")),
        options.closed.then(|| "--closed".into()),
        options.fast_math.then(|| "--fast-math".into()),
        options.pretty.then(|| "--pretty".into()),
        (!options.rename).then(|| "--no-rename".into()),
        options.passes.as_ref().map(|names| format!("--passes {}", names.join(","))),
        (!options.disabled_passes.is_empty()).then(|| format!("--disable {}", options.disabled_passes.join(","))),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

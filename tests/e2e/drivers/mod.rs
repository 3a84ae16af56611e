//! Real compilers judge the outputs for a folder of shaders.
//!
//! The folder is `corpus/complete`, unless `SHADERS` names another. `OPTIONS` replaces the sets of options that
//! are tried, which commas separate. In another folder, a shader whose original is rejected is left out.

mod chromium;
mod glslang;
mod mesa;
mod mutants;
mod real_hosts;

use std::path::{Path, PathBuf};
use std::{env, fs};

use glsl_opt::Stage;

use crate::sandbox::{PROGRAM, Run, Sandbox, files_below, repository};

const OPTIONS: &str = "-O0, -Os, -O1 --closed, -Os --closed, -Oz --closed, -O2 --closed";

struct Shader {
    path: PathBuf,
    stage: Stage,
    source: String,
    /// Each set of options, with its output unless the shader was refused.
    outputs: Vec<(String, Option<String>)>,
}

impl Shader {
    fn is_for_vulkan(&self) -> bool {
        let folder = self.path.parent().and_then(Path::file_name).unwrap_or_default();
        folder.to_string_lossy().contains("vulkan")
    }

    /// The number in the `#version` line.
    fn version(&self) -> u32 {
        glsl_opt_mesa::version_number(&self.source)
    }
}

fn given_folder() -> Option<PathBuf> {
    env::var_os("SHADERS").map(|folder| repository().join(folder))
}

fn shaders() -> Vec<Shader> {
    let folder = given_folder().unwrap_or_else(|| repository().join("corpus/complete"));
    let options = env::var("OPTIONS").unwrap_or(OPTIONS.into());
    let optimize = |options: &str| {
        let sandbox = Sandbox::new();
        let run =
            Run::of(sandbox.command(PROGRAM).arg(&folder).args(options.split_whitespace()).args(["--out-dir", "out"]));
        assert!(matches!(run.status, Some(0 | 1)), "{:.3000}", run.stderr);
        (options.trim().to_owned(), sandbox)
    };
    let runs: Vec<_> = options.split(',').map(optimize).collect();
    let shader = |file: PathBuf| {
        let output = |sandbox: &Sandbox| fs::read_to_string(sandbox.path("out").join(&file)).ok();
        Some(Shader {
            stage: Stage::from_path(&file)?,
            source: glsl_opt::decode(&fs::read(folder.join(&file)).unwrap()),
            outputs: runs.iter().map(|(options, sandbox)| (options.clone(), output(sandbox))).collect(),
            path: folder.join(file),
        })
    };
    files_below(&folder).into_iter().filter_map(shader).collect()
}

/// Asks `prepare` for a judge of each shader's outputs, or for its complaint about the original.
fn judge_all<'a, J>(shaders: impl IntoIterator<Item = &'a Shader>, prepare: impl Fn(&'a Shader) -> Result<J, String>)
where
    J: Fn(&str) -> Result<(), String>,
{
    let (mut judged, mut left_out, mut faults) = (0, 0, Vec::new());
    for shader in shaders {
        let name = shader.path.display();
        match prepare(shader) {
            Ok(judge) => {
                judged += 1;
                for (options, output) in &shader.outputs {
                    let verdict = output.as_deref().ok_or("glsl-opt refused it".into()).and_then(&judge);
                    faults.extend(verdict.err().map(|fault| format!("{name} with {options}: {fault:.400}")));
                }
            }
            Err(_) if given_folder().is_some() => left_out += 1,
            Err(fault) => faults.push(format!("the original of {name}: {fault}")),
        }
    }
    println!("{judged} shaders judged, {left_out} left out, {} faults", faults.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(judged > 0, "no original was accepted");
}

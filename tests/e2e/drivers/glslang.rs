//! The reference compiler.

use super::{Shader, judge_all, shaders};
use crate::sandbox::Sandbox;

fn compile(shader: &Shader, text: &str) -> Result<(), String> {
    let name = format!("shader.{}", shader.stage);
    let mode = if shader.is_for_vulkan() { "-V --target-env vulkan1.2" } else { "-l" };
    let run = Sandbox::new().with(&name, text).tool("glslangValidator", &format!("{mode} {name}"));
    if run.status == Some(0) { Ok(()) } else { Err(run.stdout + &run.stderr) }
}

#[test]
#[ignore = "needs glslangValidator"]
fn glslang_compiles_every_output() {
    judge_all(&shaders(), |shader| compile(shader, &shader.source).map(|()| move |text: &str| compile(shader, text)));
}

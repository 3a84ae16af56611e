//! `glslopt-peer OUT_DIR FILE...` optimizes vertex and fragment shaders with glsl-optimizer.

use std::cell::LazyCell;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use glslopt::{Context, ShaderType, Target};

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let out_dir = paths.next().ok_or("usage: glslopt-peer OUT_DIR FILE...")?;
    // Each is made once, and only if it is needed, as an engine would do.
    let [es2, es3, desktop] =
        [Target::OpenGles20, Target::OpenGles30, Target::OpenGl].map(|target| LazyCell::new(|| Context::new(target)));
    for path in paths {
        let source = fs::read_to_string(&path)?;
        let version = source.lines().find_map(|line| line.trim().strip_prefix("#version")?.split_whitespace().next());
        let context = match version {
            None | Some("100") => &es2,
            Some("300" | "310" | "320") => &es3,
            Some(_) => &desktop,
        };
        let is_vertex = path.extension().is_some_and(|extension| extension == "vert");
        let shader = context.optimize(if is_vertex { ShaderType::Vertex } else { ShaderType::Fragment }, source);
        let output = shader.get_output().ok().filter(|_| shader.get_status()).ok_or_else(|| shader.get_log())?;
        fs::write(out_dir.join(path.file_name().ok_or("a file has a name")?), output)?;
    }
    Ok(())
}

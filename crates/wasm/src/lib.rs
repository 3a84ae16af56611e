//! The WebAssembly module inside the npm package. Its other half is `npm/src/engine.ts`.
//!
//! The export asks JavaScript for what it needs, and hands its answer back the same way.
//! So the whole interface is two imports, and building it takes no tool but Cargo.

#[cfg(target_family = "wasm")]
mod abi;
mod host;
mod reply;

use std::io;

use glsl_opt::{Error, Options, cli};
pub use host::{Ask, JavaScript};

/// Does the job that the first of JavaScript's arguments names, and tells it the answer as JSON.
pub fn serve(js: JavaScript, argument_count: usize) -> io::Result<()> {
    let arguments = (0..argument_count).map(|_| js.argument()).collect::<io::Result<Vec<_>>>()?;
    let reply = match &arguments[..] {
        [job, text] if job == "decode" => reply::text(text),
        [job, name, source, options @ ..] if job == "optimize" => {
            optimize(name, source, options, js).unwrap_or_else(|error| reply::error(&error))
        }
        [job, args @ ..] if job == "command" && cfg!(feature = "full") => reply::status(cli::run(args, &js)),
        _ => return Err(io::ErrorKind::InvalidInput.into()),
    };
    js.ask(Ask::Reply, &reply, "").map(drop)
}

/// Each of `settings` is `name` or `name=value`.
fn optimize(name: &str, source: &str, settings: &[String], js: JavaScript) -> Result<String, Error> {
    let mut options = Options::default();
    for setting in settings {
        match setting.split_once('=') {
            Some((name, value)) => options.set_by_name(name, Some(value))?,
            None => options.set_by_name(setting, None)?,
        }
    }
    let optimize = if cfg!(feature = "full") { glsl_opt::optimize_with } else { glsl_opt::optimize_unverified };
    Ok(reply::output(&optimize(name, source, &options, &js)?))
}

//! The WebAssembly module inside the npm package. Its other half is `npm/src/engine.ts`.
//!
//! The export asks JavaScript for what it needs, and hands its answer back the same way.
//! So the whole interface is two imports, and building it takes no tool but Cargo.

#[cfg(target_family = "wasm")]
mod abi;
mod host;
mod paste;
mod program;
mod reply;
mod together;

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
        [job, name, original, optimized, options @ ..] if job == "verify" => {
            verify(name, [original, optimized], options, js).unwrap_or_else(|error| reply::error(&error))
        }
        [job, context, shaders @ ..] if job == "together" => match cfg!(feature = "full") {
            true => together::serve(context, shaders, js).unwrap_or_else(|error| reply::error(&error)),
            false => reply::needs_full_module("optimizeTogether"),
        },
        [job, name_map, rest @ ..] if job == "program" => match cfg!(feature = "full") {
            true => program::optimize(name_map, rest, js).unwrap_or_else(|error| reply::error(&error)),
            false => reply::needs_full_module("optimizeProgram"),
        },
        [job, name_map, name, code, options @ ..] if job == "reflect" => match cfg!(feature = "full") {
            true => program::reflect(name_map, name, code, options, js).unwrap_or_else(|error| reply::error(&error)),
            false => reply::needs_full_module("reflect"),
        },
        [job, name, source, repeats, keywords @ ..] if job == "paste" && cfg!(feature = "full") => {
            paste::serve(name, source, repeats, keywords, js)
        }
        [job, args @ ..] if job == "command" && cfg!(feature = "full") => reply::status(cli::run(args, &js)),
        _ => return Err(io::ErrorKind::InvalidInput.into()),
    };
    js.ask(Ask::Reply, &reply, "").map(drop)
}

fn optimize(name: &str, source: &str, settings: &[String], js: JavaScript) -> Result<String, Error> {
    let optimize = if cfg!(feature = "full") { glsl_opt::optimize_with } else { glsl_opt::optimize_unverified };
    match options(settings)? {
        options if options.verify && !cfg!(feature = "full") => Ok(reply::needs_full_module("verify")),
        options => Ok(reply::output(&optimize(name, source, &options, &js)?)),
    }
}

fn verify(name: &str, [a, b]: [&String; 2], settings: &[String], js: JavaScript) -> Result<String, Error> {
    if !cfg!(feature = "full") {
        return Ok(reply::needs_full_module("verify"));
    }
    Ok(reply::verified(&glsl_opt::verify_with(name, a, b, &options(settings)?, &js)?))
}

/// Each of `settings` is `name` or `name=value`.
fn options(settings: &[String]) -> Result<Options, Error> {
    let mut options = Options::default();
    for setting in settings {
        match setting.split_once('=') {
            Some((name, value)) => options.set_by_name(name, Some(value))?,
            None => options.set_by_name(setting, None)?,
        }
    }
    Ok(options)
}

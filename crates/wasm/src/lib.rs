//! The WebAssembly module inside the npm package. Its other half is `npm/src/engine.ts`.
//!
//! An export takes no arguments: it asks JavaScript for what it needs, and hands its answer back the same way.
//! So the whole interface is two imports, and building it takes no tool but Cargo.

#[cfg(target_family = "wasm")]
mod abi;
mod host;
mod reply;
mod request;

use std::io;

use glsl_opt::cli;
pub use host::{Ask, JavaScript};
use reply::Reply;
use request::{Job, Request};

/// Does the job that JavaScript describes, and tells it the answer as JSON.
pub fn serve(js: JavaScript) -> io::Result<()> {
    let request = js.ask(Ask::Request, "", "")?;
    let reply = match serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(&request)) {
        Ok(request) => run(request, js)?,
        Err(error) => Reply::bad_request(&error.path().to_string(), error.inner()),
    };
    js.ask(Ask::Reply, &serde_json::to_string(&reply)?, "").map(drop)
}

fn run(request: Request, js: JavaScript) -> io::Result<Reply> {
    let options = match request.options.resolve() {
        Ok(options) => options,
        Err(error) => return Ok(error.into()),
    };
    Ok(match request.job {
        Job::Decode => Reply::Value(js.source(0)?.into()),
        Job::Optimize { name } if !options.verify => {
            glsl_opt::optimize_unverified(&name, &js.source(0)?, &options, &js).into()
        }
        _ if !cfg!(feature = "full") => Reply::bad_option("`verify` needs `init` with glsl-opt/glsl-opt-full.wasm"),
        Job::Optimize { name } => glsl_opt::optimize_with(&name, &js.source(0)?, &options, &js).into(),
        Job::Command { args } => Reply::Value(cli::run(args, &js).into()),
    })
}

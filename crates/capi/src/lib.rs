//! The C interface. `include/glsl_opt.h` documents it, and says what callers must uphold.

#![expect(clippy::missing_safety_doc, reason = "the header is the documentation")]

mod outcome;
mod program;
mod settings;
mod text;

use std::ffi::c_char;
use std::path::Path;
use std::ptr;

use glsl_opt::{Disk, Files};
use outcome::{Outcome, Status};
use settings::Settings;
use text::{named_source, source_text, text};

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_options_new() -> Box<Settings> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_options_free(_options: Option<Box<Settings>>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_options_set(
    options: Option<&mut Settings>,
    name: *const c_char,
    value: *const c_char,
) -> Status {
    let (name, value) = unsafe { (text(name).unwrap_or_default(), text(value)) };
    options.map_or(Status::BadOptions, |options| options.set(&name, value.as_deref()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_options_add_file(
    options: Option<&mut Settings>,
    path: *const c_char,
    source: *const c_char,
    length: usize,
) -> Status {
    let (path, source) = unsafe { (text(path), source_text(source, length)) };
    options.map_or(Status::BadOptions, |options| options.add_file(path.as_deref(), source))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_optimize(
    name: *const c_char,
    source: *const c_char,
    length: usize,
    options: Option<&Settings>,
) -> Box<Outcome> {
    Outcome::of(options, |settings| {
        let (name, source) = unsafe { named_source(name, source, length) }?;
        Ok(Outcome::success(&[glsl_opt::optimize_with(&name, &source, &settings.options, &settings.files(None))?]))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_optimize_file(path: *const c_char, options: Option<&Settings>) -> Box<Outcome> {
    let path = unsafe { text(path) };
    Outcome::of(options, |settings| {
        let path = path.as_deref().ok_or_else(|| Outcome::failure(Status::BadOptions, "the path is null"))?;
        let files = settings.files(Some(Disk));
        let unreadable = |error| Outcome::failure(Status::Io, &format!("cannot read {path}: {error}"));
        let source = files.read(Path::new(path)).map_err(unreadable)?;
        Ok(Outcome::success(&[glsl_opt::optimize_with(path, &source, &settings.options, &files)?]))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_result_status(result: Option<&Outcome>) -> Status {
    result.map_or(Status::BadOptions, |result| result.status)
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_result_code(result: Option<&Outcome>) -> *const c_char {
    glsl_opt_result_stage_code(result, 0)
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_result_stage_code(result: Option<&Outcome>, index: usize) -> *const c_char {
    result.and_then(|result| result.codes.get(index)).map_or(ptr::null(), |code| code.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_result_log(result: Option<&Outcome>) -> *const c_char {
    result.map_or(c"", |result| &result.log).as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_result_free(_result: Option<Box<Outcome>>) {}

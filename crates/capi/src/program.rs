//! Whole programs, and reflection.

use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use glsl_opt::NameMap;

use crate::outcome::{Outcome, Status};
use crate::settings::Settings;
use crate::text::{named_source, text};

#[repr(C)]
pub struct Shader {
    name: *const c_char,
    source: *const c_char,
    length: usize,
}

unsafe fn name_map(json: *const c_char) -> Result<NameMap, Outcome> {
    Ok(unsafe { text(json) }.map(|json| NameMap::from_json(&json)).transpose()?.unwrap_or_default())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_optimize_program(
    stages: *const Shader,
    count: usize,
    names: *const c_char,
    options: Option<&Settings>,
) -> Box<Outcome> {
    Outcome::of(options, |settings| {
        if stages.is_null() || count == 0 {
            return Err(Outcome::failure(Status::BadOptions, "the program has no stages"));
        }
        let read = |stage: &Shader| unsafe { named_source(stage.name, stage.source, stage.length) };
        let stages = unsafe { slice::from_raw_parts(stages, count) }.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let stages: Vec<(&str, &str)> = stages.iter().map(|(name, source)| (&**name, &**source)).collect();
        let mut names = unsafe { name_map(names) }?;
        let outputs = glsl_opt::optimize_program(&stages, &settings.options, &mut names, &settings.files(None))?;
        Ok(Outcome::success(&outputs).with_names(&names))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_reflect(
    name: *const c_char,
    code: *const c_char,
    length: usize,
    names: *const c_char,
    options: Option<&Settings>,
) -> Box<Outcome> {
    Outcome::of(options, |settings| {
        let ((name, code), names) = unsafe { (named_source(name, code, length)?, name_map(names)?) };
        let reflection = glsl_opt::reflect(&name, &code, &settings.options, &names, &settings.files(None))?;
        Ok(Outcome::of_text(&reflection.to_json()))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn glsl_opt_result_name_map(result: Option<&Outcome>) -> *const c_char {
    result.and_then(|result| result.name_map.as_deref()).map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn glsl_opt_result_new_name(result: Option<&Outcome>, name: *const c_char) -> *const c_char {
    let new = result.zip(unsafe { text(name) }).and_then(|(result, name)| result.new_names.get(&*name));
    new.map_or(name, |new| new.as_ptr())
}

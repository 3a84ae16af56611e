//! Texts that come from C.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::slice;

use crate::outcome::{Outcome, Status};

pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Option<Cow<'a, str>> {
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy())
}

/// An empty vector of C++ gives a null pointer, which is an empty source.
pub(crate) unsafe fn source_text(pointer: *const c_char, length: usize) -> Option<String> {
    if pointer.is_null() {
        return (length == 0).then(String::new);
    }
    Some(glsl_opt::decode(unsafe { slice::from_raw_parts(pointer.cast(), length) }))
}

pub(crate) unsafe fn named_source<'a>(
    name: *const c_char,
    source: *const c_char,
    length: usize,
) -> Result<(Cow<'a, str>, String), Outcome> {
    let (name, source) = unsafe { (text(name), source_text(source, length)) };
    let source = source.ok_or_else(|| Outcome::failure(Status::BadOptions, "the source is null"))?;
    Ok((name.unwrap_or("<source>".into()), source))
}

//! The imports and the export.

#![expect(unsafe_code, reason = "linkage is declared with `unsafe`")]

use std::io::{self, ErrorKind};

use crate::{Ask, JavaScript};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Returns the length of the answer, or the complement of the length of an error's text.
    safe fn ask(what: u32, first: *const u8, first_length: usize, second: *const u8, second_length: usize) -> isize;
    /// Copies the last answer into a buffer of its length.
    safe fn take(buffer: *mut u8);
}

/// Faster than the default allocator, and smaller.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

const JS: JavaScript = JavaScript(exchange);

fn exchange(what: Ask, first: &str, second: &str) -> io::Result<Vec<u8>> {
    let length = ask(what as u32, first.as_ptr(), first.len(), second.as_ptr(), second.len());
    let mut answer = vec![0; length.max(!length).cast_unsigned()];
    take(answer.as_mut_ptr());
    if length < 0 { Err(error(&String::from_utf8_lossy(&answer))) } else { Ok(answer) }
}

/// `text` is one of Node's error codes, a space and a message.
fn error(text: &str) -> io::Error {
    let (code, message) = text.split_once(' ').unwrap_or(("", text));
    let kind = match code {
        "ENOENT" => ErrorKind::NotFound,
        "ENOTDIR" => ErrorKind::NotADirectory,
        "EISDIR" => ErrorKind::IsADirectory,
        "EPIPE" => ErrorKind::BrokenPipe,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, message)
}

#[unsafe(no_mangle)]
extern "C" fn serve(argument_count: usize) {
    // A panic ends in a trap, which says nothing of its cause.
    std::panic::set_hook(Box::new(|panic| drop(JS.ask(Ask::Panic, &panic.to_string(), ""))));
    crate::serve(JS, argument_count).expect("JavaScript gives the arguments and takes the reply");
}

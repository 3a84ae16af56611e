//! `glsl_opt_result`.

use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glsl_opt::{Diagnostic, Error, ErrorKind, Output};

use crate::Settings;

#[derive(Clone, Copy)]
#[repr(C)]
pub enum Status {
    Ok = 0,
    BadShader = 1,
    BadOptions = 2,
    Io = 3,
    Internal = 4,
}

pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) code: Option<CString>,
    pub(crate) log: CString,
}

impl Outcome {
    /// Runs `work` unless the settings are faulty. A panic must not reach C.
    pub(crate) fn of(settings: Option<&Settings>, work: impl FnOnce(&Settings) -> Result<Output, Self>) -> Box<Self> {
        let defaults = Settings::default();
        let settings = settings.unwrap_or(&defaults);
        Box::new(match &settings.fault {
            Some(fault) => Self::failure(Status::BadOptions, fault),
            None => match catch_unwind(AssertUnwindSafe(|| work(settings))) {
                Ok(Ok(output)) => Self::success(&output),
                Ok(Err(failure)) => failure,
                Err(_) => Self::failure(Status::Internal, "a fault in glsl-opt; please report it"),
            },
        })
    }

    fn success(output: &Output) -> Self {
        Self { status: Status::Ok, code: Some(c_string(&output.code)), log: log(&output.warnings) }
    }

    pub(crate) fn failure(status: Status, message: &str) -> Self {
        Self { status, code: None, log: c_string(&format!("error: {message}\n")) }
    }
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            ErrorKind::Shader => Status::BadShader,
            ErrorKind::Options => Status::BadOptions,
            ErrorKind::Io => Status::Io,
            _ => Status::Internal,
        };
        Self { status, code: None, log: log(&error.diagnostics) }
    }
}

fn log(diagnostics: &[Diagnostic]) -> CString {
    c_string(&diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect::<String>())
}

/// A zero byte, as in a licence comment, would cut the text short.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).expect("no zero byte is left")
}

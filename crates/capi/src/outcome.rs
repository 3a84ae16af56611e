//! `glsl_opt_result`.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glsl_opt::{Diagnostic, Error, ErrorKind, NameMap, Output};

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
    pub(crate) codes: Vec<CString>,
    pub(crate) log: CString,
    pub(crate) name_map: Option<CString>,
    pub(crate) new_names: BTreeMap<String, CString>,
}

impl Outcome {
    /// Runs `work` unless the settings are faulty. A panic must not reach C.
    pub(crate) fn of(settings: Option<&Settings>, work: impl FnOnce(&Settings) -> Result<Self, Self>) -> Box<Self> {
        let defaults = Settings::default();
        let settings = settings.unwrap_or(&defaults);
        Box::new(match &settings.fault {
            Some(fault) => Self::failure(Status::BadOptions, fault),
            None => match catch_unwind(AssertUnwindSafe(|| work(settings))) {
                Ok(Ok(outcome) | Err(outcome)) => outcome,
                Err(_) => Self::failure(Status::Internal, "a fault in glsl-opt; please report it"),
            },
        })
    }

    fn new(status: Status, log: CString) -> Self {
        Self { status, codes: Vec::new(), log, name_map: None, new_names: BTreeMap::new() }
    }

    pub(crate) fn success(outputs: &[Output]) -> Self {
        let codes = outputs.iter().map(|output| c_string(&output.code)).collect();
        Self { codes, ..Self::new(Status::Ok, log(outputs.iter().flat_map(|output| &output.warnings))) }
    }

    pub(crate) fn of_text(text: &str) -> Self {
        Self { codes: vec![c_string(text)], ..Self::success(&[]) }
    }

    pub(crate) fn with_names(self, names: &NameMap) -> Self {
        let new_names = names.iter().map(|(name, new)| (name.into(), c_string(new))).collect();
        Self { name_map: Some(c_string(&names.to_json())), new_names, ..self }
    }

    pub(crate) fn failure(status: Status, message: &str) -> Self {
        Self::new(status, c_string(&format!("error: {message}\n")))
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
        Self::new(status, log(&error.diagnostics))
    }
}

fn log<'d>(diagnostics: impl IntoIterator<Item = &'d Diagnostic>) -> CString {
    c_string(&diagnostics.into_iter().map(|diagnostic| format!("{diagnostic}\n")).collect::<String>())
}

/// A zero byte, as in a licence comment, would cut the text short.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).expect("no zero byte is left")
}

//! What JavaScript asks for. `npm/src/types.ts` documents the options.

use std::collections::BTreeMap;

use glsl_opt::{Error, Macro, Options};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Request {
    pub job: Job,
    pub options: Choices,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Job {
    Optimize { name: String },
    Command { args: Vec<String> },
    Decode,
}

/// The options that differ from the defaults.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Choices {
    level: Option<String>,
    stage: Option<String>,
    target: Option<String>,
    closed: bool,
    glsl_version: Option<String>,
    /// `None` says that a macro is not defined.
    defines: BTreeMap<String, Option<String>>,
    include_dirs: Vec<String>,
    prelude: Option<String>,
    entries: Vec<String>,
    keep: Vec<String>,
    rename: Option<bool>,
    fast_math: bool,
    max_unroll: Option<u32>,
    passes: Option<Vec<String>>,
    disable: Vec<String>,
    pretty: bool,
    verify: bool,
}

impl Choices {
    pub fn resolve(self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.level = self.level.map_or(Ok(options.level), |name| name.parse())?;
        options.stage = self.stage.map(|name| name.parse()).transpose()?;
        options.target = self.target.map(|name| name.parse()).transpose()?;
        options.closed = self.closed;
        options.glsl_version = self.glsl_version;
        options.macros = self.defines.into_iter().map(to_macro).collect();
        options.include_dirs = self.include_dirs.into_iter().map(Into::into).collect();
        options.prelude = self.prelude;
        options.entries = self.entries;
        options.keep = self.keep;
        options.rename = self.rename.unwrap_or(options.rename);
        options.fast_math = self.fast_math;
        options.max_unroll = self.max_unroll.unwrap_or(options.max_unroll);
        options.passes = self.passes;
        options.disabled_passes = self.disable;
        options.pretty = self.pretty;
        options.verify = self.verify;
        Ok(options)
    }
}

fn to_macro((name, value): (String, Option<String>)) -> Macro {
    match value {
        Some(value) => Macro::Define(name, value),
        None => Macro::Undefine(name),
    }
}

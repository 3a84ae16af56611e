//! What the caller may choose.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glsl_opt_parser::{self as parser, MacroOption, ParseOptions};

use crate::container::Placement;
use crate::job::passes;
use crate::together::Shared;
use crate::{Error, Host, Level, Stage, Target};

/// How to optimize. Start from [`Options::default`], which is safe for text that a host program completes later.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to optimize for.
    pub level: Level,
    /// If `None`, it comes from the file's extension, else from the text.
    pub stage: Option<Stage>,
    /// If `None`, ES 1.00 and 3.00 get WebGL's rules.
    pub target: Option<Target>,
    /// The program that completes the source. If `None`, the source's own signs may name one.
    pub host: Option<Host>,
    /// No text is added later: unsettled macros are undefined, and an undeclared name is an error.
    pub closed: bool,
    /// The host adds code though the source shows no sign of that, so its top-level names and its macros stay.
    pub part: bool,
    /// The version of a source without `#version`, such as `300 es`.
    pub glsl_version: Option<String>,
    /// Macros that are known to be defined or undefined. A later entry overrides an earlier one.
    pub macros: Vec<Macro>,
    /// Uniforms and specialization constants to fix, each with a GLSL constant expression. They leave the interface.
    pub set: BTreeMap<String, String>,
    /// Where `#include` looks, after the including file's folder.
    pub include_dirs: Vec<PathBuf>,
    /// GLSL that the host puts before the source. Its declarations are known, and never printed.
    pub prelude: Option<String>,
    /// Entry points besides `main` and `mainImage`.
    pub entries: Vec<String>,
    /// Variables and functions that stay, with their names, and macros that are left to run time.
    /// `*` and `?` are wildcards.
    pub keep: Vec<String>,
    /// Shorten the names that the host cannot see. On by default.
    pub rename: bool,
    /// Let [`optimize_program`](crate::optimize_program) drop and rename what passes between the stages.
    /// The calls for a single shader refuse this and the next.
    pub link: bool,
    /// Let [`optimize_program`](crate::optimize_program) shorten the names that the host sees too.
    pub rename_interface: bool,
    /// Allow rewrites that change rounding.
    pub fast_math: bool,
    /// The most iterations that [`Level::O2`] unrolls.
    pub max_unroll: u32,
    /// Run these [passes](crate::passes()) once, in order, in place of the level's.
    pub passes: Option<Vec<String>>,
    /// Passes that never run.
    pub disabled_passes: Vec<String>,
    /// Indent and space the output for people.
    pub pretty: bool,
    /// Check the output against the source, as [`verify`](crate::verify()) does. A difference is an error.
    pub verify: bool,
    /// With [`verify`](Self::verify), a difference is a warning, and the code is then the source less its comments and
    /// whitespace. The check has a smaller budget of steps, and gives no warning if it cannot be made.
    pub verify_fallback: bool,
    /// How many sets of inputs a check tries; 256 by default. Slow shaders get fewer.
    pub verify_runs: u32,
    /// What diagnostics call the prelude.
    pub(crate) prelude_name: String,
    /// Where the source lies in a file that has a host, and what that host says.
    pub(crate) placement: Option<Arc<Placement>>,
    /// What was chosen for the whole set that the shader is in.
    pub(crate) shared: Option<Shared>,
}

/// What `-D` and `-U` say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Macro {
    /// A name, which may have parameters as in `SQUARE(x)`, and what it expands to.
    Define(String, String),
    /// A name that is not defined.
    Undefine(String),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::default(),
            stage: None,
            target: None,
            host: None,
            closed: false,
            part: false,
            glsl_version: None,
            macros: Vec::new(),
            set: BTreeMap::new(),
            include_dirs: Vec::new(),
            prelude: None,
            entries: Vec::new(),
            keep: Vec::new(),
            rename: true,
            link: false,
            rename_interface: false,
            fast_math: false,
            max_unroll: Self::DEFAULT_MAX_UNROLL,
            passes: None,
            disabled_passes: Vec::new(),
            pretty: false,
            verify: false,
            verify_fallback: false,
            verify_runs: Self::DEFAULT_VERIFY_RUNS,
            prelude_name: "<prelude>".into(),
            placement: None,
            shared: None,
        }
    }
}

impl Options {
    pub(crate) const DEFAULT_MAX_UNROLL: u32 = 32;
    pub(crate) const DEFAULT_VERIFY_RUNS: u32 = 256;

    /// Finds the faults that no source can mend.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.version()?;
        self.macros.iter().try_for_each(Macro::check)?;
        if let Some(name) = self.set.keys().find(|name| !is_identifier(name)) {
            let reason = "give the name of a uniform or specialization constant, and set it as a whole";
            return Err(Error::bad_option(format!("cannot set `{name}`: {reason}")));
        }
        self.passes.iter().flatten().chain(&self.disabled_passes).try_for_each(|name| passes::check_name(name))
    }

    /// Refuses what a call for a single shader could only ignore.
    pub(crate) fn check_for_one_shader(&self) -> Result<(), Error> {
        if self.link || self.rename_interface {
            return Err(Error::bad_option("linking, and renaming the interface, need the call for a whole program"));
        }
        Ok(())
    }

    fn version(&self) -> Result<Option<parser::Version>, Error> {
        self.glsl_version.as_deref().map(str::parse).transpose().map_err(Error::bad_option)
    }

    /// What the front end needs to know about the file `name`.
    pub(crate) fn for_parser(&self, name: &str) -> Result<ParseOptions, Error> {
        self.check()?;
        let mut host = self.placement.as_ref().map(|placement| placement.facts.clone()).unwrap_or_default();
        host.joins_sources |= self.part;
        Ok(ParseOptions {
            stage: self.stage.or_else(|| Stage::from_path(name)).map(Stage::to_ir),
            api: self.target.map(Target::to_ir),
            version: self.version()?,
            closed: self.closed,
            macros: self.macros.iter().map(Macro::for_parser).collect(),
            include_dirs: self.include_dirs.iter().map(|dir| dir.to_string_lossy().into_owned()).collect(),
            prelude: self.prelude.clone().map(|text| parser::File { name: self.prelude_name.clone(), text }),
            entries: self.entries.clone(),
            keep: self.keep.clone(),
            fixed: self.set.clone().into_iter().collect(),
            host,
            ..ParseOptions::default()
        })
    }
}

impl Macro {
    /// From `NAME=VALUE`, or from `NAME`, which stands for 1.
    pub(crate) fn from_definition(text: &str) -> Self {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        Self::Define(name.into(), value.into())
    }

    fn check(&self) -> Result<(), Error> {
        let name = match self {
            Self::Define(head, _) => head.split_once('(').map_or(head.as_str(), |(name, _)| name),
            Self::Undefine(name) => name,
        };
        if is_identifier(name) {
            return Ok(());
        }
        Err(Error::bad_option(format!("`{name}` is not a macro name")))
    }

    fn for_parser(&self) -> MacroOption {
        match self.clone() {
            Self::Define(name, value) => MacroOption::Define { name, value },
            Self::Undefine(name) => MacroOption::Undefine(name),
        }
    }
}

pub(crate) fn is_identifier(name: &str) -> bool {
    name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric()) && name.starts_with(|c: char| !c.is_ascii_digit())
}

//! What the caller may choose.

use std::path::PathBuf;

use glsl_opt_parser::{self as parser, MacroOption, ParseOptions};

use crate::{Error, Level, Stage, Target, passes};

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
    /// No text is added later: unsettled macros are undefined, and an undeclared name is an error.
    pub closed: bool,
    /// The version of a source without `#version`, such as `300 es`.
    pub glsl_version: Option<String>,
    /// Macros that are known to be defined or undefined. A later entry overrides an earlier one.
    pub macros: Vec<Macro>,
    /// Where `#include` looks, after the including file's folder.
    pub include_dirs: Vec<PathBuf>,
    /// GLSL that the host puts before the source. Its declarations are known, and never printed.
    pub prelude: Option<String>,
    /// Entry points besides `main` and `mainImage`.
    pub entries: Vec<String>,
    /// Variables and functions that stay, with their names.
    pub keep: Vec<String>,
    /// Shorten the names that the host cannot see. On by default.
    pub rename: bool,
    /// Let [`optimize_program`](crate::optimize_program) drop and rename what passes between the stages.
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
    /// How many sets of inputs a check tries; 256 by default. Slow shaders get fewer.
    pub verify_runs: u32,
    /// What diagnostics call the prelude.
    pub(crate) prelude_name: String,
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
            closed: false,
            glsl_version: None,
            macros: Vec::new(),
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
            verify_runs: Self::DEFAULT_VERIFY_RUNS,
            prelude_name: "<prelude>".into(),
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
        self.passes.iter().flatten().chain(&self.disabled_passes).try_for_each(|name| passes::check_name(name))
    }

    fn version(&self) -> Result<Option<parser::Version>, Error> {
        self.glsl_version.as_deref().map(str::parse).transpose().map_err(Error::bad_option)
    }

    /// What the front end needs to know about the file `name`.
    pub(crate) fn for_parser(&self, name: &str) -> Result<ParseOptions, Error> {
        self.check()?;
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
            ignores_regions: false,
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
        let is_word = name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric());
        if is_word && name.starts_with(|c: char| !c.is_ascii_digit()) {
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

//! The options of the command line. Their doc comments are the help text.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, ArgMatches, Args, ValueEnum, ValueHint};

use super::format::Format;
use super::host::Host;
use super::inputs::read_named_file;
use crate::{Error, Level, Macro, Options, Stage, Target};

#[derive(Args)]
pub(super) struct BatchArgs {
    /// Files, folders, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present_any = ["list_passes", "list_hosts"])]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub optimize: OptimizeArgs,
    #[command(flatten)]
    pub program: ProgramArgs,
    /// List the passes
    #[arg(long, help_heading = "Optimization")]
    pub list_passes: bool,
    #[command(flatten)]
    pub source: SourceArgs,
    /// List the hosts
    #[arg(long, help_heading = "What is known about the source")]
    pub list_hosts: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Write to this file, in place of standard output
    #[arg(short = 'o', long = "output", value_name = "FILE", group = "place")]
    pub file: Option<PathBuf>,
    /// Write into this folder; a file keeps its name, a folder its inner layout
    #[arg(long, value_name = "DIR", group = "place", value_hint = ValueHint::DirPath)]
    pub out_dir: Option<PathBuf>,
    /// Wrap the text for another language
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: Format,
    /// The name of the constant that --format declares [default: from the input's path]
    #[arg(long, value_name = "NAME")]
    pub symbol: Option<String>,
    /// What to write
    #[arg(long, value_name = "KIND", default_value = "glsl", ignore_case = true)]
    pub emit: Emit,
    /// Write a rule for Make or Ninja that lists the files read
    #[arg(long, value_name = "FILE", requires = "place")]
    pub depfile: Option<PathBuf>,
    /// Indent and space the output for people
    #[arg(long)]
    pub pretty: bool,
    /// Print what the passes changed, in place of the shader
    #[arg(long)]
    pub diff: bool,
    /// Report bytes, operations and texture reads, before and after
    #[arg(long)]
    pub stats: bool,
    /// Check the output against the input before writing it
    #[arg(long)]
    pub verify: bool,
    /// Threads for many inputs [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Emit {
    Glsl,
    Ir,
    Reflection,
}

#[derive(Args)]
#[command(next_help_heading = "Optimization")]
pub(super) struct OptimizeArgs {
    /// 0: comments and whitespace only; 1: one quick round; 2: fewest operations; s: fewest bytes; z: search longer
    #[arg(short = 'O', default_value = "s", value_parser = named(Level::NAMES), hide_possible_values = true)]
    level: Level,
    /// Allow rewrites that change rounding
    #[arg(long)]
    fast_math: bool,
    /// Leave this variable, function or macro, and its name, alone; * and ? are wildcards
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    keep: Vec<String>,
    /// Leave all names alone
    #[arg(long)]
    no_rename: bool,
    /// The most iterations that -O2 unrolls
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_MAX_UNROLL)]
    max_unroll: u32,
    /// Run only these passes, once and in order (comma-separated)
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    passes: Option<Vec<String>>,
    /// Never run these passes (comma-separated)
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    disable: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Whole programs", group = ArgGroup::new("whole").multiple(true).conflicts_with("diff"))]
pub(super) struct ProgramArgs {
    /// Optimize the stages of each program together, and shorten the names between them
    #[arg(long, group = "whole")]
    link: bool,
    /// Shorten the names of uniforms, attributes and blocks too, the same in all stages
    #[arg(long, group = "whole")]
    rename_interface: bool,
    /// Take the new names from this JSON file, and add those that it lacks
    #[arg(long, value_name = "FILE", requires = "whole")]
    pub name_map: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "What is known about the source")]
pub(super) struct SourceArgs {
    /// No text is added later: unsettled macros are undefined, undeclared names are errors
    #[arg(long)]
    closed: bool,
    /// The host adds code though the source shows no sign of that: top-level names and macros stay
    #[arg(long, conflicts_with = "closed")]
    part: bool,
    /// The stage [default: from the extension, else from the text]
    #[arg(long, value_parser = named(Stage::NAMES), ignore_case = true)]
    stage: Option<Stage>,
    /// Whose rules apply [default: WebGL's for ES 1.00 and 3.00]
    #[arg(long, value_parser = named(Target::NAMES), ignore_case = true)]
    target: Option<Target>,
    /// The program that completes the source (see --list-hosts) [default: by the source's signs]
    #[arg(long, value_name = "NAME", value_parser = host_name(), ignore_case = true, hide_possible_values = true)]
    host: Option<crate::Host>,
    /// The version of a source without #version, such as 330 or 300es
    #[arg(long, value_name = "VERSION")]
    glsl_version: Option<String>,
    /// Define a macro, as 1 if no value is given
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Say that a macro is not defined
    #[arg(short = 'U', long, value_name = "NAME")]
    undefine: Vec<String>,
    /// Fix a uniform or specialization constant to a GLSL constant expression
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Look for includes in this folder too
    #[arg(short = 'I', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    include_dir: Vec<PathBuf>,
    /// Declarations that the host puts first; they are known and never printed
    #[arg(long, value_name = "FILE")]
    pub prelude: Option<PathBuf>,
    /// An entry point besides main and mainImage
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    entry: Vec<String>,
}

fn host_name() -> impl TypedValueParser<Value = crate::Host> {
    PossibleValuesParser::new(crate::hosts().map(crate::Host::name)).try_map(|name| name.parse())
}

fn named<T>(table: &'static [(T, &[&str])]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = Error> + Clone + Send + Sync,
{
    let values = table.iter().map(|(_, names)| PossibleValue::new(names[0]).aliases(&names[1..]));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

impl BatchArgs {
    pub fn options(&self, matches: &ArgMatches, host: &dyn Host) -> Result<Options, Error> {
        let options = self.optimize.apply_to(self.source.options(matches, host)?)?;
        let ProgramArgs { link, rename_interface, .. } = self.program;
        Ok(Options { pretty: self.output.pretty, verify: self.output.verify, link, rename_interface, ..options })
    }
}

impl OptimizeArgs {
    pub fn apply_to(&self, options: Options) -> Result<Options, Error> {
        let names = |list: &[String]| {
            list.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).map(String::from).collect()
        };
        let options = Options {
            level: self.level,
            fast_math: self.fast_math,
            keep: names(&self.keep),
            rename: !self.no_rename,
            max_unroll: self.max_unroll,
            passes: self.passes.as_deref().map(names),
            disabled_passes: names(&self.disable),
            ..options
        };
        options.check().map(|()| options)
    }
}

impl SourceArgs {
    pub fn options(&self, matches: &ArgMatches, host: &dyn Host) -> Result<Options, Error> {
        let mut options = Options {
            closed: self.closed,
            part: self.part,
            stage: self.stage,
            target: self.target,
            host: self.host,
            glsl_version: self.glsl_version.clone(),
            macros: self.macros(matches),
            include_dirs: self.include_dir.clone(),
            entries: self.entry.clone(),
            ..Options::default()
        };
        self.set.iter().try_for_each(|text| options.set_by_name("set", Some(text)))?;
        if let Some(path) = &self.prelude {
            options.prelude = Some(read_named_file(path, host)?);
            options.prelude_name = path.to_string_lossy().into_owned();
        }
        options.check().map(|()| options)
    }

    /// `-D` and `-U` in the order of the command line, so that the last word on a macro counts.
    fn macros(&self, matches: &ArgMatches) -> Vec<Macro> {
        let positions = |id| matches.indices_of(id).into_iter().flatten();
        let defined = self.define.iter().map(|text| Macro::from_definition(text));
        let undefined = self.undefine.iter().cloned().map(Macro::Undefine);
        let mut macros: Vec<_> = positions("define").zip(defined).chain(positions("undefine").zip(undefined)).collect();
        macros.sort_by_key(|(position, _)| *position);
        macros.into_iter().map(|(_, found)| found).collect()
    }
}

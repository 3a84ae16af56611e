//! What is known about a source's surroundings.

use glsl_opt_ir::{Api, Stage};

#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// If `None`, it is inferred from the text. File extensions are the caller's business.
    pub stage: Option<Stage>,
    pub api: Option<Api>,
    /// The version of a source that has no `#version`.
    pub version: Option<Version>,
    /// No text is added later.
    pub closed: bool,
    /// `-D` and `-U`, in order. They may also settle what only a driver knows, such as an extension's macro.
    pub macros: Vec<MacroOption>,
    pub include_dirs: Vec<String>,
    /// The host's declarations and macros, which are known and never printed.
    pub prelude: Option<File>,
    /// Entry points besides `main` and `mainImage`.
    pub entries: Vec<String>,
    /// Names and macros to leave alone. `*` and `?` are wildcards.
    pub keep: Vec<String>,
    /// Uniforms and specialization constants, each once, with the text of their values.
    pub fixed: Vec<(String, String)>,
    pub host: HostFacts,
    /// Preprocess as a driver does: only `macros` and the text define macros, and `//[` and `//]` are ordinary
    /// comments. Names may still be undeclared. A `#define` marks unseen text only if its name is to be kept.
    pub is_as_driver: bool,
}

/// How the warning ends about a name in [`ParseOptions::fixed`] that the source lacks.
pub const SETS_NOTHING: &str = "is to be set, but names no uniform or specialization constant";

/// What a named host says beyond the source's own signs. Its declarations are the prelude.
#[derive(Clone, Debug, Default)]
pub struct HostFacts {
    /// It adds no code but the prelude and a call of an entry point, so any entry point counts as `main` does.
    pub is_complete: bool,
    /// It joins sources, so each is a part whatever its signs, and under `closed` too.
    pub joins_sources: bool,
    /// Names that stay wherever they are declared, parameters included. A source need not have them.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroOption {
    /// `name` may have parameters, as in `SQUARE(x)`. A bare `-D A` has the value `1`.
    Define {
        name: String,
        value: String,
    },
    Undefine(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: u16,
    pub es: bool,
}

impl Version {
    const DESKTOP: [u16; 13] = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];
    const ES: [u16; 4] = [100, 300, 310, 320];
}

/// Reads what follows `#version`. The `es` is optional here, since no number is in both families.
impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Version, String> {
        let text = text.trim();
        let (digits, profile) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        match (digits.parse(), profile.trim()) {
            (Ok(number), "" | "es") if Self::ES.contains(&number) => Ok(Version { number, es: true }),
            (Ok(number), "" | "core" | "compatibility") if Self::DESKTOP.contains(&number) => {
                Ok(Version { number, es: false })
            }
            _ => Err(format!("`{text}` is not a GLSL version; there are 110 to 460, 100, and 300 es to 320 es")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// Reads the files that `#include` names.
pub trait Includes {
    /// The text of the file at `path`, or `None` if there is no such file.
    ///
    /// The path is the including file's folder or an include folder, joined with the name in the directive.
    /// An error says why a file that exists cannot be read.
    fn read(&self, path: &str) -> Result<Option<String>, String>;
}

/// A bundler's search for the files that includes name.
pub trait Lookup {
    /// The path of the file that `name` means in the file `from`, or `None` if the include is to stay.
    ///
    /// `is_angled` for `<name>`. An error says what was sought.
    fn find(&self, from: &str, name: &str, is_angled: bool) -> Result<Option<String>, String>;
}

/// Finds no file.
pub struct NoIncludes;

impl Includes for NoIncludes {
    fn read(&self, _path: &str) -> Result<Option<String>, String> {
        Ok(None)
    }
}

//! Levels, stages and targets, with their names on the command line.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use glsl_opt_ir as ir;

use crate::Error;

/// Declares an enum whose variants have a name and aliases, and prints and parses it by them.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $type:ident, $what:literal { $($(#[$variant_attribute:meta])* $variant:ident = $($name:literal)|+,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $type {
            /// Each value with its name, followed by its aliases.
            pub(crate) const NAMES: &[(Self, &[&str])] = &[$((Self::$variant, &[$($name),+]),)*];
        }

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.pad(Self::NAMES[*self as usize].1[0])
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                find(Self::NAMES, text).ok_or_else(|| unknown(Self::NAMES, $what, text))
            }
        }
    };
}

fn find<T: Copy>(table: &[(T, &[&str])], text: &str) -> Option<T> {
    let found = table.iter().find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(text)));
    found.map(|(value, _)| *value)
}

fn unknown<T>(table: &[(T, &[&str])], what: &str, text: &str) -> Error {
    let names: Vec<&str> = table.iter().map(|(_, names)| names[0]).collect();
    Error::bad_option(format!("`{text}` is not a {what}; there are {}", names.join(", ")))
}

named_enum! {
    /// What to optimize for. Parses from what follows `-O`.
    #[derive(Default)]
    Level, "level" {
        /// Comments and whitespace only. Works on any text that lexes.
        O0 = "0" | "O0",
        /// One round of folding, copy propagation, CSE and DCE, without inlining.
        O1 = "1" | "O1",
        /// Fewest operations.
        O2 = "2" | "O2",
        /// Fewest bytes.
        #[default]
        Os = "s" | "Os",
        /// Fewest bytes after compression, by a longer search.
        Oz = "z" | "Oz",
    }
}

named_enum! {
    /// A shader's place in the pipeline. Parses from its file extension or its full name.
    Stage, "stage" {
        /// `.vert`, `.vs`, `.vsh`, `.vp`
        Vertex = "vert" | "vertex" | "vs" | "vsh" | "glslv" | "vp",
        /// `.tesc`, `.tcs`
        TessellationControl = "tesc" | "tessellation-control" | "tcs",
        /// `.tese`, `.tes`
        TessellationEvaluation = "tese" | "tessellation-evaluation" | "tes",
        /// `.geom`, `.gs`, `.gsh`
        Geometry = "geom" | "geometry" | "gs" | "gsh",
        /// `.frag`, `.fs`, `.fsh`, `.fp`
        Fragment = "frag" | "fragment" | "fs" | "fsh" | "glslf" | "fp",
        /// `.comp`, `.csh`
        Compute = "comp" | "compute" | "csh",
        /// `.task`
        Task = "task",
        /// `.mesh`
        Mesh = "mesh",
        /// `.rgen`
        RayGeneration = "rgen",
        /// `.rint`
        Intersection = "rint",
        /// `.rahit`
        AnyHit = "rahit",
        /// `.rchit`
        ClosestHit = "rchit",
        /// `.rmiss`
        Miss = "rmiss",
        /// `.rcall`
        Callable = "rcall",
    }
}

named_enum! {
    /// Whose rules the output obeys.
    Target, "target" {
        /// WebGL 1 and 2.
        WebGl = "webgl",
        /// OpenGL and OpenGL ES.
        OpenGl = "opengl",
        /// Vulkan GLSL.
        Vulkan = "vulkan",
    }
}

impl Level {
    pub(crate) fn is_for_size(self) -> bool {
        matches!(self, Self::Os | Self::Oz)
    }
}

impl Stage {
    /// The stage that a file's extension names, in either case: `sky.frag`, `sky.FS` or `sky.frag.glsl`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Stage> {
        let mut path = path.as_ref();
        if has_glsl_extension(path) {
            path = Path::new(path.file_stem()?);
        }
        find(Self::NAMES, path.extension()?.to_str()?)
    }

    pub(crate) fn to_ir(self) -> ir::Stage {
        match self {
            Self::Vertex => ir::Stage::Vertex,
            Self::TessellationControl => ir::Stage::TessellationControl,
            Self::TessellationEvaluation => ir::Stage::TessellationEvaluation,
            Self::Geometry => ir::Stage::Geometry,
            Self::Fragment => ir::Stage::Fragment,
            Self::Compute => ir::Stage::Compute,
            Self::Task => ir::Stage::Task,
            Self::Mesh => ir::Stage::Mesh,
            Self::RayGeneration => ir::Stage::RayGeneration,
            Self::Intersection => ir::Stage::Intersection,
            Self::AnyHit => ir::Stage::AnyHit,
            Self::ClosestHit => ir::Stage::ClosestHit,
            Self::Miss => ir::Stage::Miss,
            Self::Callable => ir::Stage::Callable,
        }
    }
}

impl Target {
    pub(crate) fn to_ir(self) -> ir::Api {
        match self {
            Self::WebGl => ir::Api::WebGl,
            Self::OpenGl => ir::Api::OpenGl,
            Self::Vulkan => ir::Api::Vulkan,
        }
    }
}

pub(crate) fn has_glsl_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glsl"))
}

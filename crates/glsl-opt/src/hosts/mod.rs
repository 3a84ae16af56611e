//! The programs that complete, search or split a shader, each as data in a file of its own.
//!
//! To add one, write its [`Profile`] and put it in [`PROFILES`]. [`container`](crate::container) does the rest.

mod annotations;
mod bgfx;
mod foreign;
mod gdshader;
mod gl_transitions;
mod glsl_viewer;
mod godot;
mod hazel;
mod iris;
mod isf;
mod libretro;
mod love;
mod mpv;
mod postprocessing;
mod processing;
pub(crate) mod profile;
pub(crate) mod scan;
mod shadertoy;
mod sokol;
pub(crate) mod supply;
mod three;
mod wallpaper_engine;

use std::fmt;
use std::str::FromStr;

use crate::Error;
use profile::Profile;
use scan::Source;

/// Where the signs of several match, the first counts.
static PROFILES: &[&Profile] = &[
    &three::PROFILE,
    &postprocessing::PROFILE,
    &gdshader::PROFILE,
    &bgfx::PROFILE,
    &libretro::PROFILE,
    &mpv::PROFILE,
    &isf::PROFILE,
    &sokol::PROFILE,
    &godot::PROFILE,
    &hazel::PROFILE,
    &iris::PROFILE,
    &wallpaper_engine::PROFILE,
    &love::PROFILE,
    &gl_transitions::PROFILE,
    &glsl_viewer::PROFILE,
    &processing::PROFILE,
    &shadertoy::PROFILE,
];

/// A program whose ways with shaders are known. It parses from its name.
///
/// ```
/// let mut options = glsl_opt::Options::default();
/// options.host = Some("three".parse()?);
/// let source = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
/// assert!(glsl_opt::optimize(source, &options)?.warnings.is_empty());
/// # Ok::<(), glsl_opt::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Host(usize);

/// Every host.
pub fn hosts() -> impl Iterator<Item = Host> {
    (0..PROFILES.len()).map(Host)
}

impl Host {
    /// Such as `three`.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    /// Whose shaders it stands for, in one line.
    pub fn summary(self) -> &'static str {
        self.profile().summary
    }

    pub(crate) fn profile(self) -> &'static Profile {
        PROFILES[self.0]
    }

    /// The host whose signs `source` shows. It is an error if they are those of another language.
    pub(crate) fn guess(source: &Source) -> Result<Option<Host>, Error> {
        foreign::refuse(source)?;
        Ok(hosts().find(|host| (host.profile().shows_signs)(source)))
    }
}

/// Whether some host's shaders have this extension, though it names no stage.
#[cfg(feature = "cli")]
pub(crate) fn is_extension(extension: &str) -> bool {
    PROFILES.iter().flat_map(|profile| profile.extensions).any(|known| known.eq_ignore_ascii_case(extension))
}

impl FromStr for Host {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        hosts().find(|host| host.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = hosts().map(Host::name).collect();
            Error::bad_option(format!("`{name}` is not a host; there are {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Host {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Host({self})")
    }
}

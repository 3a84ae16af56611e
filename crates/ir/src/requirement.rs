//! What a built-in name needs from the target: a version or an extension, a stage, Vulkan.

use crate::{Api, Since, Stage, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement {
    since: Since,
    /// ES 3.00 removed it.
    legacy: bool,
    /// Separated by spaces. Any one stands in for the version, and so does any whose name extends it.
    extensions: &'static str,
    /// Empty when every stage has it.
    stages: &'static [Stage],
    /// Whether the API must be Vulkan, or must not be.
    vulkan: Option<bool>,
}

impl Requirement {
    pub const NONE: Requirement = Requirement::since(110, 100);

    pub const fn since(desktop: u16, es: u16) -> Requirement {
        Requirement { since: Since::new(desktop, es), legacy: false, extensions: "", stages: &[], vulkan: None }
    }

    pub const fn desktop(version: u16) -> Requirement {
        Requirement::since(version, Since::NEVER)
    }

    /// Only the extensions, separated by spaces, provide it.
    pub const fn extension(names: &'static str) -> Requirement {
        Requirement::desktop(Since::NEVER).or(names)
    }

    /// The extensions, separated by spaces, provide it in other versions.
    pub const fn or(self, extensions: &'static str) -> Requirement {
        Requirement { extensions, ..self }
    }

    pub const fn in_stages(self, stages: &'static [Stage]) -> Requirement {
        Requirement { stages, ..self }
    }

    pub const fn in_vulkan(self) -> Requirement {
        Requirement { vulkan: Some(true), ..self }
    }

    pub const fn outside_vulkan(self) -> Requirement {
        Requirement { vulkan: Some(false), ..self }
    }

    pub const fn until_es_300(self) -> Requirement {
        Requirement { legacy: true, ..self }
    }

    /// Whether the input may rely on it: some compiler that may see the text has it.
    pub fn accepted_by(&self, target: &Target) -> bool {
        self.fits_stage(target) && self.fits_api(target) && (self.in_some_version(target) || self.enabled(target))
    }

    /// Whether a rewrite may rely on it: every compiler that may see the output has it.
    pub fn guaranteed_by(&self, target: &Target) -> bool {
        target.versions.all_have(self.since)
            && !(self.legacy && target.versions.es.is_some_and(|(_, high)| high >= 300))
            && (self.stages.is_empty() || target.stage.is_some_and(|stage| self.stages.contains(&stage)))
            && self.vulkan.is_none_or(|vulkan| vulkan == (target.api == Some(Api::Vulkan)))
    }

    /// Whether the stage is one that has it, or is not known.
    pub fn fits_stage(&self, target: &Target) -> bool {
        self.stages.is_empty() || target.stage.is_none_or(|stage| self.stages.contains(&stage))
    }

    /// What `target` lacks, worded to follow "needs": "GLSL ES 3.00 or GL_OES_standard_derivatives".
    pub fn describe(&self, target: &Target) -> String {
        if !self.fits_stage(target) {
            return format!(
                "the {} stage",
                alternatives(self.stages.iter().map(|stage| stage.name().into()).collect())
            );
        }
        if let Some(vulkan) = self.vulkan.filter(|&vulkan| vulkan != (target.api == Some(Api::Vulkan))) {
            return if vulkan { "Vulkan" } else { "OpenGL or WebGL" }.into();
        }
        let version = |family, number: u16| {
            (number != Since::NEVER).then(|| format!("{family} {}.{:02}", number / 100, number % 100))
        };
        let (desktop, es) = (version("GLSL", self.since.desktop), version("GLSL ES", self.since.es));
        let mut ways: Vec<String> = match (target.versions.desktop, target.versions.es) {
            (Some(_), None) => desktop.or(es).into_iter().collect(),
            (None, Some(_)) => es.or(desktop).into_iter().collect(),
            _ => desktop.into_iter().chain(es).collect(),
        };
        let foreign = if target.versions.es.is_some() { "GL_ARB_" } else { "GL_OES_" };
        let extensions = self.extensions.split_ascii_whitespace();
        let native: Vec<_> = extensions.clone().filter(|name| !name.starts_with(foreign)).take(2).collect();
        if ways.is_empty() && native.is_empty() {
            ways.extend(extensions.map(String::from));
        }
        ways.extend(native.into_iter().map(String::from));
        alternatives(ways)
    }

    /// Whether `target` is too new for it.
    pub fn is_removed_from(&self, target: &Target) -> bool {
        self.legacy && !self.in_some_version(target)
    }

    pub(crate) fn needs_vulkan(&self) -> bool {
        self.vulkan == Some(true)
    }

    fn fits_api(&self, target: &Target) -> bool {
        self.vulkan.zip(target.api).is_none_or(|(vulkan, api)| vulkan == (api == Api::Vulkan))
    }

    fn in_some_version(&self, target: &Target) -> bool {
        let mut versions = target.versions;
        if self.legacy {
            versions.es = versions.es.filter(|&(low, _)| low < 300);
        }
        versions.any_has(self.since)
    }

    fn enabled(&self, target: &Target) -> bool {
        target.extensions.iter().any(|enabled| {
            self.extensions.split_ascii_whitespace().any(|name| enabled.starts_with(name) || enabled == "all")
        })
    }
}

/// "a, b or c".
fn alternatives(mut words: Vec<String>) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

//! The target, from `#version` and the options, and the macros that follow from it.

use glsl_opt_ir::{Api, Diagnostic, Since, SourceFile, Target, Versions};

use super::macros::State;
use super::{Directive, Fault, Outcome, Preprocessor};
use crate::text::{Kind, Spliced};
use crate::{ParseOptions, Version};

const VULKAN_SINCE: Since = Since::new(140, 310);

impl Preprocessor<'_, '_> {
    /// Gives the text after the file's `#version`.
    pub(super) fn choose_target(&mut self, file: &SourceFile, preludes: &[SourceFile]) -> Outcome<Option<String>> {
        let own = leading_version(file)?;
        let hosts = preludes.iter().find_map(|prelude| leading_version(prelude).transpose()).transpose()?;
        let version = own.as_ref().map(|own| own.0).or(self.options.version).or(hosts.map(|hosts| hosts.0));
        let is_webgl = version.is_some_and(|it| it.es && it.number <= 300) && !self.version_may_change;
        let (closed, api) = (self.options.closed, self.options.api.or(is_webgl.then_some(Api::WebGl)));
        let versions = match (version, api) {
            (Some(version), _) if self.version_may_change => stand_ins(version),
            (Some(version), _) => Versions::exactly(version.number, version.es),
            (None, Some(Api::WebGl)) => Versions { desktop: None, es: Some((100, if closed { 100 } else { 300 })) },
            (None, Some(Api::Vulkan)) => Versions { desktop: Some((140, 460)), es: Some((310, 320)) },
            (None, _) if !closed => Versions::ANY,
            (None, Some(Api::OpenGl)) => Versions::exactly(110, false),
            (None, None) => Versions { desktop: Some((110, 110)), es: Some((100, 100)) },
        };
        self.target = Target { api, stage: self.options.stage, versions, closed, ..Target::default() };
        self.predefine();
        Ok(own.map(|own| own.1))
    }

    /// Whether the source has a `#version` and yet tests `GL_ES`, so that its host may give it another.
    pub(super) fn expects_another_version(&self, file: &SourceFile) -> bool {
        let options = self.options;
        !options.closed
            && options.api.is_none()
            && !options.host.is_complete
            && self.macros.names.get("GL_ES").is_some_and(|name| self.macros.mentioned.contains(&name))
            && matches!(leading_version(file), Ok(Some(_)))
    }

    fn predefine(&mut self) {
        let (macros, versions) = (&mut self.macros, self.target.versions);
        macros.set_named("__LINE__", State::Line);
        macros.set_named("__FILE__", State::File);
        match (versions.desktop, versions.es) {
            (Some((low, high)), None) | (None, Some((low, high))) if low == high => {
                macros.predefine("__VERSION__", low)
            }
            _ => macros.set_named("__VERSION__", State::Unsettled { is_defined: true }),
        }
        match (versions.desktop, versions.es) {
            (None, _) => macros.predefine("GL_ES", 1),
            (_, None) => macros.set_named("GL_ES", State::NEVER_DEFINED),
            _ => macros.set_named("GL_ES", State::UNKNOWN),
        }
        match self.target.api {
            Some(Api::Vulkan) => macros.predefine("VULKAN", 100),
            None if versions.any_has(VULKAN_SINCE) => macros.set_named("VULKAN", State::UNKNOWN),
            _ => macros.set_named("VULKAN", State::NEVER_DEFINED),
        }
    }
}

/// The versions that a host may put in the place of `own`. What is written for the newest needs their like.
fn stand_ins(own: Version) -> Versions {
    match own {
        Version { number: number @ 400.., es: false } => {
            Versions { desktop: Some((number, 460)), es: Some((310, 320)) }
        }
        Version { number: number @ 310.., es: true } => Versions { desktop: Some((430, 460)), es: Some((number, 320)) },
        _ => Versions::ANY,
    }
}

/// Whether every driver that may compile `file` continues a line that ends in a backslash.
pub fn has_line_continuations(file: &SourceFile, options: &ParseOptions) -> bool {
    let version = leading_version(file).ok().flatten().map(|own| own.0).or(options.version);
    version.is_some_and(|it| it.number >= if it.es { 300 } else { 420 })
}

/// The `#version` that `file` starts with, and the text after it.
fn leading_version(file: &SourceFile) -> Outcome<Option<(Version, String)>> {
    let (spliced, mut line) = (Spliced::new(&file.text), Vec::new());
    let mut reader = spliced.reader(file.start);
    let hash = std::iter::repeat_with(|| reader.next()).find(|lexeme| lexeme.kind != Kind::Newline);
    let Some(hash) = hash.filter(|hash| hash.kind == Kind::Hash) else { return Ok(None) };
    reader.read_line(&mut line).map_err(Fault::fatal)?;
    let directive = Directive::new(&hash, &line, &reader);
    if directive.name != "version" {
        return Ok(None);
    }
    let text = directive.operands().iter().map(|lexeme| lexeme.text).collect::<Vec<_>>().join(" ");
    let error = |message| Fault::from(Diagnostic::error(directive.span, message));
    let version: Version = text.parse().map_err(error)?;
    if version.es && text.ends_with(" es") != (version.number > 100) {
        let suffix = if version.number > 100 { " es" } else { "" };
        return Err(error(format!("this version is written `#version {}{suffix}`", version.number)));
    }
    Ok(Some((version, text)))
}

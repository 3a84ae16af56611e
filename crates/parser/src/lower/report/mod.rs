//! Diagnostics, and the checks of what a version allows.

pub mod hint;
pub mod recursion;

use glsl_opt_ir::*;

use crate::lower::Lowerer;

/// More than this are of no use to anyone, and each may cost a search for similar names.
pub const MOST_DIAGNOSTICS: usize = 100;

/// Adds "did you mean" if one of `known` is close to `name`.
pub fn suggest<'n>(diagnostic: Diagnostic, name: &str, known: impl Iterator<Item = &'n str>) -> Diagnostic {
    let limit = name.len() / 3;
    let distance = |other: &str| match other.eq_ignore_ascii_case(name) {
        true => 0,
        false => strsim::osa_distance(name, other),
    };
    let own = letters_of(name);
    // An edit adds and removes one letter at most, which rules out most names at a fraction of the cost.
    let shares_enough = |other: &str| {
        let letters = letters_of(other);
        (own & !letters).count_ones().max((letters & !own).count_ones()) as usize <= limit
    };
    let near =
        known.filter(|&other| other != name && other.len().abs_diff(name.len()) <= limit && shares_enough(other));
    match near.map(|other| (distance(other), other)).min() {
        Some((distance, other)) if distance <= limit => diagnostic.with_note(format!("did you mean `{other}`?")),
        _ => diagnostic,
    }
}

/// A bit for the first, second, third and fourth time that each letter occurs, in either case.
fn letters_of(name: &str) -> u128 {
    let mut times = [0_u32; 4];
    for byte in name.bytes() {
        let mut carried = 1 << (byte & 31);
        times.iter_mut().for_each(|seen| (*seen, carried) = (*seen | carried, *seen & carried));
    }
    times.into_iter().fold(0, |all, seen| all << 32 | u128::from(seen))
}

impl Lowerer<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        if !self.has_said_enough() || is_error && self.error_count == 0 {
            self.diagnostics.push(diagnostic);
        }
        self.error_count += usize::from(is_error);
    }

    pub fn has_said_enough(&self) -> bool {
        self.diagnostics.len() >= MOST_DIAGNOSTICS
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// Reports an error, and returns a stand-in for the faulty expression.
    pub fn faulty(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.stand_in(span)
    }

    pub fn stand_in(&mut self, span: Span) -> ExprId {
        self.node(Op::UnknownCall(Symbol::EMPTY), &[], Type::Unknown, span)
    }

    pub fn type_name(&self, ty: Type) -> String {
        self.module.describe_type(ty)
    }

    pub fn type_names(&self, types: impl Iterator<Item = Type>) -> String {
        types.map(|ty| self.type_name(ty)).collect::<Vec<_>>().join(", ")
    }

    /// Reports `what` unless some possible version has it.
    pub fn require(&mut self, since: Since, span: Span, what: &str) {
        if !self.module.target.versions.any_has(since) && !self.may_be_extended() {
            let error = Diagnostic::error(span, format!("this version does not have {what}"));
            let needs = Requirement::since(since.desktop, since.es).describe(&self.module.target);
            self.report(self.with_version_hint(error.with_note(format!("that needs {needs}"))));
        }
    }

    /// The error for a built-in name, `what`, that the target lacks.
    pub fn unavailable(&self, what: &str, requirement: Requirement, span: Span) -> Diagnostic {
        let target = &self.module.target;
        let error = Diagnostic::error(span, format!("{what} needs {}", requirement.describe(target)));
        if requirement.fits_stage(target) { self.with_version_hint(error) } else { error }
    }

    /// The error for a built-in name that only older versions have.
    pub fn removed(&self, name: Symbol, span: Span) -> Diagnostic {
        let name = &self.module[name];
        Diagnostic::error(span, format!("GLSL ES 3.00 removed `{name}`")).with_note(hint::successor(name))
    }

    fn with_version_hint(&self, diagnostic: Diagnostic) -> Diagnostic {
        if self.module.version_directive.is_some() || self.options.version.is_some() {
            return diagnostic;
        }
        diagnostic.with_note("the source has no `#version`; add one, or pass `--glsl-version`")
    }

    /// Reports `what` if the stage is known and is none of `stages`.
    pub fn require_stage(&mut self, stages: &[Stage], span: Span, what: &str) {
        if let Some(stage) = self.module.target.stage.filter(|stage| !stages.contains(stage))
            && !self.guards.is_conditional()
        {
            self.error(span, format!("{what} cannot be used in {} shaders", stage.name()));
        }
    }
}

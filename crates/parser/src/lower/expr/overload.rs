//! Choosing among overloads, by the rules of GLSL 4.60 section 6.1.

use glsl_opt_ir::*;
use smallvec::SmallVec;

use crate::lower::Lowerer;

#[derive(Clone, Copy, PartialEq)]
pub enum Overload {
    User(FuncId),
    Builtin(Builtin, &'static Signature),
}

pub enum Choice {
    One(Overload),
    /// Several fit, and none is better than all the others.
    Ambiguous(Vec<Overload>),
    None,
}

/// How well an argument fits a parameter. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Promotion,
    Conversion,
    ToDouble,
}

type Fits = SmallVec<[Fit; 8]>;

fn conversion_fit(from: ScalarKind, to: ScalarKind) -> Fit {
    match (from, to) {
        (ScalarKind::Float, ScalarKind::Double) | (ScalarKind::Float16, ScalarKind::Float) => Fit::Promotion,
        (_, ScalarKind::Int) => Fit::Promotion,
        (_, ScalarKind::Double) => Fit::ToDouble,
        _ => Fit::Conversion,
    }
}

impl Lowerer<'_> {
    fn arity(&self, overload: Overload) -> usize {
        match overload {
            Overload::User(id) => self.module[id].parameters.len(),
            Overload::Builtin(_, signature) => signature.parameters.len(),
        }
    }

    pub fn parameter_of(&self, overload: Overload, index: usize) -> (Type, Role) {
        match overload {
            Overload::Builtin(_, signature) => (signature.parameters[index], signature.roles[index]),
            Overload::User(id) => {
                let parameter = &self.module[self.module[id].parameters[index]];
                match parameter.storage {
                    Storage::Parameter(Direction::Out) => (parameter.ty, Role::Write),
                    Storage::Parameter(Direction::InOut) => (parameter.ty, Role::ReadWrite),
                    _ => (parameter.ty, Role::Value),
                }
            }
        }
    }

    fn fit(&self, overload: Overload, index: usize, mut argument: Type) -> Option<Fit> {
        let (parameter, role) = self.parameter_of(overload, index);
        if matches!(overload, Overload::Builtin(_, signature) if signature.array_of_four == Some(index)) {
            let is_array = matches!(argument, Type::Array(_)) || argument.is_unknown();
            argument = is_array.then(|| self.part_type(argument, 0))?;
        }
        let (from, to) = match role {
            _ if self.module.types_agree(argument, parameter) => return Some(Fit::Exact),
            Role::Write => (parameter, argument),
            Role::Value | Role::Constant => (argument, parameter),
            _ => return None,
        };
        self.conversions.allow(from, to).then_some(conversion_fit(from.scalar_kind()?, to.scalar_kind()?))
    }

    fn fits(&self, overload: Overload, arguments: &[Type]) -> Option<Fits> {
        if self.arity(overload) != arguments.len() {
            return None;
        }
        arguments.iter().enumerate().map(|(index, &argument)| self.fit(overload, index, argument)).collect()
    }

    pub fn takes(&self, overload: Overload, arguments: &[Type]) -> bool {
        self.fits(overload, arguments).is_some()
    }

    /// Whether the parameters have the very types of the arguments.
    pub fn takes_exactly(&self, overload: Overload, arguments: &[Type]) -> bool {
        self.arity(overload) == arguments.len()
            && arguments.iter().enumerate().all(|(index, &argument)| self.parameter_of(overload, index).0 == argument)
    }

    pub fn choose(&self, overloads: impl Iterator<Item = Overload>, arguments: &[Type]) -> Choice {
        let viable: Vec<_> =
            overloads.filter_map(|overload| Some((overload, self.fits(overload, arguments)?))).collect();
        let beats = |a: &Fits, b: &Fits| a != b && a.iter().zip(b).all(|(a, b)| a <= b);
        // The table lists an overload again where another extension provides it.
        let is_repeat = |a: Overload, b: Overload| match (a, b) {
            (Overload::Builtin(_, a), Overload::Builtin(_, b)) => a.parameters == b.parameters,
            _ => a == b,
        };
        let Some((best, fits)) = viable.iter().min_by_key(|(_, fits)| fits) else { return Choice::None };
        if viable.iter().all(|(other, other_fits)| is_repeat(*best, *other) || beats(fits, other_fits)) {
            return Choice::One(*best);
        }
        Choice::Ambiguous(viable.into_iter().map(|(overload, _)| overload).collect())
    }

    /// Lists `overloads` under an error, the closest to `arguments` first.
    pub fn with_candidates(&self, error: Diagnostic, mut overloads: Vec<Overload>, arguments: &[Type]) -> Diagnostic {
        const LISTED: usize = 6;
        sort::by_key(&mut overloads, |&overload| {
            let shared = 0..self.arity(overload).min(arguments.len());
            let misfits = shared.filter(|&index| self.fit(overload, index, arguments[index]).is_none()).count();
            self.arity(overload).abs_diff(arguments.len()) + misfits
        });
        let unlisted = overloads.len().saturating_sub(LISTED);
        let error = overloads.into_iter().take(LISTED).fold(error, |error, overload| match overload {
            Overload::Builtin(builtin, signature) => {
                error.with_note(format!("candidate: {}", signature.describe(builtin.name())))
            }
            Overload::User(id) => {
                let types =
                    self.type_names(self.module[id].parameters.iter().map(|&parameter| self.module[parameter].ty));
                error.with_label(self.module[id].span, format!("this candidate takes `({types})`"))
            }
        });
        if unlisted > 0 { error.with_note(format!("and {unlisted} more")) } else { error }
    }
}

//! The built-in functions. [`table`] lists them in the notation that [`notation`] expands on first use.

mod notation;
mod table;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use smallvec::SmallVec;

pub use table::Builtin;

use crate::{Precision, Requirement, Role, Target, Type};

bitflags::bitflags! {
    /// What a call does besides computing its result from its arguments.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BuiltinEffects: u8 {
        /// Its result depends on memory or state that can change during the invocation.
        const READS_MEMORY = 1;
        /// It must run, in order: stores, atomics, barriers, ray queries, clocks.
        const WRITES_MEMORY = 1 << 1;
        /// It passes on or invalidates the outputs, or lets other invocations or stages use memory.
        const SYNCHRONIZES = 1 << 2;
        /// It takes derivatives, so it must not move into non-uniform control flow or past a `discard`.
        const DERIVATIVE = 1 << 3;
        /// Its result depends on which invocations are active, so it must not move in or out of any branch.
        const CONVERGENT = 1 << 4;
        /// It reads a texture that cannot change. This is a cost, not an effect.
        const SAMPLES = 1 << 5;
        /// It qualifies the access that consumes it, so it never moves to a temporary: `nonuniformEXT`.
        const MARKS_CONSUMER = 1 << 6;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultPrecision {
    /// The highest among all operands.
    Operands,
    /// The highest among the first few; one, for a texture lookup.
    FirstOperands(u8),
    Fixed(Precision),
}

/// One overload.
///
/// `nonuniformEXT` has one, on [`Type::Unknown`]: it takes any type and gives the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub parameters: SmallVec<[Type; 4]>,
    pub result: Type,
    /// One for each parameter. [`Role::Write`] is `out`, and [`Role::ReadWrite`] is `inout`.
    pub roles: SmallVec<[Role; 16]>,
    /// The parameter that is an array of four of its listed type, as `textureGatherOffsets` has.
    pub array_of_four: Option<usize>,
    requirement: &'static Requirement,
}

impl Signature {
    /// What `target` lacks for this overload. `None` when the input may call it.
    pub fn unmet_requirement(&self, target: &Target) -> Option<Requirement> {
        self.requirements().find(|requirement| !requirement.accepted_by(target))
    }

    pub fn is_available(&self, target: &Target) -> bool {
        self.unmet_requirement(target).is_none()
    }

    /// Whether every compiler that may see the output has it.
    pub fn is_guaranteed(&self, target: &Target) -> bool {
        self.requirements().all(|requirement| requirement.guaranteed_by(target))
    }

    /// As a message shows it: `vec2 modf(vec2, out vec2)`.
    pub fn describe(&self, name: &str) -> String {
        let spell = |ty: Type| ty.name().map_or("any".into(), |name| name.to_string());
        let parameters = self.parameters.iter().zip(&self.roles).enumerate().map(|(index, (&ty, role))| {
            let qualifier = match role {
                Role::Write => "out ",
                Role::ReadWrite => "inout ",
                Role::Constant => "const ",
                _ => "",
            };
            format!("{qualifier}{}{}", spell(ty), if self.array_of_four == Some(index) { "[4]" } else { "" })
        });
        format!("{} {name}({})", spell(self.result), parameters.collect::<Vec<_>>().join(", "))
    }

    /// An overload needs what its types need, so the table says only what it needs beyond that.
    fn requirements(&self) -> impl Iterator<Item = Requirement> {
        let types = self.parameters.iter().chain([&self.result]);
        std::iter::once(*self.requirement).chain(types.map(|ty| ty.requirement()))
    }
}

/// An entry of the table.
struct Definition {
    effects: BuiltinEffects,
    precision: ResultPrecision,
    forms: &'static [Form],
}

/// A family of overloads, in the [`notation`].
struct Form {
    signature: &'static str,
    /// Lists of the type names that it is generic over.
    domain: &'static [&'static str],
    requirement: &'static Requirement,
}

/// What walks ask of every call, worked out at compile time.
#[derive(Clone, Copy)]
struct Traits {
    effects: BuiltinEffects,
    precision: ResultPrecision,
    takes_only_values: bool,
    only_computes: bool,
}

impl Traits {
    const fn of(builtin: Builtin) -> Traits {
        let &Definition { effects, precision, mut forms } = builtin.definition();
        let mut takes_only_values = true;
        while let [form, rest @ ..] = forms {
            takes_only_values &= !notation::has_qualifier(form.signature);
            forms = rest;
        }
        let writes = effects.intersects(BuiltinEffects::WRITES_MEMORY.union(BuiltinEffects::SYNCHRONIZES));
        Traits { effects, precision, takes_only_values, only_computes: takes_only_values && !writes }
    }
}

static TRAITS: [Traits; Builtin::ALL.len()] = {
    let mut traits = [Traits::of(Builtin::ALL[0]); Builtin::ALL.len()];
    let mut index = 0;
    while index < traits.len() {
        traits[index] = Traits::of(Builtin::ALL[index]);
        index += 1;
    }
    traits
};

static OVERLOADS: [OnceLock<Vec<Signature>>; Builtin::ALL.len()] = [const { OnceLock::new() }; Builtin::ALL.len()];

impl Builtin {
    #[inline]
    pub fn effects(self) -> BuiltinEffects {
        TRAITS[self as usize].effects
    }

    /// Whether every overload takes plain values, and writes nothing.
    #[inline]
    pub fn only_computes(self) -> bool {
        TRAITS[self as usize].only_computes
    }

    #[inline]
    pub fn result_precision(self) -> ResultPrecision {
        TRAITS[self as usize].precision
    }

    /// The overloads of every version and extension, the most common first.
    pub fn overloads(self) -> &'static [Signature] {
        OVERLOADS[self as usize].get_or_init(|| {
            let mut signatures = Vec::new();
            self.definition().forms.iter().for_each(|form| notation::expand(form, &mut signatures));
            signatures
        })
    }

    /// Whether the input may call some overload, so that the name is taken.
    pub fn is_available(self, target: &Target) -> bool {
        self.definition().forms.iter().any(|form| form.requirement.accepted_by(target))
            && self.overloads().iter().any(|signature| signature.is_available(target))
    }

    /// How a call with `count` arguments, the first of type `first`, uses the one at `index`.
    #[inline]
    pub fn role(self, index: usize, count: usize, first: Type) -> Role {
        if TRAITS[self as usize].takes_only_values { Role::Value } else { self.special_role(index, count, first) }
    }

    fn special_role(self, index: usize, count: usize, first: Type) -> Role {
        let mut candidates = self.overloads().iter().filter(|signature| signature.parameters.len() == count);
        if let Some(signature) = candidates.clone().find(|signature| signature.parameters[0] == first) {
            return signature.roles[index];
        }
        // The overload is not known, so the strictest use counts.
        let written = candidates.clone().map(|signature| signature.roles[index]).find(|&role| role == Role::Write);
        let special = candidates.find_map(|signature| Some(signature.roles[index]).filter(|&role| role != Role::Value));
        written.or(special).unwrap_or(Role::Value)
    }

    /// The result type, if a rewrite may introduce a call with exactly these argument types.
    pub fn allowed_call(self, target: &Target, arguments: &[Type]) -> Option<Type> {
        let fits = |signature: &&Signature| signature.parameters[..] == *arguments && signature.is_guaranteed(target);
        self.overloads().iter().find(fits).map(|signature| signature.result)
    }
}

//! A host for a source that leaves names undeclared: a type for each, inferred from the original alone.
//!
//! [`constrain`] states what each use demands, [`choose`] settles what that leaves open, and [`complete`] gives a
//! module the types, so that it can be compiled as any other.

mod choose;
mod complete;
mod constrain;
mod overloads;
mod survey;
mod terms;

use std::collections::BTreeMap;

use glsl_opt_ir::*;

pub use choose::Taste;
use overloads::Exactness;
pub use survey::declared_types;

/// A type, in a form that means the same in both shaders.
#[derive(Clone, Debug, PartialEq)]
enum Guess {
    /// A scalar, vector, matrix or handle, or `void`.
    Plain(Type),
    /// A struct of the source, by its name.
    Declared(String),
    /// By its index in [`Host::structs`].
    Struct(usize),
    Array(Box<Guess>, Option<u32>),
}

/// How the original calls a name with some number of arguments.
#[derive(Clone, Debug, PartialEq)]
struct Usage {
    has_result: bool,
    directions: Vec<Direction>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Host {
    /// Each comes after those that it holds.
    structs: Vec<(String, Vec<(String, Guess)>)>,
    types: BTreeMap<String, Guess>,
    variables: BTreeMap<String, Guess>,
    usages: BTreeMap<(String, usize), Usage>,
    /// The parameters and the result of each overload.
    functions: BTreeMap<String, Vec<(Vec<Guess>, Guess)>>,
    /// The original needs an implicit conversion under these types.
    converts: bool,
}

impl Host {
    /// Whether `module` has anything of unknown type.
    pub fn is_needed(module: &Module) -> bool {
        let is_unknown = |ty| module.element_type(ty).is_unknown();
        module.exprs.iter().any(|(_, node)| is_unknown(node.ty)) || survey::declared_types(module).any(is_unknown)
    }

    /// A host under which `original` makes sense, and the module with its types. The error says what defeats that.
    pub fn infer(original: &Module, taste: Taste) -> Result<(Host, Module), String> {
        let survey = survey::Survey::of(original);
        let attempt = |exactness| {
            let (host, results) = choose::choose(constrain::constrain(original, &survey, exactness)?, taste)?;
            complete::complete(host, original, &survey, Some(&results))
        };
        let first = attempt(Exactness::Always);
        if first.is_ok() || !original.target.accepts(Feature::IntToFloat) {
            return first;
        }
        attempt(Exactness::InComparisons).or_else(|_| attempt(Exactness::Never))
    }

    /// `module` under this host. The error says where the two do not fit.
    pub fn complete(&self, module: &Module) -> Result<Module, String> {
        Ok(complete::complete(self.clone(), module, &survey::Survey::of(module), None)?.1)
    }

    /// As GLSL, one to a line.
    pub fn declarations(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, members) in &self.structs {
            let members: String = members.iter().map(|(name, ty)| format!(" {} {name};", self.spell(ty))).collect();
            lines.push(format!("struct {name} {{{members} }};"));
        }
        let aliases = self.types.iter().map(|(name, ty)| (name, self.spell(ty))).filter(|(name, ty)| *name != ty);
        lines.extend(aliases.map(|(name, ty)| format!("#define {name} {ty}")));
        lines.extend(self.variables.iter().map(|(name, ty)| format!("{} {name};", self.spell(ty))));
        for (name, overloads) in &self.functions {
            for (parameters, result) in overloads {
                let parameters: Vec<String> = parameters.iter().map(|ty| self.spell(ty)).collect();
                lines.push(format!("{} {name}({});", self.spell(result), parameters.join(", ")));
            }
        }
        lines
    }

    fn spell(&self, guess: &Guess) -> String {
        match guess {
            Guess::Plain(ty) => ty.name().map_or("void".into(), |name| name.to_string()),
            Guess::Declared(name) => name.clone(),
            Guess::Struct(index) => self.structs[*index].0.clone(),
            Guess::Array(element, length) => {
                format!("{}[{}]", self.spell(element), length.map(|length| length.to_string()).unwrap_or_default())
            }
        }
    }
}

impl Guess {
    /// `structs` are the host's, as `module` has them.
    fn of(module: &Module, ty: Type, structs: &[Type]) -> Guess {
        match ty {
            Type::Array(id) => {
                Guess::Array(Guess::of(module, module[id].element, structs).into(), module.known_length(ty))
            }
            Type::Struct(id) => match structs.iter().position(|&other| other == ty) {
                Some(index) => Guess::Struct(index),
                None => Guess::Declared(module[module[id].name].into()),
            },
            _ => Guess::Plain(ty),
        }
    }
}

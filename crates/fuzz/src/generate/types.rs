//! The types that random programs use.

use super::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// A scalar is a vector of one.
    Vector(Kind, u8),
    Matrix(u8),
    Struct(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub base: Base,
    pub length: Option<u8>,
}

pub struct Struct {
    pub name: String,
    pub members: Vec<(&'static str, Type)>,
}

impl Type {
    pub const FLOAT: Type = Type::vector(Kind::Float, 1);
    pub const INT: Type = Type::vector(Kind::Int, 1);
    pub const VEC4: Type = Type::vector(Kind::Float, 4);

    pub const fn of(base: Base) -> Type {
        Type { base, length: None }
    }

    pub const fn vector(kind: Kind, size: u8) -> Type {
        Type::of(Base::Vector(kind, size))
    }

    pub fn array(self, length: u8) -> Type {
        Type { length: Some(length), ..self }
    }

    /// Floats stand for what has no kind of its own.
    pub fn kind(self) -> Kind {
        if let Base::Vector(kind, _) = self.base { kind } else { Kind::Float }
    }

    /// The components of a vector, or the columns of a matrix.
    pub fn size(self) -> u8 {
        match self.base {
            Base::Vector(_, size) | Base::Matrix(size) => size,
            Base::Struct(_) => 1,
        }
    }

    pub fn is_aggregate(self) -> bool {
        self.length.is_some() || matches!(self.base, Base::Struct(_))
    }

    /// What the headings of the shape files call it.
    pub fn class(self) -> &'static str {
        match self.base {
            _ if self.length.is_some() => "array",
            Base::Vector(kind, 1) => ["float", "int", "uint", "bool"][kind as usize],
            Base::Vector(kind, _) => ["vec", "ivec", "uvec", "bvec"][kind as usize],
            Base::Matrix(_) => "mat",
            Base::Struct(_) => "struct",
        }
    }
}

impl Generator {
    pub(super) fn type_name(&self, ty: Type) -> String {
        match (ty.length, ty.base) {
            (Some(length), base) => format!("{}[{length}]", self.type_name(Type::of(base))),
            (_, Base::Struct(index)) => self.structs[index].name.clone(),
            (_, Base::Vector(_, 1)) => ty.class().into(),
            _ => format!("{}{}", ty.class(), ty.size()),
        }
    }

    /// The type's name, with a precision qualifier now and then.
    pub(super) fn qualified(&mut self, ty: Type) -> String {
        let takes_one = self.dialect.es && ty.kind() != Kind::Bool && !matches!(ty.base, Base::Struct(_));
        let is_mixed = self.mixes_precision;
        let precision = match is_mixed {
            true if takes_one => self.pick(&["", "", "highp ", "highp ", "mediump ", "mediump ", "lowp "]),
            false if takes_one && self.chance(10) => "highp ",
            _ => "",
        };
        format!("{precision}{}", self.type_name(ty))
    }

    /// `float name[2]`, which every version accepts.
    pub(super) fn declarator(&mut self, ty: Type, name: &str) -> String {
        let suffix = ty.length.map(|length| format!("[{length}]")).unwrap_or_default();
        format!("{} {name}{suffix}", self.qualified(Type::of(ty.base)))
    }

    /// A type whose values can be built and assigned.
    pub(super) fn any_type(&mut self) -> Type {
        let ty = self.element_type();
        if self.dialect.has_array_values() && self.chance(7) { ty.array(self.rng.u8(2..5)) } else { ty }
    }

    pub(super) fn element_type(&mut self) -> Type {
        let size = self.rng.u8(2..5);
        let unsigned = if self.dialect.is_modern() { Kind::Uint } else { Kind::Int };
        match self.rng.u8(0..100) {
            0..14 if !self.structs.is_empty() => Type::of(Base::Struct(self.index_below(self.structs.len()))),
            0..42 => Type::FLOAT,
            42..70 => Type::vector(Kind::Float, size),
            70..82 => Type::INT,
            82..88 => Type::vector(Kind::Bool, 1),
            88..91 => Type::vector(unsigned, 1),
            91..96 => Type::vector(self.pick(&[Kind::Int, Kind::Int, unsigned, Kind::Bool]), size),
            _ => Type::of(Base::Matrix(self.pick(&[2, 2, 3, size]))),
        }
    }

    /// The types that a constructor of an aggregate takes.
    pub(super) fn parts(&self, ty: Type) -> Vec<Type> {
        match (ty.length, ty.base) {
            (Some(length), base) => vec![Type::of(base); length.into()],
            (_, Base::Struct(index)) => self.structs[index].members.iter().map(|member| member.1).collect(),
            _ => Vec::new(),
        }
    }
}

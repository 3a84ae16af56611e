//! The notation of signatures: `result(parameter, ...)`, generic over the types of a domain.
//!
//! In a domain, `gsampler2D` stands for `sampler2D`, `isampler2D` and `usampler2D`. Where `G` is one type of the
//! domain, a result or parameter is the name of a type, or one of these:
//!
//! | Word | Type |
//! | --- | --- |
//! | `G` | That type itself |
//! | `S`, `S2`, `S3`, `S4` | A scalar or vector of the kind of `G`, or of its texels |
//! | `T`, `V` | One to four of those components, or two to four; the same number throughout |
//! | `vecN`, `bvecN`, ... | That number of components of another kind |
//! | `M`, `Mt`, `column`, `row` | Any matrix, its transpose, one of its columns, one of its rows |
//! | `Q` | Any square matrix |
//! | `texel` | What a lookup in `G` gives |
//! | `point`, `lookup`, `projected` | Coordinates with the layer; with the reference value too; with a divisor |
//! | `slope`, `offset` | A float or an integer for each dimension |
//! | `address`, `size` | Integer coordinates with the layer; the extent |
//! | `any` | Any type |
//!
//! A parameter may start with `out`, `inout`, `const` or `place`, and end in `[4]`. The last may end in `?`.

use smallvec::SmallVec;

use super::{Form, Signature};
use crate::{Dimension, ImageShape, Opaque, Role, ScalarKind, Type};

/// A result or parameter type, as a function of the instance.
#[derive(Clone, Copy)]
enum Pattern {
    Fixed(Type),
    Generic,
    Components(usize),
    /// `T`, `V` or `vecN`, with the least size that it allows.
    Sized(Option<ScalarKind>, u8),
    Matrix,
    Square,
    Transposed,
    Column,
    Row,
    Texel,
    Coordinates(ScalarKind, fn(ImageShape) -> usize),
}

/// One choice of everything that a form is generic over. A vector has `rows` components.
#[derive(Clone, Copy)]
struct Instance {
    generic: Type,
    columns: u8,
    rows: u8,
}

pub(super) fn expand(form: &Form, signatures: &mut Vec<Signature>) {
    let (result, list) = form.signature.trim_end_matches(')').split_once('(').expect("a signature has parentheses");
    let words = list.trim_end_matches('?').split_terminator(", ");
    let array_of_four = words.clone().position(|word| word.ends_with("[4]"));
    let (roles, patterns): (SmallVec<_>, SmallVec<[Pattern; 8]>) = words.map(parameter).unzip();
    let result = Pattern::parse(result);
    let shapes = shapes(&patterns, result);
    for generic in domain_types(form.domain) {
        for &(columns, rows) in &shapes {
            let instance = Instance { generic, columns, rows };
            let signature = Signature {
                parameters: patterns.iter().map(|pattern| pattern.apply(instance)).collect(),
                result: result.apply(instance),
                roles: roles.clone(),
                array_of_four,
                requirement: form.requirement,
            };
            if list.ends_with('?') {
                let mut shorter = signature.clone();
                shorter.parameters.pop();
                shorter.roles.pop();
                signatures.push(shorter);
            }
            signatures.push(signature);
        }
    }
}

/// Whether some parameter starts with a qualifier: only then is there a space without a comma before it.
pub(super) const fn has_qualifier(signature: &str) -> bool {
    let mut bytes = signature.as_bytes();
    while let [first, rest @ ..] = bytes {
        if *first != b',' && matches!(rest, [b' ', ..]) {
            return true;
        }
        bytes = rest;
    }
    false
}

fn parameter(word: &str) -> (Role, Pattern) {
    let (qualifier, ty) = word.split_once(' ').unwrap_or(("", word));
    let role = match qualifier {
        "" => Role::Value,
        "out" => Role::Write,
        "inout" => Role::ReadWrite,
        "const" => Role::Constant,
        "place" => Role::Place,
        _ => panic!("unknown qualifier in the table of built-ins: {word}"),
    };
    (role, Pattern::parse(ty.trim_end_matches("[4]")))
}

/// The columns and rows that the form's matrices and vectors may have.
fn shapes(parameters: &[Pattern], result: Pattern) -> SmallVec<[(u8, u8); 9]> {
    let generic_shapes = |pattern: &Pattern| match *pattern {
        Pattern::Sized(_, least) => Some((least..=4).map(|size| (1, size)).collect()),
        Pattern::Square => Some((2..=4).map(|size| (size, size)).collect()),
        Pattern::Matrix => Some((2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))).collect()),
        _ => None,
    };
    parameters.iter().chain([&result]).find_map(generic_shapes).unwrap_or_else(|| smallvec::smallvec![(1, 1)])
}

fn domain_types(domain: &[&str]) -> Vec<Type> {
    let mut types = Vec::new();
    for name in domain.iter().flat_map(|list| list.split_ascii_whitespace()) {
        match name.strip_prefix('g').map(named) {
            Some(ty) => {
                let wide = if name.starts_with("gimage") { 2 } else { 0 };
                let kinds =
                    [ScalarKind::Float, ScalarKind::Int, ScalarKind::Uint, ScalarKind::Int64, ScalarKind::Uint64];
                types.extend(kinds[..3 + wide].iter().map(|&kind| with_texels(ty, kind)));
            }
            None => types.push(named(name)),
        }
    }
    if types.is_empty() {
        types.push(Type::FLOAT);
    }
    types
}

fn named(name: &str) -> Type {
    Type::from_name(name).unwrap_or_else(|| panic!("unknown type in the table of built-ins: {name}"))
}

fn image_shape(ty: &mut Type) -> Option<&mut ImageShape> {
    use Opaque::*;
    match ty {
        Type::Opaque(Sampler(shape) | Texture(shape) | Image(shape) | SubpassInput(shape)) => Some(shape),
        _ => None,
    }
}

fn with_texels(mut ty: Type, kind: ScalarKind) -> Type {
    image_shape(&mut ty).expect("only image types are generic over their texels").sampled = kind;
    ty
}

fn dimensions(shape: ImageShape) -> usize {
    match shape.dimension {
        Dimension::D1 | Dimension::Buffer => 1,
        Dimension::D2 | Dimension::Rect | Dimension::External => 2,
        Dimension::D3 | Dimension::Cube => 3,
    }
}

fn with_layer(shape: ImageShape) -> usize {
    dimensions(shape) + usize::from(shape.arrayed)
}

impl Pattern {
    fn parse(word: &str) -> Pattern {
        use ScalarKind::{Float, Int};
        match word {
            "G" => Self::Generic,
            "S" => Self::Components(1),
            "S2" => Self::Components(2),
            "S3" => Self::Components(3),
            "S4" => Self::Components(4),
            "T" => Self::Sized(None, 1),
            "V" => Self::Sized(None, 2),
            "M" => Self::Matrix,
            "Mt" => Self::Transposed,
            "Q" => Self::Square,
            "column" => Self::Column,
            "row" => Self::Row,
            "texel" => Self::Texel,
            "any" => Self::Fixed(Type::Unknown),
            "point" => Self::Coordinates(Float, with_layer),
            "lookup" => Self::Coordinates(Float, |shape| match shape.shadow {
                true => (with_layer(shape) + 1).clamp(3, 4),
                false => with_layer(shape),
            }),
            "projected" => Self::Coordinates(Float, |shape| dimensions(shape) + 1),
            "slope" => Self::Coordinates(Float, dimensions),
            "offset" => Self::Coordinates(Int, dimensions),
            // The faces of a cube array are counted with its layers.
            "address" => Self::Coordinates(Int, |shape| with_layer(shape).min(3)),
            "size" => {
                Self::Coordinates(Int, |shape| with_layer(shape) - usize::from(shape.dimension == Dimension::Cube))
            }
            _ => match word.strip_suffix('N') {
                Some(stem) => Self::Sized(named(&format!("{stem}2")).scalar_kind(), 1),
                None => Self::Fixed(named(word)),
            },
        }
    }

    fn apply(self, Instance { mut generic, columns, rows }: Instance) -> Type {
        let shape = image_shape(&mut generic).copied();
        let kind = || shape.map(|shape| shape.sampled).or(generic.scalar_kind()).expect("the domain has a kind");
        match self {
            Self::Fixed(ty) => ty,
            Self::Generic => generic,
            Self::Components(count) => Type::vector(kind(), count),
            Self::Sized(own, _) => Type::vector(own.unwrap_or_else(kind), rows.into()),
            Self::Matrix | Self::Square => Type::Matrix { kind: kind(), columns, rows },
            Self::Transposed => Type::Matrix { kind: kind(), columns: rows, rows: columns },
            Self::Column => Type::Vector(kind(), rows),
            Self::Row => Type::Vector(kind(), columns),
            Self::Texel => Type::vector(kind(), if shape.is_some_and(|shape| shape.shadow) { 1 } else { 4 }),
            Self::Coordinates(kind, count) => Type::vector(kind, count(shape.expect("the domain is of images"))),
        }
    }
}

//! Types.

use crate::{ExprId, Id, Precision, Qualifiers, Span, Symbol, TextId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ScalarKind {
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    Float16,
    Float,
    Double,
}

impl ScalarKind {
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float16 | Self::Float | Self::Double)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self, Self::Int8 | Self::Int16 | Self::Int | Self::Int64)
    }

    pub fn is_unsigned_integer(self) -> bool {
        matches!(self, Self::Uint8 | Self::Uint16 | Self::Uint | Self::Uint64)
    }

    pub fn is_integer(self) -> bool {
        self.is_signed_integer() || self.is_unsigned_integer()
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Int8 | Self::Uint8 => 8,
            Self::Int16 | Self::Uint16 | Self::Float16 => 16,
            Self::Bool | Self::Int | Self::Uint | Self::Float => 32,
            Self::Int64 | Self::Uint64 | Self::Double => 64,
        }
    }

    /// Whether `lowp`, `mediump` and `highp` apply to it.
    pub fn takes_precision(self) -> bool {
        matches!(self, Self::Int | Self::Uint | Self::Float)
    }
}

pub type StructId = Id<Struct>;
pub type ArrayId = Id<ArrayType>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of a name that the host supplies, and of whatever is computed from one.
    Unknown,
    Void,
    Scalar(ScalarKind),
    Vector(ScalarKind, u8),
    Matrix {
        kind: ScalarKind,
        columns: u8,
        rows: u8,
    },
    Opaque(Opaque),
    /// A struct, an interface block or a buffer reference.
    Struct(StructId),
    Array(ArrayId),
    /// A type that the host or an unknown extension supplies, spelled as written.
    Foreign(Symbol),
}

impl Type {
    pub const BOOL: Type = Type::Scalar(ScalarKind::Bool);
    pub const INT: Type = Type::Scalar(ScalarKind::Int);
    pub const UINT: Type = Type::Scalar(ScalarKind::Uint);
    pub const FLOAT: Type = Type::Scalar(ScalarKind::Float);

    /// A vector, or a scalar when `size` is 1.
    pub const fn vector(kind: ScalarKind, size: usize) -> Type {
        if size == 1 { Type::Scalar(kind) } else { Type::Vector(kind, size as u8) }
    }

    /// The kind of the components of a scalar, vector or matrix.
    pub fn scalar_kind(self) -> Option<ScalarKind> {
        match self {
            Type::Scalar(kind) | Type::Vector(kind, _) | Type::Matrix { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// The same shape with other components.
    pub fn with_kind(self, kind: ScalarKind) -> Type {
        match self {
            Type::Scalar(_) => Type::Scalar(kind),
            Type::Vector(_, size) => Type::Vector(kind, size),
            Type::Matrix { columns, rows, .. } => Type::Matrix { kind, columns, rows },
            other => other,
        }
    }

    /// How many scalars a scalar, vector or matrix holds; 0 for any other type.
    pub fn components(self) -> usize {
        match self {
            Type::Scalar(_) => 1,
            Type::Vector(_, size) => size.into(),
            Type::Matrix { columns, rows, .. } => usize::from(columns) * usize::from(rows),
            _ => 0,
        }
    }

    /// A scalar, vector or matrix, of any kind.
    pub fn is_basic(self) -> bool {
        self.scalar_kind().is_some()
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Type::Scalar(_))
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Type::Vector(..))
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Type::Matrix { .. })
    }

    pub fn is_float(self) -> bool {
        self.scalar_kind().is_some_and(ScalarKind::is_float)
    }

    pub fn is_integer(self) -> bool {
        self.scalar_kind().is_some_and(ScalarKind::is_integer)
    }

    pub fn is_numeric(self) -> bool {
        self.is_float() || self.is_integer()
    }

    /// Nothing is known about its values, so no rewrite may depend on it.
    pub fn is_unknown(self) -> bool {
        matches!(self, Type::Unknown | Type::Foreign(_))
    }
}

/// A handle type, whose values cannot be copied into variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opaque {
    /// `sampler2D` and its like.
    Sampler(ImageShape),
    /// Vulkan's `texture2D` and its like.
    Texture(ImageShape),
    /// `image2D` and its like.
    Image(ImageShape),
    /// `subpassInput` and its like; only `sampled` and `multisampled` vary.
    SubpassInput(ImageShape),
    /// Vulkan's `sampler` and `samplerShadow`.
    SamplerState {
        shadow: bool,
    },
    AtomicCounter,
    AccelerationStructureExt,
    AccelerationStructureNv,
    RayQuery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageShape {
    pub sampled: ScalarKind,
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub shadow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    /// `samplerExternalOES`.
    External,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    pub element: Type,
    pub size: ArraySize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArraySize {
    Fixed(u32),
    /// Written `[]`, and sized by the linker or at run time.
    Unsized,
    /// Depends on a specialization constant, a driver's limit or an unknown name.
    /// No pass visits the expression; the variables in it are [`ANCHORED`](crate::VarFlags::ANCHORED).
    Symbolic(ExprId),
}

#[derive(Clone, Debug)]
pub struct Struct {
    /// Empty for `struct { ... } s;`.
    pub name: Symbol,
    pub kind: StructKind,
    pub members: Vec<Member>,
    /// Kept directives among the members, each with the index of the member that follows it.
    /// With any, the true list of members is unknown, and members of one name share a printed name.
    pub directives: Vec<(usize, TextId)>,
    /// The interface or unseen text depends on it: its name and its members stay as they are.
    pub exposed: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StructKind {
    Plain,
    /// An interface block, printed with the one variable that has its type.
    Block,
    /// A `layout(buffer_reference)` block. Its values are addresses, so its members are memory.
    BufferReference(Qualifiers),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Symbol,
    pub ty: Type,
    pub precision: Precision,
    pub qualifiers: Qualifiers,
    /// `--keep`, unseen text or a member access on an unknown type names it: it stays, under its name.
    pub pinned: bool,
    pub span: Span,
}

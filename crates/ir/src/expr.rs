//! Expressions.

use smallvec::SmallVec;

use crate::{Arena, Builtin, ConstId, Facts, FuncId, Id, Precision, ScalarKind, Span, Symbol, TextId, Type, VarId};

pub type ExprId = Id<Expr>;
pub type Operands = SmallVec<[ExprId; 4]>;

/// A node of an expression tree. No node has two parents: copy one with [`Module::duplicate`](crate::Module::duplicate).
#[derive(Debug)]
pub struct Expr {
    pub op: Op,
    /// In the order of evaluation.
    pub operands: Operands,
    pub ty: Type,
    /// What the operands give it. With `NONE`, an operation runs at its consumer's precision.
    pub precision: Precision,
    pub facts: Facts,
    /// The most nodes on a way from here to a leaf. Like the facts, it may overstate.
    pub height: u16,
    pub span: Span,
    /// Bits with which passes remember that they have seen it. Changing or copying the node clears them.
    pub(crate) marks: u8,
}

impl Clone for Expr {
    #[inline]
    fn clone(&self) -> Self {
        Expr { operands: copy_operands(&self.operands), marks: 0, ..*self }
    }
}

/// The nodes of a module. Anyone may read them, and only the module's own methods write them.
#[derive(Clone, Debug, Default)]
pub struct Nodes(pub(crate) Arena<Expr>);

impl std::ops::Deref for Nodes {
    type Target = Arena<Expr>;
    #[inline]
    fn deref(&self) -> &Arena<Expr> {
        &self.0
    }
}

impl Nodes {
    pub fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional);
    }

    /// Takes back the nodes from `len` on. Nothing may refer to them.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}

/// `SmallVec`'s own ways to copy so few handles cost a call or a loop.
#[inline]
pub(crate) fn copy_operands(list: &[ExprId]) -> Operands {
    let at = |index: usize| list.get(index).copied().unwrap_or(Id::new(0));
    match list.len() {
        length @ ..=4 => Operands::from_buf_and_len([at(0), at(1), at(2), at(3)], length),
        _ => Operands::from_slice(list),
    }
}

/// Operands always have the kind of scalar that the operation works on: an implicit conversion is a
/// [`Construct`](Op::Construct). The exceptions are shifts, `out` arguments and unknown types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(ConstId),
    Variable(VarId),
    Unary(UnaryOp),
    /// `++` and `--`.
    Step(StepOp),
    Binary(BinaryOp),
    /// `target = value`, or `target op= value`.
    Assign(Option<BinaryOp>),
    /// `condition ? a : b`.
    Select,
    Comma,
    Swizzle(Swizzle),
    /// A member of a struct or block, by its index.
    Field(u32),
    /// `base[index]`.
    Index,
    /// `base.length()`, where the length is not known.
    Length,
    /// A constructor or conversion to the node's type. Initializer lists become these.
    Construct,
    Builtin(Builtin),
    Call(FuncId),
    /// A call of a name that may be a macro. Its arguments are never rewritten, and may be written.
    /// It may run any exposed function.
    UnknownCall(Symbol),
    /// `base.name` on an unknown type.
    UnknownField(Symbol),
    /// `{a, b}` for a type that cannot be named. Treated like an unknown call.
    List,
    /// Parentheses that must stay, since an unknown name inside may expand to operators.
    Parens,
    /// Text that stays as it is and may do anything, such as a kept macro with side effects.
    Text(TextId),
}

impl Op {
    /// A constant or a variable.
    #[inline]
    pub fn is_leaf(self) -> bool {
        matches!(self, Op::Constant(_) | Op::Variable(_))
    }

    /// Whether it computes a value from the values of its operands, and neither writes nor calls anything.
    /// Most nodes do, so walks ask this first.
    #[inline]
    pub fn only_computes(self) -> bool {
        match self {
            Op::Constant(_) | Op::Variable(_) | Op::Unary(_) | Op::Binary(_) | Op::Select | Op::Comma => true,
            Op::Swizzle(_) | Op::Field(_) | Op::Index | Op::Construct => true,
            Op::Builtin(builtin) => builtin.only_computes(),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    Not,
    Complement,
    /// Only on unknown types.
    Plus,
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
            Self::Plus => "+",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepOp {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn needs_integers(self) -> bool {
        self.is_shift() || matches!(self, Self::Remainder | Self::BitAnd | Self::BitOr | Self::BitXor)
    }

    /// Whether an arithmetic or bit operator takes such operands, once their components are converted.
    pub fn takes_shapes(self, left: Type, right: Type) -> bool {
        let takes = |ty: Type| if self.needs_integers() { ty.is_integer() } else { ty.is_numeric() };
        match (left, right) {
            _ if !takes(left) || !takes(right) => false,
            (Type::Scalar(_), _) => !self.is_shift() || right.is_scalar(),
            (_, Type::Scalar(_)) => true,
            (Type::Matrix { columns, .. }, Type::Matrix { rows, .. } | Type::Vector(_, rows))
            | (Type::Vector(_, columns), Type::Matrix { rows, .. })
                if self == Self::Multiply =>
            {
                columns == rows
            }
            _ => left.with_kind(ScalarKind::Float) == right.with_kind(ScalarKind::Float),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::And => "&&",
            Self::Or => "||",
            Self::Xor => "^^",
        }
    }

    /// The type of `left op right`, for operands that are valid and already converted.
    pub fn result_type(self, left: Type, right: Type) -> Type {
        match (left, right) {
            _ if left.is_unknown() || right.is_unknown() => Type::Unknown,
            _ if self.is_comparison() || self.is_logical() => Type::BOOL,
            _ if self.is_shift() => left,
            (Type::Scalar(_), _) if right.is_basic() => right,
            _ if self != Self::Multiply => left,
            (Type::Matrix { kind, rows, .. }, Type::Matrix { columns, .. }) => Type::Matrix { kind, columns, rows },
            (Type::Matrix { kind, rows, .. }, Type::Vector(..)) => Type::Vector(kind, rows),
            (Type::Vector(..), Type::Matrix { kind, columns, .. }) => Type::Vector(kind, columns),
            _ => left,
        }
    }
}

/// One to four component indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle {
    lanes: [u8; 4],
    count: u8,
}

impl Swizzle {
    pub fn new(indices: &[u8]) -> Swizzle {
        assert!(indices.len() <= 4);
        let lanes = std::array::from_fn(|index| indices.get(index).copied().unwrap_or(0));
        Swizzle { lanes, count: indices.len() as u8 }
    }

    pub fn lanes(&self) -> &[u8] {
        &self.lanes[..self.count.into()]
    }

    /// A bit for each component that it selects.
    pub fn mask(self) -> u8 {
        self.lanes().iter().fold(0, |mask, lane| mask | 1 << lane)
    }

    /// The swizzle that does `self` and then `outer`.
    pub fn then(self, outer: Swizzle) -> Swizzle {
        Swizzle::new(&outer.lanes.map(|lane| self.lanes[usize::from(lane)])[..outer.count.into()])
    }
}

//! Tokens as the grammar takes them.

use glsl_opt_ir::{Precision, Scalar, ScalarKind, Span, Symbol, Termination, Type};
use rustc_hash::FxHashMap;

use super::Marker;
use crate::text::Kind;

/// What the grammar tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Punctuation(Kind),
    Name,
    TypeName,
    Type,
    Literal,
    Qualifier,
    Precision,
    PrecisionStatement,
    Layout,
    Struct,
    If,
    Else,
    For,
    While,
    Do,
    Switch,
    Case,
    Default,
    Break,
    Continue,
    Return,
    Termination,
    Marker,
    /// No rule takes it.
    Invalid,
}

impl Shape {
    pub const END: Shape = Shape::Punctuation(Kind::End);

    /// A marker counts as a `;`, since a statement may start after either.
    pub fn punctuation(self) -> Kind {
        match self {
            Shape::Punctuation(kind) => kind,
            Shape::Marker => Kind::Semicolon,
            _ => Kind::Name,
        }
    }

    pub fn is_type(self) -> bool {
        matches!(self, Shape::Type | Shape::TypeName)
    }

    pub fn is_qualifier(self) -> bool {
        matches!(self, Shape::Qualifier | Shape::Precision | Shape::Layout)
    }
}

/// What a token says besides its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Plain,
    Name(Symbol),
    Type(Type),
    Precision(Precision),
    Literal(ScalarKind, Scalar),
    /// The text of an argument that a host's macro gets.
    Argument(Symbol),
    Termination(Termination),
    /// An index into the markers.
    Marker(usize),
}

#[derive(Clone, Copy)]
pub struct Terminal {
    pub shape: Shape,
    pub meaning: Meaning,
    pub span: Span,
}

impl Terminal {
    /// What is found past the last token.
    pub const END: Terminal = Terminal { shape: Shape::END, meaning: Meaning::Plain, span: Span::NONE };

    pub fn symbol(&self) -> Symbol {
        if let Meaning::Name(symbol) = self.meaning { symbol } else { Symbol::EMPTY }
    }
}

#[derive(Default)]
pub struct Terminals {
    pub tokens: Vec<Terminal>,
    pub markers: Vec<Marker>,
    /// What stands between `[[` and `]]`, by the first token of its statement.
    pub attributes: FxHashMap<usize, String>,
    /// What is wrong with each [`Shape::Invalid`].
    pub faults: FxHashMap<usize, String>,
}

impl Terminals {
    pub fn at(&self, index: usize) -> &Terminal {
        self.tokens.get(index).unwrap_or(&Terminal::END)
    }

    pub fn push(&mut self, shape: Shape, meaning: Meaning, span: Span) {
        self.tokens.push(Terminal { shape, meaning, span });
    }

    /// Drops all but the markers, which trees refer to.
    pub fn clear(&mut self) {
        self.tokens.clear();
        self.attributes.clear();
        self.faults.clear();
    }
}

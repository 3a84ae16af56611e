//! Reading the tree: every node's position is a range of tokens, and the tokens hold what the grammar cannot.

use glsl_lang::ast::{self, Node, NodeContent};
use glsl_opt_ir::{Precision, Scalar, ScalarKind, Span, Symbol, Termination, Type, Value};
use rustc_hash::FxHashMap;

use super::Marker;

/// What a token that the grammar saw stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// Just what the grammar took it for.
    Plain,
    /// A `(` that only groups.
    Open,
    /// Any `)`.
    Close,
    Name(Symbol),
    Type(Type),
    /// Stands where the grammar wants a type and the source has none.
    NoType,
    Precision(Precision),
    Literal(ScalarKind, Scalar),
    Termination(Termination),
    Marker(u32),
}

#[derive(Debug, Default)]
pub struct Decoder {
    pub(crate) tokens: Vec<(Meaning, Span)>,
    pub(crate) markers: Vec<Marker>,
    /// By the first token of their statement.
    pub(crate) attributes: FxHashMap<usize, String>,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeRef<'a> {
    /// `void` too. The target accepts its name.
    Builtin(Type),
    /// A struct, a buffer reference, a subroutine type, a kept macro or an unknown name.
    ///
    /// A constructor of one arrives as a call of a name, unless it has brackets as in `S[2](a, b)`.
    Named(Symbol),
    /// A definition. Its name is read with [`Decoder::symbol`].
    Struct(&'a ast::StructSpecifier),
    /// Qualifiers and bare names: `invariant a, b;`, `precise a;`, `layout(buffer_reference) buffer Name;`.
    Absent,
}

#[derive(Clone, Copy, Debug)]
pub enum Qualifier<'a> {
    /// Any word but a precision, `const` and `in` too. `subroutine(A,B)` is one word.
    Word(Symbol),
    Precision(Precision),
    /// Read each item with [`Decoder::layout_item`].
    Layout(&'a [ast::LayoutQualifierSpec]),
}

fn token_range<T: NodeContent>(node: &Node<T>) -> std::ops::Range<usize> {
    node.span.map_or(0..0, |span| span.range().into())
}

impl Decoder {
    fn meaning(&self, token: usize) -> Meaning {
        self.tokens.get(token).map_or(Meaning::Plain, |token| token.0)
    }

    fn first<T: NodeContent>(&self, node: &Node<T>) -> Meaning {
        self.meaning(token_range(node).start)
    }

    /// The place of any node in the user's files. What a macro expanded to lies at the macro's use.
    pub fn span<T: NodeContent>(&self, node: &Node<T>) -> Span {
        let range = token_range(node);
        let Some(&(_, first)) = self.tokens.get(range.start) else { return Span::NONE };
        let last = self.tokens.get(range.end.saturating_sub(1)).map_or(first, |token| token.1);
        Span { start: first.start, end: last.end.max(first.end) }
    }

    /// The name of an `ast::Identifier` or `ast::TypeName`.
    pub fn symbol<T: NodeContent>(&self, name: &Node<T>) -> Symbol {
        match self.first(name) {
            Meaning::Name(symbol) => symbol,
            _ => Symbol::EMPTY,
        }
    }

    /// Every literal, `true` and `false` too, arrives as an `IntConst`. This is its real value.
    pub fn literal(&self, expr: &ast::Expr) -> Value {
        match self.first(expr) {
            Meaning::Literal(kind, part) => Value::splat(Type::Scalar(kind), part),
            _ => Value::int(0),
        }
    }

    /// Whether the source has parentheses directly around `expr`, other than those of a call or statement.
    pub fn is_parenthesized(&self, expr: &ast::Expr) -> bool {
        let range = token_range(expr);
        range.start > 0 && self.meaning(range.start - 1) == Meaning::Open && self.meaning(range.end) == Meaning::Close
    }

    pub fn type_ref<'a>(&self, ty: &'a ast::TypeSpecifierNonArray) -> TypeRef<'a> {
        match (&ty.content, self.first(ty)) {
            (ast::TypeSpecifierNonArrayData::Struct(definition), _) => TypeRef::Struct(definition),
            (_, Meaning::Type(ty)) => TypeRef::Builtin(ty),
            (_, Meaning::Name(name)) => TypeRef::Named(name),
            _ => TypeRef::Absent,
        }
    }

    pub fn qualifier<'a>(&self, qualifier: &'a ast::TypeQualifierSpec) -> Qualifier<'a> {
        match (&qualifier.content, self.first(qualifier)) {
            (ast::TypeQualifierSpecData::Layout(layout), _) => Qualifier::Layout(&layout.ids),
            (_, Meaning::Precision(precision)) => Qualifier::Precision(precision),
            _ => Qualifier::Word(self.symbol(qualifier)),
        }
    }

    /// That of a `precision` statement.
    pub fn precision(&self, qualifier: &ast::PrecisionQualifier) -> Precision {
        match self.first(qualifier) {
            Meaning::Precision(precision) => precision,
            _ => Precision::NONE,
        }
    }

    pub fn layout_item<'a>(&self, item: &'a ast::LayoutQualifierSpec) -> (Symbol, Option<&'a ast::Expr>) {
        match &item.content {
            ast::LayoutQualifierSpecData::Identifier(_, value) => (self.symbol(item), value.as_deref()),
            ast::LayoutQualifierSpecData::Shared => (self.symbol(item), None),
        }
    }

    /// Every termination arrives as a `Discard`. This is which one it is.
    pub fn termination(&self, jump: &ast::JumpStatement) -> Termination {
        match self.first(jump) {
            Meaning::Termination(termination) => termination,
            _ => Termination::Discard,
        }
    }

    /// Ask this first of every `ExternalDeclaration`, `Statement` and `StructFieldSpecifier`.
    /// If it is a marker, its content means nothing. There are no `Preprocessor` nodes.
    pub fn marker<T: NodeContent>(&self, node: &Node<T>) -> Option<&Marker> {
        match self.first(node) {
            Meaning::Marker(index) => Some(&self.markers[index as usize]),
            _ => None,
        }
    }

    /// What stands between `[[` and `]]` before a statement.
    pub fn attributes(&self, statement: &ast::Statement) -> Option<&str> {
        self.attributes.get(&token_range(statement).start).map(String::as_str)
    }
}

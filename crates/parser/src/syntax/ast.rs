//! The syntax tree. Its nodes live in one arena, and are freed with it.

use glsl_opt_ir::{BinaryOp, Precision, Scalar, ScalarKind, Span, StepOp, Symbol, Termination, Type, UnaryOp};

/// Something with its place in the user's files. What a macro expanded to lies at the macro's use.
#[derive(Clone, Copy, Debug)]
pub struct Node<T> {
    pub kind: T,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// An entry of a list of items, statements or members.
#[derive(Clone, Copy, Debug)]
pub enum Listed<T> {
    Code(T),
    /// An index into [`Syntax::markers`](super::Syntax::markers).
    Marker(usize, Span),
}

impl<T> Listed<Node<T>> {
    pub fn span(&self) -> Span {
        match self {
            Listed::Code(Node { span, .. }) | Listed::Marker(_, span) => *span,
        }
    }
}

pub type List<'t, T> = &'t [Listed<T>];

#[derive(Clone, Copy, Debug)]
pub struct Expr<'t> {
    pub kind: ExprKind<'t>,
    pub span: Span,
    /// The source has parentheses directly around it, other than those of a call or statement.
    pub is_parenthesized: bool,
    /// The levels of nodes below it.
    pub height: u16,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'t> {
    Name(Symbol),
    Literal(ScalarKind, Scalar),
    /// The text of an argument that a host's macro gets.
    Argument(Symbol),
    Unary(UnaryOp, &'t Expr<'t>),
    Step(StepOp, &'t Expr<'t>),
    Binary(BinaryOp, [&'t Expr<'t>; 2]),
    Assign(Option<BinaryOp>, [&'t Expr<'t>; 2]),
    Select([&'t Expr<'t>; 3]),
    Comma([&'t Expr<'t>; 2]),
    Index([&'t Expr<'t>; 2]),
    Dot(&'t Expr<'t>, Name),
    /// The constructor of a struct is a call of a name, unless it has brackets as in `S[2](a, b)`.
    Construct(&'t TypeSpecifier<'t>, Arguments<'t>),
    Call(&'t Expr<'t>, Arguments<'t>),
}

pub type Arguments<'t> = &'t [&'t Expr<'t>];

/// The sizes of an array, outermost first. `None` for `[]`.
pub type Brackets<'t> = Node<&'t [Option<&'t Expr<'t>>]>;

#[derive(Clone, Copy, Debug)]
pub struct TypeSpecifier<'t> {
    pub element: Node<ElementType<'t>>,
    pub brackets: Option<&'t Brackets<'t>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ElementType<'t> {
    /// `void` too. The target accepts its name.
    Builtin(Type),
    /// A struct, a buffer reference, a subroutine type, a kept macro or an unknown name.
    Named(Symbol),
    Struct(&'t StructDefinition<'t>),
}

#[derive(Clone, Copy, Debug)]
pub struct StructDefinition<'t> {
    pub name: Option<Name>,
    pub members: List<'t, &'t Variables<'t>>,
}

/// The place of an empty list means nothing.
pub type Qualifiers<'t> = Node<&'t [Node<Qualifier<'t>>]>;

#[derive(Clone, Copy, Debug)]
pub enum Qualifier<'t> {
    /// Any word but a precision, `const` and `in` too. `subroutine(A,B)` is one word.
    Word(Symbol),
    Precision(Precision),
    Layout(&'t [Node<LayoutItem<'t>>]),
}

#[derive(Clone, Copy, Debug)]
pub struct LayoutItem<'t> {
    pub name: Symbol,
    pub value: Option<&'t Expr<'t>>,
}

/// One name of a declaration, with what follows it.
#[derive(Clone, Copy, Debug)]
pub struct Declarator<'t> {
    pub name: Name,
    pub brackets: Option<&'t Brackets<'t>>,
    pub initializer: Option<Initializer<'t>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'t> {
    Value(&'t Expr<'t>),
    List(&'t Node<&'t [Initializer<'t>]>),
}

/// Variables or members, or one parameter or condition. A parameter without a name has no declarator.
#[derive(Clone, Copy, Debug)]
pub struct Variables<'t> {
    pub qualifiers: Qualifiers<'t>,
    pub ty: TypeSpecifier<'t>,
    pub declarators: &'t [Declarator<'t>],
}

#[derive(Clone, Copy, Debug)]
pub struct Prototype<'t> {
    pub qualifiers: Qualifiers<'t>,
    pub result: TypeSpecifier<'t>,
    pub name: Name,
    pub parameters: &'t [&'t Variables<'t>],
}

#[derive(Clone, Copy, Debug)]
pub struct InterfaceBlock<'t> {
    pub qualifiers: Qualifiers<'t>,
    pub name: Name,
    pub members: List<'t, &'t Variables<'t>>,
    pub instance: Option<Declarator<'t>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Declaration<'t> {
    Variables(&'t Variables<'t>),
    Prototype(&'t Prototype<'t>),
    Precision(Precision, &'t TypeSpecifier<'t>),
    Block(&'t InterfaceBlock<'t>),
    /// `layout(...) in;`, `invariant a, b;` or `layout(buffer_reference) buffer Name;`.
    Qualify(&'t Qualifiers<'t>, &'t [Name]),
}

pub type Item<'t> = Node<ItemKind<'t>>;

#[derive(Clone, Copy, Debug)]
pub enum ItemKind<'t> {
    Declaration(Declaration<'t>),
    Function(&'t Prototype<'t>, Statements<'t>),
}

pub type Statement<'t> = Node<StatementKind<'t>>;
pub type Statements<'t> = List<'t, Statement<'t>>;

#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'t> {
    Empty,
    Declaration(Declaration<'t>),
    Expr(&'t Expr<'t>),
    Block(Statements<'t>),
    If(&'t Expr<'t>, &'t Statement<'t>, Option<&'t Statement<'t>>),
    Loop(&'t Loop<'t>),
    Switch(&'t Expr<'t>, Statements<'t>),
    /// `None` for `default`.
    Label(Option<&'t Expr<'t>>),
    Return(Option<&'t Expr<'t>>),
    Break,
    Continue,
    Terminate(Termination),
    /// A branch, loop or `switch`, with what stands between `[[` and `]]` before it.
    Attributed(&'t str, &'t Statement<'t>),
}

/// `for`, `while` and `do`.
#[derive(Clone, Copy, Debug)]
pub struct Loop<'t> {
    pub init: Option<Init<'t>>,
    pub condition: Option<Condition<'t>>,
    pub step: Option<&'t Expr<'t>>,
    pub body: &'t Statement<'t>,
    pub tests_last: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Init<'t> {
    Declaration(Declaration<'t>),
    Expr(&'t Expr<'t>),
}

#[derive(Clone, Copy, Debug)]
pub enum Condition<'t> {
    Expr(&'t Expr<'t>),
    /// One variable, with an initializer.
    Variable(&'t Variables<'t>),
}

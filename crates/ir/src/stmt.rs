//! Statements, and the kept preprocessor text among them.

use smallvec::SmallVec;

use crate::{ExprId, Id, Span, StructId, VarId};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// What stands between `[[` and `]]` before it.
    pub attributes: Option<TextId>,
    pub span: Span,
}

impl From<StmtKind> for Stmt {
    fn from(kind: StmtKind) -> Stmt {
        Stmt { kind, attributes: None, span: Span::NONE }
    }
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Without an initializer it still writes the variable, each time it runs: zero in WebGL.
    Declare(VarId, Option<ExprId>),
    Struct(StructId),
    Expr(ExprId),
    Block(Block),
    If {
        condition: ExprId,
        then: Block,
        otherwise: Block,
    },
    Loop(Box<Loop>),
    Switch {
        selector: ExprId,
        cases: Vec<Case>,
    },
    Return(Option<ExprId>),
    Break,
    Continue,
    Terminate(Termination),
    /// A kept `#if`: a branch on an unknown condition that opens no scope.
    Conditional(Vec<Arm<Stmt>>),
    Text(TextId),
}

/// `for`, `while` and `do`. A variable declared in a condition is hoisted by lowering.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Declarations or one expression. Its variables share a scope with the body.
    pub init: Block,
    pub condition: Option<ExprId>,
    pub step: Option<ExprId>,
    pub body: Block,
    /// A `do` loop, which has neither `init` nor `step`.
    pub tests_last: bool,
}

impl Loop {
    fn header(&self) -> SmallVec<[ExprId; 2]> {
        self.condition.into_iter().chain(self.step).collect()
    }
}

/// One label and what follows it. Control falls through to the next case.
///
/// No variable declared here is used in another case: lowering hoists those. The printed cases still share a scope.
#[derive(Clone, Debug)]
pub struct Case {
    /// `None` for `default`.
    pub label: Option<ExprId>,
    pub body: Block,
}

/// A statement that gives up on the invocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Termination {
    Discard,
    TerminateInvocation,
    IgnoreIntersection,
    TerminateRay,
    /// The only one after which the invocation goes on, as a helper.
    Demote,
}

#[derive(Clone, Debug)]
pub struct Arm<T> {
    /// The minimized text after `#if` or `#elif`, with `#ifdef A` as `defined(A)`. `None` for `#else`.
    pub condition: Option<TextId>,
    pub body: Vec<T>,
}

pub type TextId = Id<Text>;

/// Source text that is printed as it is. Whatever it can name is exposed.
#[derive(Clone, Debug)]
pub struct Text {
    /// A newline at either end says that the text must start or end its line. The printer adds those that a directive needs.
    pub text: String,
    pub kind: TextKind,
    pub span: Span,
}

impl Text {
    /// Whether it has a `precision` statement, or may include one.
    pub fn may_set_precision(&self) -> bool {
        let includes = |line: &str| {
            let Some(directive) = line.trim_start().strip_prefix('#') else { return false };
            ["include", "import", "pragma"].iter().any(|it| directive.contains(it))
                && !directive.contains("unroll_loop")
        };
        let mut words = self.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        self.kind == TextKind::Code && (words.any(|word| word == "precision") || self.text.lines().any(includes))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// A directive that neither declares nor runs anything: `#extension`, `#error`, a known `#pragma`, or a
    /// conditional directive among members. Also a licence comment.
    Inert,
    /// A kept `#define` or `#undef`. Unknown names and conditions do not move across it.
    Macro,
    /// May declare and do anything, `return` included: an unresolved include, an unknown pragma, a verbatim
    /// region, or a function or statement that is kept whole. It may hold directives on lines of their own.
    Code,
    /// Part of another construct: a condition, an attribute or an expression.
    Fragment,
}

impl StmtKind {
    /// The expressions that the statement holds itself, outside nested statements. Case labels are left out.
    #[inline]
    pub fn exprs(&self) -> SmallVec<[ExprId; 2]> {
        match self {
            Self::Declare(_, Some(expr))
            | Self::Return(Some(expr))
            | Self::Expr(expr)
            | Self::If { condition: expr, .. }
            | Self::Switch { selector: expr, .. } => SmallVec::from_buf_and_len([*expr; 2], 1),
            Self::Loop(looped) => looped.header(),
            _ => SmallVec::new(),
        }
    }

    /// Whether it is an expression or a declaration, as most statements are.
    #[inline]
    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Expr(_) | Self::Declare(..))
    }

    /// The statement lists directly inside it, in source order.
    #[inline]
    pub fn blocks(&self) -> SmallVec<[&Block; 2]> {
        if self.is_flat() { SmallVec::new() } else { self.inner_blocks() }
    }

    fn inner_blocks(&self) -> SmallVec<[&Block; 2]> {
        match self {
            Self::Block(block) => smallvec::smallvec![block],
            Self::If { then, otherwise, .. } => smallvec::smallvec![then, otherwise],
            Self::Loop(looped) => smallvec::smallvec![&looped.init, &looped.body],
            Self::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            Self::Conditional(arms) => arms.iter().map(|arm| &arm.body).collect(),
            _ => SmallVec::new(),
        }
    }

    #[inline]
    pub fn blocks_mut(&mut self) -> SmallVec<[&mut Block; 2]> {
        if self.is_flat() { SmallVec::new() } else { self.inner_blocks_mut() }
    }

    fn inner_blocks_mut(&mut self) -> SmallVec<[&mut Block; 2]> {
        match self {
            Self::Block(block) => smallvec::smallvec![block],
            Self::If { then, otherwise, .. } => smallvec::smallvec![then, otherwise],
            Self::Loop(looped) => smallvec::smallvec![&mut looped.init, &mut looped.body],
            Self::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
            Self::Conditional(arms) => arms.iter_mut().map(|arm| &mut arm.body).collect(),
            _ => SmallVec::new(),
        }
    }

    /// Whether the next statement is never reached from it.
    pub fn is_jump(&self) -> bool {
        match self {
            Self::Terminate(termination) => *termination != Termination::Demote,
            other => matches!(other, Self::Return(_) | Self::Break | Self::Continue),
        }
    }
}

//! Running glsl-lang's grammar. It sees only the shapes of tokens, with their indices as positions.

use glsl_lang::ast;
use glsl_lang::lexer::{HasLexerError, ParseContext, Token};
use glsl_lang::parse::{HasParser, LangParser};
use lalrpop_util::ParseError;
use lang_util::position::LexerPosition;
use lang_util::{FileId, SmolStr, TextSize};

use crate::text::Kind;

/// A token as the grammar takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Punctuation(Kind),
    Name,
    TypeName,
    Type,
    Void,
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
    /// No rule takes it.
    Invalid,
}

impl Shape {
    pub fn punctuation(self) -> Kind {
        if let Shape::Punctuation(kind) = self { kind } else { Kind::Name }
    }

    pub fn is_type(self) -> bool {
        matches!(self, Shape::Type | Shape::TypeName | Shape::Void)
    }

    fn token(self) -> Token {
        match self {
            Shape::Punctuation(kind) => punctuation(kind),
            Shape::Name => Token::Identifier(SmolStr::default()),
            Shape::TypeName => Token::TypeName(SmolStr::default()),
            Shape::Type => Token::Float,
            Shape::Void => Token::Void,
            Shape::Literal => Token::IntConstant(0),
            Shape::Qualifier => Token::Const,
            Shape::Precision => Token::HighPrecision,
            Shape::PrecisionStatement => Token::Precision,
            Shape::Layout => Token::Layout,
            Shape::Struct => Token::Struct,
            Shape::If => Token::If,
            Shape::Else => Token::Else,
            Shape::For => Token::For,
            Shape::While => Token::While,
            Shape::Do => Token::Do,
            Shape::Switch => Token::Switch,
            Shape::Case => Token::Case,
            Shape::Default => Token::Default,
            Shape::Break => Token::Break,
            Shape::Continue => Token::Continue,
            Shape::Return => Token::Return,
            Shape::Termination => Token::Discard,
            Shape::Invalid => Token::PpCore,
        }
    }
}

macro_rules! punctuation {
    ($($ours:ident $theirs:ident)*) => {
        fn punctuation(kind: Kind) -> Token {
            match kind {
                $(Kind::$ours => Token::$theirs,)*
                _ => Shape::Invalid.token(),
            }
        }
    };
}

punctuation! {
    LeftParen LeftParen  RightParen RightParen  LeftBracket LeftBracket  RightBracket RightBracket
    LeftBrace LeftBrace  RightBrace RightBrace  Dot Dot  Comma Comma  Colon Colon  Semicolon Semicolon
    Question Question  Plus Plus  Minus Dash  Star Star  Slash Slash  Percent Percent  Bang Bang  Tilde Tilde
    Increment IncOp  Decrement DecOp  Less LeftAngle  Greater RightAngle  LessEqual LeOp  GreaterEqual GeOp
    Equal EqOp  NotEqual NeOp  ShiftLeft LeftOp  ShiftRight RightOp  BitAnd Ampersand  BitXor Caret
    BitOr VerticalBar  And AndOp  Xor XorOp  Or OrOp  Assign Equal  AddAssign AddAssign  SubtractAssign SubAssign
    MultiplyAssign MulAssign  DivideAssign DivAssign  RemainderAssign ModAssign  ShiftLeftAssign LeftAssign
    ShiftRightAssign RightAssign  AndAssign AndAssign  XorAssign XorAssign  OrAssign OrAssign
}

/// Where the grammar stopped.
pub struct Rejection {
    /// The index of the token, or the number of tokens at the end of the text.
    pub at: usize,
    /// The tokens that it would have taken, as the grammar spells them.
    pub expected: Vec<String>,
}

/// Parses `shapes` from `start` on, as if `context` stood before them.
pub fn parse(context: &[Shape], shapes: &[Shape], start: usize) -> Result<Vec<ast::ExternalDeclaration>, Rejection> {
    let mut input = Input { context: context.iter(), shapes, at: start };
    let parser = <<ast::TranslationUnit as HasParser>::Parser as LangParser>::new();
    match LangParser::parse(&parser, ParseContext::default(), &mut input) {
        Ok(unit) => Ok(unit.0),
        Err(ParseError::UnrecognizedToken { token, expected }) => {
            Err(Rejection { at: token.0.offset.into(), expected })
        }
        Err(ParseError::UnrecognizedEof { expected, .. }) => Err(Rejection { at: shapes.len(), expected }),
        Err(_) => Err(Rejection { at: input.at.saturating_sub(1), expected: Vec::new() }),
    }
}

struct Input<'a> {
    context: std::slice::Iter<'a, Shape>,
    shapes: &'a [Shape],
    at: usize,
}

impl Iterator for Input<'_> {
    type Item = Result<(LexerPosition, Token, LexerPosition), NoError>;

    fn next(&mut self) -> Option<Self::Item> {
        let position = |index: usize| LexerPosition::new(FileId::new(0), TextSize::new(index as u32));
        let start = position(self.at);
        let shape = match self.context.next() {
            Some(shape) => shape,
            None => self.shapes.get(self.at).inspect(|_| self.at += 1)?,
        };
        Some(Ok((start, shape.token(), position(self.at))))
    }
}

impl HasLexerError for Input<'_> {
    type Error = NoError;
}

#[derive(Debug)]
enum NoError {}

impl std::fmt::Display for NoError {
    fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {}
    }
}

impl std::error::Error for NoError {}

impl lang_util::error::LexicalError for NoError {
    fn location(&self) -> (LexerPosition, TextSize) {
        match *self {}
    }
}

//! The lexer.

use std::ops::Range;

use logos::{Filter, Lexer, Logos};

macro_rules! kinds {
    ($($name:ident $text:literal)*) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        #[logos(extras = Vec<Range<usize>>)]
        #[logos(skip r"[ \t\x0B\x0C\u{FEFF}]+")]
        pub enum Kind {
            #[regex("[A-Za-z_][A-Za-z0-9_]*")]
            Name,
            /// With whatever letters follow it, so that a bad suffix is one error and `##` can build names.
            #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?[A-Za-z0-9_]*")]
            Number,
            #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
            String,
            #[regex(r"[\r\n][ \t\r\n]*")]
            Newline,
            /// `//[`. Other comments are skipped, and the places of licences are the lexer's extras.
            #[token("//", line_comment)]
            RegionStart,
            #[token("/*", block_comment)]
            UnclosedComment,
            $(#[token($text)] $name,)*
            /// A character that GLSL does not use.
            Stray,
            End,

            /// While a macro is expanded: the end of its body.
            EndOfMacro,
            /// In a condition: `defined(NAME)`, where that is not settled.
            Defined,
            /// The whole text of an argument that a host's macro gets.
            Argument,

            // What the preprocessor keeps. The token's symbol is the condition, or the whole text.
            If,
            Elif,
            Else,
            Endif,
            Inert,
            Macro,
            Code,
            /// Code that stands for text which is not seen.
            Unseen,
        }

        impl Kind {
            /// The text of an operator or bracket.
            pub fn punctuation(self) -> Option<&'static str> {
                match self {
                    $(Kind::$name => Some($text),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Comma "," Colon ":" Semicolon ";" Question "?" Hash "#" Paste "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Bang "!" Tilde "~" Increment "++" Decrement "--"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" Equal "==" NotEqual "!="
    ShiftLeft "<<" ShiftRight ">>" BitAnd "&" BitXor "^" BitOr "|" And "&&" Xor "^^" Or "||"
    Assign "=" AddAssign "+=" SubtractAssign "-=" MultiplyAssign "*=" DivideAssign "/=" RemainderAssign "%="
    ShiftLeftAssign "<<=" ShiftRightAssign ">>=" AndAssign "&=" XorAssign "^=" OrAssign "|="
}

impl Kind {
    /// How tightly a binary operator binds, from 3 for `||` upwards.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Kind::Or => 3,
            Kind::Xor => 4,
            Kind::And => 5,
            Kind::BitOr => 6,
            Kind::BitXor => 7,
            Kind::BitAnd => 8,
            Kind::Equal | Kind::NotEqual => 9,
            Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual => 10,
            Kind::ShiftLeft | Kind::ShiftRight => 11,
            Kind::Plus | Kind::Minus => 12,
            Kind::Star | Kind::Slash | Kind::Percent => 13,
            _ => return None,
        })
    }

    pub fn is_assignment(self) -> bool {
        (Kind::Assign as u8..=Kind::OrAssign as u8).contains(&(self as u8))
    }

    /// `+`, `-`, `!` or `~`.
    pub fn is_sign(self) -> bool {
        matches!(self, Kind::Plus | Kind::Minus | Kind::Bang | Kind::Tilde)
    }

    pub fn opens(self) -> bool {
        matches!(self, Kind::LeftParen | Kind::LeftBracket | Kind::LeftBrace)
    }

    pub fn closes(self) -> bool {
        matches!(self, Kind::RightParen | Kind::RightBracket | Kind::RightBrace)
    }

    pub fn is_conditional(self) -> bool {
        matches!(self, Kind::If | Kind::Elif | Kind::Else | Kind::Endif)
    }

    /// A directive or other text that the preprocessor keeps.
    pub fn is_kept(self) -> bool {
        self as u8 >= Kind::If as u8
    }
}

fn line_comment(lexer: &mut Lexer<Kind>) -> Filter<()> {
    let rest = lexer.remainder();
    let body = &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
    if body.starts_with('[') && body.trim_end().len() == 1 {
        lexer.bump(body.len());
        return Filter::Emit(());
    }
    skip_comment(lexer, body.len(), false)
}

fn block_comment(lexer: &mut Lexer<Kind>) -> Filter<()> {
    let rest = lexer.remainder().as_bytes();
    match memchr::memchr_iter(b'/', rest).find(|&slash| slash > 0 && rest[slash - 1] == b'*') {
        Some(slash) => skip_comment(lexer, slash + 1, rest[0] == b'!'),
        None => {
            lexer.bump(rest.len());
            Filter::Emit(())
        }
    }
}

fn skip_comment(lexer: &mut Lexer<Kind>, length: usize, is_marked: bool) -> Filter<()> {
    lexer.bump(length);
    let text = lexer.slice();
    let is_tag = |at: usize| text[at..].starts_with("@license") || text[at..].starts_with("@preserve");
    if is_marked || memchr::memchr_iter(b'@', text.as_bytes()).any(is_tag) {
        lexer.extras.push(lexer.span());
    }
    Filter::Skip
}

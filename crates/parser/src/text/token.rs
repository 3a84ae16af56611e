//! Tokens that outlive their text.

use glsl_opt_ir::{Interner, Span, Symbol};

use super::placeholder::Placeholder;
use super::{Kind, Lexeme};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// The name of a macro within its own expansion, which is never expanded.
        const SPENT = 1;
        /// A name that may be a macro when the driver reads it.
        const UNSETTLED = 1 << 1;
        /// Its statement must be kept as text.
        const OPAQUE = 1 << 2;
        /// It may expand to any name or declaration.
        const UNSEEN = 1 << 3;
        /// The name in a call of what may be a macro of the host's.
        const HOSTS_CALL = 1 << 4;
        /// A placeholder that has its line to itself.
        const ALONE = 1 << 5;
        /// In a macro's body: whitespace comes before it.
        const SPACED = 1 << 6;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub flags: Flags,
    /// The text, unless it is punctuation.
    pub symbol: Symbol,
    pub span: Span,
}

impl Token {
    pub fn new(kind: Kind, symbol: Symbol, span: Span) -> Token {
        Token { kind, flags: Flags::empty(), symbol, span }
    }

    #[inline]
    pub fn read(lexeme: &Lexeme, span: Span, names: &mut Interner) -> Token {
        let has_text = matches!(lexeme.kind, Kind::Name | Kind::Number | Kind::String | Kind::Stray);
        let symbol = if has_text { names.intern(lexeme.text) } else { Symbol::EMPTY };
        let flags = match lexeme.placeholder {
            None => Flags::empty(),
            Some(Placeholder::InLine) => Flags::OPAQUE | Flags::UNSEEN,
            Some(Placeholder::Alone) => Flags::OPAQUE | Flags::UNSEEN | Flags::ALONE,
        };
        Token { kind: lexeme.kind, flags, symbol, span }
    }

    pub fn text<'n>(&self, names: &'n Interner) -> &'n str {
        self.kind.punctuation().unwrap_or_else(|| &names[self.symbol])
    }

    /// The text of a name, and otherwise nothing.
    pub fn word<'n>(&self, names: &'n Interner) -> &'n str {
        if self.kind == Kind::Name { &names[self.symbol] } else { "" }
    }

    /// Whether a name after it is being declared, since it is a type or a qualifier.
    pub fn may_precede_declared_name(&self, names: &Interner) -> bool {
        self.kind == Kind::RightBracket || !matches!(self.word(names), "" | "return" | "else" | "do" | "case")
    }

    pub fn is_same(&self, other: &Token) -> bool {
        self.kind == other.kind && self.symbol == other.symbol
    }
}

/// The index of the bracket that closes the one at `open`. The search ends with the statement.
pub fn closing_bracket(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
        if depth <= 0 || token.kind == Kind::Semicolon || depth as usize > crate::limits::NESTING {
            return (depth == 0 && index > open).then_some(index);
        }
    }
    None
}

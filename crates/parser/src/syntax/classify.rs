//! Gives each token the shape that the grammar needs.
//!
//! A name is a type name where its neighbours say so, which needs no table of scopes. A word that only some of the
//! possible versions have as a keyword is one where its place says so.

use glsl_opt_ir::{Scalar, ScalarKind, Symbol};
use rustc_hash::FxHashSet;

use super::literal::literal;
use super::terminal::{Meaning, Shape, Terminals};
use super::words::{Word, classify};
use super::{marker, stray_character};
use crate::preprocess::Preprocessed;
use crate::text::{Flags, Kind, Token, closing_bracket};

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Parameters,
    Layout,
    /// The size of an array type.
    TypeSize,
    Other,
}

/// What the last tokens were part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Qualifier,
    Type,
    /// A name that follows a type.
    Declarator,
    Other,
}

struct Classifier<'a> {
    source: &'a mut Preprocessed,
    tokens: &'a [Token],
    at: usize,
    output: &'a mut Terminals,
    brackets: Vec<Bracket>,
    after: After,
    /// By symbol, once it has been met.
    words: Vec<Option<(Word, bool)>>,
    structs: FxHashSet<Symbol>,
}

impl Terminals {
    pub fn append(&mut self, tokens: &[Token], source: &mut Preprocessed) {
        self.tokens.reserve(tokens.len());
        let (brackets, words, structs) = Default::default();
        let mut classifier =
            Classifier { source, tokens, at: 0, output: self, brackets, after: After::Other, words, structs };
        while let Some(&token) = tokens.get(classifier.at) {
            classifier.at += 1;
            classifier.after = classifier.token(token);
        }
    }
}

impl Classifier<'_> {
    /// Most tokens are names and common punctuation, and this way they cost no call.
    #[inline(always)]
    fn token(&mut self, token: Token) -> After {
        use Kind::*;
        match token.kind {
            Name => self.word(token),
            Comma | Semicolon | Dot | LeftParen | RightParen | LeftBrace | RightBrace => self.punctuation(token),
            _ => self.other_token(token),
        }
    }

    fn other_token(&mut self, token: Token) -> After {
        match token.kind {
            Kind::Number => match literal(&self.source.macros.names[token.symbol], &self.source.target) {
                Ok((kind, value)) => self.output.push(Shape::Literal, Meaning::Literal(kind, value), token.span),
                Err(message) => self.invalid(token, message),
            },
            Kind::Argument => self.output.push(Shape::Literal, Meaning::Argument(token.symbol), token.span),
            Kind::Stray => self.invalid(token, stray_character(token.text(&self.source.macros.names))),
            Kind::String => self.invalid(token, "GLSL has no strings".into()),
            Kind::Hash | Kind::Paste => self.invalid(token, "a directive must start its line".into()),
            Kind::LeftBracket if self.next_kind() == Kind::LeftBracket && self.attribute() => {}
            kind if kind.is_kept() => {
                let index = self.output.markers.len();
                self.output.markers.push(marker::marker(&token, self.source));
                self.output.push(Shape::Marker, Meaning::Marker(index), token.span);
            }
            _ => return self.punctuation(token),
        }
        After::Other
    }

    fn invalid(&mut self, token: Token, message: String) {
        self.output.faults.insert(self.output.tokens.len(), message);
        self.output.push(Shape::Invalid, Meaning::Plain, token.span);
    }

    fn previous(&self) -> Shape {
        self.output.tokens.last().map_or(Shape::Punctuation(Kind::Semicolon), |token| token.shape)
    }

    fn kind_at(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::End, |token| token.kind)
    }

    fn next_kind(&self) -> Kind {
        self.kind_at(self.at)
    }

    #[inline(always)]
    fn punctuation(&mut self, token: Token) -> After {
        let mut after = After::Other;
        if token.kind.opens() {
            self.brackets.push(match token.kind {
                Kind::LeftParen if self.previous() == Shape::Layout => Bracket::Layout,
                Kind::LeftParen if self.after == After::Declarator => Bracket::Parameters,
                Kind::LeftBracket if self.after == After::Type => Bracket::TypeSize,
                _ => Bracket::Other,
            });
        } else if token.kind.closes() {
            after = match self.brackets.pop() {
                Some(Bracket::Layout) => After::Qualifier,
                Some(Bracket::TypeSize) => After::Type,
                _ => After::Other,
            };
        }
        self.output.push(Shape::Punctuation(token.kind), Meaning::Plain, token.span);
        after
    }

    /// Reads `[[...]]` if a statement of a kind that takes attributes follows.
    fn attribute(&mut self) -> bool {
        let Some(close) = closing_bracket(self.tokens, self.at - 1) else { return false };
        let next = self.tokens.get(close + 1).map_or("", |next| next.word(&self.source.macros.names));
        if !matches!(next, "if" | "for" | "while" | "do" | "switch") || self.kind_at(close - 1) != Kind::RightBracket {
            return false;
        }
        let inner = &self.tokens[self.at + 1..close - 1];
        // An argument may name a constant, which only kept text can hold on to.
        if inner.windows(2).any(|two| two[1].kind == Kind::Name && two[0].kind != Kind::Comma) {
            return false;
        }
        self.output.attributes.insert(self.output.tokens.len(), self.source.macros.spell(inner));
        self.at = close + 1;
        true
    }

    #[inline(always)]
    fn classify(&mut self, symbol: Symbol) -> (Word, bool) {
        self.words.get(symbol.index()).copied().flatten().unwrap_or_else(|| self.classify_new(symbol))
    }

    fn classify_new(&mut self, symbol: Symbol) -> (Word, bool) {
        if self.words.len() <= symbol.index() {
            self.words.resize(symbol.index() + 64, None);
        }
        let source = &self.source;
        *self.words[symbol.index()].get_or_insert_with(|| classify(&source.macros.names[symbol], &source.target))
    }

    /// Whether the token at `at` can be the name that a declaration declares.
    fn may_be_name(&mut self, at: usize) -> bool {
        self.kind_at(at) == Kind::Name && matches!(self.classify(self.tokens[at].symbol), (Word::Name, _) | (_, false))
    }

    #[inline(always)]
    fn word(&mut self, token: Token) -> After {
        let previous = self.previous().punctuation();
        let is_layout_item =
            self.brackets.last() == Some(&Bracket::Layout) && matches!(previous, Kind::LeftParen | Kind::Comma);
        if is_layout_item || previous == Kind::Dot {
            self.output.push(Shape::Name, Meaning::Name(token.symbol), token.span);
            return After::Other;
        }
        let (word, is_certain) = self.classify(token.symbol);
        let is_macro =
            token.flags.contains(Flags::UNSETTLED) && matches!(word, Word::Type(_) | Word::Reserved | Word::Bool(_));
        let (shape, meaning, after) = match word {
            _ if is_macro || !is_certain && !self.is_keyword_here(word, token.symbol) => return self.name(token),
            Word::Name => return self.name(token),
            Word::Keyword(shape) => (shape, Meaning::Plain, After::Other),
            Word::Type(ty) => (Shape::Type, Meaning::Type(ty), After::Type),
            Word::Qualifier => (Shape::Qualifier, Meaning::Name(self.qualifier(token.symbol)), After::Qualifier),
            Word::Precision(precision) => (Shape::Precision, Meaning::Precision(precision), After::Qualifier),
            Word::Termination(termination) => (Shape::Termination, Meaning::Termination(termination), After::Other),
            Word::Bool(value) => {
                (Shape::Literal, Meaning::Literal(ScalarKind::Bool, Scalar::Bool(value)), After::Other)
            }
            Word::Reserved => {
                self.invalid(token, format!("`{}` is a reserved word", &self.source.macros.names[token.symbol]));
                return After::Other;
            }
        };
        self.output.push(shape, meaning, token.span);
        after
    }

    /// For a word that only some of the possible versions or extensions have as a keyword.
    fn is_keyword_here(&mut self, word: Word, symbol: Symbol) -> bool {
        let next = self.next_kind();
        if self.after == After::Type || self.previous() == Shape::Struct {
            // A type that is declared as a name stays one.
            if matches!(word, Word::Type(_)) || self.previous() == Shape::Struct {
                self.words[symbol.index()] = Some((Word::Name, true));
            }
            return false;
        }
        let is_list_before_word =
            || closing_bracket(self.tokens, self.at).is_some_and(|it| self.kind_at(it + 1) == Kind::Name);
        match word {
            Word::Type(_) => true,
            Word::Keyword(Shape::Layout) => next == Kind::LeftParen && is_list_before_word(),
            Word::Keyword(Shape::Case) => self.source.target.versions.any_has(glsl_opt_ir::Since::new(130, 300)),
            Word::Termination(_) => {
                next == Kind::Semicolon && self.starts_declaration() && !self.source.target.extensions.is_empty()
            }
            _ if next == Kind::LeftParen => &self.source.macros.names[symbol] == "subroutine" && is_list_before_word(),
            _ => {
                next == Kind::Name
                    || next == Kind::Semicolon
                        && self.previous().punctuation() == Kind::RightParen
                        && self.after == After::Qualifier
            }
        }
    }

    /// `subroutine(A,B)` becomes one word.
    fn qualifier(&mut self, symbol: Symbol) -> Symbol {
        let is_list = self.next_kind() == Kind::LeftParen && &self.source.macros.names[symbol] == "subroutine";
        let Some(close) = is_list.then(|| closing_bracket(self.tokens, self.at)).flatten() else { return symbol };
        let text = self.source.macros.spell(&self.tokens[self.at - 1..=close]);
        self.at = close + 1;
        self.source.macros.names.intern(&text)
    }

    fn starts_declaration(&self) -> bool {
        use Kind::{Colon, LeftBrace, LeftParen, RightBrace, RightParen, Semicolon};
        self.after == After::Qualifier
            || matches!(self.previous(), Shape::Else | Shape::Do)
            || matches!(
                self.previous().punctuation(),
                Semicolon | LeftBrace | RightBrace | LeftParen | RightParen | Colon
            )
    }

    fn name(&mut self, token: Token) -> After {
        // The name of a block is a type if the block is a buffer reference.
        let names_block =
            self.after == After::Qualifier && matches!(self.next_kind(), Kind::LeftBrace | Kind::Semicolon);
        if self.previous() == Shape::Struct || names_block {
            self.structs.insert(token.symbol);
        }
        let is_type = self.after != After::Type && self.is_type_name(token.symbol);
        self.output.push(if is_type { Shape::TypeName } else { Shape::Name }, Meaning::Name(token.symbol), token.span);
        match self.after {
            After::Type => After::Declarator,
            _ if is_type => After::Type,
            _ => After::Other,
        }
    }

    fn is_type_name(&mut self, name: Symbol) -> bool {
        let is_parameter = self.brackets.last() == Some(&Bracket::Parameters);
        let has_default = matches!(self.output.tokens[..], [.., a, b] if (a.shape, b.shape) == (Shape::PrecisionStatement, Shape::Precision));
        if is_parameter || has_default {
            return true;
        }
        let (mut at, is_start) = (self.at, self.starts_declaration());
        let is_type = self.kind_at(at) == Kind::LeftBracket
            && (self.structs.contains(&name) || self.kind_at(at + 1) == Kind::RightBracket);
        while self.kind_at(at) == Kind::LeftBracket && (is_start || is_type) {
            let Some(close) = closing_bracket(self.tokens, at) else { return false };
            at = close + 1;
        }
        is_start && self.may_be_name(at) || is_type && self.kind_at(at) == Kind::LeftParen
    }
}

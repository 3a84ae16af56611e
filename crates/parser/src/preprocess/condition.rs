//! The condition of an `#if`: its value, or else what is left of it for the driver.

use glsl_opt_ir::{Diagnostic, Span};

use super::expand::Context;
use super::macros::{Macros, State};
use super::{Fault, Outcome};
use crate::limits::{self, Limit};
use crate::syntax::literal::integer;
use crate::text::{Flags, Kind, Token, Writer, closing_bracket};

pub enum Condition {
    Settled(bool),
    Kept(Vec<Token>),
}

impl Macros {
    /// `directive` is `if`, `elif`, `ifdef` or `ifndef`, and `tokens` follow it.
    pub fn condition(&mut self, directive: &str, tokens: &[Token], span: Span) -> Outcome<Condition> {
        if matches!(directive, "ifdef" | "ifndef") {
            let Some(name) = tokens.first().filter(|name| name.kind == Kind::Name) else {
                return Err(Diagnostic::error(span, format!("`#{directive}` needs the name of a macro")).into());
            };
            let is_negated = directive == "ifndef";
            let test = [punctuation(Kind::Bang), Token { kind: Kind::Defined, ..*name }];
            return Ok(match self.ask_defined(name.symbol) {
                Some(is_defined) => Condition::Settled(is_defined != is_negated),
                None => Condition::Kept(test[usize::from(!is_negated)..].to_vec()),
            });
        }
        let mut expanded = Vec::with_capacity(tokens.len());
        self.expand(tokens, Context::Condition, &mut expanded)?;
        let is_unknown =
            |token: &Token| token.kind == Kind::Name && self.state(token.symbol).is_defined() != Some(false);
        let has_unknown_name = expanded.iter().any(is_unknown);
        match (Evaluator { macros: self, tokens: &expanded, at: 0, depth: 0, span }).whole() {
            Ok(Term::Known(value)) => Ok(Condition::Settled(value != 0)),
            Ok(Term::Kept(kept)) => Ok(Condition::Kept(kept.unwrapped())),
            Ok(Term::Undefined(at)) => Err(Diagnostic::error(at, "this condition divides by zero").into()),
            // A macro that is not known may hold the operator that is missing.
            Err(fault) if has_unknown_name && !fault.is_fatal => Ok(Condition::Kept(expanded)),
            Err(fault) => Err(fault),
        }
    }

    pub fn spell(&self, tokens: &[Token]) -> String {
        let mut writer = Writer::default();
        tokens.iter().for_each(|token| writer.token(token, &self.names));
        writer.finish()
    }
}

enum Term {
    Known(i64),
    Kept(Kept),
    /// A division by zero, which `&&` or `||` may yet skip.
    Undefined(Span),
}

struct Kept {
    tokens: Vec<Token>,
    /// It is one pair of parentheses.
    is_wrapped: bool,
    /// `1&&x` was reduced to `x`, which is the same only as a truth value.
    is_truth_only: bool,
}

impl Kept {
    fn new(tokens: Vec<Token>) -> Kept {
        Kept { tokens, is_wrapped: false, is_truth_only: false }
    }

    fn wrapped(self) -> Kept {
        let is_test = matches!(self.tokens[..], [Token { kind: Kind::Defined, .. }]);
        if self.is_wrapped || is_test {
            return self;
        }
        let tokens = [&[punctuation(Kind::LeftParen)], &self.tokens[..], &[punctuation(Kind::RightParen)]].concat();
        Kept { tokens, is_wrapped: true, ..self }
    }

    fn unwrapped(self) -> Vec<Token> {
        if self.is_wrapped { self.tokens[1..self.tokens.len() - 1].to_vec() } else { self.tokens }
    }

    fn into_number(self) -> Vec<Token> {
        match self.is_truth_only {
            true => [&[punctuation(Kind::Bang); 2][..], &self.wrapped().tokens].concat(),
            false => self.tokens,
        }
    }
}

fn punctuation(kind: Kind) -> Token {
    Token::new(kind, glsl_opt_ir::Symbol::EMPTY, Span::NONE)
}

struct Evaluator<'a> {
    macros: &'a mut Macros,
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    span: Span,
}

impl Evaluator<'_> {
    fn whole(&mut self) -> Outcome<Term> {
        let term = self.binary(0)?;
        if self.at < self.tokens.len() { Err(self.expected("an operator")) } else { Ok(term) }
    }

    fn binary(&mut self, loosest: u8) -> Outcome<Term> {
        let mut left = self.unary()?;
        while let Some(&operator) = self.tokens.get(self.at).filter(|token| token.kind != Kind::Xor)
            && let Some(precedence) = operator.kind.precedence().filter(|&precedence| precedence >= loosest)
        {
            self.at += 1;
            let right = self.binary(precedence + 1)?;
            left = self.combine(left, operator, right);
        }
        Ok(left)
    }

    fn combine(&mut self, left: Term, operator: Token, right: Term) -> Term {
        let is_logical = matches!(operator.kind, Kind::And | Kind::Or);
        let decides = |value: i64| (value != 0) == (operator.kind == Kind::Or);
        match (left, right) {
            (Term::Known(a), Term::Known(b)) => {
                apply(operator.kind, a, b).map_or(Term::Undefined(operator.span), Term::Known)
            }
            (Term::Known(value), _) | (Term::Kept(_), Term::Known(value)) if is_logical && decides(value) => {
                Term::Known((value != 0).into())
            }
            (Term::Undefined(span), _) | (_, Term::Undefined(span)) => Term::Undefined(span),
            (Term::Known(_), Term::Kept(kept)) | (Term::Kept(kept), Term::Known(_)) if is_logical => {
                Term::Kept(Kept { is_truth_only: true, ..kept })
            }
            (left, right) => {
                let mut tokens = self.tokens_of(left, is_logical);
                tokens.push(operator);
                tokens.extend(self.tokens_of(right, is_logical));
                Term::Kept(Kept::new(tokens))
            }
        }
    }

    fn tokens_of(&mut self, term: Term, as_truth: bool) -> Vec<Token> {
        match term {
            Term::Kept(kept) if as_truth => kept.tokens,
            Term::Kept(kept) => kept.into_number(),
            Term::Known(value) => {
                let digits = self.macros.names.intern(&value.unsigned_abs().to_string());
                [punctuation(Kind::Minus), Token::new(Kind::Number, digits, self.span)][usize::from(value >= 0)..]
                    .to_vec()
            }
            Term::Undefined(_) => Vec::new(),
        }
    }

    fn unary(&mut self) -> Outcome<Term> {
        let Some(&token) = self.tokens.get(self.at) else { return Err(self.expected("a value")) };
        if self.depth > limits::NESTING {
            return Err(Fault::fatal(Limit::Nesting("operators and brackets").exceeded(token.span)));
        }
        if !token.kind.is_sign() && token.kind != Kind::LeftParen {
            return self.primary(token);
        }
        (self.at, self.depth) = (self.at + 1, self.depth + 1);
        let operand = if token.kind == Kind::LeftParen { self.binary(0)? } else { self.unary()? };
        self.depth -= 1;
        if token.kind == Kind::LeftParen {
            if self.tokens.get(self.at).is_none_or(|close| close.kind != Kind::RightParen) {
                return Err(self.expected("`)`"));
            }
            self.at += 1;
        }
        Ok(match (token.kind, operand) {
            (Kind::Minus, Term::Known(value)) => Term::Known(value.wrapping_neg()),
            (Kind::Bang, Term::Known(value)) => Term::Known((value == 0).into()),
            (Kind::Tilde, Term::Known(value)) => Term::Known(!value),
            (Kind::LeftParen, Term::Kept(kept)) => Term::Kept(kept.wrapped()),
            (kind, kept @ Term::Kept(_)) => {
                Term::Kept(Kept::new([vec![token], self.tokens_of(kept, kind == Kind::Bang)].concat()))
            }
            (_, operand) => operand,
        })
    }

    fn primary(&mut self, token: Token) -> Outcome<Term> {
        let start = self.at;
        let is_unknown = matches!(self.macros.state(token.symbol), State::Unsettled { .. });
        let term = match token.kind {
            Kind::Number => match integer(&self.macros.names[token.symbol]) {
                Some((value, _)) => Term::Known(value as i64),
                None => return Err(self.expected("a whole number")),
            },
            Kind::Name if is_unknown || token.flags.contains(Flags::UNSETTLED) => {
                if self.tokens.get(start + 1).is_some_and(|next| next.kind == Kind::LeftParen) {
                    self.at = closing_bracket(self.tokens, start + 1).ok_or_else(|| self.expected("a whole call"))?;
                }
                Term::Kept(Kept::new(self.tokens[start..=self.at].to_vec()))
            }
            Kind::Name => Term::Known(0),
            Kind::Defined => Term::Kept(Kept::new(vec![token])),
            _ => return Err(self.expected("a value")),
        };
        self.at += 1;
        Ok(term)
    }

    fn expected(&self, wanted: &str) -> Fault {
        let (span, found) = match self.tokens.get(self.at) {
            Some(token) => (token.span, format!("`{}`", token.text(&self.macros.names))),
            None => (self.span, "the end of the line".into()),
        };
        Diagnostic::error(span, format!("expected {wanted} in this condition, found {found}")).into()
    }
}

fn apply(operator: Kind, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Kind::Slash | Kind::Percent if b == 0 => return None,
        Kind::Slash => a.wrapping_div(b),
        Kind::Percent => a.wrapping_rem(b),
        Kind::Star => a.wrapping_mul(b),
        Kind::Plus => a.wrapping_add(b),
        Kind::Minus => a.wrapping_sub(b),
        Kind::ShiftLeft => a.wrapping_shl(b as u32),
        Kind::ShiftRight => a.wrapping_shr(b as u32),
        Kind::BitAnd => a & b,
        Kind::BitXor => a ^ b,
        Kind::BitOr => a | b,
        Kind::Less => (a < b).into(),
        Kind::Greater => (a > b).into(),
        Kind::LessEqual => (a <= b).into(),
        Kind::GreaterEqual => (a >= b).into(),
        Kind::Equal => (a == b).into(),
        Kind::NotEqual => (a != b).into(),
        Kind::And => (a != 0 && b != 0).into(),
        _ => (a != 0 || b != 0).into(),
    })
}

//! Kept conditions, in a form that is quick to try under many settings. The preprocessor has the last word.

use super::script::leading_word;

pub type MacroId = usize;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// How many macros one condition may expand.
const MOST_EXPANSIONS: u32 = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Number(i64),
    Value(MacroId),
    Defined(MacroId),
    /// An operator or a parenthesis, with its level if it is binary. Empty for anything else.
    Sign(&'static str, Option<usize>),
}

#[derive(Clone, Copy)]
pub enum Macro<'a> {
    Undefined,
    /// By the host.
    Number(i64),
    /// By the source.
    Body(&'a [Token]),
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it != '_' && !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn tokens(mut text: &str, id: &mut dyn FnMut(&str) -> MacroId) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        let token;
        (token, text) = match leading_word(text) {
            ("", rest) => {
                let binary =
                    (0..).zip(LEVELS).flat_map(|(level, signs)| signs.iter().map(move |&it| (it, Some(level))));
                let signs = binary.chain(["(", ")", "!", "~"].map(|sign| (sign, None)));
                let found = signs.filter(|it| rest.starts_with(it.0)).max_by_key(|it| it.0.len());
                let (sign, level) = found.unwrap_or_default();
                (Token::Sign(sign, level), &rest[sign.len().max(first.len_utf8())..])
            }
            ("defined", rest) => {
                let wrapped = rest.trim_start().strip_prefix('(');
                let (name, rest) = leading_word(wrapped.unwrap_or(rest));
                (Token::Defined(id(name)), wrapped.and(rest.trim_start().strip_prefix(')')).unwrap_or(rest))
            }
            (word, rest) if first.is_ascii_digit() => {
                let digits = word.trim_end_matches(['u', 'U']);
                let number = digits.strip_prefix("0x").map_or(digits.parse(), |hex| i64::from_str_radix(hex, 16));
                (number.map_or(Token::Sign("", None), Token::Number), rest)
            }
            (word, rest) => (Token::Value(id(word)), rest),
        };
        tokens.push(token);
    }
    tokens
}

/// What cannot be read is false.
pub fn evaluate<'a>(tokens: &'a [Token], macros: &dyn Fn(MacroId) -> Macro<'a>) -> bool {
    Evaluator { tokens, macros, expansions: 0 }.binary(0).is_some_and(|value| value != 0)
}

struct Evaluator<'a, 'm> {
    tokens: &'a [Token],
    macros: &'m dyn Fn(MacroId) -> Macro<'a>,
    expansions: u32,
}

impl Evaluator<'_, '_> {
    fn binary(&mut self, loosest: usize) -> Option<i64> {
        let mut a = self.operand()?;
        while let [Token::Sign(sign, Some(level)), ref rest @ ..] = *self.tokens
            && level >= loosest
        {
            self.tokens = rest;
            let b = self.binary(level + 1)?;
            a = match sign {
                "||" => (a != 0 || b != 0).into(),
                "&&" => (a != 0 && b != 0).into(),
                "|" => a | b,
                "^" => a ^ b,
                "&" => a & b,
                "==" => (a == b).into(),
                "!=" => (a != b).into(),
                "<=" => (a <= b).into(),
                ">=" => (a >= b).into(),
                "<" => (a < b).into(),
                ">" => (a > b).into(),
                "<<" => a.wrapping_shl(b as u32),
                ">>" => a.wrapping_shr(b as u32),
                "+" => a.wrapping_add(b),
                "-" => a.wrapping_sub(b),
                "*" => a.wrapping_mul(b),
                "/" => a.checked_div(b)?,
                _ => a.checked_rem(b)?,
            };
        }
        Some(a)
    }

    fn operand(&mut self) -> Option<i64> {
        let first;
        (first, self.tokens) = self.tokens.split_first()?;
        Some(match *first {
            Token::Number(number) => number,
            Token::Defined(name) => (!matches!((self.macros)(name), Macro::Undefined)).into(),
            Token::Value(name) => match (self.macros)(name) {
                Macro::Undefined => 0,
                Macro::Number(number) => number,
                Macro::Body(_) if self.expansions >= MOST_EXPANSIONS => return None,
                Macro::Body(body) => {
                    self.expansions += 1;
                    let rest = std::mem::replace(&mut self.tokens, body);
                    let value = self.binary(0)?;
                    self.tokens = rest;
                    value
                }
            },
            Token::Sign("(", _) => {
                let value = self.binary(0)?;
                self.tokens = self.tokens.get(1..)?;
                value
            }
            Token::Sign("!", _) => (self.operand()? == 0).into(),
            Token::Sign("~", _) => !self.operand()?,
            Token::Sign("-", _) => self.operand()?.wrapping_neg(),
            Token::Sign("+", _) => self.operand()?,
            Token::Sign(..) => return None,
        })
    }
}

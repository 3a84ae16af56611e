//! Kept text as lowering wants it: with the names that it can reach.

use glsl_opt_ir::{Symbol, Text, TextKind, Type};
use rustc_hash::FxHashSet;

use super::words::is_never_a_name;
use super::{KeptText, Marker};
use crate::preprocess::Preprocessed;
use crate::text::{Flags, Kind, Lexeme, Token, lexemes};

pub fn marker(token: &Token, source: &mut Preprocessed) -> Marker {
    let text = |kind| Text { text: source.macros.names[token.symbol].into(), kind, span: token.span };
    let text = match token.kind {
        Kind::If => return Marker::If(text(TextKind::Fragment)),
        Kind::Elif => return Marker::Elif(text(TextKind::Fragment)),
        Kind::Else => return Marker::Else,
        Kind::Endif => return Marker::Endif,
        Kind::Inert => {
            return Marker::Text(KeptText { text: text(TextKind::Inert), names: Vec::new(), is_unseen: false });
        }
        Kind::Macro => text(TextKind::Macro),
        _ => text(TextKind::Code),
    };
    let lexemes: Vec<Lexeme> = lexemes(&text.text).collect();
    let (mut names, mut seen) = (Vec::<Symbol>::new(), FxHashSet::default());
    for word in lexemes.split(|lexeme| lexeme.kind == Kind::Newline).flat_map(words) {
        let name = source.macros.names.intern(word);
        if seen.insert(name) {
            names.push(name);
        }
    }
    let is_code = text.kind == TextKind::Code;
    let pastes = is_code && names.iter().any(|name| source.pasting_macros.contains(name));
    if is_code {
        let used: Vec<_> = names.iter().filter_map(|name| source.kept_macros.get(name)).collect();
        names.extend(used.iter().flat_map(|kept| &kept.names).filter(|&&name| seen.insert(name)));
    }
    let is_unseen = token.kind == Kind::Unseen || token.flags.contains(Flags::UNSEEN) || pastes;
    Marker::Text(KeptText { text, names, is_unseen })
}

/// The words of a line that may name a declaration.
fn words<'a>(line: &'a [Lexeme<'a>]) -> impl Iterator<Item = &'a str> {
    let (parameters, code): (&[Lexeme], &[Lexeme]) = match line {
        [hash, name, rest @ ..] if hash.kind == Kind::Hash => match (name.text, rest) {
            ("define", [_, open, ..]) if open.kind == Kind::LeftParen && !open.is_spaced => {
                rest[1..].split_at(rest[1..].iter().position(|lexeme| lexeme.kind == Kind::RightParen).unwrap_or(0))
            }
            ("define", [_, body @ ..]) => (&[], body),
            ("pragma", _) => (&[], rest),
            _ => (&[], &[]),
        },
        _ => (&[], line),
    };
    let is_basic_type =
        |word| Type::from_name(word).is_some_and(|ty| ty.requirement() == glsl_opt_ir::Requirement::NONE);
    let names = code.iter().filter(|lexeme| lexeme.kind == Kind::Name).map(|lexeme| lexeme.text);
    names.filter(move |&word| {
        !is_never_a_name(word) && !is_basic_type(word) && parameters.iter().all(|it| it.text != word)
    })
}

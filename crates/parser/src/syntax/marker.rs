//! Kept text as lowering wants it: with the names that it can reach.

use glsl_opt_ir::{Symbol, Text, TextKind, Type};
use rustc_hash::FxHashSet;

use super::words::is_never_a_name;
use super::{KeptText, Marker};
use crate::preprocess::Preprocessed;
use crate::text::{Flags, Kind, Lexeme, Token, is_in_capitals, lexemes};

pub fn marker(token: &Token, source: &mut Preprocessed) -> Marker {
    let text = |kind| Text { text: source.macros.names[token.symbol].into(), kind, span: token.span };
    let text = match token.kind {
        Kind::If => return Marker::If(text(TextKind::Fragment)),
        Kind::Elif => return Marker::Elif(text(TextKind::Fragment)),
        Kind::Else => return Marker::Else,
        Kind::Endif => return Marker::Endif,
        Kind::Inert => {
            let (names, free_names) = Default::default();
            return Marker::Text(KeptText { text: text(TextKind::Inert), names, free_names, is_unseen: false });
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
    // What a named host's mark names, that host declares.
    let is_hosts_mark = lexemes.get(1).is_some_and(|name| name.text == crate::excerpt::MARK);
    let free_names = if is_code && !source.target.closed && !is_hosts_mark {
        free_names(&lexemes, &names, source)
    } else {
        Vec::new()
    };
    let pastes = is_code && names.iter().any(|name| source.pasting_macros.contains(name));
    if is_code {
        let used: Vec<_> = names.iter().filter_map(|name| source.kept_macros.get(name)).collect();
        names.extend(used.iter().flat_map(|kept| &kept.names).filter(|&&name| seen.insert(name)));
    }
    let is_unseen = token.kind == Kind::Unseen || token.flags.contains(Flags::UNSEEN) || pastes;
    Marker::Text(KeptText { text, names, free_names, is_unseen })
}

fn free_names(lexemes: &[Lexeme], names: &[Symbol], source: &Preprocessed) -> Vec<Symbol> {
    // A member in capitals may be the host's macro.
    let binds = |before: &Lexeme, name: &Lexeme| {
        before.kind == Kind::Dot && !is_in_capitals(name.text)
            || before.kind == Kind::Name && !matches!(before.text, "return" | "else" | "do" | "case")
    };
    let bound: FxHashSet<&str> =
        lexemes.windows(2).filter(|two| binds(&two[0], &two[1])).map(|two| two[1].text).collect();
    names.iter().copied().filter(|&name| !bound.contains(&source.macros.names[name])).collect()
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

//! Drops from a part what its included files declare and nothing names.
//!
//! A kept group goes or stays as one. If half of a guarded file went, another part that is joined with this one
//! would find the guard defined and that half missing.

use std::ops::Range;

use glsl_opt_ir::{Span, Symbol};
use rustc_hash::FxHashMap;

use super::Macros;
use crate::syntax::words::is_qualifier;
use crate::text::{Flags, Kind, Token, lexemes};

/// A declaration, a directive or a kept group at the top level.
#[derive(Default)]
struct Unit {
    tokens: Range<usize>,
    declared: Vec<Symbol>,
    has_code: bool,
    stays: bool,
}

pub fn trim_includes(tokens: &mut Vec<Token>, own: &Range<u32>, entries: &[String], macros: &Macros) {
    if tokens.iter().any(|token| token.kind == Kind::Unseen) {
        return;
    }
    let mut units = split(tokens, own, macros);
    let mut by_name: FxHashMap<Symbol, Vec<usize>> = FxHashMap::default();
    for (index, unit) in units.iter_mut().enumerate() {
        unit.declared.iter().for_each(|&name| by_name.entry(name).or_default().push(index));
        let is_wanted = |name: &str| {
            name.starts_with("main") || macros.keep.matches(name) || entries.iter().any(|entry| entry == name)
        };
        unit.stays |= !unit.has_code || unit.declared.iter().any(|&name| is_wanted(&macros.names[name]));
    }
    let mut work: Vec<usize> = (0..units.len()).filter(|&index| units[index].stays).collect();
    while let Some(index) = work.pop() {
        for token in &tokens[units[index].tokens.clone()] {
            let kept = if token.kind.is_kept() { &macros.names[token.symbol] } else { "" };
            for name in lexemes(kept).filter_map(|word| macros.names.get(word.text)).chain([token.symbol]) {
                let named = by_name.remove(&name).unwrap_or_default();
                work.extend(named.into_iter().filter(|&other| !std::mem::replace(&mut units[other].stays, true)));
            }
        }
    }
    *tokens = units.iter().filter(|unit| unit.stays).flat_map(|unit| &tokens[unit.tokens.clone()]).copied().collect();
}

fn split(tokens: &[Token], own: &Range<u32>, macros: &Macros) -> Vec<Unit> {
    let (mut units, mut unit, names) = (Vec::new(), Unit::default(), &macros.names);
    let (mut groups, mut depth, mut is_in_body, mut is_complete) = (0, 0, false, true);
    for (at, token) in tokens.iter().enumerate() {
        let previous = tokens[at.saturating_sub(1)];
        let word = token.word(names);
        let is_interface = is_qualifier(word) && !matches!(word, "const" | "lowp" | "mediump" | "highp");
        unit.stays |= token.span == Span::NONE
            || own.contains(&token.span.start)
            || matches!(token.kind, Kind::Inert | Kind::Code)
            || depth == 0 && (is_interface || word == "precision" || token.flags.contains(Flags::OPAQUE));
        let follows_type =
            previous.may_precede_declared_name(names) || matches!(previous.kind, Kind::Comma | Kind::RightBrace);
        let precedes_name = tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Name);
        match token.kind {
            Kind::Name if depth == 0 && follows_type && !precedes_name => unit.declared.push(token.symbol),
            Kind::Macro => unit.declared.extend(lexemes(&names[token.symbol]).nth(2).and_then(|it| names.get(it.text))),
            Kind::LeftBrace if depth == 0 => is_in_body = previous.kind == Kind::RightParen,
            Kind::If => groups += 1,
            Kind::Endif => groups -= 1,
            _ => {}
        }
        depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
        if !token.kind.is_kept() {
            unit.has_code = true;
            is_complete = token.kind == Kind::Semicolon || token.kind == Kind::RightBrace && is_in_body;
        }
        if groups == 0 && depth == 0 && is_complete || at + 1 == tokens.len() {
            unit.tokens.end = at + 1;
            units.push(std::mem::replace(&mut unit, Unit { tokens: at + 1..at + 1, ..Unit::default() }));
        }
    }
    units
}

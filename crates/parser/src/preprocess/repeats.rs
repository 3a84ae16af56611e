//! Drops the defaults that included files repeat.
//!
//! `#ifndef GAIN`, `#define GAIN 2.`, `#endif` does nothing the second time. While no macro can have been undefined, a
//! condition that only asks for absent macros held the first time too, if it holds now, and the same lines were read.

use std::ops::Range;

use glsl_opt_ir::{Interner, Symbol};
use rustc_hash::FxHashMap;

use crate::text::{Flags, Kind, Token};

pub fn drop_repeated_defaults(tokens: &mut Vec<Token>, own: &Range<u32>, names: &Interner) {
    // Each group that was read, with the depth and the number of its arm. It counts until that arm ends.
    let mut seen: FxHashMap<Vec<Symbol>, (usize, usize)> = FxHashMap::default();
    let (mut arms, mut kept, mut at) = (vec![0], Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        if let Some(group) = defaults_at(&tokens[at..], names) {
            let key = group.iter().map(|token| token.symbol).collect();
            let is_repeated = seen.get(&key).is_some_and(|&(depth, arm)| arms.get(depth) == Some(&arm));
            if !is_repeated {
                seen.insert(key, (arms.len() - 1, arms[arms.len() - 1]));
            }
            if !is_repeated || own.contains(&token.span.start) {
                kept.extend(group);
            }
            at += group.len();
            continue;
        }
        at += 1;
        if matches!(token.kind, Kind::Elif | Kind::Else | Kind::Endif) && arms.len() > 1 {
            arms.pop();
        }
        if matches!(token.kind, Kind::If | Kind::Elif | Kind::Else) {
            arms.push(at);
        }
        if may_undefine(token, names) {
            seen = FxHashMap::default();
        }
        kept.push(*token);
    }
    *tokens = kept;
}

/// The group at the start of `tokens`, if it only defines macros, and only while some are absent.
fn defaults_at<'t>(tokens: &'t [Token], names: &Interner) -> Option<&'t [Token]> {
    let asks_for_absence = |term: &str| {
        let name = term.strip_prefix("!defined(").and_then(|rest| rest.strip_suffix(')'));
        name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
    };
    if tokens[0].kind != Kind::If || !names[tokens[0].symbol].split("&&").all(asks_for_absence) {
        return None;
    }
    let end = 1 + tokens[1..].iter().take_while(|token| is_definition(token, names)).count();
    (tokens.get(end)?.kind == Kind::Endif).then(|| &tokens[..=end])
}

fn is_definition(token: &Token, names: &Interner) -> bool {
    token.kind == Kind::Macro && names[token.symbol].starts_with("#define")
}

fn may_undefine(token: &Token, names: &Interner) -> bool {
    token.kind.is_kept() && !token.kind.is_conditional() && !is_definition(token, names)
        || token.flags.intersects(Flags::UNSEEN | Flags::OPAQUE)
}

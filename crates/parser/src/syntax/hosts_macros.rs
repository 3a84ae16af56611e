//! Uses of macros that the host may define.
//!
//! Such a macro may paste or repeat its arguments, so they keep their tokens. As a statement it may be several, and
//! may jump or declare, so the statement is kept as text.

use glsl_opt_ir::Interner;

use super::literal::integer;
use crate::preprocess::Preprocessed;
use crate::text::{Flags, Kind, Token, Writer, closing_bracket, is_in_capitals};

/// Marks the statements that start with such a macro.
pub fn mark_statements(tokens: &mut [Token], source: &Preprocessed) {
    let names = &source.macros.names;
    for at in 0..tokens.len() {
        let token = tokens[at];
        let is_tested = || source.kept_macros.get(&token.symbol).is_some_and(|kept| kept.may_be_hosts);
        let kind = |at: usize| tokens.get(at).map_or(Kind::End, |token| token.kind);
        let previous = at.checked_sub(1).map(|before| tokens[before]);
        let is_body =
            || previous.is_some_and(|it| it.kind == Kind::RightParen || matches!(it.word(names), "else" | "do"));
        let starts_statement = || {
            use Kind::{Colon, LeftBrace, RightBrace, Semicolon};
            previous.is_none_or(|it| matches!(it.kind, Semicolon | LeftBrace | RightBrace | Colon) || it.kind.is_kept())
                || is_body()
        };
        let is_statement = match (token.kind, kind(at + 1)) {
            (Kind::Name, Kind::LeftParen) if token.flags.intersects(Flags::HOSTS_CALL | Flags::UNSETTLED) => {
                let ends = |close: usize| kind(close + 1) == Kind::Semicolon || kind(close + 1) == Kind::Assign;
                (token.flags.contains(Flags::HOSTS_CALL) || is_tested())
                    && starts_statement()
                    && (previous.is_none_or(|it| it.kind != Kind::Colon) || is_after_label(&tokens[..at], names))
                    && closing_bracket(tokens, at + 1).is_some_and(ends)
            }
            (Kind::Name, Kind::Semicolon)
                if previous.is_none_or(|it| !matches!(it.kind, Kind::Colon | Kind::RightBrace)) =>
            {
                starts_statement() && is_tested()
                    || is_body() && !source.target.closed && is_in_capitals(token.word(names))
            }
            _ => false,
        };
        if is_statement {
            tokens[at].flags |= Flags::OPAQUE | Flags::UNSEEN;
        }
    }
}

/// Whether the `:` that ends `before` belongs to a label, and not to a `?`.
fn is_after_label(before: &[Token], names: &Interner) -> bool {
    let mut statement = before.iter().rev().take(crate::limits::NESTING);
    let opener = statement.find(|it| it.kind == Kind::Question || matches!(it.word(names), "case" | "default"));
    opener.is_none_or(|opener| opener.kind != Kind::Question)
}

/// Makes each argument of such a macro one token of text, unless it would be printed as it is written.
/// `None` if there is no such call.
pub fn fold_arguments(tokens: &[Token], names: &mut Interner) -> Option<Vec<Token>> {
    let is_call = |token: &Token| token.flags.contains(Flags::HOSTS_CALL);
    let mut at = tokens.iter().position(is_call)?;
    let mut output = tokens[..at].to_vec();
    while let Some(token) = tokens.get(at) {
        output.push(*token);
        at += 1;
        let Some(close) = is_call(token).then(|| closing_bracket(tokens, at)).flatten() else { continue };
        let (mut start, mut depth) = (at + 1, 0);
        output.push(tokens[at]);
        for end in at + 1..=close {
            if end == close || depth == 0 && tokens[end].kind == Kind::Comma {
                match &tokens[start..end] {
                    argument if close == at + 1 || is_plain(argument, names) => output.extend(argument),
                    argument => output.push(as_text(argument, tokens[end], names)),
                }
                output.push(tokens[end]);
                start = end + 1;
            }
            depth += i32::from(tokens[end].kind.opens()) - i32::from(tokens[end].kind.closes());
        }
        at = close + 1;
    }
    Some(output)
}

fn is_plain(argument: &[Token], names: &Interner) -> bool {
    let [token] = argument else { return false };
    let text = token.text(names);
    match token.kind {
        Kind::Name => !super::words::is_keyword(text) && glsl_opt_ir::Type::from_name(text).is_none(),
        Kind::Number => integer(text).is_some_and(|(value, _)| value < 1000 && value.to_string() == text),
        _ => false,
    }
}

fn as_text(argument: &[Token], next: Token, names: &mut Interner) -> Token {
    let mut writer = Writer::default();
    argument.iter().for_each(|token| writer.token(token, names));
    Token::new(Kind::Argument, names.intern(&writer.finish()), argument.first().unwrap_or(&next).span)
}

//! What the uses of macros that are left for the driver can do.
//!
//! A use stays in the tree only if it reads as one operand or one type whatever the driver makes of it. With
//! `#define N 1+2`, the tree of `2*N` would be wrong, so such a statement is marked to be kept as text.

use glsl_opt_ir::{Builtin, BuiltinEffects, Interner, Span, Symbol, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::{Definition, Origin};
use super::{Fault, Macros, Outcome, Preprocessed};
use crate::limits::{self, Limit};
use crate::syntax::literal::integer;
use crate::syntax::words::{is_keyword, is_qualifier};
use crate::syntax::{Fallback, KeptMacro};
use crate::text::{Flags, Kind, Token, closing_bracket, is_in_capitals, lexemes};

/// A macro that may give more names than this is taken to give any, which keeps each use cheap.
const MOST_NAMES: usize = 256;

/// How a macro's uses read, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Operand,
    /// An operand if each argument is one: `(x*2.)`.
    OperandOfOperands,
    Other,
    /// It may paste any name together.
    Pasting,
}

pub fn describe(output: &mut Preprocessed, macros: &mut Macros) -> Outcome {
    let is_printed = |it: &&Definition| it.origin != Origin::Compiler && macros.printed.contains(&it.name);
    let printed = macros.definitions.iter().filter(is_printed);
    output.kept_macros = printed.map(|definition| (definition.name, KeptMacro::default())).collect();
    let defines_none = output.kept_macros.is_empty();
    for &name in macros.hosts.iter().filter(|&&name| !is_keyword(&macros.names[name])) {
        let fallback = macros.definitions_of(name).map(|it| fallback(it, &macros.names)).reduce(Fallback::or);
        output.kept_macros.insert(name, KeptMacro { may_be_hosts: true, fallback, ..KeptMacro::default() });
    }
    if defines_none {
        return Ok(());
    }
    show_swizzle_macros(output, macros);
    let mut forms = FxHashMap::default();
    for (name, span) in uses(&output.tokens, &macros.names).chain(uses(&output.prelude, &macros.names)) {
        if let Some(kept) = output.kept_macros.get_mut(&name).filter(|_| !forms.contains_key(&name)) {
            forms.insert(name, follow(name, macros, kept));
            macros.expanded += kept.names.len();
            if macros.expanded > limits::MACRO_TOKENS {
                return Err(Fault::fatal(Limit::MacroTokens.exceeded(span)));
            }
            if kept.names.len() > MOST_NAMES {
                kept.names.clear();
                kept.calls.clear();
                forms.insert(name, Form::Pasting);
            }
        }
    }
    output.pasting_macros = forms.iter().filter(|entry| *entry.1 == Form::Pasting).map(|entry| *entry.0).collect();
    mark_uses(&mut output.tokens, &forms, &macros.names);
    mark_uses(&mut output.prelude, &forms, &macros.names);
    Ok(())
}

fn fallback(definition: &Definition, names: &Interner) -> Fallback {
    let is_builtin = |name: Symbol| Builtin::from_name(&names[name]).is_some();
    match definition.number(names) {
        Some(number) => Fallback::Number { is_integer: integer(number).is_some() },
        None if definition.parameters.is_some() || definition.body.is_empty() => Fallback::Call,
        None if definition.body.len() == 1 && definition.free_names().any(is_builtin) => Fallback::Call,
        None => Fallback::Value,
    }
}

/// The printer avoids the swizzles that `#define` lines name, so such a macro of a prelude gets a line there.
fn show_swizzle_macros(output: &mut Preprocessed, macros: &mut Macros) {
    for definition in macros.definitions.iter().filter(|definition| definition.origin == Origin::Prelude) {
        let name = &macros.names[definition.name];
        if name.len() <= 4 && name.chars().all(|letter| "xyzwrgbastpq".contains(letter)) {
            let line = format!("#define {name}");
            output.prelude.push(Token::new(Kind::Inert, macros.names.intern(&line), definition.span));
        }
    }
}

/// The names that may be uses of kept macros.
fn uses<'a>(tokens: &'a [Token], names: &'a Interner) -> impl Iterator<Item = (Symbol, Span)> {
    let in_regions = tokens.iter().filter(|token| matches!(token.kind, Kind::Code | Kind::Unseen)).flat_map(|region| {
        lexemes(&names[region.symbol]).filter_map(|lexeme| Some((names.get(lexeme.text)?, region.span)))
    });
    let in_code = tokens.iter().filter(|token| token.flags.contains(Flags::UNSETTLED));
    in_code.map(|token| (token.symbol, token.span)).chain(in_regions)
}

/// Fills in `kept` from every definition that a use of `name` may lead to.
fn follow(name: Symbol, macros: &Macros, kept: &mut KeptMacro) -> Form {
    let (mut form, mut seen, mut work) = (Form::Operand, FxHashSet::default(), vec![name]);
    let mut called = FxHashSet::default();
    while let Some(next) = work.pop() {
        for definition in macros.definitions_of(next) {
            let own = form_of(definition, &macros.names);
            // The arguments that one macro gives another are not checked.
            form = form.max(if own == Form::OperandOfOperands && next != name { Form::Other } else { own });
            kept.has_effects |= has_effects(definition, macros);
            let is_call = |two: &&[Token]| two[0].kind == Kind::Name && two[1].kind == Kind::LeftParen;
            let callees = definition.body.windows(2).filter(is_call).map(|two| two[0]);
            let free = callees.filter(|callee| definition.parameter(callee).is_none()).map(|callee| callee.symbol);
            kept.calls.extend(free.filter(|&callee| is_in_capitals(&macros.names[callee]) && called.insert(callee)));
            let found = definition.free_names().filter(|&name| seen.insert(name));
            kept.names.extend(found.inspect(|&found| work.extend((found != name).then_some(found))));
        }
    }
    form
}

fn form_of(definition: &Definition, names: &Interner) -> Form {
    let body = &definition.body;
    if definition.pastes() {
        return Form::Pasting;
    }
    // `#define highp` and `#define varying in` adapt a source to the version, and leave its meaning.
    if is_qualifier(&names[definition.name]) && body.iter().all(|token| is_qualifier(token.word(names))) {
        return Form::Operand;
    }
    if is_keyword(&names[definition.name]) || !is_operand(body, names) {
        return Form::Other;
    }
    let kind = |at: usize| body.get(at).map(|token| token.kind);
    let form_at = |at: usize| match (kind(at.wrapping_sub(1)), kind(at + 1)) {
        (Some(Kind::Dot), _) | (_, Some(Kind::LeftParen)) => Form::Other,
        (Some(before), Some(after))
            if (before.opens() || before == Kind::Comma) && (after.closes() || after == Kind::Comma) =>
        {
            Form::Operand
        }
        _ => Form::OperandOfOperands,
    };
    let parameters = (0..body.len()).filter(|&at| definition.parameter(&body[at]).is_some());
    parameters.map(form_at).max().unwrap_or(Form::Operand)
}

/// Whether `tokens` are signs, a name, a number or parentheses, and then calls and selections.
fn is_operand(tokens: &[Token], names: &Interner) -> bool {
    let first = tokens.iter().take_while(|token| token.kind.is_sign()).count();
    let mut at = first;
    while let Some(token) = tokens.get(at) {
        let is_first = at == first;
        at = match token.kind {
            Kind::Name | Kind::Number if is_first && !is_keyword(token.word(names)) => at + 1,
            Kind::Dot if !is_first && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Name) => at + 2,
            Kind::LeftParen | Kind::LeftBracket => match closing_bracket(tokens, at) {
                Some(close) => close + 1,
                None => return false,
            },
            _ => return false,
        };
    }
    at > first
}

fn has_effects(definition: &Definition, macros: &Macros) -> bool {
    let is_pure = |callee: &Token| {
        let name = &macros.names[callee.symbol];
        let is_pure_builtin =
            |it: Builtin| BuiltinEffects::SAMPLES.contains(it.effects()) && !matches!(name, "modf" | "frexp");
        let writes_arguments = name.ends_with("Extended") || matches!(name, "uaddCarry" | "usubBorrow");
        macros.by_name.contains_key(&callee.symbol)
            && macros.definitions_of(callee.symbol).all(|it| it.parameters.is_some())
            || !writes_arguments && Builtin::from_name(name).map_or(Type::from_name(name).is_some(), is_pure_builtin)
    };
    let body = &definition.body;
    body.iter().any(|token| token.kind.is_assignment() || matches!(token.kind, Kind::Increment | Kind::Decrement))
        || body.windows(2).any(|two| two[0].kind == Kind::Name && two[1].kind == Kind::LeftParen && !is_pure(&two[0]))
}

fn mark_uses(tokens: &mut [Token], forms: &FxHashMap<Symbol, Form>, names: &Interner) {
    for at in 0..tokens.len() {
        if !tokens[at].flags.contains(Flags::UNSETTLED) {
            continue;
        }
        let is_opaque = match forms.get(&tokens[at].symbol) {
            None | Some(Form::Operand) => false,
            Some(Form::OperandOfOperands) => !has_operands_as_arguments(tokens, at + 1, names),
            Some(Form::Other | Form::Pasting) => true,
        };
        tokens[at].flags.set(Flags::OPAQUE, is_opaque);
    }
}

fn has_operands_as_arguments(tokens: &[Token], open: usize, names: &Interner) -> bool {
    let Some(close) = closing_bracket(tokens, open) else { return false };
    let mut depth = 0;
    let separates = |token: &Token| {
        depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
        depth == 0 && token.kind == Kind::Comma
    };
    tokens[open + 1..close].split(separates).all(|argument| is_operand(argument, names))
}

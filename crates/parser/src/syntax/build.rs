//! From preprocessed tokens to the tree.

use bumpalo::Bump;
use glsl_opt_ir::{Diagnostic, Interner, Sources, Span, Symbol, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::{self, SyntaxError};
use super::terminal::{Meaning, Shape, Terminal, Terminals};
use super::{Syntax, ast, grammar, hosts_macros, infer, widen};
use crate::preprocess::{MOST_ERRORS, Preprocessed};
use crate::text::{Flags, Kind, Token};

/// Keeping a statement as text can show errors that it hid, so it may take a few rounds.
const MOST_ROUNDS: usize = 4;
/// The errors to look for in one round. Most of so many would be ones that are tolerated.
const MOST_FOUND: usize = 1000;

/// `None` after an error.
pub fn build<'t>(
    source: &mut Preprocessed,
    sources: &Sources,
    arena: &'t Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Syntax<'t>> {
    let (mut prelude, mut tokens) = (std::mem::take(&mut source.prelude), std::mem::take(&mut source.tokens));
    infer::complete_target(&mut source.target, &tokens, &source.macros.names);
    if !source.target.extensions.is_empty() {
        mark_parameterized_types(&mut tokens, &source.macros.names);
    }
    let calls = tokens.iter().filter(|token| token.flags.contains(Flags::HOSTS_CALL));
    let hosts_calls: FxHashSet<Symbol> = calls.map(|token| token.symbol).collect();
    if !source.target.closed || !hosts_calls.is_empty() || !source.macros.hosts.is_empty() {
        hosts_macros::mark_statements(&mut tokens, source);
    }
    let is_statements = !source.target.closed && infer::is_statements(&tokens, &source.macros.names);
    let mut builder = Builder { source, sources, arena, diagnostics, input: Terminals::default() };
    let prelude = builder.part(&mut prelude, false)?;
    let items = builder.part(&mut tokens, is_statements)?;
    builder.source.tokens = tokens;
    Some(Syntax {
        items,
        prelude,
        is_statements,
        token_count: builder.input.tokens.len(),
        markers: builder.input.markers,
        names: std::mem::take(&mut source.macros.names),
        target: std::mem::take(&mut source.target),
        version_directive: source.version_directive.take(),
        unsettled_macros: std::mem::take(&mut source.unsettled_macros),
        kept_macros: std::mem::take(&mut source.kept_macros),
        hosts_calls,
        file: source.file.clone(),
        outer_line_breaks: source.outer_line_breaks,
    })
}

struct Builder<'a, 't> {
    source: &'a mut Preprocessed,
    sources: &'a Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    arena: &'t Bump,
    input: Terminals,
}

impl<'t> Builder<'_, 't> {
    /// Parses the prelude or the file.
    fn part(&mut self, tokens: &mut [Token], is_statements: bool) -> Option<ast::List<'t, ast::Item<'t>>> {
        if tokens.is_empty() {
            return Some(&[]);
        }
        let mut warnings = Vec::new();
        for round in 1..=MOST_ROUNDS {
            self.classify(tokens, is_statements);
            let rejection = match grammar::parse(&self.input, self.arena) {
                Ok(items) => {
                    self.diagnostics.extend(crate::excuse::summary(warnings));
                    return Some(items);
                }
                Err(rejection) => rejection,
            };
            let found = errors::find(&self.input, rejection, self.sources, MOST_FOUND);
            let found = found.map_err(|limit| self.diagnostics.push(*limit)).ok()?;
            let excuses: Vec<_> =
                found.iter().map(|error| self.excuse(error).filter(|_| round < MOST_ROUNDS)).collect();
            if excuses.contains(&None) {
                let errors = found.into_iter().zip(excuses).filter(|(_, excuse)| excuse.is_none());
                self.diagnostics.extend(errors.map(|(error, _)| error.diagnostic).take(MOST_ERRORS));
                return None;
            }
            let excused: Vec<_> = found.into_iter().zip(excuses.into_iter().flatten()).collect();
            self.keep_as_text(&excused, tokens);
            warnings.extend(excused.into_iter().filter_map(|(error, excuse)| excuse.warning(error.diagnostic)));
        }
        None
    }

    fn classify(&mut self, tokens: &[Token], is_statements: bool) {
        self.input.clear();
        let (spacing, names) = (self.source.macros.spacing(), &mut self.source.macros.names);
        let widened = widen::widen(tokens, is_statements, spacing, names);
        let widened = hosts_macros::fold_arguments(widened.as_deref().unwrap_or(tokens), names).or(widened);
        let (first, last) = (tokens[0].span, tokens[tokens.len() - 1].span);
        if is_statements {
            self.input.push(Shape::Type, Meaning::Type(Type::Void), first);
            self.input.push(Shape::Name, Meaning::Name(Symbol::EMPTY), first);
            for kind in [Kind::LeftParen, Kind::RightParen, Kind::LeftBrace] {
                self.input.push(Shape::Punctuation(kind), Meaning::Plain, first);
            }
        }
        self.input.append(widened.as_deref().unwrap_or(tokens), self.source);
        if is_statements {
            self.input.push(Shape::Punctuation(Kind::RightBrace), Meaning::Plain, last);
        }
    }

    /// Why the statement of `error` may be valid all the same.
    fn excuse(&self, error: &SyntaxError) -> Option<Excuse> {
        let (names, target, at) = (&self.source.macros.names, &self.source.target, *error.tokens.end());
        let tokens = self.input.tokens.get(error.tokens.clone())?;
        let shape = |at: usize| self.input.at(at).shape;
        let is_extension_word = |token: &Terminal| {
            let word = &names[token.symbol()];
            word.starts_with("spirv_") || word.starts_with("debugPrintf") || takes_parameters(word)
        };
        let is_attribute = |at: usize| [shape(at), shape(at + 1)] == [Shape::Punctuation(Kind::LeftBracket); 2];
        if !target.extensions.is_empty()
            && (tokens.iter().any(is_extension_word) || is_attribute(at) || is_attribute(at.saturating_sub(1)))
        {
            return Some(Excuse::Extension);
        }
        let first_list = tokens[..tokens.len() - 1].windows(3).find(|it| it[2].shape.punctuation() == Kind::LeftParen);
        let is_in_header = first_list.is_some_and(|it| it[0].shape.is_type() && it[1].shape == Shape::Name);
        let is_host_macro = |at: usize| {
            let starts = at == *error.tokens.start()
                || matches!(shape(at - 1), Shape::Qualifier | Shape::Precision | Shape::PrecisionStatement)
                || matches!(shape(at - 1).punctuation(), Kind::LeftParen | Kind::Comma | Kind::RightParen);
            let next = shape(at + 1).punctuation();
            let stands_alone = at == *error.tokens.start()
                && matches!(next, Kind::LeftParen | Kind::RightBrace | Kind::End | Kind::Semicolon);
            let precedes_type = shape(at + 1).is_type() || matches!(shape(at + 1), Shape::Qualifier | Shape::Precision);
            let precedes_declaration =
                next == Kind::Name && matches!(shape(at + 2).punctuation(), Kind::Name | Kind::LeftBrace);
            let is_parameter = next == Kind::LeftParen && is_in_header;
            starts
                && is_macro_style(&names[self.input.at(at).symbol()])
                && (stands_alone
                    || is_parameter
                    || precedes_type
                    || precedes_declaration
                    || at == *error.tokens.start() && next == Kind::Name)
        };
        if !target.closed && error.tokens.clone().any(is_host_macro) {
            return Some(Excuse::HostMacro);
        }
        error.is_conditional.then_some(Excuse::Conditional)
    }

    fn keep_as_text(&self, excused: &[(SyntaxError, Excuse)], tokens: &mut [Token]) {
        let flags_at = |(error, excuse): &(SyntaxError, Excuse)| {
            let at = if *excuse == Excuse::HostMacro { *error.tokens.start() } else { *error.tokens.end() };
            let flags = if *excuse == Excuse::HostMacro { Flags::OPAQUE | Flags::UNSEEN } else { Flags::OPAQUE };
            (self.input.at(at).span, flags)
        };
        let by_span: FxHashMap<Span, Flags> = excused.iter().map(flags_at).collect();
        for token in tokens {
            token.flags |= by_span.get(&token.span).copied().unwrap_or_default();
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Excuse {
    /// An extension adds syntax that the grammar lacks.
    Extension,
    /// It holds what looks like a macro of the host's in the place of a qualifier or a statement.
    HostMacro,
    Conditional,
}

impl Excuse {
    fn warning(self, error: Diagnostic) -> Option<Diagnostic> {
        match self {
            Excuse::Extension => None,
            Excuse::HostMacro => {
                let message = format!("kept as text, for a macro of the host's to complete: {}", error.message);
                Some(Diagnostic::warning(error.span, message))
            }
            Excuse::Conditional => Some(crate::excuse::in_kept_arm(error)),
        }
    }
}

/// Keeps the statements with `coopmat<a, b> m` as text. The grammar would take some for comparisons.
fn mark_parameterized_types(tokens: &mut [Token], names: &Interner) {
    for at in 1..tokens.len() {
        if tokens[at].kind == Kind::Less && takes_parameters(tokens[at - 1].word(names)) {
            tokens[at - 1].flags |= Flags::OPAQUE;
        }
    }
}

pub(super) fn takes_parameters(word: &str) -> bool {
    let is_tensor = word.starts_with("tensor") && (word.ends_with("NV") || word.ends_with("ARM"));
    word.starts_with("coopmat") || word.starts_with("coopvec") || word.ends_with("coopmatNV") || is_tensor
}

fn is_macro_style(word: &str) -> bool {
    word.len() > 2 && !word.bytes().any(|byte| byte.is_ascii_lowercase())
}

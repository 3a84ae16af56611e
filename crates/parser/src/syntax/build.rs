//! From preprocessed tokens to the tree.

use glsl_opt_ir::{Diagnostic, Interner, Sources, Span, Symbol, Type};
use rustc_hash::FxHashMap;

use super::encode::Encoded;
use super::errors::{self, SyntaxError};
use super::grammar::{self, Shape};
use super::{Meaning, Syntax, ast, depth, infer, widen};
use crate::preprocess::{MOST_ERRORS, Preprocessed};
use crate::text::{Flags, Kind, Token};

/// Keeping a statement as text can show errors that it hid, so it may take a few rounds.
const MOST_ROUNDS: usize = 4;
/// The errors to look for in one round. Most of so many would be ones that are tolerated.
const MOST_FOUND: usize = 1000;

/// `None` after an error.
pub fn build(source: &mut Preprocessed, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Option<Syntax> {
    let (mut prelude, mut tokens) = (std::mem::take(&mut source.prelude), std::mem::take(&mut source.tokens));
    infer::complete_target(&mut source.target, &tokens, &source.macros.names);
    if !source.target.extensions.is_empty() {
        mark_parameterized_types(&mut tokens, &source.macros.names);
    }
    let is_statements = !source.target.closed && infer::is_statements(&tokens, &source.macros.names);
    let mut builder = Builder { source, sources, diagnostics, encoded: Encoded::default() };
    let prelude = builder.part(&mut prelude, false)?;
    let items = builder.part(&mut tokens, is_statements)?;
    builder.source.tokens = tokens;
    Some(Syntax {
        items,
        prelude,
        is_statements,
        decoder: builder.encoded.decoder,
        names: std::mem::take(&mut source.macros.names),
        target: std::mem::take(&mut source.target),
        version_directive: source.version_directive.take(),
        unsettled_macros: std::mem::take(&mut source.unsettled_macros),
        kept_macros: std::mem::take(&mut source.kept_macros),
    })
}

struct Builder<'a> {
    source: &'a mut Preprocessed,
    sources: &'a Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    encoded: Encoded,
}

impl Builder<'_> {
    /// Parses the prelude or the file.
    fn part(&mut self, tokens: &mut [Token], is_statements: bool) -> Option<Vec<ast::ExternalDeclaration>> {
        if tokens.is_empty() {
            return Some(Vec::new());
        }
        let (start, mut warnings) = (self.encoded.shapes.len(), Vec::new());
        for round in 1..=MOST_ROUNDS {
            self.encoded.truncate(start);
            self.encode(tokens, is_statements);
            if let Err((at, limit)) = depth::check(&self.encoded.shapes) {
                self.diagnostics.push(*limit.exceeded(self.encoded.decoder.tokens[at].1));
                return None;
            }
            let rejection = match grammar::parse(&[], &self.encoded.shapes, start) {
                Ok(items) => {
                    self.diagnostics.extend(crate::excuse::summary(warnings));
                    return Some(items);
                }
                Err(rejection) => rejection,
            };
            let found = errors::find(&self.encoded, rejection, self.sources, MOST_FOUND);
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

    fn encode(&mut self, tokens: &[Token], is_statements: bool) {
        let widened = widen::widen(tokens, is_statements, &mut self.source.macros.names);
        let (first, last) = (tokens[0].span, tokens[tokens.len() - 1].span);
        if is_statements {
            self.encoded.push(Shape::Void, Meaning::Type(Type::Void), first);
            self.encoded.push(Shape::Name, Meaning::Name(Symbol::EMPTY), first);
            for kind in [Kind::LeftParen, Kind::RightParen, Kind::LeftBrace] {
                self.encoded.push(Shape::Punctuation(kind), Meaning::Plain, first);
            }
        }
        self.encoded.append(widened.as_deref().unwrap_or(tokens), self.source);
        if is_statements {
            self.encoded.push(Shape::Punctuation(Kind::RightBrace), Meaning::Plain, last);
        }
    }

    /// Why the statement of `error` may be valid all the same.
    fn excuse(&self, error: &SyntaxError) -> Option<Excuse> {
        let (names, target, at) = (&self.source.macros.names, &self.source.target, *error.tokens.end());
        let meanings = self.encoded.decoder.tokens.get(error.tokens.clone())?;
        let shapes = &self.encoded.shapes;
        let word = |at: usize| name_of(self.encoded.decoder.tokens[at].0, names);
        let is_extension_word = |&(meaning, _): &(Meaning, Span)| {
            let word = name_of(meaning, names);
            word.starts_with("spirv_") || word.starts_with("debugPrintf") || takes_parameters(word)
        };
        let is_attribute =
            |at: usize| shapes.get(at..at + 2).is_some_and(|two| two == [Shape::Punctuation(Kind::LeftBracket); 2]);
        if !target.extensions.is_empty()
            && (meanings.iter().any(is_extension_word) || is_attribute(at) || is_attribute(at.saturating_sub(1)))
        {
            return Some(Excuse::Extension);
        }
        let first_list = shapes[*error.tokens.start()..at].windows(3).find(|it| it[2].punctuation() == Kind::LeftParen);
        let is_in_header = first_list.is_some_and(|it| it[0].is_type() && it[1] == Shape::Name);
        let is_host_macro = |at: usize| {
            let starts = at == *error.tokens.start()
                || matches!(shapes[at - 1], Shape::Qualifier | Shape::Precision | Shape::PrecisionStatement)
                || matches!(shapes[at - 1].punctuation(), Kind::LeftParen | Kind::Comma | Kind::RightParen);
            let next = shapes.get(at + 1).map_or(Kind::End, |next| next.punctuation());
            let stands_alone = at == *error.tokens.start()
                && matches!(next, Kind::LeftParen | Kind::RightBrace | Kind::End | Kind::Semicolon);
            let precedes_type = shapes
                .get(at + 1)
                .is_some_and(|&next| next.is_type() || matches!(next, Shape::Qualifier | Shape::Precision));
            let precedes_declaration = next == Kind::Name
                && shapes.get(at + 2).is_some_and(|it| matches!(it.punctuation(), Kind::Name | Kind::LeftBrace));
            let is_parameter = next == Kind::LeftParen && is_in_header;
            starts
                && is_macro_style(word(at))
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
            (self.encoded.decoder.tokens[at].1, flags)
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

fn takes_parameters(word: &str) -> bool {
    let is_tensor = word.starts_with("tensor") && (word.ends_with("NV") || word.ends_with("ARM"));
    word.starts_with("coopmat") || word.starts_with("coopvec") || word.ends_with("coopmatNV") || is_tensor
}

fn name_of(meaning: Meaning, names: &Interner) -> &str {
    if let Meaning::Name(name) = meaning { &names[name] } else { "" }
}

fn is_macro_style(word: &str) -> bool {
    word.len() > 2 && !word.bytes().any(|byte| byte.is_ascii_lowercase())
}

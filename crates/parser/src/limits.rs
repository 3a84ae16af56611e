//! The limits on input. Past one, the answer is an error that names it.

use glsl_opt_ir::{Diagnostic, Span};

/// The bytes of a source, together with everything that it includes.
pub const SOURCE_BYTES: usize = 16 << 20;
/// How deep brackets, statements, unary operators, `?:`, assignments, `#if` and macro calls may nest.
pub const NESTING: usize = 512;
/// The terms of one chain: of binary operators, of selections such as `.x` and `[i]`, or of `else if`.
pub const CHAIN: usize = 4000;
/// The tokens that the macros of one source may expand to, in all.
pub const MACRO_TOKENS: usize = 4_000_000;
/// How deep `#include` may nest.
pub const INCLUDE_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    SourceBytes,
    /// Of the things named.
    Nesting(&'static str),
    /// Of the things named.
    Chain(&'static str),
    MacroTokens,
    IncludeDepth,
}

impl Limit {
    pub(crate) fn exceeded(self, span: Span) -> Box<Diagnostic> {
        let message = match self {
            Self::SourceBytes => format!("the source is larger than the limit of {} MiB", SOURCE_BYTES >> 20),
            Self::Nesting(things) => format!("{things} nest deeper than the limit of {NESTING}"),
            Self::Chain(things) => format!("this chain of {things} is longer than the limit of {CHAIN} terms"),
            Self::MacroTokens => format!("macros expand to more than the limit of {MACRO_TOKENS} tokens"),
            Self::IncludeDepth => format!("`#include` nests deeper than the limit of {INCLUDE_DEPTH} files"),
        };
        Diagnostic::error(span, message).into()
    }
}

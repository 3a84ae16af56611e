//! The limits on input. Past one, the answer is an error that names it.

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

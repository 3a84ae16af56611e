//! Text as tokens, and tokens as text.

mod call_gaps;
mod kind;
mod lines;
mod loader;
mod placeholder;
mod reader;
mod token;
mod writer;

pub use kind::Kind;
pub use lines::Lines;
pub use loader::{Dialect, Include, Loader};
pub use reader::{Lexeme, Places, Reader, Spliced, lexemes};
pub use token::{Flags, Token, closing_bracket};
pub use writer::{Spacing, Writer, as_written, unify_line_ends};

/// Whether `name` is written as macros are.
pub fn is_in_capitals(name: &str) -> bool {
    !name.bytes().any(|byte| byte.is_ascii_lowercase()) && name.bytes().any(|byte| byte.is_ascii_uppercase())
}

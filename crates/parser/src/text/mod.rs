//! Text as tokens, and tokens as text.

mod kind;
mod lines;
mod loader;
mod placeholder;
mod reader;
mod token;
mod writer;

pub use kind::Kind;
pub use lines::Lines;
pub use loader::{Include, Loader};
pub use reader::{Lexeme, Places, Reader, Spliced, lexemes};
pub use token::{Flags, Token, closing_bracket};
pub use writer::{Writer, as_written, unify_line_ends};

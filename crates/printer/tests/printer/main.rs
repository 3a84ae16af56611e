//! The printer on parsed text, with no passes between.

mod declarations;
mod expressions;
mod names;
mod statements;
mod support;

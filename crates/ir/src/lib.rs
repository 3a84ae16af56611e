//! Internal to glsl-opt: the typed, hierarchical intermediate representation.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

mod arena;
mod build;
mod builtin;
mod constant_expression;
mod diagnostic;
mod dump;
pub mod eval;
mod expr;
mod facts;
pub mod forms;
mod module;
mod precision;
mod qualifier;
mod requirement;
mod reserved;
mod role;
pub mod sort;
mod source;
mod stmt;
mod symbol;
mod target;
mod type_name;
mod types;
mod validate;
mod value;
mod variable;
pub mod visit;

pub use arena::*;
pub use builtin::*;
pub use diagnostic::*;
pub use dump::*;
pub use expr::*;
pub use facts::*;
pub use module::*;
pub use precision::*;
pub use qualifier::*;
pub use requirement::*;
pub use reserved::*;
pub use role::*;
pub use source::*;
pub use stmt::*;
pub use symbol::*;
pub use target::*;
pub use type_name::*;
pub use types::*;
pub use validate::*;
pub use value::*;
pub use variable::*;

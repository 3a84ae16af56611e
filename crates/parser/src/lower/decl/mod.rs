//! Declarations of variables, types and functions, and their qualifiers.

mod array;
mod declaration;
mod fixed;
mod fixed_value;
pub mod function;
mod initializer;
mod interface;
mod layout;
mod placement;
pub mod precision;
mod qualifier;
pub mod types;
pub mod varying;

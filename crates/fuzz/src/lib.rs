//! Tests glsl-opt on random shaders: writes them, optimizes and verifies them, and shrinks the ones that fail.

mod check;
mod generate;
mod hosted;
mod layout;
mod shrink;
#[cfg(test)]
mod tests;
mod variation;

pub use check::{Failure, LEVELS, Outcome, check, check_in_host};
pub use generate::{Program, generate};
pub use hosted::split;
pub use shrink::shrink;

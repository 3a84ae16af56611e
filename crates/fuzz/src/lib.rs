//! Tests glsl-opt on random shaders: writes them, optimizes and verifies them, and shrinks the ones that fail.

mod check;
mod generate;
mod layout;
mod shrink;
#[cfg(test)]
mod tests;
mod variation;

pub use check::{Failure, LEVELS, Outcome, check};
pub use generate::{Program, generate};
pub use shrink::shrink;

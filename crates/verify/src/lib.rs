//! Internal to glsl-opt: the interpreter and the equivalence check.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.
//!
//! A module is compiled to flat instructions, which a machine runs in a seeded world of inputs.
//! [`compare`] runs two shaders in the same worlds, and sets their results side by side.

mod cell;
mod check;
mod compile;
mod defines;
mod hash;
mod hints;
mod interface;
mod layout;
mod picture;
mod program;
mod report;
mod results;
mod run;
mod specialization;
mod world;

pub use check::{Comparison, Constants, Report, Verdict, compare};
pub use defines::{Setting, settings};
pub use interface::Naming;
pub use picture::picture;

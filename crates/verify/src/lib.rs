//! Internal to glsl-opt: the interpreter and the equivalence check.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.
//!
//! A module is compiled to flat instructions, which a machine runs in a seeded world of inputs.
//! [`compare`] runs two shaders in the same worlds, and sets their results side by side.

mod cell;
mod check;
mod compile;
mod contract;
mod defines;
mod hash;
mod hints;
mod host;
mod implied;
mod interface;
mod layout;
mod picture;
mod program;
mod results;
mod run;
mod specialization;
mod wording;
mod world;

pub use check::{Comparison, Report, Verdict, compare};
pub use contract::Contract;
pub use defines::{Setting, Settings};
pub use interface::Naming;
pub use picture::{Picture, pictures};
pub use world::Constants;

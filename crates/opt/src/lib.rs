//! Internal to glsl-opt: analyses, passes and the pipelines that run them.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

mod analysis;
mod context;
mod copy;
mod cost;
mod legalize;
mod passes;
mod peephole;
mod pipeline;
mod rewrite;
mod settings;

pub use cost::{Sizes, Work, work};
pub use passes::{PASSES, Pass};
pub use pipeline::{Observer, optimize};
pub use settings::{Level, Settings, Tuning};

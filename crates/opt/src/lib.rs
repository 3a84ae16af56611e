//! Internal to glsl-opt: analyses, passes and the pipelines that run them.
//!
//! This crate has no stable interface. Depend on `glsl-opt` instead.

mod analysis;
mod choices;
mod context;
mod cost;
mod edit;
mod hardware;
mod legalize;
pub mod link;
mod passes;
mod peephole;
mod pipeline;
mod settings;
mod walk;

pub use analysis::exchange::Exchanges;
pub use choices::{Choice, Choices, Topic};
pub use cost::{Sizes, Work, work};
pub use passes::{PASSES, Pass};
pub use pipeline::{Observer, optimize};
pub use settings::{Half, Level, Settings, Tuning, Variation};

//! What linking asks of a module, and does to it. The validator follows each change in debug builds.

pub mod feedback;
pub mod interface;
pub mod names;
mod ports;
pub mod varyings;

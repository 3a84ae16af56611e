//! Facts about the IR that passes share.

pub mod effects;
pub mod jumps;
pub mod precision;
pub mod shape;
pub mod usage;

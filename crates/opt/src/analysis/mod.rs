//! Facts about the IR that passes share.

pub mod assignment;
pub mod calls;
pub mod counter;
pub mod effects;
pub mod exchange;
pub mod flow;
pub mod hashes;
pub mod indices;
pub mod jumps;
pub mod lifetime;
pub mod liveness;
pub mod noise;
pub mod shape;
pub mod usage;

//! What is settled only later: kept conditionals, kept text, extensions and the host.

mod conditional;
pub mod exposure;
pub mod extension;
pub mod guard;
mod hosts_macros;
mod overloads;
pub mod part;
pub mod supplied;

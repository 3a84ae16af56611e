//! End-to-end tests of the `glsl-opt` program. Those that need another program or a driver are ignored by default.

mod build_systems;
mod corpus_command;
mod drivers;
mod faults;
mod field;
mod hosts;
mod inputs_and_outputs;
mod limits;
mod linking;
mod manual;
mod mutations;
mod open_sources;
mod options;
mod overwriting;
mod sandbox;
mod saved_files;
mod sets;
mod stored_files;
mod surroundings;
mod verifying;

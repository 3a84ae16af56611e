mod inputs;
mod interface;
mod precision;
mod quads;
mod semantics;
mod stages;
mod support;
mod undefined;

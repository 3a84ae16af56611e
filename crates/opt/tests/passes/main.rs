//! Each pass is tested with pairs of GLSL: what goes in, and what must come out.

mod aggregates;
mod algebraic;
mod blocks;
mod branches;
mod coalesce;
mod constant_variable;
mod copy_prop;
mod cse;
mod dce;
mod declarations;
mod exactness;
mod facts;
mod flatten;
mod fold;
mod forms;
mod hardware;
mod hashes;
mod inline;
mod joins;
mod loops;
mod merge_functions;
mod parameters;
mod split_variables;
mod substitute;
mod support;
mod vectors;

//! Each pass is tested with pairs of GLSL: what goes in, and what must come out.

mod aggregates;
mod algebraic;
mod blocks;
mod branches;
mod constant_variable;
mod copy_prop;
mod cse;
mod dce;
mod declarations;
mod flatten;
mod fold;
mod hashes;
mod inline;
mod loops;
mod merge_functions;
mod parameters;
mod split_variables;
mod substitute;
mod support;
mod vectors;

//! Each pass is tested with pairs of GLSL: what goes in, and what must come out.

mod aggregates;
mod blocks;
mod constant_variable;
mod copy_prop;
mod cse;
mod dce;
mod declarations;
mod flatten;
mod inline;
mod parameters;
mod split_variables;
mod substitute;
mod support;

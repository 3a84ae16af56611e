//! Internal to glsl-opt: the interpreter and the equivalence check.

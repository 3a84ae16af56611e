//! Internal to glsl-opt: naming and printing.

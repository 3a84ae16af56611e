//! Internal to glsl-opt: preprocessing, parsing and type checking.

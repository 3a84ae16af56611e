//! Internal to glsl-opt: analyses and optimization passes.

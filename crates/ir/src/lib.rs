//! Internal to glsl-opt: the typed intermediate representation.

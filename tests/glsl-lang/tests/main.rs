//! glsl-lang as a second reader of GLSL, and as a way into the library.

mod feature;
mod reader;
mod reprint;

//! Each pass is tested with pairs of GLSL: what goes in, and what must come out.

mod blocks;
mod support;

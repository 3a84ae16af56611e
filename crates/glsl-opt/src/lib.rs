//! A GLSL-to-GLSL optimizer and minifier.

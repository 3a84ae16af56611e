//! Runs one shader on Mesa, without a window. It needs Debian's `libegl1 libegl-mesa0 libgl1-mesa-dri`.
//!
//! Inputs are derived from their names and a seed, so two shaders with one interface get the same ones.
//! Values travel as 32-bit words: `f32::to_bits` for floats, 0 or 1 for booleans.
//!
//! This is the one place that calls OpenGL. Each `unsafe` block relies on the same two facts: the program's
//! own context is current, and every pointer is to a buffer of the length that is passed with it.

mod context;
mod inputs;
mod link;
mod reflect;
mod run;

pub use context::{Context, version_number};
use gl::types::GLuint;
pub use link::Interface;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

/// A shader, linked with whatever it takes to run it, in a context of its own.
///
/// A source without `#version` is ES 1.00.
pub struct Program {
    context: Context,
    handle: GLuint,
    stage: Stage,
}

impl Program {
    /// The error is the driver's log, or says that there is no driver.
    pub fn new(stage: Stage, source: &str) -> Result<Program, String> {
        Program::with_interface(stage, source, &Interface::of(stage, source)?)
    }

    /// For comparing: runs `source` between the same neighbours as the shader that `interface` is from.
    pub fn with_interface(stage: Stage, source: &str, interface: &Interface) -> Result<Program, String> {
        Program::in_context(Context::for_source(source)?, stage, source, interface)
    }

    /// For timing the compiler alone.
    pub fn in_context(context: Context, stage: Stage, source: &str, interface: &Interface) -> Result<Program, String> {
        context.make_current();
        let handle = link::complete(stage, source, interface)?;
        Ok(Program { context, handle, stage })
    }

    /// Gives every uniform, texture, attribute and buffer a value.
    pub fn seed_inputs(&self, seed: u64) {
        self.context.make_current();
        inputs::seed_all(self.handle, self.stage, seed);
    }

    /// Sets a uniform outside any block: a scalar, vector or matrix, or an array of them.
    /// Returns whether there is such a uniform, which there is not if the driver found it unused.
    pub fn set_uniform(&self, name: &str, words: &[u32]) -> bool {
        self.context.make_current();
        inputs::set_by_name(self.handle, name, words)
    }

    /// A fragment shader's first output over a square of pixels, a vertex shader's outputs for `size` vertices,
    /// or a compute shader's buffers after `size` workgroups.
    ///
    /// A pixel is four words, of the output's own type, from the bottom left. A discarded one is all zeros.
    pub fn run(&self, size: u16) -> Vec<u32> {
        self.context.make_current();
        match self.stage {
            Stage::Fragment => run::fragments(self.handle, size.into()),
            Stage::Vertex => run::vertices(self.handle, size.into()),
            Stage::Compute => run::workgroups(self.handle, size.into()),
        }
    }
}

//! What the enabled extensions excuse.

use super::Lowerer;

/// Extensions that add no syntax, and only names that the tables have.
const NAMES_ONLY: [&str; 9] = [
    "GL_OES_standard_derivatives",
    "GL_EXT_shader_texture_lod",
    "GL_ARB_shader_texture_lod",
    "GL_EXT_frag_depth",
    "GL_EXT_draw_buffers",
    "GL_OES_EGL_image_external",
    "GL_OES_texture_3D",
    "GL_GOOGLE_include_directive",
    "GL_GOOGLE_cpp_style_line_directive",
];

/// Common extensions that add syntax, but no name that the tables lack.
const SYNTAX_ONLY: [&str; 12] = [
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shading_language_420pack",
    "GL_ARB_explicit_attrib_location",
    "GL_ARB_explicit_uniform_location",
    "GL_ARB_uniform_buffer_object",
    "GL_ARB_arrays_of_arrays",
    "GL_EXT_control_flow_attributes",
    "GL_EXT_scalar_block_layout",
    "GL_EXT_nonuniform_qualifier",
    "GL_EXT_buffer_reference",
    "GL_EXT_buffer_reference2",
    "GL_EXT_shader_io_blocks",
];

impl Lowerer<'_> {
    /// Whether the text here may be compiled with more than its version has. Extensions bring back most of what
    /// later versions added, and a kept arm may be meant for another version.
    pub(super) fn may_be_extended(&self) -> bool {
        self.guards.is_conditional() || self.module.target.extensions.iter().any(|name| !NAMES_ONLY.contains(&&**name))
    }

    /// Whether an extension may declare names that the tables lack.
    pub(super) fn has_unknown_extension(&self) -> bool {
        let is_known = |name: &str| NAMES_ONLY.contains(&name) || SYNTAX_ONLY.contains(&name);
        self.module.target.extensions.iter().any(|name| !is_known(name))
    }
}

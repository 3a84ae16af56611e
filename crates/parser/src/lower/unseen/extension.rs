//! What the enabled extensions excuse.

use glsl_opt_ir::Target;

use crate::lower::Lowerer;

/// How far beyond the tables an extension may go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It adds no syntax, and only names that the tables have.
    Nothing,
    /// It adds syntax or qualifiers too.
    Syntax,
    /// It may add overloads, and names that start with `gl_` or end in a vendor's mark.
    MarkedNames,
    Anything,
}

const NAMES_ONLY: &str = "OES_standard_derivatives EXT_shader_texture_lod ARB_shader_texture_lod EXT_frag_depth \
    EXT_draw_buffers OES_EGL_image_external OES_texture_3D GOOGLE_include_directive GOOGLE_cpp_style_line_directive";

const SYNTAX_ONLY: &str = "ARB_separate_shader_objects ARB_shading_language_420pack ARB_explicit_attrib_location \
    ARB_explicit_uniform_location ARB_uniform_buffer_object ARB_arrays_of_arrays EXT_control_flow_attributes \
    EXT_scalar_block_layout EXT_nonuniform_qualifier EXT_shader_io_blocks EXT_separate_shader_objects";

/// Each stands for the extensions whose names start with it.
const MARKED_NAMES: &str = "ARB_ OES_ OVR_ KHR_shader_subgroup KHR_memory_scope_semantics KHR_blend_equation \
    EXT_buffer_reference EXT_shader_16bit_storage EXT_shader_8bit_storage EXT_shader_explicit_arithmetic_types \
    EXT_shader_atomic EXT_ray_ EXT_mesh_shader EXT_multiview EXT_debug_printf EXT_samplerless_texture_functions \
    EXT_demote_to_helper_invocation EXT_geometry_ EXT_tessellation_ EXT_gpu_shader5 EXT_texture_buffer \
    EXT_texture_cube_map_array EXT_fragment_ EXT_shader_framebuffer_fetch EXT_clip_cull_distance ANGLE_multi_draw";

const VENDOR_MARKS: [&str; 7] = ["EXT", "ARB", "OES", "KHR", "NV", "AMD", "OVR"];

impl Reach {
    /// The farthest among the extensions of `target`.
    pub fn of(target: &Target) -> Reach {
        let reach = |name: &String| match name.trim_start_matches("GL_") {
            name if NAMES_ONLY.split(' ').any(|known| known == name) => Reach::Nothing,
            name if SYNTAX_ONLY.split(' ').any(|known| known == name) => Reach::Syntax,
            name if MARKED_NAMES.split(' ').any(|family| name.starts_with(family)) => Reach::MarkedNames,
            _ => Reach::Anything,
        };
        target.extensions.iter().map(reach).max().unwrap_or(Reach::Nothing)
    }
}

/// Whether `name` looks like one that an extension adds.
pub fn is_marked(name: &str) -> bool {
    name.starts_with("gl_") || VENDOR_MARKS.iter().any(|mark| name.ends_with(mark))
}

impl Lowerer<'_> {
    /// Whether the text here may be compiled with an extension that goes that far. A kept arm may be meant for one
    /// that the file only tests for, or for another version.
    pub fn may_reach(&self, reach: Reach) -> bool {
        self.reach >= reach || self.guards.is_conditional()
    }

    /// Whether the text here may have more syntax than its version. Extensions bring back most of what later
    /// versions added.
    pub fn may_be_extended(&self) -> bool {
        self.may_reach(Reach::Syntax)
    }

    /// Whether an extension may declare `name`, which the tables lack.
    pub fn extension_may_declare(&self, name: &str) -> bool {
        self.may_reach(if is_marked(name) { Reach::MarkedNames } else { Reach::Anything })
    }
}

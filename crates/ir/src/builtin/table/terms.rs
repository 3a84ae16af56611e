//! The precisions, domains and requirements that the table's entries name.

use crate::Stage::*;
use crate::{Precision, Requirement, ResultPrecision};

pub const OPERANDS: ResultPrecision = ResultPrecision::Operands;
pub const FIRST: ResultPrecision = ResultPrecision::FirstOperands(1);
pub const FIRST_TWO: ResultPrecision = ResultPrecision::FirstOperands(2);
pub const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::HIGH);
pub const MEDIUM: ResultPrecision = ResultPrecision::Fixed(Precision::MEDIUM);
pub const LOW: ResultPrecision = ResultPrecision::Fixed(Precision::LOW);

pub const FLOATS: &str = "float double float16_t";
pub const NARROW_FLOATS: &str = "float float16_t";
pub const SIGNED: &str = "int int64_t int16_t int8_t";
pub const UNSIGNED: &str = "uint uint64_t uint16_t uint8_t";
pub const SIZED_INTEGERS: &str = "int64_t uint64_t int16_t uint16_t int8_t uint8_t";
pub const ATOMIC_INTEGERS: &str = "uint int uint64_t int64_t";

pub const PLAIN: &str = "gsampler2D gsampler3D gsampler1D";
pub const BELOW_3D: &str = "gsampler2D gsampler1D sampler2DShadow sampler1DShadow";
pub const LAYERED: &str = "gsampler2DArray gsampler1DArray";
pub const CUBES: &str = "gsamplerCube gsamplerCubeArray";
pub const RECTS: &str = "gsampler2DRect sampler2DRectShadow";
pub const SHADOWS: &str = "sampler2DShadow sampler2DArrayShadow sampler1DShadow sampler1DArrayShadow";
pub const CUBE_SHADOWS: &str = "samplerCubeShadow samplerCubeArrayShadow";
pub const MULTISAMPLED: &str = "gsampler2DMS gsampler2DMSArray";
pub const MIPMAPPED: &str = "gsampler2D gsampler3D gsampler1D gsampler2DArray gsampler1DArray gsamplerCube \
    gsamplerCubeArray sampler2DShadow sampler2DArrayShadow sampler1DShadow sampler1DArrayShadow samplerCubeShadow \
    samplerCubeArrayShadow";
pub const GATHERABLE: &str = "gsampler2D gsampler2DArray gsampler2DRect";
pub const GATHERABLE_SHADOWS: &str = "sampler2DShadow sampler2DArrayShadow sampler2DRectShadow";
pub const FETCHABLE_TEXTURES: &str = "gtexture2D gtexture3D gtexture1D gtexture2DArray gtexture1DArray";
pub const MULTISAMPLED_TEXTURES: &str = "gtexture2DMS gtexture2DMSArray";
pub const MIPMAPPED_TEXTURES: &str =
    "gtexture2D gtexture3D gtexture1D gtexture2DArray gtexture1DArray gtextureCube gtextureCubeArray";
pub const IMAGES: &str =
    "gimage2D gimage3D gimage1D gimage2DArray gimage1DArray gimageCube gimageCubeArray gimage2DRect gimageBuffer";
pub const MULTISAMPLED_IMAGES: &str = "gimage2DMS gimage2DMSArray";

pub const ALWAYS: Requirement = Requirement::NONE;
pub const DESKTOP: Requirement = Requirement::desktop(110);
pub const V120: Requirement = Requirement::since(120, 300);
pub const V130: Requirement = Requirement::since(130, 300);
pub const V140: Requirement = Requirement::since(140, 300);
pub const V150: Requirement = Requirement::since(150, 300);
pub const SHADER4: Requirement = V130.or("GL_EXT_gpu_shader4");
pub const EXT_SHADER4: Requirement = Requirement::extension("GL_EXT_gpu_shader4");
pub const SHADER5: Requirement = Requirement::since(400, 320)
    .or("GL_ARB_gpu_shader5 GL_EXT_gpu_shader5 GL_OES_gpu_shader5 GL_ANDROID_extension_pack_es31a");

pub const INTEGER_MIX: Requirement =
    Requirement::since(450, 310).or("GL_EXT_shader_integer_mix GL_ARB_ES3_1_compatibility");
pub const INTEGER_FUNCTIONS: Requirement =
    Requirement::since(400, 310).or("GL_ARB_gpu_shader5 GL_MESA_shader_integer_functions");
pub const INTEL_INTEGERS: Requirement = Requirement::extension("GL_INTEL_shader_integer_functions2");
pub const TRINARY_MINMAX: Requirement = Requirement::extension("GL_AMD_shader_trinary_minmax");
pub const BIT_ENCODING: Requirement = Requirement::since(330, 300).or("GL_ARB_shader_bit_encoding GL_ARB_gpu_shader5");
pub const PACKING_16: Requirement =
    Requirement::since(400, 300).or("GL_ARB_shading_language_packing GL_ARB_gpu_shader5");
pub const PACKING_8: Requirement =
    Requirement::since(400, 310).or("GL_ARB_shading_language_packing GL_ARB_gpu_shader5");
pub const EXPLICIT_TYPES: Requirement = Requirement::extension("GL_EXT_shader_explicit_arithmetic_types");

pub const LEGACY: Requirement = ALWAYS.until_es_300();
pub const TEXTURE_ARRAY: Requirement = Requirement::extension("GL_EXT_texture_array GL_EXT_gpu_shader4");
pub const SHADOW_SAMPLERS: Requirement = Requirement::extension("GL_EXT_shadow_samplers");
pub const SHADOW_LOD: Requirement = Requirement::extension("GL_EXT_texture_shadow_lod");
pub const EXT_TEXTURE_LOD: Requirement = Requirement::extension("GL_EXT_shader_texture_lod");
pub const ARB_TEXTURE_LOD: Requirement = Requirement::extension("GL_ARB_shader_texture_lod");
pub const QUERY_LOD: Requirement =
    Requirement::desktop(400).or("GL_ARB_texture_query_lod GL_EXT_texture_query_lod").in_stages(&[Fragment, Compute]);
pub const QUERY_LEVELS: Requirement = Requirement::desktop(430).or("GL_ARB_texture_query_levels");
pub const QUERY_SAMPLES: Requirement = Requirement::desktop(450).or("GL_ARB_shader_texture_image_samples");
pub const GATHER: Requirement = Requirement::since(400, 310).or("GL_ARB_texture_gather GL_ARB_gpu_shader5");
pub const SPARSE: Requirement = Requirement::extension("GL_ARB_sparse_texture2 GL_ARB_sparse_texture_clamp");
pub const LOD_CLAMP: Requirement = Requirement::extension("GL_ARB_sparse_texture_clamp");

pub const COUNTER_OPERATIONS: Requirement = Requirement::desktop(460).or("GL_ARB_shader_atomic_counter_ops");
pub const ATOMICS: Requirement =
    Requirement::since(430, 310).or("GL_ARB_shader_storage_buffer_object GL_ARB_compute_shader");
pub const FLOAT_ATOMICS: Requirement =
    Requirement::extension("GL_EXT_shader_atomic_float GL_NV_shader_atomic_float GL_INTEL_shader_atomic_float_minmax");
pub const MEMORY_SCOPES: Requirement = Requirement::extension("GL_KHR_memory_scope_semantics");
pub const IMAGE_SIZE: Requirement = Requirement::since(420, 310).or("GL_ARB_shader_image_size");
pub const IMAGE_ATOMICS: Requirement = Requirement::since(420, 320)
    .or("GL_ARB_shader_image_load_store GL_OES_shader_image_atomic GL_ANDROID_extension_pack_es31a");
pub const WORKGROUP_BARRIER: Requirement = Requirement::since(400, 310)
    .or("GL_ARB_tessellation_shader GL_ARB_compute_shader")
    .in_stages(&[Compute, TessellationControl, Task, Mesh]);
pub const MEMORY_BARRIERS: Requirement = Requirement::since(420, 310)
    .or("GL_ARB_shader_image_load_store GL_ARB_compute_shader GL_ARB_shader_storage_buffer_object");
pub const INTERLOCK: Requirement =
    Requirement::extension("GL_ARB_fragment_shader_interlock GL_NV_fragment_shader_interlock").in_stages(&[Fragment]);
pub const CLOCK: Requirement = Requirement::extension("GL_ARB_shader_clock GL_EXT_shader_realtime_clock");
pub const NONUNIFORM: Requirement = Requirement::extension("GL_EXT_nonuniform_qualifier");

pub const FIXED_FUNCTION: Requirement = DESKTOP.in_stages(&[Vertex]);
pub const DERIVATIVES: Requirement =
    Requirement::since(110, 300).or("GL_OES_standard_derivatives").in_stages(&[Fragment, Compute]);
pub const DERIVATIVE_CONTROL: Requirement =
    Requirement::desktop(450).or("GL_ARB_derivative_control").in_stages(&[Fragment, Compute]);
pub const INTERPOLATION: Requirement = Requirement::since(400, 320)
    .or("GL_ARB_gpu_shader5 GL_OES_shader_multisample_interpolation GL_ANDROID_extension_pack_es31a")
    .in_stages(&[Fragment]);
pub const EXPLICIT_VERTEX: Requirement = Requirement::extension("GL_AMD_shader_explicit_vertex_parameter");
pub const DEMOTE: Requirement = Requirement::extension("GL_EXT_demote_to_helper_invocation");
pub const GEOMETRY: Requirement = Requirement::since(150, 320)
    .or("GL_ARB_geometry_shader4 GL_EXT_geometry_shader GL_OES_geometry_shader GL_ANDROID_extension_pack_es31a")
    .in_stages(&[Geometry]);
pub const STREAMS: Requirement = Requirement::desktop(400).or("GL_ARB_gpu_shader5").in_stages(&[Geometry]);
pub const MESH: Requirement = Requirement::extension("GL_EXT_mesh_shader GL_NV_mesh_shader").in_stages(&[Mesh, Task]);
pub const RAY_TRACING: Requirement = Requirement::extension("GL_EXT_ray_tracing GL_NV_ray_tracing");

pub const SUBGROUP: Requirement = Requirement::extension(
    "GL_KHR_shader_subgroup GL_EXT_shader_subgroup_extended_types GL_NV_shader_subgroup_partitioned",
);
pub const PARTITIONED: Requirement = Requirement::extension("GL_NV_shader_subgroup_partitioned");
pub const GROUP_VOTE: Requirement = Requirement::desktop(460).or("GL_ARB_shader_group_vote GL_EXT_shader_group_vote");
pub const BALLOT: Requirement = Requirement::extension("GL_ARB_shader_ballot");

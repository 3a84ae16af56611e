//! The table of built-in variables. Declarations are spelled `type name name; type name`.

use glsl_opt_ir::Requirement as Needs;
use glsl_opt_ir::Stage::{self, *};

use Access::*;
use Qualified::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// A constant whose value only the driver knows.
    Constant,
    Uniform,
    Input,
    Output,
    /// An input that can change during the invocation.
    Volatile,
}

/// A precision in GLSL ES.
#[derive(Clone, Copy)]
pub enum Qualified {
    Low,
    Medium,
    MediumInEs100,
    High,
}

pub struct Group {
    pub access: Access,
    pub precision: Qualified,
    pub requirement: Needs,
    declarations: &'static str,
    /// The [`signature`] of those.
    signature: u128,
}

/// Each name in `text`, with its type.
pub fn declarations(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lists = text.split(';').filter_map(|declaration| declaration.trim_start().split_once(' '));
    lists.flat_map(|(ty, names)| names.split(' ').map(move |name| (name, ty)))
}

/// The groups that have `name`, each with the type that it has there.
pub fn find(name: &str) -> impl Iterator<Item = (&'static Group, &'static str)> {
    let wanted = signature(name);
    let likely = GROUPS.iter().filter(move |group| group.signature & wanted != 0 && group.declarations.contains(name));
    likely.filter_map(move |group| Some((group, declarations(group.declarations).find(|entry| entry.0 == name)?.1)))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().flat_map(|group| declarations(group.declarations)).map(|(name, _)| name)
}

const fn group(access: Access, precision: Qualified, requirement: Needs, declarations: &'static str) -> Group {
    Group { access, precision, requirement, declarations, signature: signature(declarations) }
}

/// A bit for each word in `text`, by its hash, so that a search passes over most groups unread.
const fn signature(text: &str) -> u128 {
    let (mut rest, mut hash, mut bits) = (text.as_bytes(), 0_u8, 0);
    while let [byte, after @ ..] = rest {
        hash = if *byte == b' ' { 0 } else { hash.wrapping_mul(31).wrapping_add(*byte) };
        if matches!(after, [] | [b' ' | b';', ..]) {
            bits |= 1 << (hash >> 1);
        }
        rest = after;
    }
    bits
}

const BEFORE_RASTER: &[Stage] = &[Vertex, TessellationEvaluation, Geometry];
const WORKGROUPS: &[Stage] = &[Compute, Task, Mesh];
/// In the other stages, tracing a ray may move the invocation to another subgroup.
const NOT_RAYS: &[Stage] =
    &[Vertex, TessellationControl, TessellationEvaluation, Geometry, Fragment, Compute, Task, Mesh];

const SUBGROUP: Needs = Needs::extension("GL_KHR_shader_subgroup GL_NV_shader_subgroup_partitioned");

#[rustfmt::skip]
static GROUPS: &[Group] = &[
    group(Output, High, Needs::NONE.in_stages(BEFORE_RASTER), "vec4 gl_Position"),
    group(Output, MediumInEs100, Needs::NONE.in_stages(BEFORE_RASTER), "float gl_PointSize"),
    group(Input, MediumInEs100, Needs::NONE.in_stages(&[Fragment]), "vec4 gl_FragCoord; bool gl_FrontFacing"),
    group(Input, Medium, Needs::NONE.in_stages(&[Fragment]), "vec2 gl_PointCoord"),
    group(Output, Medium, Needs::NONE.in_stages(&[Fragment]).until_es_300(), "vec4 gl_FragColor; vec4[] gl_FragData"),
    group(Output, High, Needs::since(110, 300).in_stages(&[Fragment]), "float gl_FragDepth"),
    group(Output, High, Needs::extension("GL_EXT_frag_depth").in_stages(&[Fragment]), "float gl_FragDepthEXT"),
    group(Output, Medium, Needs::extension("GL_EXT_blend_func_extended").in_stages(&[Fragment]),
        "vec4 gl_SecondaryFragColorEXT; vec4[] gl_SecondaryFragDataEXT"),
    group(Input, High, Needs::since(130, 300).or("GL_EXT_gpu_shader4").in_stages(&[Vertex]).outside_vulkan(),
        "int gl_VertexID"),
    group(Input, High, Needs::since(140, 300).or("GL_EXT_gpu_shader4 GL_ARB_draw_instanced").in_stages(&[Vertex])
        .outside_vulkan(),
        "int gl_InstanceID"),
    group(Input, High, Needs::extension("GL_ARB_draw_instanced").in_stages(&[Vertex]), "int gl_InstanceIDARB"),
    group(Input, High, Needs::since(140, 310).in_stages(&[Vertex]).in_vulkan(), "int gl_VertexIndex gl_InstanceIndex"),
    group(Input, High, Needs::desktop(460).in_stages(&[Vertex]), "int gl_BaseVertex gl_BaseInstance"),
    group(Input, High, Needs::desktop(460).or("GL_ANGLE_multi_draw").in_stages(&[Vertex, Task, Mesh]),
        "int gl_DrawID"),
    group(Input, High, Needs::extension("GL_ARB_shader_draw_parameters"),
        "int gl_BaseVertexARB gl_BaseInstanceARB gl_DrawIDARB"),
    group(Output, High, Needs::desktop(130).or("GL_EXT_clip_cull_distance GL_ANGLE_clip_cull_distance GL_ARB_cull_distance")
        .in_stages(BEFORE_RASTER),
        "float[] gl_ClipDistance gl_CullDistance"),
    group(Input, High, Needs::desktop(130).or("GL_EXT_clip_cull_distance GL_ANGLE_clip_cull_distance GL_ARB_cull_distance")
        .in_stages(&[Fragment]),
        "float[] gl_ClipDistance gl_CullDistance"),
    group(Input, High, Needs::NONE.in_stages(&[TessellationControl, TessellationEvaluation, Geometry]),
        "gl_PerVertex[] gl_in"),
    group(Output, High, Needs::NONE.in_stages(&[TessellationControl]),
        "gl_PerVertex[] gl_out; float[4] gl_TessLevelOuter; float[2] gl_TessLevelInner"),
    group(Input, High, Needs::NONE.in_stages(&[TessellationEvaluation]),
        "vec3 gl_TessCoord; float[4] gl_TessLevelOuter; float[2] gl_TessLevelInner"),
    group(Input, High, Needs::NONE.in_stages(&[TessellationControl, TessellationEvaluation]),
        "int gl_PatchVerticesIn gl_PrimitiveID"),
    group(Input, High, Needs::NONE.in_stages(&[TessellationControl, Geometry]), "int gl_InvocationID"),
    group(Input, High, Needs::NONE.in_stages(&[Geometry]), "int gl_PrimitiveIDIn"),
    group(Output, High, Needs::NONE.in_stages(&[Geometry]), "int gl_PrimitiveID gl_Layer gl_ViewportIndex"),
    group(Output, High, Needs::extension("GL_ARB_shader_viewport_layer_array GL_NV_viewport_array2 GL_AMD_vertex_shader")
        .in_stages(&[Vertex, TessellationEvaluation]),
        "int gl_Layer gl_ViewportIndex"),
    group(Input, High, Needs::since(150, 320).or("GL_EXT_geometry_shader GL_OES_geometry_shader GL_EXT_gpu_shader4")
        .in_stages(&[Fragment]),
        "int gl_PrimitiveID gl_Layer gl_ViewportIndex"),
    group(Input, Low, Needs::since(400, 320).or("GL_ARB_sample_shading GL_OES_sample_variables GL_ARB_gpu_shader5")
        .in_stages(&[Fragment]),
        "int gl_SampleID"),
    group(Uniform, Low, Needs::since(400, 320).or("GL_ARB_sample_shading GL_OES_sample_variables GL_ARB_gpu_shader5"),
        "int gl_NumSamples"),
    group(Input, Medium, Needs::since(400, 320).or("GL_ARB_sample_shading GL_OES_sample_variables GL_ARB_gpu_shader5")
        .in_stages(&[Fragment]),
        "vec2 gl_SamplePosition"),
    group(Input, High, Needs::since(400, 320).or("GL_ARB_sample_shading GL_OES_sample_variables GL_ARB_gpu_shader5")
        .in_stages(&[Fragment]),
        "int[] gl_SampleMaskIn"),
    group(Output, High, Needs::since(400, 320).or("GL_ARB_sample_shading GL_OES_sample_variables GL_ARB_gpu_shader5")
        .in_stages(&[Fragment]),
        "int[] gl_SampleMask"),
    group(Volatile, High, Needs::since(450, 310).or("GL_ARB_ES3_1_compatibility").in_stages(&[Fragment]),
        "bool gl_HelperInvocation"),
    group(Output, High, Needs::extension("GL_ARB_shader_stencil_export").in_stages(&[Fragment]),
        "int gl_FragStencilRefARB"),
    group(Input, High, Needs::NONE.in_stages(WORKGROUPS),
        "uvec3 gl_NumWorkGroups gl_WorkGroupID gl_LocalInvocationID gl_GlobalInvocationID; uint \
         gl_LocalInvocationIndex"),
    group(Constant, High, Needs::NONE.in_stages(WORKGROUPS), "uvec3 gl_WorkGroupSize"),
    group(Input, High, Needs::extension("GL_ARB_compute_variable_group_size").in_stages(&[Compute]),
        "uvec3 gl_LocalGroupSizeARB"),
    group(Input, High, Needs::extension("GL_EXT_fragment_shading_rate").in_stages(&[Fragment]),
        "int gl_ShadingRateEXT"),
    group(Output, High, Needs::extension("GL_EXT_fragment_shading_rate").in_stages(&[Vertex, Geometry]),
        "int gl_PrimitiveShadingRateEXT"),
    group(Constant, High, Needs::extension("GL_EXT_fragment_shading_rate"),
        "int gl_ShadingRateFlag2VerticalPixelsEXT gl_ShadingRateFlag4VerticalPixelsEXT \
         gl_ShadingRateFlag2HorizontalPixelsEXT gl_ShadingRateFlag4HorizontalPixelsEXT"),
    group(Input, High, Needs::extension("GL_EXT_fragment_invocation_density").in_stages(&[Fragment]),
        "ivec2 gl_FragSizeEXT; int gl_FragInvocationCountEXT"),
    group(Input, High, Needs::extension("GL_NV_shading_rate_image").in_stages(&[Fragment]),
        "ivec2 gl_FragmentSizeNV; int gl_InvocationsPerPixelNV"),
    group(Input, High, Needs::extension("GL_NV_conservative_raster_underestimation").in_stages(&[Fragment]),
        "bool gl_FragFullyCoveredNV"),
    group(Input, High, Needs::extension("GL_EXT_ray_cull_mask"), "uint gl_CullMaskEXT"),
    group(Constant, High, Needs::extension("GL_EXT_opacity_micromap"),
        "uint gl_RayFlagsForceOpacityMicromap2StateEXT"),
    group(Input, High, Needs::extension("GL_OVR_multiview"), "uint gl_ViewID_OVR"),
    group(Input, High, Needs::extension("GL_EXT_multiview GL_EXT_device_group"), "int gl_ViewIndex gl_DeviceIndex"),
    group(Input, Medium, SUBGROUP.in_stages(NOT_RAYS),
        "uint gl_SubgroupSize gl_SubgroupInvocationID"),
    group(Input, High, SUBGROUP.in_stages(NOT_RAYS),
        "uint gl_NumSubgroups gl_SubgroupID; uvec4 gl_SubgroupEqMask gl_SubgroupGeMask gl_SubgroupGtMask \
         gl_SubgroupLeMask gl_SubgroupLtMask"),
    group(Input, High, Needs::extension("GL_ARB_shader_ballot").in_stages(NOT_RAYS),
        "uint gl_SubGroupSizeARB gl_SubGroupInvocationARB; uint64_t gl_SubGroupEqMaskARB gl_SubGroupGeMaskARB \
         gl_SubGroupGtMaskARB gl_SubGroupLeMaskARB gl_SubGroupLtMaskARB"),
    group(Input, High, Needs::extension("GL_EXT_fragment_shader_barycentric GL_NV_fragment_shader_barycentric")
        .in_stages(&[Fragment]),
        "vec3 gl_BaryCoordEXT gl_BaryCoordNoPerspEXT gl_BaryCoordNV gl_BaryCoordNoPerspNV"),
    group(Output, High, Needs::extension("GL_EXT_mesh_shader").in_stages(&[Mesh]),
        "gl_MeshPerVertexEXT[] gl_MeshVerticesEXT; gl_MeshPerPrimitiveEXT[] gl_MeshPrimitivesEXT; uint[] \
         gl_PrimitivePointIndicesEXT; uvec2[] gl_PrimitiveLineIndicesEXT; uvec3[] gl_PrimitiveTriangleIndicesEXT"),
    group(Input, High, Needs::extension("GL_EXT_ray_tracing GL_NV_ray_tracing"),
        "uvec3 gl_LaunchIDEXT gl_LaunchSizeEXT gl_LaunchIDNV gl_LaunchSizeNV; vec3 gl_WorldRayOriginEXT \
         gl_WorldRayDirectionEXT gl_ObjectRayOriginEXT gl_ObjectRayDirectionEXT gl_WorldRayOriginNV \
         gl_WorldRayDirectionNV gl_ObjectRayOriginNV gl_ObjectRayDirectionNV; float gl_RayTminEXT gl_RayTminNV; \
         uint gl_IncomingRayFlagsEXT gl_IncomingRayFlagsNV gl_HitKindEXT gl_HitKindNV; int \
         gl_InstanceCustomIndexEXT gl_InstanceCustomIndexNV gl_GeometryIndexEXT; mat4x3 gl_ObjectToWorldEXT \
         gl_WorldToObjectEXT gl_ObjectToWorldNV gl_WorldToObjectNV; mat3x4 gl_ObjectToWorld3x4EXT \
         gl_WorldToObject3x4EXT"),
    group(Input, High, Needs::extension("GL_EXT_ray_tracing GL_NV_ray_tracing")
        .in_stages(&[Intersection, AnyHit, ClosestHit]),
        "int gl_PrimitiveID gl_InstanceID"),
    group(Volatile, High, Needs::extension("GL_EXT_ray_tracing GL_NV_ray_tracing"),
        "float gl_RayTmaxEXT gl_RayTmaxNV gl_HitTEXT gl_HitTNV"),
    group(Constant, High, Needs::extension("GL_EXT_ray_"),
        "uint gl_RayFlagsNoneEXT gl_RayFlagsOpaqueEXT gl_RayFlagsNoOpaqueEXT gl_RayFlagsTerminateOnFirstHitEXT \
         gl_RayFlagsSkipClosestHitShaderEXT gl_RayFlagsCullBackFacingTrianglesEXT \
         gl_RayFlagsCullFrontFacingTrianglesEXT gl_RayFlagsCullOpaqueEXT gl_RayFlagsCullNoOpaqueEXT \
         gl_RayFlagsSkipTrianglesEXT gl_RayFlagsSkipAABBEXT gl_HitKindFrontFacingTriangleEXT \
         gl_HitKindBackFacingTriangleEXT gl_RayQueryCommittedIntersectionNoneEXT \
         gl_RayQueryCommittedIntersectionTriangleEXT gl_RayQueryCommittedIntersectionGeneratedEXT \
         gl_RayQueryCandidateIntersectionTriangleEXT gl_RayQueryCandidateIntersectionAABBEXT"),
    group(Constant, High, Needs::extension("GL_KHR_memory_scope_semantics"),
        "int gl_ScopeDevice gl_ScopeWorkgroup gl_ScopeSubgroup gl_ScopeInvocation gl_ScopeQueueFamily \
         gl_SemanticsRelaxed gl_SemanticsAcquire gl_SemanticsRelease gl_SemanticsAcquireRelease \
         gl_SemanticsMakeAvailable gl_SemanticsMakeVisible gl_SemanticsVolatile gl_StorageSemanticsNone \
         gl_StorageSemanticsBuffer gl_StorageSemanticsShared gl_StorageSemanticsImage gl_StorageSemanticsOutput"),
    group(Uniform, High, Needs::NONE, "gl_DepthRangeParameters gl_DepthRange"),
    group(Constant, Medium, Needs::NONE,
        "int gl_MaxVertexAttribs gl_MaxVertexUniformVectors gl_MaxVaryingVectors gl_MaxVertexTextureImageUnits \
         gl_MaxCombinedTextureImageUnits gl_MaxTextureImageUnits gl_MaxFragmentUniformVectors gl_MaxDrawBuffers"),
    group(Constant, Medium, Needs::since(110, 300),
        "int gl_MinProgramTexelOffset gl_MaxProgramTexelOffset gl_MaxVertexOutputVectors gl_MaxFragmentInputVectors \
         gl_MaxClipDistances gl_MaxCullDistances gl_MaxCombinedClipAndCullDistances gl_MaxVaryingFloats \
         gl_MaxVaryingComponents gl_MaxVertexUniformComponents gl_MaxFragmentUniformComponents \
         gl_MaxVertexOutputComponents gl_MaxFragmentInputComponents gl_MaxGeometryInputComponents \
         gl_MaxGeometryOutputComponents gl_MaxGeometryOutputVertices gl_MaxGeometryTotalOutputComponents \
         gl_MaxGeometryUniformComponents gl_MaxGeometryTextureImageUnits gl_MaxGeometryVaryingComponents \
         gl_MaxTessControlInputComponents gl_MaxTessControlOutputComponents gl_MaxTessControlTextureImageUnits \
         gl_MaxTessControlUniformComponents gl_MaxTessControlTotalOutputComponents \
         gl_MaxTessEvaluationInputComponents gl_MaxTessEvaluationOutputComponents \
         gl_MaxTessEvaluationTextureImageUnits gl_MaxTessEvaluationUniformComponents gl_MaxTessPatchComponents \
         gl_MaxPatchVertices gl_MaxTessGenLevel gl_MaxViewports gl_MaxSamples gl_MaxImageUnits gl_MaxImageSamples \
         gl_MaxCombinedImageUnitsAndFragmentOutputs gl_MaxCombinedShaderOutputResources gl_MaxAtomicCounterBindings \
         gl_MaxAtomicCounterBufferSize gl_MaxComputeUniformComponents gl_MaxComputeTextureImageUnits \
         gl_MaxTransformFeedbackBuffers gl_MaxTransformFeedbackInterleavedComponents gl_MaxVertexImageUniforms \
         gl_MaxTessControlImageUniforms gl_MaxTessEvaluationImageUniforms gl_MaxGeometryImageUniforms \
         gl_MaxFragmentImageUniforms gl_MaxComputeImageUniforms gl_MaxCombinedImageUniforms \
         gl_MaxVertexAtomicCounters gl_MaxTessControlAtomicCounters gl_MaxTessEvaluationAtomicCounters \
         gl_MaxGeometryAtomicCounters gl_MaxFragmentAtomicCounters gl_MaxComputeAtomicCounters \
         gl_MaxCombinedAtomicCounters gl_MaxVertexAtomicCounterBuffers gl_MaxTessControlAtomicCounterBuffers \
         gl_MaxTessEvaluationAtomicCounterBuffers gl_MaxGeometryAtomicCounterBuffers \
         gl_MaxFragmentAtomicCounterBuffers gl_MaxComputeAtomicCounterBuffers gl_MaxCombinedAtomicCounterBuffers"),
    group(Constant, High, Needs::since(430, 310).or("GL_ARB_compute_shader"),
        "ivec3 gl_MaxComputeWorkGroupCount gl_MaxComputeWorkGroupSize"),
    group(Constant, High, Needs::desktop(110),
        "int gl_MaxLights gl_MaxClipPlanes gl_MaxTextureUnits gl_MaxTextureCoords"),
    group(Input, High, Needs::desktop(110).in_stages(&[Vertex]),
        "vec4 gl_Vertex gl_Color gl_SecondaryColor gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 \
         gl_MultiTexCoord3 gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 gl_MultiTexCoord7; vec3 gl_Normal; \
         float gl_FogCoord"),
    group(Output, High, Needs::desktop(110).in_stages(BEFORE_RASTER),
        "vec4 gl_ClipVertex gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor; vec4[] \
         gl_TexCoord; float gl_FogFragCoord"),
    group(Input, High, Needs::desktop(110).in_stages(&[Fragment]),
        "vec4 gl_Color gl_SecondaryColor; vec4[] gl_TexCoord; float gl_FogFragCoord"),
    group(Uniform, High, Needs::desktop(110),
        "mat4 gl_ModelViewMatrix gl_ModelViewMatrixInverse gl_ModelViewMatrixTranspose \
         gl_ModelViewMatrixInverseTranspose gl_ProjectionMatrix gl_ProjectionMatrixInverse \
         gl_ProjectionMatrixTranspose gl_ProjectionMatrixInverseTranspose gl_ModelViewProjectionMatrix \
         gl_ModelViewProjectionMatrixInverse gl_ModelViewProjectionMatrixTranspose \
         gl_ModelViewProjectionMatrixInverseTranspose; mat4[] gl_TextureMatrix gl_TextureMatrixInverse \
         gl_TextureMatrixTranspose gl_TextureMatrixInverseTranspose; mat3 gl_NormalMatrix; float gl_NormalScale; \
         vec4[] gl_ClipPlane gl_TextureEnvColor gl_EyePlaneS gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ gl_ObjectPlaneS \
         gl_ObjectPlaneT gl_ObjectPlaneR gl_ObjectPlaneQ; gl_PointParameters gl_Point; gl_MaterialParameters \
         gl_FrontMaterial gl_BackMaterial; gl_LightSourceParameters[] gl_LightSource; gl_LightModelParameters \
         gl_LightModel; gl_LightModelProducts gl_FrontLightModelProduct gl_BackLightModelProduct; \
         gl_LightProducts[] gl_FrontLightProduct gl_BackLightProduct; gl_FogParameters gl_Fog"),
];

#[rustfmt::skip]
pub static STRUCTS: &[(&str, &str)] = &[
    ("gl_DepthRangeParameters", "float near far diff"),
    ("gl_PerVertex",
        "vec4 gl_Position; float gl_PointSize; float[] gl_ClipDistance gl_CullDistance; vec4 gl_ClipVertex \
         gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor; vec4[] gl_TexCoord; float \
         gl_FogFragCoord"),
    ("gl_MeshPerVertexEXT", "vec4 gl_Position; float gl_PointSize; float[] gl_ClipDistance gl_CullDistance"),
    ("gl_MeshPerPrimitiveEXT",
        "int gl_PrimitiveID gl_Layer gl_ViewportIndex gl_PrimitiveShadingRateEXT; bool gl_CullPrimitiveEXT"),
    ("gl_PointParameters",
        "float size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation distanceLinearAttenuation \
         distanceQuadraticAttenuation"),
    ("gl_MaterialParameters", "vec4 emission ambient diffuse specular; float shininess"),
    ("gl_LightSourceParameters",
        "vec4 ambient diffuse specular position halfVector; vec3 spotDirection; float spotExponent spotCutoff \
         spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation"),
    ("gl_LightModelParameters", "vec4 ambient"),
    ("gl_LightModelProducts", "vec4 sceneColor"),
    ("gl_LightProducts", "vec4 ambient diffuse specular"),
    ("gl_FogParameters", "vec4 color; float density start end scale"),
];

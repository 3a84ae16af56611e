//! three.js, as its `WebGLProgram` completes a `ShaderMaterial`.

use super::profile::Profile;
use super::scan::{Source, top_level_names, words};
use super::supply::{Supply, Unit};
use crate::{Stage, Target};

pub(super) const PROFILE: Profile = Profile {
    name: "three",
    summary: "A ShaderMaterial of three.js",
    supplies: |unit| vec![material(unit)],
    respell: restore_frag_color,
    ..Profile::PLAIN
};

/// The renderer and the material choose it.
pub(super) const PRECISION: &str = "#ifdef HIGH_PRECISION
precision highp float; precision highp int; precision highp sampler2D; precision highp samplerCube;
precision highp sampler3D; precision highp sampler2DArray; precision highp sampler2DShadow;
precision highp samplerCubeShadow; precision highp sampler2DArrayShadow;
precision highp isampler2D; precision highp isampler3D; precision highp isamplerCube; precision highp isampler2DArray;
precision highp usampler2D; precision highp usampler3D; precision highp usamplerCube; precision highp usampler2DArray;
#else
precision mediump float; precision mediump int; precision mediump sampler2D; precision mediump samplerCube;
precision mediump sampler3D; precision mediump sampler2DArray; precision mediump sampler2DShadow;
precision mediump samplerCubeShadow; precision mediump sampler2DArrayShadow;
precision mediump isampler2D; precision mediump isampler3D; precision mediump isamplerCube;
precision mediump isampler2DArray; precision mediump usampler2D; precision mediump usampler3D;
precision mediump usamplerCube; precision mediump usampler2DArray;
#endif
";

const BOTH_STAGES: &str = "
    uniform mat4 viewMatrix;
    uniform vec3 cameraPosition;
    uniform bool isOrthographic;";

const VERTEX: &str = "
    uniform mat4 modelMatrix;
    uniform mat4 modelViewMatrix;
    uniform mat4 projectionMatrix;
    uniform mat3 normalMatrix;
    attribute vec3 position;
    attribute vec3 normal;
    attribute vec2 uv;";

/// They exist where the material or the mesh asks for them, and a source may declare them where it does not.
const OPTIONAL_VERTEX: &str = "
    attribute mat4 instanceMatrix;
    attribute vec3 instanceColor;
    uniform sampler2D morphTexture;
    attribute vec2 uv1;
    attribute vec2 uv2;
    attribute vec2 uv3;
    attribute vec4 tangent;
    attribute vec4 skinIndex;
    attribute vec4 skinWeight;";

/// A `vec3` or a `vec4`.
const UNTYPED_VERTEX: &str = "color";

const FRAGMENT: &str = "
    uniform float toneMappingExposure;
    float luminance(vec3 rgb);
    vec4 linearToOutputTexel(vec4 value);
    vec4 LinearTransferOETF(vec4 value);
    vec4 sRGBTransferEOTF(vec4 value);
    vec4 sRGBTransferOETF(vec4 value);
    vec3 toneMapping(vec3 color);
    vec3 LinearToneMapping(vec3 color);
    vec3 ReinhardToneMapping(vec3 color);
    vec3 CineonToneMapping(vec3 color);
    vec3 ACESFilmicToneMapping(vec3 color);
    vec3 AgXToneMapping(vec3 color);
    vec3 NeutralToneMapping(vec3 color);
    vec3 CustomToneMapping(vec3 color);";

const UNTYPED_FRAGMENT: &str = "#define saturate(a) clamp(a,0.,1.)";

/// GLSL ES 1.00's words for those of 3.00.
const VERTEX_WORDS: &str = "#define attribute in\n#define texture2D texture\n";
const FRAGMENT_WORDS: &str = "
    #define gl_FragDepthEXT gl_FragDepth
    #define texture2D texture
    #define textureCube texture
    #define texture2DProj textureProj
    #define texture2DLodEXT textureLod
    #define texture2DProjLodEXT textureProjLod
    #define textureCubeLodEXT textureLod
    #define texture2DGradEXT textureGrad
    #define texture2DProjGradEXT textureProjGrad
    #define textureCubeGradEXT textureGrad";

const FRAG_COLOR: &str = "pc_fragColor";

/// Numbers that it writes into the text, or defines.
const NUMBERS: &str = "NUM_DIR_* NUM_SPOT_* NUM_RECT_AREA_* NUM_POINT_* NUM_HEMI_* NUM_SUN_* NUM_LIGHT_* \
    NUM_CLIPPING_PLANES UNION_CLIPPING_PLANES UNROLLED_LOOP_INDEX MORPHTARGETS_* DEPTH_PACKING";
const SWITCHES: &str = "USE_* ENVMAP_* SHADOWMAP_TYPE_* SHADER_TYPE SHADER_NAME HIGH_PRECISION MEDIUM_PRECISION \
    LOW_PRECISION TONE_MAPPING DOUBLE_SIDED FLIP_SIDED FLAT_SHADED FOG_EXP2 OPAQUE DITHERING PREMULTIPLIED_ALPHA \
    ALPHA_TO_COVERAGE DECODE_VIDEO_TEXTURE* HAS_NORMAL";

fn material(unit: &Unit) -> Supply {
    let stage = stage_of(unit);
    let is_open = unit.has_directive("include") && unit.source.options.include_dirs.is_empty();
    let is_closed = unit.source.options.closed && !is_open;
    // A `RawShaderMaterial` gets no macros and may be ES 1.00, so a source that could be one keeps its words.
    // So does a chunk, which may go into either stage.
    let is_vertex = stage == Some(Stage::Vertex);
    let is_raw = unit.has_directive("version") || unit.repeats(BOTH_STAGES) || is_vertex && unit.repeats(VERTEX);
    let may_be_raw = is_raw || unit.mentions("precision") || unit.has_directive("include") || !unit.declares("main");
    let mut supply = Supply { target: Some(Target::WebGl), is_open, ..Supply::default() };
    if let Some(stage) = stage.filter(|_| !may_be_raw || is_closed && !is_raw) {
        supply = es_300(supply, unit, stage);
        supply.declarations += if stage == Stage::Vertex { "#define varying out\n" } else { "#define varying in\n" };
    }
    prefix(supply, unit, stage)
}

pub(super) fn stage_of(unit: &Unit) -> Option<Stage> {
    let mentions = |names: &[&str]| names.iter().any(|name| unit.mentions(name));
    let is_vertex = mentions(&["gl_Position", "mainSupport"]);
    let is_fragment = mentions(&["gl_FragColor", "gl_FragCoord", FRAG_COLOR, "discard", "mainImage", "mainUv"]);
    unit.stage.or((is_vertex != is_fragment).then_some(if is_vertex { Stage::Vertex } else { Stage::Fragment }))
}

/// The version, and every word of ES 1.00 but `varying`.
pub(super) fn es_300(mut supply: Supply, unit: &Unit, stage: Stage) -> Supply {
    supply.version = Some("300 es");
    if unit.source.options.closed {
        supply.declarations += PRECISION;
        supply.untyped += "#define HIGH_PRECISION\n";
    }
    if stage == Stage::Vertex {
        supply.declarations += VERTEX_WORDS;
        return supply;
    }
    if is_frag_color_supplied(unit.code) {
        supply.declarations += &format!("layout(location = 0) out highp vec4 {FRAG_COLOR};\n");
        supply.declarations += &format!("#define gl_FragColor {FRAG_COLOR}\n");
    }
    supply.declare(unit, FRAGMENT_WORDS)
}

/// The names that it declares for a stage.
pub(super) fn prefix(supply: Supply, unit: &Unit, stage: Option<Stage>) -> Supply {
    let supply = supply.declare(unit, BOTH_STAGES).may_define(unit, NUMBERS);
    let supply = if unit.source.options.closed { supply.may_define(unit, SWITCHES) } else { supply };
    match stage {
        Some(Stage::Vertex) => {
            supply.declare(unit, VERTEX).declare(unit, OPTIONAL_VERTEX).declare_untyped(unit, UNTYPED_VERTEX)
        }
        Some(_) if unit.declares("saturate") => supply.declare(unit, FRAGMENT),
        Some(_) => supply.declare(unit, FRAGMENT).declare_untyped(unit, UNTYPED_FRAGMENT),
        None => supply,
    }
}

/// A material that asks for GLSL 3 declares its own outputs.
fn is_frag_color_supplied(code: &str) -> bool {
    let (names, declared) = (["gl_FragColor", FRAG_COLOR], top_level_names(code));
    words(code).any(|word| names.contains(&word)) && !names.iter().any(|name| declared.contains(name))
}

/// Apps and addons search for `gl_FragColor`, and it is no longer.
pub(super) fn restore_frag_color(source: &Source, code: String) -> String {
    if source.code().contains(FRAG_COLOR) { code } else { code.replace(FRAG_COLOR, "gl_FragColor") }
}

//! The effects of the `postprocessing` library, which its `EffectPass` joins into one three.js material.

use super::profile::Profile;
use super::supply::{Company, Supply, Unit};
use super::three;
use crate::{Stage, Target};

pub(super) const PROFILE: Profile = Profile {
    name: "postprocessing",
    summary: "An Effect of the postprocessing library for three.js",
    supplies: |unit| vec![effect(unit)],
    respell: three::restore_frag_color,
    ..Profile::PLAIN
};

const BOTH_STAGES: &str = "
    uniform vec2 resolution;
    uniform vec2 texelSize;
    uniform float cameraNear;
    uniform float cameraFar;
    uniform float aspect;
    uniform float time;
    varying vec2 vUv;";

/// Its own, and those of three.js's chunks `common` and `packing`.
const FRAGMENT: &str = "
    vec4 sRGBToLinear(vec4 value);
    float readDepth(vec2 uv);
    float getViewZ(float depth);
    vec3 RGBToHCV(vec3 rgb);
    vec3 RGBToHSL(vec3 rgb);
    vec3 HueToRGB(float hue);
    vec3 HSLToRGB(vec3 hsl);
    float pow2(float x);
    vec3 pow2(vec3 x);
    float pow3(float x);
    float pow4(float x);
    float max3(vec3 v);
    float average(vec3 v);
    highp float rand(vec2 uv);
    float precisionSafeLength(vec3 v);
    vec3 transformDirection(vec3 direction, mat4 matrix);
    bool isPerspectiveMatrix(mat4 matrix);
    vec2 equirectUv(vec3 direction);
    vec3 packNormalToRGB(vec3 normal);
    vec3 unpackRGBToNormal(vec3 rgb);
    vec4 packDepthToRGBA(float depth);
    vec3 packDepthToRGB(float depth);
    vec2 packDepthToRG(float depth);
    float unpackRGBAToDepth(vec4 v);
    float unpackRGBToDepth(vec3 v);
    float unpackRGToDepth(vec2 v);
    vec4 pack2HalfToRGBA(vec2 v);
    vec2 unpackRGBATo2Half(vec4 v);
    float viewZToOrthographicDepth(float z, float near, float far);
    float orthographicDepthToViewZ(float depth, float near, float far);
    float viewZToPerspectiveDepth(float z, float near, float far);
    float perspectiveDepthToViewZ(float depth, float near, float far);
    vec3 dithering(vec3 color);";

/// Their precision depends on the frame buffer.
const BUFFERS: &str = "
    uniform sampler2D inputBuffer;
    uniform sampler2D depthBuffer;";

const MACROS: &str = "
    #define packFloatToRGBA(v) packDepthToRGBA(v)
    #define unpackRGBAToFloat(v) unpackRGBAToDepth(v)
    #define whiteComplement(a) (1.-saturate(a))";

const NUMBERS: &str = "PI PI2 PI_HALF RECIPROCAL_PI RECIPROCAL_PI2 EPSILON";
const SWITCHES: &str = "PERSPECTIVE_CAMERA FRAMEBUFFER_PRECISION_HIGH ENCODE_OUTPUT LOG_DEPTH";

fn effect(unit: &Unit) -> Supply {
    let (stage, is_closed) = (three::stage_of(unit), unit.source.options.closed);
    let mut supply = Supply {
        target: Some(Target::WebGl),
        entries: &["mainImage", "mainUv", "mainSupport"],
        names: &["uv", "depth"],
        company: Company::Joined,
        is_open: unit.has_directive("include"),
        ..Supply::default()
    };
    // It finds an effect's varyings by that word, which therefore is not expanded.
    if let Some(stage) = stage.filter(|_| is_closed) {
        supply = three::es_300(supply, unit, stage).may_define(unit, SWITCHES);
        supply.untyped += if stage == Stage::Vertex { "#define varying out\n" } else { "#define varying in\n" };
    }
    let supply = three::prefix(supply, unit, stage).declare(unit, BOTH_STAGES);
    if stage == Some(Stage::Vertex) {
        return supply;
    }
    supply
        .declare(unit, FRAGMENT)
        .declare_untyped(unit, BUFFERS)
        .declare_untyped(unit, MACROS)
        .may_define(unit, NUMBERS)
}

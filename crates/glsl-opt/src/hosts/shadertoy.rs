//! Shadertoy, and the programs that take its shaders.

use super::profile::Profile;
use super::scan::Source;
use super::supply::{Company, Supply, Unit};
use crate::Target;

pub(super) const PROFILE: Profile = Profile {
    name: "shadertoy",
    summary: "An image, buffer, cubemap or sound tab of Shadertoy",
    shows_signs,
    supplies,
    ..Profile::PLAIN
};

const UNIFORMS: &str = "
    uniform vec3 iResolution;
    uniform float iTime;
    uniform float iTimeDelta;
    uniform float iFrameRate;
    uniform int iFrame;
    uniform float iChannelTime[4];
    uniform vec3 iChannelResolution[4];
    uniform vec4 iMouse;
    uniform vec4 iDate;
    uniform float iSampleRate;";

/// A channel may also be a cube map or a volume.
const CHANNELS: &str = "
    uniform sampler2D iChannel0;
    uniform sampler2D iChannel1;
    uniform sampler2D iChannel2;
    uniform sampler2D iChannel3;";

const PRECISION: &str = "precision highp float; precision highp int; precision mediump sampler3D;\n";

fn shows_signs(source: &Source) -> bool {
    let has_entry = source.parameters_of("void", "mainImage").is_some_and(|list| list.split(',').count() == 2)
        || source.parameters_of("void", "mainCubemap").is_some()
        || source.parameters_of("vec2", "mainSound").is_some();
    has_entry && !source.has_main()
}

fn supplies(unit: &Unit) -> Vec<Supply> {
    let options = unit.source.options;
    if !unit.is_named && (unit.repeats(UNIFORMS) || unit.repeats(CHANNELS)) {
        return vec![Supply::default()];
    }
    let entries = &["mainImage", "mainVR", "mainCubemap", "mainSound"];
    let mut supply = Supply { entries, company: Company::Alone, ..Supply::default() }.declare(unit, UNIFORMS);
    // Other programs take these shaders with other versions, so a guess sets none unless the text cannot do without.
    let lacks_all = options.closed && options.prelude.is_none() && options.glsl_version.is_none();
    if unit.is_named || lacks_all && !supply.declarations.is_empty() && !unit.has_directive("version") {
        (supply.version, supply.target) = (Some("300 es"), Some(Target::WebGl));
        supply.declarations.insert_str(0, PRECISION);
    }
    let supply = supply.may_define(unit, "HW_PERFORMANCE");
    let mut supplies = vec![supply.clone().declare(unit, CHANNELS), supply.declare_untyped(unit, CHANNELS)];
    supplies.extend((!unit.is_named).then(Supply::default));
    supplies
}

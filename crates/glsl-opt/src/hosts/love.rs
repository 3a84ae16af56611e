//! LÖVE, which has words of its own for GLSL's, and finds the entry points by regular expressions.

use super::profile::{Meaning, Piece, Profile, Reading, Role};
use super::scan::{Source, first_word, words};
use super::supply::{Company, Supply, Unit};

pub(super) const PROFILE: Profile = Profile {
    name: "love",
    summary: "A shader of the LÖVE game framework",
    shows_signs,
    split,
    reads,
    finds,
    supplies,
    ..Profile::PLAIN
};

const LANGUAGE: &str = "#pragma language ";

const ENTRY_POINTS: [(&str, &str); 6] = [
    ("vec4", "effect"),
    ("void", "effect"),
    ("vec4", "position"),
    ("void", "vertexmain"),
    ("void", "pixelmain"),
    ("void", "computemain"),
];

const WORDS: &str = "
    #define extern uniform
    #define number float
    #define Image sampler2D
    #define ArrayImage sampler2DArray
    #define CubeImage samplerCube
    #define VolumeImage sampler3D
    #define DepthImage sampler2DShadow
    #define DepthArrayImage sampler2DArrayShadow
    #define DepthCubeImage samplerCubeShadow";

const DECLARATIONS: &str = "
    vec4 Texel(sampler2D s, vec2 c) { return texture2D(s, c); }
    vec4 Texel(sampler2D s, vec2 c, float bias);
    vec4 Texel(samplerCube s, vec3 c);
    vec4 Texel(sampler3D s, vec3 c);
    vec4 Texel(sampler2DArray s, vec3 c);
    uniform vec4 love_ScreenSize;";

const UNTYPED: &str = "TransformMatrix ProjectionMatrix TransformProjectionMatrix NormalMatrix ViewSpaceFromLocal \
    ClipSpaceFromView ClipSpaceFromLocal ViewNormalFromLocal VertexPosition VertexTexCoord VertexColor ConstantColor \
    VaryingTexCoord VaryingColor love_PixelCoord love_PixelColor love_Canvases love_InstanceID love_VertexID love_Position \
    MainTex \
    VideoTexel gammaCorrectColor unGammaCorrectColor gammaCorrectColorFast unGammaCorrectColorFast \
    gammaCorrectColorPrecise unGammaCorrectColorPrecise gammaToLinear linearToGamma gammaToLinearFast \
    linearToGammaFast gammaToLinearPrecise linearToGammaPrecise";

fn entry_points(source: &Source) -> impl Iterator<Item = (&'static str, &'static str)> {
    ENTRY_POINTS.into_iter().filter(|(result, name)| source.parameters_of(result, name).is_some())
}

/// An `effect` without a result writes to several canvases exactly if the text names them.
fn finds(source: &Source) -> Vec<String> {
    let canvases = source.code().contains("love_Canvases").then(|| "love_Canvases".into());
    entry_points(source).map(|(result, name)| format!("{result} {name}(")).chain(canvases).collect()
}

fn shows_signs(source: &Source) -> bool {
    let is_possible = ["extern", "effect", "Texel(", LANGUAGE, "vec4 position"].iter().any(|it| source.holds(it));
    let has_word = || words(source.code()).any(|word| matches!(word, "Image" | "Texel" | "number"));
    is_possible
        && (source.has_line(LANGUAGE)
            || source.has_line("extern ")
            || entry_points(source).next().is_some() && has_word() && !source.has_main())
}

/// LÖVE 11 looks for the language only at the very start, so no licence may come before it.
fn split(source: &Source) -> Option<Vec<Piece>> {
    let first = source.lines().find(|line| !line.text.trim().is_empty());
    let language =
        first.filter(|it| it.text.trim_start().starts_with(LANGUAGE) && source.comment_at(it.range.end).is_none());
    let code = Piece::code(language.as_ref().map_or(0, |line| line.next)..source.text.len(), Role::Unit, None);
    Some(language.iter().map(|line| Piece::Text(source.code_of(line).trim().into())).chain([code]).collect())
}

fn reads(source: &Source) -> Vec<Reading> {
    let readings = source.lines().filter_map(|line| {
        let language = first_word(source.code_of(&line).trim().strip_prefix(LANGUAGE)?).0;
        Some(Reading { range: line.range, text: format!("{LANGUAGE}{language}"), meaning: Meaning::Nothing })
    });
    readings.collect()
}

fn supplies(unit: &Unit) -> Vec<Supply> {
    // Games often join the strings of their shaders.
    let company = if unit.is_named { Company::Alone } else { Company::Joined };
    let entries = &["effect", "position", "vertexmain", "pixelmain", "computemain"];
    let supply = Supply { entries, company, is_open: true, ..Supply::default() };
    let supply = supply.declare_untyped(unit, &UNTYPED.replace(' ', "\n"));
    let typed = supply.clone().declare(unit, WORDS).declare(unit, DECLARATIONS);
    let mut supplies = vec![typed, supply.declare_untyped(unit, DECLARATIONS).declare(unit, WORDS)];
    supplies.extend((!unit.is_named).then(Supply::default));
    supplies
}

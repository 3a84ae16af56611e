//! Other languages that share an extension with some host's GLSL.

use super::scan::{Source, first_word, words};
use crate::{Error, ErrorKind};

/// Words of Slang that libretro's files, which borrow HLSL's types through macros, do not have.
const SLANG_WORDS: [&str; 8] =
    ["import", "implementing", "numthreads", "cbuffer", "ParameterBlock", "__generic", "StructuredBuffer", "SV_Target"];
const GLSL_WORDS: [&str; 7] = ["version", "pragma", "define", "layout", "vec2", "vec3", "vec4"];

pub(super) fn refuse(source: &Source) -> Result<(), Error> {
    let language = match first_word(source.first_code()) {
        ("Shader", rest) if rest.trim_start().starts_with('"') => "Unity's ShaderLab",
        _ if source.has_extension(&["slang"]) && is_slang(source) => "the Slang language",
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Shader, format!("{} is written in {language}, and is not GLSL", source.name)))
}

fn is_slang(source: &Source) -> bool {
    let has_any = |list: &[&str]| words(source.code()).any(|word| list.contains(&word));
    let looks_like_hlsl = || has_any(&["float2", "float3", "float4", "module", "public"]) && !has_any(&GLSL_WORDS);
    !source.first_code().starts_with("#version")
        && (source.code().contains("[shader(") || has_any(&SLANG_WORDS) || looks_like_hlsl())
}

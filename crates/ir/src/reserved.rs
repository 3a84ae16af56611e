//! Words that cannot be given out as names.

use crate::Type;

/// Whether some version or extension of GLSL, or WebGL, keeps `word` for itself. Built-in functions do not count.
pub fn is_reserved_word(word: &str) -> bool {
    is_keyword(word)
        || is_kept_for_the_future(word)
        || Type::from_name(word).is_some()
        || word.contains("__")
        || ["gl_", "GL_", "webgl_", "_webgl_"].iter().any(|prefix| word.starts_with(prefix))
}

#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(word,
        "attribute" | "break" | "buffer" | "case" | "centroid" | "coherent" | "const" | "continue" | "default"
        | "defined" | "demote" | "discard" | "do" | "else" | "false" | "flat" | "for" | "highp" | "if" | "in" | "inout"
        | "invariant" | "layout" | "lowp" | "mediump" | "noperspective" | "out" | "patch" | "precise" | "precision"
        | "readonly" | "restrict" | "return" | "sample" | "shared" | "smooth" | "struct" | "subroutine" | "switch"
        | "true" | "uniform" | "varying" | "volatile" | "while" | "writeonly" | "VULKAN"
        | "devicecoherent" | "nonprivate" | "queuefamilycoherent" | "shadercallcoherent" | "subgroupcoherent"
        | "workgroupcoherent" | "nonuniformEXT" | "terminateInvocation" | "ignoreIntersectionEXT" | "terminateRayEXT"
        | "callableDataEXT" | "callableDataInEXT" | "hitAttributeEXT" | "rayPayloadEXT" | "rayPayloadInEXT"
        | "callableDataNV" | "callableDataInNV" | "hitAttributeNV" | "rayPayloadNV" | "rayPayloadInNV"
        | "perprimitiveEXT" | "perprimitiveNV" | "pervertexEXT" | "pervertexNV" | "perviewNV" | "taskNV"
        | "taskPayloadSharedEXT"
    )
}

#[rustfmt::skip]
fn is_kept_for_the_future(word: &str) -> bool {
    matches!(word,
        "active" | "asm" | "cast" | "class" | "common" | "enum" | "extern" | "external" | "filter" | "fixed" | "fvec2"
        | "fvec3" | "fvec4" | "goto" | "half" | "hvec2" | "hvec3" | "hvec4" | "inline" | "input" | "interface" | "long"
        | "namespace" | "noinline" | "output" | "packed" | "partition" | "public" | "resource" | "row_major"
        | "sampler3DRect" | "short" | "sizeof" | "static" | "superp" | "template" | "this" | "typedef" | "union"
        | "unsigned" | "using" | "image1DShadow" | "image2DShadow" | "image1DArrayShadow" | "image2DArrayShadow"
    )
}

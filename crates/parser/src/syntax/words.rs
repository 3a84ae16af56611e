//! Which words are keywords. That depends on the version: `sample` and `buffer` are names in ES 1.00.

use glsl_opt_ir::{Precision, Since, Target, Termination, Type};

use super::terminal::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Name,
    Keyword(Shape),
    Type(Type),
    Qualifier,
    Precision(Precision),
    Termination(Termination),
    Bool(bool),
    /// No version gives it a meaning, and none lets it be a name.
    Reserved,
}

const EXTENSION: Since = Since::new(Since::NEVER, Since::NEVER);

#[rustfmt::skip]
fn keyword(text: &str) -> Option<(Word, Since)> {
    let always = |word| (word, Since::ALWAYS);
    Some(match text {
        "if" => always(Word::Keyword(Shape::If)),
        "else" => always(Word::Keyword(Shape::Else)),
        "for" => always(Word::Keyword(Shape::For)),
        "while" => always(Word::Keyword(Shape::While)),
        "do" => always(Word::Keyword(Shape::Do)),
        "break" => always(Word::Keyword(Shape::Break)),
        "continue" => always(Word::Keyword(Shape::Continue)),
        "return" => always(Word::Keyword(Shape::Return)),
        "struct" => always(Word::Keyword(Shape::Struct)),
        "switch" => always(Word::Keyword(Shape::Switch)),
        "default" => always(Word::Keyword(Shape::Default)),
        "case" => (Word::Keyword(Shape::Case), Since::new(130, 300)),
        "layout" => (Word::Keyword(Shape::Layout), Since::new(140, 300)),
        "precision" => (Word::Keyword(Shape::PrecisionStatement), Since::new(130, 100)),
        "true" | "false" => always(Word::Bool(text == "true")),
        "discard" => always(Word::Termination(Termination::Discard)),
        "demote" => (Word::Termination(Termination::Demote), EXTENSION),
        "terminateInvocation" => (Word::Termination(Termination::TerminateInvocation), EXTENSION),
        "ignoreIntersectionEXT" => (Word::Termination(Termination::IgnoreIntersection), EXTENSION),
        "terminateRayEXT" => (Word::Termination(Termination::TerminateRay), EXTENSION),
        "lowp" => (Word::Precision(Precision::LOW), Since::new(130, 100)),
        "mediump" => (Word::Precision(Precision::MEDIUM), Since::new(130, 100)),
        "highp" => (Word::Precision(Precision::HIGH), Since::new(130, 100)),
        "const" | "in" | "out" | "inout" | "uniform" | "attribute" | "varying" | "volatile" => always(Word::Qualifier),
        "invariant" => (Word::Qualifier, Since::new(120, 100)),
        "centroid" => (Word::Qualifier, Since::new(120, 300)),
        "flat" | "smooth" | "noperspective" => (Word::Qualifier, Since::new(130, 300)),
        "patch" | "sample" | "precise" | "subroutine" => (Word::Qualifier, Since::new(400, 320)),
        "coherent" | "restrict" | "readonly" | "writeonly" => (Word::Qualifier, Since::new(420, 310)),
        "buffer" | "shared" => (Word::Qualifier, Since::new(430, 310)),
        "devicecoherent" | "queuefamilycoherent" | "workgroupcoherent" | "subgroupcoherent" | "shadercallcoherent"
        | "nonprivate" | "nontemporal" | "nonuniformEXT" | "rayPayloadEXT" | "rayPayloadInEXT" | "hitAttributeEXT"
        | "callableDataEXT" | "callableDataInEXT" | "rayPayloadNV" | "rayPayloadInNV" | "hitAttributeNV"
        | "callableDataNV" | "callableDataInNV" | "hitObjectAttributeNV" | "perprimitiveEXT" | "perprimitiveNV"
        | "pervertexEXT" | "pervertexNV" | "perviewNV" | "taskNV" | "taskPayloadSharedEXT" | "tileImageEXT"
        | "__explicitInterpAMD" | "__pixel_localEXT" | "__pixel_local_inEXT" | "__pixel_local_outEXT"
            => (Word::Qualifier, EXTENSION),
        "asm" | "class" | "union" | "enum" | "typedef" | "template" | "this" | "goto" | "inline" | "noinline" | "public"
        | "static" | "extern" | "external" | "interface" | "long" | "short" | "half" | "fixed" | "unsigned" | "input"
        | "output" | "hvec2" | "hvec3" | "hvec4" | "fvec2" | "fvec3" | "fvec4" | "sizeof" | "cast" | "namespace"
        | "using" => always(Word::Reserved),
        _ => return None,
    })
}

/// What `text` is, and whether that holds in every possible version. If not, its place decides.
pub fn classify(text: &str, target: &Target) -> (Word, bool) {
    match keyword(text) {
        // A host may define `half` or `inline` as a macro.
        Some((Word::Reserved, _)) if !target.closed => (Word::Name, true),
        Some((word, since)) => (word, target.versions.all_have(since)),
        None => match Type::from_keyword(text, target) {
            Some(ty) => (Word::Type(ty), ty.requirement().guaranteed_by(target)),
            None => (Word::Name, true),
        },
    }
}

/// Whether some version has `text` as a keyword that is neither a type nor a value.
pub fn is_keyword(text: &str) -> bool {
    keyword(text).is_some_and(|(word, _)| !matches!(word, Word::Bool(_) | Word::Reserved))
}

/// The first versions that have the keyword `text` without an extension.
pub fn keyword_since(text: &str) -> Option<Since> {
    keyword(text).map(|(_, since)| since).filter(|&since| since != EXTENSION)
}

pub fn is_qualifier(text: &str) -> bool {
    matches!(keyword(text), Some((Word::Qualifier | Word::Precision(_), _)))
}

/// Whether no version lets `text` be a name.
pub fn is_never_a_name(text: &str) -> bool {
    keyword(text).is_some_and(|(word, since)| since == Since::ALWAYS && word != Word::Reserved)
}

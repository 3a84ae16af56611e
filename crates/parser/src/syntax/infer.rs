//! What the text says about itself: its stage, whether it is for Vulkan, and whether it is bare statements.

use glsl_opt_ir::{Api, Interner, Since, Stage, Symbol, Target};
use rustc_hash::FxHashSet;

use super::words::is_qualifier;
use crate::text::{Flags, Kind, Token};

/// Words that only one stage has, or that settle it once the stages above are ruled out.
const SIGNS: [(Stage, &[&str]); 10] = [
    (Stage::Task, &["EmitMeshTasksEXT", "gl_TaskCountNV"]),
    (Stage::Mesh, &["SetMeshOutputsEXT", "gl_MeshVerticesEXT", "gl_MeshVerticesNV"]),
    (Stage::Intersection, &["reportIntersectionEXT", "reportIntersectionNV"]),
    (Stage::AnyHit, &["ignoreIntersectionEXT", "terminateRayEXT"]),
    (Stage::Geometry, &["EmitVertex", "EmitStreamVertex", "gl_PrimitiveIDIn"]),
    (Stage::TessellationEvaluation, &["gl_TessCoord"]),
    (Stage::TessellationControl, &["gl_out"]),
    (Stage::Compute, &["gl_GlobalInvocationID", "gl_LocalInvocationID", "gl_WorkGroupID", "local_size_x"]),
    (
        Stage::Fragment,
        &[
            "gl_FragColor",
            "gl_FragCoord",
            "gl_FragData",
            "gl_FragDepth",
            "gl_FrontFacing",
            "gl_PointCoord",
            "discard",
            "mainImage",
        ],
    ),
    (
        Stage::Vertex,
        &["gl_VertexID", "gl_VertexIndex", "gl_InstanceID", "gl_InstanceIndex", "gl_Position", "attribute"],
    ),
];

/// Signs of stages that the words above do not tell apart from others.
const DOUBTS: [&str; 8] = [
    "gl_in",
    "gl_InvocationID",
    "gl_TessLevelOuter",
    "max_vertices",
    "taskPayloadSharedEXT",
    "taskNV",
    "gl_LaunchIDEXT",
    "hitAttributeEXT",
];

const VULKAN_SIGNS: [&str; 5] =
    ["push_constant", "gl_VertexIndex", "gl_InstanceIndex", "subpassInput", "input_attachment_index"];

pub fn complete_target(target: &mut Target, tokens: &[Token], names: &Interner) {
    let may_be_vulkan = target.api.is_none() && target.versions.all_have(Since::new(140, 310));
    if target.stage.is_some() && !may_be_vulkan {
        return;
    }
    // A source may serve several stages or APIs under kept conditions, so only the rest of it counts.
    let (mut used, mut depth, mut has_sign) = (FxHashSet::<Symbol>::default(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.kind == Kind::If) - i32::from(token.kind == Kind::Endif);
        if depth == 0 && token.kind == Kind::Name {
            used.insert(token.symbol);
            has_sign |= may_be_vulkan && starts_vulkan_phrase(&tokens[at..], names);
        }
    }
    let has_any = |words: &[&str]| words.iter().any(|word| names.get(word).is_some_and(|name| used.contains(&name)));
    if may_be_vulkan && (has_sign || has_any(&VULKAN_SIGNS)) {
        target.api = Some(Api::Vulkan);
    }
    let is_doubtful = |stage: &Stage| matches!(stage, Stage::Compute | Stage::Vertex) && has_any(&DOUBTS);
    let stage = SIGNS.iter().find(|(_, words)| has_any(words)).map(|sign| sign.0);
    target.stage = target.stage.or(stage.filter(|stage| !is_doubtful(stage)));
}

/// `layout(set = 0)`, or the declaration of a separate texture or sampler.
fn starts_vulkan_phrase(tokens: &[Token], names: &Interner) -> bool {
    match tokens[0].word(names) {
        "layout" => has_set_item(tokens, names),
        "sampler" | "samplerShadow" | "texture2D" | "texture2DArray" | "texture3D" | "textureCube" => {
            tokens.get(1).is_some_and(|next| next.kind == Kind::Name)
        }
        _ => false,
    }
}

fn has_set_item(layout: &[Token], names: &Interner) -> bool {
    let items = layout.windows(2).take(64).take_while(|two| two[1].kind != Kind::RightParen);
    items.into_iter().any(|two| two[0].word(names) == "set" && two[1].kind == Kind::Assign)
}

/// Whether some statement outside all braces cannot be a declaration, and none is a function or a uniform.
pub fn is_statements(tokens: &[Token], names: &Interner) -> bool {
    let (mut depth, mut has_statement) = (0, false);
    let (mut start, mut previous) = (None::<usize>, Kind::Semicolon);
    let mut before_groups = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        // The arms of a group may each close the same brace.
        match token.kind {
            Kind::If => before_groups.push((depth, start)),
            Kind::Elif | Kind::Else => (depth, start) = before_groups.last().copied().unwrap_or((depth, start)),
            Kind::Endif => _ = before_groups.pop(),
            _ => {}
        }
        if token.kind.is_kept() {
            has_statement |= depth == 0 && names[token.symbol].starts_with("#pragma unroll_loop_start");
            let is_statement = |head: &str| matches!(head, "if" | "else" | "for" | "while" | "switch");
            let mut head = "";
            // A region may open or close a body.
            for lexeme in super::extent::code_in(token, names) {
                if depth == 0 && matches!(previous, Kind::Semicolon | Kind::RightBrace) {
                    head = lexeme.text;
                }
                if depth == 0 && lexeme.kind == Kind::LeftBrace && previous == Kind::RightParen {
                    if !head.is_empty() && !is_statement(head) {
                        return false;
                    }
                    has_statement |= is_statement(head);
                }
                depth += i32::from(lexeme.kind.opens()) - i32::from(lexeme.kind.closes());
                previous = lexeme.kind;
            }
            continue;
        }
        if token.flags.contains(Flags::ALONE) {
            continue;
        }
        if depth == 0 {
            let first = *start.get_or_insert(at);
            let is_statement = starts_statement(&tokens[first..], names);
            let is_interface = matches!(token.word(names), "uniform" | "attribute" | "varying") && first == at;
            if is_interface || token.kind == Kind::LeftBrace && previous == Kind::RightParen && !is_statement {
                return false;
            }
            has_statement |= is_statement;
        }
        depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
        // No chunk closes the function that it is pasted into.
        if depth < 0 {
            return false;
        }
        let ends_block =
            token.kind == Kind::RightBrace && start.is_some_and(|first| starts_statement(&tokens[first..], names));
        if depth == 0 && (token.kind == Kind::Semicolon || ends_block) {
            start = None;
        }
        previous = token.kind;
    }
    has_statement
}

fn starts_statement(tokens: &[Token], names: &Interner) -> bool {
    let kind = |at: usize| tokens.get(at).map_or(Kind::End, |token| token.kind);
    match tokens[0].word(names) {
        "if" | "else" | "for" | "while" | "do" | "switch" | "return" | "discard" | "break" | "continue" => true,
        "" => {
            kind(0).is_sign()
                || matches!(
                    kind(0),
                    Kind::LeftBrace | Kind::LeftParen | Kind::Increment | Kind::Decrement | Kind::Number
                )
        }
        word if word == "layout" || word == "struct" || is_qualifier(word) && kind(1) != Kind::Assign => false,
        _ if kind(1) == Kind::LeftBracket => {
            let window = &tokens[..tokens.len().min(256)];
            crate::text::closing_bracket(window, 1).is_some_and(|close| kind(close + 1) != Kind::Name)
        }
        _ => {
            // `coopmat<` starts a type.
            let compares = kind(1).precedence().is_some() && !super::build::takes_parameters(tokens[0].word(names));
            kind(1).is_assignment()
                || compares
                || kind(1) == Kind::Question
                || matches!(kind(1), Kind::Dot | Kind::LeftParen | Kind::Increment | Kind::Decrement)
        }
    }
}

//! The Interactive Shader Format: a JSON comment that declares the inputs, and a fragment shader.
//!
//! The JavaScript player rewrites the `IMG_` calls by regular expressions. One release takes the text up to the first
//! `)` and splits it at commas; another takes it up to the last `)` of the line.

use std::ops::Range;

use glsl_opt_ir::sort;
use serde_json::Value;

use super::profile::{Meaning, Piece, Profile, Reading, Role};
use super::scan::{Source, first_word, is_word_character};
use super::supply::{Company, Supply, Unit};
use crate::Stage;

pub(super) const PROFILE: Profile = Profile {
    name: "isf",
    summary: "A shader in the Interactive Shader Format",
    shows_signs: |source| header(source).is_some() || source.holds("_vertShaderInit"),
    split,
    reads: uniforms,
    finds: tangled_calls,
    respell: end_lines_after_calls,
    supplies,
    ..Profile::PLAIN
};

const GLOBALS: &str = "
    uniform int PASSINDEX;
    uniform vec2 RENDERSIZE;
    uniform float TIME;
    uniform float TIMEDELTA;
    uniform vec4 DATE;
    uniform int FRAMEINDEX;
    varying vec2 isf_FragNormCoord;
    varying vec2 vv_FragNormCoord;
    void isf_vertShaderInit();
    void vv_vertShaderInit();
    void VVSAMPLER_2DBYNORM();
    void VVSAMPLER_2DBYPIXEL();";

const FUNCTIONS: &str = "
    vec4 IMG_NORM_PIXEL(sampler2D i, vec2 p) { return texture2D(i, p); }
    vec4 IMG_PIXEL(sampler2D i, vec2 p) { return texture2D(i, p / RENDERSIZE); }
    vec4 IMG_THIS_PIXEL(sampler2D i) { return texture2D(i, isf_FragNormCoord); }
    vec4 IMG_THIS_NORM_PIXEL(sampler2D i) { return texture2D(i, isf_FragNormCoord); }
    vec2 IMG_SIZE(sampler2D i);";

/// Nothing takes the place of a variable that such a call may write.
const UNKNOWN_FUNCTIONS: &str = "
    #define IMG_NORM_PIXEL(i, p) VVSAMPLER_2DBYNORM(i, p)
    #define IMG_PIXEL(i, p) VVSAMPLER_2DBYPIXEL(i, p)";

/// A statement with such a call stays as text.
const TEXT_MACROS: &str = "
    #define IMG_NORM_PIXEL(i, p) i p
    #define IMG_PIXEL(i, p) i p";

/// The first block comment, if it is JSON and no code precedes it.
fn header(source: &Source) -> Option<Range<usize>> {
    let code = source.text.len() - source.first_code().len();
    let start = source.text[..code].find("/*")?;
    let json = source.text[start + 2..].trim_start().strip_prefix('{')?.trim_start();
    json.starts_with(['"', '}']).then(|| source.comment_at(start).filter(|comment| comment.start == start))?
}

fn split(source: &Source) -> Option<Vec<Piece>> {
    let Some(header) = header(source) else { return (Profile::PLAIN.split)(source) };
    let code = Piece::code(header.end..source.text.len(), Role::Unit, Some(Stage::Fragment));
    Some(vec![Piece::Text(without_spaces(&source.text[header.clone()])), Piece::Skipped(0..header.start), code])
}

/// The JavaScript player takes each line that starts with this word for one `uniform type name;`.
fn uniforms(source: &Source) -> Vec<Reading> {
    let lines = source.lines().filter_map(|line| {
        let code =
            Some(source.code_of(&line).trim()).filter(|code| code.starts_with("uniform ") && code.ends_with(';'))?;
        let is_one = code.matches(';').count() == 1 && source.comment_at(line.range.start).is_none();
        is_one.then(|| Reading { range: line.range, text: code.into(), meaning: Meaning::Code { edited: None } })
    });
    lines.collect()
}

/// Players differ in what JSON they take, so it is not parsed and written anew.
fn without_spaces(json: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let is_needed = |&character: &char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_in_string || !character.is_ascii_whitespace()
    };
    json.chars().filter(is_needed).collect()
}

/// A declaration for each input, imported image and target of a pass.
fn inputs(json: &Value) -> String {
    let entries = |key: &str| json[key].as_array().into_iter().flatten();
    let inputs = entries("INPUTS").chain(entries("IMPORTED")).map(|it| (it["NAME"].as_str(), it["TYPE"].as_str()));
    let keys = ["IMPORTED", "PERSISTENT_BUFFERS"].into_iter().filter_map(|key| json[key].as_object()).flatten();
    let listed = entries("PASSES").map(|pass| &pass["TARGET"]).chain(entries("PERSISTENT_BUFFERS")).map(Value::as_str);
    let images = keys.map(|(name, _)| Some(name.as_str())).chain(listed).map(|name| (name, None));
    let declare = |(name, kind): (Option<&str>, Option<&str>)| {
        let name = name.filter(|name| name.chars().all(is_word_character))?;
        Some(match kind {
            Some("float") => format!("uniform float {name};"),
            Some("bool" | "event") => format!("uniform bool {name};"),
            Some("long") => format!("uniform int {name};"),
            Some("point2D") => format!("uniform vec2 {name};"),
            Some("color") => format!("uniform vec4 {name};"),
            _ => format!("uniform sampler2D {name};\nuniform vec4 _{name}_imgRect;\nuniform vec2 _{name}_imgSize;"),
        })
    };
    let mut declarations: Vec<String> = inputs.chain(images).filter_map(declare).collect();
    sort::ascending(&mut declarations);
    declarations.dedup();
    declarations.join("\n")
}

fn supplies(unit: &Unit) -> Vec<Supply> {
    let json = header(unit.source).and_then(|header| unit.source.text.get(header.start + 2..header.end - 2));
    let json: Option<Value> = json.and_then(|json| serde_json::from_str(json).ok());
    // Without the list of inputs, any name may be taken.
    let company = if json.is_some() { Company::Unknown } else { Company::Joined };
    let supply = Supply { company, is_open: json.is_none(), ..Supply::default() };
    let mut supply = supply.declare(unit, &json.as_ref().map(inputs).unwrap_or_default());
    if unit.source.options.closed {
        supply.declarations.insert_str(0, "precision highp float;\n");
    }
    supply.declarations.extend(GLOBALS.lines().chain(["\n"]).flat_map(|line| [line, "\n"]));
    let with_macros = |macros: &str| {
        let others = FUNCTIONS.lines().filter(|line| !line.contains("vec2 p")).collect::<Vec<_>>().join("\n");
        supply.clone().declare(unit, &others).declare_untyped(unit, macros)
    };
    let typed = supply.clone().declare(unit, FUNCTIONS);
    vec![typed, with_macros(UNKNOWN_FUNCTIONS), with_macros(TEXT_MACROS), with_macros(TEXT_MACROS).without_types()]
}

/// The arguments of each `IMG_` call that lies in no other.
fn calls(code: &str) -> Vec<Range<usize>> {
    let (mut calls, mut at) = (Vec::new(), 0);
    while let Some(found) = code[at..].find("IMG_") {
        let (name, rest) = first_word(&code[at + found..]);
        at += found + name.len();
        let mut depth = 0;
        let closes = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
        };
        if rest.starts_with('(') {
            let length = rest.find(closes).unwrap_or(rest.len());
            calls.push(at + 1..at + length);
            at += length;
        }
    }
    calls
}

/// The punctuation of the calls that a player may cut in the wrong place. None may appear, change or go.
fn tangled_calls(source: &Source) -> Vec<String> {
    let arguments = calls(source.code()).into_iter().map(|call| &source.code()[call]);
    let tangled = arguments.filter(|arguments| arguments.contains('(') || arguments.matches(',').count() > 1);
    let is_punctuation = |character: &char| character.is_ascii_punctuation() && !"._".contains(*character);
    let mut shapes: Vec<String> =
        tangled.map(|it| format!("IMG_({})", String::from_iter(it.chars().filter(is_punctuation)))).collect();
    sort::ascending(&mut shapes);
    shapes.dedup();
    shapes
}

fn end_lines_after_calls(_: &Source, code: String) -> String {
    let mut respelled = String::with_capacity(code.len());
    for line in code.split_inclusive('\n') {
        let is_code = !line.trim_start().starts_with('#') && !line.contains("//");
        let (mut copied, last) = (0, line.rfind(')').filter(|_| is_code).unwrap_or(0));
        for call in calls(line).into_iter().filter(|call| call.end < last) {
            respelled.extend([&line[copied..=call.end], "\n"]);
            copied = call.end + 1;
        }
        respelled += &line[copied..];
    }
    respelled
}

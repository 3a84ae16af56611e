//! The shader packs of Minecraft's Iris and OptiFine.
//!
//! They paste includes and edit options line by line, blind to comments and conditions. They read settings and
//! render targets from the text that their preprocessor leaves, comments included.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glsl_opt_ir::sort;

use super::profile::{Meaning, Piece, Profile, Reading, Role, included_path};
use super::scan::{Line, Source, directive, first_word};
use super::supply::Supply;

pub(super) const PROFILE: Profile = Profile {
    name: "iris",
    summary: "A Minecraft shader pack for Iris or OptiFine",
    shows_signs,
    split,
    reads,
    finds: |source| switches(source).iter().map(|name| format!("#ifdef {name}")).collect(),
    respell: keep_switches,
    supplies: |_| vec![Supply { is_open: true, ..Supply::default() }],
    include_root,
    ..Profile::PLAIN
};

const PROGRAMS: &[&str] = &["vsh", "fsh", "gsh", "csh", "tcs", "tes"];
const PROPERTIES: &str = "shaders.properties";
/// How far above a file its pack's root is sought, and how far above the current folder.
const MOST_LEVELS: usize = 8;
const MOST_OUTER_LEVELS: usize = 3;

const COMMENTS: [&str; 8] =
    ["DRAWBUFFERS", "RENDERTARGETS", "SHADOWRES", "SHADOWFOV", "SHADOWHPL", "GAUX4FORMAT", "WETNESSHL", "DRYNESSHL"];

const SETTING_ENDS: [&str; 5] = ["Format", "Clear", "ClearColor", "MipmapEnabled", "Halflife"];
const SETTING_STARTS: [&str; 3] = ["shadow", "generateShadow", "workGroups"];
const SETTINGS: [&str; 8] = [
    "sunPathRotation",
    "ambientOcclusionLevel",
    "noiseTextureResolution",
    "voxelDistance",
    "entityShadowDistanceMul",
    "superSamplingLevel",
    "countInstances",
    "shadowMapResolution",
];

fn shows_signs(source: &Source) -> bool {
    let is_program = source.has_extension(PROGRAMS);
    let is_slider = |(_, code, remark): (_, &str, &str)| {
        let is_listed =
            |values: Vec<&str>| is_program || values.iter().any(|it| code.trim_end_matches(';').ends_with(it));
        (code.starts_with("#define ") || code.starts_with("const ")) && choices(remark).is_some_and(is_listed)
    };
    let is_setting =
        |name: &str| name.starts_with("colortex") || name.starts_with("workGroups") || SETTINGS.contains(&name);
    source.comments().iter().any(|comment| directive_comment(&source.text[comment.clone()]).is_some())
        || source.remarks().any(is_slider) && (is_program || !source.lines().any(is_for_a_bundler))
        || is_program && source.lines().any(|line| constant_name(line.text).is_some_and(is_setting))
        || (is_program || source.has_extension(&["glsl"])) && folder_with_properties(source).is_some()
}

/// Such an include must be pasted, and a list in a comment is too weak a sign to leave it.
fn is_for_a_bundler(line: Line) -> bool {
    directive(line.text).is_some_and(|(name, path)| name == "include" && !path.trim_start().starts_with("\"/"))
}

fn folders(name: &str) -> impl Iterator<Item = PathBuf> {
    let is_within = Path::new(name).is_relative() && !name.starts_with("..");
    let outer = (1..=MOST_OUTER_LEVELS).filter(move |_| is_within).map(|levels| "../".repeat(levels).into());
    Path::new(name).ancestors().skip(1).map(PathBuf::from).chain(outer).take(MOST_LEVELS)
}

fn folder_with_properties(source: &Source) -> Option<PathBuf> {
    folders(source.name).find(|folder| source.files.read(&folder.join(PROPERTIES)).is_ok())
}

fn include_root(source: &Source) -> Option<PathBuf> {
    let named = || folders(source.name).find(|folder| folder.ends_with("shaders"));
    folder_with_properties(source).or_else(named).or_else(|| folders(source.name).next())
}

fn split(source: &Source) -> Option<Vec<Piece>> {
    let is_program = !source.has_extension(&["glsl"]) && source.has_line("#version");
    Some(vec![Piece::code(0..source.text.len(), if is_program { Role::Unit } else { Role::Included }, None)])
}

/// The values in `[1 2 4]`.
fn choices(remark: &str) -> Option<Vec<&str>> {
    let list = remark.split_once('[')?.1.split_once(']')?.0;
    let values: Vec<&str> = list.split_whitespace().collect();
    (values.len() > 1 && !list.contains(',') && !list.contains("..") && !values.contains(&"-")).then_some(values)
}

/// Where `/* DRAWBUFFERS:03 */` or the like lies in a comment. Another comment may have started before it.
fn directive_comment(comment: &str) -> Option<&str> {
    comment.find(':')?;
    let starts = comment.rmatch_indices("/*").map(|found| found.0).chain([0]);
    let is_directive = |text: &&str| matches!(first_word(&text[2..]), (name, rest) if COMMENTS.contains(&name) && rest.starts_with(':'));
    let text = starts.map(|start| &comment[start..]).find(is_directive)?;
    if text.starts_with("//") { Some(text) } else { text.get(..text.find("*/")? + 2) }
}

fn constant_name(line: &str) -> Option<&str> {
    let (_, rest) = Some(first_word(line)).filter(|found| found.0 == "const")?;
    let (name, rest) = first_word(first_word(rest).1);
    rest.trim_start().starts_with('=').then_some(name)
}

fn reads(source: &Source) -> Vec<Reading> {
    let comments = source.comments().iter().filter_map(|comment| {
        let whole = &source.text[comment.clone()];
        let text = directive_comment(whole)?;
        let start = comment.start + whole.rfind(text)?;
        Some(Reading { range: start..start + text.len(), text: text.into(), meaning: Meaning::Nothing })
    });
    let lines = source.lines().filter_map(|line| match line.text.trim_start().as_bytes().first()? {
        b'c' => setting(source, &line),
        b'#' | b'/' => option(source, &line).or_else(|| include(&line)),
        _ => None,
    });
    comments.chain(lines).collect()
}

fn include(line: &Line) -> Option<Reading> {
    let meaning = included_path(line.text.trim_start(), "#include")?;
    let Meaning::Include(path) = &meaning else { return None };
    Some(Reading { range: line.range.clone(), text: format!("#include \"{path}\""), meaning })
}

/// A switch, on or off, or a slider. The comment behind it is its tooltip.
fn option(source: &Source, line: &Line) -> Option<Reading> {
    let text = line.text.trim();
    let (_, operands) = directive(text.trim_start_matches('/')).filter(|found| found.0 == "define")?;
    let (name, rest) = first_word(operands);
    let (value, remark) = rest.split_once("//").unwrap_or((rest, ""));
    let edited = match (text.starts_with('/'), value.trim()) {
        (true, "") => Some(format!("#define {name}")),
        (true, _) => return Some(Reading::line(line, Meaning::Nothing)),
        (false, "") => Some(String::new()),
        (false, value) if has_list(remark) => {
            other_choice(remark, value).map(|other| format!("#define {name} {other}"))
        }
        // A block comment is all that keeps it from being a switch.
        (false, _) if source.code_of(line).split_whitespace().count() == 2 && !rest.starts_with('(') => None,
        (false, _) => return None,
    };
    Some(Reading::line(line, Meaning::Code { edited }))
}

fn has_list(remark: &str) -> bool {
    remark.split_once('[').is_some_and(|(_, rest)| rest.contains(']'))
}

fn other_choice<'a>(remark: &'a str, value: &str) -> Option<&'a str> {
    choices(remark)?.into_iter().rfind(|choice| *choice != value)
}

/// No setting is longer. This keeps the search for its end short.
const LONGEST_SETTING: usize = 1000;

/// A constant that sets up the pipeline, or has a list of values. It is read as it is spelled.
fn setting(source: &Source, line: &Line) -> Option<Reading> {
    let name = constant_name(line.text)?;
    let rest = &source.text[line.range.start..];
    let length = rest.bytes().take(LONGEST_SETTING).position(|byte| byte == b';')? + 1;
    let remark = line.text.get(length..).and_then(|it| it.trim_start().strip_prefix("//")).filter(|it| has_list(it));
    let is_setting = SETTINGS.contains(&name)
        || SETTING_STARTS.iter().any(|start| name.starts_with(start))
        || SETTING_ENDS.iter().any(|end| name.ends_with(end));
    let (head, value) = rest[..length - 1].split_once('=')?;
    let edited = remark.and_then(|remark| other_choice(remark, value.trim())).map(|other| format!("{head}={other};"));
    // A second constant on the line is not read, and would be on a line of its own.
    let is_shared =
        source.code_of(line).get(length..).is_some_and(|it| it.contains("const ") && it.trim_end().ends_with(';'));
    let text = if remark.is_some() || is_shared { line.text } else { &rest[..length] };
    let range = line.range.start..line.range.start + text.len();
    (is_setting || remark.is_some()).then(|| Reading {
        range,
        text: text.trim().into(),
        meaning: Meaning::Code { edited },
    })
}

/// The macro that `#ifdef` or `#ifndef` tests on this line, and which of the two it is.
fn tested(line: &str) -> Option<(&str, bool)> {
    let (name, operands) = directive(line).filter(|found| matches!(found.0, "ifdef" | "ifndef"))?;
    Some((first_word(operands).0, name == "ifdef"))
}

/// A valueless `#define` anywhere in the pack is a switch exactly if such a line names it.
fn switches<'a>(source: &Source<'a>) -> Vec<&'a str> {
    sort::distinct(source.text.lines().filter_map(tested).map(|found| found.0))
}

fn keep_switches(source: &Source, code: String) -> String {
    let (wanted, mut respelled) = (switches(source), String::with_capacity(code.len()));
    let mut kept = HashSet::new();
    for line in code.split_inclusive('\n') {
        match tested(line).inspect(|(name, _)| _ = kept.insert(*name)) {
            Some((name, is_positive)) if wanted.binary_search(&name).is_err() => {
                respelled += &format!("#if {}defined {name}\n", if is_positive { "" } else { "!" });
            }
            _ => respelled += line,
        }
    }
    for name in wanted.into_iter().filter(|name| !kept.contains(name)) {
        let gap = if respelled.is_empty() || respelled.ends_with('\n') { "" } else { "\n" };
        respelled += &format!("{gap}#ifdef {name}\n#endif\n");
    }
    respelled
}

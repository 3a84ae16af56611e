//! The user shaders of mpv and libplacebo. A block is a run of `//!` lines, and a body up to the next `//!`.

use std::collections::HashMap;
use std::ops::Range;

use glsl_opt_ir::sort;

use super::profile::{Piece, Profile, Role, Section};
use super::scan::{Source, first_word, words};
use super::supply::{Company, LONGEST_NEW_NAME, Supply, Unit};
use crate::Stage;

pub(super) const PROFILE: Profile = Profile {
    name: "mpv",
    summary: "A user shader of mpv or libplacebo",
    extensions: &["hook"],
    shows_signs: |source| source.has_extension(&["hook"]) || source.holds("//!HOOK "),
    split,
    supplies,
    ..Profile::PLAIN
};

const MARK: &str = "//!";

const GLOBALS: &str = "
    uniform float random;
    uniform int frame;
    uniform vec2 input_size;
    uniform vec2 target_size;
    uniform vec2 tex_offset;
    vec4 linearize(vec4 color);
    vec4 delinearize(vec4 color);";

/// Macros, in truth, for a bound texture `$`. Those with arguments put them in the parentheses of a call.
const BOUND: &str = "uniform sampler2D $_raw;
uniform vec2 $_size;
uniform vec2 $_pt;
uniform vec2 $_off;
uniform float $_mul;
uniform mat2 $_rot;
vec4 $_tex(vec2 p) { return $_mul * texture($_raw, p); }
vec4 $_texOff(vec2 o) { return $_tex($_pos + $_pt * o); }
vec4 $_texOff(ivec2 o) { return $_texOff(vec2(o)); }
vec4 $_texOff(float o) { return $_texOff(vec2(o)); }
vec4 $_texOff(int o) { return $_texOff(vec2(o)); }
";

struct Block<'a> {
    /// Each line with at most one space before it.
    header: Vec<String>,
    commands: Vec<(&'a str, &'a str)>,
    body: Range<usize>,
}

impl<'a> Block<'a> {
    fn values(&self, command: &'static str) -> impl Iterator<Item = &'a str> {
        self.commands.iter().filter(move |found| found.0 == command).map(|found| found.1)
    }

    fn has(&self, command: &'static str) -> bool {
        self.values(command).next().is_some()
    }

    fn is_data(&self) -> bool {
        ["TEXTURE", "PARAM", "BUFFER"].into_iter().any(|command| self.has(command))
    }
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut next) = (Vec::new(), text.find(MARK));
    while let Some(mut at) = next {
        let (mut header, mut commands) = (Vec::new(), Vec::new());
        for line in text[at..].split_inclusive('\n') {
            let Some((command, value)) = line.trim().strip_prefix(MARK).map(first_word) else { break };
            let starts_line = line.starts_with(MARK) && (at == 0 || text[..at].ends_with('\n'));
            header.push(format!("{}{}", if starts_line { "" } else { " " }, line.trim()));
            commands.push((command, value.trim()));
            at += line.len();
        }
        next = text[at..].find(MARK).map(|length| at + length);
        blocks.push(Block { header, commands, body: at..next.unwrap_or(text.len()) });
    }
    blocks
}

fn split(source: &Source) -> Option<Vec<Piece>> {
    let blocks = blocks(source.text);
    let data: HashMap<&str, Option<String>> = blocks.iter().flat_map(|block| declared_by(block, source.text)).collect();
    let mut short_names: Vec<&str> = data.keys().copied().filter(|name| name.len() <= LONGEST_NEW_NAME).collect();
    sort::ascending(&mut short_names);
    let mut pieces = vec![Piece::Skipped(0..source.text.find(MARK)?)];
    for block in &blocks {
        let body = &source.text[block.body.clone()];
        pieces.push(Piece::Text(block.header.join("\n")));
        // Without a line between them, two headers would be one.
        if block.is_data() || source.with(source.name, body).first_code().is_empty() {
            pieces.push(Piece::Text(if block.is_data() { body.trim().into() } else { String::new() }));
            continue;
        }
        let stage = if block.has("COMPUTE") { Stage::Compute } else { Stage::Fragment };
        let mut names: Vec<&str> = words(body).chain(short_names.iter().copied()).collect();
        sort::ascending(&mut names);
        names.dedup();
        let supply = bound(block, &names, &data, stage);
        pieces.push(Piece::Code(Section { range: block.body.clone(), role: Role::Unit, stage: Some(stage), supply }));
    }
    Some(pieces)
}

/// The names that a block of data gives to the passes, each with its declaration where that is simple.
fn declared_by<'a>(block: &Block<'a>, text: &'a str) -> Vec<(&'a str, Option<String>)> {
    let kind = block.values("TYPE").next().unwrap_or_default().trim_start_matches("DYNAMIC").trim();
    let parameters = block.values("PARAM").map(|name| match kind {
        "float" | "int" | "uint" => (name, Some(format!("uniform {kind} {name};"))),
        _ => (name, None),
    });
    let is_flat = block.values("SIZE").any(|size| size.split_whitespace().count() == 2) && !block.has("STORAGE");
    let textures = block.values("TEXTURE").map(|name| (name, is_flat.then(|| format!("uniform sampler2D {name};"))));
    let members = block.values("VAR").filter_map(|member| words(member.split('[').next()?).last());
    let choices = words(if kind.contains("ENUM") { &text[block.body.clone()] } else { "" });
    parameters.chain(textures).chain(members.chain(choices).map(|name| (name, None))).collect()
}

/// The declarations of those of `names` that the headers give to `block`.
fn bound(block: &Block, names: &[&str], data: &HashMap<&str, Option<String>>, stage: Stage) -> Supply {
    let mut supply = Supply::default();
    for name in names {
        match data.get(name) {
            Some(Some(declaration)) => supply.declarations.extend([declaration, "\n"]),
            Some(None) => supply.untyped.extend([name, "\n"]),
            None => {}
        }
    }
    // `HOOKED` goes by the name of its hook too.
    let mut textures: Vec<&str> = block.values("BIND").chain(block.values("HOOK")).collect();
    sort::ascending(&mut textures);
    textures.dedup();
    let is_used = |texture: &&str| {
        let prefix = format!("{texture}_");
        names.get(names.partition_point(|name| *name < prefix.as_str())).is_some_and(|name| name.starts_with(&prefix))
    };
    for texture in textures.into_iter().filter(is_used).filter(|texture| !data.contains_key(texture)) {
        let storage = if stage == Stage::Compute { "uniform" } else { "varying" };
        supply.declarations += &format!("{storage} vec2 {texture}_pos;\n{}", BOUND.replace('$', texture));
        let others = ["map", "gather"].map(|name| format!("{texture}_{name}"));
        supply.untyped.extend(
            others.iter().filter(|name| names.binary_search(&name.as_str()).is_ok()).flat_map(|name| [name, "\n"]),
        );
    }
    supply
}

fn supplies(unit: &Unit) -> Vec<Supply> {
    // It defines macros for what the driver and the video have.
    let supply = Supply { entries: &["hook"], company: Company::Alone, is_open: true, ..unit.section.supply.clone() };
    let supply = supply.declare(unit, GLOBALS).declare_untyped(unit, "out_image");
    vec![supply.clone(), supply.without_types()]
}

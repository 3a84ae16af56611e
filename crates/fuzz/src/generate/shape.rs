//! Reads the template files, and chooses a template that fits the place. `shapes/README.md` gives their syntax.

use std::sync::LazyLock;

use glsl_opt::Stage;

use super::types::Type;
use super::{Code, Generator};

pub type Shapes = LazyLock<Vec<Section>>;

pub static EXPRESSIONS: Shapes = LazyLock::new(|| parse(include_str!("../../shapes/expressions.txt")));
pub static STATEMENTS: Shapes = LazyLock::new(|| parse(include_str!("../../shapes/statements.txt")));
pub static GLOBALS: Shapes = LazyLock::new(|| parse(include_str!("../../shapes/globals.txt")));
pub static HELPERS: Shapes = LazyLock::new(|| parse(include_str!("../../shapes/helpers.txt")));
pub static TAMERS: Shapes = LazyLock::new(|| parse(include_str!("../../shapes/tamers.txt")));

pub struct Section {
    classes: Vec<&'static str>,
    needs: Vec<&'static str>,
    weight: u32,
    templates: Vec<&'static str>,
}

fn parse(file: &'static str) -> Vec<Section> {
    let mut sections = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let mut fields = heading.split('|').map(str::split_whitespace);
            let mut field = || fields.next().map(Vec::from_iter).unwrap_or_default();
            let (weight, classes, needs) =
                (field()[0].parse().expect("a heading starts with a weight"), field(), field());
            sections.push(Section { classes, needs, weight, templates: Vec::new() });
        } else {
            sections.last_mut().expect("a heading comes first").templates.push(line);
        }
    }
    sections
}

impl Generator {
    /// Fills a template for `ty`. It fails if a hole cannot be filled, as when no variable can be written.
    pub(super) fn expand_any(&mut self, shapes: &Shapes, ty: Type, given: Option<Code>) -> Option<Code> {
        let weight = |(index, section): (usize, &Section)| {
            let takes = |&class: &&str| class == "any" || class == ty.class() || class == "vec4" && ty == Type::VEC4;
            let fits = section.classes.iter().any(takes) && section.needs.iter().all(|need| self.provides(need, ty));
            u32::from(fits) * section.weight * if self.taste >> (index % 64) & 1 == 1 { 5 } else { 1 }
        };
        let weights: Vec<u32> = shapes.iter().enumerate().map(weight).collect();
        let total = Some(weights.iter().sum()).filter(|&total| total > 0)?;
        let mut ticket = self.rng.u32(0..total);
        let chosen = weights.iter().position(|&weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none());
        let section = &shapes[chosen?];
        let template = self.pick(&section.templates);
        let mut code = self.expand(template, ty, given)?;
        if section.needs.contains(&"bounded") {
            code.magnitude = 1;
        }
        self.current.needs_uniform_flow |= section.needs.contains(&"uniform");
        self.current.may_discard |= section.needs.contains(&"discard");
        Some(code)
    }

    /// Every template whose needs are met, as it stands.
    pub(super) fn all_of(&self, shapes: &Shapes) -> String {
        let fits = |section: &&Section| section.needs.iter().all(|need| self.provides(need, Type::FLOAT));
        shapes.iter().filter(fits).map(|section| section.templates.join(" ")).collect()
    }

    fn provides(&self, need: &str, ty: Type) -> bool {
        let (dialect, place) = (self.dialect, self.place);
        match need {
            "bounded" => true,
            "2" | "3" | "4" => need.parse() == Ok(ty.size()),
            "old" => !dialect.is_modern(),
            "modern" => dialect.is_modern(),
            "latest" => dialect.version == 310 || dialect.version == 450,
            "desktop" => !dialect.es,
            "webgl" => dialect.is_webgl() && self.trips_mesa,
            "beyond-mesa" => self.trips_mesa,
            "general" => dialect.has_array_values(),
            "precision" => self.mixes_precision,
            "conditionals" => self.has_conditionals,
            "macros" => self.has_macros,
            "helpers" => self.has_helpers && !place.constant && !place.no_calls,
            "globals" => self.current.may_write_globals,
            "vertex" => dialect.stage == Stage::Vertex,
            "geometry" => dialect.stage == Stage::Geometry,
            "fragment" => dialect.stage == Stage::Fragment,
            "compute" => dialect.stage == Stage::Compute,
            "sampler" => self.sampler.is_some(),
            "runtime" => !place.constant && !place.at_top_level,
            "effects" => !place.no_effects,
            "main" => self.current.name == "main",
            "uniform" => self.has_uniform_flow(),
            "discard" => dialect.stage == Stage::Fragment && self.current.may_write_globals,
            "room" => self.fuel > 0,
            "loop" => self.fuel > 0 && place.repeats <= 4,
            "break" => place.may_break,
            "continue" => place.may_continue,
            "return" => place.may_return,
            _ => panic!("a shape needs `{need}`, which is unknown"),
        }
    }

    pub(super) fn has_uniform_flow(&self) -> bool {
        let has_left = self.current.returns_early || self.current.may_discard;
        !(self.place.in_branch || self.place.at_top_level || self.place.constant || has_left)
    }
}

//! A whole shader: its interface, structs, globals, functions and `main`.

use glsl_opt::Stage;

use super::function::Function;
use super::scope::Access;
use super::shape::{GLOBALS, HELPERS};
use super::types::{Base, Kind, Struct, Type};
use super::{Code, Generator};
use crate::layout::lay_out;

const MACROS: &str = "#define HALF(x) (x) * 0.5\n#define LOOSE 0.25 + 0.5\n#define TWICE(x) ((x) + (x))\n";
const COMPUTE_INTERFACE: &str = "layout(local_size_x = 4) in; \
    layout(std430, binding = 0) buffer Data { uint total; vec4 cells[4]; } data; \
    layout(std430, binding = 1) buffer Spare { float spare[4]; }; \
    layout(r32f, binding = 0) coherent uniform highp image2D canvas; \
    shared float tile[4];";
const GEOMETRY_INTERFACE: &str = "layout(points) in; layout(points, max_vertices = 100) out; in vec4 given[];";

impl Generator {
    pub(super) fn program(&mut self) -> String {
        (self.place.at_top_level, self.place.no_effects, self.place.no_calls) = (true, true, true);
        self.place.depth = 2;
        let mut parts = vec![self.preamble()];
        parts.extend((0..self.pick(&[0, 0, 1, 1, 2])).map(|_| self.structure()));
        parts.push(self.inputs());
        parts.extend(self.has_helpers.then(|| self.all_of(&HELPERS)));
        parts.extend((0..self.rng.u8(0..4)).filter_map(|_| self.global()));
        let (declarations, outputs) = self.outputs();
        parts.push(declarations);
        // Outputs that have a value from the start are globals like any other.
        let starts_outputs = self.chance(40) && self.dialect.stage != Stage::Geometry;
        let first_values: Vec<String> = if starts_outputs { self.start_outputs(&outputs) } else { Vec::new() };
        let (prototypes, definitions): (Vec<_>, Vec<_>) = (0..self.rng.u8(0..5)).map(|_| self.function()).unzip();
        let main = self.main(first_values, &outputs);
        let has_twin = self.functions.len() > definitions.len();
        match !has_twin && self.chance(12) {
            true => parts.extend(prototypes.into_iter().chain([main]).chain(definitions.into_iter().rev())),
            false => parts.extend(definitions.into_iter().chain([main])),
        }
        lay_out(&parts.join(" "))
    }

    fn preamble(&mut self) -> String {
        let mut text = self.dialect.directive() + "\n";
        if self.dialect.version == 100 && self.dialect.stage == Stage::Fragment {
            text += "#extension GL_OES_standard_derivatives : enable\n";
        }
        if self.has_macros {
            text += MACROS;
            let condition = self.directive_condition();
            text += &format!("{condition}#define CHOSEN 0.5 - 0.25\n#else\n#define CHOSEN 0.75\n#endif\n");
        }
        if self.dialect.es {
            let precision = if self.mixes_precision && self.chance(50) { "mediump" } else { "highp" };
            text += &format!("precision {precision} float;");
            if !self.mixes_precision {
                text += "precision highp int;";
            }
        }
        text
    }

    fn structure(&mut self) -> String {
        let mut names = ["x", "y", "a", "rg", "weight", "t", "next"];
        self.rng.shuffle(&mut names);
        let count = self.rng.u8(1..4).into();
        let members: Vec<_> = names[..count].iter().map(|&name| (name, self.any_type())).collect();
        let list: Vec<String> = members.iter().map(|(name, ty)| self.declarator(*ty, name) + ";").collect();
        let name = format!("Item{}", self.structs.len());
        let text = format!("struct {name} {{ {} }};", list.join(" "));
        self.structs.push(Struct { name, members });
        text
    }

    fn input(&mut self, storage: &str, ty: Type) -> String {
        let name = self.fresh_name();
        self.declare(&name, ty, Access::Input);
        let declarator = self.declarator(ty, &name);
        match storage == "uniform" && self.dialect.is_modern() && self.chance(10) {
            true => format!("layout(std140) uniform Block_{name} {{ {declarator}; }};"),
            false => format!("{storage} {declarator};"),
        }
    }

    fn inputs(&mut self) -> String {
        let mut text = match (self.dialect.stage, self.dialect.is_modern()) {
            (Stage::Compute, _) => {
                self.declare("vec4(gl_LocalInvocationID, 1)", Type::VEC4, Access::Input);
                COMPUTE_INTERFACE.into()
            }
            (Stage::Geometry, _) => {
                self.declare("given[0]", Type::VEC4, Access::Input);
                GEOMETRY_INTERFACE.into()
            }
            (_, true) => self.input("in", Type::VEC4),
            (Stage::Vertex, _) => self.input("attribute", Type::VEC4),
            _ => self.input("varying", Type::VEC4),
        };
        for _ in 0..self.rng.u8(1..4) {
            let ty = self.element_type();
            let ty = if self.chance(10) && !matches!(ty.base, Base::Struct(_)) { ty.array(3) } else { ty };
            text += &self.input("uniform", ty);
        }
        if self.dialect.stage == Stage::Fragment && self.chance(35) {
            self.sampler = Some("image");
            text += if self.dialect.es && !self.mixes_precision { "uniform highp " } else { "uniform " };
            text += "sampler2D image;";
        }
        text
    }

    fn global(&mut self) -> Option<String> {
        let ty = self.any_type();
        let code = self.expand_any(&GLOBALS, ty, None);
        self.end_expression();
        Some(code?.text)
    }

    /// Their declarations and their names. All are `vec4`.
    fn outputs(&mut self) -> (String, Vec<&'static str>) {
        let (declarations, names): (&str, &[_]) = match (self.dialect.stage, self.dialect.is_modern()) {
            (Stage::Compute, _) => ("", &["data.cells[gl_LocalInvocationIndex]"]),
            (Stage::Vertex | Stage::Geometry, true) => ("out vec4 shade;", &["gl_Position", "shade"]),
            (Stage::Vertex, false) => ("varying vec4 shade;", &["gl_Position", "shade"]),
            (_, true) => ("out vec4 color;", &["color"]),
            _ => ("", &["gl_FragColor"]),
        };
        let is_invariant = self.dialect.stage == Stage::Vertex && self.chance(10);
        (declarations.to_owned() + if is_invariant { "invariant gl_Position;" } else { "" }, names.to_vec())
    }

    fn start_outputs(&mut self, outputs: &[&str]) -> Vec<String> {
        let start = |name: &&str| {
            let value = self.value(Type::VEC4).text;
            self.end_expression();
            self.declare(name, Type::VEC4, Access::Writable);
            format!("{name} = {value};")
        };
        outputs.iter().map(start).collect()
    }

    fn main(&mut self, mut body: Vec<String>, outputs: &[&str]) -> String {
        self.begin(Function { name: "main".into(), may_write_globals: true, ..Function::default() });
        let is_started = !body.is_empty();
        self.place.may_return = is_started;
        let seed = self.pick(&[Type::FLOAT, Type::vector(Kind::Float, 3), Type::VEC4]);
        let varying = Code { text: self.variables[0].name.clone(), magnitude: 1 };
        let first = self.pick(&["$:T $+T = $T0.$z * $T;", "$:T $+T = $T - $T0.$z;", "$:T $+T = $T0.$z;"]);
        body.extend(self.expand(first, seed, Some(varying)).map(|code| code.text));
        self.fuel = self.rng.i32(2..9);
        while self.fuel > 0 {
            body.push(self.statement());
        }
        for index in (0..self.functions.len()).rev() {
            if self.functions[index].calls == 0 && self.chance(90) {
                body.extend(self.call_unused(index));
            }
        }
        self.variables[self.visible[self.place.scope_start]].unread = true;
        let halves = [self.unread_digest(self.place.scope_start), self.unread_digest(0)];
        let [locals, globals] = halves.map(|half| half.unwrap_or_else(|| "0.5".into()));
        // Drivers disagree on `a += b` where `b` writes `a`.
        self.pending_reads.extend(self.candidates(|_, variable| outputs.contains(&variable.name.as_str())));
        let mut value = format!("vec4({locals}, {globals}, {})", self.value(Type::vector(Kind::Float, 2)).text);
        for name in outputs {
            body.push(format!("{name} {} {value};", if is_started { "+=" } else { "=" }));
            self.end_expression();
            value = self.within(|place| place.no_effects = true, |this| this.value(Type::VEC4).text);
        }
        body.extend((self.dialect.stage == Stage::Geometry).then(|| "EmitVertex();".into()));
        format!("void main() {{ {} }}", body.join(" "))
    }

    /// First declares what its `out` parameters need.
    fn call_unused(&mut self, index: usize) -> Vec<String> {
        let types: Vec<Type> = self.functions[index].written_types().collect();
        let declare =
            |ty| self.expand("$:T $+T1 = $@T;", ty, None).or_else(|| self.expand("$:T $+T1 = $#T;", ty, None));
        let mut statements: Vec<String> = types.into_iter().filter_map(declare).map(|code| code.text).collect();
        statements.extend(self.call_statement(index));
        statements
    }
}

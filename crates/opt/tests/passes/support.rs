//! Compares a pass's result with an expected shader. Both are printed, so spacing and names do not matter.

use std::borrow::Cow;

use glsl_opt_ir::{Api, Module, Stage, Type, Value};
use glsl_opt_parser::{NoIncludes, ParseOptions};
use glsl_opt_passes::{Exchanges, Half, Level, Settings, Sizes, Tuning};
use glsl_opt_printer::PrintOptions;

struct Printed;

impl Sizes for Printed {
    fn constant_len(&self, module: &Module, value: &Value) -> usize {
        glsl_opt_printer::constant_len(module, value)
    }

    fn type_len(&self, module: &Module, ty: Type) -> usize {
        glsl_opt_printer::type_len(module, ty)
    }
}

/// Passes to run once, and the surroundings of the shaders that they get.
#[derive(Clone, Copy)]
pub struct Run {
    passes: &'static str,
    header: &'static str,
    api: Option<Api>,
    stage: Stage,
    /// The values of `closed` to run with.
    modes: &'static [bool],
    level: Level,
    fast_math: bool,
    half: Option<Half>,
}

const DESKTOP: &str =
    "#version 450\nuniform float a,b,c;uniform int n;uniform vec4 v,w;uniform sampler2D s;out vec4 o;";
const WEBGL1: &str = "precision highp float;uniform float a,b,c;uniform int n;uniform vec4 v,w;uniform sampler2D s;\n\
    #define o gl_FragColor\n";
const WEBGL2: &str = "#version 300 es\nprecision highp float;uniform float a,b,c;uniform int n;uniform vec4 v,w;\
    uniform sampler2D s;uniform mediump float m;out vec4 o;";

/// Those of the headers above. They stay even when a test leaves them unused.
const UNIFORMS: [&str; 8] = ["a", "b", "c", "n", "v", "w", "s", "m"];

/// Comma-separated passes, on a desktop fragment shader that can use the names in [`DESKTOP`].
pub fn run(passes: &'static str) -> Run {
    let (api, stage, level) = (Some(Api::OpenGl), Stage::Fragment, Level::Size);
    Run { passes, header: DESKTOP, api, stage, modes: &[true, false], level, fast_math: false, half: None }
}

impl Run {
    pub fn webgl1(self) -> Run {
        Run { header: WEBGL1, api: Some(Api::WebGl), ..self }
    }

    pub fn webgl2(self) -> Run {
        Run { header: WEBGL2, api: Some(Api::WebGl), ..self }
    }

    pub fn any_api(self) -> Run {
        Run { api: None, ..self }
    }

    pub fn header(self, stage: Stage, header: &'static str) -> Run {
        Run { stage, header, ..self }
    }

    pub fn open(self) -> Run {
        Run { modes: &[false], ..self }
    }

    /// For a rewrite that only a complete text allows. All others must also happen in the default mode.
    pub fn closed(self) -> Run {
        Run { modes: &[true], ..self }
    }

    pub fn for_speed(self) -> Run {
        Run { level: Level::Speed, ..self }
    }

    /// For what only `-Oz` has time for.
    pub fn searched(self) -> Run {
        Run { half: Some(Half::End), ..self }
    }

    pub fn fast_math(self) -> Run {
        Run { fast_math: true, ..self }
    }

    /// A text without `void main` is the body of `main`.
    #[track_caller]
    pub fn turns(self, input: &str, expected: &str) -> Run {
        let passes: Vec<String> = self.passes.split(',').map(String::from).collect();
        let settings = Settings {
            level: self.level,
            fast_math: self.fast_math,
            half: self.half,
            max_unroll: 32,
            passes: Some(&passes),
            // Raw bytes alone decide here, which a reader can count.
            tuning: Tuning { copy_allowance: 0, inline_allowance: 0, group_declarations: true, ..Tuning::default() },
            ..Settings::default()
        };
        for &closed in self.modes {
            let mut module = self.parse(input, closed);
            glsl_opt_passes::optimize(&mut module, &settings, &Printed, &mut |_, _| {});
            assert_eq!(print(&module), print(&self.parse(expected, closed)), "for {input}, with closed = {closed}");
        }
        self
    }

    #[track_caller]
    pub fn keeps(self, input: &str) -> Run {
        self.turns(input, input)
    }

    /// So many operations in `input` may have their operands exchanged.
    #[track_caller]
    pub fn exchanges(self, input: &str, expected: usize) -> Run {
        for &closed in self.modes {
            let module = self.parse(input, closed);
            let found = Exchanges::of(&module, &Settings::default(), &Printed).operands;
            assert_eq!(
                module.exprs.ids().filter(|&id| found[id]).count(),
                expected,
                "for {input}, with closed = {closed}"
            );
        }
        self
    }

    /// Whether the last two statements of `main` may change places.
    pub fn may_swap(self, input: &str) -> bool {
        let module = self.parse(input, self.modes[0]);
        let body = &module[*module.defined_functions().last().unwrap()].body;
        let runs: Vec<_> = body[body.len() - 2..].iter().map(|stmt| vec![Cow::Borrowed(stmt)]).collect();
        Exchanges::of(&module, &Settings::default(), &Printed).dependences(&module, &runs)[1] == 0
    }

    #[track_caller]
    fn parse(self, text: &str, closed: bool) -> Module {
        let source = match text.contains("void main") {
            true => format!("{}\n{text}", self.header),
            false => format!("{}\nvoid main(){{\n{text}\n}}", self.header),
        };
        let is_standard = [DESKTOP, WEBGL1, WEBGL2].contains(&self.header);
        let options = ParseOptions {
            stage: Some(self.stage),
            api: self.api,
            closed,
            keep: if is_standard { UNIFORMS.map(String::from).into() } else { Vec::new() },
            ..ParseOptions::default()
        };
        let parsed = glsl_opt_parser::parse("test", &source, &options, &NoIncludes);
        assert!(parsed.module.is_some(), "{text}: {:?}", parsed.diagnostics);
        parsed.module.unwrap()
    }
}

fn print(module: &Module) -> String {
    glsl_opt_printer::print(module, &PrintOptions::default())
}

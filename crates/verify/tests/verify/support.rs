//! Shaders are written once, with `<<a|b>>` where the two sides differ.

use glsl_opt_ir::{Module, Stage};
use glsl_opt_parser::{NoIncludes, ParseOptions};
use glsl_opt_verify::{Comparison, Report, Verdict, compare};

pub const WEBGL: &str = "#version 300 es
precision highp float; precision highp int; uniform float x, y; uniform int n; uniform sampler2D t; in vec4 v; out vec4 o;";
pub const DESKTOP: &str = "#version 450
uniform float x, y; uniform int n; uniform sampler2D t; in vec4 v; out vec4 o;";

pub fn parse(stage: Stage, text: &str) -> Module {
    let options = ParseOptions { stage: Some(stage), closed: true, ..ParseOptions::default() };
    let parsed = glsl_opt_parser::parse("test", text, &options, &NoIncludes);
    parsed.module.unwrap_or_else(|| panic!("{text}\n{:?}", parsed.diagnostics))
}

pub struct Case {
    pub stage: Stage,
    pub text: String,
    pub comparison: Comparison,
}

pub fn shader(stage: Stage, text: &str) -> Case {
    Case { stage, text: text.into(), comparison: Comparison { runs: 256, ..Comparison::default() } }
}

/// A fragment shader with these statements in `main`. Other functions may stand before a `@`.
pub fn fragment(header: &str, code: &str) -> Case {
    let (functions, body) = code.split_once('@').unwrap_or(("", code));
    shader(Stage::Fragment, &format!("{header}\n{functions}\nvoid main() {{ {body} }}"))
}

impl Case {
    fn side(&self, side: usize) -> Module {
        let mut parts = self.text.split("<<");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (choices, rest) = part.split_once(">>").expect("a choice is closed");
            text += choices.split('|').nth(side).expect("a choice has two sides");
            text += rest;
        }
        parse(self.stage, &text)
    }

    pub fn fast_math(mut self) -> Case {
        self.comparison.fast_math = true;
        self
    }

    pub fn report(&self) -> Report {
        compare(&self.side(0), &self.side(1), &self.comparison)
    }

    #[track_caller]
    pub fn is_same(&self) -> Report {
        let report = self.report();
        assert_eq!(report.verdict, Verdict::Same, "{}", self.text);
        report
    }

    #[track_caller]
    pub fn differs(&self, words: &str) {
        let verdict = self.report().verdict;
        assert!(matches!(&verdict, Verdict::Different(text) if text.contains(words)), "{}\n{verdict:?}", self.text);
    }

    #[track_caller]
    pub fn is_not_checked(&self, words: &str) {
        let verdict = self.report().verdict;
        assert!(matches!(&verdict, Verdict::NotChecked(text) if text.contains(words)), "{}\n{verdict:?}", self.text);
    }
}

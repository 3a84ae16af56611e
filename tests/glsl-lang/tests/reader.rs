//! What glsl-lang parses and prints back must lower to the same IR as the source does.
//!
//! `verify` shares the optimizer's front end, so it cannot see a wrong precedence, literal or macro expansion.

use std::path::{Path, PathBuf};
use std::{env, fs};

use glsl_opt_ir::{Api, Item, Module, Severity, TextKind};
use glsl_opt_parser::{MacroOption, NoIncludes, ParseOptions};
use rayon::prelude::*;
use similar::TextDiff;

use crate::reprint;

struct Shader {
    name: String,
    source: String,
    is_for_vulkan: bool,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Same,
    Different(String),
    /// It needs a host or includes, or it is faulty.
    NotClosed,
    NotReadByGlslLang(String),
}

impl Shader {
    fn new(name: String, source: String) -> Self {
        Self { is_for_vulkan: name.contains("vulkan"), name, source }
    }

    fn module(&self, text: &str, macros: &[MacroOption]) -> Result<Module, String> {
        let (api, macros) = (self.is_for_vulkan.then_some(Api::Vulkan), macros.to_vec());
        let options = ParseOptions { closed: true, api, macros, is_as_driver: true, ..ParseOptions::default() };
        let parsed = glsl_opt_parser::parse("shader", text, &options, &NoIncludes);
        let mut errors = parsed.diagnostics.into_iter().filter(|found| found.severity == Severity::Error);
        parsed.module.ok_or_else(|| errors.next().unwrap().message)
    }

    /// The IR of `text`, without the comments and directives that it carries along.
    /// The macros that only a driver knows, such as those of extensions, are as glsl-lang has them.
    fn lowered(&self, text: &str) -> Result<String, String> {
        let open = self.module(text, &[])?;
        let version = open.version_directive.as_deref().unwrap_or("100");
        let setting = |name: &str| {
            let probe = format!("#version {version}\n#ifdef {name}\n#error\n#endif\nint unused;");
            match reprint::parse(&probe, self.is_for_vulkan) {
                Ok(_) => MacroOption::Undefine(name.into()),
                Err(_) => MacroOption::Define { name: name.into(), value: "1".into() },
            }
        };
        let macros: Vec<_> = open.unsettled_macros.iter().map(|&name| setting(&open[name])).collect();
        let mut module = self.module(text, &macros)?;
        let texts = &module.texts;
        module.items.retain(|item| !matches!(*item, Item::Text(id) if texts[id].kind == TextKind::Inert));
        Ok(glsl_opt_ir::dump(&module))
    }

    fn compare_with(&self, reprinted: &str) -> Outcome {
        match (self.lowered(&self.source), self.lowered(reprinted)) {
            (Err(_), _) => Outcome::NotClosed,
            (Ok(_), Err(fault)) => Outcome::Different(format!("the reprinted text is refused: {fault}")),
            (Ok(ours), Ok(theirs)) if ours == theirs => Outcome::Same,
            (Ok(ours), Ok(theirs)) => {
                Outcome::Different(TextDiff::from_lines(&ours, &theirs).unified_diff().context_radius(0).to_string())
            }
        }
    }

    /// Such as `TWICE(`, for each macro in capitals that has parameters.
    fn macro_heads(&self) -> impl Iterator<Item = &str> {
        let heads = self.source.lines().filter_map(|line| line.strip_prefix("#define ")?.split_inclusive('(').next());
        heads.filter(|head| {
            head.len() > 2 && head.ends_with('(') && !head.contains(|c: char| c == ' ' || c.is_lowercase())
        })
    }

    fn read_twice(&self) -> Outcome {
        match reprint::parse(&self.source, self.is_for_vulkan).map(reprint::explicit_text) {
            // It does not expand the inner one of `F(F(x))`.
            Ok(text) if self.macro_heads().any(|head| text.contains(head)) => {
                Outcome::NotReadByGlslLang("a macro is left unexpanded".into())
            }
            Ok(text) => self.compare_with(&text),
            Err(_) if self.lowered(&self.source).is_err() => Outcome::NotClosed,
            Err(fault) => Outcome::NotReadByGlslLang(fault),
        }
    }
}

/// No shader may differ, and at least `percent` of the closed ones must be compared.
fn assert_read_alike(shaders: &[Shader], percent: usize) {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(256 << 20).build().unwrap();
    let outcomes: Vec<Outcome> = pool.install(|| shaders.par_iter().map(Shader::read_twice).collect());
    let (mut same, mut different, mut unread) = (0, 0, 0);
    for (Shader { name, .. }, outcome) in shaders.iter().zip(outcomes) {
        match outcome {
            Outcome::Same => same += 1,
            Outcome::NotClosed => {}
            Outcome::Different(difference) => {
                different += 1;
                println!("{name} differs:\n{difference:.600}");
            }
            Outcome::NotReadByGlslLang(fault) => {
                unread += 1;
                println!("{name} is not read by glsl-lang: {fault:.160}");
            }
        }
    }
    println!("of {} shaders, {same} are the same, {different} differ, and glsl-lang refuses {unread}", shaders.len());
    assert!(different == 0 && same > 0 && same * 100 >= (same + unread) * percent);
}

#[test]
fn both_read_the_random_programs_alike() {
    let count = env::var("SEEDS").map_or(300, |count| count.parse().unwrap());
    let program = |seed| Shader::new(format!("seed {seed}"), glsl_opt_fuzz::generate(seed).source);
    assert_read_alike(&(0..count).map(program).collect::<Vec<_>>(), 95);
}

#[test]
fn both_read_the_corpus_alike() {
    let folder = env::var_os("SHADERS").map_or("corpus".into(), PathBuf::from);
    let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder));
    let paths = files.sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let shader = |path: PathBuf| Shader::new(path.display().to_string(), glsl_opt::decode(&fs::read(path).unwrap()));
    let shaders: Vec<_> = paths.filter(|path| glsl_opt::Stage::from_path(path).is_some()).map(shader).collect();
    assert_read_alike(&shaders, 80);
}

#[test]
fn another_grouping_is_seen() {
    let text = |body| format!("uniform vec4 a, b, c; void main() {{ {body} }}");
    let shader = Shader::new("a.vert".into(), text("if (a.x > 0.) if (b.x > 0.) ; else gl_Position = a - b - c;"));
    let reprinted = reprint::explicit_text(reprint::parse(&shader.source, false).unwrap());
    assert!(reprinted.contains("((a - b) - c)"), "{reprinted}");
    assert_eq!(shader.compare_with(&reprinted), Outcome::Same);
    for misread in [
        "if (a.x > 0.) { if (b.x > 0.) ; else gl_Position = a - (b - c); }",
        "if (a.x > 0.) { if (b.x > 0.) ; } else gl_Position = a - b - c;",
    ] {
        assert!(matches!(shader.compare_with(&text(misread)), Outcome::Different(_)), "{misread}");
    }
}

//! `optimize_translation_unit`.

use glsl_lang::ast::{self, TranslationUnit};
use glsl_lang::lexer::min::str::Lexer;
use glsl_lang::parse::Parse;
use glsl_lang::visitor::{HostMut, Visit, VisitorMut};
use glsl_opt::{ErrorKind, Options, Verdict, optimize, optimize_translation_unit, verify};
use rayon::prelude::*;

use crate::reprint;

fn tree(source: &str) -> TranslationUnit {
    TranslationUnit::parse::<Lexer>(source).unwrap()
}

#[test]
fn random_programs_come_back_as_trees_that_behave_the_same() {
    let mut options = Options::default();
    (options.closed, options.verify_runs) = (true, 8);
    let pool = rayon::ThreadPoolBuilder::new().stack_size(64 << 20).build().unwrap();
    let comes_back = |&seed: &u64| {
        let source = glsl_opt_fuzz::generate(seed).source;
        let Ok(unit) = reprint::parse(&source, false) else { return false };
        let (optimized, _) =
            optimize_translation_unit(&unit, &options).unwrap_or_else(|error| panic!("{seed}: {error}"));
        let verdict =
            verify(&reprint::explicit_text(unit), &reprint::explicit_text(optimized), &options).unwrap().verdict;
        assert!(!matches!(verdict, Verdict::Different(_)), "{seed}: {verdict:?}");
        verdict == Verdict::Same
    };
    assert!(pool.install(|| (0..100).into_par_iter().filter(comes_back).count()) >= 90);
}

#[test]
fn what_glsl_lang_would_misprint_keeps_its_meaning() {
    for body in [
        "float k = p.x; gl_Position = vec4(atan((k *= 3., k)));",
        "float k = p.x, m = (k *= 3., k); gl_Position = vec4(m);",
        "float k = p.x; gl_Position = vec4(-(--k), +(++k), k, 1);",
        "gl_Position = vec4((2).x) + (2.).xxxx * p;",
    ] {
        let source = format!("#version 420\nin vec4 p; void main() {{ {body} }}");
        let (_, output) = optimize_translation_unit(&tree(&source), &Options::default()).unwrap();
        assert_eq!(output.code, optimize(&source, &Options::default()).unwrap().code);
    }
}

#[test]
fn a_built_else_stays_with_its_if() {
    struct Unbrace;
    impl VisitorMut for Unbrace {
        fn visit_statement(&mut self, statement: &mut ast::Statement) -> Visit {
            if let ast::StatementData::Compound(block) = &statement.content {
                *statement = block.statement_list[0].clone();
            }
            Visit::Children
        }
    }
    let source = "attribute vec4 p; void main() { gl_Position = p;
        if (p.x > 0.) { if (p.y > 0.) gl_Position.x = 2.; } else gl_Position.y = 3.; }";
    let mut unit = tree(source);
    unit.visit_mut(&mut Unbrace);
    let (_, output) = optimize_translation_unit(&unit, &Options::default()).unwrap();
    assert_eq!(verify(source, &output.code, &Options::default()).unwrap().verdict, Verdict::Same);
}

#[test]
fn conditions_that_are_left_to_the_host_stay_in_the_tree() {
    let source = "#version 330\n#ifdef WIDE\nuniform vec4 tint;\n#else\nuniform vec3 tint;\n#endif\n\
        out float level; void main() { level = tint.x * (1. + 1.); }\n";
    let (unit, output) = optimize_translation_unit(&tree(source), &Options::default()).unwrap();
    let directives = unit.0.iter().filter(|item| matches!(item.content, ast::ExternalDeclarationData::Preprocessor(_)));
    assert_eq!(directives.count(), 4, "{}", output.code);
}

#[test]
fn a_faulty_tree_is_an_error() {
    let error = optimize_translation_unit(&tree("void main() { if (1.) ; }"), &Options::default()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Shader);
}

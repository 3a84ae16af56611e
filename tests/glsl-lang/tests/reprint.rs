//! A source as glsl-lang preprocesses and parses it, printed so that its structure leaves no room for another reading.

use glsl_lang::ast::{self, ExprData, StatementData, TranslationUnit};
use glsl_lang::lexer::ParseOptions;
use glsl_lang::lexer::full::str::Lexer;
use glsl_lang::parse::Parse;
use glsl_lang::transpiler::glsl::{FormattingState, show_translation_unit};
use glsl_lang::visitor::{HostMut, Visit, VisitorMut};

pub fn parse(source: &str, target_vulkan: bool) -> Result<TranslationUnit, String> {
    let options = ParseOptions { default_version: 100, target_vulkan, ..ParseOptions::default() };
    // Its preprocessor lacks `GL_ES`, so another macro that is never zero stands in.
    let version = source.lines().find(|line| line.trim_start().starts_with("#version"));
    let is_es = version.is_none_or(|line| line.contains(" es") || line.contains(" 100"));
    let source = &if is_es { source.replace("GL_ES", "__VERSION__") } else { source.into() };
    let (mut unit, _, lexer) =
        TranslationUnit::parse_with_options::<Lexer>(source, &options).map_err(|error| error.to_string())?;
    lexer.into_directives().inject(&mut unit);
    Ok(unit)
}

/// With every operand in parentheses and every branch in braces. As it is, the text would only be read our way again.
pub fn explicit_text(mut unit: TranslationUnit) -> String {
    unit.visit_mut(&mut Brackets);
    let mut text = String::new();
    show_translation_unit(&mut text, &unit, FormattingState::default()).unwrap();
    text
}

struct Brackets;

impl VisitorMut for Brackets {
    fn visit_expr(&mut self, expr: &mut ast::Expr) -> Visit {
        use ExprData::*;
        let operands: Vec<&mut ast::Expr> = match &mut expr.content {
            Unary(_, a) | PostInc(a) | PostDec(a) | Dot(a, _) => vec![a],
            Binary(_, a, b) | Assignment(a, _, b) | Bracket(a, b) | Comma(a, b) => vec![a, b],
            Ternary(a, b, c) => vec![a, b, c],
            FunCall(callee, arguments) if *callee != ast::FunIdentifierData::ident("").into() => {
                arguments.iter_mut().collect()
            }
            _ => Vec::new(),
        };
        operands.into_iter().for_each(enclose);
        Visit::Children
    }

    fn visit_initializer(&mut self, initializer: &mut ast::Initializer) -> Visit {
        match &mut initializer.content {
            ast::InitializerData::Simple(value) => enclose(value),
            // The printer panics on an empty list.
            ast::InitializerData::List(parts) if parts.is_empty() => {
                initializer.content = ExprData::variable("{}").into()
            }
            ast::InitializerData::List(_) => {}
        }
        Visit::Children
    }

    fn visit_selection_rest_statement(&mut self, rest: &mut ast::SelectionRestStatement) -> Visit {
        let branches = match &mut rest.content {
            ast::SelectionRestStatementData::Statement(then) => vec![then],
            ast::SelectionRestStatementData::Else(then, otherwise) => vec![then, otherwise],
        };
        for branch in branches.into_iter().filter(|branch| !matches!(branch.content, StatementData::Compound(_))) {
            let block = ast::CompoundStatementData { statement_list: vec![(**branch).clone()] };
            branch.content = StatementData::Compound(block.into());
        }
        Visit::Children
    }
}

/// A call without a name prints as parentheses.
fn enclose(expr: &mut ast::Expr) {
    if !matches!(expr.content, ExprData::Variable(_)) {
        expr.content = ExprData::FunCall(ast::FunIdentifierData::ident("").into(), vec![expr.clone()]);
    }
}

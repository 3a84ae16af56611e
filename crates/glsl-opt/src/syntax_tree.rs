//! Syntax trees of the crate glsl-lang. They pass through text, since the optimizer has a front end of its own.

use glsl_lang::ast::{self, ExprData, TranslationUnit};
use glsl_lang::lexer::min::str::Lexer;
use glsl_lang::parse::Parse;
use glsl_lang::transpiler::glsl::{FormattingState, show_translation_unit};
use glsl_lang::visitor::{HostMut, Visit, VisitorMut};

use crate::job::stack::with_large_stack;
use crate::{Error, ErrorKind, Options, Output, optimize};

/// [`optimize`] for a tree of glsl-lang. Returns the optimized tree, which keeps the source's names,
/// and what [`optimize`] gives for its text.
///
/// The places in diagnostics are those of the tree as glsl-lang prints it.
/// It is an error if the output needs what a tree cannot hold, such as a directive inside a function.
pub fn optimize_translation_unit(
    unit: &TranslationUnit,
    options: &Options,
) -> Result<(TranslationUnit, Output), Error> {
    with_large_stack(|| {
        let (mut unit, mut source) = (unit.clone(), String::new());
        unit.visit_mut(&mut Disambiguator);
        show_translation_unit(&mut source, &unit, FormattingState::default()).expect("a string takes any text");
        // A line break at the end would stay in the output.
        let output = optimize(source.trim_end(), options)?;
        // glsl-lang cannot read `1e-7+x`, nor `v.r` once a struct is named `r`.
        let readable = optimize(&source, &Options { pretty: true, rename: false, verify: false, ..options.clone() })?;
        // This lexer keeps directives, where the full one would decide those that are left to the host.
        match TranslationUnit::parse::<Lexer>(&readable.code) {
            Ok(unit) => Ok((unit, output)),
            Err(error) => Err(Error::new(ErrorKind::Shader, format!("glsl-lang cannot read the output: {error}"))),
        }
    })
}

/// Mends the trees that glsl-lang 0.8 prints as other programs: `f((a, b))`, `-(--a)`, and an `if` before an `else`.
struct Disambiguator;

impl VisitorMut for Disambiguator {
    fn visit_expr(&mut self, expr: &mut ast::Expr) -> Visit {
        match &mut expr.content {
            ExprData::FunCall(callee, arguments) if *callee != nameless() => arguments.iter_mut().for_each(guard_comma),
            ExprData::Unary(_, operand) | ExprData::Dot(operand, _) if may_join_a_sign(operand) => {
                parenthesize(operand)
            }
            ExprData::FloatConst(value) if value.is_infinite() => *expr = spelled(value.is_sign_negative(), "1e39"),
            ExprData::DoubleConst(value) if value.is_infinite() => *expr = spelled(value.is_sign_negative(), "1e309lf"),
            _ => {}
        }
        Visit::Children
    }

    fn visit_initializer(&mut self, initializer: &mut ast::Initializer) -> Visit {
        match &mut initializer.content {
            ast::InitializerData::Simple(value) => guard_comma(value),
            // The printer panics on an empty list.
            ast::InitializerData::List(parts) if parts.is_empty() => {
                initializer.content = ExprData::variable("{}").into()
            }
            ast::InitializerData::List(_) => {}
        }
        Visit::Children
    }

    fn visit_selection_rest_statement(&mut self, rest: &mut ast::SelectionRestStatement) -> Visit {
        if let ast::SelectionRestStatementData::Else(then, _) = &mut rest.content
            && matches!(then.content, ast::StatementData::Selection(_) | ast::StatementData::Iteration(_))
        {
            let empty = ast::StatementData::Expression(ast::ExprStatementData(None).into());
            let statement_list = vec![std::mem::replace(&mut then.content, empty).into()];
            then.content = ast::StatementData::Compound(ast::CompoundStatementData { statement_list }.into());
        }
        Visit::Children
    }
}

fn may_join_a_sign(expr: &ast::Expr) -> bool {
    use ExprData::*;
    matches!(expr.content, Unary(..) | IntConst(_) | UIntConst(_) | FloatConst(_) | DoubleConst(_))
}

fn guard_comma(expr: &mut ast::Expr) {
    if matches!(expr.content, ExprData::Comma(..)) {
        parenthesize(expr);
    }
}

/// The tree has no node for parentheses, but a call without a name prints as them.
fn parenthesize(expr: &mut ast::Expr) {
    let inner = std::mem::replace(&mut expr.content, ExprData::BoolConst(false));
    expr.content = ExprData::FunCall(nameless(), vec![inner.into()]);
}

fn nameless() -> ast::FunIdentifier {
    ast::FunIdentifierData::ident("").into()
}

fn spelled(is_negative: bool, literal: &str) -> ast::Expr {
    ExprData::variable(&*format!("({}{literal})", if is_negative { "-" } else { "" })).into()
}

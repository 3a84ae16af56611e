mod diagnostics;
mod exposure;
mod typing;

use glsl_opt_ir::*;

use crate::{NoIncludes, ParseOptions, Parsed};

fn parse(text: &str, closed: bool) -> Parsed {
    let options = ParseOptions { stage: Some(Stage::Fragment), closed, ..ParseOptions::default() };
    crate::parse("test.frag", text, &options, &NoIncludes)
}

fn lowered(text: &str, closed: bool) -> Module {
    let parsed = parse(text, closed);
    parsed.module.unwrap_or_else(|| panic!("{text}\n{:#?}", parsed.diagnostics))
}

fn variables<'m>(module: &'m Module, name: &str) -> Vec<&'m Variable> {
    module.variables.iter().map(|(_, variable)| variable).filter(|variable| &module[variable.name] == name).collect()
}

fn function<'m>(module: &'m Module, name: &str) -> &'m Function {
    let mut functions = module.functions.iter().map(|(_, function)| function);
    functions.find(|function| &module[function.name] == name).expect("the function is declared")
}

/// The initializer of the last variable that `main` declares.
fn last_value(module: &Module) -> &Expr {
    let value = function(module, "main").body.iter().rev().find_map(|stmt| match stmt.kind {
        StmtKind::Declare(_, value) => value,
        _ => None,
    });
    &module[value.expect("`main` initializes a variable")]
}

//! Lowering of the syntax tree to the typed IR.

use glsl_opt_ir::{Diagnostic, Module};

use crate::{ParseOptions, syntax::Syntax};

pub fn lower(syntax: Syntax, _options: &ParseOptions, _diagnostics: &mut Vec<Diagnostic>) -> Option<Module> {
    Some(Module::new(syntax.target, syntax.names))
}

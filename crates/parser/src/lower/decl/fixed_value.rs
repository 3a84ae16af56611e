//! The value of `--set`. It is read as a constant of its own in the newest GLSL, so `2` serves for a float everywhere.

use glsl_opt_ir::*;

use crate::{MacroOption, NoIncludes, ParseOptions};

const HEADER: &str = "#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : enable\n";

/// Adds the value of `text` as an expression of type `ty`, or says why it is none.
pub fn add(module: &mut Module, ty: Type, text: &str, macros: &[MacroOption]) -> Result<ExprId, String> {
    let type_name = module.describe_type(ty);
    let has_no_value = |part: Type| match part {
        Type::Struct(id) => !module[id].directives.is_empty() || module[id].name == Symbol::EMPTY,
        Type::Array(_) => module.known_length(part).is_none() || !module.target.allows(Feature::ArrayValues),
        _ => !part.is_basic(),
    };
    if module.type_contains(ty, &has_no_value) {
        return Err(format!("a `{type_name}` cannot be given a value here"));
    }
    if text.contains([';', '#']) {
        return Err(format!("`{text}` is not an expression"));
    }
    let mut source = HEADER.to_owned();
    define_structs(module, ty, &mut Vec::new(), &mut source);
    source += &format!("const {type_name} value_ = {text}\n;\nvoid main() {{}}\n");
    let options = ParseOptions { closed: true, macros: macros.to_vec(), ..ParseOptions::default() };
    let parsed = crate::parse("", &source, &options, &NoIncludes);
    let Some(own) = &parsed.module else {
        let fault = parsed.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        let fault = fault.map_or("", |fault| &fault.message);
        return Err(format!("`{text}` is not a constant of type `{type_name}`: {fault}"));
    };
    let mut values =
        own.items.iter().filter_map(|item| if let Item::Variable(_, value) = item { *value } else { None });
    let copied = values.next().filter(|_| values.next().is_none()).and_then(|value| copy(own, value, module, ty));
    copied.ok_or_else(|| format!("`{text}` has no value that every driver agrees on"))
}

pub fn is_block(module: &Module, ty: Type) -> bool {
    matches!(module.element_type(ty), Type::Struct(id) if module[id].kind != StructKind::Plain)
}

/// Writes the structs in `ty`, the inner ones first. A member's own name may be a keyword of the newest version.
fn define_structs(module: &Module, ty: Type, defined: &mut Vec<StructId>, source: &mut String) {
    let Type::Struct(id) = module.element_type(ty) else { return };
    if defined.contains(&id) {
        return;
    }
    defined.push(id);
    let mut members = String::new();
    for (index, member) in module[id].members.iter().enumerate() {
        define_structs(module, member.ty, defined, source);
        members += &format!("{} member{index};", module.describe_type(member.ty));
    }
    *source += &format!("struct {} {{ {members} }};\n", &module[module[id].name]);
}

/// `expr` of the module `from` as constants and constructors of the module `to`, where it has the type `ty`.
fn copy(from: &Module, expr: ExprId, to: &mut Module, ty: Type) -> Option<ExprId> {
    if ty.is_basic() {
        return Some(to.add_constant(evaluate(from, expr).filter(eval::is_portable)?));
    }
    let mut parts = Operands::new();
    for (index, &part) in Some(&from[expr]).filter(|node| node.op == Op::Construct)?.operands.iter().enumerate() {
        let part_type = if let Type::Struct(id) = ty { to[id].members[index].ty } else { to.indexed_type(ty)? };
        parts.push(copy(from, part, to, part_type)?);
    }
    Some(to.add_expr(Op::Construct, &parts, ty))
}

fn evaluate(module: &Module, expr: ExprId) -> Option<Value> {
    let operands: Vec<Value> = module[expr].operands.iter().map(|&it| evaluate(module, it)).collect::<Option<_>>()?;
    eval::node(module, expr, &operands.iter().collect::<Vec<_>>())
}

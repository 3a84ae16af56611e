//! Labels and notes that say how to mend a fault.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::lower::names::scope::Entity;

/// What GLSL has for a name of HLSL, Metal or C.
pub fn in_glsl(name: &str) -> Option<&'static str> {
    Some(match name {
        "float2" | "half2" => "vec2",
        "float3" | "half3" => "vec3",
        "float4" | "half4" => "vec4",
        "float2x2" => "mat2",
        "float3x3" => "mat3",
        "float4x4" => "mat4",
        "lerp" => "mix",
        "frac" => "fract",
        "saturate" => "clamp(x, 0.0, 1.0)",
        "atan2" => "atan",
        "rsqrt" => "inversesqrt",
        "fabs" => "abs",
        "ddx" => "dFdx",
        "ddy" => "dFdy",
        "mul" => "a * b",
        _ => return None,
    })
}

/// What to do about a built-in name that GLSL ES 3.00 removed.
pub fn successor(name: &str) -> String {
    match ["texture2D", "textureCube", "texture3D"].iter().find_map(|prefix| name.strip_prefix(prefix)) {
        Some(rest) => format!("call `texture{rest}`"),
        None => "declare an output, such as `out vec4 color;`, and write to that".into(),
    }
}

impl Lowerer<'_> {
    /// Points at a local of this name whose scope has ended.
    pub fn with_ended_scope(&self, error: Diagnostic, name: Symbol) -> Diagnostic {
        let mut variables = self.module.variables.ids().rev().map(|id| &self.module[id]);
        match variables.find(|variable| variable.name == name && variable.is_local()) {
            Some(local) => error.with_label(local.span, "this declaration is no longer in scope"),
            None => error,
        }
    }

    /// Remembers the error that is about to be reported for `name`, in case its declaration is still to come.
    pub fn await_declaration(&mut self, name: Symbol) {
        if !self.has_said_enough() {
            self.used_too_early.push((name, self.diagnostics.len()));
        }
    }

    /// Adds the declaration at `span` to the errors about earlier uses of `name`.
    pub fn explain_early_uses(&mut self, name: Symbol, entity: Entity, span: Span) {
        let is_global = self.body.is_none();
        let body_start = self.body.as_ref().map_or(0, |body| self.module[body.function].span.start);
        for (_, index) in self.used_too_early.extract_if(.., |early| early.0 == name) {
            let error = &mut self.diagnostics[index];
            if is_global || error.span.start > body_start {
                error.labels = vec![(span, "it is declared here, after the use".into())];
                error.notes.clear();
                if matches!(entity, Entity::Function(_)) {
                    error.notes.push("move the function up, or put a prototype before the use".into());
                }
            }
        }
    }

    /// Points at an integer literal among `operands`, where a float is needed.
    pub fn with_literal_hint(&self, error: Diagnostic, operands: &[ExprId]) -> Diagnostic {
        let integer = |&operand: &ExprId| {
            let value = self.module.constant(operand).filter(|value| value.ty == Type::INT)?;
            Some((self.module[operand].span, value.as_integer()?))
        };
        let has_float = operands.iter().any(|&operand| self.module[operand].ty.is_float());
        match operands.iter().find_map(integer).filter(|_| has_float) {
            Some((span, value)) => error.with_label(span, format!("this is an integer; as a float it is `{value}.0`")),
            None => error,
        }
    }

    /// How to make `expr` a value of type `to`.
    pub fn conversion_hint(&self, expr: ExprId, to: Type) -> Option<String> {
        let (from, name) = (self.module[expr].ty, self.type_name(to));
        let integer = self.module.constant(expr).and_then(Value::as_integer);
        Some(match (from, to) {
            (Type::INT, Type::FLOAT) if integer.is_some() => format!("write `{}.0`", integer?),
            _ if !from.is_basic() || !to.is_basic() => return None,
            _ if from.is_scalar() || from.components() == to.components() => format!("convert it with `{name}(...)`"),
            (Type::Vector(..), Type::Scalar(_) | Type::Vector(..)) if from.components() > to.components() => {
                format!("select components, as in `.{}`", &"xyzw"[..to.components()])
            }
            (Type::Vector(..), Type::Vector(..)) => format!("add the missing components with `{name}(...)`"),
            _ => return None,
        })
    }
}

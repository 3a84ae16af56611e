//! Implicit conversions.

use glsl_opt_ir::*;

use crate::lower::Lowerer;

/// Which implicit conversions the input may rely on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conversions {
    None,
    /// All but `int` to `uint`.
    ToFloat,
    All,
}

impl Conversions {
    pub fn of(target: &Target) -> Conversions {
        let grants_all = |name: &String| {
            ["gpu_shader5", "implicit_conversions", "shader_integer_functions", "explicit_arithmetic_types"]
                .iter()
                .any(|part| name.contains(part) && !matches!(&**name, "GL_EXT_gpu_shader5" | "GL_OES_gpu_shader5"))
        };
        if target.accepts(Feature::IntToUint) || target.extensions.iter().any(grants_all) {
            Conversions::All
        } else if target.accepts(Feature::IntToFloat) {
            Conversions::ToFloat
        } else {
            Conversions::None
        }
    }

    pub fn allow_kind(self, from: ScalarKind, to: ScalarKind) -> bool {
        match (from, to) {
            _ if from == to => true,
            (ScalarKind::Bool, _) => false,
            (ScalarKind::Int, ScalarKind::Uint) => self == Conversions::All,
            // Other sizes come with their own conversions, from an extension.
            (ScalarKind::Int | ScalarKind::Uint, ScalarKind::Float) => self >= Conversions::ToFloat,
            _ => from < to && from.bits() <= to.bits(),
        }
    }

    /// Whether a scalar, vector or matrix converts to `to`, or already has that type.
    pub fn allow(self, from: Type, to: Type) -> bool {
        match (from.scalar_kind(), to.scalar_kind()) {
            (Some(from_kind), Some(to_kind)) => from.with_kind(to_kind) == to && self.allow_kind(from_kind, to_kind),
            _ => false,
        }
    }

    /// The kind that the two operands of an operator are converted to.
    pub fn common_kind(self, left: Type, right: Type) -> Option<ScalarKind> {
        let (a, b) = (left.scalar_kind()?, right.scalar_kind()?);
        [a, b].into_iter().find(|&kind| self.allow_kind(a, kind) && self.allow_kind(b, kind))
    }
}

impl Lowerer<'_> {
    /// The type that both sides of `==` or `?:` are converted to.
    pub fn common_type(&self, conversions: Conversions, left: Type, right: Type) -> Option<Type> {
        if self.module.types_agree(left, right) {
            return Some(left);
        }
        let kind = conversions.common_kind(left, right)?;
        (left.with_kind(kind) == right.with_kind(kind)).then_some(left.with_kind(kind))
    }

    /// Applies a conversion that is known to be valid.
    pub fn convert(&mut self, expr: ExprId, to: Type) -> ExprId {
        let Expr { ty: from, span, .. } = self.module[expr];
        if from == to || !from.is_basic() || !to.is_basic() {
            return expr;
        }
        match self.module.constant(expr).and_then(|value| eval::construct(to, &[value])) {
            Some(value) => self.literal(value, span),
            None => self.node(Op::Construct, &[expr], to, span),
        }
    }

    /// Converts `expr` to the type that its place demands, or reports that it has the wrong one.
    pub fn coerce(&mut self, expr: ExprId, to: Type) -> ExprId {
        let Expr { ty: from, span, .. } = self.module[expr];
        if from == to {
            return expr;
        }
        if self.module.types_agree(from, to) {
            self.expose_type(from);
            self.expose_type(to);
            return expr;
        }
        if self.conversions.allow(from, to) {
            return self.convert(expr, to);
        }
        let message = format!("expected `{}`, found `{}`", self.type_name(to), self.type_name(from));
        let mut error = Diagnostic::error(span, message);
        if Conversions::All.allow(from, to) {
            error = self.with_conversion_note(error);
        }
        error.notes.extend(self.conversion_hint(expr, to));
        self.faulty(error)
    }

    /// For a fault that a later version would have converted away.
    pub fn with_conversion_note(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.with_note(match self.conversions {
            Conversions::None => "this version converts nothing implicitly; that needs desktop GLSL 1.20",
            _ => "converting `int` to `uint` implicitly needs GLSL 4.00 or GL_ARB_gpu_shader5",
        })
    }
}

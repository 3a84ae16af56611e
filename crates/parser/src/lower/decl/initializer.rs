//! Initializers, and the lists in braces that become constructors.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::syntax::ast;

impl Lowerer<'_> {
    /// The value of a variable of type `ty`, which may still lack sizes.
    pub fn initializer(&mut self, source: ast::Initializer, ty: Type) -> ExprId {
        match source {
            ast::Initializer::Value(value) => {
                let value = self.expr(value);
                if matches!(ty, Type::Array(_)) {
                    self.require(Feature::ArrayValues.since(), self.module[value].span, "initializers of arrays");
                }
                self.coerce(value, ty)
            }
            ast::Initializer::List(parts) => self.initializer_list(parts.kind, ty, parts.span),
        }
    }

    fn initializer_list(&mut self, sources: &[ast::Initializer], ty: Type, span: Span) -> ExprId {
        if !self.module.target.accepts(Feature::InitializerLists) && !self.may_be_extended() {
            let error = Diagnostic::error(span, "this version does not have initializer lists")
                .with_note("they need GLSL 4.20 or GL_ARB_shading_language_420pack");
            self.report(error);
        }
        let lower = |(index, source)| self.initializer(source, self.part_type(ty, index));
        let mut parts: Operands = sources.iter().copied().enumerate().map(lower).collect();
        let element = self.module.element_type(ty);
        let has_unknown_members = matches!(element, Type::Struct(id) if !self.module[id].directives.is_empty());
        let is_null = parts.is_empty() && self.may_be_extended();
        if element.is_unknown() || has_unknown_members || is_null || self.may_expand_to_several(&parts) {
            self.expose_type(ty);
            return self.node(Op::List, &parts, ty, span);
        }
        let ty = match self.match_parts(ty, &mut parts) {
            Ok(ty) => ty,
            Err(message) => return self.faulty(Diagnostic::error(span, message)),
        };
        // A list cannot stand inside a constructor.
        let is_nameless = matches!(element, Type::Struct(id) if self.module[id].name == Symbol::EMPTY);
        let stays_list = is_nameless || parts.iter().any(|&part| self.module[part].op == Op::List);
        self.node(if stays_list { Op::List } else { Op::Construct }, &parts, ty, span)
    }

    /// `declared`, with the sizes that it leaves open taken from the type of its value.
    pub fn sized_like(&mut self, declared: Type, value: Type) -> Type {
        let (Type::Array(declared), Type::Array(value)) = (declared, value) else { return declared };
        let (declared, value) = (self.module[declared], self.module[value]);
        let element = self.sized_like(declared.element, value.element);
        self.module.array_type(element, if declared.size == ArraySize::Unsized { value.size } else { declared.size })
    }
}

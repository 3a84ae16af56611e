//! What calls of built-ins need beyond their signatures.

use glsl_opt_ir::*;

use crate::lower::Lowerer;

impl Lowerer<'_> {
    pub fn check_builtin_call(&mut self, builtin: Builtin, arguments: &[ExprId], span: Span) {
        let Some(&first) = arguments.first().filter(|_| !self.guards.is_conditional()) else { return };
        match self.module[first].ty {
            Type::Opaque(Opaque::Image(_)) => self.check_image_access(builtin, first, span),
            Type::Opaque(Opaque::Sampler(_)) => self.check_explicit_level(builtin, span),
            _ => {}
        }
    }

    fn check_image_access(&mut self, builtin: Builtin, image: ExprId, span: Span) {
        let Some(variable) = self.module.root_variable(image).map(|id| &self.module[id]) else { return };
        let name = builtin.name();
        let is_atomic = name.starts_with("imageAtomic") && !name.ends_with("Load") && !name.ends_with("Store");
        let forbids = |word: &&str| match *word {
            "readonly" => is_atomic || builtin == Builtin::ImageStore,
            _ => is_atomic || builtin == Builtin::ImageLoad,
        };
        let mut words = ["readonly", "writeonly"].into_iter().filter(forbids);
        if let Some(word) = words.find(|word| self.has_word(&variable.qualifiers, word)) {
            let error = Diagnostic::error(span, format!("`{name}` cannot use an image that is `{word}`"));
            self.report(error.with_label(variable.span, "declared here"));
        }
    }

    /// At first only vertex shaders could choose the level of detail.
    fn check_explicit_level(&mut self, builtin: Builtin, span: Span) {
        let target = &self.module.target;
        if target.stage == Some(Stage::Fragment)
            && target.closed
            && !target.versions.any_has(Since::new(130, 300))
            && builtin.name().ends_with("Lod")
            && !target.extensions.iter().any(|name| name.contains("texture_lod"))
            && !self.may_be_extended()
        {
            let note = match target.versions.desktop {
                Some(_) => "that needs GLSL 1.30 or GL_ARB_shader_texture_lod".into(),
                None => format!("enable GL_EXT_shader_texture_lod, and call `{}EXT`", builtin.name()),
            };
            let message = format!("in this version, a fragment shader cannot call `{}`", builtin.name());
            self.report(Diagnostic::error(span, message).with_note(note));
        }
    }
}

//! What each stage allows of its inputs and outputs.

use glsl_opt_ir::*;

use super::placement::is_for_varyings;
use super::types::Holds;
use crate::lower::Lowerer;
use crate::lower::unseen::extension::Reach;

/// The first write to each kind of colour output. A fragment shader can use only one kind.
pub type ColorWrites = [Option<(Symbol, Span)>; 3];

impl Lowerer<'_> {
    /// Checks a variable or a block that is declared outside functions.
    pub fn check_global(&mut self, variable: &Variable) {
        let is_builtin = variable.flags.contains(VarFlags::BUILTIN) || self.module[variable.name].starts_with("gl_");
        if is_builtin || variable.flags.contains(VarFlags::EXPOSED) || self.guards.is_conditional() {
            return;
        }
        let has = |word| self.has_word(&variable.qualifiers, word);
        let fault = if ["in", "out", "inout", "attribute", "varying"].into_iter().any(has) {
            self.varying_fault(variable)
        } else {
            self.other_global_fault(variable)
        };
        match fault {
            Some(message) => self.error(variable.span, message),
            None if matches!(variable.storage, Storage::Input | Storage::Output) => self.check_varying_type(variable),
            None => self.warn_of_loose_uniform(variable),
        }
        if self.module.is_unsized(variable.ty) && variable.is_interface() && self.module.target.closed {
            self.require(Since::new(110, 320), variable.span, "arrays without a size");
        }
    }

    fn is_block(&self, ty: Type) -> bool {
        matches!(self.module.element_type(ty), Type::Struct(id) if self.module[id].kind == StructKind::Block)
    }

    fn word_where(&self, qualifiers: &Qualifiers, test: impl Fn(&str) -> bool) -> Option<&str> {
        qualifiers.words.iter().map(|&word| &self.module[word]).find(|word| test(word))
    }

    fn other_global_fault(&self, variable: &Variable) -> Option<String> {
        let Variable { ty, ref qualifiers, .. } = *variable;
        if let Some(word) = self.word_where(qualifiers, is_for_varyings) {
            return Some(format!("only inputs and outputs can be `{word}`"));
        }
        if self.is_block(ty) || self.module.element_type(ty).is_unknown() {
            return None;
        }
        if self.has_word(qualifiers, "buffer") {
            return Some("a `buffer` variable must be a member of a block".into());
        }
        (variable.storage == Storage::Global && self.has_layout(qualifiers, "location") && qualifiers.words.is_empty())
            .then(|| "only inputs, outputs and uniforms can have a `location`".into())
    }

    /// A compiler with relaxed rules gathers such uniforms in a block.
    fn warn_of_loose_uniform(&mut self, variable: &Variable) {
        let Variable { ty, span, ref qualifiers, .. } = *variable;
        let is_plain = !self.is_block(ty) && !self.holds_opaque(ty) && !self.module.element_type(ty).is_unknown();
        if self.options.api == Some(Api::Vulkan) && self.has_word(qualifiers, "uniform") && is_plain {
            self.report(Diagnostic::warning(span, "Vulkan rejects a uniform that is neither opaque nor in a block"));
        }
    }

    fn varying_fault(&self, variable: &Variable) -> Option<String> {
        let Variable { ty, storage, ref qualifiers, .. } = *variable;
        if self.has_word(qualifiers, "inout") && !self.may_reach(Reach::MarkedNames) {
            return Some("only parameters can be `inout`".into());
        }
        let (stage, is_input) = (self.module.target.stage?, storage == Storage::Input);
        let what = format!("an {} of a {} shader", if is_input { "input" } else { "output" }, stage.name());
        let element = self.module.element_type(ty);
        match (stage, is_input) {
            (Stage::Compute, _) => Some("a compute shader has no inputs or outputs of its own".into()),
            (Stage::Vertex, true) | (Stage::Fragment, false) => {
                let is_misplaced = |word: &str| is_for_varyings(word) && (is_input || word != "invariant");
                if let Some(word) = self.word_where(qualifiers, is_misplaced) {
                    return Some(format!("{what} cannot be `{word}`"));
                }
                let takes_arrays = !is_input || self.module.target.versions.any_has(Since::new(150, Since::NEVER));
                let is_allowed = match element {
                    _ if self.is_block(ty) => return Some(format!("{what} cannot be a block")),
                    Type::Struct(_) => self.module.is_reference(element),
                    _ if element.is_matrix() || element.scalar_kind() == Some(ScalarKind::Double) => is_input,
                    _ => true,
                };
                (!is_allowed || element != ty && !takes_arrays)
                    .then(|| format!("{what} cannot be `{}`", self.type_name(ty)))
            }
            (Stage::Geometry | Stage::TessellationEvaluation, true) | (Stage::TessellationControl, _) => {
                let is_single = self.has_word(qualifiers, "patch") || self.has_layout(qualifiers, "passthrough");
                (element == ty && !ty.is_unknown() && !is_single && self.reach < Reach::Anything)
                    .then(|| format!("{what} must be an array, with an element for each vertex"))
            }
            _ => None,
        }
    }

    fn check_varying_type(&mut self, variable: &Variable) {
        let Variable { ty, span, ref qualifiers, .. } = *variable;
        let element = self.module.element_type(ty);
        if self.holds(ty, Holds::BOOL) {
            return self.error(span, "an input or output cannot hold a `bool`");
        }
        match element {
            Type::Struct(id) if self.is_block(ty) => {
                self.require(Since::new(150, 320), span, "input and output blocks");
                for member in self.module[id].members.clone() {
                    self.require_flat(variable, member.ty, &member.qualifiers, member.span);
                }
                return;
            }
            Type::Struct(_) => self.require(Since::new(150, 300), span, "inputs and outputs that are structs"),
            _ if element.is_integer() => self.require(Since::new(130, 300), span, "integer inputs and outputs"),
            _ => {}
        }
        self.require_flat(variable, ty, qualifiers, span);
    }

    /// Checks `variable` itself, or a member of it.
    fn require_flat(&mut self, variable: &Variable, ty: Type, own: &Qualifiers, span: Span) {
        let target = &self.module.target;
        let is_interpolated = variable.storage == Storage::Input && target.stage == Some(Stage::Fragment);
        // Extensions have words for inputs that are not interpolated.
        let is_harmless = |word: &str| word == "flat" || word.starts_with("pervertex");
        if is_interpolated
            && target.accepts(Feature::IntegerOperators)
            && self.holds(ty, Holds::DISCRETE)
            && self.reach < Reach::Anything
            && [own, &variable.qualifiers].iter().all(|it| self.word_where(it, is_harmless).is_none())
        {
            self.error(span, "an input of a fragment shader that holds integers or doubles must be `flat`");
        }
    }

    pub fn note_color_write(&mut self, id: VarId, span: Span) {
        let Variable { name, flags, .. } = self.module[id];
        if self.module.target.stage != Some(Stage::Fragment) || self.guards.is_conditional() {
            return;
        }
        let kind = match &self.module[name] {
            "gl_FragColor" => 0,
            "gl_FragData" => 1,
            _ if flags.contains(VarFlags::BUILTIN) || !self.module.target.closed => return,
            _ => 2,
        };
        if self.color_writes[kind].is_some() {
            return;
        }
        if let Some(&(other, first)) = self.color_writes.iter().flatten().next() {
            let [name, other] = [name, other].map(|name| &self.module[name]);
            let error = Diagnostic::error(span, format!("a shader cannot write both `{other}` and `{name}`"));
            self.report(error.with_label(first, format!("`{other}` is written here")));
        }
        self.color_writes[kind] = Some((name, span));
    }
}

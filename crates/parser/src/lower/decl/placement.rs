//! Where each qualifier may stand, and in what order.

use glsl_opt_ir::*;

use super::qualifier::{Declared, Owner};
use crate::lower::Lowerer;
use crate::syntax::ast::{self, Qualifier};
use crate::syntax::words::keyword_since;

fn is_interpolation(word: &str) -> bool {
    matches!(word, "flat" | "smooth" | "noperspective")
}

/// Whether only inputs and outputs can have `word`.
pub fn is_for_varyings(word: &str) -> bool {
    is_interpolation(word) || matches!(word, "centroid" | "sample" | "patch" | "invariant")
}

/// The place of `word` in the fixed order of the older versions. Precision comes last.
fn rank(word: &str) -> Option<u8> {
    Some(match word {
        "invariant" => 0,
        _ if is_interpolation(word) => 1,
        "centroid" | "const" => 2,
        "in" | "out" | "inout" | "uniform" | "attribute" | "varying" => 3,
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub fn check_placement(&mut self, source: &ast::Qualifiers, declared: &Declared, owner: Owner) {
        if self.guards.is_conditional() || declared.has_macro {
            return;
        }
        if source.kind.len() > 1 {
            self.check_order(source);
        }
        if self.module.target.closed && !self.may_be_extended() {
            declared.qualifiers.words.iter().for_each(|&word| self.check_version_has(word, declared.span));
        }
        if let Some(message) = self.misplacement(declared, owner) {
            self.error(declared.span, message);
        }
    }

    fn check_version_has(&mut self, word: Symbol, span: Span) {
        let (versions, text) = (self.module.target.versions, &self.module[word]);
        if matches!(text, "attribute" | "varying") && versions.all_have(Since::new(Since::NEVER, 300)) {
            let is_output = text == "varying" && self.module.target.stage == Some(Stage::Vertex);
            let error = Diagnostic::error(span, format!("GLSL ES 3.00 removed `{text}`"));
            self.report(error.with_note(if is_output { "write `out`" } else { "write `in`" }));
        } else if let Some(since) = keyword_since(text).filter(|&since| !versions.any_has(since)) {
            self.require(since, span, &format!("`{text}`"));
        }
    }

    fn misplacement(&self, declared: &Declared, owner: Owner) -> Option<String> {
        let words = || declared.qualifiers.words.iter().map(|&word| &self.module[word]);
        if words().filter(|word| is_interpolation(word)).count() > 1 {
            return Some("a declaration has at most one interpolation qualifier".into());
        }
        let has_storage = declared.storage_word.is_some() || declared.direction.is_some();
        let what = match owner {
            Owner::Global | Owner::BlockMember => return None,
            // The storage is the fault then, and is reported.
            Owner::Local | Owner::Result if has_storage => return None,
            Owner::StructMember if has_storage => return Some("a member of a struct cannot have a storage".into()),
            Owner::Local => "a local variable",
            Owner::Parameter => "a parameter",
            Owner::Result => "a function's result",
            Owner::StructMember => "a member of a struct",
        };
        if !declared.qualifiers.layout.is_empty() && owner != Owner::Result && !self.may_be_extended() {
            return Some(format!("{what} cannot have a layout"));
        }
        words().find(|word| is_for_varyings(word)).map(|word| format!("{what} cannot be `{word}`"))
    }

    fn check_order(&mut self, source: &ast::Qualifiers) {
        let target = &self.module.target;
        // A host may define the words as others.
        if target.versions.any_has(Since::new(420, 310)) || self.may_be_extended() || !target.closed {
            return;
        }
        let ranked = |qualifier: &ast::Node<Qualifier>| match qualifier.kind {
            Qualifier::Word(word) => Some((rank(&self.module[word])?, &self.module[word], qualifier.span)),
            Qualifier::Precision(precision) => Some((u8::MAX, precision.keyword()?, qualifier.span)),
            Qualifier::Layout(_) => None,
        };
        let ranks = || source.kind.iter().filter_map(ranked);
        if let Some((earlier, later)) = ranks().zip(ranks().skip(1)).find(|(earlier, later)| earlier.0 > later.0) {
            let message = format!("`{}` must come before `{}`", later.1, earlier.1);
            let error = Diagnostic::error(later.2, message);
            self.report(error.with_note("a free order needs GLSL 4.20 or GLSL ES 3.10"));
        }
    }
}

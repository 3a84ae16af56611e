//! Whether a source is whole or a part, and what a part must keep.
//!
//! It is whole if it has `main` and shows no sign of unseen text. The host of a whole source may prepend a version,
//! precisions and macros, and may rename `main` and call it again. That of a part may also put code before, after and
//! at its marks, and join it with other parts.

use glsl_opt_ir::*;
use rustc_hash::FxHashSet;

use crate::lower::Lowerer;
use crate::lower::names::scope::Entity;
use crate::preprocess::FileFacts;
use crate::reading::Reading;
use crate::syntax::words::is_keyword;
use crate::syntax::{Marker, Syntax, ast};

#[derive(Default)]
pub struct Signs {
    /// Some sign so far shows that the source is a part.
    is_part: bool,
    pub has_unseen_text: bool,
    /// Code that is not seen may call what the included files define.
    pub may_reach_includes: bool,
    /// A call was resolved as only a whole source allows.
    relies_on_whole: bool,
    /// Names in kept code and macros. One that nothing declares is a sign.
    pub in_text: FxHashSet<Symbol>,
}

impl Lowerer<'_> {
    /// Notes the signs that need no names resolved.
    pub fn note_early_signs(&mut self, syntax: &Syntax, reading: Reading) {
        let has_unseen_text = syntax.markers.iter().any(|it| matches!(it, Marker::Text(kept) if kept.is_unseen));
        let is_main = |item: &ast::Listed<ast::Item>| match item {
            ast::Listed::Code(ast::Node { kind: ast::ItemKind::Function(header, _), .. }) => {
                self.is_main(header.name.symbol)
            }
            ast::Listed::Marker(index, _) => {
                matches!(&syntax.markers[*index], Marker::Text(kept) if kept.names.iter().any(|&name| self.is_main(name)))
            }
            _ => false,
        };
        let shows_sign = has_unseen_text || !syntax.items.iter().rev().any(is_main);
        (self.signs.may_reach_includes, self.signs.has_unseen_text) = (has_unseen_text, has_unseen_text);
        self.signs.is_part = reading.is_as_part() || self.options.host.joins_sources || shows_sign && self.is_open();
    }

    fn is_main(&self, name: Symbol) -> bool {
        let (name, options) = (&self.module[name], self.options);
        name == "main"
            || options.host.is_complete && (name == "mainImage" || options.entries.iter().any(|it| it == name))
    }

    fn is_open(&self) -> bool {
        !self.module.target.closed
    }

    /// The source uses `name` and does not declare it.
    pub fn note_undeclared(&mut self, name: Symbol) {
        self.signs.is_part |= self.is_open() && !self.module[name].starts_with("gl_");
    }

    /// Whether the host may declare more functions of a name that the source defines.
    pub fn host_may_overload(&mut self) -> bool {
        self.signs.relies_on_whole |= self.is_open() && !self.signs.is_part;
        self.is_open() && self.signs.is_part || self.exposure.may_call_any_function
    }

    /// Makes the decision once all signs are in. Says how to read the source again, if that would change anything.
    pub fn decide_extent(&mut self, file: &FileFacts, reading: Reading) -> Option<Reading> {
        self.module.is_part = self.signs.is_part || self.exposure.shares_top_level || self.text_has_undeclared_name();
        if !self.module.is_part {
            self.expose_stand_ins_for_defaults(file);
            return None;
        }
        // A library is there for what others call, and a body that is missing may call anything.
        let trims_includes = file.has_includes && !self.signs.may_reach_includes && !self.exposure.shares_top_level;
        // One setting of the macros reaches less than all of them do.
        let trims_includes = trims_includes && !self.options.is_as_driver;
        if !reading.is_as_part() && (trims_includes || file.differs_as_part || self.signs.relies_on_whole) {
            return Some(Reading::AsPart { trims_includes });
        }
        self.keep_top_level();
        None
    }

    fn text_has_undeclared_name(&self) -> bool {
        let module = &self.module;
        if !self.is_open() || self.signs.in_text.is_empty() {
            return false;
        }
        let mut declared: FxHashSet<Symbol> = self.scopes.all().iter().map(|binding| binding.name).collect();
        declared.extend(module.variables.iter().filter(|it| it.1.storage != Storage::Host).map(|it| it.1.name));
        for (_, definition) in module.structs.iter() {
            declared.extend(definition.members.iter().map(|member| member.name).chain([definition.name]));
        }
        let is_the_languages = |word: &str| {
            let is_swizzle =
                word.len() <= 4 && ["xyzw", "rgba", "stpq"].iter().any(|it| word.chars().all(|c| it.contains(c)));
            is_swizzle
                || is_keyword(word)
                || ["gl_", "GL_", "__"].iter().any(|prefix| word.starts_with(prefix))
                || matches!(word, "true" | "false" | "location" | "binding" | "std140" | "std430")
                || Builtin::from_name(word).is_some()
                || Type::from_name(word).is_some()
        };
        let is_known = |name: &Symbol| declared.contains(name) || self.kept_macros.contains_key(name);
        self.signs.in_text.iter().any(|name| !is_known(name) && !is_the_languages(&module[*name]))
    }

    /// Other code may use whatever a part declares, and finds the parameters of its hooks by name.
    fn keep_top_level(&mut self) {
        for binding in self.scopes.all().to_vec() {
            self.expose(binding.entity);
            match binding.entity {
                Entity::Struct(_) => _ = self.module.reserved_names.insert(binding.name),
                Entity::Function(id) if self.is_open() && self.module[binding.name].starts_with("main") => {
                    for parameter in self.module[id].parameters.clone() {
                        if self.module[parameter].name != Symbol::EMPTY {
                            self.module[parameter].flags |= VarFlags::KEPT;
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

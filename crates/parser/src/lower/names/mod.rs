//! What a name means at a use, when kept conditionals and the host may have a say.

pub mod builtin_table;
mod builtin_variables;
pub mod scope;

use glsl_opt_ir::*;
use smallvec::SmallVec;

use crate::lower::Lowerer;
use crate::lower::report::hint;
use crate::lower::report::suggest;
use crate::lower::unseen::guard::Guard;
use scope::{Binding, Entity};

/// The declarations that a use may refer to.
pub struct Visible {
    /// Innermost first.
    pub entities: SmallVec<[Entity; 2]>,
    /// Whenever the use is compiled, so is one of them.
    pub is_covered: bool,
}

impl Lowerer<'_> {
    /// The declarations of `name` that can be seen from here, among those that are `wanted`.
    pub fn visible(&mut self, name: Symbol, wanted: impl Fn(Entity) -> bool) -> Visible {
        let (mut entities, mut uncovered) = (SmallVec::new(), self.guards.current);
        // All of those are exposed already.
        if self.scopes.is_crowded(name) {
            return Visible { entities, is_covered: false };
        }
        for binding in self.scopes.named(name).filter(|binding| wanted(binding.entity)) {
            if self.guards.and(uncovered, binding.guard) == Guard::Never {
                continue;
            }
            if !entities.contains(&binding.entity) {
                entities.push(binding.entity);
            }
            uncovered = self.guards.without(uncovered, binding.guard);
            if uncovered == Guard::Never {
                break;
            }
        }
        Visible { entities, is_covered: uncovered == Guard::Never }
    }

    /// Whether text that is not in the tree may declare `name`.
    pub fn may_be_supplied(&self, name: Symbol) -> bool {
        !self.module.target.closed || self.exposure.is_in_code(name) || self.is_kept_macro_name(name)
    }

    /// Under `--closed`, a name in capitals that `--keep` names may be the host's macro.
    pub fn is_kept_macro_name(&self, name: Symbol) -> bool {
        self.kept_names.contains(&name) && crate::text::is_in_capitals(&self.module[name])
    }

    /// Whether `name` may be used here without a declaration. If so, it is reserved.
    pub fn accept_undeclared(&mut self, name: Symbol, span: Span) -> bool {
        let is_accepted = self.may_be_supplied(name) || self.extension_may_declare(&self.module[name]);
        if is_accepted {
            self.note_supplied(name, span);
        }
        is_accepted
    }

    /// A name that is used as a value.
    pub fn name(&mut self, name: Symbol, span: Span) -> ExprId {
        if let Some(kept) = self.kept_macros.get(&name) {
            self.use_macro(name);
            if !kept.has_effects {
                return self.host_name(name, span);
            }
            return self.verbatim_name(name, span);
        }
        if self.scopes.is_crowded(name) && self.scopes.named(name).next().is_some() {
            return self.host_name(name, span);
        }
        let innermost = self.scopes.named(name).next().copied();
        if let Some(Binding { entity: entity @ Entity::Variable(_), guard: Guard::Always, .. }) = innermost {
            return self.use_of(entity, span);
        }
        let visible = self.visible(name, |entity| entity.variable().is_some());
        let Some(&nearest) = visible.entities.first() else { return self.undeclared_name(name, span) };
        let is_interface = |entity: &Entity| entity.variable().is_some_and(|id| self.module[id].is_interface());
        let may_be_other =
            !visible.is_covered && self.may_be_supplied(name) && !visible.entities.iter().all(is_interface);
        if may_be_other || visible.entities.len() > 1 {
            visible.entities.iter().for_each(|&entity| self.expose(entity));
            nearest.variable().and_then(|variable| self.constants.remove(&variable));
            let expected = self.declared_type(nearest);
            if may_be_other || visible.entities.iter().any(|&entity| self.declared_type(entity) != expected) {
                return match nearest {
                    Entity::Variable(variable) if !may_be_other => {
                        self.node(Op::Variable(variable), &[], Type::Unknown, span)
                    }
                    _ => self.host_name(name, span),
                };
            }
        }
        self.use_of(nearest, span)
    }

    fn declared_type(&self, entity: Entity) -> Option<(Type, Precision)> {
        match entity {
            Entity::Variable(variable) => Some((self.module[variable].ty, self.module[variable].precision)),
            Entity::Member(block, index) => match self.module[block].ty {
                Type::Struct(id) => self.module[id].members.get(index as usize).map(|it| (it.ty, it.precision)),
                _ => None,
            },
            _ => None,
        }
    }

    fn use_of(&mut self, entity: Entity, span: Span) -> ExprId {
        let ty = self.declared_type(entity).map_or(Type::Unknown, |(ty, _)| ty);
        match entity {
            Entity::Variable(variable) | Entity::Obscured(variable) => self.node(Op::Variable(variable), &[], ty, span),
            Entity::Member(block, index) => {
                let base = self.use_of(Entity::Variable(block), span);
                self.node(Op::Field(index), &[base], ty, span)
            }
            _ => self.stand_in(span),
        }
    }

    fn undeclared_name(&mut self, name: Symbol, span: Span) -> ExprId {
        if let Some(expr) = self.builtin_name(name, span) {
            return expr;
        }
        if self.accept_undeclared(name, span) {
            // It may be a macro's argument that names a function or a type.
            self.visible(name, |_| true).entities.into_iter().for_each(|entity| self.expose(entity));
            return self.host_name(name, span);
        }
        let other = self.scopes.named(name).find(|binding| binding.entity.variable().is_none());
        let error = match other {
            Some(binding) => Diagnostic::error(span, format!("`{}` is not a variable", &self.module[name]))
                .with_label(binding.span, "declared here"),
            None => self.not_declared(name, span, |entity| entity.variable().is_some(), builtin_table::names()),
        };
        self.await_declaration(name);
        self.report(error);
        // Its other uses in this scope are the same fault.
        let variable = self.host_variable(name);
        self.scopes.bind(name, Entity::Obscured(variable), self.guards.current, span);
        self.stand_in(span)
    }

    /// The error for `name`, with a suggestion from the `wanted` declarations in scope and from `builtins`.
    pub fn not_declared(
        &self,
        name: Symbol,
        span: Span,
        wanted: impl Fn(Entity) -> bool,
        builtins: impl Iterator<Item = &'static str>,
    ) -> Diagnostic {
        let error = Diagnostic::error(span, format!("`{}` is not declared", &self.module[name]));
        if self.has_said_enough() {
            return error;
        }
        if let Some(spelling) = hint::in_glsl(&self.module[name]) {
            return error.with_note(format!("in GLSL, that is `{spelling}`"));
        }
        let error = self.with_ended_scope(error, name);
        let declared = self.scopes.all().iter().filter(|binding| wanted(binding.entity));
        let mut known: Vec<&str> = declared.map(|binding| &self.module[binding.name]).collect();
        builtins.for_each(|builtin| known.push(builtin));
        suggest(error, &self.module[name], known.into_iter())
    }

    pub fn host_variable(&mut self, name: Symbol) -> VarId {
        self.module.reserved_names.insert(name);
        let precision = if self.module.target.has_precision() { Precision::FOREIGN } else { Precision::NONE };
        let variable = Variable { name, storage: Storage::Host, ..Variable::temporary(Type::Unknown, precision) };
        *self.undeclared.entry(name).or_insert_with(|| self.module.variables.push(variable))
    }

    fn host_name(&mut self, name: Symbol, span: Span) -> ExprId {
        let variable = self.host_variable(name);
        self.node(Op::Variable(variable), &[], Type::Unknown, span)
    }

    /// A use of `name` that may do anything.
    pub fn verbatim_name(&mut self, name: Symbol, span: Span) -> ExprId {
        let text = self.module.texts.push(Text { text: self.module[name].into(), kind: TextKind::Fragment, span });
        self.node(Op::Text(text), &[], Type::Unknown, span)
    }

    /// The type that `name` stands for, if it is declared as one.
    pub fn declared_type_named(&mut self, name: Symbol) -> Option<Type> {
        if self.scopes.is_crowded(name) {
            return Some(Type::Foreign(name));
        }
        let visible = self.visible(name, |entity| matches!(entity, Entity::Struct(_) | Entity::SubroutineType));
        match visible.entities[..] {
            [] => None,
            [Entity::Struct(id)] if visible.is_covered || !self.may_be_supplied(name) => Some(Type::Struct(id)),
            _ => {
                visible.entities.iter().for_each(|&entity| self.expose(entity));
                self.module.reserved_names.insert(name);
                Some(Type::Foreign(name))
            }
        }
    }

    /// An earlier declaration of `name` in this scope that is compiled whenever this one is, and only then.
    pub fn rival(&self, name: Symbol, is_function: bool) -> Option<Binding> {
        // GLSL 1.10 has a name space for functions.
        let is_apart = |other_is_function: bool| {
            is_function && other_is_function || is_function != other_is_function && self.may_be_glsl_110()
        };
        let is_rival = |binding: &&Binding| match binding.entity {
            Entity::Obscured(_) => false,
            entity => binding.guard == self.guards.current && !is_apart(matches!(entity, Entity::Function(_))),
        };
        self.scopes.named_here(name).find(is_rival).copied()
    }

    pub fn may_be_glsl_110(&self) -> bool {
        self.module.target.versions.desktop.is_some_and(|(lowest, _)| lowest == 110)
    }

    /// Gives `name` a meaning in the current scope.
    pub fn declare(&mut self, name: Symbol, entity: Entity, span: Span) {
        let is_builtin = entity.variable().is_some_and(|id| self.module[id].flags.contains(VarFlags::BUILTIN));
        if let Some(rival) = self.rival(name, matches!(entity, Entity::Function(_)))
            && !(is_builtin && rival.entity == entity)
        {
            let error = Diagnostic::error(span, format!("`{}` is already declared in this scope", &self.module[name]));
            self.report(error.with_label(rival.span, "first declared here"));
        }
        if !is_builtin && self.module[name].starts_with("gl_") && !self.guards.is_conditional() {
            self.error(span, "names that start with `gl_` are reserved");
        }
        self.explain_early_uses(name, entity, span);
        self.declare_macro(name);
        // A new name could be one that the unseen text has declared in this scope.
        match entity {
            _ if !self.scopes.has_unseen_text() => {}
            Entity::Variable(id) if self.body.is_some() => self.module[id].flags |= VarFlags::KEPT,
            _ => self.expose(entity),
        }
        self.scopes.bind(name, entity, self.guards.current, span);
        if self.scopes.is_crowded(name) {
            self.expose(entity);
        } else if self.scopes.becomes_crowded(name) {
            self.mention(name);
            let entities: Vec<_> = self.scopes.named(name).map(|binding| binding.entity).collect();
            entities.into_iter().for_each(|entity| self.expose(entity));
        }
    }
}

//! What a macro that the host defines can reach.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::lower::names::scope::Entity;
use crate::preprocess::FileFacts;
use crate::syntax::Fallback;
use crate::text::{Kind, is_in_capitals, lexemes};

impl Lowerer<'_> {
    /// A call of `name` may be of a host's macro, which may name whatever is in scope.
    pub fn open_scope_to_call(&mut self, name: Symbol) {
        // A default that reads a local shows that what replaces it may read others.
        let is_local = |name: &Symbol| {
            self.scopes
                .named(*name)
                .next()
                .and_then(|it| it.entity.variable())
                .is_some_and(|id| self.module[id].is_local())
        };
        let reads_locals =
            self.kept_macros.get(&name).is_some_and(|it| it.may_be_hosts && it.names.iter().any(is_local));
        if self.hosts_calls.contains(&name) || reads_locals {
            self.open_scope();
        }
    }

    /// The same for the calls that a use of the kept macro `name` expands to.
    pub fn open_scope_to_calls_of(&mut self, name: Symbol) {
        if self.kept_macros.get(&name).is_some_and(|kept| kept.calls.iter().any(|&it| self.may_be_hosts_macro(it))) {
            self.open_scope();
        }
    }

    /// The same for the calls in the kept code of a function.
    pub fn open_scope_to_calls_in(&mut self, text: &str) {
        let words: Vec<_> = lexemes(text).collect();
        let callees = words.windows(2).filter(|two| two[0].kind == Kind::Name && two[1].kind == Kind::LeftParen);
        if callees.filter_map(|two| self.module.names.get(two[0].text)).any(|it| self.may_be_hosts_macro(it)) {
            self.open_scope();
        }
    }

    fn may_be_hosts_macro(&self, callee: Symbol) -> bool {
        !self.module.target.closed
            && is_in_capitals(&self.module[callee])
            && self.scopes.named(callee).next().is_none()
            && self.kept_macros.get(&callee).is_none_or(|kept| kept.may_be_hosts && kept.fallback.is_none())
    }

    fn open_scope(&mut self) {
        self.signs.may_reach_includes = true;
        self.expose_scope();
        if let Some(body) = &self.body {
            self.module[body.function].flags |= FuncFlags::OPEN_SCOPE;
        }
    }

    /// An argument that a host's macro may use as text.
    pub fn argument_as_text(&mut self, text: Symbol, span: Span) -> ExprId {
        let text = self.module[text].to_string();
        for word in lexemes(&text).filter(|lexeme| lexeme.kind == Kind::Name) {
            let name = self.module.names.intern(word.text);
            self.use_macro(name);
            self.reach(name);
        }
        let text = self.module.texts.push(Text { text, kind: TextKind::Fragment, span });
        self.node(Op::Text(text), &[], Type::Unknown, span)
    }

    /// Whether `name`, which selects nothing that is declared, may be the host's macro for a member or a swizzle.
    pub fn accept_hosts_member(&mut self, name: Symbol, span: Span) -> bool {
        let may_be_macro = !self.module.target.closed && is_in_capitals(&self.module[name]);
        if may_be_macro {
            self.note_supplied(name, span);
        }
        may_be_macro || self.is_kept_macro_name(name)
    }

    /// With `#ifndef EASE` around `#define EASE linear`, the host may name any of the file's functions instead.
    pub fn expose_stand_ins_for_defaults(&mut self, file: &FileFacts) {
        let (mut takes_functions, mut takes_values, mut takes_numbers) = (false, false, [false; 2]);
        for name in &self.exposure.used_defaults {
            let kept = &self.kept_macros[name];
            let is_function = |name: &Symbol| self.overloads.contains_key(name);
            takes_functions |= kept.names.iter().any(is_function);
            match kept.fallback {
                Some(Fallback::Number { is_integer }) => takes_numbers[usize::from(is_integer)] = true,
                Some(Fallback::Value) => takes_values = true,
                Some(Fallback::Call) => takes_functions = true,
                None => {}
            }
        }
        if self.exposure.used_defaults.is_empty() {
            return;
        }
        for binding in self.scopes.all().to_vec() {
            let could_stand_in = match binding.entity {
                Entity::Function(_) => takes_functions,
                Entity::Variable(id) if self.module[id].storage == Storage::Global => {
                    let ty = self.module[id].ty;
                    takes_values || ty.is_scalar() && ty.is_numeric() && takes_numbers[usize::from(ty.is_integer())]
                }
                Entity::Struct(_) => takes_values,
                _ => false,
            };
            if could_stand_in && file.addresses.contains(&binding.span.start) {
                self.expose(binding.entity);
            }
        }
    }
}

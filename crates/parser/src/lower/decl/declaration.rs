//! Declarations of variables.

use glsl_opt_ir::*;

use super::qualifier::Declared;
use crate::lower::names::scope::Entity;
use crate::lower::{Entry, Lowerer};
use crate::syntax::ast;

impl Lowerer<'_> {
    pub fn declaration<E: Entry>(&mut self, source: ast::Declaration, list: &mut Vec<E>) {
        match source {
            ast::Declaration::Variables(variables) => self.variables(variables, list),
            ast::Declaration::Prototype(prototype) => self.prototype(prototype, list),
            ast::Declaration::Precision(precision, ty) => self.precision_statement(precision, ty, list),
            ast::Declaration::Block(block) => self.interface_block(block, list),
            ast::Declaration::Qualify(qualifiers, names) => {
                let declared = self.qualifiers(qualifiers, self.owner_here());
                self.qualify(declared, names, list);
            }
        }
    }

    fn variables<E: Entry>(&mut self, source: &ast::Variables, list: &mut Vec<E>) {
        let declared = self.qualifiers(&source.qualifiers, self.owner_here());
        let base = self.type_of(&source.ty);
        if let Some(brackets) = source.ty.brackets.filter(|_| self.is_webgl()) {
            self.require(Feature::ArrayValues.since(), brackets.span, "a size after the type");
        }
        if source.declarators.is_empty() {
            self.pending_structs.retain(|&id| Type::Struct(id) != base || self.module[id].name != Symbol::EMPTY);
            // A macro that stands alone may declare anything.
            if let Type::Foreign(name) = base {
                list.push(self.lone_name(name, source.ty.span));
            }
        }
        self.add_pending_structs(list);
        let storage = self.storage(&declared);
        for declarator in source.declarators {
            if let Some((variable, value)) = self.variable(&declared, storage, base, declarator) {
                list.push(E::variable(variable, value, declarator.name.span));
            }
        }
    }

    /// Declares one variable. `None` if this only gives a size to an array that is declared already.
    pub fn variable(
        &mut self,
        declared: &Declared,
        storage: Storage,
        base: Type,
        declarator: &ast::Declarator,
    ) -> Option<(VarId, Option<ExprId>)> {
        let ast::Name { symbol: name, span } = declarator.name;
        let mut ty = self.with_dimensions(base, declarator.brackets);
        if base == Type::Void {
            self.error(span, "a variable cannot be `void`");
            ty = Type::Unknown;
        }
        let value = declarator.initializer.map(|source| self.initializer(source, ty));
        if let Some(value) = value {
            ty = self.sized_like(ty, self.module[value].ty);
        }
        let precision = self.declared_precision(declared, ty, span);
        let (flags, qualifiers) = (declared.flags(), declared.qualifiers.clone());
        let mut variable = Variable { name, ty, precision, storage, flags, qualifiers, span };
        self.check_type(&mut variable, value.is_some());
        self.check_value(&mut variable, value);
        let value = self.fix(&mut variable).or(value);
        let id = match self.unsized_declaration_of(&variable) {
            Some(earlier) if value.is_none() => {
                self.module[earlier].ty = ty;
                return None;
            }
            // The value cannot move up, so both declarations stay as they are.
            Some(earlier) => {
                variable.flags |= VarFlags::EXPOSED;
                self.module[earlier].flags |= VarFlags::EXPOSED;
                let id = self.module.variables.push(variable);
                self.scopes.bind(name, Entity::Variable(id), self.guards.current, span);
                id
            }
            None => self.add_variable(variable),
        };
        self.remember_value(id, value);
        value.into_iter().for_each(|value| self.keep_constant_address(id, value));
        Some((id, value))
    }

    fn check_type(&mut self, variable: &mut Variable, has_value: bool) {
        let Variable { ty, storage, span, .. } = *variable;
        if storage != Storage::Uniform && !self.can_be_copied(ty) && !variable.flags.contains(VarFlags::EXPOSED) {
            self.error(span, format!("a variable of type `{}` must be a uniform", self.type_name(ty)));
        }
        if storage != Storage::Local {
            self.check_global(variable);
        }
        if self.module.is_unsized(ty) && !variable.is_interface() {
            // A value that only the host knows gives it a size too.
            if !has_value {
                self.require(Since::new(110, Since::NEVER), span, "arrays without a size");
            }
            // Its indices give it its size, so they all stay.
            variable.flags |= VarFlags::EXPOSED;
        }
    }

    fn check_value(&mut self, variable: &mut Variable, value: Option<ExprId>) {
        let is_const = variable.flags.contains(VarFlags::CONST);
        let Some(value) = value else {
            if is_const {
                self.error(variable.span, format!("the constant `{}` needs a value", &self.module[variable.name]));
                variable.flags |= VarFlags::CONSTANT_EXPRESSION;
            }
            return;
        };
        let is_const_strict =
            !self.module.target.versions.any_has(Since::new(420, Since::NEVER)) && !self.may_be_extended();
        // Browsers take any initializer in ES 1.00.
        let versions = self.module.target.versions;
        let is_global_strict = versions.all_have(Since::new(Since::NEVER, 300)) && !self.may_be_extended();
        let (demands_constant, what) = match variable.storage {
            _ if variable.flags.contains(VarFlags::EXPOSED) => (false, ""),
            Storage::Local => (is_const && is_const_strict, "a constant's value"),
            _ if is_const => (true, "a constant's value"),
            Storage::Global => (is_global_strict, "a global's initializer"),
            Storage::Uniform => {
                self.require(Since::new(120, Since::NEVER), variable.span, "initializers of uniforms");
                (true, "a uniform's initializer")
            }
            Storage::Memory if self.may_be_extended() => (false, ""),
            _ => return self.error(variable.span, "inputs, outputs and shared variables cannot have an initializer"),
        };
        // Braces are valid only where they are, so no pass may take the declaration apart.
        if variable.storage == Storage::Local && self.module[value].op == Op::List {
            variable.flags |= VarFlags::ANCHORED;
        }
        if demands_constant {
            self.require_constant(value, what);
        }
        if is_const && (demands_constant || self.is_constant_expression(value)) {
            variable.flags |= VarFlags::CONSTANT_EXPRESSION;
        }
    }

    fn remember_value(&mut self, id: VarId, value: Option<ExprId>) {
        let Variable { flags, storage, .. } = self.module[id];
        let is_known = flags.contains(VarFlags::CONSTANT_EXPRESSION) && storage != Storage::Uniform;
        if flags.contains(VarFlags::REDECLARED) {
            self.constants.remove(&id);
        } else if let Some(constant) = value.filter(|_| is_known).and_then(|value| self.evaluate(value)) {
            self.constants.insert(id, constant);
        }
    }

    /// Desktop GLSL lets an array be declared again with its size.
    fn unsized_declaration_of(&self, sized: &Variable) -> Option<VarId> {
        let Type::Array(array) = sized.ty else { return None };
        let Entity::Variable(id) = self.rival(sized.name, false)?.entity else { return None };
        let earlier = &self.module[id];
        let fits = self.module.is_unsized(earlier.ty) && self.part_type(earlier.ty, 0) == self.module[array].element;
        (fits && earlier.storage == sized.storage).then_some(id)
    }

    /// Adds `variable` to the scope, as the same one that another arm of a kept conditional declares if they agree.
    pub fn add_variable(&mut self, variable: Variable) -> VarId {
        let Variable { name, span, .. } = variable;
        let id = if self.body.is_none() && self.module[name].starts_with("gl_") {
            self.redeclare_builtin(variable)
        } else if let Some(twin) = self.twin_of(&variable) {
            self.module[twin].flags |= VarFlags::REDECLARED | variable.flags;
            twin
        } else {
            self.module.variables.push(variable)
        };
        self.declare(name, Entity::Variable(id), span);
        id
    }

    fn twin_of(&self, variable: &Variable) -> Option<VarId> {
        let essence = |variable: &Variable| {
            let flags = variable.flags & (VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION);
            (variable.ty, variable.precision, variable.storage, flags)
        };
        self.scopes.named_here(variable.name).find_map(|binding| match binding.entity {
            Entity::Variable(id) if essence(&self.module[id]) == essence(variable) => {
                self.same_qualifiers(&self.module[id].qualifiers, &variable.qualifiers).then_some(id)
            }
            _ => None,
        })
    }
}

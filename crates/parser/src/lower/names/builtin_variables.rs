//! The `gl_` variables, made from their table on first use.

use glsl_opt_ir::*;

use super::builtin_table::{self, Access, Group, Qualified};
use super::scope::Entity;
use crate::lower::Lowerer;
use crate::lower::unseen::extension::Reach;

impl Lowerer<'_> {
    /// A use of the built-in variable `name`, if the table has it.
    pub fn builtin_name(&mut self, name: Symbol, span: Span) -> Option<ExprId> {
        let known = self.undeclared.get(&name).copied();
        let variable = match known.filter(|&id| self.module[id].flags.contains(VarFlags::BUILTIN)) {
            Some(variable) => variable,
            None if known.is_some() || !self.module[name].starts_with("gl_") => return None,
            None => match self.builtin_variable(name)? {
                Ok(variable) => {
                    let id = self.module.variables.push(variable);
                    self.undeclared.insert(name, id);
                    id
                }
                Err(requirement) => return self.unavailable_builtin(name, requirement, span),
            },
        };
        Some(self.node(Op::Variable(variable), &[], self.module[variable].ty, span))
    }

    /// `None` if an extension or the host's macros may supply the name after all.
    fn unavailable_builtin(&mut self, name: Symbol, requirement: Requirement, span: Span) -> Option<ExprId> {
        let may_be_supplied = self.may_be_supplied(name) && requirement.fits_stage(&self.module.target);
        if may_be_supplied || self.may_reach(Reach::MarkedNames) {
            return None;
        }
        if requirement.fits_stage(&self.module.target) && requirement.is_removed_from(&self.module.target) {
            return Some(self.faulty(self.removed(name, span)));
        }
        Some(self.faulty(self.unavailable(&format!("`{}`", &self.module[name]), requirement, span)))
    }

    /// The variable as the target has it, or what the target lacks.
    fn builtin_variable(&mut self, name: Symbol) -> Option<Result<Variable, Requirement>> {
        let target = &self.module.target;
        let entries = || builtin_table::find(&self.module[name]);
        let mut accepted = entries().filter(|(group, _)| group.requirement.accepted_by(target));
        let Some((group, spelling)) = accepted.next() else {
            let nearest = entries().find(|(group, _)| group.requirement.fits_stage(target)).or(entries().next())?;
            return Some(Err(nearest.0.requirement));
        };
        let storage = match group.access {
            // The stage is not known, and decides whether it is read or written.
            _ if target.stage.is_none() && accepted.any(|(other, _)| other.access != group.access) => Storage::Memory,
            Access::Constant | Access::Uniform => Storage::Uniform,
            Access::Input => Storage::Input,
            Access::Output => self.output_storage(),
            Access::Volatile => Storage::Memory,
        };
        drop(accepted);
        let mut flags = VarFlags::BUILTIN;
        flags.set(VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION, group.access == Access::Constant);
        let ty = self.table_type(spelling);
        let precision = self.builtin_precision(group, ty);
        Some(Ok(Variable { name, storage, flags, ..Variable::temporary(ty, precision) }))
    }

    fn builtin_precision(&self, group: &Group, ty: Type) -> Precision {
        if !self.module.target.has_precision() || !self.module.takes_precision(ty) {
            return Precision::NONE;
        }
        match (group.precision, self.module.target.versions.es) {
            (Qualified::High, _) | (_, None) | (Qualified::MediumInEs100, Some((300.., _))) => Precision::HIGH,
            (Qualified::Medium, _) | (Qualified::MediumInEs100, Some((_, 100))) => Precision::MEDIUM,
            (Qualified::Low, _) => Precision::LOW,
            (Qualified::MediumInEs100, _) => Precision::FOREIGN,
        }
    }

    /// A type as the table spells it: `vec4`, `float[]`, `gl_PerVertex[]`, `float[4]`.
    fn table_type(&mut self, spelling: &str) -> Type {
        if let Some((element, size)) = spelling.strip_suffix(']').and_then(|open| open.split_once('[')) {
            let element = self.table_type(element);
            return self.module.array_type(element, size.parse().map_or(ArraySize::Unsized, ArraySize::Fixed));
        }
        Type::from_name(spelling).or_else(|| self.builtin_struct(spelling)).unwrap_or(Type::Unknown)
    }

    pub fn builtin_struct_named(&mut self, name: Symbol) -> Option<Type> {
        let &(spelling, _) = builtin_table::STRUCTS.iter().find(|entry| entry.0 == &self.module[name])?;
        self.builtin_struct(spelling)
    }

    fn builtin_struct(&mut self, spelling: &str) -> Option<Type> {
        let &(spelling, members) = builtin_table::STRUCTS.iter().find(|entry| entry.0 == spelling)?;
        if let Some(&id) = self.builtin_structs.get(spelling) {
            return Some(Type::Struct(id));
        }
        let name = self.module.names.intern(spelling);
        let id = self.exposed_struct(name, StructKind::Plain, Span::NONE);
        for (member, ty) in builtin_table::declarations(members) {
            let (name, ty) = (self.module.names.intern(member), self.table_type(ty));
            let has_precision = self.module.target.has_precision() && self.module.takes_precision(ty);
            let precision = if has_precision { Precision::HIGH } else { Precision::NONE };
            let qualifiers = Qualifiers::default();
            self.module[id].members.push(Member { name, ty, precision, qualifiers, pinned: true, span: Span::NONE });
        }
        self.builtin_structs.insert(spelling, id);
        Some(Type::Struct(id))
    }

    /// Adds a global whose name starts with `gl_`. It takes the place of the built-in, if there is one.
    pub fn redeclare_builtin(&mut self, mut variable: Variable) -> VarId {
        let builtin = self.builtin_variable(variable.name);
        if builtin.is_some() || self.may_reach(Reach::MarkedNames) {
            variable.flags |= VarFlags::BUILTIN;
        }
        match builtin {
            Some(Ok(builtin)) => {
                self.check_redeclaration(&variable, &builtin);
                variable.storage = builtin.storage;
            }
            // What an extension's variable is for is not known.
            _ if variable.storage == Storage::Global => variable.storage = Storage::Memory,
            _ => {}
        }
        if let Some(Entity::Variable(id)) = self.rival(variable.name, false).map(|rival| rival.entity)
            && self.module[id].ty == variable.ty
            && self.same_layout_names(&self.module[id].qualifiers, &variable.qualifiers)
        {
            self.module[id].flags |= VarFlags::REDECLARED;
            return id;
        }
        let used = self.undeclared.get(&variable.name).filter(|&&id| self.module[id].storage == variable.storage);
        match used.copied().filter(|_| self.scopes.named(variable.name).next().is_none()) {
            Some(id) if self.module.types_agree(self.module[id].ty, variable.ty) => {
                variable.flags |= self.module[id].flags;
                self.module[id] = variable;
                id
            }
            _ => self.module.variables.push(variable),
        }
    }

    fn check_redeclaration(&mut self, variable: &Variable, builtin: &Variable) {
        let is_block = matches!(self.module.element_type(variable.ty), Type::Struct(_));
        let message = match (variable.storage, builtin.storage) {
            _ if is_block || self.guards.is_conditional() => return,
            _ if !self.module.types_agree(variable.ty, builtin.ty) => {
                format!("is built in as `{}`", self.type_name(builtin.ty))
            }
            (Storage::Global | Storage::Uniform, Storage::Input | Storage::Output) if !self.may_be_extended() => {
                "is built in with another storage".into()
            }
            _ => return,
        };
        self.error(variable.span, format!("`{}` {message}", &self.module[variable.name]));
    }

    fn same_layout_names(&self, a: &Qualifiers, b: &Qualifiers) -> bool {
        a.layout.len() == b.layout.len() && a.layout.iter().all(|item| self.has_layout(b, &self.module[item.name]))
    }
}

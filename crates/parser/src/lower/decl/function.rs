//! Prototypes, definitions and entry points.

use glsl_opt_ir::*;

use super::qualifier::Owner;
use crate::lower::names::scope::Entity;
use crate::lower::unseen::guard::Guard;
use crate::lower::{Entry, Lowerer};
use crate::syntax::ast;

/// What is known about the function whose body is being lowered.
pub struct Body {
    pub function: FuncId,
    /// When its definition is compiled.
    pub guard: Guard,
    /// It has a `return`, or kept text that may hold one.
    pub may_return: bool,
    /// Text that is not seen may have declared locals.
    pub follows_unseen_text: bool,
    pub in_loop: bool,
    pub in_switch: bool,
}

impl Lowerer<'_> {
    pub fn prototype<E: Entry>(&mut self, source: &ast::Prototype, list: &mut Vec<E>) {
        let mut function = self.header(source);
        self.add_pending_structs(list);
        if self.body.is_some() && !self.module.target.versions.any_has(Since::new(110, Since::NEVER)) {
            self.error(function.span, "a function cannot be declared inside another");
        }
        let id = if self.has_word(&function.qualifiers, "subroutine") {
            self.declare(function.name, Entity::SubroutineType, function.span);
            function.flags |= FuncFlags::EXPOSED;
            self.module.functions.push(function)
        } else {
            self.add_function(function)
        };
        E::add_item(Item::Prototype(id), list, &mut self.pending_items);
    }

    pub fn definition(&mut self, header: &ast::Prototype, body: ast::Statements, items: &mut Vec<Item>) {
        let first_local = self.module.variables.len();
        let mut function = self.header(header);
        self.add_pending_structs(items);
        function.flags |= FuncFlags::DEFINED;
        let id = self.add_function(function);
        // Bare statements are pasted into a function of the host's, perhaps into a loop.
        let is_pasted = self.module[id].name == Symbol::EMPTY;
        self.body = Some(Body {
            function: id,
            guard: self.guards.current,
            may_return: false,
            follows_unseen_text: is_pasted,
            in_loop: is_pasted,
            in_switch: false,
        });
        self.module[id].body = self.scoped(|this| this.function_body(id, body));
        let Function { name, result, span, .. } = self.module[id];
        if self.body.take().is_some_and(|body| !body.may_return) && result != Type::Void && !result.is_unknown() {
            let message =
                format!("`{}` must return `{}`, but has no `return`", &self.module[name], self.type_name(result));
            self.error(span, message);
        }
        self.exposure.locals.push((id, first_local..self.module.variables.len()));
        items.append(&mut self.pending_items);
        items.push(Item::Function(id));
    }

    fn function_body(&mut self, id: FuncId, statements: ast::Statements) -> Block {
        for index in 0..self.module[id].parameters.len() {
            let parameter = self.module[id].parameters[index];
            self.declare(self.module[parameter].name, Entity::Variable(parameter), self.module[parameter].span);
        }
        if self.module[id].name != Symbol::EMPTY {
            return self.body_after_header(|this| this.statements(statements));
        }
        let body = self.statements(statements);
        self.expose_scope();
        self.module[id].flags |= FuncFlags::ENTRY | FuncFlags::EXPOSED | FuncFlags::OPEN_SCOPE;
        body
    }

    /// A body shares the scope of its header, but compilers of the old versions let it declare the same names.
    pub fn body_after_header(&mut self, lower: impl FnOnce(&mut Self) -> Block) -> Block {
        if self.module.target.versions.all_have(Since::new(130, 300)) { lower(self) } else { self.scoped(lower) }
    }

    fn header(&mut self, source: &ast::Prototype) -> Function {
        let ast::Name { symbol: name, span } = source.name;
        let declared = self.qualifiers(&source.qualifiers, Owner::Result);
        if declared.storage_word.is_some() || declared.direction.is_some() {
            self.error(declared.span, "a function's result cannot have a storage qualifier");
        }
        let result = self.type_of(&source.result);
        if matches!(result, Type::Array(_)) {
            self.require(Feature::ArrayValues.since(), span, "functions that return arrays");
        }
        if self.module.is_unsized(result) || !self.can_be_copied(result) {
            self.error(span, format!("a function cannot return `{}`", self.type_name(result)));
        }
        let count = source.parameters.len();
        let parameters: Vec<_> = source.parameters.iter().filter_map(|source| self.parameter(source, count)).collect();
        if &self.module[name] == "main" && (!parameters.is_empty() || result != Type::Void && !result.is_unknown()) {
            self.error(span, "`main` must be declared as `void main()`");
        }
        let is_subroutine = declared.qualifiers.has(QualifierFlags::SUBROUTINE);
        let mut flags = FuncFlags::empty();
        flags.set(FuncFlags::EXPOSED, is_subroutine || declared.has_macro || self.has_unknown_directions(&parameters));
        let result_precision = self.declared_precision(&declared, result, span);
        let (qualifiers, defaults) = (declared.qualifiers, self.precisions.defaults());
        Function { name, parameters, result, result_precision, qualifiers, body: Vec::new(), flags, defaults, span }
    }

    /// Whether a macro stands among the qualifiers of a parameter, where it may mean `out`.
    pub fn has_unknown_directions(&self, parameters: &[VarId]) -> bool {
        let mut words = parameters.iter().flat_map(|&parameter| &self.module[parameter].qualifiers.words);
        words.any(|&word| self.is_macro_word(word))
    }

    /// `None` for the `void` of an empty list.
    fn parameter(&mut self, source: &ast::Variables, count: usize) -> Option<VarId> {
        let declarator = source.declarators.first();
        let (name, span) = declarator.map_or((Symbol::EMPTY, source.ty.span), |it| (it.name.symbol, it.name.span));
        let declared = self.qualifiers(&source.qualifiers, Owner::Parameter);
        let base = self.type_of(&source.ty);
        let ty = self.with_dimensions(base, declarator.and_then(|declarator| declarator.brackets));
        let direction = declared.direction.unwrap_or(Direction::In);
        let fault = match direction {
            _ if ty == Type::Void && count == 1 && declarator.is_none() => return None,
            _ if base == Type::Void => Some("a parameter cannot be `void`"),
            _ if self.module.is_unsized(ty) => Some("an array parameter needs a size"),
            _ if declared.storage_word.is_some() => Some("a parameter cannot have this storage qualifier"),
            Direction::In => None,
            _ if declared.is_const => Some("a parameter that is written cannot be `const`"),
            _ => (!self.can_be_copied(ty)).then_some("a parameter of an opaque type cannot be `out` or `inout`"),
        };
        fault.into_iter().for_each(|message| self.error(span, message));
        let (precision, flags) = (self.declared_precision(&declared, ty, span), declared.flags());
        let (storage, qualifiers) = (Storage::Parameter(direction), declared.qualifiers);
        Some(self.module.variables.push(Variable { name, ty, precision, storage, flags, qualifiers, span }))
    }

    pub fn same_parameters(&self, a: &[VarId], b: &[VarId]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.module[a].ty == self.module[b].ty)
    }

    /// Declares `function`, as the same one that an earlier prototype or definition has declared, if there is one.
    fn add_function(&mut self, mut function: Function) -> FuncId {
        let (name, span, guard) = (function.name, function.span, self.guards.current);
        self.check_against_builtins(&function);
        let mut same = None;
        let earlier = self.overloads.get(&name).filter(|_| !self.scopes.is_crowded(name));
        for (other, other_guard) in earlier.cloned().unwrap_or_default() {
            if !self.may_have_same_parameters(&self.module[other].parameters, &function.parameters) {
                continue;
            }
            if other_guard == guard && self.same_parameters(&self.module[other].parameters, &function.parameters) {
                same = Some(other);
            } else if self.guards.may_hold(other_guard) {
                // One of them may be the prototype of the other.
                self.module[other].flags |= FuncFlags::EXPOSED;
                function.flags |= FuncFlags::EXPOSED;
            }
        }
        let id = match same {
            Some(id) => self.merge_function(id, function),
            None => {
                let id = self.module.functions.push(function);
                self.overloads.entry(name).or_default().push((id, guard));
                id
            }
        };
        if !self.scopes.named_here(name).any(|binding| binding.entity == Entity::Function(id)) {
            self.declare(name, Entity::Function(id), span);
        }
        id
    }

    /// GLSL ES 1.00 forbids defining a built-in again, and later versions forbid overloading one too.
    fn check_against_builtins(&mut self, function: &Function) {
        let target = &self.module.target;
        if target.versions.desktop.is_some() || !target.closed || self.may_be_extended() {
            return;
        }
        let Some(builtin) = Builtin::from_name(&self.module[function.name]) else { return };
        let types = || function.parameters.iter().map(|&parameter| self.module[parameter].ty);
        let takes_name = target.versions.all_have(Since::new(Since::NEVER, 300));
        let clashes = |signature: &Signature| {
            signature.is_guaranteed(target) && (takes_name || types().eq(signature.parameters.iter().copied()))
        };
        if builtin.overloads().iter().any(clashes) {
            self.error(function.span, format!("`{}` is built in, and GLSL ES keeps its name", builtin.name()));
        }
    }

    fn may_have_same_parameters(&self, a: &[VarId], b: &[VarId]) -> bool {
        a.len() == b.len()
            && a.iter().zip(b).all(|(&a, &b)| self.module.types_agree(self.module[a].ty, self.module[b].ty))
    }

    fn merge_function(&mut self, id: FuncId, function: Function) -> FuncId {
        let earlier = &self.module[id];
        let directions = |function: &Function| -> Vec<_> {
            let parameters = function.parameters.iter().map(|&parameter| &self.module[parameter]);
            parameters.map(|parameter| (parameter.storage, parameter.flags & VarFlags::CONST)).collect()
        };
        let fault = match () {
            () if (earlier.flags & function.flags).contains(FuncFlags::DEFINED) => Some("is already defined"),
            () if !self.module.types_agree(earlier.result, function.result) => Some("was declared with another result"),
            () if directions(earlier) != directions(&function) => {
                Some("was declared with other qualifiers on its parameters")
            }
            () => None,
        };
        let flags = earlier.flags | function.flags;
        if let Some(fault) = fault {
            let error = Diagnostic::error(function.span, format!("`{}` {fault}", &self.module[function.name]));
            self.report(error.with_label(earlier.span, "first declared here"));
        }
        if function.flags.contains(FuncFlags::DEFINED) {
            self.module[id] = function;
        }
        self.module[id].flags = flags;
        id
    }

    pub fn find_entry_points(&mut self, end: Span) {
        if self.module.kind == ModuleKind::Statements {
            return;
        }
        let options = self.options;
        let mut is_found = self.mark_entry("main");
        // A `main` that is always there is what calls `mainImage`.
        let mains = self.module.names.get("main").and_then(|main| self.overloads.get(&main));
        if !mains.is_some_and(|mains| mains.iter().any(|&(_, guard)| guard == Guard::Always)) {
            is_found |= self.mark_entry("mainImage");
        }
        for name in &options.entries {
            is_found |= self.mark_entry(name);
        }
        if is_found {
            return;
        }
        if self.module.target.closed && self.error_count == 0 {
            let error = Diagnostic::error(end, "the shader has no `main`")
                .with_note("name another entry point with `--entry`, or leave out `--closed` for a library");
            self.report(error);
        }
        self.module.kind = ModuleKind::Library;
        self.exposure.shares_top_level = true;
    }

    /// Whether a function of this name is defined, perhaps in kept text.
    fn mark_entry(&mut self, name: &str) -> bool {
        let Some(name) = self.module.names.get(name) else { return false };
        let mut is_found = self.exposure.is_in_code(name);
        for &(id, _) in self.overloads.get(&name).into_iter().flatten() {
            let flags = &mut self.module[id].flags;
            *flags |= FuncFlags::EXPOSED;
            if flags.contains(FuncFlags::DEFINED) {
                *flags |= FuncFlags::ENTRY;
                is_found = true;
            }
        }
        is_found
    }
}

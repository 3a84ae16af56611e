//! Calls: of the shader's functions, of built-ins, and of what only the host knows.

use glsl_opt_ir::*;
use smallvec::SmallVec;

use super::overload::{Choice, Overload};
use crate::lower::Lowerer;
use crate::lower::names::scope::Entity;
use crate::lower::report::recursion::Call;
use crate::lower::unseen::extension::Reach;
use crate::lower::unseen::guard::Guard;
use crate::syntax::ast;

/// A call of a name, with its arguments lowered.
struct Site<'s> {
    name: Symbol,
    sources: ast::Arguments<'s>,
    arguments: Operands,
    types: SmallVec<[Type; 4]>,
    span: Span,
    builtin: Option<Builtin>,
    /// The shader's functions of this name that may be declared here, and when they are.
    functions: SmallVec<[(FuncId, Guard); 2]>,
}

impl Site<'_> {
    fn user_overloads(&self) -> impl Iterator<Item = Overload> {
        self.functions.iter().map(|&(id, _)| Overload::User(id))
    }

    fn builtin_overloads(&self) -> impl Iterator<Item = Overload> {
        let overloads = |builtin: Builtin| builtin.overloads().iter().map(move |it| Overload::Builtin(builtin, it));
        self.builtin.into_iter().flat_map(overloads)
    }
}

impl Lowerer<'_> {
    pub fn call(&mut self, callee: &ast::Expr, sources: ast::Arguments, span: Span) -> ExprId {
        match callee.kind {
            ast::ExprKind::Name(name) => self.named_call(name, sources, span),
            ast::ExprKind::Dot(base, name) => self.method(base, name, sources.len(), span),
            _ => self.subroutine_call(callee, sources, span),
        }
    }

    fn named_call(&mut self, name: Symbol, sources: ast::Arguments, span: Span) -> ExprId {
        let is_macro = self.kept_macros.contains_key(&name) || self.scopes.is_crowded(name);
        let nearest = self.scopes.named(name).next().map(|binding| binding.entity);
        let names_type = matches!(nearest, Some(Entity::Struct(_))) && !is_macro;
        if let Some(ty) = names_type.then(|| self.declared_type_named(name)).flatten() {
            return self.constructor(ty, sources, span);
        }
        let arguments: Operands = sources.iter().map(|source| self.expr(source)).collect();
        let types = arguments.iter().map(|&argument| self.module[argument].ty).collect();
        let builtin = Builtin::from_name(&self.module[name]);
        let mut site = Site { name, sources, arguments, types, span, builtin, functions: SmallVec::new() };
        for binding in self.scopes.named(name).take_while(|_| !is_macro) {
            if let Entity::Function(id) = binding.entity
                && self.guards.may_hold(binding.guard)
                && !site.functions.iter().any(|&(other, _)| other == id)
            {
                site.functions.push((id, binding.guard));
            }
        }
        match nearest.and_then(Entity::variable) {
            _ if is_macro => self.unresolved_call(site),
            // A subroutine.
            Some(variable) if self.module[variable].ty.is_unknown() => self.unresolved_call(site),
            Some(variable) if self.is_hidden_by_variable(name) => {
                let error = Diagnostic::error(span, format!("`{}` is a variable, not a function", &self.module[name]));
                self.faulty(error.with_label(self.module[variable].span, "declared here"))
            }
            _ if site.types.iter().any(|ty| ty.is_unknown()) => self.call_with_unknown_arguments(site),
            _ => self.resolve(site),
        }
    }

    fn is_hidden_by_variable(&mut self, name: Symbol) -> bool {
        let is_declared = |entity| matches!(entity, Entity::Variable(_) | Entity::Member(..));
        !self.may_be_glsl_110() && !self.guards.is_conditional() && self.visible(name, is_declared).is_covered
    }

    fn call_with_unknown_arguments(&mut self, site: Site) -> ExprId {
        if let Some(builtin) = site.builtin.filter(|builtin| builtin.is_available(&self.module.target)) {
            let is_certain = site.functions.is_empty()
                && !self.exposure.may_declare(site.name)
                && site.builtin_overloads().any(|overload| self.takes(overload, &site.types));
            if is_certain {
                return self.node(Op::Builtin(builtin), &site.arguments, Type::Unknown, site.span);
            }
        } else if let [(id, guard)] = site.functions[..]
            && !self.host_may_overload()
            && !self.exposure.may_declare(site.name)
            && self.guards.must_hold(guard)
            && self.takes(Overload::User(id), &site.types)
        {
            return self.resolved_call(Overload::User(id), site);
        }
        if site.functions.is_empty() && site.builtin.is_none() {
            self.failed_call(site)
        } else {
            self.unresolved_call(site)
        }
    }

    fn resolve(&mut self, site: Site) -> ExprId {
        let is_exact = |this: &Self, overload| this.takes_exactly(overload, &site.types);
        let mut has_uncertain_match = false;
        for &(id, guard) in &site.functions {
            if is_exact(self, Overload::User(id)) {
                if self.guards.must_hold(guard) {
                    return self.resolved_call(Overload::User(id), site);
                }
                has_uncertain_match = true;
            }
        }
        if has_uncertain_match || self.exposure.may_declare(site.name) {
            return self.unresolved_call(site);
        }
        // Before GLSL 1.30, a function hides the built-ins of its name.
        let may_hide = !site.functions.is_empty() && !self.module.target.versions.all_have(Since::new(130, 100));
        let may_hide = may_hide && site.user_overloads().any(|overload| self.takes(overload, &site.types));
        let exact = site.builtin_overloads().find(|&overload| is_exact(self, overload) && self.is_available(overload));
        if let Some(overload) = exact.filter(|_| !may_hide) {
            return self.resolved_call(overload, site);
        }
        if self.has_unofficial_overload(&site) {
            return self.unresolved_call(site);
        }
        let all_are_certain = site.functions.iter().all(|&(_, guard)| self.guards.must_hold(guard));
        let builtins = site.builtin_overloads().filter(|&overload| !may_hide && self.takes(overload, &site.types));
        let overloads = site.user_overloads().chain(builtins.filter(|&overload| self.is_available(overload)));
        match self.choose(overloads, &site.types) {
            Choice::One(overload) if all_are_certain && !self.may_have_better_match(overload, &site) => {
                self.resolved_call(overload, site)
            }
            Choice::Ambiguous(overloads) if all_are_certain && self.is_fully_typed(&overloads, &site) => {
                let error =
                    Diagnostic::error(site.span, format!("the call `{}` is ambiguous", self.describe_call(&site)));
                self.faulty(self.with_candidates(error, overloads, &site.types))
            }
            Choice::None => self.failed_call(site),
            _ => self.unresolved_call(site),
        }
    }

    /// Mesa has the integer forms of these in every version, where others convert or refuse.
    fn has_unofficial_overload(&self, site: &Site) -> bool {
        matches!(site.builtin, Some(Builtin::Min | Builtin::Max | Builtin::Clamp | Builtin::Abs | Builtin::Sign))
            && !self.is_webgl()
            && site.builtin_overloads().any(|overload| self.takes_exactly(overload, &site.types))
    }

    /// Whether a call that needs conversions may mean an overload that is not seen or not known to be there.
    fn may_have_better_match(&mut self, chosen: Overload, site: &Site) -> bool {
        match chosen {
            Overload::User(_) => self.host_may_overload(),
            Overload::Builtin(..) => {
                self.may_reach(Reach::MarkedNames)
                    && site.builtin_overloads().any(|other| self.takes_exactly(other, &site.types))
            }
        }
    }

    /// Whether no macro or extension can make one of `overloads` the best.
    fn is_fully_typed(&self, overloads: &[Overload], site: &Site) -> bool {
        let is_plain = |ty: Type| !matches!(ty, Type::Array(_)) && !ty.is_unknown();
        let is_plain_overload = |&overload: &Overload| {
            matches!(overload, Overload::User(_))
                && (0..site.types.len()).all(|it| is_plain(self.parameter_of(overload, it).0))
        };
        !self.may_be_extended() && overloads.iter().all(is_plain_overload)
    }

    fn is_available(&self, overload: Overload) -> bool {
        match overload {
            Overload::Builtin(_, signature) => signature.is_available(&self.module.target),
            Overload::User(_) => true,
        }
    }

    fn resolved_call(&mut self, overload: Overload, mut site: Site) -> ExprId {
        if matches!(overload, Overload::User(id) if self.has_unknown_directions(&self.module[id].parameters)) {
            return self.unresolved_call(site);
        }
        for (index, argument) in site.arguments.iter_mut().enumerate() {
            let (ty, role) = self.parameter_of(overload, index);
            if role.writes() {
                self.require_writable(*argument);
            } else {
                *argument = self.convert(*argument, ty);
            }
            if ty != self.module[*argument].ty {
                self.require_size(*argument, "passed");
                self.expose_type(ty);
                self.expose_type(self.module[*argument].ty);
            }
            // Later versions let some of these vary.
            if role == Role::Constant
                && !self.module.target.versions.any_has(Since::new(400, 320))
                && !self.may_be_extended()
            {
                self.require_constant(*argument, "this argument");
            }
        }
        if let Overload::Builtin(builtin, _) = overload {
            self.check_builtin_call(builtin, &site.arguments, site.span);
            let converted = site.arguments.iter().map(|&argument| self.module[argument].ty);
            if converted.clone().ne(site.types.iter().copied()) && !self.guards.is_conditional() {
                let types = site.types.iter().copied().chain(converted).collect();
                self.module.converting_calls.insert((builtin, types));
            }
        }
        let (op, ty) = match overload {
            Overload::Builtin(builtin, signature) if signature.result == Type::Unknown => {
                (Op::Builtin(builtin), site.types[0])
            }
            Overload::Builtin(builtin, signature) => (Op::Builtin(builtin), signature.result),
            Overload::User(callee) => {
                let caller = self.body.as_ref().map(|body| body.function);
                self.calls.push(Call { caller, callee, span: site.span });
                (Op::Call(callee), self.module[callee].result)
            }
        };
        self.node(op, &site.arguments, ty, site.span)
    }

    /// A call whose callee is left for the driver to choose, by name.
    fn unresolved_call(&mut self, site: Site) -> ExprId {
        self.use_macro(site.name);
        match site.functions.is_empty() || site.builtin.is_some() || self.exposure.may_declare(site.name) {
            true => self.reach(site.name),
            false => self.reach_overloads(site.name, &site.arguments),
        }
        self.open_scope_to_call(site.name);
        self.unknown_call(site.name, site.sources, site.arguments, site.span)
    }

    pub fn unknown_call(
        &mut self,
        name: Symbol,
        sources: ast::Arguments,
        mut arguments: Operands,
        span: Span,
    ) -> ExprId {
        self.module.reserved_names.insert(name);
        for (source, argument) in sources.iter().zip(&mut arguments) {
            *argument = self.keep_parentheses(source, *argument);
        }
        self.node(Op::UnknownCall(name), &arguments, Type::Unknown, span)
    }

    /// Hosts that choose the version define `texture2D` and its like as `texture`, which takes any sampler.
    fn may_stand_for_texture(&self, site: &Site) -> bool {
        let (target, name) = (&self.module.target, &self.module[site.name]);
        let takes_sampler =
            |overload| matches!(overload, Overload::Builtin(_, it) if it.parameters.first() == site.types.first());
        !target.closed
            && self.module.version_directive.is_none()
            && (name.starts_with("texture2D") || name.starts_with("textureCube"))
            && matches!(site.types.first(), Some(Type::Opaque(_)))
            && !site.builtin_overloads().any(takes_sampler)
    }

    /// A call that nothing in sight takes.
    fn failed_call(&mut self, site: Site) -> ExprId {
        let Site { name, span, .. } = site;
        let overloads: Vec<_> =
            site.user_overloads().chain(site.builtin_overloads().filter(|&it| self.is_available(it))).collect();
        let may_be_extended = self.may_reach(if site.builtin.is_some() { Reach::MarkedNames } else { Reach::Anything });
        let is_accepted = match overloads.is_empty() {
            true => self.accept_undeclared(name, span) || may_be_extended,
            false if self.exposure.may_call_any_function || may_be_extended || self.is_pasted() => true,
            false => !site.functions.is_empty() && self.host_may_overload() && self.accept_hosts_overload(&site),
        };
        self.signs.may_reach_includes |= is_accepted && site.builtin.is_none();
        if is_accepted || self.may_stand_for_texture(&site) {
            return self.unresolved_call(site);
        }
        // Another version's conversions or types are no help where this version has the function.
        let is_missed = |it| self.takes_exactly(it, &site.types) || overloads.is_empty() && self.takes(it, &site.types);
        let lacking = site.builtin_overloads().filter(|&it| is_missed(it));
        let lacking =
            lacking.chain(site.builtin_overloads().filter(|_| overloads.is_empty())).find_map(|it| match it {
                Overload::Builtin(_, signature) => signature.unmet_requirement(&self.module.target),
                Overload::User(_) => None,
            });
        let error = match lacking {
            // The host may fill the gap.
            Some(_) if self.accept_undeclared(name, span) => return self.unresolved_call(site),
            Some(requirement) if requirement.is_removed_from(&self.module.target) => self.removed(name, span),
            Some(requirement) => self.unavailable(&format!("`{}`", self.describe_call(&site)), requirement, span),
            None if overloads.is_empty() => {
                self.await_declaration(name);
                self.unknown_function(name, span)
            }
            None => {
                let error = Diagnostic::error(span, format!("no overload matches `{}`", self.describe_call(&site)));
                let as_floats: Vec<_> =
                    site.types.iter().map(|&ty| if ty == Type::INT { Type::FLOAT } else { ty }).collect();
                let needs_floats = overloads.iter().any(|&overload| self.takes(overload, &as_floats));
                let error = if needs_floats { self.with_literal_hint(error, &site.arguments) } else { error };
                self.with_candidates(error, overloads, &site.types)
            }
        };
        self.faulty(error)
    }

    fn accept_hosts_overload(&mut self, site: &Site) -> bool {
        let message =
            format!("no overload matches `{}`, so it is left for the host to supply", self.describe_call(site));
        self.report(Diagnostic::warning(site.span, message));
        true
    }

    fn unknown_function(&self, name: Symbol, span: Span) -> Diagnostic {
        if Type::from_name(&self.module[name]).is_some() {
            return self.unknown_type(name, span);
        }
        let is_callable = |entity| matches!(entity, Entity::Function(_) | Entity::Struct(_));
        let builtins = Builtin::ALL.iter().map(|builtin| builtin.name());
        let name_span = Span { end: span.end.min(span.start + self.module[name].len() as u32), ..span };
        self.not_declared(name, name_span, is_callable, builtins)
    }

    fn describe_call(&self, site: &Site) -> String {
        format!("{}({})", &self.module[site.name], self.type_names(site.types.iter().copied()))
    }
}

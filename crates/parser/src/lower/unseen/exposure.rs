//! What text that is not in the tree can reach: kept text, kept macros, includes and the host.

use glsl_opt_ir::*;
use rustc_hash::FxHashSet;

use super::guard::is_word_character;
use super::overloads::Shapes;
use crate::lower::names::scope::Entity;
use crate::lower::{Entry, Lowerer};
use crate::syntax::KeptText;

#[derive(Default)]
pub struct Exposure {
    /// Some kept text so far may declare and run things.
    pub has_code: bool,
    /// Unseen text may have declared any function, and so may call one that is defined later.
    pub may_call_any_function: bool,
    /// Text that is compiled apart shares the top-level names.
    pub shares_top_level: bool,
    /// The names in kept code so far.
    in_code: FxHashSet<Symbol>,
    in_top_level_code: FxHashSet<Symbol>,
    /// `#pragma STDGL invariant(all)`.
    all_outputs_are_invariant: bool,
    /// Whatever has one of these names at the top level is exposed, wherever it is declared.
    top_level: FxHashSet<Symbol>,
    members: FxHashSet<Symbol>,
    /// The calls that the driver resolves among the functions of a name.
    pub open_calls: FxHashSet<(Symbol, Shapes)>,
    used_macros: FxHashSet<Symbol>,
    /// The macros in use that the host may define, and the source otherwise.
    pub used_defaults: FxHashSet<Symbol>,
    /// The variables of each function lie together in the arena.
    pub locals: Vec<(FuncId, std::ops::Range<usize>)>,
}

impl Exposure {
    pub fn is_in_code(&self, name: Symbol) -> bool {
        self.in_code.contains(&name)
    }

    /// Whether kept code at the top level names `name`, and so may declare a function of that name.
    pub fn may_declare(&self, name: Symbol) -> bool {
        self.in_top_level_code.contains(&name)
    }
}

/// The macros that the `#define` and `#undef` lines in `text` change.
fn changed_macros(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let mut words = line.trim_start().strip_prefix('#')?.split(|c| !is_word_character(c)).filter(|w| !w.is_empty());
        matches!(words.next()?, "define" | "undef").then(|| words.next())?
    })
}

fn has_lasting_directive(text: &str) -> bool {
    let lasts = |line: &str| line.starts_with("#extension") || line.starts_with("#error");
    changed_macros(text).next().is_some() || text.lines().any(lasts)
}

impl Lowerer<'_> {
    pub fn kept_text(&mut self, kept: &KeptText) -> TextId {
        let text = &kept.text.text;
        changed_macros(text).for_each(|name| self.guards.macro_changes(name));
        self.module.has_exact_values |= ["invariant", "precise"].iter().any(|word| text.contains(word));
        self.exposure.all_outputs_are_invariant |= text.contains("STDGL") && text.contains("invariant");
        match kept.text.kind {
            TextKind::Code => self.kept_code(kept),
            _ => kept.names.iter().for_each(|&name| self.mention(name)),
        }
        // A directive acts on all that follows, whether or not anything calls the function around it.
        if let Some(body) = self.body.as_ref().filter(|_| has_lasting_directive(text)) {
            self.module[body.function].flags |= FuncFlags::EXPOSED;
        }
        self.module.texts.push(kept.text.clone())
    }

    fn kept_code(&mut self, kept: &KeptText) {
        self.exposure.has_code = true;
        self.signs.in_text.extend(&kept.free_names);
        if self.body.is_some() {
            self.open_scope_to_calls_in(&kept.text.text);
        }
        for &name in &kept.names {
            self.note_macro_use(name);
            self.open_scope_to_calls_of(name);
            self.exposure.in_code.insert(name);
            if self.body.is_none() {
                self.exposure.in_top_level_code.insert(name);
            }
            self.reach(name);
            self.obscure(name, kept.text.span);
        }
        // Each default that is forgotten is a new unknown, so an include forgets only those that are known.
        let forgets = self.precisions.knows_any() || kept.text.text.contains("precision");
        if self.module.target.has_precision() && kept.text.may_set_precision() && forgets {
            self.precisions.forget_all();
        }
        if kept.is_unseen {
            self.expose_scope();
            self.scopes.note_unseen_text();
            self.exposure.may_call_any_function |= self.body.is_none();
        }
        if let Some(body) = &mut self.body {
            body.may_return = true;
            body.follows_unseen_text |= kept.is_unseen;
            self.module[body.function].flags |= FuncFlags::OPEN_SCOPE;
        }
    }

    /// Kept code that mentions a variable of an outer scope may instead declare one of that name.
    fn obscure(&mut self, name: Symbol, span: Span) {
        let nearest = self.scopes.named(name).find_map(|binding| binding.entity.variable());
        if let Some(nearest) = nearest
            && self.scopes.named_here(name).next().is_none()
        {
            // A member of an anonymous block has no variable of its own.
            let variable = if self.module[nearest].name == name { nearest } else { self.host_variable(name) };
            self.scopes.bind(name, Entity::Obscured(variable), self.guards.current, span);
        }
    }

    /// Kept text names `name`, but not necessarily what that means here.
    pub fn mention(&mut self, name: Symbol) {
        self.module.reserved_names.insert(name);
        self.exposure.top_level.insert(name);
        self.exposure.members.insert(name);
    }

    /// Kept text at this place names `name`.
    pub fn reach(&mut self, name: Symbol) {
        self.mention(name);
        self.visible(name, |_| true).entities.into_iter().for_each(|entity| self.expose(entity));
    }

    /// A use of `name`, if that is a kept macro, reaches the names in its body.
    pub fn use_macro(&mut self, name: Symbol) {
        if let Some(kept) = self.kept_macros.get(&name) {
            self.note_macro_use(name);
            self.open_scope_to_calls_of(name);
            self.reach(name);
            kept.names.iter().for_each(|&name| self.reach(name));
        }
    }

    fn note_macro_use(&mut self, name: Symbol) {
        let Some(kept) = self.kept_macros.get(&name) else { return };
        if self.exposure.used_macros.insert(name) {
            self.signs.in_text.extend(&kept.names);
            let has_default = |name: &&Symbol| self.kept_macros.get(name).is_some_and(|it| it.fallback.is_some());
            self.exposure.used_defaults.extend(kept.names.iter().chain([&name]).filter(has_default));
        }
    }

    /// A declaration of `name`, if that is a kept macro, may declare the names in its body.
    pub fn declare_macro(&mut self, name: Symbol) {
        if let Some(kept) = self.kept_macros.get(&name) {
            self.use_macro(name);
            self.exposure.in_code.extend(&kept.names);
        }
    }

    /// `name;`, where the name is not declared. It makes sense only as a macro, which may do anything.
    pub fn lone_name<E: Entry>(&mut self, name: Symbol, span: Span) -> E {
        let text = Text { text: format!("{};", &self.module[name]), kind: TextKind::Code, span };
        let known = self.kept_macros.get(&name);
        let names = known.into_iter().flat_map(|kept| &kept.names).copied().chain([name]).collect();
        let is_unseen = known.is_none_or(|kept| kept.may_be_hosts);
        self.signs.may_reach_includes |= is_unseen;
        E::text(self.kept_text(&KeptText { text, names, free_names: Vec::new(), is_unseen }), span)
    }

    pub fn pin_members_named(&mut self, name: Symbol) {
        self.use_macro(name);
        self.exposure.members.insert(name);
    }

    pub fn expose_scope(&mut self) {
        self.scopes.take_fresh().into_iter().for_each(|entity| self.expose(entity));
    }

    pub fn expose(&mut self, entity: Entity) {
        match entity {
            Entity::Variable(id) | Entity::Member(id, _) | Entity::Obscured(id) => {
                self.module[id].flags |= VarFlags::EXPOSED;
            }
            Entity::Struct(id) => self.expose_type(Type::Struct(id)),
            Entity::Function(id) => self.module[id].flags |= FuncFlags::EXPOSED,
            Entity::SubroutineType => {}
        }
    }

    /// Marks the struct in `ty`. Those inside it follow at the end, when every struct is complete.
    pub fn expose_type(&mut self, ty: Type) {
        if let Type::Struct(id) = self.module.element_type(ty) {
            self.module[id].exposed = true;
        }
    }

    /// Applies what is known only once the whole file has been seen.
    pub fn finish_exposure(&mut self) {
        for (name, shapes) in std::mem::take(&mut self.exposure.open_calls) {
            match self.scopes.is_crowded(name) {
                true => _ = self.exposure.top_level.insert(name),
                false => self.expose_overloads(name, &shapes),
            }
        }
        for binding in self.scopes.all().to_vec() {
            let is_function = matches!(binding.entity, Entity::Function(_));
            if self.exposure.top_level.contains(&binding.name) || is_function && self.exposure.may_call_any_function {
                self.expose(binding.entity);
            }
        }
        self.module.reserved_names.extend(self.kept_macros.keys());
        let macros = self.kept_macros;
        self.keep_named(|name| macros.contains_key(name), VarFlags::EXPOSED);
        let kept = std::mem::take(&mut self.kept_names);
        self.keep_named(|name| kept.contains(name), VarFlags::KEPT);
        self.module.reserved_names.extend(kept);
        if self.exposure.all_outputs_are_invariant {
            for id in self.module.variables.ids() {
                if self.module[id].storage == self.output_storage() {
                    self.module[id].flags |= VarFlags::EXACT;
                }
            }
        }
        self.finish_structs();
        self.open_scopes_that_hide_names();
    }

    fn keep_named(&mut self, is_named: impl Fn(&Symbol) -> bool, flag: VarFlags) {
        for id in self.module.variables.ids() {
            let variable = &mut self.module[id];
            if is_named(&variable.name) && variable.storage != Storage::Host {
                variable.flags |= flag;
            }
        }
        for id in self.module.functions.ids() {
            if is_named(&self.module[id].name) {
                self.module[id].flags |= FuncFlags::EXPOSED;
            }
        }
        for id in self.module.structs.ids() {
            let definition = &mut self.module[id];
            definition.exposed |= is_named(&definition.name);
            for member in &mut definition.members {
                member.pinned |= is_named(&member.name) || self.exposure.members.contains(&member.name);
            }
        }
    }

    fn finish_structs(&mut self) {
        let is_reached = |variable: &Variable| variable.is_interface() || variable.flags.contains(VarFlags::EXPOSED);
        let mut types: Vec<Type> =
            self.module.variables.iter().filter(|it| is_reached(it.1)).map(|it| it.1.ty).collect();
        for (_, function) in self.module.functions.iter().filter(|it| it.1.flags.contains(FuncFlags::EXPOSED)) {
            types.extend(function.parameters.iter().map(|&id| self.module[id].ty).chain([function.result]));
        }
        types.into_iter().for_each(|ty| self.expose_type(ty));
        // A struct can hold only older ones, and buffer references, which are exposed from the start.
        for id in self.module.structs.ids().rev() {
            if self.module[id].exposed {
                let members: Vec<Type> = self.module[id].members.iter().map(|member| member.ty).collect();
                members.into_iter().for_each(|ty| self.expose_type(ty));
            }
        }
    }

    /// Code that moved into the scope of a local which keeps its name could find that name taken.
    fn open_scopes_that_hide_names(&mut self) {
        for (function, locals) in std::mem::take(&mut self.exposure.locals) {
            let mut seen = FxHashSet::default();
            let variables = locals.map(|index| &self.module[VarId::new(index)]);
            let hides_a_name =
                variables.filter(|it| it.is_local() && it.keeps_name()).any(|&Variable { name, .. }| {
                    !seen.insert(name)
                        || self.scopes.named(name).next().is_some()
                        || self.undeclared.contains_key(&name)
                        || self.supplied.contains(name)
                        || Builtin::from_name(&self.module[name]).is_some()
                });
            if hides_a_name {
                self.module[function].flags |= FuncFlags::OPEN_SCOPE;
            }
        }
    }
}

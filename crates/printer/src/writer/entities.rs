//! Decides what keeps its name, and leaves gaps for the names in the draft.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use super::Writer;
use crate::draft::{EntityId, EntityKind, GAP};

#[derive(Default)]
pub struct Entities {
    pub variables: IdMap<Variable, Option<EntityId>>,
    functions: IdMap<Function, Option<EntityId>>,
    structs: IdMap<Struct, Option<EntityId>>,
    members: FxHashMap<(StructId, Symbol), EntityId>,
    kept: FxHashMap<Symbol, EntityId>,
    /// The functions of each source name.
    overloads: FxHashMap<Symbol, Vec<FuncId>>,
    /// The user's functions add overloads to a built-in.
    pub extends_builtins: bool,
}

impl Entities {
    pub fn new(module: &Module) -> Entities {
        let mut entities = Entities { variables: IdMap::for_arena(&module.variables), ..Entities::default() };
        for (id, function) in module.functions.iter() {
            entities.overloads.entry(function.name).or_default().push(id);
            entities.extends_builtins |= Builtin::from_name(&module[function.name]).is_some();
        }
        entities
    }
}

fn function_keeps_name(function: &Function) -> bool {
    function.flags.contains(FuncFlags::EXPOSED) || !function.flags.contains(FuncFlags::DEFINED)
}

impl Writer<'_> {
    fn gap(&mut self, entity: EntityId) {
        self.separate_from(GAP as u8);
        self.draft.mention(entity);
    }

    pub(super) fn kept_name(&mut self, name: Symbol, hideable: bool) {
        let entity = self.kept_entity(name, hideable);
        self.gap(entity);
    }

    /// Keeps everything else from taking `name`.
    pub(super) fn reserve(&mut self, name: Symbol) {
        self.kept_entity(name, false);
    }

    fn kept_entity(&mut self, name: Symbol, hideable: bool) -> EntityId {
        let kind = EntityKind::Kept { may_be_hidden: hideable };
        let entity = *self.entities.kept.entry(name).or_insert_with(|| self.draft.add_entity(kind, name));
        if !hideable {
            self.draft.entities[entity].kind = kind;
        }
        entity
    }

    pub(super) fn variable_name(&mut self, id: VarId) {
        let entity = self.entities.variables[id].unwrap_or_else(|| {
            let variable = &self.module[id];
            let is_pinned = variable.flags.intersects(VarFlags::EXPOSED | VarFlags::KEPT | VarFlags::BUILTIN);
            // The API and the other stages know a block by the name of its type.
            let is_private = self.block_of(variable.ty).is_some() || self.module.is_matched_without_name(variable);
            match variable.keeps_name() && (is_pinned || !is_private || !self.module.target.closed) {
                true => self.kept_entity(variable.name, variable.is_interface() && !is_pinned),
                false if self.options.rename && self.block_of(variable.ty).is_some() => {
                    let instance = self.draft.add_entity(EntityKind::Kept { may_be_hidden: true }, variable.name);
                    self.draft.instances.push(instance);
                    instance
                }
                false => self.draft.add_entity(EntityKind::Variable, variable.name),
            }
        });
        self.entities.variables[id] = Some(entity);
        self.gap(entity);
    }

    pub(super) fn block_of(&self, ty: Type) -> Option<StructId> {
        match self.module.element_type(ty) {
            Type::Struct(id) if self.module[id].kind == StructKind::Block => Some(id),
            _ => None,
        }
    }

    pub(super) fn function_name(&mut self, id: FuncId) {
        let entity = self.entities.functions[id].unwrap_or_else(|| {
            let function = &self.module[id];
            if function_keeps_name(function) {
                return self.kept_entity(function.name, false);
            }
            self.printed_overload(id).unwrap_or_else(|| self.draft.add_entity(EntityKind::Function, function.name))
        });
        self.entities.functions[id] = Some(entity);
        self.gap(entity);
    }

    /// Where names stay, the entity of an earlier overload. A pass may have made two signatures the same.
    fn printed_overload(&self, id: FuncId) -> Option<EntityId> {
        if self.options.rename {
            return None;
        }
        let module = self.module;
        let types = |id: FuncId| module[id].parameters.iter().map(|&parameter| module[parameter].ty);
        let overloads = self.entities.overloads.get(&module[id].name)?.iter();
        let mut printed = overloads.filter_map(|&other| Some((other, self.entities.functions[other]?)));
        let first = printed.clone().next()?.1;
        let is_renamable = self.draft.entities[first].kind == EntityKind::Function;
        (is_renamable && printed.all(|(other, _)| !types(other).eq(types(id)))).then_some(first)
    }

    /// Whether a call could mean another function if its arguments had other types.
    pub(super) fn may_be_overloaded(&self, id: FuncId) -> bool {
        let function = &self.module[id];
        let shares_name = self.entities.overloads.get(&function.name).is_some_and(|all| all.len() > 1);
        function_keeps_name(function) || !self.options.rename && (shares_name || self.entities.extends_builtins)
    }

    /// Where names stay, an inlined call must not be captured by a local that is named like the built-in.
    pub(super) fn builtin_name(&mut self, builtin: Builtin) {
        match (!self.options.rename).then(|| self.module.names.get(builtin.name())).flatten() {
            Some(name) => self.kept_name(name, true),
            None => self.token(builtin.name()),
        }
    }

    pub(super) fn struct_name(&mut self, id: StructId) {
        let definition = &self.module[id];
        let entity = self.entities.structs[id].unwrap_or_else(|| match self.struct_keeps_names(id) {
            true => self.kept_entity(definition.name, false),
            false => self.draft.add_entity(EntityKind::Struct, definition.name),
        });
        self.entities.structs[id] = Some(entity);
        self.gap(entity);
    }

    pub(super) fn struct_keeps_names(&self, id: StructId) -> bool {
        self.module[id].exposed || self.module[id].kind != StructKind::Plain
    }

    pub(super) fn member_name(&mut self, owner: StructId, index: usize) {
        let member = &self.module[owner].members[index];
        if member.pinned || self.struct_keeps_names(owner) {
            return self.token(&self.module[member.name]);
        }
        let add = || self.draft.add_entity(EntityKind::Member(owner), member.name);
        let entity = *self.entities.members.entry((owner, member.name)).or_insert_with(add);
        self.gap(entity);
    }
}

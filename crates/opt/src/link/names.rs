//! The names of the interface: where a module keeps them, and which may change.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glsl_opt_ir::*;

use super::interface::{self, block_of, is_pinned, struct_in};

/// Where a module keeps an interface name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Variable(VarId),
    Struct(StructId),
    Member(StructId, usize),
}

impl Holder {
    fn name(self, module: &Module) -> &str {
        &module[match self {
            Self::Variable(id) => module[id].name,
            Self::Struct(id) => module[id].name,
            Self::Member(id, index) => module[id].members[index].name,
        }]
    }
}

/// Gives each of `holders` the name that `new_name` has for its old one.
pub fn rename<'n>(module: &mut Module, holders: &[Holder], new_name: impl Fn(&str) -> Option<&'n str>) {
    for &holder in holders {
        let Some(new) = new_name(holder.name(module)).map(|new| module.names.intern(new)) else { continue };
        match holder {
            Holder::Variable(id) => module[id].name = new,
            Holder::Struct(id) => module[id].name = new,
            Holder::Member(id, index) => module[id].members[index].name = new,
        }
    }
    debug_assert_eq!(validate(module).err(), None);
}

/// The names of a whole program.
#[derive(Default)]
pub struct Census {
    /// How often each name of the interface is written.
    pub mentions: BTreeMap<String, usize>,
    /// The names that something has to keep.
    pub staying: BTreeSet<String>,
}

/// glslang's linker takes a block's instance for another stage's variable of the same name.
pub fn name_instances(module: &mut Module, free: impl Iterator<Item = String>) {
    let mut instances = interface::declared(module);
    instances.retain(|&id| {
        let variable = &module[id];
        let has_instance = block_of(module, variable).is_some() && variable.name != Symbol::EMPTY;
        has_instance && !is_pinned(variable) && module.target.closed
    });
    let uses = interface::uses(module);
    instances.sort_by_key(|&id| Reverse(uses[id].count));
    for (id, name) in instances.into_iter().zip(free) {
        module[id].name = module.names.intern(&name);
        module[id].flags |= VarFlags::KEPT;
    }
    debug_assert_eq!(validate(module).err(), None);
}

impl Census {
    /// Returns the holders of the module's names. Those that do not pass `may_change` are noted as staying.
    pub fn add(&mut self, module: &Module, may_change: impl Fn(&Module, &Variable) -> bool) -> Vec<Holder> {
        let mut found = BTreeMap::new();
        let of_host: BTreeSet<StructId> = module.prelude.iter().filter_map(defined_struct).collect();
        // The host looks up its own uniforms through the map too.
        let supplied = module.prelude.iter().filter_map(|item| match *item {
            Item::Variable(id, _) if module[id].is_interface() => Some((id, false)),
            _ => None,
        });
        let undeclared = module.variables.iter().filter(|(_, variable)| {
            variable.storage == Storage::Host && module[variable.name].contains(char::is_lowercase)
        });
        let own = interface::declared(module).into_iter().map(|id| (id, true));
        for (id, is_own) in own.chain(supplied).chain(undeclared.map(|(id, _)| (id, false))) {
            let is_free = is_own && !is_pinned(&module[id]) && may_change(module, &module[id]);
            if block_of(module, &module[id]).is_none() {
                found.insert(Holder::Variable(id), is_free);
            }
            add_type(module, module[id].ty, is_free, &of_host, &mut found);
        }
        self.add_other_names(module, &found);
        let mut mentions = BTreeMap::<Holder, usize>::new();
        interface::for_each_use(module, |node, _| {
            match (node.op, node.operands.first().map(|&base| module[base].ty)) {
                (Op::Variable(id), _) => *mentions.entry(Holder::Variable(id)).or_default() += 1,
                (Op::Field(index), Some(Type::Struct(id))) => {
                    *mentions.entry(Holder::Member(id, index as usize)).or_default() += 1;
                }
                _ => {}
            }
        });
        for (&holder, &is_free) in &found {
            let name = holder.name(module);
            if name.is_empty() || name.starts_with("gl_") {
                continue;
            }
            if !is_free {
                self.staying.insert(name.into());
            }
            *self.mentions.entry(name.into()).or_default() += 1 + mentions.get(&holder).unwrap_or(&0);
        }
        found.into_keys().collect()
    }

    /// Notes what stays besides the `declared` interface: the host's names, entry points and the like.
    fn add_other_names(&mut self, module: &Module, declared: &BTreeMap<Holder, bool>) {
        let variables = module.variables.iter().map(|(_, variable)| variable).filter(|variable| {
            let is_private = block_of(module, variable).is_some() || module.is_matched_without_name(variable);
            is_pinned(variable) || variable.storage == Storage::Host || is_private && !module.target.closed
        });
        let functions = module.functions.iter().map(|(_, function)| function);
        let functions = functions
            .filter(|function| function.flags & (FuncFlags::EXPOSED | FuncFlags::DEFINED) != FuncFlags::DEFINED);
        let structs =
            module.structs.iter().filter(|&(id, it)| it.exposed && !declared.contains_key(&Holder::Struct(id)));
        let mut defined: BTreeSet<StructId> = module.prelude.iter().filter_map(defined_struct).collect();
        module.for_each_item(&mut |item| defined.extend(defined_struct(item)));
        let structs = structs.filter(|(id, _)| defined.contains(id)).map(|(_, definition)| definition.name);
        let symbols = variables.map(|it| it.name).chain(functions.map(|it| it.name)).chain(structs);
        self.staying.extend(symbols.chain(module.reserved_names.iter().copied()).map(|name| module[name].to_owned()));
    }
}

fn defined_struct(item: &Item) -> Option<StructId> {
    if let Item::Struct(id) = *item { Some(id) } else { None }
}

/// Adds the struct in `ty` and all inside it. A holder is free only if every way to it is.
fn add_type(
    module: &Module,
    ty: Type,
    is_free: bool,
    of_host: &BTreeSet<StructId>,
    found: &mut BTreeMap<Holder, bool>,
) {
    let Some(id) = struct_in(module, ty) else { return };
    let is_free = is_free && !of_host.contains(&id);
    if found.get(&Holder::Struct(id)).is_some_and(|&was_free| is_free || !was_free) {
        return;
    }
    found.insert(Holder::Struct(id), is_free);
    for (index, member) in module[id].members.iter().enumerate() {
        found.insert(Holder::Member(id, index), is_free && !member.pinned);
        add_type(module, member.ty, is_free, of_host, found);
    }
}

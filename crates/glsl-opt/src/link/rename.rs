//! Short names for the interface. One source name gets one new name, whatever it names and in whichever stage.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glsl_opt_ir::*;

use super::interface::{self, block_of, is_output, is_pinned, struct_in};
use super::{NameMap, Unit, feeds};
use crate::{Error, ErrorKind, Options};

/// Where a module keeps an interface name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Variable(VarId),
    Struct(StructId),
    Member(StructId, usize),
}

impl Holder {
    fn name(self, module: &mut Module) -> &mut Symbol {
        match self {
            Self::Variable(id) => &mut module[id].name,
            Self::Struct(id) => &mut module[id].name,
            Self::Member(id, index) => &mut module[id].members[index].name,
        }
    }
}

/// The names of a whole program.
#[derive(Default)]
struct Census {
    /// How often each name that could change is written.
    mentions: BTreeMap<String, usize>,
    /// The names that something has to keep.
    staying: BTreeSet<String>,
}

/// Extends `names`, and returns the part of it that these units use.
pub fn apply(units: &mut [Unit], options: &Options, names: &mut NameMap) -> Result<NameMap, Error> {
    let links: Vec<bool> = units.windows(2).map(|pair| options.link && feeds(&pair[0], &pair[1])).collect();
    let mut census = Census::default();
    let mut holders = Vec::new();
    for (index, unit) in units.iter_mut().enumerate() {
        let is_linked = |link: Option<usize>| options.rename && link.and_then(|link| links.get(link)) == Some(&true);
        let (has_producer, has_consumer) = (is_linked(index.checked_sub(1)), is_linked(Some(index)));
        holders.push(census.add(&mut unit.parsed.value, |module, variable| {
            options.rename_interface
                || has_producer && variable.storage == Storage::Input
                || has_consumer && is_output(module, variable)
        }));
    }
    census.extend(names, options.rename_interface)?;
    let mut used = NameMap::default();
    for (unit, holders) in units.iter_mut().zip(holders) {
        let module = &mut unit.parsed.value;
        for holder in holders {
            let old = *holder.name(module);
            if let Some(new) = names.get(&module[old]).filter(|_| !census.staying.contains(&module[old])) {
                used.names.insert(module[old].into(), new.into());
                *holder.name(module) = module.names.intern(new);
            }
        }
    }
    if options.rename {
        let taken: BTreeSet<&str> =
            used.iter().map(|(_, new)| new).chain(census.staying.iter().map(|it| &**it)).collect();
        units.iter_mut().for_each(|unit| name_instances(&mut unit.parsed.value, &taken));
    }
    Ok(used)
}

/// glslang's linker takes a block's instance for another stage's variable of the same name.
fn name_instances(module: &mut Module, taken: &BTreeSet<&str>) {
    let mut instances = interface::declared(module);
    instances.retain(|&id| {
        let variable = &module[id];
        let has_instance = block_of(module, variable).is_some() && variable.name != Symbol::EMPTY;
        has_instance && !is_pinned(variable) && module.target.closed
    });
    let uses = interface::uses(module);
    instances.sort_by_key(|&id| Reverse(uses[id].count));
    let free = glsl_opt_printer::short_names().filter(|word| !taken.contains(&**word));
    for (id, name) in instances.into_iter().zip(free) {
        module[id].name = module.names.intern(&name);
        module[id].flags |= VarFlags::KEPT;
    }
}

impl Census {
    /// Returns the holders of the names that `may_change`.
    fn add(&mut self, module: &mut Module, may_change: impl Fn(&Module, &Variable) -> bool) -> Vec<Holder> {
        let mut found = BTreeMap::new();
        for id in interface::declared(module) {
            let is_free = !is_pinned(&module[id]) && may_change(module, &module[id]);
            if block_of(module, &module[id]).is_none() {
                found.insert(Holder::Variable(id), is_free);
            }
            add_type(module, module[id].ty, is_free, &mut found);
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
            let symbol = *holder.name(module);
            let name = module[symbol].to_owned();
            if !is_free || name.is_empty() || name.starts_with("gl_") {
                self.staying.insert(name.clone());
            }
            *self.mentions.entry(name).or_default() += 1 + mentions.get(&holder).unwrap_or(&0);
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
        let structs = structs.filter(|(id, _)| is_printed(module, *id)).map(|(_, definition)| definition.name);
        let symbols = variables.map(|it| it.name).chain(functions.map(|it| it.name)).chain(structs);
        self.staying.extend(symbols.chain(module.reserved_names.iter().copied()).map(|name| module[name].to_owned()));
    }

    /// Gives out the names that `names` lacks, the shortest to those that are written most.
    fn extend(&self, names: &mut NameMap, is_for_host: bool) -> Result<(), Error> {
        let conflict = |message| Err(Error::new(ErrorKind::Shader, message));
        let mut unnamed = Vec::new();
        for (name, &count) in self.mentions.iter().filter(|(name, _)| !name.is_empty() && !name.starts_with("gl_")) {
            match (names.get(name), self.staying.contains(name)) {
                (None, false) => unnamed.push((Reverse(count), name)),
                // The host finds this name as it is, so no later program may change it.
                (None, true) if is_for_host => names.keep(name),
                (Some(new), true) if is_for_host && new != name => {
                    return conflict(format!("the name map renames `{name}`, which this program has to keep"));
                }
                (Some(new), false) if new != name && self.staying.contains(new) => {
                    return conflict(format!(
                        "the name map renames `{name}` to `{new}`, which this program already has"
                    ));
                }
                _ => {}
            }
        }
        unnamed.sort();
        let taken: BTreeSet<&str> = names.iter().map(|(_, new)| new).collect();
        let free =
            glsl_opt_printer::short_names().filter(|word| !taken.contains(&**word) && !self.staying.contains(word));
        let given: Vec<_> = unnamed.into_iter().map(|(_, name)| name.clone()).zip(free).collect();
        names.names.extend(given);
        Ok(())
    }
}

fn is_printed(module: &Module, id: StructId) -> bool {
    let is_definition = |item: &Item| matches!(*item, Item::Struct(own) if own == id);
    let mut found = module.prelude.iter().any(is_definition);
    module.for_each_item(&mut |item| found |= is_definition(item));
    found
}

/// Adds the struct in `ty` and all inside it. A holder is free only if every way to it is.
fn add_type(module: &Module, ty: Type, is_free: bool, found: &mut BTreeMap<Holder, bool>) {
    let Some(id) = struct_in(module, ty) else { return };
    let is_free = is_free && !module.prelude.iter().any(|item| matches!(*item, Item::Struct(own) if own == id));
    if found.get(&Holder::Struct(id)).is_some_and(|&was_free| is_free || !was_free) {
        return;
    }
    found.insert(Holder::Struct(id), is_free);
    for (index, member) in module[id].members.iter().enumerate() {
        found.insert(Holder::Member(id, index), is_free && !member.pinned);
        add_type(module, member.ty, is_free, found);
    }
}

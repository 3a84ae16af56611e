//! What passes from one stage to the next.

use glsl_opt_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::interface::{self, block_of, is_pinned};
use super::ports::{Port, Ports, inputs, outputs};

/// Why no driver would link the two, if that is certain.
pub fn mismatch(producer: &Module, consumer: &Module) -> Option<String> {
    let is_settled = |module: &Module| module.target.closed && module.unsettled_macros.is_empty();
    let (outputs, uses) = (Ports::new(outputs(producer)), interface::uses(consumer));
    let missing = inputs(consumer).into_iter().find(|input| uses[input.id].count > 0 && !outputs.may_meet(input));
    let missing = missing.filter(|_| is_settled(producer) && is_settled(consumer) && producer.prelude.is_empty())?;
    Some(format!("no output matches the input `{}`", missing.name))
}

/// Turns each input of `consumer` whose output is always one constant into a global with that value.
/// Returns the names of those outputs and inputs.
pub fn pass_constants(producer: &Module, consumer: &mut Module) -> Vec<(String, String)> {
    if host_has_inputs(consumer) {
        return Vec::new();
    }
    // An input takes an output whole if they have the same locations, or none and the same name.
    fn key<'m>(port: &Port<'m>) -> Result<std::ops::Range<i64>, &'m str> {
        port.locations.clone().ok_or(port.name)
    }
    let (outputs, values, uses) =
        (Ports::new(outputs(producer)), constant_outputs(producer), interface::uses(consumer));
    let is_alone = |port: &&Port| {
        outputs.named(port.name) == 1 && port.locations.as_ref().is_none_or(|range| outputs.overlapping(range) == 1)
    };
    let constants =
        outputs.all.iter().filter(is_alone).filter_map(|port| Some((key(port), (port, *values.get(&port.id)?))));
    let constants: FxHashMap<_, _> = constants.collect();
    let (mut known, mut names) = (FxHashMap::default(), Vec::new());
    for input in inputs(consumer) {
        let variable = &consumer[input.id];
        if let Some(&(output, value)) = constants.get(&key(&input))
            && variable.ty == value.ty
            && has_plain_layout(consumer, variable, &["location"])
            && !is_pinned(variable)
            && !is_per_sample(consumer, variable)
            && uses[input.id].as_place == 0
        {
            known.insert(input.id, Some(value));
            names.push((output.name.into(), input.name.into()));
        }
    }
    make_private(consumer, &known);
    names
}

/// The outputs whose only write is a constant, which `main` always reaches.
fn constant_outputs(module: &Module) -> FxHashMap<VarId, &Value> {
    let uses = interface::uses(module);
    let constant_store = |stmt: &Stmt| {
        let StmtKind::Expr(expr) = stmt.kind else { return None };
        let (Op::Assign(None), &[target, value]) = (module[expr].op, &module[expr].operands[..]) else { return None };
        let Op::Variable(id) = module[target].op else { return None };
        let is_plain = module[id].flags.is_empty() && has_plain_layout(module, &module[id], &["location"]);
        Some((id, module.constant(value)?)).filter(|_| is_plain && uses[id].as_place == 1)
    };
    match module.target.stage {
        Some(Stage::Vertex | Stage::TessellationEvaluation) => {
            interface::certain_statements(module).filter_map(constant_store).collect()
        }
        _ => FxHashMap::default(),
    }
}

/// Removes the inputs that `consumer` does not read, and makes plain globals of the outputs that nothing then takes.
/// Returns the names of those outputs.
pub fn drop_unread(producer: &mut Module, consumer: &mut Module) -> Vec<String> {
    let uses = interface::uses(consumer);
    let is_read = |input: &Port| {
        let variable = &consumer[input.id];
        uses[input.id].count > 0
            || is_pinned(variable)
            || variable.flags.contains(VarFlags::ANCHORED)
            || is_per_sample(consumer, variable)
            || !has_plain_layout(consumer, variable, &["location", "component"])
    };
    let (read, unread): (Vec<_>, Vec<_>) = inputs(consumer).into_iter().partition(is_read);
    let (read, must_stay) = (Ports::new(read), host_has_inputs(consumer));
    // The host may declare inputs, which the text then uses by name.
    let is_taken = |output: &Port| {
        let named = consumer.names.get(output.name).is_some_and(|name| consumer.reserved_names.contains(&name));
        must_stay || named || read.may_meet(output)
    };
    let mut dead = outputs(producer);
    dead.retain(|output| !is_taken(output) && can_be_private(producer, &producer[output.id]));
    let (dead, names) = dead.iter().map(|output| ((output.id, None), output.name.to_owned())).unzip();
    let unread: FxHashSet<VarId> = unread.iter().map(|input| input.id).collect();
    edit_items(&mut consumer.items, &mut |items| {
        items.retain(|item| !matches!(item, Item::Variable(id, _) if unread.contains(id)));
    });
    debug_assert_eq!(validate(consumer).err(), None);
    make_private(producer, &dead);
    names
}

fn host_has_inputs(consumer: &Module) -> bool {
    consumer.prelude.iter().any(|item| matches!(*item, Item::Variable(id, _) if consumer[id].storage == Storage::Input))
}

/// Such an input makes the whole shader run once for each sample (GLSL 4.60, 4.5).
fn is_per_sample(module: &Module, input: &Variable) -> bool {
    let members = block_of(module, input).into_iter().flat_map(|block| &module[block].members);
    let mut qualifiers = members.map(|member| &member.qualifiers).chain([&input.qualifiers]);
    qualifiers.any(|qualifiers| qualifiers.flags.contains(QualifierFlags::SAMPLE))
}

fn has_plain_layout(module: &Module, variable: &Variable, allowed: &[&str]) -> bool {
    variable.qualifiers.layout.iter().all(|item| allowed.contains(&&module[item.name]))
}

fn can_be_private(module: &Module, output: &Variable) -> bool {
    let is_unsized = |ty| matches!(ty, Type::Array(array) if module[array].size == ArraySize::Unsized);
    let mut members = block_of(module, output).into_iter().flat_map(|block| &module[block].members);
    output.storage == Storage::Output
        && module.target.stage != Some(Stage::Mesh)
        && !is_pinned(output)
        && has_plain_layout(module, output, &["location", "component"])
        && !module.type_contains(output.ty, &is_unsized)
        && !members.any(|member| member.pinned)
}

/// Makes inputs or outputs ordinary globals with these values, which the passes can remove.
fn make_private(module: &mut Module, values: &FxHashMap<VarId, Option<&Value>>) {
    let mut items = std::mem::take(&mut module.items);
    edit_items(&mut items, &mut |items| {
        let mut defined = FxHashSet::default();
        for mut item in std::mem::take(items) {
            match &mut item {
                Item::Struct(id) => drop(defined.insert(*id)),
                Item::Qualify(_, variables) if !variables.is_empty() => {
                    for id in variables.extract_if(.., |id| values.contains_key(id)) {
                        module[id].flags -= VarFlags::ANCHORED;
                    }
                    if variables.is_empty() {
                        continue;
                    }
                }
                Item::Variable(id, initializer) if values.contains_key(id) => {
                    *initializer = values[id].map(|value| module.add_constant(value.clone()));
                    items.extend(
                        block_of(module, &module[*id]).filter(|&block| defined.insert(block)).map(Item::Struct),
                    );
                }
                _ => {}
            }
            items.push(item);
        }
    });
    module.items = items;
    for &id in values.keys() {
        if let Some(block) = block_of(module, &module[id]) {
            (module[block].kind, module[block].exposed) = (StructKind::Plain, false);
            module[block].members.iter_mut().for_each(|member| member.qualifiers = Qualifiers::default());
        }
        let variable = &mut module[id];
        (variable.storage, variable.qualifiers) = (Storage::Global, Qualifiers::default());
        variable.flags -= VarFlags::EXACT;
    }
    module.settle_facts();
    debug_assert_eq!(validate(module).err(), None);
}

/// Calls `edit` on the list and on those in its kept conditionals.
fn edit_items(items: &mut Vec<Item>, edit: &mut impl FnMut(&mut Vec<Item>)) {
    edit(items);
    for item in items {
        if let Item::Conditional(arms) = item {
            arms.iter_mut().for_each(|arm| edit_items(&mut arm.body, edit));
        }
    }
}

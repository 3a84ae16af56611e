//! What passes from one stage to the next.

use std::ops::Range;

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::*;

use super::interface::{self, block_of, is_output, is_pinned, layout_value, outer_name};

/// An input or output, as the linker matches it.
struct Port<'m> {
    id: VarId,
    name: &'m str,
    /// `None` without a `location`.
    locations: Option<Range<i64>>,
}

impl Port<'_> {
    fn may_meet(&self, other: &Port) -> bool {
        match (&self.locations, &other.locations) {
            (Some(a), Some(b)) => a.start < b.end && b.start < a.end,
            _ => self.name == other.name,
        }
    }
}

fn ports(module: &Module, is_wanted: impl Fn(&Variable) -> bool) -> Vec<Port<'_>> {
    let port = |id| Port { id, name: outer_name(module, &module[id]), locations: locations(module, &module[id]) };
    let wanted = interface::declared(module).into_iter().filter(|&id| is_wanted(&module[id]));
    wanted.map(port).filter(|port| !port.name.starts_with("gl_")).collect()
}

fn outputs(module: &Module) -> Vec<Port<'_>> {
    ports(module, |variable| is_output(module, variable))
}

fn inputs(module: &Module) -> Vec<Port<'_>> {
    ports(module, |variable| variable.storage == Storage::Input)
}

/// At least the locations that `variable` takes.
fn locations(module: &Module, variable: &Variable) -> Option<Range<i64>> {
    const ALL: Range<i64> = 0..i64::MAX;
    let is_location = |item: &&LayoutItem| &module[item.name] == "location";
    let members = block_of(module, variable).into_iter().flat_map(|block| &module[block].members);
    if members.flat_map(|member| &member.qualifiers.layout).any(|item| is_location(&item)) {
        return Some(ALL);
    }
    let start = layout_value(module, variable.qualifiers.layout.iter().rfind(is_location)?);
    Some(start.map_or(ALL, |start| start..start.saturating_add(location_count(module, variable.ty))))
}

fn location_count(module: &Module, ty: Type) -> i64 {
    let per_vector = |kind: ScalarKind| if kind.bits() == 64 { 2 } else { 1 };
    match ty {
        Type::Scalar(_) => 1,
        Type::Vector(kind, _) => per_vector(kind),
        Type::Matrix { kind, columns, .. } => i64::from(columns) * per_vector(kind),
        Type::Array(array) => match module[array].size {
            ArraySize::Fixed(size) => location_count(module, module[array].element).saturating_mul(size.into()),
            // Only the array of vertices has no size, and it takes no locations of its own.
            ArraySize::Unsized => location_count(module, module[array].element),
            ArraySize::Symbolic(_) => i64::MAX,
        },
        Type::Struct(id) if !module.is_reference(ty) => {
            module[id].members.iter().map(|member| location_count(module, member.ty)).fold(0, i64::saturating_add)
        }
        _ => i64::MAX,
    }
}

/// Why no driver would link the two, if that is certain.
pub fn mismatch(producer: &Module, consumer: &Module) -> Option<String> {
    let is_settled = |module: &Module| module.target.closed && module.unsettled_macros.is_empty();
    let (outputs, uses) = (outputs(producer), interface::uses(consumer));
    let mut read = inputs(consumer).into_iter().filter(|input| uses[input.id].count > 0);
    let missing = read.find(|input| !outputs.iter().any(|output| output.may_meet(input) || output.name == input.name));
    let missing = missing.filter(|_| is_settled(producer) && is_settled(consumer) && producer.prelude.is_empty())?;
    Some(format!("no output matches the input `{}`", missing.name))
}

/// Turns each input of `consumer` whose output is always one constant into a global with that value.
/// Returns the names of those outputs and inputs.
pub fn pass_constants(producer: &Module, consumer: &mut Module) -> Vec<(String, String)> {
    if outputs_must_stay(producer, consumer) {
        return Vec::new();
    }
    let (outputs, inputs, uses) = (outputs(producer), inputs(consumer), interface::uses(consumer));
    let (mut known, mut names) = (Vec::new(), Vec::new());
    for (id, value) in constant_outputs(producer) {
        let Some(output) = outputs.iter().find(|output| output.id == id) else { continue };
        let takes_it_whole = |input: &&Port| {
            let variable = &consumer[input.id];
            output.may_meet(input)
                && output.locations == input.locations
                && variable.ty == value.ty
                && outputs.iter().filter(|other| other.may_meet(input)).count() == 1
                && has_plain_layout(consumer, variable, &["location"])
                && !is_pinned(variable)
                && uses[input.id].as_place == 0
        };
        for input in inputs.iter().filter(takes_it_whole) {
            known.push((input.id, value));
            names.push((output.name.into(), input.name.into()));
        }
    }
    for (id, value) in known {
        make_private(consumer, id, Some(value));
    }
    names
}

/// The outputs whose only write is a constant, which `main` always reaches.
fn constant_outputs(module: &Module) -> Vec<(VarId, &Value)> {
    let uses = interface::uses(module);
    let mains = module.items.iter().filter_map(|item| match *item {
        Item::Function(id) if &module[module[id].name] == "main" => Some(&module[id].body),
        _ => None,
    });
    let may_return = |stmt: &Stmt| any_stmt(std::slice::from_ref(stmt), &mut |each| each.kind.is_jump());
    let constant_store = |stmt: &Stmt| {
        let StmtKind::Expr(expr) = stmt.kind else { return None };
        let (Op::Assign(None), &[target, value]) = (module[expr].op, &module[expr].operands[..]) else { return None };
        let Op::Variable(id) = module[target].op else { return None };
        let is_plain = module[id].flags.is_empty() && has_plain_layout(module, &module[id], &["location"]);
        Some((id, module.constant(value)?)).filter(|_| is_plain && uses[id].as_place == 1)
    };
    match module.target.stage {
        Some(Stage::Vertex | Stage::TessellationEvaluation) => {
            mains.flatten().take_while(|stmt| !may_return(stmt)).filter_map(constant_store).collect()
        }
        _ => Vec::new(),
    }
}

/// Removes the inputs that `consumer` does not read, and makes plain globals of the outputs that nothing then takes.
pub fn drop_unread(producer: &mut Module, consumer: &mut Module) {
    let uses = interface::uses(consumer);
    let is_read = |input: &Port| {
        let variable = &consumer[input.id];
        uses[input.id].count > 0 || is_pinned(variable) || variable.flags.contains(VarFlags::ANCHORED)
    };
    let (read, unread): (Vec<_>, Vec<_>) = inputs(consumer).into_iter().partition(is_read);
    // The host may declare inputs, which the text then uses by name.
    let is_taken = |output: &Port| {
        let named = consumer.names.get(output.name).is_some_and(|name| consumer.reserved_names.contains(&name));
        named || read.iter().any(|input| input.may_meet(output) || input.name == output.name)
    };
    let must_stay = outputs_must_stay(producer, consumer);
    let dead = outputs(producer).into_iter().filter(|output| !must_stay && !is_taken(output));
    let dead: Vec<VarId> = dead.map(|output| output.id).filter(|&id| can_be_private(producer, &producer[id])).collect();
    let unread: Vec<VarId> = unread.iter().map(|input| input.id).collect();
    edit_items(&mut consumer.items, &mut |items| {
        items.retain(|item| !matches!(item, Item::Variable(id, _) if unread.contains(id)));
    });
    dead.into_iter().for_each(|id| make_private(producer, id, None));
}

/// Whether `producer` lays out transform feedback itself, or the host's part of `consumer` has inputs.
fn outputs_must_stay(producer: &Module, consumer: &Module) -> bool {
    let is_input = |item: &Item| matches!(*item, Item::Variable(id, _) if consumer[id].storage == Storage::Input);
    ["xfb_buffer", "xfb_offset", "xfb_stride"].iter().any(|name| producer.names.get(name).is_some())
        || consumer.prelude.iter().any(is_input)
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

/// Makes an input or output an ordinary global, which the passes can remove.
fn make_private(module: &mut Module, id: VarId, value: Option<&Value>) {
    let block = block_of(module, &module[id]);
    if let Some(block) = block {
        (module[block].kind, module[block].exposed) = (StructKind::Plain, false);
        module[block].members.iter_mut().for_each(|member| member.qualifiers = Qualifiers::default());
    }
    let mut items = std::mem::take(&mut module.items);
    let mut was_qualified = false;
    edit_items(&mut items, &mut |items| {
        items.retain_mut(|item| {
            let Item::Qualify(_, variables) = item else { return true };
            let is_named = variables.contains(&id);
            was_qualified |= is_named;
            variables.retain(|&variable| variable != id);
            !(is_named && variables.is_empty())
        });
        let Some(at) = items.iter().position(|item| matches!(*item, Item::Variable(own, _) if own == id)) else {
            return;
        };
        items[at] = Item::Variable(id, value.map(|value| module.add_constant(value.clone())));
        if let Some(block) = block.filter(|&block| !items.iter().any(|it| matches!(*it, Item::Struct(s) if s == block)))
        {
            items.insert(at, Item::Struct(block));
        }
    });
    module.items = items;
    let variable = &mut module[id];
    (variable.storage, variable.qualifiers) = (Storage::Global, Qualifiers::default());
    variable.flags -= if was_qualified { VarFlags::EXACT | VarFlags::ANCHORED } else { VarFlags::EXACT };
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

//! `float f();uniform float a;void main(){..}uniform float b;float f(){..}` becomes
//! `uniform float a,b;float f(){..}void main(){..}`.
//!
//! Between two items that could change what a name or a default means, variables go first, grouped so that their
//! declarations merge, and each function goes before its callers, so that prototypes are not needed.

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::{
    Facts, FuncFlags, FuncId, Function, IdMap, Item, Module, Op, Opaque, QualifierFlags, Stage, Storage, Type,
    VarFlags, VarId,
};

use crate::analysis::calls::for_each_call;
use crate::context::Context;
use crate::edit::ends_epoch;

pub fn run(module: &mut Module, _: &Context) -> bool {
    let mut items = std::mem::take(&mut module.items);
    let mut changed = false;
    for segment in items.split_mut(|item| !can_move(module, item) || ends_epoch(module, item)) {
        let order = arrange(module, segment);
        changed |= !order.is_sorted();
        let moved: Vec<Item> = order.into_iter().map(|index| segment[index].clone()).collect();
        segment.clone_from_slice(&moved);
    }
    module.items = items;
    changed | drop_prototypes(module)
}

fn can_move(module: &Module, item: &Item) -> bool {
    match *item {
        Item::Variable(variable, value) => {
            let declared = &module[variable];
            !declared.flags.intersects(VarFlags::BUILTIN | VarFlags::EXPOSED)
                && !declared.qualifiers.has(QualifierFlags::SUBROUTINE)
                && !value.is_some_and(|value| module[value].facts.intersects(Facts::CALLS | Facts::UNSEEN))
        }
        Item::Function(function) | Item::Prototype(function) => {
            let flags = module[function].flags;
            flags == FuncFlags::DEFINED
                || flags.contains(FuncFlags::ENTRY) && !flags.contains(FuncFlags::OPEN_SCOPE) && module.target.closed
        }
        Item::Struct(id) => !module[id].exposed || module.target.closed,
        _ => false,
    }
}

/// The indices of `segment` in their new order.
fn arrange(module: &Module, segment: &[Item]) -> Vec<usize> {
    let is_function = |index: &usize| matches!(segment[*index], Item::Function(_) | Item::Prototype(_));
    let (functions, others): (Vec<usize>, Vec<usize>) = (0..segment.len()).partition(is_function);
    let mut order = group_variables(module, segment, others);
    let (prototypes, definitions): (Vec<usize>, Vec<usize>) =
        functions.iter().partition(|&&index| matches!(segment[index], Item::Prototype(_)));
    if prototypes.is_empty() {
        order.extend(definitions);
        return order;
    }
    order.extend(prototypes);
    let mut positions = IdMap::<Function, Option<usize>>::default();
    let function_at = |index: usize| if let Item::Function(function) = segment[index] { Some(function) } else { None };
    definitions
        .iter()
        .for_each(|&index| function_at(index).into_iter().for_each(|function| positions[function] = Some(index)));
    let mut pending: Vec<(FuncId, Option<usize>)> =
        definitions.iter().rev().filter_map(|&index| Some((function_at(index)?, None))).collect();
    while let Some((function, ready)) = pending.pop() {
        order.extend(ready);
        if let Some(index) = positions[function].take() {
            pending.push((function, Some(index)));
            pending.extend(callees(module, function).into_iter().rev().map(|callee| (callee, None)));
        }
    }
    order
}

fn callees(module: &Module, function: FuncId) -> Vec<FuncId> {
    let mut found = Vec::new();
    for_each_call(module, &module[function].body, |_, callee, _| found.push(callee));
    found
}

/// How far back a variable looks for others of its kind.
const WINDOW: usize = 256;

/// Moves each variable up behind the last one that it merges with, or else the last one with its qualifiers.
fn group_variables(module: &Module, segment: &[Item], indices: Vec<usize>) -> Vec<usize> {
    let mut order: Vec<usize> = Vec::with_capacity(segment.len());
    for index in indices {
        let mut place = order.len();
        if let Item::Variable(variable, value) = segment[index]
            && is_free_to_move(module, variable)
        {
            let mut mentioned = Vec::new();
            let mut uses_struct = false;
            value.into_iter().for_each(|value| {
                for_each_node(module, value, |expr, _| {
                    mentioned.push(module[expr].op);
                    uses_struct |= !module[expr].ty.is_basic();
                });
            });
            let (own, mut best) = (&module[variable], 0);
            for (at, &earlier) in order.iter().enumerate().rev().take(WINDOW) {
                let Item::Variable(other_id, _) = segment[earlier] else { if uses_struct { break } else { continue } };
                let other = &module[other_id];
                let is_akin = own.storage == other.storage
                    && own.qualifiers == other.qualifiers
                    && own.flags.contains(VarFlags::CONST) == other.flags.contains(VarFlags::CONST);
                let merges =
                    module.element_type(own.ty) == module.element_type(other.ty) && own.precision == other.precision;
                let likeness = u8::from(is_akin) * (1 + u8::from(merges));
                if likeness > best {
                    (best, place) = (likeness, at + 1);
                }
                let is_anchor = other.flags.contains(VarFlags::ANCHORED) && matches!(own.ty, Type::Array(_));
                if best == 2 || is_anchor || mentioned.contains(&Op::Variable(other_id)) {
                    break;
                }
            }
        }
        order.insert(place, index);
    }
    order
}

/// Drivers number attributes and fragment outputs in the order of their declarations, and hosts come to rely on it.
fn is_free_to_move(module: &Module, variable: VarId) -> bool {
    let (declared, stage) = (&module[variable], module.target.stage);
    let element = module.element_type(declared.ty);
    let is_simple = element.is_basic() || matches!(element, Type::Opaque(Opaque::Sampler(_)));
    is_simple
        && declared.qualifiers.layout.is_empty()
        && match declared.storage {
            Storage::Global => true,
            _ if !module.target.closed => false,
            Storage::Input => stage == Some(Stage::Fragment),
            Storage::Output => stage == Some(Stage::Vertex),
            _ => true,
        }
}

/// Drops the prototypes of functions that nothing calls before their definition.
fn drop_prototypes(module: &mut Module) -> bool {
    if !module.items.iter().any(|item| matches!(item, Item::Prototype(_))) {
        return false;
    }
    let (mut defined, mut called_early) = (IdMap::<Function, bool>::default(), IdMap::<Function, bool>::default());
    module.for_each_item(&mut |item| match *item {
        Item::Function(function) => {
            callees(module, function).into_iter().for_each(|callee| called_early[callee] |= !defined[callee]);
            defined[function] = true;
        }
        Item::Variable(_, Some(value)) => for_each_node(module, value, |expr, _| {
            if let Op::Call(callee) = module[expr].op {
                called_early[callee] |= !defined[callee];
            }
        }),
        _ => {}
    });
    let (count, functions) = (module.items.len(), &module.functions);
    module.items.retain(|item| {
        !matches!(*item, Item::Prototype(function) if defined[function] && !called_early[function] && functions[function].flags == FuncFlags::DEFINED)
    });
    module.items.len() < count
}

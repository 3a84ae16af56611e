//! Array sizes and layout values that depend on specialization constants or on the host. Two are alike if their values are.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use crate::hash;

const SAMPLES: u64 = 4;

/// The value, or the values under some seeded specializations.
pub fn describe_size(module: &Module, size: ExprId) -> String {
    let sample = |seed| {
        let known = if module.constant(size).is_some() { FxHashMap::default() } else { constants(module, seed) };
        let value = evaluate(module, size, &known).and_then(|value| value.as_integer());
        value.map_or("?".into(), |value| value.to_string())
    };
    let mut values: Vec<String> = (0..SAMPLES).map(sample).collect();
    values.dedup();
    values.join(" or ")
}

fn constants(module: &Module, seed: u64) -> FxHashMap<VarId, Value> {
    let mut known = FxHashMap::default();
    let key = |name: Symbol| hash::mix(seed, hash::of_text(&module[name]));
    let of_host = module.variables.iter().filter(|(_, variable)| variable.storage == Storage::Host);
    known.extend(of_host.map(|(id, variable)| (id, Value::int(1 + (key(variable.name) % 13) as i32))));
    for item in &module.items {
        let Item::Variable(id, Some(initializer)) = *item else { continue };
        let variable = &module[id];
        let value = match variable.ty {
            Type::Scalar(kind) if variable.is_interface() => {
                // Its name may have been shortened.
                let id = variable.qualifiers.layout.iter().find_map(|item| module.constant(item.value?)?.as_integer());
                let key = id.map_or(key(variable.name), |id| hash::mix(seed, id as u64));
                let number = if kind == ScalarKind::Bool { key % 2 } else { 1 + key % 13 };
                Some(Value::splat(variable.ty, Scalar::of(kind, number as u8)))
            }
            _ => evaluate(module, initializer, &known),
        };
        known.extend(value.map(|value| (id, value)));
    }
    known
}

fn evaluate(module: &Module, expr: ExprId, known: &FxHashMap<VarId, Value>) -> Option<Value> {
    let node = &module[expr];
    if let Op::Variable(variable) = node.op {
        return known.get(&variable).cloned();
    }
    let operands: Vec<Value> =
        node.operands.iter().map(|&operand| evaluate(module, operand, known)).collect::<Option<_>>()?;
    eval::node(module, expr, &operands.iter().collect::<Vec<_>>())
}

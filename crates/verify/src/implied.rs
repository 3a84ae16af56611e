//! The layouts that a declaration has without writing them, through what comes before it.

use std::collections::BTreeMap;

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use crate::layout::{Layout, Space};
use crate::specialization::describe_size;

/// GLSL 4.60, 4.4.6: each counter takes four bytes.
const COUNTER_BYTES: u64 = 4;

/// The defaults in force at each block and output, and the offset of each atomic counter.
pub fn implied_layouts(module: &Module) -> FxHashMap<VarId, Vec<String>> {
    let (mut implied, layout) = (FxHashMap::<VarId, Vec<String>>::default(), Layout::new(module));
    let (mut defaults, mut offsets) = (BTreeMap::new(), FxHashMap::<Option<i64>, u64>::default());
    let value = |qualifiers: &Qualifiers, name: &str| {
        let item = qualifiers.layout.iter().find(|item| &module[item.name] == name)?;
        module.constant(item.value?)?.as_integer()
    };
    for item in &module.items {
        match *item {
            Item::Qualify(ref qualifiers, ref variables) if variables.is_empty() => {
                for (&storage, item) in
                    qualifiers.words.iter().flat_map(|it| qualifiers.layout.iter().map(move |own| (it, own)))
                {
                    let text = item.value.map_or(String::new(), |value| format!("={}", describe_size(module, value)));
                    let entry = |topic| ((storage, topic), format!("layout({}{text})", &module[item.name]));
                    defaults.extend(topic(&module[item.name]).map(entry));
                }
            }
            Item::Variable(id, _) => {
                let Variable { ty, ref qualifiers, storage, .. } = module[id];
                let element = module.element_type(ty);
                let is_block = matches!(element, Type::Struct(id) if module[id].kind == StructKind::Block);
                let applies = |&(word, default): &(Symbol, &str)| {
                    (is_block || storage == Storage::Output)
                        && qualifiers.words.contains(&word)
                        && qualifiers.layout.iter().all(|own| topic(&module[own.name]) != Some(default))
                };
                let mut texts: Vec<String> =
                    defaults.iter().filter(|it| applies(it.0)).map(|it| it.1.clone()).collect();
                if element == Type::Opaque(Opaque::AtomicCounter) {
                    let next = offsets.entry(value(qualifiers, "binding")).or_default();
                    let offset = value(qualifiers, "offset").map_or(*next, |offset| offset as u64);
                    *next = offset.saturating_add(layout.size(ty, Space::Registers).saturating_mul(COUNTER_BYTES));
                    texts.push(format!("layout(offset={offset})"));
                }
                implied.extend((!texts.is_empty()).then_some((id, texts)));
            }
            _ => {}
        }
    }
    implied
}

/// Layouts of one topic replace each other. `None` for those that hold for the whole shader.
fn topic(name: &str) -> Option<&'static str> {
    match name {
        "row_major" | "column_major" => Some("order"),
        "shared" | "packed" | "std140" | "std430" | "scalar" => Some("packing"),
        "stream" => Some("stream"),
        "xfb_buffer" => Some("xfb_buffer"),
        _ => None,
    }
}

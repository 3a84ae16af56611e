//! `#ifdef A` `x;` `#endif` `#ifdef A` `y;` `#endif` becomes `#ifdef A` `x;y;` `#endif`.
//!
//! Two kept conditionals in a row join if they test the same in the same order, and the first changes no macro.

use glsl_opt_ir::{Arm, Block, Item, Module, StmtKind};

use crate::analysis::shape::has_text;
use crate::context::Context;
use crate::edit::ends_epoch;
use crate::walk::{StatementRewriter, rewrite_statements};

pub fn run(module: &mut Module, context: &Context) -> bool {
    if module.texts.is_empty() {
        return false;
    }
    let mut items = std::mem::take(&mut module.items);
    let changed = in_items(module, &mut items);
    module.items = items;
    changed | context.each_changed_function(module, |module, _, body| rewrite_statements(module, body, &mut Join))
}

/// Moves the arms of `later` to the ends of those of `first`, if the conditions of one begin with those of the other.
fn join<T>(module: &Module, first: &mut Vec<Arm<T>>, later: &mut Vec<Arm<T>>) -> bool {
    let condition = |arm: &Arm<T>| arm.condition.map(|text| &module[text].text);
    let joins = first.iter().zip(later.iter()).all(|(a, b)| condition(a) == condition(b));
    if joins {
        let mut later = later.drain(..);
        first.iter_mut().zip(later.by_ref()).for_each(|(arm, mut more)| arm.body.append(&mut more.body));
        first.extend(later);
    }
    joins
}

fn in_items(module: &Module, items: &mut Vec<Item>) -> bool {
    let count = items.len();
    let mut is_steady = items.first().is_some_and(|first| !ends_epoch(module, first));
    items.dedup_by(|later, first| {
        let was_steady = std::mem::replace(&mut is_steady, !ends_epoch(module, later));
        let (Item::Conditional(first), Item::Conditional(later)) = (first, later) else { return false };
        was_steady && join(module, first, later)
    });
    let arms =
        items.iter_mut().flat_map(|item| if let Item::Conditional(arms) = item { &mut arms[..] } else { &mut [] });
    arms.fold(false, |changed, arm| changed | in_items(module, &mut arm.body)) || items.len() < count
}

struct Join;

impl StatementRewriter for Join {
    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let count = block.len();
        let mut is_steady = !has_text(&block[..count.min(1)]);
        block.dedup_by(|later, first| {
            let was_steady = std::mem::replace(&mut is_steady, !has_text(std::slice::from_ref(later)));
            let (StmtKind::Conditional(first), StmtKind::Conditional(later)) = (&mut first.kind, &mut later.kind)
            else {
                return false;
            };
            was_steady && join(module, first, later)
        });
        block.len() < count
    }
}

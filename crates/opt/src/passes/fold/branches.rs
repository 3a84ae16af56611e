//! Branches, switches and loops whose way is known.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{Block, Case, ExprId, Feature, Module, Stmt, StmtKind};

use crate::analysis::jumps::{breaks, continues};
use crate::analysis::shape::must_stay;

/// Replaces `stmt` by the part of it that runs. `returns` counts those in the function that have a value.
pub fn settle(module: &Module, stmt: &mut Stmt, returns: &mut usize) -> bool {
    let truth = |condition: ExprId| module.constant(condition)?.as_bool();
    let taken = match &mut stmt.kind {
        StmtKind::If { condition, then, otherwise } => truth(*condition).and_then(|truth| {
            let (taken, dropped) = if truth { (then, otherwise) } else { (otherwise, then) };
            can_drop(module, &[dropped], returns).then(|| std::mem::take(taken))
        }),
        StmtKind::Loop(looped) => match looped.condition.and_then(truth) {
            Some(true) if module.target.allows(Feature::GeneralLoops) => {
                (looped.condition, looped.tests_last) = (None, false);
                return true;
            }
            Some(false) if looped.tests_last => {
                (!breaks(&looped.body) && !continues(&looped.body)).then(|| std::mem::take(&mut looped.body))
            }
            Some(false) => can_drop(module, &[&looped.body], returns).then(|| std::mem::take(&mut looped.init)),
            _ => None,
        },
        StmtKind::Switch { selector, cases } => taken_cases(module, *selector, cases, returns),
        _ => None,
    };
    taken.map(|block| *stmt = Stmt { span: stmt.span, ..StmtKind::Block(block).into() }).is_some()
}

fn taken_cases(module: &Module, selector: ExprId, cases: &[Case], returns: &mut usize) -> Option<Block> {
    let integer = |expr| module.constant(expr)?.as_integer();
    let selected = integer(selector)?;
    let mut start = cases.iter().position(|case| case.label.is_none()).unwrap_or(cases.len());
    for (index, case) in cases.iter().enumerate() {
        // A label of the other signedness would need converting first.
        let Some(label) = case.label else { continue };
        let number = integer(label).filter(|_| module[label].ty == module[selector].ty)?;
        start = if number == selected { index } else { start };
    }
    let reached = cases[start..].iter().flat_map(|case| &case.body);
    let taken: Block = reached.take_while(|stmt| !matches!(stmt.kind, StmtKind::Break)).cloned().collect();
    let bodies: Vec<&Block> = cases.iter().map(|case| &case.body).collect();
    let mut left = *returns + count_returns(&taken);
    (!breaks(&taken) && can_drop(module, &bodies, &mut left)).then(|| *returns = left).map(|()| taken)
}

/// Compilers want a `return` in a function with a result, so its last one stays.
fn can_drop(module: &Module, blocks: &[&Block], returns: &mut usize) -> bool {
    let lost: usize = blocks.iter().map(|block| count_returns(block)).sum();
    let allowed = (lost == 0 || lost < *returns) && !blocks.iter().any(|block| must_stay(module, block));
    *returns -= if allowed { lost } else { 0 };
    allowed
}

pub fn count_returns(block: &[Stmt]) -> usize {
    let mut count = 0;
    any_stmt(block, &mut |stmt| {
        count += usize::from(matches!(stmt.kind, StmtKind::Return(Some(_))));
        false
    });
    count
}

//! `break` and `continue` in the copies of a body become `else` branches.

use glsl_opt_ir::{Block, Stmt, StmtKind};

use crate::analysis::jumps::{breaks, continues};

fn has_exit(block: &[Stmt]) -> bool {
    breaks(block) || continues(block)
}

/// The jump of `if(c){s;break;}` or `if(c){s;continue;}`.
fn guarded_exit(stmt: &Stmt) -> Option<&StmtKind> {
    let StmtKind::If { then, otherwise, .. } = &stmt.kind else { return None };
    let (last, rest) = then.split_last()?;
    let is_exit = matches!(last.kind, StmtKind::Break | StmtKind::Continue);
    (is_exit && otherwise.is_empty() && !has_exit(rest)).then_some(&last.kind)
}

/// How often `body` may `break`, if each of its exits is guarded and no `break` follows a `continue`.
pub fn count_breaks(body: &[Stmt]) -> Option<usize> {
    const MAX_CONTINUES: usize = 4;
    let (mut breaks, mut continues) = (0, 0);
    for stmt in body.iter().filter(|stmt| has_exit(std::slice::from_ref(stmt))) {
        match guarded_exit(stmt)? {
            StmtKind::Break if continues == 0 => breaks += 1,
            StmtKind::Continue if continues < MAX_CONTINUES => continues += 1,
            _ => return None,
        }
    }
    Some(breaks)
}

/// The copies one after another, without their exits.
pub fn in_sequence(copies: Vec<Block>) -> Block {
    let mut backwards = Block::new();
    for copy in copies.into_iter().rev() {
        let later = if breaks(&copy) { backwards.drain(..).rev().collect() } else { Block::new() };
        backwards.push(StmtKind::Block(followed_by(copy, later)).into());
    }
    backwards.reverse();
    backwards
}

/// `block`, and then `later` unless it breaks.
fn followed_by(mut block: Block, mut later: Block) -> Block {
    if let Some(position) = block.iter().position(|stmt| guarded_exit(stmt).is_some()) {
        let rest = block.split_off(position + 1);
        if let StmtKind::If { then, otherwise, .. } = &mut block[position].kind {
            let leaves_loop = then.pop().is_some_and(|exit| matches!(exit.kind, StmtKind::Break));
            *otherwise = followed_by(rest, if leaves_loop { std::mem::take(&mut later) } else { Block::new() });
        }
    }
    block.append(&mut later);
    block
}

//! `float x=a;vec2 p=v.xy;float y=b;` becomes `float x=a,y=b;vec2 p=v.xy;`.
//!
//! A declaration moves up to an earlier one of its type if the statements between them cannot tell. Otherwise only
//! its name moves, to any such declaration in scope, and its initializer stays behind as an assignment.

use glsl_opt_ir::{Block, ExprId, Module, Stmt, StmtKind, VarFlags, VarId};

use super::reuse_variables::share_a_type;
use crate::analysis::effects::Effect;
use crate::analysis::shape::is_copyable;
use crate::choices::Topic;
use crate::context::Context;
use crate::walk::{assignment, insert_all};

/// How many statements a declaration may cross.
const WINDOW: usize = 16;

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_closed_function(module, |module, _, body| {
        let may_move_names = context.settings.tuning.group_declarations || context.is_searched();
        move_up(module, context, body) | (may_move_names && Names { context, anchors: Vec::new() }.list(module, body))
    })
}

fn move_up(module: &Module, context: &Context, block: &mut Block) -> bool {
    let mut changed = false;
    for index in 0..block.len() {
        if !matches!(block[index].kind, StmtKind::Declare(variable, _) if module[variable].is_ordinary()) {
            block[index].kind.blocks_mut().into_iter().for_each(|inner| changed |= move_up(module, context, inner));
            continue;
        }
        let partner =
            (index.saturating_sub(WINDOW)..index).rev().find(|&at| share_a_type(module, &block[at], &block[index]));
        let Some(place) = partner.map(|partner| partner + 1).filter(|&place| place < index) else { continue };
        let (own, crossed) = (context.effects.of_block(module, &block[index..=index]), &block[place..index]);
        let between = context.effects.of_block(module, crossed);
        let is_initialized = matches!(block[index].kind, StmtKind::Declare(_, Some(_)));
        // A jump may guard the initializer, and a struct or a constant may be declared on the way.
        let is_guarded = is_initialized && between.flags.intersects(Effect::LEAVES);
        if !own.conflicts_with(&between)
            && !is_guarded
            && !crossed.iter().any(|stmt| matches!(stmt.kind, StmtKind::Struct(_)) || declares_anchor(module, stmt))
        {
            block[place..=index].rotate_right(1);
            changed = true;
        }
    }
    changed
}

fn declares_anchor(module: &Module, stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Declare(variable, _) if module[variable].flags.contains(VarFlags::ANCHORED))
}

/// A declaration that later names can join.
struct Anchor {
    declaration: Stmt,
    index: usize,
    joined: Vec<VarId>,
}

struct Names<'a> {
    context: &'a Context<'a>,
    anchors: Vec<Anchor>,
}

impl Names<'_> {
    fn list(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let (outer, mut changed, mut index) = (self.anchors.len(), false, 0);
        while index < block.len() {
            let run =
                1 + block[index + 1..].iter().take_while(|next| share_a_type(module, &block[index], next)).count();
            match &mut block[index].kind {
                StmtKind::Declare(..) => changed |= self.run(module, block, index, run),
                StmtKind::Loop(looped) => changed |= self.list(module, &mut looped.body),
                kind => kind.blocks_mut().into_iter().for_each(|inner| changed |= self.list(module, inner)),
            }
            index += run;
        }
        let names = self.anchors.drain(outer..).flat_map(|anchor| {
            anchor.joined.into_iter().map(move |variable| (anchor.index, Stmt::from(StmtKind::Declare(variable, None))))
        });
        insert_all(block, names.collect());
        changed
    }

    /// Handles `count` declarations that are printed as one.
    fn run(&mut self, module: &mut Module, block: &mut Block, index: usize, count: usize) -> bool {
        let parts = block[index..index + count].iter().map(|stmt| match stmt.kind {
            StmtKind::Declare(variable, Some(value)) => {
                let declared = &module[variable];
                let is_plain = declared.is_ordinary() && !declared.flags.contains(VarFlags::CONST);
                (is_plain && declared.ty.is_basic() && is_copyable(module, declared.ty)).then_some((variable, value))
            }
            _ => None,
        });
        let parts: Option<Vec<_>> = parts.collect();
        let Some(anchor) =
            self.anchors.iter_mut().find(|anchor| share_a_type(module, &anchor.declaration, &block[index]))
        else {
            self.anchors.push(Anchor { declaration: block[index].clone(), index, joined: Vec::new() });
            return false;
        };
        let pays = |parts: &Vec<(VarId, ExprId)>| {
            let (context, (first, value)) = (self.context, parts[0]);
            let saved = context.sizes.type_len(module, module[first].ty) as i32 + 1 - 2 * count as i32;
            let saved = if context.settings.tuning.group_declarations { saved } else { saved.min(0) - 2 };
            context.chooses(module, Topic::Group, value, saved)
        };
        let Some(parts) = parts.filter(pays) else { return false };
        for (offset, (variable, value)) in parts.into_iter().enumerate() {
            anchor.joined.push(variable);
            block[index + offset] = assignment(module, variable, value);
        }
        true
    }
}

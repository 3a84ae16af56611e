//! `for(int i=0;i<2;i++)f(i);` becomes `{const int i=0;f(i);}{const int i=1;f(i);}`.
//!
//! The counter must take known values, at most `--max-unroll` of them, and the copies must stay small.
//! Each copy has the counter as a constant of the same precision, so its indices stay legal in WebGL 1.

mod exits;

use glsl_opt_ir::visit::{any_stmt, for_each_expr};
use glsl_opt_ir::{Block, FuncId, Loop, Module, Stmt, StmtKind, Value, VarFlags, VarId};

use crate::analysis::counter::Counter;
use crate::analysis::indices::is_unchecked_index;
use crate::analysis::noise::Noise;
use crate::context::Context;
use crate::cost::node_count;
use crate::edit::Copier;
use crate::hardware::CodeSizes;
use crate::peephole::require;
use crate::walk::{StatementRewriter, assignment, rewrite_statements};

/// How deep the `else` branches that stand for `break` may nest.
const MAX_NESTING: usize = 16;
/// How many instructions the copies may add. They save only the counting, and more would strain the GPU's cache.
const MAX_GROWTH: usize = 384;
/// Beyond this many turns the counting is a small share, and a driver unrolls what it finds worth it.
const FEW_TURNS: usize = 8;
/// What a body may cost for the counting to matter in any number of turns.
const TINY_BODY: usize = 4;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let has_loop =
        |&function: &FuncId| any_stmt(&module[function].body, &mut |it| matches!(it.kind, StmtKind::Loop(_)));
    // Invariance asks for the same control flow in every program.
    if module.has_exact_values || !module.defined_functions().iter().any(has_loop) {
        return false;
    }
    let (noise, sizes) = (Noise::find(module, context.settings.fast_math), CodeSizes::of(module));
    context.each_closed_function(module, |module, _, body| {
        rewrite_statements(module, body, &mut Unroll { context, noise: &noise, sizes: &sizes })
    })
}

struct Unroll<'a> {
    context: &'a Context<'a>,
    noise: &'a Noise,
    sizes: &'a CodeSizes,
}

impl StatementRewriter for Unroll<'_> {
    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut changed = false;
        for index in 0..block.len() {
            // An attribute such as `[[dont_unroll]]` speaks to the driver.
            let Stmt { kind: StmtKind::Loop(looped), attributes: None, .. } = &block[index] else { continue };
            if let Some(copies) = self.unrolled(module, &block[..index], looped) {
                block[index].kind = StmtKind::Block(copies);
                changed = true;
            }
        }
        changed
    }
}

impl Unroll<'_> {
    fn unrolled(&self, module: &mut Module, before: &[Stmt], looped: &Loop) -> Option<Block> {
        let Counter { variable, values, last, body } =
            Counter::of(module, &self.context.effects, before, looped, self.context.settings.max_unroll as usize)?;
        let breaks = exits::count_breaks(body)?;
        let is_own = looped.init.iter().any(|first| matches!(first.kind, StmtKind::Declare(own, _) if own == variable));
        require(!values.is_empty() && breaks * values.len() <= MAX_NESTING && (is_own || breaks == 0))?;
        let size = self.sizes.of_block(module, body) as usize;
        require(size * (values.len() - 1) <= MAX_GROWTH && (values.len() <= FEW_TURNS || size <= TINY_BODY))?;
        require(!self.noise.may_be_in(module, body))?;
        require(can_copy(module, body) && self.context.may_grow_by(node_count(module, body) * (values.len() - 1)))?;

        let copies: Vec<Block> = values.into_iter().map(|value| copy_for(module, body, variable, value)).collect();
        let mut all = looped.init.clone();
        all.extend(exits::in_sequence(copies));
        if !is_own {
            let last = module.add_constant(last);
            all.push(assignment(module, variable, last));
        }
        Some(all)
    }
}

fn can_copy(module: &Module, body: &[Stmt]) -> bool {
    let mut has_unchecked_index = false;
    for_each_expr(module, body, |expr, _| {
        has_unchecked_index |= is_unchecked_index(module, expr) && module.constant(module[expr].operands[1]).is_none();
    });
    !has_unchecked_index
        && !any_stmt(body, &mut |stmt| match stmt.kind {
            StmtKind::Declare(variable, _) => !module[variable].is_ordinary(),
            StmtKind::Struct(_) | StmtKind::Text(_) => true,
            _ => false,
        })
}

fn copy_for(module: &mut Module, body: &[Stmt], counter: VarId, value: Value) -> Block {
    let mut copier = Copier::new(false);
    let constant = copier.local_for(module, counter);
    module[constant].flags |= VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION;
    let mut copy = vec![StmtKind::Declare(constant, Some(module.add_constant(value))).into()];
    copy.extend(copier.block(module, body));
    copy
}

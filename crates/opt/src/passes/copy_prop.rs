//! `float b=a;o=b*b;` becomes `float b=a;o=a*a;`, which leaves the copy to `dce`.
//!
//! A use is replaced while neither the copy nor its source has changed and every operation keeps its precision.
//! The source may be any pure expression, if the cost model prefers repeating it to naming it.

use glsl_opt_ir::visit::for_each_expr;
use glsl_opt_ir::{BinaryOp, Block, ExprId, IdMap, Module, Op, Type, VarId, Variable};

use crate::analysis::effects::{Effect, Effects};
use crate::analysis::flow::{Clock, Follower, Moment};
use crate::analysis::usage::{Usage, is_plain_output};
use crate::context::Context;
use crate::cost::is_costly;
use crate::edit;
use crate::walk::{Rewriter, Site, as_variable};

/// No longer expression is worth repeating.
const MAX_NODES: usize = 6;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let clock = Clock::new(module, &context.effects);
    let mut copies = Copies {
        context,
        clock,
        usage: Usage::new(module),
        known: IdMap::for_arena(&module.variables),
        copies: Vec::with_capacity(16),
        reads_left: 0,
        transforms: IdMap::default(),
    };
    context.each_closed_function(module, |module, _, body| {
        copies.usage.count(module, body);
        copies.reads_left = 0;
        if context.for_speed() && context.settings.fast_math && !module.has_exact_values {
            copies.count_transforms(module, body);
        }
        copies.follow(module, body)
    })
}

struct Copy {
    source: ExprId,
    effects: Effects,
    made: Moment,
    /// Otherwise it pays only where a swizzle of it merges with its own.
    pays_everywhere: bool,
}

struct Copies<'a> {
    context: &'a Context<'a>,
    clock: Clock<'a>,
    usage: Usage,
    known: IdMap<Variable, Option<u32>>,
    copies: Vec<Copy>,
    /// No fewer than the reads of the known copies that are still to come.
    reads_left: u32,
    /// How often each matrix multiplies a vector, where the order of products may change.
    transforms: IdMap<Variable, u32>,
}

impl Copies<'_> {
    fn count_transforms(&mut self, module: &Module, body: &Block) {
        for_each_expr(module, body, |expr, _| {
            if let (Op::Binary(BinaryOp::Multiply), &[left, right]) = (module[expr].op, &module[expr].operands[..])
                && let Some(matrix) = as_variable(module, left).filter(|_| module[right].ty.is_vector())
            {
                self.transforms[matrix] += 1;
            }
        });
    }

    /// Whether passing each of a few vectors through both matrices is cheaper than multiplying those once.
    fn is_needless_product(&self, module: &Module, variable: VarId, source: ExprId) -> bool {
        let (node, uses) = (&module[source], self.usage[variable]);
        let is_level =
            |&it: &ExprId| module[it].ty == node.ty && module[it].precision.same_as(module[variable].precision);
        matches!(node.ty, Type::Matrix { columns, .. } if uses.reads < columns.into())
            && node.op == Op::Binary(BinaryOp::Multiply)
            && node.operands.iter().all(is_level)
            && (uses.reads, uses.writes) == (self.transforms[variable], 0)
    }

    fn propagate(&mut self, module: &mut Module, site: &Site, variable: VarId, index: u32) -> bool {
        let copy = &self.copies[index as usize];
        if !self.clock.is_dominated_by(copy.made) {
            return false;
        }
        self.reads_left = self.reads_left.saturating_sub(site.role.reads().into());
        let is_swizzled = || site.parent().is_some_and(|parent| matches!(module[parent].op, Op::Swizzle(_)));
        site.role.is_value()
            && (copy.pays_everywhere || is_swizzled())
            && self.clock.still_holds(module, variable, copy.made)
            && self.clock.is_unchanged_since(&copy.effects, copy.made)
            && edit::replace_by_copy(module, site, copy.source)
    }

    fn pays(&self, module: &Module, variable: VarId, source: ExprId, effects: &Effects) -> bool {
        if self.context.for_speed() {
            return is_free(module, source) || self.is_needless_product(module, variable, source);
        }
        let len = self.context.expr_len(module, source);
        if len == 1 || module[source].ty == Type::BOOL && module.constant(source).is_some() {
            return true;
        }
        // Anything longer pays only if the variable goes, so every use must be replaced.
        let is_stable = |&read: &VarId| match module[read].is_local() {
            true => self.usage[read].writes == 0,
            false => self.context.effects.never_changes(module, read),
        };
        let uses = self.usage[variable];
        module[variable].is_local()
            && uses.is_only_a_value()
            && uses.reads > 1
            && effects.reads.iter().all(is_stable)
            && !self.context.keeps_name(module, source, uses.reads, module[variable].ty)
    }
}

/// Whether the expression only names a value.
fn is_free(module: &Module, expr: ExprId) -> bool {
    let node = &module[expr];
    match node.op {
        Op::Constant(_) | Op::Variable(_) => true,
        Op::Swizzle(_) | Op::Field(_) => is_free(module, node.operands[0]),
        Op::Index => is_free(module, node.operands[0]) && module.constant(node.operands[1]).is_some(),
        _ => false,
    }
}

impl<'a> Follower<'a> for Copies<'a> {
    fn clock(&mut self) -> &mut Clock<'a> {
        &mut self.clock
    }

    fn is_idle(&self) -> bool {
        self.reads_left == 0
    }

    fn define(&mut self, module: &Module, variable: VarId, source: ExprId, _: bool) {
        let mut nodes = 0;
        let is_large = module.any_node(source, &mut |node| {
            nodes += 1;
            nodes > MAX_NODES || is_costly(node.op)
        });
        let is_followed = module[variable].is_ordinary() || is_plain_output(module, variable);
        if is_large || !is_followed || module[variable].ty != module[source].ty {
            return;
        }
        let effects = self.context.effects.of_expr(module, source);
        if !effects.writes.is_empty() || !Effect::READS_GLOBAL.contains(effects.flags) {
            return;
        }
        let pays_everywhere = self.pays(module, variable, source, &effects);
        let is_short_swizzle = matches!(module[source].op, Op::Swizzle(_))
            && self.context.expr_len(module, module[source].operands[0]) == 1;
        if pays_everywhere || is_short_swizzle {
            self.reads_left = self.reads_left.saturating_add(self.usage[variable].reads);
            self.known[variable] = Some(self.copies.len() as u32);
            self.copies.push(Copy { source, effects, made: self.clock.now(), pays_everywhere });
        }
    }
}

impl Rewriter for Copies<'_> {
    #[inline(always)]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let Some(variable) = as_variable(module, site.expr) else { return false };
        self.known[variable].is_some_and(|index| self.propagate(module, site, variable, index))
    }
}

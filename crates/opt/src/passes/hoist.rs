//! `for(;c;)s+=sin(a)*s;` becomes `float t=sin(a);for(;c;)s+=t*s;`.
//!
//! A pure value that no turn of a loop changes is computed before it. It may then be computed in vain, so nothing
//! moves that could fault or hang, and a texture read stays under its condition.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{Block, ExprId, Facts, FuncId, Loop, Module, Op, Role, Stmt, StmtKind, VarFlags, VarId, Variable};
use rustc_hash::FxHashSet;

use crate::analysis::counter::Counter;
use crate::analysis::effects::{Effect, Effects, access_flags, own_flags};
use crate::analysis::shape::has_text;
use crate::analysis::usage::{Usage, is_private};
use crate::context::Context;
use crate::cost::is_operation;
use crate::edit;
use crate::hardware::CodeSizes;
use crate::walk::{Rewriter, Site, StatementRewriter, Walk, initializer_role, is_nothing, nothing, rewrite_statements};

/// How many components of locals a loop may read without changing them. Each holds a register through all turns,
/// and with fewer free ones the GPU runs fewer invocations at a time.
const MAX_HELD: usize = 16;

/// Mesa unrolls a loop with up to so many turns, and with up to the second number if it reads textures.
const DRIVER_TURNS: [usize; 2] = [32, 128];
/// It allows 26 instructions for each of those turns, and hoisting seldom leaves less than a quarter of a body.
const DRIVER_SIZE: usize = 4 * 26;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let (mut usage, sizes) = (Usage::new(module), CodeSizes::of(module));
    context.each_closed_function(module, |module, function, body| {
        if !any_stmt(body, &mut |stmt| matches!(stmt.kind, StmtKind::Loop(_))) {
            return false;
        }
        usage.count(module, body);
        rewrite_statements(module, body, &mut Hoist { context, function, usage: &usage, sizes: &sizes })
    })
}

struct Hoist<'a> {
    context: &'a Context<'a>,
    function: FuncId,
    usage: &'a Usage,
    sizes: &'a CodeSizes,
}

impl Hoist<'_> {
    /// A driver that unrolls a loop shares what its turns have in common. For one that is a little too large for that,
    /// hoisting would bring it under the limit, and so multiply the code.
    fn is_left_to_driver(&self, module: &Module, looped: &Loop, effects: &Effects) -> bool {
        let most = DRIVER_TURNS[usize::from(effects.flags.contains(Effect::SAMPLES))];
        Counter::of(module, &self.context.effects, &[], looped, most).is_some_and(|counter| {
            counter.values.len() * self.sizes.of_block(module, counter.body) as usize <= most * DRIVER_SIZE
        })
    }
}

impl StatementRewriter for Hoist<'_> {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        let StmtKind::Loop(looped) = &stmt.kind else { return false };
        let changed = self.context.effects.of_block(module, std::slice::from_ref(stmt));
        if has_text(&looped.body) || self.is_left_to_driver(module, looped, &changed) {
            return false;
        }
        let held =
            changed.reads.iter().filter(|&it| module[*it].is_local() && changed.writes.binary_search(it).is_err());
        let mut invariants = Invariants {
            pass: self,
            room: MAX_HELD.saturating_sub(held.map(|&variable| module[variable].ty.components()).sum()),
            changed,
            moved: FxHashSet::default(),
            nodes: FxHashSet::default(),
            largest: Vec::new(),
            is_conditional: false,
            before,
        };
        if let StmtKind::Loop(looped) = &mut stmt.kind {
            invariants.in_loop(module, looped);
        }
        !before.is_empty()
    }
}

struct Invariants<'a> {
    pass: &'a Hoist<'a>,
    /// How many more components it may hold.
    room: usize,
    /// What the loop does.
    changed: Effects,
    /// The variables whose declarations have left it.
    moved: FxHashSet<VarId>,
    /// The nodes of the current tree that have one value in all turns.
    nodes: FxHashSet<ExprId>,
    /// Those worth a temporary that are in no other such.
    largest: Vec<ExprId>,
    is_conditional: bool,
    before: &'a mut Block,
}

impl Invariants<'_> {
    fn in_loop(&mut self, module: &mut Module, looped: &mut Loop) {
        for (part, is_dropped) in [(looped.condition, false), (looped.step, true)] {
            part.into_iter().for_each(|expr| _ = Walk::new(self).loop_header(module, expr, is_dropped));
            self.name_largest(module);
        }
        self.in_block(module, &mut looped.body);
    }

    fn in_block(&mut self, module: &mut Module, block: &mut Block) {
        for stmt in block.iter_mut() {
            match &mut stmt.kind {
                // An inner loop has been through this, and a kept conditional may declare what it uses.
                StmtKind::Loop(_) | StmtKind::Conditional(_) => {}
                &mut StmtKind::Declare(variable, Some(value)) => {
                    let role = initializer_role(module, variable);
                    Walk::new(self).root(module, value, role, false);
                    if self.nodes.contains(&value)
                        && self.keeps_its_value(module, variable)
                        && self.take_room(module, value)
                    {
                        self.largest.clear();
                        self.moved.insert(variable);
                        self.before.push(std::mem::replace(stmt, nothing().into()));
                    }
                    self.name_largest(module);
                }
                kind => {
                    for expr in kind.exprs() {
                        let is_dropped = matches!(kind, StmtKind::Expr(_));
                        Walk::new(self).root(module, expr, Role::Value, is_dropped);
                        self.name_largest(module);
                    }
                    let was_conditional = std::mem::replace(&mut self.is_conditional, true);
                    kind.blocks_mut().into_iter().for_each(|inner| self.in_block(module, inner));
                    self.is_conditional = was_conditional;
                }
            }
        }
        if !self.moved.is_empty() {
            block.retain(|stmt| !is_nothing(stmt));
        }
    }

    fn keeps_its_value(&self, module: &Module, variable: VarId) -> bool {
        let declared = &module[variable];
        is_private(declared) && declared.ty.is_basic() && self.pass.usage[variable].writes == 0
    }

    fn take_room(&mut self, module: &Module, value: ExprId) -> bool {
        self.room.checked_sub(module[value].ty.components()).map(|left| self.room = left).is_some()
    }

    fn name_largest(&mut self, module: &mut Module) {
        for expr in std::mem::take(&mut self.largest) {
            let named = self.take_room(module, expr).then(|| edit::name(module, self.pass.function, expr)).flatten();
            self.before.extend(named.map(|(temporary, value)| Stmt::from(StmtKind::Declare(temporary, Some(value)))));
        }
        self.nodes.clear();
    }

    fn is_invariant(&self, module: &Module, site: &Site) -> bool {
        let node = &module[site.expr];
        let own = match node.op {
            _ if node.ty.is_unknown() || !site.role.is_value() || node.facts.contains(Facts::OBSERVED) => false,
            Op::Variable(variable) => self.moved.contains(&variable) || self.is_unchanged(&module[variable], variable),
            Op::Index => module.constant(node.operands[1]).is_some(),
            Op::Call(_) => false,
            // The type may be declared in the loop.
            Op::Construct => node.ty.is_basic(),
            _ => {
                let runs_each_turn = !self.is_conditional && !site.is_lazy(module);
                let harmless = if runs_each_turn { Effect::SAMPLES | Effect::DERIVATIVE } else { Effect::empty() };
                harmless.contains(own_flags(module, site.expr, site.role))
                    && self.pass.context.effects.is_pure_node(module, site.expr)
            }
        };
        own && node.operands.iter().all(|operand| self.nodes.contains(operand))
    }

    fn is_unchanged(&self, declared: &Variable, variable: VarId) -> bool {
        let is_safe_from_outside = access_flags(declared).is_none_or(|(read, _)| {
            read.is_empty() || read == Effect::READS_GLOBAL && !self.changed.flags.contains(Effect::WRITES_ANY)
        });
        is_safe_from_outside
            && !declared.flags.contains(VarFlags::REDECLARED)
            && self.changed.writes.binary_search(&variable).is_err()
    }
}

impl Rewriter for Invariants<'_> {
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        if !self.is_invariant(module, site) {
            return false;
        }
        self.nodes.insert(site.expr);
        let node = &module[site.expr];
        let converts = |&operand: &ExprId| module[operand].ty.scalar_kind() != node.ty.scalar_kind();
        let computes = is_operation(node.op) || node.op == Op::Construct && node.operands.iter().any(converts);
        if computes
            && node.ty.is_basic()
            && !(site.ancestors.is_empty() && site.root_is_dropped)
            && edit::may_name(module, site)
            && edit::may_hold(module, self.pass.function, node.ty, node.precision)
        {
            while self.largest.pop_if(|earlier| holds(module, site.expr, *earlier)).is_some() {}
            self.largest.push(site.expr);
        }
        false
    }
}

fn holds(module: &Module, tree: ExprId, node: ExprId) -> bool {
    let operands = &module[tree].operands;
    operands.contains(&node) || operands.iter().any(|&operand| holds(module, operand, node))
}

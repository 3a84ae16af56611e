//! A forward walk that knows whether an earlier value can still be computed here.
//!
//! Every write is stamped with a time, so a check costs as much as the variables that the value reads. A loop stamps
//! all that it writes on entry, and a statement stamps its inner writes before any of its nodes is offered, since
//! drivers do not agree on the order within one.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{Block, ExprId, Facts, IdMap, Loop, Module, Op, Role, Stmt, StmtKind, VarId, Variable};
use smallvec::SmallVec;

use super::effects::{Effect, Effects, EffectsAnalysis, access_flags, own_flags, statement_flags};
use crate::walk::{Rewriter, Walk, initializer_role, whole_assignment};

/// A point in the walk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    time: u32,
    statement: u32,
    region: u32,
    region_depth: u32,
    loop_depth: u32,
}

pub struct Clock<'a> {
    analysis: &'a EffectsAnalysis,
    now: Moment,
    /// The statement lists that are open, outermost first.
    regions: SmallVec<[u32; 8]>,
    written: IdMap<Variable, u32>,
    anything_written: u32,
    shared_written: u32,
    memory_written: u32,
    left: u32,
    /// When code was last passed over without its writes being stamped.
    skipped: u32,
}

impl<'a> Clock<'a> {
    pub fn new(module: &Module, analysis: &'a EffectsAnalysis) -> Self {
        Self {
            analysis,
            now: Moment { time: 1, ..Moment::default() },
            regions: smallvec::smallvec![0],
            written: IdMap::for_arena(&module.variables),
            anything_written: 0,
            shared_written: 0,
            memory_written: 0,
            left: 0,
            skipped: 0,
        }
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// Whether every path to here passes `earlier`, what was declared there is still in scope, and all since is known.
    pub fn is_dominated_by(&self, earlier: Moment) -> bool {
        self.regions.get(earlier.region_depth as usize) == Some(&earlier.region) && self.skipped < earlier.time
    }

    pub fn is_in_same_loop(&self, earlier: Moment) -> bool {
        self.now.loop_depth == earlier.loop_depth
    }

    /// Whether exactly the invocations that passed `earlier` get here.
    pub fn has_same_control_flow(&self, earlier: Moment) -> bool {
        self.now.region == earlier.region && self.left < earlier.time
    }

    pub fn directly_follows(&self, earlier: Moment) -> bool {
        self.now.region == earlier.region && self.now.statement == earlier.statement + 1
    }

    /// Whether `variable` still has the value that the statement at `earlier` gave it.
    pub fn still_holds(&self, module: &Module, variable: VarId, earlier: Moment) -> bool {
        self.written[variable] <= earlier.time && (module[variable].is_local() || self.anything_written < earlier.time)
    }

    /// Whether nothing that `effects` reads was written by the store at `earlier` or since.
    pub fn is_unchanged_since(&self, effects: &Effects, earlier: Moment) -> bool {
        let is_fresh = |flags, stamp: u32| !effects.flags.intersects(flags) || stamp < earlier.time;
        is_fresh(Effect::READS_SHARED, self.anything_written)
            && is_fresh(Effect::READS_ANY, self.shared_written)
            && is_fresh(Effect::READS_MEMORY, self.memory_written)
            && effects.reads.iter().all(|&variable| self.written[variable] < earlier.time)
    }

    /// A number that changes whenever the value of `variable` may.
    pub fn version(&self, module: &Module, variable: VarId) -> u32 {
        let shared = access_flags(&module[variable]).map_or(0, |(read, _)| self.version_of(read));
        self.written[variable].max(shared)
    }

    /// The same for the state that `flags` say is read.
    pub fn version_of(&self, flags: Effect) -> u32 {
        match flags {
            _ if flags.contains(Effect::READS_ANY) => self.shared_written,
            _ if flags.contains(Effect::READS_MEMORY) => self.memory_written.max(self.anything_written),
            _ if flags.contains(Effect::READS_GLOBAL) => self.anything_written,
            _ => 0,
        }
    }

    fn note(&mut self, flags: Effect) {
        let stamps = [
            (Effect::WRITES_ANY, &mut self.anything_written),
            (Effect::WRITES_SHARED, &mut self.shared_written),
            (Effect::WRITES_MEMORY, &mut self.memory_written),
            (Effect::LEAVES, &mut self.left),
        ];
        stamps.into_iter().filter(|(cause, _)| flags.intersects(*cause)).for_each(|(_, stamp)| *stamp = self.now.time);
    }

    fn note_write(&mut self, module: &Module, variable: VarId) {
        self.written[variable] = self.now.time;
        if let Some((_, write)) = access_flags(&module[variable]).filter(|(_, write)| !write.is_empty()) {
            self.note(write);
        }
    }

    /// Stamps what happens while the operands of the statement `root` are computed, which leaves out its last steps:
    /// the call whose value it stores, and the store. Says whether nothing happens but one store to a variable.
    fn note_inner_writes(&mut self, module: &Module, root: ExprId) -> bool {
        let node = &module[root];
        let is_plain =
            |target| !module.any_node(target, &mut |part| !matches!(part.op, Op::Variable(_) | Op::Swizzle(_)));
        if matches!(node.op, Op::Assign(_)) && is_plain(node.operands[0]) {
            let value = node.operands[1];
            return self.note_inner_writes(module, value) && !matches!(module[value].op, Op::Assign(_));
        }
        if self.analysis.is_pure(module, root) {
            return true;
        }
        if matches!(node.op, Op::Assign(_) | Op::Call(_)) {
            node.operands.iter().for_each(|&operand| _ = self.walk_expr(module, operand, Role::Value));
        } else {
            let _ = self.walk_expr(module, root, Role::Value);
        }
        false
    }

    fn open_region(&mut self) -> Moment {
        let outer = self.now;
        self.now.time += 1;
        (self.now.region, self.now.region_depth) = (self.now.time, self.regions.len() as u32);
        self.regions.push(self.now.region);
        outer
    }

    fn close_region(&mut self, outer: Moment) {
        self.regions.pop();
        self.now = Moment { time: self.now.time + 1, statement: self.now.statement + 1, ..outer };
    }
}

/// Stamps every write.
impl Visitor for Clock<'_> {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        self.note(statement_flags(module, stmt));
        Next::Continue
    }

    #[inline]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        match module[expr].op {
            Op::Variable(variable) if role.writes() => self.note_write(module, variable),
            _ if role.is_value() && !module[expr].facts.contains(Facts::ACTS) => return Next::Skip,
            Op::Variable(_) | Op::Constant(_) | Op::Binary(_) | Op::Swizzle(_) | Op::Construct => {}
            Op::Call(function) => {
                let summary = self.analysis.of_function(function);
                summary.writes.iter().for_each(|&variable| self.written[variable] = self.now.time);
                self.note(summary.flags);
            }
            _ => self.note(own_flags(module, expr, role)),
        }
        Next::Continue
    }
}

/// A rewriter whose expressions are offered in the order of execution. Its statement hooks are not called.
pub trait Follower<'a>: Rewriter + Sized {
    fn clock(&mut self) -> &mut Clock<'a>;

    /// Whether it has no use for anything defined so far. Trees are then skipped, and all earlier moments forgotten.
    fn is_idle(&self) -> bool {
        false
    }

    /// Called before the trees of a statement, but not for a loop's `init`.
    fn enter_statement(&mut self, _module: &Module, _stmt: &Stmt) {}

    /// The statement at `self.clock().now()` has given the whole of `variable` a value.
    fn define(&mut self, _module: &Module, _variable: VarId, _value: ExprId, _is_declaration: bool) {}

    fn follow(&mut self, module: &mut Module, body: &Block) -> bool {
        Flow { walk: Walk::new(self) }.list(module, body)
    }
}

struct Flow<'r, F> {
    walk: Walk<'r, F>,
}

impl<'a, F: Follower<'a>> Flow<'_, F> {
    fn clock(&mut self) -> &mut Clock<'a> {
        self.walk.rewriter.clock()
    }

    fn list(&mut self, module: &mut Module, block: &Block) -> bool {
        let outer = self.clock().open_region();
        let mut changed = false;
        for stmt in block {
            self.walk.rewriter.enter_statement(module, stmt);
            changed |= self.stmt(module, stmt);
        }
        self.clock().close_region(outer);
        changed
    }

    fn stmt(&mut self, module: &mut Module, stmt: &Stmt) -> bool {
        self.clock().now.statement += 1;
        let mut changed = false;
        match &stmt.kind {
            StmtKind::Declare(variable, value) => {
                if let Some(value) = *value {
                    changed = self.tree(module, value, initializer_role(module, *variable), false);
                }
                self.clock().note_write(module, *variable);
                value.iter().for_each(|&value| self.walk.rewriter.define(module, *variable, value, true));
            }
            StmtKind::Expr(expr) => {
                changed = self.tree(module, *expr, Role::Value, true);
                if let Some((variable, value)) = whole_assignment(module, *expr) {
                    self.walk.rewriter.define(module, variable, value, false);
                }
            }
            StmtKind::Loop(looped) => changed = self.repeat(module, looped),
            kind => {
                kind.exprs().into_iter().for_each(|expr| changed |= self.tree(module, expr, Role::Value, false));
                kind.blocks().into_iter().for_each(|block| changed |= self.list(module, block));
                self.clock().note(statement_flags(module, stmt));
            }
        }
        self.clock().now.time += 1;
        changed
    }

    fn tree(&mut self, module: &mut Module, root: ExprId, role: Role, is_dropped: bool) -> bool {
        let is_idle = self.walk.rewriter.is_idle();
        if is_idle {
            self.clock().skipped = self.clock().now.time;
        }
        let only_stores = is_idle || self.clock().note_inner_writes(module, root);
        let changed = !is_idle && self.walk.root(module, root, role, is_dropped);
        let clock = self.clock();
        clock.now.time += 1;
        match module[root].op {
            Op::Assign(_) if only_stores && !changed => {
                _ = clock.walk_expr(module, module[root].operands[0], Role::Write)
            }
            Op::Assign(_) | Op::Call(_) if !only_stores || changed => _ = clock.walk_expr(module, root, Role::Value),
            _ => {}
        }
        changed
    }

    fn repeat(&mut self, module: &mut Module, looped: &Loop) -> bool {
        let outer = self.clock().open_region();
        self.walk.in_loop_init = true;
        let mut changed = looped.init.iter().fold(false, |changed, stmt| changed | self.stmt(module, stmt));
        self.walk.in_loop_init = false;
        let clock = self.clock();
        let before_header = clock.open_region();
        clock.now.loop_depth += 1;
        let _ = clock.walk_block(module, &looped.body);
        looped.condition.iter().chain(&looped.step).for_each(|&expr| _ = clock.walk_expr(module, expr, Role::Value));
        clock.now.time += 1;
        // Whatever the loop changes is stamped by now, so the header can go first.
        looped.condition.iter().for_each(|&expr| changed |= self.walk.loop_header(module, expr, false));
        looped.step.iter().for_each(|&expr| changed |= self.walk.loop_header(module, expr, true));
        changed |= self.list(module, &looped.body);
        self.clock().close_region(before_header);
        self.clock().close_region(outer);
        changed
    }
}

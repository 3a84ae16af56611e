//! Dead code inside a function, found in one walk from its end.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    Block, ExprId, IdMap, Loop, Module, Op, Role, Stmt, StmtKind, Storage, Struct, VarFlags, VarId, Variable,
};

use super::items::Reached;
use crate::analysis::effects::{Effect, own_flags};
use crate::analysis::liveness::{Branch, Lanes, Liveness, Part, all_lanes, part};
use crate::analysis::shape::{has_return, has_text};
use crate::analysis::usage::is_private;
use crate::context::Context;
use crate::walk::is_lazy_operand;

pub struct Stores<'a> {
    context: &'a Context<'a>,
    liveness: Liveness,
    /// Whether a statement that stays mentions it.
    mentioned: IdMap<Variable, bool>,
    used_structs: IdMap<Struct, bool>,
    changed: bool,
}

impl<'a> Stores<'a> {
    pub fn new(module: &Module, context: &'a Context<'a>, reached: Reached) -> Self {
        let liveness = Liveness::new(module, reached.read);
        let mentioned = IdMap::for_arena(&module.variables);
        Self { context, liveness, mentioned, used_structs: reached.structs, changed: false }
    }

    pub fn function(&mut self, module: &Module, body: &mut Block) -> bool {
        self.liveness.jump();
        self.list(module, body);
        std::mem::take(&mut self.changed)
    }

    fn list(&mut self, module: &Module, block: &mut Block) {
        if block.is_empty() {
            return;
        }
        let mut kept = Vec::with_capacity(block.len());
        while let Some(mut stmt) = block.pop() {
            // What remains of a statement goes back on `block`, and is looked at next.
            if self.stays(module, &mut stmt, block) {
                kept.push(stmt);
            } else {
                self.changed = true;
            }
        }
        kept.reverse();
        *block = kept;
    }

    fn stays(&mut self, module: &Module, stmt: &mut Stmt, earlier: &mut Block) -> bool {
        match &mut stmt.kind {
            StmtKind::Expr(expr) => return self.expression_stays(module, *expr, earlier),
            StmtKind::Declare(variable, value) => return self.declaration_stays(module, *variable, value, earlier),
            StmtKind::Struct(id) => return self.used_structs[*id],
            StmtKind::Loop(looped) => return self.loop_stays(module, looped),
            StmtKind::Block(inner) => self.list(module, inner),
            StmtKind::If { then, otherwise, .. } => {
                let [first, second] = [otherwise, then].map(|branch| self.branch(module, branch));
                self.liveness.merge(module, first, Some(second));
            }
            StmtKind::Switch { .. } | StmtKind::Conditional(_) => {
                for arm in stmt.kind.blocks_mut().into_iter().rev() {
                    let branch = self.branch(module, arm);
                    self.liveness.merge(module, branch, None);
                }
            }
            StmtKind::Return(_) | StmtKind::Terminate(_) => self.liveness.escape(),
            StmtKind::Break | StmtKind::Continue | StmtKind::Text(_) => self.liveness.jump(),
        }
        let (blocks, exprs) = (stmt.kind.blocks(), stmt.kind.exprs());
        let is_switch = matches!(stmt.kind, StmtKind::Switch { .. });
        let is_idle = |block: &&Block| block.iter().all(|stmt| is_switch && matches!(stmt.kind, StmtKind::Break));
        if (is_switch || !blocks.is_empty()) && blocks.iter().all(is_idle) {
            earlier.extend(exprs.into_iter().map(|expr| Stmt::from(StmtKind::Expr(expr))));
            return false;
        }
        if let StmtKind::Switch { cases, .. } = &stmt.kind {
            cases.iter().filter_map(|case| case.label).for_each(|label| self.read(module, label));
        }
        exprs.into_iter().for_each(|expr| self.read(module, expr));
        true
    }

    fn branch(&mut self, module: &Module, block: &mut Block) -> Branch {
        let begin = self.liveness.begin_branch();
        self.list(module, block);
        self.liveness.end_branch(module, begin)
    }

    fn expression_stays(&mut self, module: &Module, expr: ExprId, earlier: &mut Block) -> bool {
        let node = &module[expr];
        let stored = stored_part(module, expr);
        let is_dead = match stored {
            Some(stored) => {
                let changes_nothing = || {
                    node.op == Op::Assign(None)
                        && module[stored.variable].is_ordinary()
                        && module.same_value(node.operands[0], node.operands[1])
                        && self.is_pure(module, node.operands[1])
                };
                self.liveness.live(module, stored.variable) & stored.lanes == 0 || changes_nothing()
            }
            // An unknown name that stands alone is there for what it expands to.
            None if node.ty.is_unknown() && node.op != Op::Comma => false,
            None if is_lazy_operand(node.op, 1) => node.operands[1..].iter().all(|&lazy| self.is_pure(module, lazy)),
            None => self.context.effects.is_pure_node(module, expr),
        };
        if is_dead {
            let operands = node.operands.iter().filter(|&&operand| {
                !self.is_pure(module, operand) || node.op == Op::Comma && module[operand].ty.is_unknown()
            });
            earlier.extend(operands.map(|&operand| Stmt::from(StmtKind::Expr(operand))));
            return false;
        }
        if let Some(Part { variable, lanes, is_exact: true }) = stored {
            self.liveness.overwrite(module, variable, lanes);
        }
        self.read(module, expr);
        true
    }

    fn declaration_stays(
        &mut self,
        module: &Module,
        variable: VarId,
        value: &mut Option<ExprId>,
        earlier: &mut Block,
    ) -> bool {
        let declared = &module[variable];
        let pins = VarFlags::EXPOSED | VarFlags::KEPT | VarFlags::ANCHORED;
        let stays = self.mentioned[variable] || declared.flags.intersects(pins);
        let is_dead = !declared.flags.contains(VarFlags::CONST)
            && !module[variable].ty.is_unknown()
            && self.liveness.live(module, variable) & all_lanes(declared.ty) == 0;
        match *value {
            Some(expr) if !stays || is_dead && declared.ty.is_basic() || is_dead && self.is_pure(module, expr) => {
                if !self.is_pure(module, expr) {
                    earlier.push(StmtKind::Expr(expr).into());
                }
                *value = None;
                self.changed = true;
            }
            Some(expr) => self.read(module, expr),
            None => {}
        }
        stays
    }

    fn loop_stays(&mut self, module: &Module, looped: &mut Loop) -> bool {
        if self.is_idle(module, looped) {
            return false;
        }
        let header = [looped.condition, looped.step].into_iter().flatten();
        let mut carried = Carried { stores: self, declared: Vec::new(), updated: None, updates: Vec::new() };
        header.for_each(|expr| carried.stores.read(module, expr));
        let _ = carried.walk_block(module, &looped.body);
        carried.finish(module);
        let body = self.branch(module, &mut looped.body);
        self.liveness.merge(module, body, None);
        // The header has room for declarations of one type or for one expression, so it is pruned whole or not at all.
        let is_unused = |stmt: &Stmt| match stmt.kind {
            StmtKind::Declare(variable, value) => {
                module[variable].is_ordinary()
                    && !self.mentioned[variable]
                    && value.is_none_or(|value| self.is_pure(module, value))
            }
            _ => false,
        };
        if !looped.init.is_empty() && looped.init.iter().all(is_unused) {
            looped.init.clear();
            self.changed = true;
        }
        looped.init.iter().flat_map(|stmt| stmt.kind.exprs()).for_each(|expr| self.read(module, expr));
        true
    }

    /// Whether the loop only changes variables that are dead after it. One without a condition may be meant to hang.
    fn is_idle(&self, module: &Module, looped: &Loop) -> bool {
        let is_dead = |&variable: &VarId| is_private(&module[variable]) && self.liveness.live(module, variable) == 0;
        let effects = &self.context.effects;
        let header = [looped.condition, looped.step].into_iter().flatten().map(|expr| effects.of_expr(module, expr));
        let lists = [&looped.init, &looped.body].into_iter().map(|block| effects.of_block(module, block));
        let visible = Effect::WRITES_SHARED | Effect::TERMINATES | Effect::READS_MEMORY | Effect::OBSERVED;
        looped.condition.is_some_and(|condition| module.constant(condition).is_none())
            && header.chain(lists).all(|each| !each.flags.intersects(visible) && each.writes.iter().all(is_dead))
            && !has_return(&looped.body)
            && !has_text(&looped.body)
    }

    fn is_pure(&self, module: &Module, expr: ExprId) -> bool {
        self.context.effects.is_pure(module, expr)
    }

    fn read(&mut self, module: &Module, expr: ExprId) {
        self.for_each_use(module, expr, Role::Value, &mut |stores, variable, lanes| {
            stores.mentioned[variable] = true;
            stores.liveness.read(module, variable, lanes);
        });
    }

    /// Calls `visit` with each variable in the tree and the components read there, and notes what calls read.
    fn for_each_use(
        &mut self,
        module: &Module,
        expr: ExprId,
        role: Role,
        visit: &mut impl FnMut(&mut Self, VarId, Lanes),
    ) {
        let node = &module[expr];
        let flags = match node.op {
            Op::Constant(_) => return,
            Op::Variable(_) | Op::Swizzle(_) => match part(module, expr) {
                Some(Part { variable, lanes, is_exact: true }) => {
                    visit(self, variable, if role.reads() { lanes } else { 0 });
                    let declared = &module[variable];
                    if declared.storage == Storage::Host || declared.flags.contains(VarFlags::EXPOSED) {
                        self.liveness.escape();
                    }
                    return;
                }
                _ => Effect::empty(),
            },
            Op::Call(function) => {
                let summary = self.context.effects.of_function(function);
                summary.reads.iter().for_each(|&global| self.liveness.read(module, global, Lanes::MAX));
                summary.flags
            }
            _ => own_flags(module, expr, role),
        };
        if flags.intersects(Effect::READS_ANY | Effect::TERMINATES) {
            self.liveness.escape();
        }
        let roles = module.operand_roles(expr, role);
        for (index, &operand) in node.operands.iter().enumerate() {
            self.for_each_use(module, operand, roles.at(module, index), visit);
        }
    }
}

fn stored_part(module: &Module, expr: ExprId) -> Option<Part> {
    let node = &module[expr];
    matches!(node.op, Op::Assign(_) | Op::Step(_)).then(|| part(module, node.operands[0])).flatten()
}

/// Marks what a loop's body reads as live at its end.
struct Carried<'s, 'a> {
    stores: &'s mut Stores<'a>,
    declared: Vec<VarId>,
    /// The reads that only feed the variable itself. They count if anything else reads it.
    updates: Vec<(VarId, Lanes, bool)>,
    updated: Option<VarId>,
}

impl Carried<'_, '_> {
    fn finish(mut self, module: &Module) {
        self.declared.sort_unstable();
        self.updates.retain(|(variable, ..)| self.declared.binary_search(variable).is_err());
        let in_turn = [false, true].map(|wanted| self.updates.iter().filter(move |update| update.2 == wanted));
        let liveness = &mut self.stores.liveness;
        for &(variable, lanes, is_update) in in_turn.into_iter().flatten() {
            if !is_update || liveness.is_read_later(variable) {
                liveness.read(module, variable, lanes);
            }
        }
    }
}

impl Visitor for Carried<'_, '_> {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        match stmt.kind {
            StmtKind::Declare(variable, _) => self.declared.push(variable),
            // What the loop does before it leaves is live, as if it left at once.
            StmtKind::Return(_) | StmtKind::Terminate(_) | StmtKind::Text(_) => self.stores.liveness.escape(),
            _ => {}
        }
        self.updated = None;
        if let StmtKind::Expr(expr) = stmt.kind
            && let Some(stored) = stored_part(module, expr)
            && is_private(&module[stored.variable])
            && module[expr].operands.iter().all(|&operand| self.stores.is_pure(module, operand))
        {
            self.updated = Some(stored.variable);
        }
        Next::Continue
    }

    fn leave_stmt(&mut self, _: &Module, _: &Stmt) {
        self.updated = None;
    }

    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        let (updates, updated) = (&mut self.updates, self.updated);
        self.stores.for_each_use(module, expr, role, &mut |_, variable, lanes| {
            updates.push((variable, lanes, updated == Some(variable)));
        });
        Next::Skip
    }
}

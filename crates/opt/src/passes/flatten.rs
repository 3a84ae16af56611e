//! `o=a+f(b);` becomes `float t=f(b);o=a+t;`.
//!
//! Selected calls move into temporaries before their statement. An earlier operand that they could disturb
//! moves first, and a lazy operator around them becomes an `if`. Run alone, the pass selects calls of user functions.

use glsl_opt_ir::{
    BinaryOp, Block, ExprId, Facts, Feature, FuncId, Loop, Module, Op, Role, Stmt, StmtKind, Type, UnaryOp, VarFlags,
    VarId,
};
use smallvec::SmallVec;

use crate::analysis::effects::{Effect, Effects};
use crate::analysis::indices::is_restricted_index;
use crate::analysis::shape::is_closed_scope;
use crate::context::Context;
use crate::edit;
use crate::walk::{StatementRewriter, assignment, is_lazy_operand, nothing, rewrite_statements};

/// Each operand that moves is compared with all before it.
const MAX_OPERANDS: usize = 64;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let selects = |module: &Module, expr: ExprId| matches!(module[expr].op, Op::Call(_));
    context.each_function(module, |module, function, body| {
        Flattener { context, function, reach: Reach::Anywhere, selects: &selects }.flatten(module, body)
    })
}

/// What hoisting may cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Only the selected node moves.
    Direct,
    /// Lazy operators and loop conditions may become branches.
    Branches,
    /// Earlier operands may get temporaries too. Mesa 22.3 gets their order wrong when it matters.
    Anywhere,
}

pub struct Flattener<'a> {
    pub context: &'a Context<'a>,
    pub function: FuncId,
    pub reach: Reach,
    pub selects: &'a dyn Fn(&Module, ExprId) -> bool,
}

/// The way from a root down to a node: each ancestor, and the index of the operand to follow.
type Path = SmallVec<[(ExprId, usize); 8]>;

impl Flattener<'_> {
    /// Afterwards, each selected node that could move is a whole initializer, statement or returned value.
    pub fn flatten(&mut self, module: &mut Module, body: &mut Block) -> bool {
        is_closed_scope(module, self.function) && rewrite_statements(module, body, self)
    }

    /// Hoists from below `root`, and `root` itself if `with_root`.
    fn tree(&mut self, module: &mut Module, root: ExprId, with_root: bool, before: &mut Block) -> bool {
        self.visit(module, root, &mut Path::new(), with_root, before)
    }

    fn visit(
        &mut self,
        module: &mut Module,
        expr: ExprId,
        path: &mut Path,
        may_move: bool,
        before: &mut Block,
    ) -> bool {
        let (mut changed, mut holds_lazily) = (false, false);
        for index in 0..module[expr].operands.len().min(MAX_OPERANDS) {
            let operand = module[expr].operands[index];
            if !module[operand].facts.contains(Facts::CALLS) {
                continue;
            }
            if is_lazy_operand(module[expr].op, index) || (module[expr].op, index) == (Op::Comma, 1) {
                holds_lazily |= self.reach >= Reach::Branches && self.holds_selection(module, operand);
            } else if !matches!(module.role(expr, index), Role::Unknown | Role::Constant)
                && !is_restricted_index(module, expr, index)
            {
                path.push((expr, index));
                changed |= self.visit(module, operand, path, true, before);
                path.pop();
            }
        }
        if holds_lazily || may_move && (self.selects)(module, expr) {
            changed |= self.hoist(module, expr, path, holds_lazily, before);
        }
        changed
    }

    fn holds_selection(&self, module: &Module, expr: ExprId) -> bool {
        (self.selects)(module, expr)
            || module[expr].operands.iter().any(|&operand| self.holds_selection(module, operand))
    }

    fn hoist(&mut self, module: &mut Module, expr: ExprId, path: &Path, branches: bool, before: &mut Block) -> bool {
        let mut effects = self.context.effects.of_expr(module, expr);
        let mut movers = vec![expr];
        for &(parent, own) in path.iter().rev() {
            for index in (0..own).rev() {
                let (operand, role) = (module[parent].operands[index], module.role(parent, index));
                if self.make_way(module, operand, Role::Value.of_operand(role), &mut effects, &mut movers).is_none() {
                    return false;
                }
            }
        }
        let may_hold =
            |&mover: &ExprId| edit::may_hold(module, self.function, module[mover].ty, module[mover].precision);
        if !movers.iter().all(may_hold) || effects.flags.contains(Effect::MARKS_CONSUMER) {
            return false;
        }
        for mover in movers.into_iter().rev() {
            let Some((temporary, value)) = edit::name(module, self.function, mover) else { continue };
            if branches && mover == expr {
                let mut expanded = expand(module, temporary, value);
                rewrite_statements(module, &mut expanded, self);
                before.append(&mut expanded);
            } else {
                before.push(StmtKind::Declare(temporary, Some(value)).into());
            }
        }
        true
    }

    /// Adds to `movers` what must move out of `operand` so that code with `effects` can run before it.
    fn make_way(
        &self,
        module: &Module,
        operand: ExprId,
        role: Role,
        effects: &mut Effects,
        movers: &mut Vec<ExprId>,
    ) -> Option<()> {
        let node = &module[operand];
        if role == Role::Write {
            // The store comes last, but the place is chosen now.
            if node.op == Op::Index {
                let count = movers.len();
                self.make_way(module, node.operands[1], Role::Value, effects, movers)?;
                (movers.len() == count || !is_restricted_index(module, operand, 1)).then_some(())?;
            }
            let base = node.operands.first().map(|&base| (base, role.of_operand(module.role(operand, 0))));
            return base.map_or(Some(()), |(base, role)| self.make_way(module, base, role, effects, movers));
        }
        let own = self.context.effects.of_expr(module, operand);
        if own.conflicts_with(effects) {
            (role == Role::Value && self.reach == Reach::Anywhere).then_some(())?;
            effects.add(&own);
            movers.push(operand);
        }
        Some(())
    }

    /// `for(;c;)body` becomes `for(;;){hoisted;if(!c)break;body}`.
    fn loop_condition(&mut self, module: &mut Module, looped: &mut Loop) -> bool {
        let mut start = Block::new();
        let Some(condition) = looped.condition.filter(|&condition| self.tree(module, condition, true, &mut start))
        else {
            return false;
        };
        let condition = module.add_unary(UnaryOp::Not, condition);
        start.push(StmtKind::If { condition, then: vec![StmtKind::Break.into()], otherwise: Block::new() }.into());
        looped.condition = None;
        looped.body.splice(..0, start);
        true
    }
}

/// The statements that compute a lazy or comma operator into `result`.
fn expand(module: &mut Module, result: VarId, expr: ExprId) -> Block {
    let operands = module[expr].operands.clone();
    let (first, second) = (operands[0], operands[1]);
    let (declared, condition, otherwise) = match module[expr].op {
        Op::Comma => return vec![StmtKind::Expr(first).into(), StmtKind::Declare(result, Some(second)).into()],
        Op::Select => (None, first, vec![assignment(module, result, operands[2])]),
        Op::Binary(BinaryOp::And) => (Some(first), module.add_use(result), Block::new()),
        _ => {
            let so_far = module.add_use(result);
            (Some(first), module.add_unary(UnaryOp::Not, so_far), Block::new())
        }
    };
    let then = vec![assignment(module, result, second)];
    vec![StmtKind::Declare(result, declared).into(), StmtKind::If { condition, then, otherwise }.into()]
}

impl StatementRewriter for Flattener<'_> {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        match &mut stmt.kind {
            StmtKind::Declare(variable, _) if module[*variable].flags.contains(VarFlags::CONSTANT_EXPRESSION) => false,
            StmtKind::Declare(_, Some(value)) => self.tree(module, *value, false, before),
            StmtKind::Expr(expr) if module[*expr].op == Op::Comma && self.holds_selection(module, *expr) => {
                let mut parts: Block = module[*expr].operands.iter().map(|&part| StmtKind::Expr(part).into()).collect();
                rewrite_statements(module, &mut parts, self);
                before.append(&mut parts);
                stmt.kind = nothing();
                true
            }
            StmtKind::Expr(expr) => self.tree(module, *expr, false, before),
            StmtKind::Return(Some(value)) => self.tree(module, *value, self.reach == Reach::Anywhere, before),
            StmtKind::If { condition: expr, .. } | StmtKind::Switch { selector: expr, .. } => {
                self.tree(module, *expr, true, before)
            }
            StmtKind::Loop(looped) => {
                let mut changed = false;
                if let [Stmt { kind: StmtKind::Declare(_, Some(value)) | StmtKind::Expr(value), .. }, ..] =
                    looped.init[..]
                {
                    changed = self.tree(module, value, module[value].ty != Type::Void, before);
                }
                let may_branch = self.reach >= Reach::Branches && module.target.allows(Feature::GeneralLoops);
                changed | (may_branch && !looped.tests_last && self.loop_condition(module, looped))
            }
            _ => false,
        }
    }
}

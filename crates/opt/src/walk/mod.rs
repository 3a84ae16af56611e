//! The rewriting visitor: it replaces expressions, and edits or inserts statements.

mod site;
mod statements;
mod tree;

use glsl_opt_ir::{Block, ExprId, Facts, Feature, FuncId, Module, Op, Role, Stmt, StmtKind};
pub use site::{Site, is_lazy_operand};
pub use statements::{StatementRewriter, rewrite_statements};
pub use tree::*;

/// The bits with which rewriters remember what they have seen. A change clears those of a node and all above it.
#[derive(Clone, Copy)]
pub enum Mark {
    AlgebraicNode = 1,
    VectorsNode = 1 << 1,
    CompactNode = 1 << 2,
    RegroupNode = 1 << 3,
    AlgebraicTree = 1 << 4,
    VectorsTree = 1 << 5,
    FoldedTree = 1 << 6,
}

/// Hooks, called children first and in source order. Each says whether it changed anything.
///
/// The arguments of unknown calls are never offered. Nor are the comparison and the step of a loop where the
/// target fixes their form. Precisions and facts are refreshed above every change.
pub trait Rewriter {
    /// A rewriter that has no use for operands that are constants or variables saves time by saying so.
    const SKIPS_LEAVES: bool = false;

    /// The same for one that wants only the trees which have these facts.
    const WANTS: Facts = Facts::empty();

    /// A mark for the trees in which it found nothing, and which it need not see until they change. That suits a
    /// rewriter that reads nothing outside the tree but what its calls do.
    fn settled_mark(&self) -> Option<Mark> {
        None
    }

    fn enter_function(&mut self, _module: &Module, _function: FuncId, _body: &Block) {}

    /// Change the node with [`replace`](crate::edit::replace): its handle stays in its parent.
    fn leave_expr(&mut self, _module: &mut Module, _site: &Site) -> bool {
        false
    }

    /// As for a [`StatementRewriter`].
    fn leave_stmt(&mut self, _module: &mut Module, _stmt: &mut Stmt, _before: &mut Block) -> bool {
        false
    }
}

pub fn rewrite_initializers(module: &mut Module, rewriter: &mut impl Rewriter) -> bool {
    let initializers = global_initializers(module);
    let rewrite = |changed, (_, value)| changed | Walk::new(rewriter).root(module, value, Role::Constant, false);
    initializers.into_iter().fold(false, rewrite)
}

pub fn rewrite_body(module: &mut Module, function: FuncId, body: &mut Block, rewriter: &mut impl Rewriter) -> bool {
    rewriter.enter_function(module, function, body);
    rewrite_block(module, body, rewriter)
}

pub fn rewrite_block(module: &mut Module, block: &mut Block, rewriter: &mut impl Rewriter) -> bool {
    Walk::new(rewriter).block(module, block)
}

/// A rewriter made of an expression hook alone.
pub struct EachSite<F>(pub F);

impl<F: FnMut(&mut Module, &Site) -> bool> Rewriter for EachSite<F> {
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        self.0(module, site)
    }
}

/// The same for a hook on calls of user functions.
pub struct EachCallSite<F>(pub F);

impl<F: FnMut(&mut Module, &Site) -> bool> Rewriter for EachCallSite<F> {
    const SKIPS_LEAVES: bool = true;
    const WANTS: Facts = Facts::CALLS;

    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        self.0(module, site)
    }
}

/// The traversal. A pass that follows control flow by itself can use it for single trees.
pub struct Walk<'r, R> {
    pub rewriter: &'r mut R,
    ancestors: Vec<ExprId>,
    root_is_dropped: bool,
    /// Set while a loop's `init` is walked.
    pub in_loop_init: bool,
}

impl<'r, R: Rewriter> Walk<'r, R> {
    pub fn new(rewriter: &'r mut R) -> Self {
        Self { rewriter, ancestors: Vec::with_capacity(32), root_is_dropped: false, in_loop_init: false }
    }

    fn block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut changed = false;
        let mut insertions = Vec::new();
        let mut before = Vec::new();
        for (index, stmt) in block.iter_mut().enumerate() {
            changed |= self.children(module, stmt);
            changed |= self.rewriter.leave_stmt(module, stmt, &mut before);
            if !before.is_empty() {
                insertions.extend(before.drain(..).map(|inserted| (index, inserted)));
            }
        }
        if changed {
            insert_all(block, insertions);
        }
        changed
    }

    fn children(&mut self, module: &mut Module, stmt: &mut Stmt) -> bool {
        let mut changed = false;
        match &mut stmt.kind {
            StmtKind::Expr(expr) => changed = self.root(module, *expr, Role::Value, true),
            StmtKind::Declare(variable, Some(value)) => {
                changed = self.root(module, *value, initializer_role(module, *variable), false);
            }
            StmtKind::Return(Some(value)) => changed = self.root(module, *value, Role::Value, false),
            StmtKind::Block(block) => changed = self.block(module, block),
            StmtKind::If { condition, then, otherwise } => {
                changed = self.root(module, *condition, Role::Value, false)
                    | self.block(module, then)
                    | self.block(module, otherwise);
            }
            StmtKind::Loop(looped) => {
                self.in_loop_init = true;
                looped.init.iter_mut().for_each(|stmt| changed |= self.children(module, stmt));
                self.in_loop_init = false;
                looped.condition.into_iter().for_each(|expr| changed |= self.loop_header(module, expr, false));
                looped.step.into_iter().for_each(|expr| changed |= self.loop_header(module, expr, true));
                changed |= self.block(module, &mut looped.body);
            }
            StmtKind::Switch { selector, cases } => {
                changed = self.root(module, *selector, Role::Value, false);
                for case in cases {
                    case.label.into_iter().for_each(|label| changed |= self.root(module, label, Role::Constant, false));
                    changed |= self.block(module, &mut case.body);
                }
            }
            StmtKind::Conditional(arms) => arms.iter_mut().for_each(|arm| changed |= self.block(module, &mut arm.body)),
            _ => {}
        }
        changed
    }

    pub fn loop_header(&mut self, module: &mut Module, expr: ExprId, is_dropped: bool) -> bool {
        if module.target.allows(Feature::GeneralLoops) {
            return self.root(module, expr, Role::Value, is_dropped);
        }
        self.root_is_dropped = is_dropped;
        // Any other root is outside the fixed form anyway, and may be a mention that a pass has to reach.
        let is_fixed = match module[expr].op {
            Op::Binary(op) => op.is_comparison(),
            op => matches!(op, Op::Step(_) | Op::Assign(_)),
        };
        if is_fixed { self.operands(module, expr, Role::Constant) } else { self.expr(module, expr, Role::Constant) }
    }

    pub fn root(&mut self, module: &mut Module, expr: ExprId, role: Role, is_dropped: bool) -> bool {
        self.root_is_dropped = is_dropped;
        let is_fixed = self.in_loop_init && !module.target.allows(Feature::GeneralLoops);
        let role = if is_fixed { Role::Constant } else { role };
        let may_settle = role == Role::Value && !module[expr].facts.contains(Facts::CALLS);
        let Some(mark) = self.rewriter.settled_mark().filter(|_| may_settle) else {
            return self.expr(module, expr, role);
        };
        let changed = !module.has_mark(expr, mark as u8) && self.expr(module, expr, role);
        module.set_mark(expr, mark as u8, !changed);
        changed
    }

    fn expr(&mut self, module: &mut Module, expr: ExprId, role: Role) -> bool {
        module[expr].facts.contains(R::WANTS) && self.operands(module, expr, role) | self.offer(module, expr, role)
    }

    #[inline(always)]
    fn offer(&mut self, module: &mut Module, expr: ExprId, role: Role) -> bool {
        let site = Site { expr, role, ancestors: &self.ancestors, root_is_dropped: self.root_is_dropped };
        self.rewriter.leave_expr(module, &site)
    }

    #[inline(always)]
    fn operands(&mut self, module: &mut Module, expr: ExprId, role: Role) -> bool {
        let count = module[expr].operands.len();
        if count == 0 || matches!(module[expr].op, Op::UnknownCall(_) | Op::List) {
            return false;
        }
        let mut changed = false;
        let roles = module.operand_roles(expr, role);
        self.ancestors.push(expr);
        for index in 0..count {
            let operand = module[expr].operands[index];
            // Half of all nodes are leaves, and this way they cost no call.
            if !module[operand].op.is_leaf() {
                changed |= self.expr(module, operand, roles.at(module, index));
            } else if !R::SKIPS_LEAVES {
                changed |= self.offer(module, operand, roles.at(module, index));
            }
        }
        self.ancestors.pop();
        if changed {
            module.refresh(expr);
        }
        changed
    }
}

/// Recomputes the precisions above `site` at once, for a rewriter whose next decision depends on them.
pub fn refresh_ancestors(module: &mut Module, site: &Site) {
    site.ancestors.iter().rev().for_each(|&ancestor| module.refresh(ancestor));
}

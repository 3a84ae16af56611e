//! The rewriting visitor: it replaces expressions, and edits or inserts statements.

use glsl_opt_ir::{Block, ExprId, Feature, FuncId, Item, Module, Op, Role, Stmt, StmtKind, VarFlags, VarId};

use crate::context::Context;

/// An expression and where it stands.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub expr: ExprId,
    /// `Constant` in all that must stay a constant expression, and in a loop header whose form the target fixes.
    pub role: Role,
    /// From the root of the tree down to the parent.
    pub ancestors: &'a [ExprId],
    /// Whether the root's value is dropped, as in an expression statement.
    pub root_is_dropped: bool,
}

impl Site<'_> {
    pub fn parent(&self) -> Option<ExprId> {
        self.ancestors.last().copied()
    }

    /// Each ancestor from the parent upwards, with the index of the operand that leads here.
    pub fn path<'s>(&'s self, module: &'s Module) -> impl Iterator<Item = (ExprId, usize)> + 's {
        self.ancestors.iter().rev().scan(self.expr, |child, &parent| {
            let index = module[parent].operands.iter().position(|operand| operand == child)?;
            *child = parent;
            Some((parent, index))
        })
    }

    /// Whether an index or what it selects from holds the node. This costs less than the [`path`](Self::path).
    pub fn is_below_index(&self, module: &Module) -> bool {
        self.ancestors.iter().any(|&ancestor| matches!(module[ancestor].op, Op::Index))
    }

    /// Whether the tree can be evaluated without evaluating this node.
    pub fn is_lazy(&self, module: &Module) -> bool {
        self.ancestors.iter().any(|&ancestor| is_lazy_operand(module[ancestor].op, 1))
            && self.path(module).any(|(parent, index)| is_lazy_operand(module[parent].op, index))
    }
}

pub fn is_lazy_operand(parent: Op, index: usize) -> bool {
    use glsl_opt_ir::BinaryOp::{And, Or};
    index > 0 && matches!(parent, Op::Select | Op::Binary(And | Or))
}

/// Hooks, called children first and in source order. Each says whether it changed anything.
///
/// The arguments of unknown calls are never offered. Nor are the roots of a loop's condition and step where the
/// target fixes their form. Precisions are refreshed above every change.
pub trait Rewriter {
    /// A rewriter without [`leave_expr`](Self::leave_expr) saves the walk of the expressions by saying so.
    const ONLY_STATEMENTS: bool = false;

    /// The same for one that has no use for operands that are constants or variables.
    const SKIPS_LEAVES: bool = false;

    fn enter_function(&mut self, _module: &Module, _function: FuncId, _body: &Block) {}

    /// Change the node with [`Module::replace`]: its handle stays in its parent.
    fn leave_expr(&mut self, _module: &mut Module, _site: &Site) -> bool {
        false
    }

    /// Statements pushed to `before` are inserted before this one, and are not visited.
    /// Set the statement to an empty block to remove it. A loop's `init` is not offered.
    fn leave_stmt(&mut self, _module: &mut Module, _stmt: &mut Stmt, _before: &mut Block) -> bool {
        false
    }

    fn leave_block(&mut self, _module: &mut Module, _block: &mut Block) -> bool {
        false
    }
}

/// Runs `rewriter` over the global initializers and the functions that changed since its last run.
pub fn rewrite_changed(module: &mut Module, context: &Context, rewriter: &mut impl Rewriter) -> bool {
    rewrite_initializers(module, rewriter)
        | context.each_changed_function(module, |module, function, body| rewrite_body(module, function, body, rewriter))
}

/// Runs `rewriter` over the global initializers and every function.
pub fn rewrite_all(module: &mut Module, context: &Context, rewriter: &mut impl Rewriter) -> bool {
    rewrite_initializers(module, rewriter)
        | context.each_function(module, |module, function, body| rewrite_body(module, function, body, rewriter))
}

fn rewrite_initializers(module: &mut Module, rewriter: &mut impl Rewriter) -> bool {
    let initializers = global_initializers(module);
    let rewrite = |changed, (_, value)| changed | Walk::new(rewriter).root(module, value, Role::Constant, false);
    initializers.into_iter().fold(false, rewrite)
}

pub fn global_initializers(module: &Module) -> Vec<(VarId, ExprId)> {
    let mut found = Vec::new();
    module.for_each_item(&mut |item| {
        if let Item::Variable(variable, Some(value)) = item {
            found.push((*variable, *value));
        }
    });
    found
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

/// The role of a declaration's initializer.
pub fn initializer_role(module: &Module, variable: VarId) -> Role {
    if module[variable].flags.contains(VarFlags::CONSTANT_EXPRESSION) { Role::Constant } else { Role::Value }
}

/// What stands in for a statement that was removed.
pub fn nothing() -> StmtKind {
    StmtKind::Block(Vec::new())
}

pub fn is_nothing(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Block(block) if block.is_empty())
}

/// Takes the kind out of a statement, leaving [`nothing`].
pub fn take_kind(stmt: &mut Stmt) -> StmtKind {
    std::mem::replace(&mut stmt.kind, nothing())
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
        Self {
            rewriter,
            ancestors: Vec::with_capacity(if R::ONLY_STATEMENTS { 0 } else { 32 }),
            root_is_dropped: false,
            in_loop_init: false,
        }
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
        changed | self.rewriter.leave_block(module, block)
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
        !R::ONLY_STATEMENTS && self.operands(module, expr, Role::Constant)
    }

    pub fn root(&mut self, module: &mut Module, expr: ExprId, role: Role, is_dropped: bool) -> bool {
        if R::ONLY_STATEMENTS {
            return false;
        }
        self.root_is_dropped = is_dropped;
        let is_fixed = self.in_loop_init && !module.target.allows(Feature::GeneralLoops);
        self.expr(module, expr, if is_fixed { Role::Constant } else { role })
    }

    fn expr(&mut self, module: &mut Module, expr: ExprId, role: Role) -> bool {
        self.operands(module, expr, role) | self.offer(module, expr, role)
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
            module.refresh_precision(expr);
        }
        changed
    }
}

/// Inserts each statement before the one at its index, in one sweep, and drops [`nothing`]s. Indices ascend.
pub fn insert_all(block: &mut Block, insertions: Vec<(usize, Stmt)>) {
    if !insertions.is_empty() {
        let old = std::mem::replace(block, Vec::with_capacity(block.len() + insertions.len()));
        let mut insertions = insertions.into_iter().peekable();
        for (index, stmt) in old.into_iter().enumerate() {
            block.extend(std::iter::from_fn(|| insertions.next_if(|(at, _)| *at == index)).map(|(_, stmt)| stmt));
            block.push(stmt);
        }
    }
    block.retain(|stmt| !is_nothing(stmt));
}

/// The statement `target = value;`.
pub fn assignment(module: &mut Module, target: VarId, value: ExprId) -> Stmt {
    let target = module.add_use(target);
    StmtKind::Expr(module.add_assign(target, value)).into()
}

/// The variable and the value, if `expr` is `variable = value`.
pub fn whole_assignment(module: &Module, expr: ExprId) -> Option<(VarId, ExprId)> {
    match (module[expr].op, &module[expr].operands[..]) {
        (Op::Assign(None), &[target, value]) => Some((as_variable(module, target)?, value)),
        _ => None,
    }
}

pub fn as_variable(module: &Module, expr: ExprId) -> Option<VarId> {
    match module[expr].op {
        Op::Variable(variable) => Some(variable),
        _ => None,
    }
}

/// Points each use in a tree at the variable that `new_variable` gives for it, which has the same type and precision.
pub fn rename_in(module: &mut Module, expr: ExprId, new_variable: &impl Fn(VarId) -> Option<VarId>) {
    if let Some(variable) = as_variable(module, expr) {
        module[expr].op = Op::Variable(new_variable(variable).unwrap_or(variable));
        return;
    }
    for index in 0..module[expr].operands.len() {
        rename_in(module, module[expr].operands[index], new_variable);
    }
}

/// Recomputes the precisions above `site` at once, for a rewriter whose next decision depends on them.
pub fn refresh_ancestors(module: &mut Module, site: &Site) {
    site.ancestors.iter().rev().for_each(|&ancestor| module.refresh_precision(ancestor));
}

//! `o=a+(b*=2.,c);` becomes `b*=2.;o=a+c;`, and `o=a+ ++i;` becomes `++i;o=a+i;`, since other passes follow only
//! stores that are statements.
//!
//! What moves must run whenever its statement does, and nothing that is evaluated before it may tell.

use glsl_opt_ir::{Block, ExprId, Facts, FuncId, Module, Op, Role, StepOp, Stmt, StmtKind};

use crate::analysis::usage::is_private;
use crate::choices::Topic;
use crate::context::Context;
use crate::edit;
use crate::peephole::require;
use crate::walk::{Rewriter, Site, StatementRewriter, Walk, as_variable, first_tree, rewrite_statements};

/// Each store is compared with the whole tree.
const MOST_STORES: usize = 16;

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_closed_function(module, |module, function, body| {
        rewrite_statements(module, body, &mut Statements { context, function })
    })
}

struct Statements<'a> {
    context: &'a Context<'a>,
    function: FuncId,
}

impl StatementRewriter for Statements<'_> {
    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        let Some(&mut root) = first_tree(stmt) else { return false };
        let mut tree = Tree { context: self.context, function: self.function, before, stores_left: MOST_STORES };
        let root_is_dropped = matches!(stmt.kind, StmtKind::Expr(_));
        module[root].operands.iter().any(|&operand| module[operand].facts.contains(Facts::ACTS))
            && !module[root].facts.intersects(Facts::UNSEEN | Facts::PLACED)
            && Walk::new(&mut tree).root(module, root, Role::Value, root_is_dropped)
    }
}

struct Tree<'a> {
    context: &'a Context<'a>,
    function: FuncId,
    before: &'a mut Block,
    stores_left: usize,
}

impl Rewriter for Tree<'_> {
    const SKIPS_LEAVES: bool = true;

    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let op = module[site.expr].op;
        if !matches!(op, Op::Comma | Op::Assign(_) | Op::Step(_)) || site.ancestors.is_empty() || self.stores_left == 0
        {
            return false;
        }
        self.stores_left -= 1;
        edit::may_name(module, site)
            && !site.is_lazy(module)
            && if op == Op::Comma { self.comma(module, site) } else { self.store(module, site) }.is_some()
    }
}

impl Tree<'_> {
    fn comma(&mut self, module: &mut Module, site: &Site) -> Option<()> {
        let [first, second] = module[site.expr].operands[..].try_into().ok()?;
        require(self.may_go_first(module, site, first) && edit::replace(module, site, second))?;
        self.before.push(StmtKind::Expr(first).into());
        Some(())
    }

    fn store(&mut self, module: &mut Module, site: &Site) -> Option<()> {
        let (op, operands, ty) = (module[site.expr].op, module[site.expr].operands.clone(), module[site.expr].ty);
        let variable = as_variable(module, operands[0]).filter(|&it| is_private(&module[it]) && ty.is_basic())?;
        let leaves_with_comma =
            site.path(module).next().is_some_and(|(parent, at)| (module[parent].op, at) == (Op::Comma, 0));
        require(!leaves_with_comma && self.may_go_first(module, site, site.expr))?;
        let analysis = &self.context.effects;
        require(!site.others(module).any(|it| analysis.of_use(module, it.expr, it.role).writes.contains(&variable)))?;
        // In code that was written to be short, most of them would only grow.
        let saved =
            if self.context.settings.tuning.unnest_stores || self.context.settings.passes.is_some() { 2 } else { -2 };
        require(self.context.chooses(module, Topic::Unnest, site.expr, saved))?;
        let old_value = match op {
            Op::Step(StepOp::PostIncrement | StepOp::PostDecrement) => {
                Some(edit::temporary(module, self.function, ty, module[variable].precision)?)
            }
            _ => None,
        };
        let (store, value) = (module.add_expr(op, &operands, ty), module.add_use(old_value.unwrap_or(variable)));
        require(edit::replace(module, site, value))?;
        self.before.extend(old_value.map(|old| Stmt::from(StmtKind::Declare(old, Some(module.add_use(variable))))));
        self.before.push(StmtKind::Expr(store).into());
        Some(())
    }

    fn may_go_first(&self, module: &Module, site: &Site, mover: ExprId) -> bool {
        let (analysis, effects) = (&self.context.effects, self.context.effects.of_expr(module, mover));
        !site
            .others(module)
            .any(|it| it.is_earlier && analysis.of_use(module, it.expr, it.role).conflicts_with(&effects))
    }
}

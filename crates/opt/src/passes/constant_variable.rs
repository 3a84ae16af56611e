//! `float k;k=2.;o=v*k;` becomes `float k;k=2.;o=v*2.;`, which leaves the variable to `dce`.
//!
//! A variable whose only write is a whole, constant one that precedes every read is replaced by that constant.
//! Under the size model a long constant keeps its name, except where an operation on it folds to something short.

use glsl_opt_ir::visit::{any_stmt, for_each_node};
use glsl_opt_ir::{
    BinaryOp, Block, ExprId, FuncFlags, FuncId, IdMap, Module, Op, Stmt, StmtKind, Storage, Value, VarId, Variable,
    eval,
};
use smallvec::SmallVec;

use crate::analysis::effects::Effect;
use crate::analysis::shape::{is_closed_scope, is_copyable};
use crate::analysis::usage::Usage;
use crate::context::Context;
use crate::edit::{self, Region, may_move};
use crate::walk::{Rewriter, Site, as_variable, global_initializers, whole_assignment};

pub fn run(module: &mut Module, context: &Context) -> bool {
    if !stores_a_constant(module) {
        return false;
    }
    let usage = Usage::of_module(module);
    let mut finder = Finder {
        context,
        usage: &usage,
        values: IdMap::default(),
        seen: IdMap::default(),
        counts_reads: false,
        found: false,
    };
    finder.find(module);
    let Finder { values, found, .. } = finder;
    let mut replacer = Replacer {
        context,
        usage: &usage,
        values,
        pays: IdMap::default(),
        is_open: false,
        region: Region::default(),
        folded: None,
    };
    found && context.rewrite_all(module, &mut replacer)
}

/// Whether there is a value to start from. It looks at few nodes.
fn stores_a_constant(module: &Module) -> bool {
    let mut stores = |stmt: &Stmt| match stmt.kind {
        StmtKind::Declare(_, Some(value)) => !module.any_node(value, &mut |node| matches!(node.op, Op::Variable(_))),
        StmtKind::Expr(expr) => whole_assignment(module, expr).is_some_and(|(_, value)| is_literal(module, value)),
        _ => false,
    };
    !global_initializers(module).is_empty()
        || module.defined_functions().into_iter().any(|function| any_stmt(&module[function].body, &mut stores))
}

struct Finder<'a> {
    context: &'a Context<'a>,
    usage: &'a Usage,
    values: IdMap<Variable, Option<ExprId>>,
    /// The reads met so far, of variables that are assigned once.
    seen: IdMap<Variable, u32>,
    /// Whether any local is assigned once.
    counts_reads: bool,
    found: bool,
}

impl Finder<'_> {
    fn find(&mut self, module: &Module) {
        self.counts_reads =
            module.variables.iter().any(|(id, it)| it.storage == Storage::Local && self.is_assigned_once(id));
        for (variable, value) in global_initializers(module) {
            self.initialized(module, variable, value);
        }
        let functions = module.defined_functions();
        let mut roots = functions.iter().filter(|&&function| module[function].flags.contains(FuncFlags::EXPOSED));
        let only_entry = roots.next().filter(|_| roots.next().is_none()).copied();
        for function in functions {
            self.list(module, &module[function].body);
        }
        only_entry.into_iter().for_each(|entry| self.assigned_at_start(module, entry));
    }

    fn initialized(&mut self, module: &Module, variable: VarId, value: ExprId) {
        if self.usage[variable].is_only_a_value() {
            self.accept(module, variable, value);
        }
    }

    fn accept(&mut self, module: &Module, variable: VarId, value: ExprId) {
        let declared = &module[variable];
        let may_read_uniforms = !declared.is_local() && !self.context.for_speed();
        if self.usage[variable].reads > 0
            && declared.is_ordinary()
            && declared.ty == module[value].ty
            && !module.any_node(value, &mut |node| match node.op {
                Op::Constant(_) | Op::Unary(_) | Op::Binary(_) | Op::Select | Op::Construct => false,
                Op::Swizzle(_) | Op::Field(_) | Op::Index => module.is_reference(module[node.operands[0]].ty),
                Op::Builtin(builtin) => !builtin.effects().is_empty(),
                Op::Variable(read) if may_read_uniforms => !self.context.effects.never_changes(module, read),
                Op::Variable(read) => self.values[read].is_none() || self.usage[read].writes > 0,
                _ => true,
            })
            && (declared.ty.is_basic() || is_copyable(module, declared.ty))
        {
            self.values[variable] = Some(value);
            self.found = true;
        }
    }

    fn is_assigned_once(&self, variable: VarId) -> bool {
        (self.usage[variable].writes, self.usage[variable].as_place) == (1, 1)
    }

    fn list(&mut self, module: &Module, block: &[Stmt]) {
        let mut assigned = Vec::new();
        for stmt in block {
            match stmt.kind {
                StmtKind::Declare(variable, Some(value)) => self.initialized(module, variable, value),
                StmtKind::Expr(expr) => assigned.extend(whole_assignment(module, expr).filter(|&(variable, value)| {
                    module[variable].storage == Storage::Local && self.seen[variable] == 0 && is_literal(module, value)
                })),
                _ => {}
            }
            if self.counts_reads {
                stmt.kind.exprs().into_iter().for_each(|expr| self.count_reads(module, expr));
            }
            stmt.kind.blocks().into_iter().for_each(|inner| self.list(module, inner));
        }
        for (variable, value) in assigned {
            if self.is_assigned_once(variable) && self.seen[variable] == self.usage[variable].reads {
                self.accept(module, variable, value);
            }
        }
    }

    fn count_reads(&mut self, module: &Module, root: ExprId) {
        for_each_node(module, root, |expr, role| {
            if let Some(variable) = as_variable(module, expr).filter(|&variable| self.is_assigned_once(variable)) {
                self.seen[variable] += u32::from(role.reads());
            }
        });
    }

    /// Globals that the only entry point assigns before anything can read them.
    fn assigned_at_start(&mut self, module: &Module, entry: FuncId) {
        let body = &module[entry].body;
        let assignment = |stmt: &Stmt| match stmt.kind {
            StmtKind::Expr(expr) => whole_assignment(module, expr).filter(|&(variable, value)| {
                module[variable].storage == Storage::Global
                    && self.is_assigned_once(variable)
                    && is_literal(module, value)
            }),
            _ => None,
        };
        let candidates: Vec<_> =
            body.iter().enumerate().filter_map(|(at, stmt)| Some((at, assignment(stmt)?))).collect();
        if candidates.is_empty() || !module[entry].flags.contains(FuncFlags::ENTRY) {
            return;
        }
        let effects = &self.context.effects;
        let (mut is_read, mut covered) = (IdMap::<Variable, bool>::default(), 0);
        let mut before =
            Vec::from_iter(global_initializers(module).into_iter().map(|it| effects.of_expr(module, it.1)));
        for (at, (variable, value)) in candidates {
            before.push(effects.of_block(module, &body[std::mem::replace(&mut covered, at)..at]));
            if before.iter().any(|each| each.flags.contains(Effect::UNLISTED)) {
                return;
            }
            before.drain(..).flat_map(|each| each.reads).for_each(|read| is_read[read] = true);
            if !is_read[variable] {
                self.accept(module, variable, value);
            }
        }
    }
}

fn is_literal(module: &Module, expr: ExprId) -> bool {
    !module.any_node(expr, &mut |node| {
        !matches!(node.op, Op::Constant(_) | Op::Construct | Op::Unary(_)) || !node.ty.is_basic()
    })
}

/// Whether `algebraic` will remove the constant together with its operator.
fn vanishes(module: &Module, site: &Site, value: ExprId) -> bool {
    let (Some(value), Some((parent, index))) = (module.constant(value), site.path(module).next()) else { return false };
    let is_flat = module[parent].operands.iter().all(|&operand| !module[operand].ty.is_matrix());
    let keeps_type = || module[module[parent].operands[1 - index]].ty == module[parent].ty;
    match module[parent].op {
        _ if module.has_exact_values || !is_flat => false,
        Op::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract)) => {
            value.is_all(0.0) && (op, index) != (BinaryOp::Subtract, 0) && keeps_type()
        }
        Op::Binary(BinaryOp::Multiply) => value.is_all(1.0) && keeps_type(),
        _ => false,
    }
}

struct Replacer<'a> {
    context: &'a Context<'a>,
    usage: &'a Usage,
    values: IdMap<Variable, Option<ExprId>>,
    /// Decided at the first use, when the value has its final form.
    pays: IdMap<Variable, Option<bool>>,
    is_open: bool,
    region: Region,
    /// The parent of the constant that was last put in.
    folded: Option<ExprId>,
}

impl Replacer<'_> {
    fn pays(&mut self, module: &Module, variable: VarId, value: ExprId) -> bool {
        let (context, reads) = (self.context, self.usage[variable].reads);
        *self.pays[variable].get_or_insert_with(|| {
            if context.for_speed() {
                return module[value].ty.is_basic() && (reads == 1 || is_literal(module, value));
            }
            reads == 1 || !context.keeps_name(module, value, reads, module[variable].ty)
        })
    }

    fn known<'m>(&self, module: &'m Module, expr: ExprId) -> Option<&'m Value> {
        module.constant(as_variable(module, expr).map_or(Some(expr), |variable| self.values[variable])?)
    }

    /// `x`, if `expr` is `x*k` and `k` names a one. The literal could not stand for a `k` that raises the precision.
    fn without_named_one(&self, module: &Module, expr: ExprId) -> Option<ExprId> {
        let (Op::Binary(BinaryOp::Multiply), &[left, right]) = (module[expr].op, &module[expr].operands[..]) else {
            return None;
        };
        let is_one = |factor: ExprId| {
            as_variable(module, factor).is_some()
                && self.known(module, factor).is_some_and(|value| value.ty.is_scalar() && value.is_all(1.0))
        };
        let other = if is_one(right) { left } else { is_one(left).then_some(right)? };
        (module[other].ty == module[expr].ty && !module[other].ty.is_unknown()).then_some(other)
    }

    /// The constant that an operator on named constants gives, if it is no longer than the operation.
    fn fold(&self, module: &mut Module, expr: ExprId) -> Option<ExprId> {
        let node = &module[expr];
        let names_constant = node.operands.iter().any(|&operand| as_variable(module, operand).is_some());
        if matches!(node.op, Op::Builtin(_)) || !names_constant && self.folded != Some(expr) {
            return None;
        }
        let operands: SmallVec<[&Value; 4]> =
            node.operands.iter().map(|&operand| self.known(module, operand)).collect::<Option<_>>()?;
        let value = eval::node(module, expr, &operands)?;
        let is_short = self.context.sizes.constant_len(module, &value) as i32 <= self.context.expr_len(module, expr);
        drop(operands);
        (is_short || value.ty.is_scalar() && !value.ty.is_float()).then(|| module.add_constant(value))
    }
}

impl Rewriter for Replacer<'_> {
    fn enter_function(&mut self, module: &Module, function: FuncId, _: &Block) {
        (self.is_open, self.region) = (!is_closed_scope(module, function), self.context.regions.of_function(function));
    }

    #[inline]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        if !site.role.is_value() {
            return false;
        }
        let replacement = match as_variable(module, site.expr) {
            Some(variable) => self.values[variable].filter(|&value| {
                let from =
                    if module[variable].is_local() { self.region } else { self.context.regions.of_global(variable) };
                (!self.is_open || is_literal(module, value))
                    && may_move(module[value].facts, from, self.region)
                    && (self.pays(module, variable, value) || vanishes(module, site, value))
            }),
            None if module.has_exact_values => None,
            None => match self.without_named_one(module, site.expr) {
                Some(other) if edit::replace(module, site, other) => return true,
                _ => self.fold(module, site.expr),
            },
        };
        let is_replaced = replacement.is_some_and(|value| edit::replace_by_copy(module, site, value));
        self.folded = if is_replaced { site.parent() } else { self.folded };
        is_replaced
    }
}

//! `vec3 t=vec3(p,a);o=t.yx*t.z;` becomes `vec2 u=p;float w=a;o=u.yx*w;`.
//!
//! A local vector becomes one variable for each argument of its initializer's constructor, if no mention takes
//! components from two of them. For size, most of the new variables must be read once, so that they go too.

use glsl_opt_ir::visit::{Next, Visitor, any_stmt};
use glsl_opt_ir::{Block, ExprId, IdMap, Module, Op, Role, Stmt, StmtKind, Swizzle, Type, VarFlags, VarId, Variable};
use smallvec::SmallVec;

use crate::context::Context;
use crate::edit;
use crate::peephole::lanes::is_prefix;
use crate::walk::{Rewriter, Site, as_variable, nothing, rewrite_body};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut split = Split::default();
    context.each_closed_function(module, |module, function, body| {
        let mut is_built =
            |stmt: &Stmt| matches!(stmt.kind, StmtKind::Declare(_, Some(value)) if module[value].op == Op::Construct);
        if !any_stmt(body, &mut is_built) {
            return false;
        }
        let _ = split.walk_block(module, body);
        let mut any = false;
        for whole in std::mem::take(&mut split.found) {
            let parts = &mut split.parts[whole];
            let stay = parts.iter().filter(|part| part.reads > 1 && part.is_computed).count();
            if stay > 1 && !context.for_speed() {
                parts.clear();
            }
            for part in parts {
                part.variable = edit::successor(module, whole, part.ty, module[whole].precision);
                any = true;
            }
        }
        any && rewrite_body(module, function, body, &mut split)
    })
}

struct Part {
    variable: VarId,
    ty: Type,
    first_lane: u8,
    /// Whether it is more than a name or a number.
    is_computed: bool,
    reads: u32,
}

#[derive(Default)]
struct Split {
    found: Vec<VarId>,
    /// Empty for a variable that stays whole.
    parts: IdMap<Variable, Vec<Part>>,
}

impl Split {
    fn declared(&mut self, module: &Module, whole: VarId, value: ExprId) {
        let (declared, value) = (&module[whole], &module[value]);
        let Type::Vector(kind, size) = declared.ty else { return };
        let types = || value.operands.iter().map(|&operand| module[operand].ty);
        if value.op == Op::Construct
            && value.ty == declared.ty
            && value.operands.len() > 1
            && declared.is_ordinary()
            && !declared.flags.contains(VarFlags::CONST)
            && types().all(|ty| ty.scalar_kind() == Some(kind) && !ty.is_matrix())
            && types().map(Type::components).sum::<usize>() == usize::from(size)
            // An argument without a precision computes at that of the others.
            && value.operands.iter().all(|&operand| {
                module[operand].precision.same_as(value.precision) || module.constant(operand).is_some()
            })
        {
            let mut next_lane = 0;
            let parts = value.operands.iter().map(|&operand| {
                let (node, first_lane) = (&module[operand], next_lane);
                next_lane += node.ty.components() as u8;
                Part { variable: whole, ty: node.ty, first_lane, is_computed: !node.operands.is_empty(), reads: 0 }
            });
            self.parts[whole] = parts.collect();
            self.found.push(whole);
        }
    }

    /// The vector that `expr` swizzles, the one part that holds those components, and their places in it.
    fn selection(&self, module: &Module, expr: ExprId) -> Option<(VarId, usize, Swizzle)> {
        let Op::Swizzle(swizzle) = module[expr].op else { return None };
        let whole = as_variable(module, module[expr].operands[0])?;
        let index = self.parts[whole].iter().rposition(|part| part.first_lane <= swizzle.lanes()[0])?;
        let part = &self.parts[whole][index];
        let place = |lane: &u8| lane.checked_sub(part.first_lane).filter(|&it| usize::from(it) < part.ty.components());
        let places: SmallVec<[u8; 4]> = swizzle.lanes().iter().map(place).collect::<Option<_>>()?;
        (part.ty.is_vector() || places.len() == 1).then(|| (whole, index, Swizzle::new(&places)))
    }

    fn keep_whole(&mut self, variable: VarId) {
        if !self.parts[variable].is_empty() {
            self.parts[variable].clear();
        }
    }
}

impl Visitor for Split {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        if let StmtKind::Declare(variable, Some(value)) = stmt.kind {
            self.declared(module, variable, value);
        }
        Next::Continue
    }

    fn leave_stmt(&mut self, _: &Module, stmt: &Stmt) {
        // The variables of a loop's header share one type.
        let StmtKind::Loop(looped) = &stmt.kind else { return };
        for first in &looped.init {
            if let StmtKind::Declare(variable, _) = first.kind {
                self.keep_whole(variable);
            }
        }
    }

    #[inline]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        if let Some((whole, index, _)) = self.selection(module, expr).filter(|_| role != Role::Unknown) {
            self.parts[whole][index].reads += 1;
            return Next::Skip;
        }
        as_variable(module, expr).into_iter().for_each(|variable| self.keep_whole(variable));
        Next::Continue
    }
}

impl Rewriter for Split {
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let Some((whole, index, places)) = self.selection(module, site.expr) else { return false };
        let part = &self.parts[whole][index];
        let mut new = module.add_use(part.variable);
        if !is_prefix(places) || places.lanes().len() != part.ty.components() {
            new = module.add_swizzle(new, places);
        }
        edit::redirect(module, site.expr, new);
        true
    }

    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        let StmtKind::Declare(whole, Some(value)) = stmt.kind else { return false };
        if self.parts[whole].is_empty() {
            return false;
        }
        let parts = self.parts[whole].iter().zip(&module[value].operands);
        before.extend(parts.map(|(part, &argument)| Stmt::from(StmtKind::Declare(part.variable, Some(argument)))));
        stmt.kind = nothing();
        true
    }
}

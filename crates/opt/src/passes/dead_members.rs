//! `struct S{float p,q;};` with `S s=S(a,b);s.q=c;o.x=s.p;` becomes `struct S{float p;};` with `S s=S(a);o.x=s.p;`.
//!
//! A member goes when nothing reads it, only plain statements store to it, and its struct is neither compared nor
//! seen from outside.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{Block, ExprId, IdMap, Module, Op, Role, Stmt, StmtKind, Struct, StructId, StructKind, Type};

use crate::analysis::shape::declares;
use crate::context::Context;
use crate::edit;
use crate::walk::{Rewriter, Site, global_initializers};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let is_private =
        |declared: &Struct| !declared.exposed && declared.kind == StructKind::Plain && declared.directives.is_empty();
    if !module.structs.iter().any(|(_, declared)| is_private(declared))
        || !declares(module, |_| false, |id| is_private(&module[id]))
    {
        return false;
    }
    let mut survey = Survey { context, needed: IdMap::default(), is_whole: IdMap::default(), stored: None };
    for (id, declared) in module.structs.iter() {
        survey.needed[id] = declared.members.iter().map(|member| member.pinned || !is_private(declared)).collect();
    }
    global_initializers(module).into_iter().for_each(|(_, value)| _ = survey.walk_expr(module, value, Role::Value));
    module.defined_functions().into_iter().for_each(|function| _ = survey.walk_block(module, &module[function].body));

    let mut pruner = Pruner { needed: survey.needed };
    let mut has_dead = false;
    for id in module.structs.ids() {
        let needed = &mut pruner.needed[id];
        // A struct cannot be empty.
        if !needed.contains(&true) {
            needed.iter_mut().take(1).for_each(|first| *first = true);
        }
        has_dead |= needed.contains(&false);
    }
    if has_dead {
        context.rewrite_all(module, &mut pruner);
        for id in module.structs.ids() {
            let mut needed = pruner.needed[id].iter();
            module[id].members.retain(|_| needed.next() == Some(&true));
        }
    }
    has_dead
}

/// The struct and the member that `expr` selects.
fn member(module: &Module, expr: ExprId) -> Option<(StructId, usize)> {
    let Op::Field(index) = module[expr].op else { return None };
    let Type::Struct(id) = module[module[expr].operands[0]].ty else { return None };
    Some((id, index as usize))
}

/// The target of a statement that is a plain store to a member.
fn stored_member(module: &Module, stmt: &Stmt) -> Option<ExprId> {
    let StmtKind::Expr(expr) = stmt.kind else { return None };
    let target = *module[expr].operands.first().filter(|_| module[expr].op == Op::Assign(None))?;
    member(module, target).map(|_| target)
}

struct Survey<'a> {
    context: &'a Context<'a>,
    needed: IdMap<Struct, Vec<bool>>,
    /// The structs that are needed with all that lies inside them.
    is_whole: IdMap<Struct, bool>,
    stored: Option<ExprId>,
}

impl Survey<'_> {
    fn need_all(&mut self, module: &Module, ty: Type) {
        if let Type::Struct(id) = module.element_type(ty)
            && !module.is_reference(Type::Struct(id))
            && !std::mem::replace(&mut self.is_whole[id], true)
        {
            self.needed[id].fill(true);
            module[id].members.iter().for_each(|member| self.need_all(module, member.ty));
        }
    }
}

impl Visitor for Survey<'_> {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        self.stored = stored_member(module, stmt).filter(|&target| self.context.effects.is_pure(module, target));
        if let StmtKind::Loop(looped) = &stmt.kind {
            looped
                .init
                .iter()
                .flat_map(|first| first.kind.exprs())
                .for_each(|expr| _ = self.walk_expr(module, expr, Role::Value));
        }
        Next::Continue
    }

    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        let node = &module[expr];
        match (node.op, node.ty) {
            (Op::Field(_), _) if self.stored != Some(expr) => {
                member(module, expr).into_iter().for_each(|(id, index)| self.needed[id][index] = true)
            }
            (Op::Binary(_) | Op::UnknownField(_), _) => {
                node.operands.iter().for_each(|&operand| self.need_all(module, module[operand].ty))
            }
            (Op::Construct, Type::Struct(id)) if node.operands.len() == self.needed[id].len() => {
                let has_effects = node.operands.iter().map(|&operand| !self.context.effects.is_pure(module, operand));
                self.needed[id].iter_mut().zip(has_effects).for_each(|(needed, has_effects)| *needed |= has_effects);
            }
            (Op::Construct | Op::List, ty) => self.need_all(module, ty),
            _ => {}
        }
        if role == Role::Unknown {
            self.need_all(module, node.ty);
            member(module, expr).into_iter().for_each(|(id, _)| self.need_all(module, Type::Struct(id)));
        }
        Next::Continue
    }
}

struct Pruner {
    needed: IdMap<Struct, Vec<bool>>,
}

impl Pruner {
    /// What a selection of a dead member is marked with, until its statement is reached.
    const DEAD: u32 = u32::MAX;
}

impl Rewriter for Pruner {
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        if let Some((id, index)) = member(module, site.expr).filter(|&(id, _)| self.needed[id].contains(&false)) {
            let earlier = self.needed[id][..index].iter().filter(|&&needed| needed).count();
            edit::renumber(module, site.expr, if self.needed[id][index] { earlier as u32 } else { Self::DEAD });
        } else if let (Op::Construct, Type::Struct(id)) = (module[site.expr].op, module[site.expr].ty) {
            edit::retain_operands(module, site.expr, &self.needed[id]);
        }
        // No precision changes, and none can be derived until the members are renumbered too.
        false
    }

    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        if let (StmtKind::Expr(store), Some(target)) = (&stmt.kind, stored_member(module, stmt))
            && module[target].op == Op::Field(Self::DEAD)
        {
            stmt.kind = StmtKind::Expr(module[*store].operands[1]);
        }
        true
    }
}

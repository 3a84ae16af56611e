//! `float x=a*b;o.x=x*x;float y=c*b;o.y=y*y;` becomes `float x=a*b;o.x=x*x;x=c*b;o.y=x*x;`.
//!
//! A declaration with an initializer takes over a variable of its type and precision that is never needed again.
//! Without an initializer it never does, since WebGL promises it a zero.

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::{Block, ExprId, IdMap, Module, Stmt, StmtKind, VarFlags, VarId, Variable};

use crate::analysis::lifetime::Lifetimes;
use crate::analysis::shape::is_copyable;
use crate::analysis::usage::is_private;
use crate::choices::Topic;
use crate::context::Context;
use crate::edit::rename_in;
use crate::walk::{as_variable, assignment, nothing};

/// How many of the innermost variables are looked at.
const WINDOW: usize = 64;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut pass = Reuse {
        context,
        lifetimes: Lifetimes::new(module),
        in_scope: Vec::new(),
        hosts: IdMap::default(),
        changed: false,
    };
    context.each_closed_function(module, |module, function, body| {
        pass.lifetimes.measure(module, body);
        pass.in_scope = module[function].parameters.iter().copied().filter(|&each| is_plain(module, each)).collect();
        pass.list(module, body, 1);
        std::mem::take(&mut pass.changed)
    })
}

fn is_plain(module: &Module, variable: VarId) -> bool {
    let declared = &module[variable];
    is_private(declared) && !declared.flags.contains(VarFlags::CONST) && is_copyable(module, declared.ty)
}

struct Reuse<'a> {
    context: &'a Context<'a>,
    lifetimes: Lifetimes,
    in_scope: Vec<VarId>,
    /// The variable that each one has taken over.
    hosts: IdMap<Variable, Option<VarId>>,
    changed: bool,
}

impl Reuse<'_> {
    fn list(&mut self, module: &mut Module, block: &mut Block, mut position: u32) -> u32 {
        let outer = self.in_scope.len();
        for index in 0..block.len() {
            self.rename(module, &block[index]);
            let kinds = [index.checked_sub(1), Some(index + 1)].map(|at| at.and_then(|at| block.get(at)));
            let in_the_middle =
                kinds.into_iter().all(|other| other.is_some_and(|other| share_a_type(module, other, &block[index])));
            match &mut block[index].kind {
                StmtKind::Declare(variable, value) if is_plain(module, *variable) => {
                    let (variable, value) = (*variable, *value);
                    // An assignment between two declarations of its type would make the second repeat the type.
                    let host =
                        value.filter(|_| !in_the_middle).and_then(|value| self.host(module, variable, value, position));
                    match host.zip(value) {
                        Some((host, value)) => block[index] = self.take_over(module, variable, host, value),
                        None => self.in_scope.push(variable),
                    }
                }
                StmtKind::Loop(looped) => {
                    looped.init.iter().for_each(|first| self.rename(module, first));
                    let start = self.lifetimes.after(&looped.init, position + 1);
                    self.list(module, &mut looped.body, start);
                }
                kind => {
                    _ = kind.blocks_mut().into_iter().fold(position + 1, |start, inner| self.list(module, inner, start))
                }
            }
            position = self.lifetimes.next(position);
        }
        self.in_scope.truncate(outer);
        position
    }

    fn rename(&self, module: &mut Module, stmt: &Stmt) {
        if self.changed {
            stmt.kind.exprs().into_iter().for_each(|expr| rename_in(module, expr, &|variable| self.hosts[variable]));
        }
    }

    /// A dead variable that `value` reads comes first: that may give a compound assignment, and compresses well.
    fn host(&self, module: &Module, variable: VarId, value: ExprId, position: u32) -> Option<VarId> {
        let declared = &module[variable];
        let window = &self.in_scope[self.in_scope.len().saturating_sub(WINDOW)..];
        let is_free = |host: VarId| {
            self.lifetimes.of[host].needed_until <= position
                && module[host].ty == declared.ty
                && module[host].precision.same_as(declared.precision)
        };
        let (mut read, mut writes) = (None, false);
        for_each_node(module, value, |expr, role| {
            writes |= role.writes();
            read = read.or_else(|| as_variable(module, expr).filter(|&host| is_free(host) && window.contains(&host)));
        });
        let saved = if read.is_some() || self.context.settings.tuning.reuse_any_variable { 3 } else { -3 };
        // A store in the initializer would race with the new one in Mesa 22.3.
        read.or_else(|| window.iter().rev().copied().find(|&host| is_free(host)))
            .filter(|_| (!writes || read.is_none()) && self.context.chooses(module, Topic::Reuse, value, saved))
    }

    fn take_over(&mut self, module: &mut Module, variable: VarId, host: VarId, value: ExprId) -> Stmt {
        self.hosts[variable] = Some(host);
        self.lifetimes.of[host].needed_until = self.lifetimes.of[variable].needed_until;
        self.changed = true;
        if as_variable(module, value) == Some(host) { nothing().into() } else { assignment(module, host, value) }
    }
}

/// Whether both are declarations that the printer can merge.
pub fn share_a_type(module: &Module, first: &Stmt, second: &Stmt) -> bool {
    let (StmtKind::Declare(first, _), StmtKind::Declare(second, _)) = (&first.kind, &second.kind) else { return false };
    let (first, second) = (&module[*first], &module[*second]);
    module.element_type(first.ty) == module.element_type(second.ty)
        && first.precision.same_as(second.precision)
        && first.flags.contains(VarFlags::CONST) == second.flags.contains(VarFlags::CONST)
        && first.qualifiers == second.qualifiers
}

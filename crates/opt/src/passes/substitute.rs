//! `float d=length(p);o=d-r;` becomes `o=length(p)-r;`.
//!
//! A variable that is read once gives way to its initializer, if that has the same value there. Nothing moves into a
//! loop, a derivative stays in its control flow, and a value with effects moves only into the next statement.

use glsl_opt_ir::{Block, ExprId, IdMap, Module, StmtKind, Storage, VarId, Variable};

use crate::analysis::effects::Effect;
use crate::analysis::flow::{Clock, Follower, Moment};
use crate::analysis::shape::is_copyable;
use crate::analysis::usage::Usage;
use crate::context::Context;
use crate::edit;
use crate::walk::{Rewriter, Site, as_variable};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut pass = Substitute {
        context,
        clock: Clock::new(module, &context.effects),
        usage: Usage::new(module),
        values: IdMap::for_arena(&module.variables),
        moved: IdMap::default(),
        unread: 0,
    };
    context.each_closed_function(module, |module, _, body| {
        pass.usage.count(module, body);
        pass.unread = 0;
        let changed = pass.follow(module, body);
        if changed {
            pass.drop_declarations(body);
        }
        changed
    })
}

struct Substitute<'a> {
    context: &'a Context<'a>,
    clock: Clock<'a>,
    usage: Usage,
    values: IdMap<Variable, Option<(ExprId, Moment)>>,
    moved: IdMap<Variable, bool>,
    /// How many of the `values` still have their read to come.
    unread: u32,
}

impl Substitute<'_> {
    fn substitute(&mut self, module: &mut Module, site: &Site, variable: VarId, value: ExprId, made: Moment) -> bool {
        self.unread = self.unread.saturating_sub(1);
        self.moved[variable] = self.clock.is_dominated_by(made)
            && self.clock.is_in_same_loop(made)
            && self.can_move(module, site, value, made)
            && edit::replace(module, site, value);
        self.moved[variable]
    }

    fn can_move(&self, module: &Module, site: &Site, value: ExprId, made: Moment) -> bool {
        let effects = self.context.effects.of_expr(module, value);
        let runs_as_before = || self.clock.has_same_control_flow(made) && !site.is_lazy(module);
        if effects.is_pure() {
            return self.clock.is_unchanged_since(&effects, made)
                && (!effects.flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW) || runs_as_before());
        }
        self.clock.directly_follows(made)
            && !site.is_lazy(module)
            && self.context.effects.commutes_with_rest(module, site, &effects)
    }

    fn drop_declarations(&self, block: &mut Block) {
        block.retain_mut(|stmt| {
            stmt.kind.blocks_mut().into_iter().for_each(|inner| self.drop_declarations(inner));
            !matches!(stmt.kind, StmtKind::Declare(variable, _) if self.moved[variable])
        });
    }
}

impl<'a> Follower<'a> for Substitute<'a> {
    fn clock(&mut self) -> &mut Clock<'a> {
        &mut self.clock
    }

    fn is_idle(&self) -> bool {
        self.unread == 0
    }

    fn define(&mut self, module: &Module, variable: VarId, value: ExprId, is_declaration: bool) {
        let (declared, uses) = (&module[variable], self.usage[variable]);
        if is_declaration
            && (uses.reads, uses.as_place) == (1, 0)
            && declared.is_ordinary()
            && declared.storage == Storage::Local
            && declared.ty == module[value].ty
            && (declared.ty.is_basic() || is_copyable(module, declared.ty))
        {
            self.values[variable] = Some((value, self.clock.now()));
            self.unread += 1;
        }
    }
}

impl Rewriter for Substitute<'_> {
    #[inline(always)]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let Some(variable) = as_variable(module, site.expr) else { return false };
        self.values[variable].is_some_and(|(value, made)| self.substitute(module, site, variable, value, made))
    }
}

//! `S s=S(a,b);o.x=s.p;` becomes `float p=a,q=b;o.x=p;`.
//!
//! A struct, or a short array with constant indices, becomes one variable for each part. Copies of the whole go part
//! by part. Any other whole read needs a constructor. The speed model accepts that, and the size model once for a
//! variable that was declared with one. Any other whole write keeps the variable.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    ArraySize, Block, ExprId, FuncId, IdMap, Item, Module, Op, Precision, Role, Stmt, StmtKind, StructKind, Type,
    Value, VarId, Variable,
};

use crate::analysis::shape::{declares, is_copyable};
use crate::context::Context;
use crate::edit::{self, GlobalDefaults, may_declare, part_types};
use crate::walk::{Rewriter, Site, as_variable, assignment, global_initializers, nothing, whole_assignment};

const MAX_ELEMENTS: u32 = 32;
/// Of one variable, at all depths. A few lines can nest a struct a billion times.
const MAX_PARTS: usize = 1024;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut survey =
        Survey { context, function: None, states: IdMap::default(), candidates: Vec::new(), copies: Vec::new() };
    let chosen = survey.choose(module);
    if chosen.is_empty() {
        return false;
    }
    context.effects_are_stale.set(chosen.iter().any(|&whole| !module[whole].is_local()));
    let mut splitter = Splitter { parts: IdMap::default() };
    for whole in chosen {
        let parts = parts_of(module, module[whole].ty, module[whole].precision).into_iter();
        splitter.parts[whole] = parts.map(|(ty, precision)| edit::successor(module, whole, ty, precision)).collect();
    }
    context.rewrite_all(module, &mut splitter);
    for item in std::mem::take(&mut module.items) {
        match item {
            Item::Variable(whole, value) if !splitter.parts[whole].is_empty() => {
                let parts = splitter.declarations(module, whole, value);
                module.items.extend(parts.into_iter().map(|(part, value)| Item::Variable(part, value)));
            }
            other => module.items.push(other),
        }
    }
    true
}

/// What is left of `budget` once `ty` is split all the way, if that is enough.
fn spare_parts(module: &Module, ty: Type, budget: usize) -> Option<usize> {
    let parts = parts_of(module, ty, Precision::NONE);
    parts.into_iter().try_fold(budget.checked_sub(1)?, |left, (part, _)| spare_parts(module, part, left))
}

fn parts_of(module: &Module, ty: Type, precision: Precision) -> Vec<(Type, Precision)> {
    match ty {
        Type::Struct(id) if module[id].kind == StructKind::Plain && module[id].directives.is_empty() => {
            module[id].members.iter().map(|member| (member.ty, member.precision)).collect()
        }
        Type::Array(array) if matches!(module[array].size, ArraySize::Fixed(..=MAX_ELEMENTS)) => {
            part_types(module, ty).into_iter().map(|part| (part, precision)).collect()
        }
        _ => Vec::new(),
    }
}

/// The variable and the number of the part, if `expr` selects a fixed part of one.
#[inline]
fn selected_part(module: &Module, expr: ExprId) -> Option<(VarId, usize)> {
    let node = &module[expr];
    let index = match node.op {
        Op::Field(index) => index as usize,
        Op::Index => {
            let Type::Array(array) = module[node.operands[0]].ty else { return None };
            let index = u32::try_from(module.constant(node.operands[1])?.as_integer()?).ok()?;
            matches!(module[array].size, ArraySize::Fixed(count) if index < count).then_some(index as usize)?
        }
        _ => return None,
    };
    Some((as_variable(module, node.operands[0])?, index))
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Whole,
    Splits,
    /// It splits, and its constructor can move to one read of the whole.
    Built,
}

struct Survey<'a> {
    context: &'a Context<'a>,
    function: Option<FuncId>,
    states: IdMap<Variable, State>,
    candidates: Vec<VarId>,
    /// Whole copies, as target and source, and whether it has counted as a whole read.
    copies: Vec<(VarId, VarId, bool)>,
}

impl Survey<'_> {
    fn choose(&mut self, module: &Module) -> Vec<VarId> {
        let is_aggregate =
            |variable: &Variable| matches!(variable.ty, Type::Struct(_) | Type::Array(_)) && !variable.is_interface();
        if !declares(module, |variable| is_aggregate(&module[variable]), |_| false) {
            return Vec::new();
        }
        let defaults = GlobalDefaults::of(module);
        for (index, item) in module.items.iter().enumerate() {
            if let Item::Variable(variable, _) = *item {
                self.declared(module, variable, |ty, precision| defaults.may_declare(module, index, ty, precision));
            }
        }
        global_initializers(module).into_iter().for_each(|(whole, value)| self.stored(module, whole, value));
        for function in module.defined_functions() {
            self.function = Some(function);
            let _ = self.walk_block(module, &module[function].body);
        }
        // A copy into a variable that stays whole is a whole read.
        let mut settled = self.context.for_speed();
        while !std::mem::replace(&mut settled, true) {
            for &mut (target, source, ref mut is_read) in self.copies.iter_mut().rev() {
                if self.states[target] == State::Whole
                    && self.states[source] != State::Whole
                    && !std::mem::replace(is_read, true)
                {
                    self.states[source] =
                        if self.states[source] == State::Built { State::Splits } else { State::Whole };
                    settled = false;
                }
            }
        }
        self.candidates.iter().copied().filter(|&variable| self.states[variable] != State::Whole).collect()
    }

    fn declared(&mut self, module: &Module, variable: VarId, can_declare: impl Fn(Type, Precision) -> bool) {
        let declared = &module[variable];
        if !declared.is_ordinary() || declared.ty.is_basic() || spare_parts(module, declared.ty, MAX_PARTS).is_none() {
            return;
        }
        let parts = parts_of(module, declared.ty, declared.precision);
        let is_declarable = |ty| is_copyable(module, module.element_type(ty));
        if !parts.is_empty() && parts.iter().all(|&(ty, precision)| is_declarable(ty) && can_declare(ty, precision)) {
            self.states[variable] = State::Splits;
            self.candidates.push(variable);
        }
    }

    fn stored(&mut self, module: &Module, target: VarId, value: ExprId) {
        let is_place = module.root_variable(value).is_some() && self.context.effects.is_pure(module, value);
        let is_constructor = module[value].op == Op::Construct
            && module[value].operands.len() == part_types(module, module[target].ty).len();
        let has_temporaries = self.function.is_none_or(|function| {
            let mut parts = parts_of(module, module[target].ty, module[target].precision).into_iter();
            parts.all(|(ty, precision)| may_declare(module, function, ty, precision))
        });
        let is_whole_copy = module[value].ty == module[target].ty && is_copyable(module, module[target].ty);
        if !(is_whole_copy && has_temporaries && (is_place || is_constructor)) {
            self.states[target] = State::Whole;
        }
        match as_variable(module, value).filter(|_| is_whole_copy) {
            Some(source) => self.copies.push((target, source, false)),
            None => _ = self.walk_expr(module, value, Role::Value),
        }
    }
}

impl Visitor for Survey<'_> {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        match &stmt.kind {
            StmtKind::Declare(variable, value) if !module[*variable].ty.is_basic() => {
                if let Some(function) = self.function {
                    self.declared(module, *variable, |ty, precision| may_declare(module, function, ty, precision));
                }
                value.iter().for_each(|&value| self.stored(module, *variable, value));
                if self.states[*variable] == State::Splits
                    && value.is_some_and(|value| module[value].op == Op::Construct)
                {
                    self.states[*variable] = State::Built;
                }
                return Next::Skip;
            }
            StmtKind::Expr(expr) if !module[*expr].ty.is_basic() => {
                if let Some((target, value)) = whole_assignment(module, *expr) {
                    self.stored(module, target, value);
                    return Next::Skip;
                }
            }
            _ => {}
        }
        Next::Continue
    }

    fn leave_stmt(&mut self, module: &Module, stmt: &Stmt) {
        // A loop's header has no room for a statement for each part.
        let StmtKind::Loop(looped) = &stmt.kind else { return };
        for first in &looped.init {
            match first.kind {
                StmtKind::Declare(variable, _) => self.states[variable] = State::Whole,
                StmtKind::Expr(expr) => _ = self.walk_expr(module, expr, Role::Value),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        if role != Role::Unknown && selected_part(module, expr).is_some() {
            return Next::Skip;
        }
        let is_dynamic = module[expr].op == Op::Index;
        let whole = as_variable(module, if is_dynamic { module[expr].operands[0] } else { expr });
        if let Some(variable) = whole.filter(|&variable| self.states[variable] != State::Whole) {
            let rebuilds = !is_dynamic
                && role == Role::Value
                && (self.context.for_speed() || self.states[variable] == State::Built)
                && is_copyable(module, module[variable].ty);
            self.states[variable] = if rebuilds { State::Splits } else { State::Whole };
        }
        Next::Continue
    }
}

struct Splitter {
    parts: IdMap<Variable, Vec<VarId>>,
}

impl Splitter {
    fn redirect(&self, module: &mut Module, site: &Site) -> bool {
        let replacement = match (selected_part(module, site.expr), as_variable(module, site.expr)) {
            (Some((whole, index)), _) if !self.parts[whole].is_empty() => module.add_use(self.parts[whole][index]),
            (_, Some(whole)) if !self.parts[whole].is_empty() && site.role.is_value() => {
                if site.parent().is_some_and(|parent| selected_part(module, parent).is_some()) {
                    return false;
                }
                let parts: Vec<ExprId> = self.parts[whole].iter().map(|&part| module.add_use(part)).collect();
                module.add_expr(Op::Construct, &parts, module[whole].ty)
            }
            _ => return false,
        };
        edit::redirect(module, site.expr, replacement);
        true
    }

    /// Each part of `whole` with its share of `value`, which is a constructor or a place.
    fn declarations(&self, module: &mut Module, whole: VarId, value: Option<ExprId>) -> Vec<(VarId, Option<ExprId>)> {
        let share = |module: &mut Module, value: ExprId, index: usize, ty: Type| {
            if module[value].op == Op::Construct {
                return module[value].operands[index];
            }
            let base = module.duplicate(value);
            if matches!(module[base].ty, Type::Struct(_)) {
                return module.add_expr(Op::Field(index as u32), &[base], ty);
            }
            let index = module.add_constant(Value::int(index as i32));
            module.add_expr(Op::Index, &[base, index], ty)
        };
        let parts = self.parts[whole].iter().enumerate();
        parts.map(|(index, &part)| (part, value.map(|value| share(module, value, index, module[part].ty)))).collect()
    }
}

impl Rewriter for Splitter {
    #[inline]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let node = &module[site.expr];
        (matches!(node.op, Op::Field(_) | Op::Index) || !node.ty.is_basic()) && self.redirect(module, site)
    }

    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, before: &mut Block) -> bool {
        match stmt.kind {
            StmtKind::Declare(whole, value) if !self.parts[whole].is_empty() => {
                let parts = self.declarations(module, whole, value);
                before.extend(parts.into_iter().map(|(part, value)| Stmt::from(StmtKind::Declare(part, value))));
            }
            StmtKind::Expr(expr) => {
                let stored = whole_assignment(module, expr).filter(|&(whole, _)| !self.parts[whole].is_empty());
                let Some((whole, value)) = stored else { return false };
                // The value may read the parts, so all are computed before any is stored.
                let mut stores = Block::new();
                for (part, value) in self.declarations(module, whole, Some(value)) {
                    let temporary = edit::local_copy(module, part);
                    before.push(StmtKind::Declare(temporary, value).into());
                    let value = module.add_use(temporary);
                    stores.push(assignment(module, part, value));
                }
                before.append(&mut stores);
            }
            _ => return false,
        }
        stmt.kind = nothing();
        true
    }
}

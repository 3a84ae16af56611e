//! Replacing a call that is a whole statement, initializer or returned value by a copy of the callee's body.
//!
//! Parameters become locals, filled in order and copied back at the end. Where a copy is impossible or plainly
//! needless, the argument itself takes the parameter's place.

use glsl_opt_ir::visit::{any_stmt, for_each_expr};
use glsl_opt_ir::{Block, Direction, ExprId, FuncId, Module, Op, Stmt, StmtKind, Storage, Type, VarFlags, VarId};

use super::{Chosen, returns};
use crate::analysis::effects::{Effect, Effects};
use crate::analysis::shape::{always_jumps, is_copyable};
use crate::context::Context;
use crate::edit::{self, Copier, zero_value};
use crate::walk::as_variable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding {
    Copy,
    Alias,
}

pub fn accepts(module: &Module, context: &Context, call: ExprId) -> bool {
    bindings(module, context, call).is_some()
}

fn direction(module: &Module, parameter: VarId) -> Direction {
    match module[parameter].storage {
        Storage::Parameter(direction) => direction,
        _ => Direction::In,
    }
}

fn bindings(module: &Module, context: &Context, call: ExprId) -> Option<Vec<Binding>> {
    let Op::Call(function) = module[call].op else { return None };
    let arguments = &module[call].operands;
    let effects: Vec<Effects> = (0..arguments.len())
        .map(|index| context.effects.of_use(module, arguments[index], module.role(call, index)))
        .collect();
    let body = context.effects.of_function(function);
    let bind = |(index, &parameter): (usize, &VarId)| {
        let (declared, argument) = (&module[parameter], arguments[index]);
        let others = || effects.iter().enumerate().filter(move |&(other, _)| other != index).map(|(_, each)| each);
        let is_undisturbed =
            |own: &Effects| own.is_pure() && !body.disturbs(own) && !others().any(|other| other.disturbs(own));
        let is_copied = is_copyable(module, declared.ty);
        if declared.ty != module[argument].ty {
            return None;
        }
        if direction(module, parameter) == Direction::In {
            // Mesa 22.3 passes the new value of an argument that a later one changes.
            if arguments[index + 1..]
                .iter()
                .any(|&later| context.effects.of_expr(module, later).disturbs(&effects[index]))
            {
                return None;
            }
            let can_alias = || {
                module.root_variable(argument).is_some()
                    && declared.precision == module[argument].precision
                    && !is_written(module, function, parameter)
                    && !body.disturbs(&effects[index])
                    && effects[index].is_pure()
                    && !effects[index].flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW)
            };
            return if is_copied { Some(Binding::Copy) } else { can_alias().then_some(Binding::Alias) };
        }
        let root = module.root_variable(argument)?;
        let is_alone = !others().any(|other| other.mentions(root));
        let is_same = as_variable(module, argument).is_some() && declared.precision.same_as(module[root].precision);
        let is_unseen =
            module[root].is_ordinary() && (module[root].is_local() || !body.conflicts_with(&effects[index]));
        if direction(module, parameter) == Direction::InOut
            && is_alone
            && is_same
            && is_unseen
            && declared.is_ordinary()
        {
            return Some(Binding::Alias);
        }
        // The place is evaluated again for the copy back, and the order of those copies is not specified.
        let has_fixed_place =
            indices(module, argument).all(|index| is_undisturbed(&context.effects.of_expr(module, index)));
        (is_copied && has_fixed_place && !others().any(|other| other.writes.contains(&root))).then_some(Binding::Copy)
    };
    module[function].parameters.iter().enumerate().map(bind).collect()
}

/// What a place is computed from, besides its variable.
fn indices(module: &Module, place: ExprId) -> impl Iterator<Item = ExprId> {
    let steps = std::iter::successors(Some(place), |&step| module[step].operands.first().copied());
    steps.filter_map(|step| match module[step].op {
        Op::Index => Some(module[step].operands[1]),
        Op::Field(_) => Some(module[step].operands[0]).filter(|&base| module.is_reference(module[base].ty)),
        _ => None,
    })
}

fn is_written(module: &Module, function: FuncId, parameter: VarId) -> bool {
    let mut written = false;
    for_each_expr(module, &module[function].body, |expr, role| {
        written |= role.writes() && as_variable(module, expr) == Some(parameter);
    });
    // A store to an image changes what the handle names, and not the handle.
    written && !matches!(module.element_type(module[parameter].ty), Type::Opaque(_))
}

pub struct Expander<'a> {
    pub context: &'a Context<'a>,
    pub caller: FuncId,
    pub selects: &'a dyn Fn(&Module, ExprId) -> bool,
    pub chosen: Chosen<'a>,
}

#[derive(Clone, Copy)]
struct Place {
    in_loop: bool,
    /// Whether the caller returns when the list ends.
    ends_caller: bool,
}

impl Expander<'_> {
    pub fn body(&self, module: &mut Module, body: &mut Block) -> bool {
        self.list(module, body, Place { in_loop: false, ends_caller: true })
    }

    fn list(&self, module: &mut Module, block: &mut Block, place: Place) -> bool {
        let (count, mut changed) = (block.len(), false);
        for (index, mut stmt) in std::mem::replace(block, Vec::with_capacity(count)).into_iter().enumerate() {
            let place = Place { ends_caller: place.ends_caller && index + 1 == count, ..place };
            if self.expand(module, &stmt, place, block).is_some() {
                changed = true;
                continue;
            }
            let is_branch = matches!(stmt.kind, StmtKind::If { .. } | StmtKind::Block(_));
            let inner = Place { ends_caller: place.ends_caller && is_branch, ..place };
            match &mut stmt.kind {
                StmtKind::Loop(looped) => {
                    changed |= self.list(module, &mut looped.body, Place { in_loop: true, ..inner })
                }
                kind => kind.blocks_mut().into_iter().for_each(|nested| changed |= self.list(module, nested, inner)),
            }
            block.push(stmt);
        }
        changed
    }

    fn expand(&self, module: &mut Module, stmt: &Stmt, place: Place, out: &mut Block) -> Option<()> {
        let (StmtKind::Expr(call) | StmtKind::Declare(_, Some(call)) | StmtKind::Return(Some(call))) = stmt.kind else {
            return None;
        };
        let callee = (self.chosen)(module, call).filter(|_| (self.selects)(module, call))?;
        let (function, bindings) = (callee.function, bindings(module, self.context, call)?);
        let (parameters, arguments) = (module[function].parameters.clone(), module[call].operands.clone());
        let copies_back = |module: &Module, index: usize| {
            bindings[index] == Binding::Copy && direction(module, parameters[index]) != Direction::In
        };
        let keeps_returns = self.is_tail_call(module, stmt, function, place)
            && !(0..parameters.len()).any(|index| copies_back(module, index));
        // A variable without an initializer starts at zero on each call, but not on each turn of a loop.
        let zeroes = place.in_loop && module.target.may_be_webgl();
        let cannot_zero =
            |stmt: &Stmt| matches!(stmt.kind, StmtKind::Declare(local, None) if !is_copyable(module, module[local].ty));
        let moves = callee.only_caller == Some(self.caller) && !zeroes && !bindings.contains(&Binding::Alias);
        if !(keeps_returns || callee.returns_fold)
            || zeroes && any_stmt(&module[function].body, &mut { cannot_zero })
            || self.context.for_speed() && callee.grows && !self.context.may_grow_by(callee.nodes)
            || !(moves || self.context.may_copy(callee.nodes))
        {
            return None;
        }
        let (ty, precision) = (module[function].result, module[function].result_precision);
        let has_result = !keeps_returns && !matches!(stmt.kind, StmtKind::Expr(_));
        let result = if has_result { Some(edit::temporary(module, function, ty, precision)?) } else { None };

        let (mut copier, mut code, mut copy_backs) = (Copier::new(zeroes), Block::new(), Block::new());
        for (index, (&parameter, &argument)) in parameters.iter().zip(&arguments).enumerate() {
            if bindings[index] == Binding::Alias {
                copier.alias(parameter, argument);
                continue;
            }
            let direction = direction(module, parameter);
            let local = if moves { parameter } else { copier.local_for(module, parameter) };
            if copies_back(module, index) {
                let value = module.add_use(local);
                copy_backs.push(StmtKind::Expr(module.add_assign(argument, value)).into());
            }
            module[local].storage = Storage::Local;
            module[local].flags.remove(VarFlags::CONST);
            let value = match direction {
                Direction::In => Some(argument),
                Direction::InOut => Some(module.duplicate(argument)),
                Direction::Out => zeroes.then(|| zero_value(module, module[local].ty)),
            };
            code.push(StmtKind::Declare(local, value).into());
        }
        let mut body = std::mem::take(&mut module[function].body);
        if !moves {
            let copy = copier.block(module, &body);
            module[function].body = std::mem::replace(&mut body, copy);
        }
        if keeps_returns {
            code.append(&mut body);
            out.push(StmtKind::Block(code).into());
            return Some(());
        }
        returns::fold(module, &mut body, result);
        out.extend(result.map(|result| Stmt::from(StmtKind::Declare(result, None))));
        code.append(&mut body);
        code.append(&mut copy_backs);
        out.push(StmtKind::Block(code).into());
        if let Some(result) = result {
            edit::use_name(module, call, result);
            out.push(stmt.clone());
        }
        Some(())
    }

    /// Whether a `return` of the callee does what a `return` of the caller would.
    fn is_tail_call(&self, module: &Module, stmt: &Stmt, function: FuncId, place: Place) -> bool {
        let (caller, callee) = (&module[self.caller], &module[function]);
        caller.result == callee.result
            && match stmt.kind {
                StmtKind::Return(_) => {
                    caller.result_precision.same_as(callee.result_precision) && always_jumps(&callee.body)
                }
                StmtKind::Expr(_) => place.ends_caller && callee.result == Type::Void,
                _ => false,
            }
    }
}

//! Functions and their calls.

use glsl_opt_ir::*;

use super::outside::Turn;
use super::place::Place;
use super::{Callee, Compiled, Compiler, Scope};
use crate::cell::Cell;
use crate::program::{EventKind, Instr, Slot};

/// An evaluated argument: its value unless it is only written, and its place if it is written.
pub struct Argument {
    pub value: Option<Slot>,
    pub place: Option<Place>,
}

impl Compiler<'_> {
    fn callee(&mut self, id: FuncId) -> Compiled<Callee> {
        if let Some(&callee) = self.callees.get(&id) {
            return Ok(callee);
        }
        let function = &self.module[id];
        let callee = Callee { label: self.label(), result: self.allocate(function.result)? };
        self.callees.insert(id, callee);
        self.pending.push(id);
        Ok(callee)
    }

    pub(super) fn function(&mut self, id: FuncId) -> Compiled<()> {
        let (function, callee) = (&self.module[id], self.callee(id)?);
        self.scope = Scope { function: Some(id), visible: function.parameters.clone(), ..Scope::default() };
        self.mark(callee.label);
        self.statements(&function.body)?;
        if function.name == Symbol::EMPTY {
            self.hand_over_if_any("the end of the statements", self.in_scope(), Turn::Reads)?;
        }
        self.emit(Instr::Fill { to: callee.result, count: self.size(function.result)?, cell: Cell::UNDEFINED });
        self.emit(Instr::Return);
        Ok(())
    }

    pub(super) fn return_statement(&mut self, value: Option<ExprId>) -> Compiled<()> {
        if self.scope.function.is_some_and(|id| self.module[id].name == Symbol::EMPTY) {
            return self.leave_chunk("return", value);
        }
        if let (Some(value), Some(id)) = (value, self.scope.function) {
            let function = &self.module[id];
            let from = self.value(value, function.result_precision)?;
            let place = Place::registers(self.callee(id)?.result, function.result, function.result_precision);
            self.store(place, from)?;
        }
        self.emit(Instr::Return);
        Ok(())
    }

    /// A jump from bare statements into the host's function.
    pub(super) fn leave_chunk(&mut self, jump: &str, value: Option<ExprId>) -> Compiled<()> {
        let value =
            value.map(|it| self.value(it, Precision::NONE).map(|slot| (slot, self.module[it].ty))).transpose()?;
        self.event(jump, value.as_slice(), EventKind::Plain);
        self.emit(Instr::Return);
        Ok(())
    }

    pub(super) fn call(&mut self, expr: ExprId, function: FuncId) -> Compiled<Slot> {
        let module = self.module;
        let arguments = self.arguments(expr, &|index| module[module[function].parameters[index]].precision)?;
        match module[function].flags.contains(FuncFlags::DEFINED) {
            true => self.invoke(function, &arguments),
            false => self.call_outside(function, &arguments),
        }
    }

    pub(super) fn invoke(&mut self, id: FuncId, arguments: &[Argument]) -> Compiled<Slot> {
        let (function, callee) = (&self.module[id], self.callee(id)?);
        for (&parameter, argument) in function.parameters.iter().zip(arguments) {
            let (place, slot) = (self.variable(parameter)?, self.slot_of(parameter)?);
            if let Some(to) = place.offset {
                let target = argument.place.ok_or("a ray query comes from outside")?;
                let index = self.constant(&Value::int(target.base as i32))?;
                self.emit(Instr::Offset { to, base: target.offset, index, length: u64::MAX, stride: 1 });
                continue;
            }
            match argument.value {
                Some(value) => {
                    let value = self.convert(value, argument.place.map_or(place.ty, |p| p.value_type()), place.ty)?;
                    self.store(place, value)?;
                }
                None => self.clear(slot, place.ty)?,
            }
        }
        self.emit(Instr::Call(callee.label));
        for (&parameter, argument) in function.parameters.iter().zip(arguments) {
            if let Some(target) = argument.place.filter(|target| !self.is_passed_by_reference(target.ty)) {
                let slot = self.slot_of(parameter)?;
                let value = self.convert(slot, self.module[parameter].ty, target.value_type())?;
                self.store(target, value)?;
            }
        }
        self.snapshot(callee.result, function.result)
    }

    /// Evaluates the operands of `expr` from left to right. `context` gives the precision of each one's consumer.
    pub(super) fn arguments(&mut self, expr: ExprId, context: &dyn Fn(usize) -> Precision) -> Compiled<Vec<Argument>> {
        let operands = &self.module[expr].operands;
        let last_effect = operands.iter().skip(1).rposition(|&operand| self.has_effects(operand));
        let mut arguments = Vec::with_capacity(operands.len());
        for (index, &operand) in operands.iter().enumerate() {
            let role = self.module.role(expr, index);
            let is_lent =
                matches!(self.module[expr].op, Op::Call(_)) && self.is_passed_by_reference(self.module[operand].ty);
            let place = (role.writes() || is_lent).then(|| self.place(operand, Precision::NONE)).transpose()?;
            let mut value = match place {
                Some(place) => role.reads().then(|| self.load(place)).transpose()?,
                None => Some(self.value(operand, context(index))?),
            };
            if let (Some(slot), true) = (value, last_effect.is_some_and(|last| index <= last)) {
                value = Some(self.snapshot(slot, self.module[operand].ty)?);
            }
            arguments.push(Argument { value, place });
        }
        Ok(arguments)
    }

    /// A ray query is the one handle whose state lives in the invocation.
    pub(super) fn is_passed_by_reference(&self, ty: Type) -> bool {
        self.module.element_type(ty) == Type::Opaque(Opaque::RayQuery)
    }

    /// Whether evaluating `expr` may change a variable or memory.
    pub(super) fn has_effects(&mut self, expr: ExprId) -> bool {
        if let Some(known) = self.effects[expr] {
            return known;
        }
        let node = &self.module[expr];
        let own = match node.op {
            Op::Assign(_) | Op::Step(_) | Op::Call(_) | Op::Text(_) => true,
            Op::Builtin(builtin) => {
                builtin.effects().intersects(BuiltinEffects::WRITES_MEMORY | BuiltinEffects::SYNCHRONIZES)
                    || (0..node.operands.len()).any(|index| self.module.role(expr, index).writes())
            }
            _ => false,
        };
        let found = own || node.operands.iter().any(|&operand| self.has_effects(operand));
        self.effects[expr] = Some(found);
        found
    }
}

//! Calls of built-in functions.

use glsl_opt_ir::*;

use super::expr::Typed;
use super::{Compiled, Compiler, basic_cells};
use crate::hash;
use crate::program::{Abstract, Axes, Cells, Event, EventKind, Function, Instr, Slot};

impl Compiler<'_> {
    pub(super) fn builtin(&mut self, expr: ExprId, builtin: Builtin, context: Precision) -> Compiled<Slot> {
        let (node, precision) = (&self.module[expr], self.precision(expr, context));
        let (name, module) = (builtin.name(), self.module);
        let takes_values = || {
            let mut operands = node.operands.iter().enumerate();
            operands.all(|(index, &operand)| module.role(expr, index).is_value() && module[operand].ty.is_basic())
        };
        let slot = if name == "nonuniformEXT" {
            return self.value(node.operands[0], context);
        } else if let Some(operation) = super::memory::operation_of(name) {
            self.memory_builtin(expr, name, operation)?
        } else if let Some(axes) = derivative_axes(name) {
            let (of, to) = (self.operands(expr, precision)?[0], self.temporary(node.ty)?);
            self.program.has_neighbours = true;
            self.emit(Instr::Derivative { to, of: basic_cells(of.0, of.1), axes, coarse: name.ends_with("Coarse") });
            to
        } else if builtin.effects().is_empty() && !node.operands.is_empty() && takes_values() && is_arithmetic(builtin)
        {
            let operands = self.operands(expr, precision)?;
            self.arithmetic_builtin(builtin, &operands, node.ty, precision)?
        } else if has_two_results(builtin) {
            self.builtin_with_outputs(expr, builtin)?
        } else {
            self.abstract_builtin(expr, builtin)?
        };
        let is_fixed = matches!(builtin.result_precision(), ResultPrecision::Fixed(_));
        self.finish_operation(slot, node.ty, if is_fixed { node.precision } else { precision })
    }

    fn arithmetic_builtin(
        &mut self,
        builtin: Builtin,
        operands: &[Typed],
        ty: Type,
        precision: Precision,
    ) -> Compiled<Slot> {
        match *operands {
            // It is defined as `length(a - b)`, so the difference has the precision of the call.
            [a, b] if builtin == Builtin::Distance => {
                let difference = self.binary(BinaryOp::Subtract, a, b, a.1)?;
                self.finish_operation(difference, a.1, precision)?;
                self.evaluate(Function::Builtin(Builtin::Length), &[(difference, a.1)], ty, false)
            }
            [(a, _), (b, _), (selector, kind)] if builtin.name() == "mix" && !kind.is_float() => {
                let (to, count) = (self.temporary(ty)?, self.size(ty)?);
                self.emit(Instr::Choose { to, count, options: [a, b], selector: basic_cells(selector, kind) });
                Ok(to)
            }
            _ => self.evaluate(Function::Builtin(builtin), operands, ty, builtin.is_componentwise()),
        }
    }

    fn builtin_with_outputs(&mut self, expr: ExprId, builtin: Builtin) -> Compiled<Slot> {
        let node = &self.module[expr];
        let arguments = self.arguments(expr, &|_| Precision::NONE)?;
        let typed =
            arguments.iter().zip(&node.operands).map(|(argument, &operand)| (argument, self.module[operand].ty));
        let inputs: Vec<Typed> = typed.filter_map(|(argument, ty)| Some((argument.value?, ty))).collect();
        let second = if builtin == Builtin::Frexp { inputs[0].1.with_kind(ScalarKind::Int) } else { inputs[0].1 };
        let mut results = Vec::new();
        for (index, ty) in [inputs[0].1, second].into_iter().enumerate() {
            results.push((self.evaluate(Function::Result(builtin, index), &inputs, ty, true)?, ty));
        }
        let places: Vec<_> = arguments.iter().filter_map(|argument| argument.place).collect();
        for (&place, &(slot, ty)) in places.iter().zip(&results[2 - places.len()..]) {
            let value = self.convert(slot, ty, place.value_type())?;
            self.store(place, value)?;
        }
        Ok(results[0].0)
    }

    /// Any other built-in gives a seeded function of its arguments, and leaves a trace if it has effects.
    fn abstract_builtin(&mut self, expr: ExprId, builtin: Builtin) -> Compiled<Slot> {
        let (node, effects) = (&self.module[expr], builtin.effects());
        let arguments = self.arguments(expr, &|_| Precision::NONE)?;
        let (mut read, mut written) = (Vec::new(), Vec::new());
        for (argument, &operand) in arguments.iter().zip(&node.operands) {
            let ty = self.module[operand].ty;
            read.extend(argument.value.map(|slot| (slot, ty)));
            if let Some(place) = argument.place {
                written.push((place, (self.temporary(ty)?, ty)));
            }
        }
        if effects.intersects(BuiltinEffects::WRITES_MEMORY | BuiltinEffects::SYNCHRONIZES) {
            self.event(builtin.name(), &read, event_kind(builtin));
        }
        let result = self.temporary(node.ty)?;
        let results: Vec<Typed> = written.iter().map(|&(_, value)| value).chain([(result, node.ty)]).collect();
        self.abstract_call(builtin.name(), &read, &results, effects);
        for (place, (slot, _)) in written {
            self.store(place, slot)?;
        }
        Ok(result)
    }

    pub(super) fn abstract_value(&mut self, name: &str, arguments: &[Typed], ty: Type) -> Compiled<Slot> {
        let result = self.temporary(ty)?;
        self.abstract_call(name, arguments, &[(result, ty)], BuiltinEffects::empty());
        Ok(result)
    }

    pub(super) fn abstract_call(
        &mut self,
        name: &str,
        arguments: &[Typed],
        results: &[Typed],
        mut effects: BuiltinEffects,
    ) {
        if self.module.target.stage.is_some_and(|stage| stage != Stage::Fragment) {
            effects.remove(BuiltinEffects::DERIVATIVE);
        }
        let (arguments, results) = (self.all_cells(arguments), self.all_cells(results));
        self.program.has_neighbours |= effects.contains(BuiltinEffects::CONVERGENT) && !results.is_empty();
        self.program.has_neighbours |= effects.contains(BuiltinEffects::DERIVATIVE);
        self.emit(Instr::Abstract(Box::new(Abstract { name_hash: hash::of_text(name), arguments, results, effects })));
    }

    pub(super) fn event(&mut self, name: &str, arguments: &[Typed], kind: EventKind) {
        self.named_event(name.into(), hash::of_text(name), arguments, kind);
    }

    pub(super) fn named_event(&mut self, name: String, name_hash: u64, arguments: &[Typed], kind: EventKind) {
        self.program.has_barriers |= kind == EventKind::Barrier;
        self.emit(Instr::Event(Box::new(Event { name, name_hash, arguments: self.all_cells(arguments), kind })));
    }

    pub(super) fn all_cells(&self, values: &[Typed]) -> Vec<Cells> {
        values.iter().flat_map(|&(slot, ty)| self.cells(slot, ty)).collect()
    }
}

fn derivative_axes(name: &str) -> Option<Axes> {
    let families = [("dFdx", Axes::X), ("dFdy", Axes::Y), ("fwidth", Axes::Both)];
    families.into_iter().find(|(prefix, _)| name.starts_with(prefix)).map(|(_, axes)| axes)
}

fn event_kind(builtin: Builtin) -> EventKind {
    match builtin.name() {
        "barrier" | "controlBarrier" => EventKind::Barrier,
        "EmitVertex" | "EmitStreamVertex" => EventKind::Emit,
        _ if builtin.effects().contains(BuiltinEffects::SYNCHRONIZES) => EventKind::Handover,
        _ => EventKind::Plain,
    }
}

fn has_two_results(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(builtin, Modf | Frexp | UaddCarry | UsubBorrow | UmulExtended | ImulExtended)
}

fn is_arithmetic(builtin: Builtin) -> bool {
    !builtin.name().starts_with("noise")
}

pub(super) fn sees_signed_zero(builtin: Builtin, operands: &[Typed]) -> bool {
    let name = builtin.name();
    let shows_bits = name.contains("BitsTo")
        || name.starts_with("packHalf")
        || name.starts_with("packFloat")
        || name == "unpackDouble2x32";
    operands[0].1.is_float() && (shows_bits || name == "atan" && operands.len() == 2)
}

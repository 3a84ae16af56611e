//! Functions, their calls, and the entry points.

use glsl_opt_ir::*;

use super::place::Place;
use super::{Callee, Compiled, Compiler, Scope};
use crate::cell::Cell;
use crate::layout::Space;
use crate::program::{Instr, Slot, Source};

/// An evaluated argument: its value unless it is only written, and its place if it is written.
pub struct Argument {
    pub value: Option<Slot>,
    pub place: Option<Place>,
}

impl Compiler<'_> {
    /// Calls each entry point in turn. In a library, that is every function.
    pub(super) fn entry_points(&mut self) -> Compiled<()> {
        let module = self.module;
        let is_entry = |&id: &FuncId| module.kind != ModuleKind::Shader || module[id].flags.contains(FuncFlags::ENTRY);
        let mut entries: Vec<FuncId> = module.defined_functions().into_iter().filter(is_entry).collect();
        entries.sort_by_cached_key(|&id| (&module[module[id].name] != "main", signature(module, id)));
        // The host's `main` calls the other entry points, if there is none here.
        if entries.first().is_some_and(|&id| &module[module[id].name] == "main") {
            entries.truncate(1);
        }
        entries.into_iter().try_for_each(|function| self.entry_point(function))
    }

    /// Feeds the parameters as inputs, and takes what comes back as outputs.
    fn entry_point(&mut self, id: FuncId) -> Compiled<()> {
        let (module, function) = (self.module, &self.module[id]);
        let signature = signature(module, id);
        let mut arguments = Vec::new();
        for (index, &parameter) in function.parameters.iter().enumerate() {
            let Variable { ty, precision, storage, .. } = module[parameter];
            let name = format!("parameter {} of {signature}", index + 1);
            let is_pixel = &module[function.name] == "mainImage" && ty == Type::Vector(ScalarKind::Float, 2);
            let root =
                self.add_root(&name, ty, Space::Memory, if is_pixel { Source::FragCoord } else { Source::Input });
            let value = Some(self.load(self.whole_root(root, precision))?);
            let is_written = storage != Storage::Parameter(Direction::In);
            let place = is_written.then(|| self.result_place(&name, ty)).transpose()?;
            arguments.push(Argument { value: value.filter(|_| storage != Storage::Parameter(Direction::Out)), place });
        }
        let result = self.invoke(id, &arguments)?;
        let place = self.result_place(&signature, function.result)?;
        self.store(place, result).map(drop)
    }

    fn result_place(&mut self, name: &str, ty: Type) -> Compiled<Place> {
        let slot = self.allocate(ty)?;
        self.add_output(name, slot, ty, false);
        Ok(Place::registers(slot, ty, Precision::NONE))
    }

    fn callee(&mut self, id: FuncId) -> Compiled<Callee> {
        if let Some(&callee) = self.callees.get(&id) {
            return Ok(callee);
        }
        let function = &self.module[id];
        if !function.flags.contains(FuncFlags::DEFINED) {
            return Err(format!("it calls `{}`, which is defined elsewhere", &self.module[function.name]));
        }
        let callee = Callee { label: self.label(), result: self.allocate(function.result)? };
        self.callees.insert(id, callee);
        self.pending.push(id);
        Ok(callee)
    }

    pub(super) fn function(&mut self, id: FuncId) -> Compiled<()> {
        let (function, callee) = (&self.module[id], self.callee(id)?);
        self.scope = Scope { function: Some(id), ..Scope::default() };
        self.mark(callee.label);
        self.block(&function.body)?;
        self.emit(Instr::Fill { to: callee.result, count: self.size(function.result)?, cell: Cell::UNDEFINED });
        self.emit(Instr::Return);
        Ok(())
    }

    pub(super) fn return_statement(&mut self, value: Option<ExprId>) -> Compiled<()> {
        if let (Some(value), Some(id)) = (value, self.scope.function) {
            let function = &self.module[id];
            let from = self.value(value, function.result_precision)?;
            let place = Place::registers(self.callee(id)?.result, function.result, function.result_precision);
            self.store(place, from)?;
        }
        self.emit(Instr::Return);
        Ok(())
    }

    pub(super) fn call(&mut self, expr: ExprId, function: FuncId) -> Compiled<Slot> {
        let module = self.module;
        let arguments = self.arguments(expr, &|index| module[module[function].parameters[index]].precision)?;
        self.invoke(function, &arguments)
    }

    fn invoke(&mut self, id: FuncId, arguments: &[Argument]) -> Compiled<Slot> {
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
            Op::Assign(_) | Op::Step(_) | Op::Call(_) => true,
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

fn signature(module: &Module, id: FuncId) -> String {
    let types: Vec<String> = module[id].parameters.iter().map(|&p| module.describe_type(module[p].ty)).collect();
    format!("{}({})", &module[module[id].name], types.join(", "))
}

//! The places where a run starts.

use glsl_opt_ir::*;

use super::call::Argument;
use super::outside::Turn;
use super::place::Place;
use super::{Compiled, Compiler};
use crate::contract::EntryPoint;
use crate::layout::Space;
use crate::program::{Instr, Source};

impl Compiler<'_> {
    pub(super) fn entry_points(&mut self) -> Compiled<()> {
        let plan = self.plan;
        let labels: Box<[_]> = plan.entries.iter().map(|_| self.label()).collect();
        self.emit(Instr::Enter(labels.clone()));
        let is_global = |&id: &VarId| self.module[id].storage == Storage::Global;
        let globals: Vec<VarId> = self.in_scope().into_iter().filter(is_global).collect();
        for (index, entry) in plan.entries.iter().enumerate() {
            self.mark(labels[index]);
            // Constants are shown once.
            let is_wanted = |&id: &VarId| index == 0 || !self.module[id].flags.contains(VarFlags::CONST);
            let globals: Vec<VarId> =
                globals.iter().copied().filter(|it| plan.contract.is_part && is_wanted(it)).collect();
            self.hand_over_if_any("the start", globals.clone(), Turn::Writes)?;
            let first_output = self.program.outputs.len();
            (0..entry.calls).try_for_each(|_| self.entry_point(entry))?;
            self.program.outputs[first_output..].iter_mut().for_each(|output| output.entry = Some(index));
            self.hand_over_if_any("the end", globals, Turn::Reads)?;
            self.emit(Instr::Return);
            self.end_statement();
        }
        Ok(())
    }

    /// Feeds the parameters as inputs, and takes what comes back as outputs.
    fn entry_point(&mut self, EntryPoint { signature, functions, .. }: &EntryPoint) -> Compiled<()> {
        let Some(id) = functions.map(|functions| functions[self.side]) else { return Ok(()) };
        let (module, function) = (self.module, &self.module[id]);
        let mut arguments = Vec::new();
        for (index, &parameter) in function.parameters.iter().enumerate() {
            let Variable { ty, precision, storage, .. } = module[parameter];
            let name = format!("parameter {} of {signature}", index + 1);
            let is_pixel = &module[function.name] == "mainImage"
                && function.parameters.len() == 2
                && ty == Type::Vector(ScalarKind::Float, 2);
            let root =
                self.add_root(&name, ty, Space::Memory, if is_pixel { Source::FragCoord } else { Source::Input });
            let value = Some(self.load(self.whole_root(root, precision))?);
            let is_written = storage != Storage::Parameter(Direction::In);
            let place = is_written.then(|| self.result_place(&name, ty)).transpose()?;
            arguments.push(Argument { value: value.filter(|_| storage != Storage::Parameter(Direction::Out)), place });
        }
        let result = self.invoke(id, &arguments)?;
        let place = self.result_place(signature, function.result)?;
        self.store(place, result).map(drop)
    }

    fn result_place(&mut self, name: &str, ty: Type) -> Compiled<Place> {
        let slot = self.allocate(ty)?;
        self.add_output(name, slot, ty, false);
        Ok(Place::registers(slot, ty, Precision::NONE))
    }
}

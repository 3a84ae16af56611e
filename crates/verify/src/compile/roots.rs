//! Where each variable lives, and what the interface is fed with.

use glsl_opt_ir::*;

use super::place::Place;
use super::{Compiled, Compiler};
use crate::cell::{Cell, Taint};
use crate::hash;
use crate::interface::{host_name, is_shared};
use crate::layout::Space;
use crate::program::{Instr, Output, Root, RootId, Slot, Source};

impl Compiler<'_> {
    pub(super) fn variable(&mut self, id: VarId) -> Compiled<Place> {
        if let Some(place) = self.variables[id] {
            return Ok(place);
        }
        let variable = &self.module[id];
        let name = host_name(self.module, id);
        if self.module.element_type(variable.ty).is_unknown() {
            return Err(format!("the type of `{name}` is not known"));
        }
        if variable.storage == Storage::Host {
            return self.place_outside(id);
        }
        let name = self.naming.original(&name);
        if variable.storage == Storage::Input && self.module.facts_of_variable(id).contains(Facts::OBSERVED) {
            self.program.sampled.push(name.into());
        }
        let place = match self.source(variable, name) {
            Some(source) => {
                let root = self.add_root(name, variable.ty, Space::Memory, source);
                self.whole_root(root, variable.precision)
            }
            // The parameter holds the slot of its argument.
            None if matches!(variable.storage, Storage::Parameter(_)) && self.is_passed_by_reference(variable.ty) => {
                Place { offset: Some(self.allocate(Type::INT)?), ..Place::registers(0, variable.ty, Precision::NONE) }
            }
            None => Place::registers(self.allocate(variable.ty)?, variable.ty, variable.precision),
        };
        if variable.storage == Storage::Output && place.root.is_none() {
            let is_zeroed = !name.starts_with("gl_") || ["gl_FragColor", "gl_FragData", "gl_Position"].contains(&name);
            let mut cell = if is_zeroed { self.initial_cell(variable.ty) } else { Cell::UNDEFINED };
            cell.taint |= Taint::UNWRITTEN;
            self.prologue.push(Instr::Fill { to: place.base as Slot, count: self.size(variable.ty)?, cell });
            self.add_output(name, place.base as Slot, variable.ty, false);
        }
        self.variables[id] = Some(place);
        Ok(place)
    }

    /// A variable of the host's, whose code sets it and reads it.
    pub(super) fn place_outside(&mut self, id: VarId) -> Compiled<Place> {
        let Variable { name, ty, precision, .. } = self.module[id];
        let name = &self.module[name];
        let source = if ty.is_vector() && is_resolution(name) { Source::Resolution } else { Source::Host };
        let root = self.add_root(name, ty, Space::Memory, source);
        let place = self.whole_root(root, precision);
        Ok(*self.variables[id].insert(place))
    }

    /// The first slot of a local, a parameter or a global.
    pub(super) fn slot_of(&mut self, variable: VarId) -> Compiled<Slot> {
        Ok(self.variable(variable)?.base as Slot)
    }

    /// `None` for what belongs to the invocation, and so lives in registers.
    fn source(&self, variable: &Variable, name: &str) -> Option<Source> {
        let stage = self.module.target.stage;
        let has_word = |word: &str| variable.qualifiers.words.iter().any(|&other| &self.module[other] == word);
        let shares_outputs = matches!(stage, Some(Stage::Mesh | Stage::TessellationControl));
        Some(match (variable.storage, name) {
            (Storage::Local | Storage::Parameter(_) | Storage::Global | Storage::Host, _) => return None,
            (_, "gl_FragCoord") => Source::FragCoord,
            (_, "gl_LocalInvocationIndex") => Source::InvocationIndex,
            (_, "gl_InvocationID") if stage == Some(Stage::TessellationControl) => Source::InvocationIndex,
            (_, "gl_LocalInvocationID") => Source::LocalId,
            (_, "gl_GlobalInvocationID") => Source::GlobalId,
            (_, "gl_WorkGroupID") => Source::WorkgroupId,
            (_, "gl_WorkGroupSize") => Source::WorkgroupSize,
            (_, "gl_SubgroupInvocationID" | "gl_SubGroupInvocationARB") => Source::SubgroupInvocation,
            (_, "gl_HelperInvocation") => Source::IsHelper,
            (Storage::Uniform, _) if variable.ty.is_vector() && is_resolution(name) => Source::Resolution,
            (Storage::Uniform, _) => Source::Uniform,
            (Storage::Input, _) => Source::Input,
            (Storage::Output, _) if shares_outputs => Source::Output,
            (Storage::Output, _) => return None,
            (Storage::Memory, _) if is_shared(self.module, variable) => Source::Shared,
            (Storage::Memory, _) if has_word("out") || shares_outputs && name.starts_with("gl_") => Source::Output,
            (Storage::Memory, _) => Source::Buffer,
        })
    }

    pub(super) fn add_root(&mut self, name: &str, ty: Type, space: Space, source: Source) -> RootId {
        // An input block and an output block may share a name.
        let name_hash = hash::of_text(name);
        let address = hash::mix(name_hash, (source == Source::Output).into());
        self.program.roots.push(Root { name: name.into(), name_hash, address, ty, space, source });
        self.program.roots.len() - 1
    }

    pub(super) fn whole_root(&self, root: RootId, precision: Precision) -> Place {
        let Root { address, ty, .. } = self.program.roots[root];
        Place { root: Some(root), base: address, ..Place::registers(0, ty, precision) }
    }

    /// Makes the value at `slot` a result of the shader. The other shader need not have an `optional` one.
    pub(super) fn add_output(&mut self, name: &str, slot: Slot, ty: Type, optional: bool) {
        let root = self.add_root(name, ty, Space::Registers, Source::Output);
        let start = self.program.roots[root].address;
        for cells in self.cells(slot, ty) {
            let output = |own: Slot| Output {
                root,
                address: start.wrapping_add((own - slot).into()),
                slot: own,
                kind: cells.kind,
                optional,
                entry: None,
            };
            self.program.outputs.extend(cells.slots().map(output));
        }
    }

    /// The host sees the initializer of a uniform, and may then set another value.
    pub(super) fn default_value(&mut self, id: VarId, value: ExprId) -> Compiled<()> {
        let (ty, name) = (self.module[id].ty, host_name(self.module, id));
        let name = self.naming.original(&name);
        let (to, from) = (self.allocate(ty)?, self.value(value, Precision::NONE)?);
        self.add_output(&format!("the initializer of {name}"), to, ty, true);
        self.copy(to, from, ty)
    }
}

/// Shaders divide `gl_FragCoord` by such a uniform, and show little unless the two fit.
fn is_resolution(name: &str) -> bool {
    name.to_ascii_lowercase().contains("resolution")
}

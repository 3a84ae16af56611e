//! Parts of variables and of memory: finding, reading and writing them.

use glsl_opt_ir::*;

use super::{Compiled, Compiler};
use crate::layout::Space;
use crate::program::{Access, Cells, Instr, RootId, Slot, Source};

#[derive(Clone, Copy)]
pub struct Place {
    /// `None` in registers.
    pub root: Option<RootId>,
    /// A slot or an address.
    pub base: u64,
    /// Holds what is added to `base` at run time.
    pub offset: Option<Slot>,
    /// The type before the swizzle.
    pub ty: Type,
    pub swizzle: Option<Swizzle>,
    pub precision: Precision,
}

impl Place {
    pub fn registers(slot: Slot, ty: Type, precision: Precision) -> Place {
        Place { root: None, base: slot.into(), offset: None, ty, swizzle: None, precision }
    }

    fn space(&self) -> Space {
        if self.root.is_some() { Space::Memory } else { Space::Registers }
    }

    fn part(self, offset: u64, ty: Type) -> Place {
        Place { base: self.base.wrapping_add(offset), ty, swizzle: None, ..self }
    }

    fn vector_type(&self, size: usize) -> Type {
        self.ty.scalar_kind().map_or(self.ty, |kind| Type::vector(kind, size))
    }

    pub fn value_type(&self) -> Type {
        self.swizzle.map_or(self.ty, |swizzle| self.vector_type(swizzle.lanes().len()))
    }

    fn swizzled(self, outer: Swizzle) -> Place {
        let swizzle = self.swizzle.map_or(outer, |inner| inner.then(outer));
        let lanes = swizzle.lanes();
        if lanes.windows(2).all(|pair| pair[1] == pair[0] + 1) {
            self.part(lanes[0].into(), self.vector_type(lanes.len()))
        } else {
            Place { swizzle: Some(swizzle), ..self }
        }
    }
}

impl Compiler<'_> {
    /// Evaluates the indices in `expr`. What is not part of a variable is computed into a temporary.
    pub(super) fn place(&mut self, expr: ExprId, context: Precision) -> Compiled<Place> {
        let node = &self.module[expr];
        match node.op {
            Op::Variable(variable) => self.variable(variable),
            Op::Parens => self.place(node.operands[0], context),
            Op::Swizzle(swizzle) => Ok(self.place(node.operands[0], context)?.swizzled(swizzle)),
            Op::Field(index) => {
                let base = self.place(node.operands[0], context)?;
                self.field(base, index as usize)
            }
            Op::Index => {
                let base = self.place(node.operands[0], context)?;
                self.element(base, node.operands[1])
            }
            _ => Ok(Place::registers(self.value(expr, context)?, node.ty, node.precision)),
        }
    }

    fn field(&mut self, mut base: Place, index: usize) -> Compiled<Place> {
        let Type::Struct(id) = base.ty else { return Err("it selects a member of an unknown type".into()) };
        if self.module.is_reference(base.ty) {
            let reference = self.load(base)?;
            base = self.pointee("a buffer reference", &[(reference, base.ty)], base.ty)?;
        }
        let member = &self.module[id].members[index];
        let part = base.part(self.layout.member_offset(id, index, base.space()), member.ty);
        Ok(Place { precision: member.precision, ..part })
    }

    fn element(&mut self, mut base: Place, index: ExprId) -> Compiled<Place> {
        let mut index_slot = self.value(index, Precision::NONE)?;
        if self.module.is_reference(base.ty) {
            let arguments = [(self.load(base)?, base.ty), (index_slot, self.module[index].ty)];
            return Ok(Place::registers(self.abstract_value("[]", &arguments, base.ty)?, base.ty, Precision::NONE));
        }
        if let Some(swizzle) = base.swizzle.take() {
            let parts = swizzle.lanes().iter().map(|&lane| Scalar::Int(lane.into())).collect();
            let lanes = Value { ty: Type::vector(ScalarKind::Int, swizzle.lanes().len()), parts };
            let table = Place::registers(self.constant(&lanes)?, lanes.ty, Precision::NONE);
            let entry = self.indexed(table, index_slot)?;
            index_slot = self.load(entry)?;
            return self.indexed(base, index_slot);
        }
        let (element, length) = self.layout.elements(base.ty, base.space());
        match self.module.constant(index).and_then(Value::as_integer) {
            Some(index) if (index as u64) < length => {
                Ok(base.part(self.layout.size(element, base.space()).wrapping_mul(index as u64), element))
            }
            _ => self.indexed(base, index_slot),
        }
    }

    fn indexed(&mut self, base: Place, index: Slot) -> Compiled<Place> {
        let (element, length) = self.layout.elements(base.ty, base.space());
        let (to, stride) = (self.temporary(Type::INT)?, self.layout.size(element, base.space()));
        self.emit(Instr::Offset { to, base: base.offset, index, length, stride });
        Ok(Place { offset: Some(to), ty: element, ..base })
    }

    /// The buffer memory that `parts` identify together.
    pub(super) fn pointee(&mut self, name: &str, parts: &[(Slot, Type)], ty: Type) -> Compiled<Place> {
        let root = self.add_root(name, Type::Void, Space::Memory, Source::Buffer);
        let to = self.temporary(Type::INT)?;
        self.emit(Instr::Address { to, parts: self.all_cells(parts).into() });
        Ok(Place { root: Some(root), offset: Some(to), ..Place::registers(0, ty, Precision::NONE) })
    }

    /// The slot may be the variable's own, so it holds the value only until the next effect.
    pub(super) fn load(&mut self, place: Place) -> Compiled<Slot> {
        if let Some(swizzle) = place.swizzle {
            let whole = self.load(Place { swizzle: None, ..place })?;
            let gathered = self.temporary(place.value_type())?;
            for (to, &lane) in (gathered..).zip(swizzle.lanes()) {
                self.emit(Instr::Copy { to, from: whole + Slot::from(lane), count: 1 });
            }
            return Ok(gathered);
        }
        match (place.root, place.offset) {
            (None, None) => Ok(place.base as Slot),
            (None, Some(offset)) => {
                let to = self.temporary(place.ty)?;
                self.emit(Instr::LoadIndexed { to, base: place.base as Slot, offset, count: self.size(place.ty)? });
                Ok(to)
            }
            (Some(root), None) if self.is_fixed(root) => self.fixed_load(root, place),
            (Some(root), _) => {
                let to = self.temporary(place.ty)?;
                self.load_from_memory(to, root, place);
                Ok(to)
            }
        }
    }

    /// With many entry points, each would load what all the others need.
    fn is_fixed(&self, root: RootId) -> bool {
        use Source::*;
        self.plan.entries.len() <= 2
            && !matches!(self.program.roots[root].source, Buffer | Host | Output | Shared | IsHelper)
    }

    /// Loads what cannot change once, in the prologue.
    fn fixed_load(&mut self, root: RootId, place: Place) -> Compiled<Slot> {
        let key = (root, place.base, place.ty);
        if let Some(&slot) = self.fixed_loads.get(&key) {
            return Ok(slot);
        }
        let (slot, start) = (self.allocate(place.ty)?, self.program.code.len());
        self.load_from_memory(slot, root, place);
        self.prologue.extend(self.program.code.drain(start..));
        self.fixed_loads.insert(key, slot);
        Ok(slot)
    }

    fn load_from_memory(&mut self, to: Slot, root: RootId, place: Place) {
        for (access, ty, precision) in self.accesses(to, root, place) {
            self.emit(if matches!(ty, Type::Opaque(_)) { Instr::LoadHandle(access) } else { Instr::Load(access) });
            self.nudge(access.cells);
            self.round_cells(access.cells, ty, precision);
        }
    }

    fn accesses(&self, slot: Slot, root: RootId, place: Place) -> Vec<(Access, Type, Precision)> {
        let access = |piece: crate::layout::Piece| {
            let cells = Cells { slot: slot + piece.register_offset, count: piece.count, kind: piece.kind() };
            let address = place.base.wrapping_add(piece.memory_offset);
            (Access { cells, root, address, offset: place.offset }, piece.ty, piece.precision)
        };
        self.layout.pieces(place.ty, place.precision).into_iter().map(access).collect()
    }

    /// Returns a slot with the value as it was stored.
    pub(super) fn store(&mut self, place: Place, mut from: Slot) -> Compiled<Slot> {
        let ty = place.value_type();
        // Components are stored one by one, and `v.yz = v.xy` must read them all first.
        let may_overlap = ty.is_vector() && (place.offset.is_some() || place.base.abs_diff(from.into()) < 4);
        if may_overlap || self.rounding(ty, place.precision).is_some() {
            from = self.snapshot(from, ty)?;
            self.round(from, ty, place.precision)?;
        }
        match place.swizzle {
            None => self.store_whole(place, from)?,
            Some(swizzle) => {
                for (from, &lane) in (from..).zip(swizzle.lanes()) {
                    self.store_whole(place.part(lane.into(), place.vector_type(1)), from)?;
                }
            }
        }
        Ok(from)
    }

    fn store_whole(&mut self, place: Place, from: Slot) -> Compiled<()> {
        let (base, count) = (place.base as Slot, self.size(place.ty)?);
        match (place.root, place.offset) {
            (None, None) => self.emit(Instr::Copy { to: base, from, count }),
            (None, Some(offset)) => self.emit(Instr::StoreIndexed { from, base, offset, count }),
            (Some(root), _) => {
                self.program.writes_memory = true;
                for (access, ..) in self.accesses(from, root, place) {
                    self.emit(Instr::Store(access));
                }
            }
        }
        Ok(())
    }
}

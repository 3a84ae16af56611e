//! How values of each type are laid out as a row of cells.

use glsl_opt_ir::{ArraySize, IdMap, Module, Precision, ScalarKind, Struct, StructId, Type};

/// The room that an array of unknown length gets in registers, and in memory, where room costs nothing.
const OPEN_LENGTH: [u64; 2] = [32, 1 << 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Registers,
    Memory,
}

/// Neighbouring cells of one kind within a value.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub register_offset: u32,
    pub memory_offset: u64,
    pub count: u32,
    /// The scalar, vector, matrix, handle or reference type of its elements.
    pub ty: Type,
    pub precision: Precision,
}

impl Piece {
    /// Handles and references are addresses.
    pub fn kind(&self) -> ScalarKind {
        self.ty.scalar_kind().unwrap_or(ScalarKind::Uint64)
    }
}

pub struct Layout<'m> {
    module: &'m Module,
    struct_sizes: IdMap<Struct, [u64; 2]>,
}

impl<'m> Layout<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut layout = Layout { module, struct_sizes: IdMap::for_arena(&module.structs) };
        module.structs.ids().for_each(|id| layout.measure(id));
        layout
    }

    /// A struct of the host's may come after one that holds it.
    fn measure(&mut self, id: StructId) {
        if self.struct_sizes[id] != [0; 2] {
            return;
        }
        let (module, members) = (self.module, &self.module[id].members);
        for ty in members.iter().map(|member| module.element_type(member.ty)) {
            if let (Type::Struct(inner), false) = (ty, module.is_reference(ty)) {
                self.measure(inner);
            }
        }
        let size = |space| self.member_offset(id, members.len(), space).max(1);
        self.struct_sizes[id] = [Space::Registers, Space::Memory].map(size);
    }

    pub fn size(&self, ty: Type, space: Space) -> u64 {
        match ty {
            Type::Void => 0,
            Type::Struct(id) if !self.module.is_reference(ty) => self.struct_sizes[id][space as usize],
            Type::Array(_) => {
                let (element, length) = self.elements(ty, space);
                self.size(element, space).saturating_mul(length)
            }
            _ => ty.components().max(1) as u64,
        }
    }

    pub fn member_offset(&self, id: StructId, index: usize, space: Space) -> u64 {
        let before = &self.module[id].members[..index];
        before.iter().fold(0, |offset, member| offset.saturating_add(self.size(member.ty, space)))
    }

    /// What indexing `ty` gives, and how many of those it has.
    pub fn elements(&self, ty: Type, space: Space) -> (Type, u64) {
        match ty {
            Type::Vector(kind, size) => (Type::Scalar(kind), size.into()),
            Type::Matrix { kind, columns, rows } => (Type::Vector(kind, rows), columns.into()),
            Type::Array(id) => match self.module[id].size {
                ArraySize::Fixed(length) => (self.module[id].element, length.into()),
                _ => (self.module[id].element, OPEN_LENGTH[space as usize]),
            },
            _ => (ty, 1),
        }
    }

    /// The pieces of a value that fits in registers.
    pub fn pieces(&self, ty: Type, precision: Precision) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.collect(Piece { register_offset: 0, memory_offset: 0, count: 0, ty, precision }, &mut pieces);
        pieces
    }

    fn collect(&self, whole: Piece, pieces: &mut Vec<Piece>) {
        let part = |ty, precision, offset: &dyn Fn(Space) -> u64| Piece {
            register_offset: whole.register_offset + offset(Space::Registers) as u32,
            memory_offset: whole.memory_offset.wrapping_add(offset(Space::Memory)),
            count: self.size(ty, Space::Registers) as u32,
            ty,
            precision,
        };
        match whole.ty {
            Type::Void => {}
            Type::Struct(id) if !self.module.is_reference(whole.ty) => {
                for (index, member) in self.module[id].members.iter().enumerate() {
                    let offset = |space| self.member_offset(id, index, space);
                    self.collect(part(member.ty, member.precision, &offset), pieces);
                }
            }
            Type::Array(id) if self.module[id].element.is_basic() => {
                pieces.push(Piece { ty: self.module[id].element, ..part(whole.ty, whole.precision, &|_| 0) });
            }
            Type::Array(_) => {
                let (element, length) = self.elements(whole.ty, Space::Registers);
                for index in 0..length {
                    let offset = |space| self.size(element, space).wrapping_mul(index);
                    self.collect(part(element, whole.precision, &offset), pieces);
                }
            }
            _ => pieces.push(part(whole.ty, whole.precision, &|_| 0)),
        }
    }

    /// The selectors that lead to the cell at `offset`, such as `[2].color.y`.
    pub fn path(&self, ty: Type, offset: u64, space: Space) -> String {
        match ty {
            Type::Vector(..) => format!(".{}", ["x", "y", "z", "w"][offset as usize % 4]),
            Type::Matrix { .. } | Type::Array(_) => {
                let (element, _) = self.elements(ty, space);
                let size = self.size(element, space).max(1);
                format!("[{}]{}", offset / size, self.path(element, offset % size, space))
            }
            Type::Struct(id) if !self.module.is_reference(ty) => {
                let mut rest = offset;
                for member in &self.module[id].members {
                    match rest.checked_sub(self.size(member.ty, space)) {
                        Some(beyond) => rest = beyond,
                        None => return format!(".{}{}", &self.module[member.name], self.path(member.ty, rest, space)),
                    }
                }
                String::new()
            }
            _ => String::new(),
        }
    }
}

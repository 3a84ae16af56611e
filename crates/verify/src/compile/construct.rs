//! Constructors and conversions.

use glsl_opt_ir::*;

use super::expr::Typed;
use super::place::Place;
use super::{Compiled, Compiler, basic_cells};
use crate::cell::Cell;
use crate::program::{Function, Instr, Slot};

impl Compiler<'_> {
    /// The value with its components converted to the kind that `to` has.
    pub(super) fn convert(&mut self, slot: Slot, from: Type, to: Type) -> Compiled<Slot> {
        match (from.scalar_kind(), to.scalar_kind()) {
            (Some(old), Some(new)) if old != new => {
                self.evaluate(Function::Construct, &[(slot, from)], from.with_kind(new), true)
            }
            _ => Ok(slot),
        }
    }

    pub(super) fn zero(&mut self, ty: Type) -> Compiled<Slot> {
        let to = self.temporary(ty)?;
        self.emit(Instr::Fill { to, count: self.size(ty)?, cell: Cell::ZERO });
        Ok(to)
    }

    pub(super) fn construct(&mut self, ty: Type, operands: &[Typed], precision: Precision) -> Compiled<Slot> {
        let is_address = |ty| matches!(ty, Type::Opaque(_)) || self.module.is_reference(ty);
        let is_cast = |from| is_address(ty) || ty.is_basic() && is_address(from);
        match *operands {
            [(slot, from)] if is_cast(from) && self.size(from) == self.size(ty) => return Ok(slot),
            [(_, from), ..] if is_cast(from) => return self.abstract_value("constructor", operands, ty),
            _ if !ty.is_basic() => return self.aggregate(ty, operands),
            _ => {}
        }
        let mut sources = Vec::new();
        for &(slot, from) in operands {
            let slot = self.convert(slot, from, ty)?;
            sources.extend(basic_cells(slot, from).slots());
        }
        if let Type::Matrix { kind, columns, rows } = ty {
            sources = self.matrix_sources(kind, (columns.into(), rows.into()), operands, sources)?;
        }
        let result = self.temporary(ty)?;
        for (to, &from) in basic_cells(result, ty).slots().zip(sources.iter().cycle()) {
            match self.program.code.last_mut() {
                Some(Instr::Copy { to: start, from: source, count })
                    if *start + *count == to && *source + *count == from && to != result =>
                {
                    *count += 1;
                }
                _ => self.emit(Instr::Copy { to, from, count: 1 }),
            }
        }
        self.round(result, ty, precision)?;
        Ok(result)
    }

    /// A lone scalar sets the diagonal of a matrix, and a lone matrix its corner of the identity.
    fn matrix_sources(
        &mut self,
        kind: ScalarKind,
        (columns, rows): (usize, usize),
        operands: &[Typed],
        given: Vec<Slot>,
    ) -> Compiled<Vec<Slot>> {
        let (zero, one) = (self.small_constant(Type::Scalar(kind), 0)?, self.small_constant(Type::Scalar(kind), 1)?);
        let (diagonal, given_columns, given_rows) = match *operands {
            [(_, Type::Scalar(_))] => (given[0], 0, 0),
            [(_, Type::Matrix { columns, rows, .. })] => (one, columns.into(), rows.into()),
            _ => return Ok(given),
        };
        let source = |index: usize| match (index / rows, index % rows) {
            (column, row) if column < given_columns && row < given_rows => given[column * given_rows + row],
            (column, row) if column == row => diagonal,
            _ => zero,
        };
        Ok((0..columns * rows).map(source).collect())
    }

    pub(super) fn small_constant(&mut self, ty: Type, number: u8) -> Compiled<Slot> {
        let kind = ty.scalar_kind().unwrap_or(ScalarKind::Int);
        self.constant(&Value::splat(Type::Scalar(kind), Scalar::of(kind, number)))
    }

    fn aggregate(&mut self, ty: Type, operands: &[Typed]) -> Compiled<Slot> {
        let (result, mut offset) = (self.zero(ty)?, 0);
        for (index, &(slot, part)) in operands.iter().enumerate() {
            let precision = match ty {
                Type::Struct(id) => self.module[id].members[index].precision,
                _ => Precision::NONE,
            };
            if offset + self.size(part)? > self.size(ty)? {
                return Err(super::TOO_LARGE.into());
            }
            self.store(Place::registers(result + offset, part, precision), slot)?;
            offset += self.size(part)?;
        }
        Ok(result)
    }
}

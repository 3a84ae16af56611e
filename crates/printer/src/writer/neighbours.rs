//! Rows of statements, and of the declarators of local variables.

use std::borrow::Cow;
use std::ops::Range;

use glsl_opt_ir::{Stmt, StmtKind, VarFlags};

use super::Writer;
use super::declarations::{Declarator, has_symbolic_size};
use crate::Code;
use crate::draft::{Piece, Row, Tie};

/// Each move weighs all that it passes, so a row ends at this many bytes or pieces.
const LONGEST_ROW: usize = 1024;
const MOST_PIECES: usize = 32;

/// The pieces of a row so far, with their code.
#[derive(Default)]
pub struct Neighbours<'m> {
    row: Row,
    code: Vec<Code<'m>>,
}

pub fn as_code<'m>(declarators: &[Declarator]) -> Code<'m> {
    declarators.iter().map(|&(variable, value)| Cow::Owned(StmtKind::Declare(variable, value).into())).collect()
}

impl<'m> Writer<'m> {
    /// Makes what was written from `start` on the next of the `neighbours`.
    #[inline]
    pub(super) fn add_neighbour(
        &mut self,
        neighbours: &mut Neighbours<'m>,
        start: usize,
        code: impl FnOnce() -> Code<'m>,
    ) {
        if self.freedom.is_some() && self.scopes_are_free {
            self.add_piece(neighbours, start..self.draft.text.len(), code());
        }
    }

    fn add_piece(&mut self, neighbours: &mut Neighbours<'m>, range: Range<usize>, code: Code<'m>) {
        let is_free = range.len() < LONGEST_ROW / 2
            && !(self.draft.lingers_at(range.start) || self.draft.lingers_at(range.end))
            && code.iter().all(|stmt| self.may_move(stmt));
        let is_full = neighbours.row.first().is_some_and(|first| range.end - first.range.start > LONGEST_ROW);
        if !is_free || is_full || neighbours.row.len() == MOST_PIECES {
            self.end_neighbours(neighbours);
        }
        if is_free {
            neighbours.row.push(Piece { range, ties: Default::default() });
            neighbours.code.push(code);
        }
    }

    fn may_move(&self, stmt: &Stmt) -> bool {
        match stmt.kind {
            // No effect tells of a name in a type.
            StmtKind::Declare(id, _) => {
                let variable = &self.module[id];
                variable.is_local()
                    && self.module.element_type(variable.ty).name().is_some()
                    && !has_symbolic_size(self.module, variable.ty)
                    && !variable.flags.contains(VarFlags::ANCHORED)
            }
            StmtKind::Struct(_) | StmtKind::Conditional(_) | StmtKind::Text(_) => false,
            _ => !self.may_be_statements(stmt),
        }
    }

    pub(super) fn end_neighbours(&mut self, neighbours: &mut Neighbours<'m>) {
        let Some(freedom) = self.freedom else { return };
        let Neighbours { mut row, code } = std::mem::take(neighbours);
        if row.len() < 2 {
            return;
        }
        for (index, (piece, earlier)) in row.iter_mut().zip((freedom.dependences)(&code)).enumerate() {
            piece.ties.gives = Some(Tie::Statement(index));
            piece.ties.needs = (0..index).filter(|other| earlier >> other & 1 != 0).map(Tie::Statement).collect();
            for stmt in &code[index] {
                if let StmtKind::Declare(variable, _) = stmt.kind {
                    piece.ties.declares.extend(self.entities.variables[variable]);
                }
            }
        }
        self.end_row(&mut row);
    }
}

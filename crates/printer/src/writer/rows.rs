//! Notes which pieces of the text may change places, for [`arrange`](crate::arrange).

use glsl_opt_ir::*;

use super::Writer;
use super::declarations::{Declarator, has_symbolic_size};
use crate::draft::{LONGEST_OPERATION, Piece, Row, Tie, Ties};

impl Writer<'_> {
    #[inline]
    pub(super) fn piece(&mut self, write: impl FnOnce(&mut Self)) -> Piece {
        let start = self.draft.text.len();
        write(self);
        Piece { range: start..self.draft.text.len(), ties: Ties::default() }
    }

    pub(super) fn end_row(&mut self, row: &mut Row) {
        let mut row = std::mem::take(row);
        if row.len() > 1 {
            // A space that only sets a piece apart stays where it is.
            row.iter_mut()
                .for_each(|it| it.range.start += usize::from(self.draft.text[it.range.start..].starts_with(' ')));
            self.draft.rows.push(row);
        }
    }

    pub(super) fn is_exchangeable(&self, expr: ExprId) -> bool {
        self.freedom.is_some_and(|freedom| freedom.exchangeable[expr])
    }

    pub(super) fn operand_row(&mut self, first: Piece, second: Piece) {
        // Behind a sign, the same sign would need a space.
        let (text, operator) = (self.draft.text.as_bytes(), first.range.end);
        let needs_space = |piece: &Piece| text[piece.range.clone()].trim_ascii_start().first() == Some(&text[operator]);
        let may_move =
            second.range.end - first.range.start <= LONGEST_OPERATION && !self.draft.lingers_at(first.range.start);
        if may_move && !needs_space(&first) && !needs_space(&second) {
            self.end_row(&mut vec![first, second]);
        }
    }

    /// Whether the declaration is of the interface, and means the same before and behind others of which that holds.
    pub(super) fn may_change_places(&self, declarators: &[Declarator]) -> bool {
        let module = self.module;
        let stands_alone = |ty: Type, qualifiers: &Qualifiers| {
            module.element_type(ty).name().is_some()
                && !has_symbolic_size(module, ty)
                && has_only_numbers(module, qualifiers)
        };
        let is_free = |&(id, value): &Declarator| {
            let variable = &module[id];
            let has_free_type = match self.block_of(variable.ty).map(|block| &module[block]) {
                Some(block) => {
                    block.directives.is_empty()
                        && !has_symbolic_size(module, variable.ty)
                        && has_only_numbers(module, &variable.qualifiers)
                        && block.members.iter().all(|member| stands_alone(member.ty, &member.qualifiers))
                }
                None => stands_alone(variable.ty, &variable.qualifiers),
            };
            has_free_type && value.is_none() && variable.is_interface() && !variable.flags.contains(VarFlags::BUILTIN)
        };
        self.has_free_top_level && declarators.iter().all(is_free)
    }

    /// Whether nothing gets a number, an offset or a binding from the order of these variables.
    pub(super) fn is_unnumbered(&self, declarators: &[Declarator]) -> bool {
        let module = self.module;
        declarators.iter().all(|&(id, value)| {
            let layout = || module[id].qualifiers.layout.iter().map(|item| &module[item.name]);
            let is_placed = || layout().any(|name| matches!(name, "location" | "binding"));
            // An atomic counter follows the one before it (GLSL 4.60, 4.4.6.1).
            let follows = module.element_type(module[id].ty) == Type::Opaque(Opaque::AtomicCounter);
            let is_plain = layout().len() == 0 && self.block_of(module[id].ty).is_none();
            !follows
                && !layout().any(|name| name.starts_with("xfb_"))
                && if is_plain { self.may_move_up(id, value) } else { is_placed() }
        })
    }

    /// `None` if the declaration must stay where it is.
    pub(super) fn ties_of_declaration(&self, declarators: &[Declarator]) -> Option<Ties> {
        self.may_change_places(declarators).then(|| {
            let gives =
                (!self.is_unnumbered(declarators)).then_some(Tie::Number(self.module[declarators[0].0].storage));
            Ties { gives, needs: Vec::from_iter(gives), ..Ties::default() }
        })
    }

    /// The same for a function. Each has a name of its own, which is not a built-in's, so only its callers see it.
    pub(super) fn ties_of_function(&self, id: FuncId) -> Option<Ties> {
        let (module, function) = (self.module, &self.module[id]);
        let is_plain = function.flags == FuncFlags::DEFINED && function.qualifiers.is_empty();
        (self.has_free_top_level && self.options.rename && is_plain).then(|| {
            let mut needs = Vec::new();
            visit::for_each_expr(module, &function.body, |expr, _| {
                if let Op::Call(callee) = module[expr].op {
                    needs.push(Tie::Function(callee));
                }
            });
            Ties { gives: Some(Tie::Function(id)), needs, ..Ties::default() }
        })
    }
}

/// Whether nobody reads the order of the items, and no text among them changes what a name means.
pub(super) fn has_free_top_level(module: &Module) -> bool {
    let is_inert = |text: &Text| text.kind == TextKind::Inert;
    module.target.closed && module.prelude.is_empty() && module.texts.iter().all(|(_, text)| is_inert(text))
}

fn has_only_numbers(module: &Module, qualifiers: &Qualifiers) -> bool {
    qualifiers.layout.iter().all(|item| item.value.is_none_or(|value| module.constant(value).is_some()))
}

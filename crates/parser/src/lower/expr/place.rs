//! What can be written to.

use glsl_opt_ir::*;

use crate::lower::Lowerer;

impl Lowerer<'_> {
    /// Reports `target` unless it is a variable that can be written, or a part of one.
    pub fn require_writable(&mut self, target: ExprId) {
        let Expr { ty, span, .. } = self.module[target];
        let mut expr = target;
        let message = loop {
            let node = &self.module[expr];
            match node.op {
                Op::Variable(variable) if node.ty != Type::Unknown => {
                    return self.require_writable_variable(variable, ty, span);
                }
                Op::Variable(_) | Op::UnknownCall(_) | Op::Text(_) => return,
                Op::Swizzle(swizzle) if swizzle.mask().count_ones() as usize != swizzle.lanes().len() => {
                    break "a swizzle that repeats a component cannot be written to";
                }
                Op::Field(index) => match self.module[node.operands[0]].ty {
                    Type::Struct(id)
                        if self.has_word(&self.module[id].members[index as usize].qualifiers, "readonly") =>
                    {
                        break "cannot write to a `readonly` member";
                    }
                    base if self.module.is_reference(base) => return,
                    _ => {}
                },
                Op::UnknownField(_) => return,
                Op::Swizzle(_) | Op::Index | Op::Parens => {}
                _ => break "this is a value, not something that can be written to",
            }
            expr = node.operands[0];
        };
        self.error(span, message);
    }

    fn require_writable_variable(&mut self, id: VarId, written: Type, span: Span) {
        let variable = &self.module[id];
        // A local that unseen text declares may hide it.
        let may_be_hidden = self.body.as_ref().is_some_and(|body| body.follows_unseen_text);
        let reason = match variable.storage {
            _ if may_be_hidden && variable.flags.contains(VarFlags::EXPOSED) => return,
            _ if variable.flags.contains(VarFlags::CONST) => "a constant",
            // A file that holds both stages picks one by a macro.
            Storage::Input if self.guards.is_conditional() || self.module.target.stage.is_none() => {
                return self.module[id].storage = Storage::Output;
            }
            Storage::Uniform => "a uniform",
            Storage::Input => "an input",
            Storage::Memory if self.has_word(&variable.qualifiers, "readonly") => "`readonly`",
            _ if !self.can_be_copied(written) => "opaque",
            Storage::Output => return self.note_color_write(id, span),
            _ => return,
        };
        let name = match variable.name {
            Symbol::EMPTY => self.type_name(variable.ty),
            name => self.module[name].into(),
        };
        let error = Diagnostic::error(span, format!("cannot write to `{name}`, which is {reason}"));
        self.report(if variable.span == Span::NONE { error } else { error.with_label(variable.span, "declared here") });
    }
}

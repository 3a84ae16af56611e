//! Calls through an array of subroutine uniforms. The callee and its indices are kept as one name.

use glsl_opt_ir::*;

use super::Lowerer;
use super::scope::Entity;
use crate::syntax::ast;

impl Lowerer<'_> {
    pub(super) fn subroutine_call(&mut self, callee: &ast::Expr, sources: &[ast::Expr], span: Span) -> ExprId {
        let callee = self.expr(callee);
        let Expr { op, ty, span: callee_span, .. } = self.module[callee];
        if op != Op::Index || !ty.is_unknown() {
            return self.faulty(Diagnostic::error(callee_span, "this is not a function"));
        }
        let Some(text) = self.spell(callee) else {
            let error = Diagnostic::error(callee_span, "calls in the index of a subroutine array are not supported");
            return self.faulty(error.with_note("compute the index in a variable first"));
        };
        let (name, arguments) = (self.module.names.intern(&text), sources.iter().map(|it| self.expr(it)).collect());
        self.unknown_call(name, sources, arguments, span)
    }

    /// The text of an index expression. Whatever it names keeps its name.
    fn spell(&mut self, expr: ExprId) -> Option<String> {
        let Expr { op, ty, ref operands, .. } = self.module[expr];
        let base = operands.first().map(|&base| self.module[base].ty);
        let parts: Vec<String> =
            operands.clone().into_iter().map(|operand| self.spell(operand)).collect::<Option<_>>()?;
        Some(match (op, &parts[..], base) {
            (Op::Constant(id), ..) => match self.module[id].parts[..] {
                [Scalar::Uint(value)] => format!("{value}u"),
                [Scalar::Int(value @ 0..)] => value.to_string(),
                [Scalar::Int(value)] => format!("({value})"),
                [Scalar::Float(value)] => format!("({value:?})"),
                _ => return None,
            },
            (Op::Variable(variable), ..) => {
                self.expose(Entity::Variable(variable));
                self.module[self.module[variable].name].into()
            }
            (Op::Index, [base, index], _) => format!("{base}[{index}]"),
            (Op::Binary(op), [left, right], _) => format!("({left}{}{right})", op.symbol()),
            (Op::Construct, [value], _) => format!("{}({value})", ty.name()?),
            (Op::Swizzle(swizzle), [base], _) => {
                let letters = swizzle.lanes().iter().map(|&lane| char::from(b"xyzw"[usize::from(lane)]));
                format!("{base}.{}", letters.collect::<String>())
            }
            (Op::Field(index), [base], Some(Type::Struct(id))) => {
                let member = &self.module[self.module[id].members[index as usize].name];
                if base.is_empty() { member.into() } else { format!("{base}.{member}") }
            }
            _ => return None,
        })
    }
}

//! Index expressions turned back into text, which no pass changes.

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::lower::names::scope::Entity;

impl Lowerer<'_> {
    /// `expr` as kept text, if it is simple enough to be spelled.
    pub fn as_written(&mut self, expr: ExprId) -> ExprId {
        let Some(text) = self.spell(expr) else { return expr };
        let span = self.module[expr].span;
        let text = self.module.texts.push(Text { text, kind: TextKind::Fragment, span });
        self.node(Op::Text(text), &[], Type::Unknown, span)
    }

    /// The text of an index expression. Whatever it names keeps its name.
    pub fn spell(&mut self, expr: ExprId) -> Option<String> {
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

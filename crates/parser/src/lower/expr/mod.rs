//! Expressions: the dispatch, and the making of nodes.

mod access;
mod builtin_call;
mod call;
pub mod constant;
mod construct;
pub mod conversion;
mod operator;
mod overload;
mod place;
mod spelling;
mod subroutine;

use glsl_opt_ir::*;

use crate::lower::Lowerer;
use crate::syntax::ast::{self, ExprKind};

impl Lowerer<'_> {
    pub fn expr(&mut self, source: &ast::Expr) -> ExprId {
        let expr = self.bare_expr(source);
        // An assignment has its target's type, whatever its value holds.
        let may_need_parentheses = self.module[expr].ty.is_unknown() || matches!(self.module[expr].op, Op::Assign(_));
        if may_need_parentheses && source.is_parenthesized && self.may_expand_to_operators(expr) {
            return self.parenthesize(expr);
        }
        expr
    }

    /// Lowers an argument of a call that may be a macro, which would paste it next to other operators.
    pub fn keep_parentheses(&mut self, source: &ast::Expr, expr: ExprId) -> ExprId {
        let needs_them = source.is_parenthesized && self.module[expr].op != Op::Parens;
        if needs_them { self.parenthesize(expr) } else { expr }
    }

    fn parenthesize(&mut self, expr: ExprId) -> ExprId {
        self.node(Op::Parens, &[expr], self.module[expr].ty, self.module[expr].span)
    }

    /// Whether a name that may be a macro stands in `expr` outside all brackets.
    fn may_expand_to_operators(&self, expr: ExprId) -> bool {
        let node = &self.module[expr];
        let bare_operands = match node.op {
            Op::Variable(variable) => return self.module[variable].storage == Storage::Host,
            Op::UnknownCall(_) | Op::Text(_) => return true,
            Op::Unary(_) | Op::Step(_) | Op::Binary(_) | Op::Assign(_) | Op::Select | Op::Comma => &node.operands[..],
            Op::UnknownField(_) | Op::Index | Op::Length => &node.operands[..1],
            _ => return false,
        };
        bare_operands.iter().any(|&operand| self.may_expand_to_operators(operand))
    }

    fn bare_expr(&mut self, source: &ast::Expr) -> ExprId {
        let span = source.span;
        match source.kind {
            ExprKind::Name(name) => self.name(name, span),
            ExprKind::Literal(kind, part) => self.literal(Value::splat(Type::Scalar(kind), part), span),
            ExprKind::Argument(text) => self.argument_as_text(text, span),
            ExprKind::Unary(op, operand) => self.unary(op, operand, span),
            ExprKind::Step(op, operand) => self.step(op, operand, span),
            ExprKind::Binary(op, [left, right]) => {
                let operands = [self.expr(left), self.expr(right)];
                self.binary(op, operands, span)
            }
            ExprKind::Assign(op, [target, value]) => {
                let operands = [self.expr(target), self.expr(value)];
                self.assignment(op, operands, span)
            }
            ExprKind::Select([condition, a, b]) => {
                let operands = [self.expr(condition), self.expr(a), self.expr(b)];
                self.select(operands, span)
            }
            ExprKind::Comma([first, second]) => {
                let operands = [self.expr(first), self.expr(second)];
                self.operation(Op::Comma, &operands, self.module[operands[1]].ty, span)
            }
            ExprKind::Index([base, index]) => {
                let operands = [self.expr(base), self.expr(index)];
                self.index(operands, span)
            }
            ExprKind::Dot(base, name) => {
                let base = self.expr(base);
                self.selection(base, name, span)
            }
            ExprKind::Construct(specifier, arguments) => {
                let ty = self.type_of(specifier);
                self.constructor(ty, arguments, span)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span),
        }
    }

    pub fn condition(&mut self, source: &ast::Expr) -> ExprId {
        let condition = self.expr(source);
        self.coerce(condition, Type::BOOL)
    }

    pub fn literal(&mut self, value: Value, span: Span) -> ExprId {
        let expr = self.module.add_constant(value);
        self.module.node_mut(expr).span = span;
        expr
    }

    pub fn node(&mut self, op: Op, operands: &[ExprId], ty: Type, span: Span) -> ExprId {
        // A struct that has passed through an unknown type can no longer be followed.
        if ty.is_unknown() {
            operands.iter().for_each(|&operand| self.expose_type(self.module[operand].ty));
        }
        let expr = self.module.add_expr(op, operands, ty);
        self.module.node_mut(expr).span = span;
        expr
    }

    /// A node of type `ty`, unless an operand's type is unknown.
    pub fn operation(&mut self, op: Op, operands: &[ExprId], ty: Type, span: Span) -> ExprId {
        self.node(op, operands, if self.any_unknown(operands) { Type::Unknown } else { ty }, span)
    }

    pub fn any_unknown(&self, operands: &[ExprId]) -> bool {
        operands.iter().any(|&operand| self.module[operand].ty.is_unknown())
    }
}

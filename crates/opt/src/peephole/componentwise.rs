//! Operations that work on each component by itself can be joined, narrowed, and given scalars for splats.

use glsl_opt_ir::forms::refused_in;
use glsl_opt_ir::{Builtin, ExprId, Op, Operands, Swizzle, Type, UnaryOp, Value};

use super::lanes::{Lanes, pick};
use super::require;
use crate::edit::{Change, Edit, is_as_good};

impl Edit<'_> {
    /// Whether each component of `expr` depends only on that component of its operands, and on scalar ones.
    pub fn works_by_lane(&self, expr: ExprId) -> bool {
        let node = &self[expr];
        let is_flat = |ty: Type| ty.is_scalar() || ty.is_vector();
        let is_candidate = match node.op {
            Op::Unary(op) => op != UnaryOp::Not,
            Op::Binary(op) => !op.is_comparison() && !op.is_logical(),
            Op::Builtin(builtin) => builtin.is_componentwise(),
            _ => false,
        };
        is_candidate && is_flat(node.ty) && node.operands.iter().all(|&operand| is_flat(self[operand].ty))
    }

    /// The operation of `model` on other operands, if that exists and runs at the same precision.
    fn redo(&mut self, model: ExprId, operands: &[ExprId]) -> Option<ExprId> {
        let new = match (self[model].op, operands) {
            (Op::Unary(op), &[operand]) => self.module.add_unary(op, operand),
            (Op::Binary(op), &[left, right]) => {
                require(!op.is_shift() || self[left].ty.components() >= self[right].ty.components())?;
                self.add_binary(op, left, right)
            }
            (Op::Builtin(builtin), _) => self.add_call(builtin, operands)?,
            _ => return None,
        };
        (self.computes_alike(model, new) && refused_in(self.module, &self[new]).is_none()).then_some(new)
    }

    pub fn computes_alike(&self, old: ExprId, new: ExprId) -> bool {
        is_as_good(self.module.operation_precision(old), self.module.operation_precision(new))
    }

    /// The scalar that is in every component of a vector.
    pub fn splatted(&mut self, expr: ExprId, reach: u32) -> Option<ExprId> {
        let Type::Vector(kind, _) = self[expr].ty else { return self[expr].ty.is_scalar().then_some(expr) };
        match (self[expr].op, &self[expr].operands[..]) {
            (Op::Constant(constant), _) => {
                let part = self.module[constant].as_splat()?;
                Some(self.module.add_constant(Value::splat(Type::Scalar(kind), part)))
            }
            (Op::Construct, &[only]) if self[only].ty == Type::Scalar(kind) => Some(only),
            (Op::Construct, &[only]) if self[only].ty.is_scalar() => {
                Some(self.module.add_expr(Op::Construct, &[only], Type::Scalar(kind)))
            }
            (Op::Swizzle(swizzle), &[base]) if swizzle.mask().count_ones() == 1 => {
                Some(self.swizzled(base, Swizzle::new(&swizzle.lanes()[..1])))
            }
            (Op::Variable(_), _) => None,
            _ if reach > 0 && self.works_by_lane(expr) => {
                let operands = self[expr].operands.clone();
                let scalars: Operands =
                    operands.iter().map(|&each| self.splatted(each, reach - 1)).collect::<Option<_>>()?;
                self.redo(expr, &scalars)
            }
            _ => None,
        }
    }

    /// A vector operation with scalars in place of its splatted operands, where it takes those.
    pub fn with_scalars(&mut self, expr: ExprId) -> Option<ExprId> {
        use Builtin::*;
        let choices: &[&[usize]] = match self[expr].op {
            Op::Binary(_) | Op::Builtin(Min | Max) => &[&[1], &[0]],
            Op::Builtin(Mod) => &[&[1]],
            Op::Builtin(Clamp) => &[&[1, 2]],
            Op::Builtin(Mix) => &[&[2]],
            Op::Builtin(Step) => &[&[0]],
            Op::Builtin(Smoothstep) => &[&[0, 1]],
            _ => return None,
        };
        let node = &self[expr];
        require(node.operands.iter().all(|&operand| self[operand].ty.is_vector()) && node.ty.is_vector())?;
        choices.iter().find_map(|&positions| {
            let mut operands = Operands::from_slice(&self[expr].operands);
            for &position in positions {
                operands[position] = self.splatted(operands[position], 3)?;
            }
            if positions == [0] && matches!(self[expr].op, Op::Builtin(Min | Max)) {
                require(self.commute(operands[0], operands[1]))?;
                operands.swap(0, 1);
            }
            self.redo(expr, &operands)
        })
    }

    /// The cheapest form of `expr.swizzle`, for a pure `expr`. It may compute fewer components.
    pub fn narrowed(&mut self, expr: ExprId, swizzle: Swizzle, reach: u32) -> Option<ExprId> {
        let ty = Type::vector(self[expr].ty.scalar_kind()?, swizzle.lanes().len());
        let inside = match self[expr].op {
            Op::Constant(_) | Op::Construct | Op::Swizzle(_) => {
                self.lanes(expr).and_then(|all| self.assemble(&pick(&all, swizzle), ty, self[expr].precision, 0))
            }
            _ if reach > 0 && self.works_by_lane(expr) => self.narrowed_operation(expr, swizzle, reach - 1),
            _ => None,
        };
        let plain = self.swizzled(expr, swizzle);
        Some(inside.filter(|&inside| self[inside].ty == ty && self.cost(inside) < self.cost(plain)).unwrap_or(plain))
    }

    fn narrowed_operation(&mut self, expr: ExprId, swizzle: Swizzle, reach: u32) -> Option<ExprId> {
        let mut operands = Operands::from_slice(&self[expr].operands);
        for operand in &mut operands {
            if self[*operand].ty.is_vector() {
                *operand = self.narrowed(*operand, swizzle, reach)?;
            }
        }
        let new = self.redo(expr, &operands)?;
        Some(self.with_scalars(new).unwrap_or(new))
    }

    /// Replaces neighbours among a constructor's arguments that do the same operation by one operation.
    pub(super) fn join_parts(&mut self, parts: &mut Operands, reach: u32) {
        let mut start = 0;
        while start < parts.len() {
            let is_alike = |&part: &ExprId| {
                let (first, this) = (&self[parts[start]], &self[part]);
                (first.op, first.operands.len()) == (this.op, this.operands.len())
                    && self.works_by_lane(part)
                    && self.permits(Change::Reshapes, part)
            };
            let end = start + parts[start..].iter().take_while(|part| is_alike(part)).count();
            if let Some(joined) = self.joined(&parts[start..end], reach - 1) {
                let apart: i32 = parts[start..end].iter().map(|&part| self.cost(part) + 1).sum();
                let constructor = if end - start == parts.len() { self.constructor_cost() } else { 0 };
                if self.cost(joined) + 1 < apart + constructor {
                    parts.drain(start + 1..end);
                    parts[start] = joined;
                }
            }
            start += 1;
        }
    }

    fn joined(&mut self, parts: &[ExprId], reach: u32) -> Option<ExprId> {
        let &[first, _, ..] = parts else { return None };
        let mut operands = Operands::new();
        for position in 0..self[first].operands.len() {
            let kind = self[self[first].operands[position]].ty.scalar_kind()?;
            let mut column = Lanes::new();
            for &part in parts {
                let operand = self[part].operands[position];
                require(self[operand].ty.scalar_kind() == Some(kind))?;
                let lanes = self.lanes(operand)?;
                column.extend(lanes.iter().copied().cycle().take(self[part].ty.components()));
            }
            let precision = self.module.operation_precision(first);
            operands.push(self.assemble(&column, Type::vector(kind, column.len()), precision, reach)?);
        }
        let new = self.redo(first, &operands)?;
        require(parts.iter().all(|&part| self.computes_alike(part, new)))?;
        Some(self.with_scalars(new).unwrap_or(new))
    }
}

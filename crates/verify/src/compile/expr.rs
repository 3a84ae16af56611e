//! Operators.

use glsl_opt_ir::*;

use super::builtin::sees_signed_zero;
use super::{Compiled, Compiler, basic_cells};
use crate::program::{Evaluation, EventKind, Function, Instr, Slot};

/// A value, and its type.
pub type Typed = (Slot, Type);

impl Compiler<'_> {
    /// `context` is the precision of the consumer. The slot holds the value only until the next effect.
    pub(super) fn value(&mut self, expr: ExprId, context: Precision) -> Compiled<Slot> {
        let node = &self.module[expr];
        match node.op {
            Op::Constant(id) => self.constant(&self.module[id]),
            Op::Variable(_) | Op::Swizzle(_) | Op::Field(_) | Op::Index | Op::Parens => self.read(expr, context),
            Op::Binary(op @ (BinaryOp::And | BinaryOp::Or)) => self.lazy(op, node),
            Op::Unary(UnaryOp::Negate) => self.spelling(expr, |this| this.operation(expr, context)),
            Op::Unary(_) | Op::Binary(_) | Op::Construct => self.operation(expr, context),
            Op::Step(step) => self.step(step, node.operands[0]),
            Op::Assign(op) => self.assign(expr, op),
            Op::Select => self.select(node, self.precision(expr, context)),
            Op::Comma => {
                self.value(node.operands[0], Precision::NONE)?;
                self.value(node.operands[1], context)
            }
            Op::Length => self.length(node),
            Op::Builtin(builtin) => self.builtin(expr, builtin, context),
            Op::Call(function) => self.call(expr, function),
            Op::Text(text) => self.text_value(text, node.ty),
            Op::UnknownCall(_) | Op::UnknownField(_) | Op::List => {
                Err("it computes with a value of unknown type".into())
            }
        }
    }

    fn read(&mut self, expr: ExprId, context: Precision) -> Compiled<Slot> {
        let (module, place) = (self.module, self.place(expr, context)?);
        let slot = self.load(place)?;
        let is_volatile = |id: VarId| {
            module.facts_of_variable(id).contains(Facts::UNREPEATABLE) && module[id].storage == Storage::Memory
        };
        if module.root_variable(expr).is_some_and(|id| is_volatile(id) && !module[id].flags.contains(VarFlags::BUILTIN))
        {
            self.event("a volatile read", &[], EventKind::Plain);
        }
        let is_precise = |id: VarId| module[id].flags.contains(VarFlags::EXACT) && !module[id].is_interface();
        if !module.has_exact_values || !module.root_variable(expr).is_some_and(is_precise) {
            return Ok(slot);
        }
        let to = self.snapshot(slot, module[expr].ty)?;
        self.emit(Instr::Precise { to, count: self.size(module[expr].ty)? });
        Ok(to)
    }

    /// The precision at which the node computes.
    pub(super) fn precision(&self, expr: ExprId, context: Precision) -> Precision {
        match self.module.operation_precision(expr) {
            Precision::NONE if self.module.takes_precision(self.module[expr].ty) => context,
            own => own,
        }
    }

    /// The operands of a node that writes none of them.
    pub(super) fn operands(&mut self, expr: ExprId, precision: Precision) -> Compiled<Vec<Typed>> {
        let (module, node) = (self.module, &self.module[expr]);
        let context = |index| match (node.op, node.ty) {
            (Op::Construct, Type::Struct(id)) => {
                module[id].members.get(index).map_or(precision, |m: &Member| m.precision)
            }
            _ if module.shares_precision(expr, index) => precision,
            _ => Precision::NONE,
        };
        let arguments = self.arguments(expr, &context)?.into_iter().zip(&node.operands);
        Ok(arguments.filter_map(|(argument, &operand)| Some((argument.value?, module[operand].ty))).collect())
    }

    /// The signs and conversions in `vec3(x,-1,0)` only spell constants, so they count as no operations.
    fn spelling(&mut self, expr: ExprId, compile: impl FnOnce(&mut Self) -> Compiled<Slot>) -> Compiled<Slot> {
        let start = self.program.code.len();
        let slot = compile(self)?;
        let computes = |node: &Expr| !matches!(node.op, Op::Constant(_) | Op::Construct | Op::Unary(UnaryOp::Negate));
        if !self.module.any_node(expr, &mut { computes }) {
            for instr in &mut self.program.code[start..] {
                if let Instr::Evaluate(evaluation) = instr {
                    evaluation.spells_constant = true;
                }
            }
        }
        Ok(slot)
    }

    fn operation(&mut self, expr: ExprId, context: Precision) -> Compiled<Slot> {
        let (node, precision) = (&self.module[expr], self.precision(expr, context));
        let mut operands = self.operands(expr, precision)?;
        if let Some(kind) = node.ty.scalar_kind().filter(|_| node.op == Op::Construct) {
            for ((slot, from), &argument) in operands.iter_mut().zip(&node.operands) {
                *slot = self.spelling(argument, |this| this.convert(*slot, *from, node.ty))?;
                *from = from.with_kind(kind);
            }
        }
        let slot = match node.op {
            Op::Unary(op) => self.evaluate(Function::Unary(op), &operands, node.ty, true)?,
            Op::Binary(op) => self.binary(op, operands[0], operands[1], node.ty)?,
            _ => return self.construct(node.ty, &operands, precision),
        };
        self.finish_operation(slot, node.ty, precision)
    }

    /// Rounds the fresh result of an operation.
    pub(super) fn finish_operation(&mut self, slot: Slot, ty: Type, precision: Precision) -> Compiled<Slot> {
        self.nudge(basic_cells(slot, ty));
        self.round(slot, ty, precision)?;
        Ok(slot)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Typed, right: Typed, ty: Type) -> Compiled<Slot> {
        use BinaryOp::*;
        let is_product = op == Multiply
            && (left.1.is_matrix() || right.1.is_matrix())
            && !(left.1.is_scalar() || right.1.is_scalar());
        let is_common = match left.1.scalar_kind() {
            Some(ScalarKind::Float) => !is_product && op != Remainder,
            Some(ScalarKind::Int) => op.is_comparison() || matches!(op, Add | Subtract | Multiply),
            _ => false,
        };
        if matches!(op, Equal | NotEqual | Xor) {
            let to = self.temporary(ty)?;
            self.equal(to, left, right.0, op != Equal);
            Ok(to)
        } else if !(left.1.is_basic() && right.1.is_basic()) {
            self.abstract_value(op.symbol(), &[left, right], ty)
        } else if is_common {
            let to = self.temporary(ty)?;
            let (left, right) = (basic_cells(left.0, left.1), basic_cells(right.0, right.1));
            self.emit(Instr::Arithmetic { op, to, left, right });
            if op == Divide {
                self.doubt(basic_cells(to, ty), right);
            }
            Ok(to)
        } else {
            self.evaluate(Function::Binary(op), &[left, right], ty, !is_product)
        }
    }

    pub(super) fn equal(&mut self, to: Slot, (left, ty): Typed, right: Slot, negated: bool) {
        let pairs = self.cells(left, ty).into_iter().map(|cells| (cells, cells.slot - left + right)).collect();
        self.emit(Instr::Equal { to, pairs, negated });
    }

    pub(super) fn evaluate(
        &mut self,
        function: Function,
        operands: &[Typed],
        ty: Type,
        componentwise: bool,
    ) -> Compiled<Slot> {
        let to = self.temporary(ty)?;
        let arguments = operands.iter().map(|&(slot, ty)| (basic_cells(slot, ty), ty)).collect();
        self.emit(Instr::Evaluate(Box::new(Evaluation {
            function,
            to,
            ty,
            arguments,
            componentwise,
            spells_constant: false,
        })));
        match function {
            Function::Builtin(builtin) if sees_signed_zero(builtin, operands) => {
                self.doubt(basic_cells(to, ty), basic_cells(operands[0].0, operands[0].1));
            }
            Function::Binary(BinaryOp::Divide) => {
                self.doubt(basic_cells(to, ty), basic_cells(operands[1].0, operands[1].1))
            }
            _ => {}
        }
        Ok(to)
    }

    fn step(&mut self, step: StepOp, target: ExprId) -> Compiled<Slot> {
        let (place, ty) = (self.place(target, Precision::NONE)?, self.module[target].ty);
        let old = self.load(place)?;
        let old = self.snapshot(old, ty)?;
        let one = (self.small_constant(ty, 1)?, Type::Scalar(ty.scalar_kind().unwrap_or(ScalarKind::Int)));
        let adds = matches!(step, StepOp::PreIncrement | StepOp::PostIncrement);
        let new = self.binary(if adds { BinaryOp::Add } else { BinaryOp::Subtract }, (old, ty), one, ty)?;
        let new = self.store(place, new)?;
        Ok(if matches!(step, StepOp::PreIncrement | StepOp::PreDecrement) { new } else { old })
    }

    fn assign(&mut self, expr: ExprId, op: Option<BinaryOp>) -> Compiled<Slot> {
        let (target, value) = (self.module[expr].operands[0], self.module[expr].operands[1]);
        let (place, ty) = (self.place(target, Precision::NONE)?, self.module[target].ty);
        let Some(op) = op else {
            let from = self.value(value, place.precision)?;
            return self.store(place, from);
        };
        // Drivers disagree on whether the target is read before or after the effects of the right side.
        let early = if self.has_effects(value) && ty.is_basic() { Some(self.load(place)?) } else { None };
        let early = early.map(|slot| self.snapshot(slot, ty)).transpose()?;
        let precision = self.module.operation_precision(expr);
        let right =
            (self.value(value, if op.is_shift() { Precision::NONE } else { precision })?, self.module[value].ty);
        let mut left = self.load(place)?;
        if let Some(early) = early {
            self.emit(Instr::Agree { cells: basic_cells(early, ty), other: left });
            left = early;
        }
        let result = self.binary(op, (left, ty), right, ty)?;
        self.finish_operation(result, ty, precision)?;
        self.store(place, result)
    }

    fn lazy(&mut self, op: BinaryOp, node: &Expr) -> Compiled<Slot> {
        let (end, pure) = (self.label(), !self.has_effects(node.operands[1]));
        let condition = self.value(node.operands[0], Precision::NONE)?;
        let to = self.snapshot(condition, node.ty)?;
        self.emit(Instr::Branch { condition, when: op == BinaryOp::Or, target: end, pure });
        let right = self.value(node.operands[1], Precision::NONE)?;
        self.copy(to, right, node.ty)?;
        self.mark(end);
        if pure {
            self.emit(Instr::Inherit { to, count: 1, like: condition });
        }
        Ok(to)
    }

    fn select(&mut self, node: &Expr, precision: Precision) -> Compiled<Slot> {
        let (second_arm, end) = (self.label(), self.label());
        let pure = !self.has_effects(node.operands[1]) && !self.has_effects(node.operands[2]);
        let condition = self.value(node.operands[0], Precision::NONE)?;
        self.emit(Instr::Branch { condition, when: false, target: second_arm, pure });
        let first = self.value(node.operands[1], precision)?;
        let to = self.snapshot(first, node.ty)?;
        self.emit(Instr::Jump(end));
        self.mark(second_arm);
        let second = self.value(node.operands[2], precision)?;
        self.copy(to, second, node.ty)?;
        self.mark(end);
        if pure {
            self.emit(Instr::Inherit { to, count: self.size(node.ty)?, like: condition });
        }
        Ok(to)
    }

    fn length(&mut self, node: &Expr) -> Compiled<Slot> {
        let place = self.place(node.operands[0], Precision::NONE)?;
        let size = if let Type::Array(id) = place.ty { Some(self.module[id].size) } else { None };
        match size {
            Some(ArraySize::Unsized) => {
                let address =
                    Value::splat(Type::Scalar(ScalarKind::Uint64), Scalar::Uint(place.root.map_or(0, |_| place.base)));
                let address = (self.constant(&address)?, address.ty);
                self.abstract_value("length", &[address], node.ty)
            }
            Some(ArraySize::Symbolic(size)) => {
                let length = self.value(size, Precision::NONE)?;
                self.convert(length, self.module[size].ty, node.ty)
            }
            _ => {
                let (_, length) = self.layout.elements(place.value_type(), crate::layout::Space::Registers);
                self.constant(&Value::int(length as i32))
            }
        }
    }
}

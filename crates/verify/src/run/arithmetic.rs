//! Operators and built-ins on cells. The arithmetic is that of [`eval`]; this adds what is undefined.

use glsl_opt_ir::{BinaryOp, Builtin, ScalarKind, Type, Value, eval};
use smallvec::SmallVec;

use crate::cell::{Cell, Taint};
use crate::program::{Cells, Evaluation, Function, Slot};

/// `+ - * /` and `< <= > >=` on `float`, and all of those but `/` on `int`.
#[inline]
pub fn common(registers: &mut [Cell], op: BinaryOp, to: Slot, left: Cells, right: Cells) {
    use BinaryOp::*;
    for index in 0..left.count.max(right.count) {
        let (a, b) = (registers[left.broadcast(index) as usize], registers[right.broadcast(index) as usize]);
        let taint = a.taint.join(b.taint);
        let truth = |holds: bool| Cell { bits: holds.into(), taint };
        registers[(to + index) as usize] = if left.kind == ScalarKind::Float {
            let (a, b) = (a.as_float(), b.as_float());
            let rounded = |exact: f64| Cell::float((exact as f32).into(), taint);
            match op {
                Add => rounded(a + b),
                Subtract => rounded(a - b),
                Multiply => rounded(a * b),
                Divide => rounded(a / b),
                Less => truth(a < b),
                LessEqual => truth(a <= b),
                Greater => truth(a > b),
                _ => truth(a >= b),
            }
        } else {
            let (a, b) = (a.bits as i32, b.bits as i32);
            let wrapped = |value: i32| Cell { bits: i64::from(value) as u64, taint };
            match op {
                Add => wrapped(a.wrapping_add(b)),
                Subtract => wrapped(a.wrapping_sub(b)),
                Multiply => wrapped(a.wrapping_mul(b)),
                Less => truth(a < b),
                LessEqual => truth(a <= b),
                Greater => truth(a > b),
                _ => truth(a >= b),
            }
        };
    }
}

pub fn agree(registers: &mut [Cell], cells: Cells, other: Slot) {
    for (slot, other) in cells.slots().zip(other..) {
        let (cell, other) = (registers[slot as usize], registers[other as usize]);
        if other.is_undefined() || !cell.equals(other, cells.kind) {
            registers[slot as usize] = Cell::undefined(cell.taint);
        }
    }
}

pub fn equal(registers: &[Cell], pairs: &[(Cells, Slot)], negated: bool) -> Cell {
    let (mut all_equal, mut taint) = (true, Taint::CONSTANT);
    for &(cells, other) in pairs {
        for (slot, other) in cells.slots().zip(other..) {
            let (a, b) = (registers[slot as usize], registers[other as usize]);
            all_equal &= a.equals(b, cells.kind);
            taint = taint.join(a.taint).join(b.taint);
        }
    }
    Cell { bits: (all_equal != negated).into(), taint }
}

pub fn choose(registers: &mut [Cell], to: Slot, count: u32, options: [Slot; 2], selector: Cells) {
    for index in 0..count {
        let selector = registers[selector.broadcast(index) as usize];
        let chosen = registers[(options[usize::from(selector.bits != 0)] + index) as usize];
        registers[(to + index) as usize] = Cell { taint: chosen.taint.join(selector.taint - Taint::VARYING), ..chosen };
    }
}

type Arguments = SmallVec<[Value; 4]>;

pub fn evaluate(registers: &mut [Cell], evaluation: &Evaluation) {
    let Evaluation { function, to, ty, .. } = *evaluation;
    let results = to as usize..to as usize + ty.components();
    let cells =
        || evaluation.arguments.iter().flat_map(|(cells, _)| cells.slots()).map(|slot| registers[slot as usize]);
    let taint = cells().fold(Taint::CONSTANT, |taint, cell| taint.join(cell.taint));
    let is_even = || taint == Taint::VARYING || cells().all(|cell| cell.taint == taint);
    // All components at once are quicker, where that gives the same.
    if !evaluation.componentwise || results.len() > 1 && !evaluation.sees_signed_zero && is_even() {
        let value = |&(cells, ty): &(Cells, Type)| Value {
            ty,
            parts: cells.slots().map(|slot| registers[slot as usize].scalar(cells.kind)).collect(),
        };
        let arguments: Arguments = evaluation.arguments.iter().map(value).collect();
        let shows_zero = evaluation.sees_signed_zero && arguments[0].parts.iter().any(|part| part.as_f64() == 0.0);
        match apply(function, &arguments, ty).filter(|_| !shows_zero) {
            Some(value) => {
                return registers[results]
                    .iter_mut()
                    .zip(value.parts)
                    .for_each(|(cell, part)| *cell = Cell::new(part, taint));
            }
            None if !evaluation.componentwise => return registers[results].fill(Cell::undefined(taint)),
            None => {}
        }
    }
    for (index, result) in (0..).zip(results) {
        registers[result] = component(registers, evaluation, index);
    }
}

fn component(registers: &[Cell], evaluation: &Evaluation, index: u32) -> Cell {
    let (mut arguments, mut taint) = (Arguments::new(), Taint::CONSTANT);
    for (cells, _) in &evaluation.arguments {
        let cell = registers[cells.broadcast(index) as usize];
        taint = taint.join(cell.taint);
        arguments.push(Value::splat(Type::Scalar(cells.kind), cell.scalar(cells.kind)));
    }
    let number = |position: usize| arguments[position].parts[0].as_f64();
    // `atan(0., x)` shows the sign only for a negative `x`.
    if evaluation.sees_signed_zero && number(0) == 0.0 && (arguments.len() == 1 || number(1) < 0.0) {
        return Cell::undefined(taint);
    }
    // Falling edges are undefined on paper, but common, and every driver goes by the formula.
    if matches!(evaluation.function, Function::Builtin(Builtin::Smoothstep)) && number(0) > number(1) {
        arguments
            .iter_mut()
            .for_each(|value| *value = eval::unary(glsl_opt_ir::UnaryOp::Negate, value).unwrap_or(value.clone()));
    }
    let ty = evaluation.ty.scalar_kind().map_or(evaluation.ty, Type::Scalar);
    apply(evaluation.function, &arguments, ty).map_or(Cell::undefined(taint), |value| Cell::new(value.parts[0], taint))
}

fn apply(function: Function, arguments: &[Value], ty: Type) -> Option<Value> {
    let all = || arguments.iter().collect::<SmallVec<[&Value; 4]>>();
    match function {
        Function::Unary(op) => eval::unary(op, &arguments[0]),
        Function::Binary(op) => eval::binary(op, &arguments[0], &arguments[1]),
        Function::Construct => eval::construct(ty, &all()),
        Function::Builtin(builtin) => eval::builtin(builtin, &all(), ty),
        Function::Result(builtin, index) => eval::builtin_with_outputs(builtin, &all())?.into_iter().nth(index),
    }
}

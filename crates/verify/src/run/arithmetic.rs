//! Operators and built-ins on cells. The arithmetic is that of [`eval`]; this adds what is undefined.

use glsl_opt_ir::{BinaryOp, Builtin, ScalarKind, Type, UnaryOp, Value, eval};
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
            // `0.-x` is `0.` for a zero of either sign.
            let is_loose = a.is_loose_zero() || b.is_loose_zero() && (op != Subtract || a.bits != 0);
            let sign = if is_loose { Taint::CONSTANT } else { Taint::SIGNED };
            let (a, b) = (a.as_float(), b.as_float());
            let rounded = |exact: f64, sign| Cell::float((exact as f32).into(), taint | sign);
            match op {
                Add if a == 0.0 => rounded(a + b, Taint::CONSTANT),
                Add => rounded(a + b, sign),
                Subtract => rounded(a - b, sign),
                Multiply => rounded(a * b, Taint::CONSTANT),
                Divide => rounded(a / b, sign),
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

pub fn doubt(registers: &mut [Cell], results: Cells, zeros: Cells) {
    for (index, slot) in (0..).zip(results.slots()) {
        let own = zeros.slot + index;
        let mut sources = if zeros.count == results.count { own..own + 1 } else { zeros.slots() };
        if sources.any(|source| registers[source as usize].is_loose_zero()) {
            registers[slot as usize] = Cell::undefined(registers[slot as usize].taint);
        }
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
    compute(registers, evaluation);
    let keeps_sign = matches!(
        evaluation.function,
        Function::Unary(UnaryOp::Negate)
            | Function::Builtin(Builtin::Floor | Builtin::Ceil | Builtin::Trunc | Builtin::Abs)
    );
    if keeps_sign && evaluation.ty.is_float() {
        for (to, from) in (evaluation.to..).zip(evaluation.arguments[0].0.slots()) {
            let is_signed = !registers[from as usize].is_loose_zero();
            registers[to as usize].taint.set(Taint::SIGNED, is_signed);
        }
    }
}

fn compute(registers: &mut [Cell], evaluation: &Evaluation) {
    let Evaluation { function, to, ty, .. } = *evaluation;
    let results = to as usize..to as usize + ty.components();
    let cells =
        || evaluation.arguments.iter().flat_map(|(cells, _)| cells.slots()).map(|slot| registers[slot as usize]);
    let taint = cells().fold(Taint::CONSTANT, |taint, cell| taint.join(cell.taint));
    let is_even = || taint == Taint::VARYING || cells().all(|cell| cell.taint - Taint::SIGNED == taint);
    // All components at once are quicker, where that gives the same.
    if !evaluation.componentwise || results.len() > 1 && is_even() {
        let value = |&(cells, ty): &(Cells, Type)| Value {
            ty,
            parts: cells.slots().map(|slot| registers[slot as usize].scalar(cells.kind)).collect(),
        };
        let arguments: Arguments = evaluation.arguments.iter().map(value).collect();
        match apply(function, &arguments, ty) {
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
    // Falling edges are undefined on paper, but common, and every driver goes by the formula.
    if matches!(evaluation.function, Function::Builtin(Builtin::Smoothstep)) && number(0) > number(1) {
        arguments.iter_mut().for_each(|value| *value = eval::unary(UnaryOp::Negate, value).unwrap_or(value.clone()));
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

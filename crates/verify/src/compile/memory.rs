//! Built-ins that read and write memory: images, atomics and atomic counters.

use glsl_opt_ir::*;

use super::expr::Typed;
use super::place::Place;
use super::{Compiled, Compiler, basic_cells};
use crate::program::{EventKind, Instr, Slot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Load,
    Store,
    Exchange,
    CompareSwap,
    Increment,
    /// Unlike the others, it returns the new value.
    Decrement,
    Minimum,
    Maximum,
    Binary(BinaryOp),
}

pub fn operation_of(name: &str) -> Option<Operation> {
    let rest =
        ["imageAtomic", "image", "atomicCounter", "atomic"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    Some(match rest.trim_end_matches("ARB") {
        "" | "Load" => Operation::Load,
        "Store" => Operation::Store,
        "Exchange" => Operation::Exchange,
        "CompSwap" => Operation::CompareSwap,
        "Increment" => Operation::Increment,
        "Decrement" => Operation::Decrement,
        "Min" => Operation::Minimum,
        "Max" => Operation::Maximum,
        "Add" => Operation::Binary(BinaryOp::Add),
        "Subtract" => Operation::Binary(BinaryOp::Subtract),
        "And" => Operation::Binary(BinaryOp::BitAnd),
        "Or" => Operation::Binary(BinaryOp::BitOr),
        "Xor" => Operation::Binary(BinaryOp::BitXor),
        _ => return None,
    })
}

impl Compiler<'_> {
    pub(super) fn memory_builtin(&mut self, expr: ExprId, name: &'static str, operation: Operation) -> Compiled<Slot> {
        let node = &self.module[expr];
        let target = self.place(node.operands[0], Precision::NONE)?;
        let mut rest = Vec::new();
        for &operand in &node.operands[1..] {
            let (slot, ty) = (self.value(operand, Precision::NONE)?, self.module[operand].ty);
            rest.push((self.snapshot(slot, ty)?, ty));
        }
        let place = self.memory_operand(target, &mut rest, node.ty)?;
        if !matches!(name, "imageLoad" | "imageStore" | "atomicCounter") {
            // This tells an atomic from a plain update, and compares its scope and semantics.
            self.event(name, &rest, EventKind::Plain);
        }
        let old = self.load(place)?;
        let old = (self.snapshot(old, place.ty)?, place.ty);
        if operation == Operation::Load {
            return Ok(old.0);
        }
        let new = self.updated(operation, old, &rest)?;
        self.store(place, new)?;
        Ok(if operation == Operation::Decrement { new } else { old.0 })
    }

    /// The memory that the call works on. An image takes its coordinates from the front of `rest`.
    fn memory_operand(&mut self, target: Place, rest: &mut Vec<Typed>, result: Type) -> Compiled<Place> {
        let Type::Opaque(opaque) = target.ty else { return Ok(target) };
        let mut parts = vec![(self.load(target)?, target.ty)];
        if let Opaque::Image(shape) = opaque {
            parts.extend(rest.drain(..1 + usize::from(shape.multisampled)));
        }
        let name = target.root.map_or("a parameter", |root| &self.program.roots[root].name);
        let ty = rest.first().filter(|_| result == Type::Void).map_or(result, |data| data.1);
        self.pointee(&format!("the contents of {name}"), &parts, ty)
    }

    fn updated(&mut self, operation: Operation, old: Typed, data: &[Typed]) -> Compiled<Slot> {
        let one = (self.small_constant(old.1, 1)?, old.1);
        let (comparison, replacement) = match operation {
            Operation::Load => return Ok(old.0),
            Operation::Store | Operation::Exchange => return Ok(data[0].0),
            Operation::Increment => return self.binary(BinaryOp::Add, old, one, old.1),
            Operation::Decrement => return self.binary(BinaryOp::Subtract, old, one, old.1),
            Operation::Binary(op) => return self.binary(op, old, data[0], old.1),
            Operation::CompareSwap => (BinaryOp::Equal, data[1]),
            Operation::Minimum => (BinaryOp::Greater, data[0]),
            Operation::Maximum => (BinaryOp::Less, data[0]),
        };
        let selector = basic_cells(self.binary(comparison, old, data[0], Type::BOOL)?, Type::BOOL);
        let (to, count) = (self.temporary(old.1)?, self.size(old.1)?);
        self.emit(Instr::Choose { to, count, options: [old.0, replacement.0], selector });
        Ok(to)
    }
}

//! GLSL's arithmetic on values, shared by constant folding and the interpreter.
//!
//! `None` means that the result is undefined, or that the operation cannot be evaluated.

use crate::{BinaryOp, Builtin, ExprId, Module, Swizzle, Type, UnaryOp, Value};

pub fn unary(_op: UnaryOp, _operand: &Value) -> Option<Value> {
    None
}

pub fn binary(_op: BinaryOp, _left: &Value, _right: &Value) -> Option<Value> {
    None
}

pub fn construct(_ty: Type, _arguments: &[&Value]) -> Option<Value> {
    None
}

pub fn swizzle(_base: &Value, _swizzle: Swizzle) -> Option<Value> {
    None
}

pub fn index(_base: &Value, _index: i64) -> Option<Value> {
    None
}

pub fn builtin(_builtin: Builtin, _arguments: &[&Value], _result: Type) -> Option<Value> {
    None
}

/// The value of one node, given the values of its operands.
pub fn node(_module: &Module, _expr: ExprId, _operands: &[&Value]) -> Option<Value> {
    None
}

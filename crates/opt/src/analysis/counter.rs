//! The variable that counts the turns of a loop, and the values that it takes.

use glsl_opt_ir::{BinaryOp, ExprId, Loop, Module, Op, Precision, Scalar, StepOp, Stmt, StmtKind, Value, VarId, eval};

use crate::analysis::effects::EffectsAnalysis;
use crate::analysis::jumps::continues;
use crate::analysis::usage::is_private;
use crate::walk::{as_variable, whole_assignment};

/// How many statements before a loop may stand after the one that starts its counter.
const WINDOW: usize = 8;

pub struct Counter<'l> {
    pub variable: VarId,
    /// One for each turn.
    pub values: Vec<Value>,
    /// The one that ends the loop.
    pub last: Value,
    /// The body without the step.
    pub body: &'l [Stmt],
}

impl<'l> Counter<'l> {
    /// That of a loop with at most `max_turns`, which `before` precedes.
    pub fn of(
        module: &Module,
        effects: &EffectsAnalysis,
        before: &[Stmt],
        looped: &'l Loop,
        max_turns: usize,
    ) -> Option<Self> {
        let condition = looped.condition.filter(|_| !looped.tests_last)?;
        let (step, body) = match (looped.step, &looped.body[..]) {
            (Some(step), body) => (step, body),
            (None, [body @ .., Stmt { kind: StmtKind::Expr(step), .. }]) if !continues(body) => (*step, body),
            _ => return None,
        };
        let variable = as_variable(module, *module[step].operands.first()?)?;
        let declared = &module[variable];
        (is_private(declared) && declared.ty.is_scalar() && declared.ty.is_numeric()).then_some(())?;

        let mut value = start(module, effects, before.iter().chain(&looped.init), variable)?;
        let mut values = Vec::new();
        loop {
            fits(&value, declared.precision).then_some(())?;
            if !evaluate(module, condition, variable, &value)?.as_bool()? {
                break;
            }
            (values.len() < max_turns).then_some(())?;
            let next = stepped(module, step, variable, &value)?;
            values.push(std::mem::replace(&mut value, next));
        }
        (!effects.of_block(module, body).writes.contains(&variable)).then_some(())?;
        Some(Counter { variable, values, last: value, body })
    }
}

fn start<'s>(
    module: &Module,
    effects: &EffectsAnalysis,
    earlier: impl DoubleEndedIterator<Item = &'s Stmt>,
    counter: VarId,
) -> Option<Value> {
    let writes = |stmt: &&Stmt| effects.of_block(module, std::slice::from_ref(stmt)).writes.contains(&counter);
    let (variable, value) = match earlier.rev().take(WINDOW).find(writes)?.kind {
        StmtKind::Declare(variable, value) => (variable, value?),
        StmtKind::Expr(expr) => whole_assignment(module, expr)?,
        _ => return None,
    };
    module.constant(value).filter(|_| variable == counter).cloned()
}

fn stepped(module: &Module, step: ExprId, counter: VarId, value: &Value) -> Option<Value> {
    let operand = || evaluate(module, module[step].operands[1], counter, value);
    let one = Value::splat(value.ty, Scalar::of(value.ty.scalar_kind()?, 1));
    match module[step].op {
        Op::Step(StepOp::PreIncrement | StepOp::PostIncrement) => eval::binary(BinaryOp::Add, value, &one),
        Op::Step(_) => eval::binary(BinaryOp::Subtract, value, &one),
        Op::Assign(Some(op)) => eval::binary(op, value, &operand()?),
        Op::Assign(None) => operand(),
        _ => None,
    }
}

/// The value of a tree of operators, conversions, constants and the counter.
fn evaluate(module: &Module, expr: ExprId, counter: VarId, value: &Value) -> Option<Value> {
    let node = &module[expr];
    match node.op {
        Op::Variable(variable) => (variable == counter).then(|| value.clone()),
        Op::Builtin(_) => None,
        _ => {
            let operands = node.operands.iter().map(|&operand| evaluate(module, operand, counter, value));
            eval::node(module, expr, &operands.collect::<Option<Vec<_>>>()?.iter().collect::<Vec<_>>())
        }
    }
}

/// Whether a counter of this precision holds the value exactly, so that every driver makes the same turns.
fn fits(value: &Value, precision: Precision) -> bool {
    let number = value.parts[0].as_f64();
    eval::is_portable(value)
        && (matches!(precision, Precision::NONE | Precision::HIGH)
            || number.abs() < 128.0 && (number * 8.0).fract() == 0.0)
}

//! `float x=a;x*=b;o=x;` becomes `float x=a;float y=x*b;o=y;`, so that each value has a variable of its own.
//!
//! A store starts a new variable when every later mention is in the rest of its block and no loop carries the value
//! back. In the other direction, `float y=x;` takes over `x` when that is its last mention.
//! `reuse-variables` joins what is left at the end.

use glsl_opt_ir::StepOp::{PostIncrement, PreIncrement};
use glsl_opt_ir::{
    BinaryOp, Block, ExprId, FuncId, IdMap, Module, Op, Stmt, StmtKind, Type, VarFlags, VarId, Variable,
};

use crate::analysis::assignment::mentions;
use crate::analysis::lifetime::Lifetimes;
use crate::analysis::usage::is_private;
use crate::context::Context;
use crate::edit::{self, Edit, rename_in};
use crate::walk::{as_variable, is_nothing, nothing};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let (mut lifetimes, mut current) = (Lifetimes::new(module), IdMap::default());
    context.each_closed_function(module, |module, function, body| {
        lifetimes.measure(module, body);
        let mut pass = Splitter {
            context,
            function,
            lifetimes: &mut lifetimes,
            current: &mut current,
            loop_depth: 0,
            changed: false,
        };
        pass.list(module, body, 1, true);
        pass.changed
    })
}

struct Splitter<'a> {
    context: &'a Context<'a>,
    function: FuncId,
    lifetimes: &'a mut Lifetimes,
    /// The variable that stands for each original one by now.
    current: &'a mut IdMap<Variable, Option<VarId>>,
    loop_depth: u32,
    changed: bool,
}

impl Splitter<'_> {
    fn list(&mut self, module: &mut Module, block: &mut Block, mut position: u32, may_edit: bool) -> u32 {
        let after = self.lifetimes.after(block, position);
        for stmt in block.iter_mut() {
            if !(may_edit && (self.split(module, stmt, position, after) || self.join(module, stmt, position))) {
                self.descend(module, stmt, position);
            }
            position = self.lifetimes.next(position);
        }
        if self.changed {
            block.retain(|stmt| !is_nothing(stmt));
        }
        after
    }

    fn descend(&mut self, module: &mut Module, stmt: &mut Stmt, position: u32) {
        stmt.kind.exprs().into_iter().for_each(|expr| self.rename(module, expr));
        if let StmtKind::Loop(looped) = &mut stmt.kind {
            let body = self.list(module, &mut looped.init, position + 1, false);
            self.loop_depth += 1;
            self.list(module, &mut looped.body, body, true);
            self.loop_depth -= 1;
        } else {
            stmt.kind.blocks_mut().into_iter().fold(position + 1, |start, inner| self.list(module, inner, start, true));
        }
    }

    fn rename(&self, module: &mut Module, expr: ExprId) {
        if self.changed {
            rename_in(module, expr, &|variable| self.current[variable]);
        }
    }

    fn split(&mut self, module: &mut Module, stmt: &mut Stmt, position: u32, after: u32) -> bool {
        let StmtKind::Expr(expr) = stmt.kind else { return false };
        let (op, target, value) = match (module[expr].op, &module[expr].operands[..]) {
            (Op::Assign(op), &[target, value]) => (op, target, Some(value)),
            (Op::Step(PreIncrement | PostIncrement), &[target]) => (Some(BinaryOp::Add), target, None),
            (Op::Step(_), &[target]) => (Some(BinaryOp::Subtract), target, None),
            _ => return false,
        };
        let Some(variable) = as_variable(module, target) else { return false };
        let (declared, life) = (&module[variable], self.lifetimes.of[variable]);
        let is_first_value =
            || life.first == position && op.is_none() && value.is_some_and(|value| !mentions(module, value, variable));
        let splits = is_private(declared)
            && life.last < after
            && (life.loop_depth == self.loop_depth || is_first_value())
            && op.zip(value).is_none_or(|(op, value)| self.is_plain_operator(module, op, target, value));
        let step = module[target].ty.scalar_kind().map(Type::Scalar);
        let Some(value) =
            splits.then(|| value.or_else(|| Edit::new(module, self.context).add_number(step?, 1))).flatten()
        else {
            return false;
        };
        let Some(fresh) = edit::local_successor(module, self.function, variable) else {
            return false;
        };
        let value = op.map_or(value, |op| module.add_binary(op, target, value));
        self.rename(module, value);
        stmt.kind = StmtKind::Declare(fresh, Some(value));
        self.current[variable] = Some(fresh);
        self.lifetimes.of[variable].loop_depth = self.loop_depth;
        self.changed = true;
        true
    }

    /// Whether `x op= value` means `x = x op value` in Mesa 22.3 too.
    fn is_plain_operator(&self, module: &Module, op: BinaryOp, target: ExprId, value: ExprId) -> bool {
        let effects = || self.context.effects.of_expr(module, value);
        op.result_type(module[target].ty, module[value].ty) == module[target].ty
            && (self.context.effects.is_pure(module, value)
                || as_variable(module, target).is_some_and(|variable| !effects().writes.contains(&variable)))
    }

    fn join(&mut self, module: &Module, stmt: &mut Stmt, position: u32) -> bool {
        let StmtKind::Declare(copy, Some(value)) = stmt.kind else { return false };
        let Some(source) = as_variable(module, value) else { return false };
        let is_plain =
            |variable: VarId| is_private(&module[variable]) && !module[variable].flags.contains(VarFlags::CONST);
        let life = self.lifetimes.of[source];
        let joins = life.last == position
            && life.loop_depth == self.loop_depth
            && is_plain(copy)
            && is_plain(source)
            && module[copy].ty == module[source].ty
            && module[copy].precision.same_as(module[source].precision);
        if joins {
            self.current[copy] = Some(self.current[source].unwrap_or(source));
            stmt.kind = nothing();
            self.changed = true;
        }
        joins
    }
}

//! Which functions can be inlined, and which are worth it.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{
    Direction, ExprId, FuncFlags, FuncId, Function, IdMap, Module, Op, Stmt, StmtKind, Storage, TextKind, Type,
    VarFlags, VarId,
};

use super::{expression, returns};
use crate::analysis::effects::Effect;
use crate::analysis::precision::can_declare;
use crate::analysis::shape::{is_copyable, nesting};
use crate::analysis::usage::Usage;
use crate::context::Context;
use crate::cost::node_count;

/// Copies nest inside one another, and drivers limit the depth of statements.
const MAX_NESTING: usize = 24;

#[derive(Clone, Copy)]
pub struct Callee {
    pub function: FuncId,
    /// Whether copies of its body may replace calls. Otherwise only its one expression may.
    pub as_statements: bool,
    /// Whether its returns can become branches. Otherwise it only replaces a call that ends its caller.
    pub returns_fold: bool,
    pub nodes: usize,
    /// Whether a copy adds to the shader, since the function has other calls.
    pub grows: bool,
}

pub struct Candidates {
    chosen: IdMap<Function, Option<Callee>>,
    usage: Usage,
    /// Whether an unknown name or condition can mean something else in another place.
    meanings_vary: bool,
}

impl Candidates {
    pub fn new(module: &Module) -> Self {
        let meanings_vary = module.texts.iter().any(|(_, text)| matches!(text.kind, TextKind::Macro | TextKind::Code));
        Self { chosen: IdMap::default(), usage: Usage::new(module), meanings_vary }
    }

    /// Only what was considered before, so all that it mentions is declared before `caller`.
    pub fn get(&self, module: &Module, caller: FuncId, callee: FuncId) -> Option<Callee> {
        self.chosen[callee].filter(|_| module[caller].defaults == module[callee].defaults)
    }

    pub fn consider(&mut self, module: &Module, context: &Context, function: FuncId, calls: &[ExprId]) {
        if calls.is_empty()
            || nesting(&module[function].body) > MAX_NESTING
            || !self.can_move(module, context, function)
        {
            return;
        }
        let declared = &module[function];
        let has_result = declared.result != Type::Void;
        let as_statements = !has_result
            || is_copyable(module, declared.result)
                && can_declare(module, function, declared.result, declared.result_precision);
        let returns_fold = returns::can_fold(&declared.body);
        let (nodes, grows) = (node_count(module, &declared.body), calls.len() > 1);
        let callee = Callee { function, as_statements, returns_fold, nodes, grows };
        self.chosen[function] = if calls.len() == 1 || context.for_speed() {
            Some(callee)
        } else {
            self.usage.count(module, &declared.body);
            Some(callee).filter(|_| as_statements && returns_fold && self.shrinks(module, context, function, calls))
        };
    }

    fn can_move(&self, module: &Module, context: &Context, function: FuncId) -> bool {
        let declared = &module[function];
        let is_movable = |variable: VarId| {
            !module[variable].flags.intersects(VarFlags::EXPOSED | VarFlags::KEPT | VarFlags::ANCHORED)
                && !module[variable].ty.is_unknown()
        };
        let sees_outside = context.effects.of_function(function).flags.contains(Effect::READS_ANY);
        !declared.flags.intersects(FuncFlags::EXPOSED | FuncFlags::OPEN_SCOPE)
            && declared.qualifiers.is_empty()
            && !declared.result.is_unknown()
            && !declared.defaults.float.is_foreign()
            && !declared.defaults.int.is_foreign()
            && declared
                .parameters
                .iter()
                .all(|&parameter| is_movable(parameter) && !is_left_unset(module, function, parameter))
            && !any_stmt(&declared.body, &mut |stmt| match stmt.kind {
                StmtKind::Text(_) | StmtKind::Struct(_) => true,
                StmtKind::Conditional(_) => self.meanings_vary,
                StmtKind::Declare(variable, _) if !is_movable(variable) => true,
                _ => sees_outside && self.depends_on_place(module, stmt),
            })
    }

    fn depends_on_place(&self, module: &Module, stmt: &Stmt) -> bool {
        stmt.kind.exprs().into_iter().any(|expr| {
            module.any_node(expr, &mut |node| match node.op {
                Op::UnknownCall(_) | Op::List | Op::Text(_) => true,
                Op::Variable(variable) => {
                    let declared = &module[variable];
                    self.meanings_vary
                        && (declared.storage == Storage::Host || declared.flags.contains(VarFlags::EXPOSED))
                }
                _ => false,
            })
        })
    }

    /// Whether copies at all the calls are shorter than the function and the calls.
    fn shrinks(&self, module: &Module, context: &Context, function: FuncId, calls: &[ExprId]) -> bool {
        let declared = &module[function];
        let type_len = |ty| context.sizes.type_len(module, ty) as i32;
        let is_output = |parameter: VarId| module[parameter].storage != Storage::Parameter(Direction::In);
        let parameter_len =
            |&parameter: &VarId| type_len(module[parameter].ty) + 3 + 5 * i32::from(is_output(parameter));
        let body = context.block_len(module, &declared.body);
        let definition =
            type_len(declared.result) + 5 + declared.parameters.iter().map(parameter_len).sum::<i32>() + body;
        let is_expression = expression::only_value(module, function).is_some();
        // A `return` goes, and parentheses or braces may come.
        let copy = body - if is_expression { 7 } else { 4 * i32::from(declared.result != Type::Void) - 2 };
        let growth = |&call: &ExprId| {
            let arguments = declared.parameters.iter().zip(&module[call].operands).map(|(&parameter, &argument)| {
                let (uses, len) = (self.usage[parameter], context.expr_len(module, argument));
                let named = context.declaration_len(module, module[parameter].ty) + 3;
                let repeated = (uses.reads + uses.writes) as i32 * (len - 1) - len;
                let stays_a_name = uses.writes == 0 || is_output(parameter);
                -1 + if stays_a_name { repeated.min(named) } else { named }
            });
            copy - 2 + arguments.sum::<i32>()
        };
        calls.iter().map(growth).fold(0, i32::saturating_add) < definition + context.settings.tuning.inline_allowance
    }
}

/// Drivers hand back zero, the old value or garbage for an `out` that is never written. The call keeps their choice.
fn is_left_unset(module: &Module, function: FuncId, parameter: VarId) -> bool {
    let is_mentioned = |expr| module.any_node(expr, &mut |node| node.op == Op::Variable(parameter));
    module[parameter].storage == Storage::Parameter(Direction::Out)
        && !any_stmt(&module[function].body, &mut |stmt| stmt.kind.exprs().into_iter().any(is_mentioned))
}

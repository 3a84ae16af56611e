//! Which functions can be inlined, and which are worth it.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::{
    Direction, ExprId, Facts, FuncFlags, FuncId, Function, IdMap, Module, StmtKind, Storage, Type, VarFlags, VarId,
};

use super::{expression, returns};
use crate::analysis::assignment::is_mentioned_in;
use crate::analysis::shape::nesting;
use crate::analysis::usage::Usage;
use crate::choices::Topic;
use crate::context::Context;
use crate::cost::node_count;
use crate::edit;

/// Copies nest inside one another, and drivers limit the depth of statements.
const MAX_NESTING: usize = 24;
/// Each argument is compared with every other.
const MAX_PARAMETERS: usize = 64;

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
    /// The function that holds its one call. Its body can move there, if it is dropped afterwards.
    pub only_caller: Option<FuncId>,
    facts: Facts,
}

pub struct Candidates {
    chosen: IdMap<Function, Option<Callee>>,
    usage: Usage,
}

impl Candidates {
    pub fn new(module: &Module) -> Self {
        Self { chosen: IdMap::default(), usage: Usage::new(module) }
    }

    /// Only what was considered before, so all that it mentions is declared before `caller`.
    pub fn get(&self, module: &Module, context: &Context, caller: FuncId, callee: FuncId) -> Option<Callee> {
        let [from, to] = [callee, caller].map(|function| context.regions.of_function(function));
        self.chosen[callee]
            .filter(|it| module[caller].defaults == module[callee].defaults && edit::may_move(it.facts, from, to))
    }

    pub fn consider(
        &mut self,
        module: &Module,
        context: &Context,
        function: FuncId,
        calls: &[ExprId],
        only_caller: Option<FuncId>,
    ) {
        if calls.is_empty() || nesting(&module[function].body) > MAX_NESTING || !is_plain(module, function) {
            return;
        }
        let declared = &module[function];
        let as_statements = declared.result == Type::Void
            || edit::may_hold(module, function, declared.result, declared.result_precision);
        let returns_fold = returns::can_fold(&declared.body);
        let (nodes, grows) = (node_count(module, &declared.body), calls.len() > 1);
        let callee = Callee {
            function,
            as_statements,
            returns_fold,
            nodes,
            grows,
            only_caller,
            facts: module.facts_of_block(&declared.body),
        };
        self.chosen[function] = if calls.len() == 1 || context.for_speed() {
            Some(callee)
        } else {
            self.usage.count(module, &declared.body);
            Some(callee).filter(|_| as_statements && returns_fold && self.shrinks(module, context, function, calls))
        };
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
        let growth = calls.iter().map(growth).fold(0, i32::saturating_add);
        let saved = (definition + context.settings.tuning.inline_allowance).saturating_sub(growth);
        context.chooses_for(module, Topic::Inline, function, saved)
    }
}

/// Whether its body and its parameters can become part of another function.
fn is_plain(module: &Module, function: FuncId) -> bool {
    let declared = &module[function];
    let is_movable = |variable: VarId| {
        !module[variable].flags.intersects(VarFlags::KEPT | VarFlags::ANCHORED)
            && module.facts_of_variable(variable).is_empty()
            && !module[variable].ty.is_unknown()
    };
    !declared.flags.intersects(FuncFlags::EXPOSED | FuncFlags::OPEN_SCOPE)
        && !module.facts_of_function(function).contains(Facts::OBSERVED)
        && declared.qualifiers.is_empty()
        && !declared.result.is_unknown()
        && !declared.defaults.float.is_foreign()
        && !declared.defaults.int.is_foreign()
        && declared.parameters.len() <= MAX_PARAMETERS
        && declared.parameters.iter().all(|&each| is_movable(each) && !is_left_unset(module, function, each))
        && !any_stmt(&declared.body, &mut |stmt| match stmt.kind {
            StmtKind::Text(_) | StmtKind::Struct(_) => true,
            StmtKind::Declare(variable, _) => !is_movable(variable),
            _ => false,
        })
}

/// GLSL 4.60, 6.1.1 lets a driver hand back zero, the old value or garbage for an `out` that is never written. The call keeps their choice.
fn is_left_unset(module: &Module, function: FuncId, parameter: VarId) -> bool {
    module[parameter].storage == Storage::Parameter(Direction::Out)
        && !is_mentioned_in(module, &module[function].body, parameter)
}

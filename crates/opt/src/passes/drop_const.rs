//! `const float k=.123;o=v*k+k;` becomes `float k=.123;o=v*k+k;`.
//!
//! The qualifier stays where a constant expression is needed, where it makes an operation exact that would otherwise
//! run at a low precision, and on arrays, which drivers keep in cheaper memory when they are constant.

use glsl_opt_ir::visit::{Next, Visitor, for_each_node};
use glsl_opt_ir::{
    ExprId, Feature, FuncFlags, IdMap, Module, Op, Precision, Role, Stmt, StmtKind, Type, VarFlags, VarId, Variable,
};

use crate::analysis::indices::is_restricted_index;
use crate::context::Context;
use crate::cost::is_operation;
use crate::walk::{as_variable, global_initializers};

pub fn run(module: &mut Module, _: &Context) -> bool {
    if !module.variables.iter().any(|(_, variable)| variable.flags.contains(VarFlags::CONST)) {
        return false;
    }
    let mut survey = Survey::default();
    for (variable, value) in global_initializers(module) {
        survey.declared(module, variable, Some(value));
        if !module.target.allows(Feature::RuntimeGlobalInitializers) || module[variable].is_interface() {
            survey.need(module, value);
        }
        let _ = survey.walk_expr(module, value, Role::Value);
    }
    for function in module.defined_functions() {
        // Qualifiers are part of a signature that unseen text may repeat.
        if module[function].flags == FuncFlags::DEFINED {
            module[function].parameters.iter().for_each(|&parameter| survey.declared(module, parameter, None));
        }
        let _ = survey.walk_block(module, &module[function].body);
    }
    let mut changed = false;
    for (variable, value) in std::mem::take(&mut survey.constants).into_iter().rev() {
        let is_array = module.type_contains(module[variable].ty, &|ty| matches!(ty, Type::Array(_)));
        if survey.needed[variable] || !module[variable].is_ordinary() || is_array && value.is_some() {
            value.into_iter().for_each(|value| survey.need(module, value));
        } else {
            module[variable].flags.remove(VarFlags::CONST | VarFlags::CONSTANT_EXPRESSION);
            changed = true;
        }
    }
    changed
}

#[derive(Default)]
struct Survey {
    /// In the order of their declarations, so each comes after those that its value mentions.
    constants: Vec<(VarId, Option<ExprId>)>,
    needed: IdMap<Variable, bool>,
}

impl Survey {
    fn declared(&mut self, module: &Module, variable: VarId, value: Option<ExprId>) {
        if module[variable].flags.contains(VarFlags::CONST) {
            self.constants.push((variable, value));
        }
    }

    fn need(&mut self, module: &Module, root: ExprId) {
        for_each_node(module, root, |expr, _| {
            as_variable(module, expr).into_iter().for_each(|each| self.needed[each] = true)
        });
    }
}

impl Visitor for Survey {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        match &stmt.kind {
            StmtKind::Declare(variable, value) => self.declared(module, *variable, *value),
            StmtKind::Loop(looped) if !module.target.allows(Feature::GeneralLoops) => {
                looped
                    .init
                    .iter()
                    .chain([stmt])
                    .flat_map(|part| part.kind.exprs())
                    .for_each(|expr| self.need(module, expr));
            }
            _ => {}
        }
        Next::Continue
    }

    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        let node = &module[expr];
        let is_narrow = node.precision != Precision::NONE && node.precision != Precision::HIGH;
        let is_computed_early = || {
            is_operation(node.op)
                && !module.any_node(
                    expr,
                    &mut |part| matches!(part.op, Op::Variable(each) if !module[each].flags.contains(VarFlags::CONST)),
                )
        };
        let is_special = matches!(role, Role::Constant | Role::Unknown);
        if is_special || is_narrow && is_computed_early() {
            self.need(module, expr);
            return Next::Skip;
        }
        if node.op == Op::Index && is_restricted_index(module, expr, 1) {
            self.need(module, node.operands[1]);
        }
        Next::Continue
    }
}

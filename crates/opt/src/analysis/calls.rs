//! Where each function is called.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{ExprId, FuncFlags, FuncId, Function, IdMap, Module, Op, Role, Stmt, StmtKind};

use crate::rewrite::global_initializers;

#[derive(Clone, Copy)]
pub struct Call {
    pub expr: ExprId,
    pub caller: FuncId,
    /// Whether it is a statement of its own.
    pub is_dropped: bool,
}

#[derive(Default)]
pub struct Calls {
    pub of: IdMap<Function, Vec<Call>>,
    /// Called from a global initializer or inside an unknown call, where nothing is rewritten.
    has_fixed_call: IdMap<Function, bool>,
    caller: Option<FuncId>,
    statement: Option<ExprId>,
}

impl Calls {
    pub fn find(module: &Module) -> Calls {
        let mut calls = Calls::default();
        global_initializers(module).into_iter().for_each(|(_, value)| _ = calls.walk_expr(module, value, Role::Value));
        for function in module.defined_functions() {
            calls.caller = Some(function);
            let _ = calls.walk_block(module, &module[function].body);
        }
        calls
    }

    /// Whether every call of `function` is listed and can be rewritten, so that its signature may change.
    pub fn are_all_known(&self, module: &Module, function: FuncId) -> bool {
        let declared = &module[function];
        !self.has_fixed_call[function] && declared.flags == FuncFlags::DEFINED && declared.qualifiers.is_empty()
    }
}

impl Visitor for Calls {
    fn enter_stmt(&mut self, _: &Module, stmt: &Stmt) -> Next {
        if let StmtKind::Expr(expr) = stmt.kind {
            self.statement = Some(expr);
        }
        Next::Continue
    }

    #[inline(always)]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        if let Op::Call(callee) = module[expr].op {
            match self.caller.filter(|_| role != Role::Unknown) {
                Some(caller) => self.of[callee].push(Call { expr, caller, is_dropped: self.statement == Some(expr) }),
                None => self.has_fixed_call[callee] = true,
            }
        }
        Next::Continue
    }
}

//! Where each function is called.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{ExprId, Facts, FuncFlags, FuncId, Function, IdMap, Module, Op, Role, Stmt, StmtKind};

use crate::walk::global_initializers;

#[derive(Clone, Copy)]
pub struct Call {
    pub expr: ExprId,
    pub caller: FuncId,
    /// Whether it is a statement of its own.
    pub is_dropped: bool,
    /// Whether it stands in a kept arm inside the caller.
    pub is_in_arm: bool,
}

#[derive(Default)]
pub struct Calls {
    pub of: IdMap<Function, Vec<Call>>,
    /// Called from a global initializer or inside an unknown call, where nothing is rewritten.
    has_fixed_call: IdMap<Function, bool>,
    caller: Option<FuncId>,
    statement: Option<ExprId>,
    open_conditionals: u32,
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
        self.open_conditionals += u32::from(matches!(stmt.kind, StmtKind::Conditional(_)));
        Next::Continue
    }

    fn leave_stmt(&mut self, _: &Module, stmt: &Stmt) {
        self.open_conditionals -= u32::from(matches!(stmt.kind, StmtKind::Conditional(_)));
    }

    #[inline(always)]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        if !module[expr].facts.contains(Facts::CALLS) {
            return Next::Skip;
        }
        if let Op::Call(callee) = module[expr].op {
            let (is_dropped, is_in_arm) = (self.statement == Some(expr), self.open_conditionals > 0);
            match self.caller.filter(|_| role != Role::Unknown) {
                Some(caller) => self.of[callee].push(Call { expr, caller, is_dropped, is_in_arm }),
                None => self.has_fixed_call[callee] = true,
            }
        }
        Next::Continue
    }
}

/// Calls `visit` with each call of a user function in `block`: the node, the function and the node's role.
pub fn for_each_call(module: &Module, block: &[Stmt], visit: impl FnMut(ExprId, FuncId, Role)) {
    struct EachCall<F>(F);
    impl<F: FnMut(ExprId, FuncId, Role)> Visitor for EachCall<F> {
        #[inline(always)]
        fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
            if let Op::Call(callee) = module[expr].op {
                self.0(expr, callee, role);
            }
            if module[expr].facts.contains(Facts::CALLS) { Next::Continue } else { Next::Skip }
        }
    }
    let _ = EachCall(visit).walk_block(module, block);
}

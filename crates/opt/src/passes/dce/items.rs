//! Top-level declarations that nothing reaches.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    Api, ExprId, Facts, FuncFlags, FuncId, Function, IdMap, Item, Module, Op, Opaque, QualifierFlags, Role, Stage,
    Stmt, StmtKind, Storage, Struct, StructId, StructKind, Type, VarFlags, VarId, Variable,
};

use crate::analysis::calls::for_each_call;
use crate::context::Context;
use crate::walk::global_initializers;

#[derive(Default)]
pub struct Reached {
    functions: IdMap<Function, bool>,
    variables: IdMap<Variable, bool>,
    pub structs: IdMap<Struct, bool>,
    /// The variables whose value is used for more than their own update.
    pub read: IdMap<Variable, bool>,
    pending: Vec<FuncId>,
    /// The target of the statement being visited, if it is a compound assignment.
    updated: Option<ExprId>,
}

impl Reached {
    pub fn find(module: &Module, context: &Context) -> Reached {
        let mut reached = Reached {
            variables: IdMap::for_arena(&module.variables),
            read: IdMap::for_arena(&module.variables),
            ..Reached::default()
        };
        module.for_each_item(&mut |item| match *item {
            Item::Function(function) | Item::Prototype(function) if is_root(module, function) => {
                reached.function(function);
            }
            Item::Variable(variable, value)
                if !may_go(module, variable, value.is_some())
                    || value.is_some_and(|value| !context.effects.is_pure(module, value)) =>
            {
                reached.variable(module, variable);
            }
            Item::Struct(id) | Item::ForwardReference(id) if may_be_named(module, id) => {
                reached.ty(module, Type::Struct(id));
            }
            _ => {}
        });
        // An initializer mentions earlier declarations only, but may call any function.
        let mut initializers = global_initializers(module);
        initializers.reverse();
        loop {
            while let Some(function) = reached.pending.pop() {
                reached.ty(module, module[function].result);
                module[function].parameters.iter().for_each(|&parameter| reached.variable(module, parameter));
                let _ = reached.walk_block(module, &module[function].body);
            }
            initializers.retain(|&(variable, value)| {
                !(reached.variables[variable] && reached.walk_expr(module, value, Role::Value).is_continue())
            });
            if reached.pending.is_empty() {
                return reached;
            }
        }
    }

    pub fn drop_the_rest(&self, module: &mut Module) -> bool {
        retain(&mut module.items, &|item| match *item {
            Item::Variable(variable, _) => self.variables[variable],
            Item::Struct(id) | Item::ForwardReference(id) => self.structs[id],
            Item::Prototype(function) | Item::Function(function) => self.functions[function],
            _ => true,
        })
    }

    fn function(&mut self, function: FuncId) {
        if !std::mem::replace(&mut self.functions[function], true) {
            self.pending.push(function);
        }
    }

    fn variable(&mut self, module: &Module, variable: VarId) {
        if !std::mem::replace(&mut self.variables[variable], true) {
            self.ty(module, module[variable].ty);
        }
    }

    fn ty(&mut self, module: &Module, ty: Type) {
        if let Type::Struct(id) = module.element_type(ty)
            && !std::mem::replace(&mut self.structs[id], true)
        {
            module[id].members.iter().for_each(|member| self.ty(module, member.ty));
        }
    }
}

impl Visitor for Reached {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        match stmt.kind {
            StmtKind::Declare(variable, _) => self.variable(module, variable),
            StmtKind::Struct(id) if module[id].exposed => self.ty(module, Type::Struct(id)),
            StmtKind::Struct(id) => module[id].members.iter().for_each(|member| self.ty(module, member.ty)),
            StmtKind::Expr(expr) if matches!(module[expr].op, Op::Assign(_) | Op::Step(_)) => {
                self.updated = Some(module[expr].operands[0]);
            }
            _ => {}
        }
        Next::Continue
    }

    #[inline(always)]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        match module[expr].op {
            Op::Variable(variable) if !module[variable].is_local() => {
                self.variable(module, variable);
                self.read[variable] |= role.reads() && self.updated != Some(expr);
            }
            Op::Call(function) => self.function(function),
            Op::Construct | Op::List => self.ty(module, module[expr].ty),
            _ => {}
        }
        Next::Continue
    }
}

/// Drops the functions that nothing calls. That is quick, since few trees hold a call.
pub fn drop_uncalled(module: &mut Module) {
    let (mut called, mut pending) = (IdMap::<Function, bool>::for_arena(&module.functions), Vec::new());
    module.for_each_item(&mut |item| match *item {
        Item::Function(function) | Item::Prototype(function) if is_root(module, function) => pending.push(function),
        Item::Variable(_, Some(value)) => {
            for_each_call(module, &[StmtKind::Expr(value).into()], |_, callee, _| pending.push(callee));
        }
        _ => {}
    });
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut called[function], true) {
            for_each_call(module, &module[function].body, |_, callee, _| pending.push(callee));
        }
    }
    retain(&mut module.items, &|item| !matches!(*item, Item::Function(id) | Item::Prototype(id) if !called[id]));
}

/// Says whether any item went.
fn retain(items: &mut Vec<Item>, stays: &impl Fn(&Item) -> bool) -> bool {
    let (count, mut changed) = (items.len(), false);
    items.retain_mut(|item| {
        let Item::Conditional(arms) = item else { return stays(item) };
        arms.iter_mut().for_each(|arm| changed |= retain(&mut arm.body, stays));
        arms.iter().any(|arm| !arm.body.is_empty())
    });
    changed || items.len() < count
}

/// Whether the host or kept text may name the struct.
fn may_be_named(module: &Module, id: StructId) -> bool {
    module[id].exposed && (!module.target.closed || module.reserved_names.contains(&module[id].name))
}

fn is_root(module: &Module, id: FuncId) -> bool {
    let is_observed = module.facts_of_function(id).contains(Facts::OBSERVED);
    module[id].flags.contains(FuncFlags::EXPOSED) || !module[id].qualifiers.is_empty() || is_observed
}

/// Whether the declaration can be dropped when nothing mentions it.
fn may_go(module: &Module, variable: VarId, has_value: bool) -> bool {
    let declared = &module[variable];
    let has_layout = |name: &str| declared.qualifiers.layout.iter().any(|item| module[item.name] == *name);
    let element = module.element_type(declared.ty);
    let is_block = matches!(element, Type::Struct(id) if module[id].kind == StructKind::Block);
    if declared.flags.intersects(VarFlags::EXPOSED | VarFlags::KEPT | VarFlags::ANCHORED | VarFlags::BUILTIN) {
        return false;
    }
    match declared.storage {
        Storage::Global => true,
        // The initializer of a uniform also serves the other stages.
        Storage::Uniform if has_value && !declared.flags.contains(VarFlags::CONST) => false,
        _ if !module.target.closed || element.is_unknown() => false,
        Storage::Input => !has_layout("passthrough") && !module.facts_of_variable(variable).contains(Facts::OBSERVED),
        Storage::Memory if declared.qualifiers.has(QualifierFlags::SHARED) => !is_block,
        Storage::Memory if !declared.qualifiers.has(QualifierFlags::BUFFER) => false,
        Storage::Uniform | Storage::Memory if module.target.api == Some(Api::Vulkan) => true,
        // OpenGL keeps these active, and numbers atomic counters in the order of their declarations.
        Storage::Uniform | Storage::Memory => {
            let is_active = is_block && !has_layout("packed") || has_layout("location") || has_layout("constant_id");
            // Another stage may rely on the binding (GLSL 4.60, 4.4.6).
            let binds = has_layout("binding") && module.target.stage != Some(Stage::Compute);
            !is_active
                && !binds
                && !declared.qualifiers.has(QualifierFlags::SUBROUTINE)
                && element != Type::Opaque(Opaque::AtomicCounter)
        }
        _ => false,
    }
}

//! How often each variable is read and written, and each function called.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    Direction, ExprId, Function, IdMap, Module, Op, Role, Stage, Stmt, Storage, VarFlags, VarId, Variable,
};

use crate::walk::global_initializers;

#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// Mentions that read it, `x += 1.` included.
    pub reads: u32,
    /// Mentions that write it or a part of it. Its declaration is not counted.
    pub writes: u32,
    /// Mentions where no other expression would do.
    pub as_place: u32,
    /// Mentions among the arguments of unknown calls, which no pass can change.
    pub as_unknown: u32,
}

impl Uses {
    pub fn is_unused(self) -> bool {
        self.reads == 0 && self.writes == 0
    }

    /// Whether it keeps its first value, and any expression with that value could replace it.
    pub fn is_only_a_value(self) -> bool {
        self.as_place == 0
    }
}

#[derive(Default)]
pub struct Usage {
    pub variables: IdMap<Variable, Uses>,
    pub calls: IdMap<Function, u32>,
}

impl Usage {
    /// No counts yet. A local belongs to one function, so one table serves for the locals of all.
    pub fn new(module: &Module) -> Self {
        Self { variables: IdMap::for_arena(&module.variables), calls: IdMap::for_arena(&module.functions) }
    }

    pub fn of_module(module: &Module) -> Self {
        let mut usage = Self::new(module);
        module.defined_functions().into_iter().for_each(|function| usage.count(module, &module[function].body));
        for (_, value) in global_initializers(module) {
            let _ = usage.walk_expr(module, value, Role::Value);
        }
        usage
    }

    pub fn count(&mut self, module: &Module, block: &[Stmt]) {
        let _ = self.walk_block(module, block);
    }
}

impl std::ops::Index<VarId> for Usage {
    type Output = Uses;
    fn index(&self, variable: VarId) -> &Uses {
        &self.variables[variable]
    }
}

impl Visitor for Usage {
    #[inline(always)]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        match module[expr].op {
            Op::Variable(variable) => {
                let uses = &mut self.variables[variable];
                uses.reads += u32::from(role.reads());
                uses.writes += u32::from(role.writes());
                uses.as_place += u32::from(!role.is_value());
                uses.as_unknown += u32::from(role == Role::Unknown);
                return Next::Skip;
            }
            Op::Call(function) => self.calls[function] += 1,
            _ => {}
        }
        Next::Continue
    }
}

/// An output that holds what was last stored in it, as a variable does. In other stages one is passed on early.
pub fn is_plain_output(module: &Module, variable: VarId) -> bool {
    let declared = &module[variable];
    declared.storage == Storage::Output
        && VarFlags::BUILTIN.contains(declared.flags)
        && declared.ty.is_basic()
        && matches!(module.target.stage, Some(Stage::Vertex | Stage::Fragment))
        && !module.has_exact_values
}

/// An ordinary local, or an ordinary parameter that the caller never sees again.
pub fn is_private(variable: &Variable) -> bool {
    variable.is_ordinary() && matches!(variable.storage, Storage::Local | Storage::Parameter(Direction::In))
}

//! The expression trees of a module, each with what its place demands of it.

use glsl_opt_ir::*;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
pub enum Demand {
    /// Its value is dropped.
    Nothing,
    Condition,
    Integer,
    Initializer(VarId),
    /// What its function returns.
    Result,
}

#[derive(Clone, Copy)]
pub struct Tree {
    pub root: ExprId,
    pub demand: Demand,
    pub function: Option<FuncId>,
}

#[derive(Default)]
pub struct Survey {
    /// In the order of the text.
    pub trees: Vec<Tree>,
    /// The locals without an initializer.
    pub blanks: FxHashSet<VarId>,
    pub loop_indices: FxHashSet<VarId>,
}

impl Survey {
    pub fn of(module: &Module) -> Survey {
        let (mut survey, mut sizes) = (Survey::default(), FxHashSet::default());
        for mut ty in declared_types(module) {
            while let Type::Array(id) = ty {
                if let ArraySize::Symbolic(size) = module[id].size
                    && sizes.insert(size)
                {
                    survey.trees.push(Tree { root: size, demand: Demand::Integer, function: None });
                }
                ty = module[id].element;
            }
        }
        for item in module.prelude.iter().chain(&module.items) {
            match *item {
                Item::Variable(variable, Some(root)) => {
                    survey.trees.push(Tree { root, demand: Demand::Initializer(variable), function: None });
                }
                Item::Function(function) => survey.block(&module[function].body, Some(function)),
                _ => {}
            }
        }
        survey
    }

    fn block(&mut self, block: &[Stmt], function: Option<FuncId>) {
        for stmt in block {
            let mut add = |root, demand| self.trees.push(Tree { root, demand, function });
            match stmt.kind {
                StmtKind::Declare(variable, Some(value)) => add(value, Demand::Initializer(variable)),
                StmtKind::Declare(variable, None) => drop(self.blanks.insert(variable)),
                StmtKind::Expr(expr) => add(expr, Demand::Nothing),
                StmtKind::Return(Some(value)) => add(value, Demand::Result),
                StmtKind::If { condition, .. } => add(condition, Demand::Condition),
                StmtKind::Switch { selector, ref cases } => {
                    let labels = cases.iter().filter_map(|case| case.label);
                    labels.chain([selector]).for_each(|expr| add(expr, Demand::Integer));
                }
                StmtKind::Loop(ref looped) => {
                    looped.condition.into_iter().for_each(|condition| add(condition, Demand::Condition));
                    looped.step.into_iter().for_each(|step| add(step, Demand::Nothing));
                    self.loop_indices.extend(looped.init.iter().filter_map(|stmt| match stmt.kind {
                        StmtKind::Declare(variable, _) => Some(variable),
                        _ => None,
                    }));
                }
                _ => {}
            }
            stmt.kind.blocks().iter().for_each(|block| self.block(block, function));
        }
    }
}

impl Tree {
    /// The one type that it must have, if there is one. Bare statements may return anything.
    pub fn demanded_type(&self, module: &Module) -> Option<Type> {
        match self.demand {
            Demand::Nothing | Demand::Integer => None,
            Demand::Condition => Some(Type::BOOL),
            Demand::Initializer(variable) => Some(module[variable].ty),
            Demand::Result => self.function.map(|function| module[function].result).filter(|&ty| ty != Type::Void),
        }
    }
}

/// Those of all variables, members and results.
pub fn declared_types(module: &Module) -> impl Iterator<Item = Type> {
    let members = module.structs.iter().flat_map(|(_, definition)| &definition.members).map(|member| member.ty);
    let results = module.functions.iter().map(|(_, function)| function.result);
    module.variables.iter().map(|(_, variable)| variable.ty).chain(members).chain(results)
}

/// Whether a call could write to `expr`.
pub fn is_writable(module: &Module, expr: ExprId) -> bool {
    module.root_variable(expr).map(|id| &module[id]).is_some_and(|variable| {
        (variable.is_local() || matches!(variable.storage, Storage::Global | Storage::Output))
            && !variable.flags.contains(VarFlags::CONST)
    })
}

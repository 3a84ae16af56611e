//! What goes into hash noise. `fract(sin(x)*43758.5)` turns an error in the last bit of `x` into another value
//! altogether, so even `--fast-math` leaves the rounding of `x` alone.
//!
//! Values are followed back through variables, parameters and results, whatever the order of the statements.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    BinaryOp, Builtin, Expr, ExprId, FuncId, Function, IdMap, Module, Op, Role, Stmt, StmtKind, VarId, Variable,
};

use crate::context::Context;
use crate::rewrite::{Site, global_initializers};

/// A smaller factor is more likely to pack a value or repeat a pattern.
const LEAST_FACTOR: f64 = 1000.0;

/// Whether the node wraps a product around whose factor is large, or is named and scales a sine.
pub fn is_hash(module: &Module, node: &Expr) -> bool {
    if !matches!(node.op, Op::Builtin(Builtin::Fract | Builtin::Mod)) {
        return false;
    }
    let product = &module[node.operands[0]];
    let (Op::Binary(BinaryOp::Multiply), &[a, b]) = (product.op, &product.operands[..]) else { return false };
    [(a, b), (b, a)].into_iter().any(|(scaled, factor)| match module.constant(factor) {
        Some(value) => value.parts.iter().any(|part| part.as_f64().abs() >= LEAST_FACTOR),
        None => matches!(module[scaled].op, Op::Builtin(Builtin::Sin | Builtin::Cos)),
    })
}

/// The nodes whose rounding reaches a hash.
#[derive(Default)]
pub struct HashInputs(IdMap<Expr, bool>);

impl HashInputs {
    /// Finds none without `--fast-math`, where no rounding changes anyway.
    pub fn find(module: &Module, context: &Context) -> HashInputs {
        let mut inputs = HashInputs::default();
        if !context.settings.fast_math {
            return inputs;
        }
        let mut sources = Sources::of(module);
        while let Some(expr) = sources.pending.pop() {
            if !std::mem::replace(&mut inputs.0[expr], true) {
                sources.follow(module, expr);
            }
        }
        inputs
    }

    /// The ancestors count too, since a rule may just have made the node.
    pub fn contain(&self, site: &Site) -> bool {
        self.0[site.expr] || site.ancestors.iter().any(|&ancestor| self.0[ancestor])
    }
}

/// Where each variable and each result gets its values from.
#[derive(Default)]
struct Sources {
    stores: IdMap<Variable, Vec<ExprId>>,
    /// The parameters that write it.
    outputs: IdMap<Variable, Vec<VarId>>,
    returns: IdMap<Function, Vec<ExprId>>,
    function: Option<FuncId>,
    pending: Vec<ExprId>,
}

impl Sources {
    fn of(module: &Module) -> Sources {
        let mut sources = Sources::default();
        for (variable, value) in global_initializers(module) {
            sources.stores[variable].push(value);
            let _ = sources.walk_expr(module, value, Role::Value);
        }
        for function in module.defined_functions() {
            sources.function = Some(function);
            let _ = sources.walk_block(module, &module[function].body);
        }
        sources
    }

    fn follow(&mut self, module: &Module, expr: ExprId) {
        let node = &module[expr];
        match node.op {
            // A whole number has no last bits to lose.
            _ if node.ty.is_basic() && !node.ty.is_float() => {}
            Op::Builtin(Builtin::Floor | Builtin::Ceil | Builtin::Round | Builtin::Trunc) => {}
            Op::Variable(variable) => {
                let mut variables = vec![variable];
                while let Some(variable) = variables.pop() {
                    self.pending.append(&mut self.stores[variable]);
                    variables.append(&mut self.outputs[variable]);
                }
            }
            Op::Call(function) => self.pending.append(&mut self.returns[function]),
            _ => self.pending.extend(&node.operands),
        }
    }
}

impl Visitor for Sources {
    fn enter_stmt(&mut self, _: &Module, stmt: &Stmt) -> Next {
        match (&stmt.kind, self.function) {
            (&StmtKind::Declare(variable, Some(value)), _) => self.stores[variable].push(value),
            (&StmtKind::Return(Some(value)), Some(function)) => self.returns[function].push(value),
            _ => {}
        }
        Next::Continue
    }

    fn enter_expr(&mut self, module: &Module, expr: ExprId, _: Role) -> Next {
        let node = &module[expr];
        match node.op {
            Op::Assign(_) => {
                module.root_variable(node.operands[0]).into_iter().for_each(|it| self.stores[it].push(expr))
            }
            Op::Call(function) => {
                for (index, (&parameter, &argument)) in
                    module[function].parameters.iter().zip(&node.operands).enumerate()
                {
                    self.stores[parameter].push(argument);
                    let written = module.root_variable(argument).filter(|_| module.role(expr, index).writes());
                    written.into_iter().for_each(|variable| self.outputs[variable].push(parameter));
                }
            }
            _ => self.pending.extend(is_hash(module, node).then_some(expr)),
        }
        Next::Continue
    }
}

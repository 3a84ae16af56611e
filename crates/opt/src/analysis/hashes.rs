//! What goes into hash noise. `fract(sin(x)*43758.5)` turns an error in the last bit of `x` into another value
//! altogether, so even `--fast-math` leaves the rounding of `x` alone.
//!
//! Values are followed back through variables, parameters and results, whatever the order of the statements.

use glsl_opt_ir::BinaryOp::{Add, Multiply, Subtract};
use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{Builtin, Expr, ExprId, FuncId, Function, IdMap, Module, Op, Role, Stmt, StmtKind, VarId, Variable};

use crate::walk::{Site, global_initializers};

/// A smaller factor is more likely to pack a value or repeat a pattern.
const LEAST_FACTOR: f64 = 1000.0;

/// How many variables, calls and terms lie between a product and what wraps it around, at most.
const REACH: u32 = 12;

/// The nodes whose rounding reaches a hash.
#[derive(Default)]
pub struct HashInputs {
    inputs: IdMap<Expr, bool>,
    hashes: IdMap<Expr, bool>,
}

impl HashInputs {
    /// Finds none without `--fast-math`, where no rounding changes anyway.
    pub fn find(module: &Module, fast_math: bool) -> HashInputs {
        let mut found = HashInputs::default();
        if !fast_math {
            return found;
        }
        let mut sources = Sources::of(module);
        for wrapping in std::mem::take(&mut sources.wrappings) {
            if sources.may_be(module, module[wrapping].operands[0], Trait::Amplified, REACH) {
                found.hashes[wrapping] = true;
                sources.pending.push(wrapping);
            }
        }
        while let Some(expr) = sources.pending.pop() {
            if !std::mem::replace(&mut found.inputs[expr], true) {
                sources.follow(module, expr);
            }
        }
        found
    }

    /// Whether the node wraps a product around whose factor is large, or is named and scales a sine.
    pub fn is_hash(&self, expr: ExprId) -> bool {
        self.hashes[expr]
    }

    /// The ancestors count too, since a rule may just have made the node.
    pub fn contain(&self, site: &Site) -> bool {
        self.inputs[site.expr] || site.ancestors.iter().any(|&ancestor| self.inputs[ancestor])
    }
}

/// What a value may be on its way into a hash.
#[derive(Clone, Copy)]
enum Trait {
    Large,
    Sine,
    /// A product that magnifies the last bits of a factor.
    Amplified,
}

/// Where each variable and each result gets its values from.
#[derive(Default)]
struct Sources {
    stores: IdMap<Variable, Vec<ExprId>>,
    /// The parameters that write it.
    outputs: IdMap<Variable, Vec<VarId>>,
    returns: IdMap<Function, Vec<ExprId>>,
    function: Option<FuncId>,
    /// The nodes that keep only the fraction of their first operand.
    wrappings: Vec<ExprId>,
    /// For each [`Trait`], whether a variable has it, once that has been asked.
    traits: IdMap<Variable, [Option<bool>; 3]>,
    result_traits: IdMap<Function, [Option<bool>; 3]>,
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

    fn may_be(&mut self, module: &Module, expr: ExprId, wanted: Trait, reach: u32) -> bool {
        let Some(reach) = reach.checked_sub(1) else { return false };
        let (node, slot) = (&module[expr], wanted as usize);
        let any =
            |this: &mut Self, all: &[ExprId], wanted| all.iter().any(|&it| this.may_be(module, it, wanted, reach));
        match (node.op, wanted) {
            (Op::Variable(variable), _) => self.traits[variable][slot].unwrap_or_else(|| {
                self.traits[variable][slot] = Some(false);
                let stores = self.stores[variable].clone();
                let has_it = any(self, &stores, wanted);
                *self.traits[variable][slot].insert(has_it)
            }),
            (Op::Call(function), _) => self.result_traits[function][slot].unwrap_or_else(|| {
                self.result_traits[function][slot] = Some(false);
                let returns = self.returns[function].clone();
                let has_it = any(self, &returns, wanted);
                *self.result_traits[function][slot].insert(has_it)
            }),
            (Op::Constant(value), Trait::Large) => {
                module[value].parts.iter().any(|it| it.as_f64().abs() >= LEAST_FACTOR)
            }
            (Op::Builtin(Builtin::Sin | Builtin::Cos), Trait::Sine) => true,
            (Op::Assign(None), _) => any(self, &node.operands[1..], wanted),
            (Op::Unary(_) | Op::Swizzle(_) | Op::Construct | Op::Builtin(Builtin::Abs), _) => {
                any(self, &node.operands, wanted)
            }
            (Op::Binary(Multiply) | Op::Assign(Some(Multiply)), Trait::Amplified) => {
                let is_named = node.operands.iter().all(|&operand| module.constant(operand).is_none());
                any(self, &node.operands, Trait::Large)
                    || is_named && any(self, &node.operands, Trait::Sine)
                    || any(self, &node.operands, wanted)
            }
            (Op::Binary(Add | Subtract) | Op::Assign(Some(Add | Subtract)), Trait::Amplified) => {
                any(self, &node.operands, wanted)
            }
            _ => false,
        }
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
            Op::Builtin(Builtin::Fract | Builtin::Mod) => self.wrappings.push(expr),
            Op::Binary(Subtract) if module[node.operands[1]].op == Op::Builtin(Builtin::Floor) => {
                self.wrappings.push(expr)
            }
            _ => {}
        }
        Next::Continue
    }
}

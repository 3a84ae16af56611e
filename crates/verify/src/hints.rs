//! The constants that shaders compare with. Inputs that hit them reach the branches behind the comparisons.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use crate::hash;
use crate::interface::{Naming, host_name};

#[derive(Default)]
pub struct Hints {
    pub all: Vec<f64>,
    /// Those that an input is compared with directly, by the hash of its name.
    by_input: FxHashMap<u64, Vec<f64>>,
}

impl Hints {
    pub fn of(shaders: &[(&Module, &Naming)]) -> Hints {
        let mut hints = Hints::default();
        for &(module, naming) in shaders {
            let constants = constant_variables(module);
            Collector { hints: &mut hints, module, naming, constants }.collect();
        }
        for numbers in hints.by_input.values_mut().chain([&mut hints.all]) {
            numbers.sort_by(f64::total_cmp);
            numbers.dedup();
        }
        hints
    }

    pub fn of_input(&self, name_hash: u64) -> &[f64] {
        self.by_input.get(&name_hash).map_or(&[], Vec::as_slice)
    }
}

fn constant_variables(module: &Module) -> FxHashMap<VarId, ExprId> {
    let constant = |item: &Item| match *item {
        Item::Variable(variable, Some(value)) if module[variable].storage == Storage::Global => Some((variable, value)),
        _ => None,
    };
    module.items.iter().filter_map(constant).collect()
}

struct Collector<'a> {
    hints: &'a mut Hints,
    module: &'a Module,
    naming: &'a Naming,
    constants: FxHashMap<VarId, ExprId>,
}

impl Collector<'_> {
    fn collect(&mut self) {
        use Builtin::*;
        let module = self.module;
        for (_, node) in module.exprs.iter() {
            let compares = match node.op {
                Op::Binary(op) => op.is_comparison(),
                Op::Builtin(builtin) => {
                    matches!(
                        builtin,
                        Step | Equal | NotEqual | LessThan | LessThanEqual | GreaterThan | GreaterThanEqual
                    )
                }
                _ => false,
            };
            if let (true, &[left, right]) = (compares, &node.operands[..]) {
                self.note(left, right);
                self.note(right, left);
            }
        }
        for function in module.defined_functions() {
            visit::any_stmt(&module[function].body, &mut |stmt| {
                if let StmtKind::Switch { selector, cases } = &stmt.kind {
                    cases.iter().filter_map(|case| case.label).for_each(|label| self.note(*selector, label));
                }
                false
            });
        }
    }

    fn note(&mut self, subject: ExprId, constant: ExprId) {
        let Some(value) = self.value(constant, 8) else { return };
        let numbers = value.parts.iter().map(|part| part.as_f64());
        self.hints.all.extend(numbers.clone());
        let is_input = |&id: &VarId| self.module[id].is_interface() || self.module[id].storage == Storage::Host;
        if let Some(input) = self.module.root_variable(subject).filter(is_input) {
            let name_hash = hash::of_text(self.naming.original(&host_name(self.module, input)));
            self.hints.by_input.entry(name_hash).or_default().extend(numbers);
        }
    }

    /// The value of a literal, or of a shallow expression of literals and global constants.
    fn value(&self, expr: ExprId, depth: usize) -> Option<Value> {
        let (node, depth) = (&self.module[expr], depth.checked_sub(1)?);
        if let Op::Variable(variable) = node.op {
            return self.value(*self.constants.get(&variable)?, depth);
        }
        let operands: Vec<Value> =
            node.operands.iter().map(|&operand| self.value(operand, depth)).collect::<Option<_>>()?;
        eval::node(self.module, expr, &operands.iter().collect::<Vec<_>>())
    }
}

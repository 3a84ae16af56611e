//! Once the input of hash noise is a constant, the compiler computes it and not the GPU, and the two round differently.
//!
//! Anything that wraps around may be such noise. Under `--fast-math` only what [looks like it](HashInputs::is_hash) counts.

use glsl_opt_ir::visit::for_each_expr;
use glsl_opt_ir::{Builtin, Expr, Function, IdMap, Module, Op, Stmt};

use crate::analysis::hashes::HashInputs;

pub struct Noise {
    /// Those of `--fast-math`.
    recognized: Option<HashInputs>,
    is_free: IdMap<Function, bool>,
}

impl Noise {
    /// A function that is called ahead of its definition counts as noisy there.
    pub fn find(module: &Module, fast_math: bool) -> Noise {
        let mut noise =
            Noise { recognized: fast_math.then(|| HashInputs::find(module, true)), is_free: IdMap::default() };
        for function in module.defined_functions() {
            noise.is_free[function] = !noise.may_be_in(module, &module[function].body);
        }
        noise
    }

    pub fn may_be_in(&self, module: &Module, block: &[Stmt]) -> bool {
        let mut found = false;
        for_each_expr(module, block, |expr, _| {
            found |= match module[expr].op {
                Op::Call(function) => !self.is_free[function],
                _ => self.recognized.as_ref().map_or_else(|| wraps_around(&module[expr]), |it| it.is_hash(expr)),
            };
        });
        found
    }
}

fn wraps_around(node: &Expr) -> bool {
    matches!(node.op, Op::Builtin(Builtin::Fract | Builtin::Mod | Builtin::Modf))
}

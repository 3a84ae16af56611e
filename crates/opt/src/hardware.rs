//! What code costs a GPU, in scalar instructions. Current ones work on one component at a time, take four turns for a
//! reciprocal or a transcendental, and give signs and absolute values for free.

use glsl_opt_ir::BinaryOp::{Add, Divide, Multiply, Remainder, Subtract};
use glsl_opt_ir::visit::for_each_expr;
use glsl_opt_ir::{Builtin, BuiltinEffects, ExprId, Function, IdMap, Module, Op, Stmt, Storage, Type, UnaryOp};

const TRANSCENDENTAL: i32 = 4;
const TEXTURE_READ: i32 = 16;

/// What the node costs by itself.
pub fn instructions(module: &Module, expr: ExprId) -> i32 {
    let node = &module[expr];
    let (width, ty) = (node.ty.components() as i32, |index: usize| module[node.operands[index]].ty);
    match node.op {
        Op::Unary(UnaryOp::Negate) if node.ty.is_float() => 0,
        Op::Unary(_) | Op::Step(_) | Op::Select => width,
        Op::Binary(op) | Op::Assign(Some(op)) => match (op, ty(0), ty(1)) {
            (Multiply, Type::Matrix { columns: inner, .. }, Type::Matrix { .. } | Type::Vector(..))
            | (Multiply, Type::Vector(_, inner), Type::Matrix { .. }) => width * i32::from(inner),
            (Divide | Remainder, ..) if node.ty.is_integer() => 16 * width,
            (Divide, _, divisor) if module.constant(node.operands[1]).is_none() => {
                width + TRANSCENDENTAL * divisor.components() as i32
            }
            (_, left, _) => width.max(left.components() as i32),
        },
        Op::Construct if node.ty.is_basic() => {
            let types = node.operands.iter().map(|&operand| module[operand].ty);
            types.filter(|from| from.scalar_kind() != node.ty.scalar_kind()).map(|from| from.components() as i32).sum()
        }
        Op::Builtin(builtin) => {
            of_builtin(builtin, width, node.operands.first().map_or(1, |_| ty(0).components() as i32))
        }
        _ => 0,
    }
}

fn of_builtin(builtin: Builtin, width: i32, argument_width: i32) -> i32 {
    use Builtin::*;
    match builtin {
        _ if builtin.effects().contains(BuiltinEffects::SAMPLES) => TEXTURE_READ,
        Abs => 0,
        Sqrt | InverseSqrt | Exp2 | Log2 => TRANSCENDENTAL * width,
        Sin | Cos | Exp | Log => (TRANSCENDENTAL + 1) * width,
        Pow | Mod | Smoothstep => (2 * TRANSCENDENTAL + 1) * width,
        Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Inverse => 4 * TRANSCENDENTAL * width,
        Mix | Step | Sign | Clamp | Cross | Reflect => 2 * width,
        Dot => argument_width,
        Length => argument_width + TRANSCENDENTAL,
        Distance | Normalize => 2 * argument_width + TRANSCENDENTAL,
        _ => width,
    }
}

/// What a tree is made of, from what costs least to compute with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variation {
    Constant,
    /// Mobile GPUs compute it once for a draw, and others once for a loop.
    Uniform,
    Varying,
}

/// The weight of so many instructions on varying values.
pub const fn weight_of(instructions: i32) -> i32 {
    4 * instructions
}

/// The [weight](weight_of) of a tree. A sum takes one product with it, as a fused multiply-add.
pub fn weigh(module: &Module, expr: ExprId) -> (i32, Variation) {
    let node = &module[expr];
    let mut variation = match node.op {
        Op::Variable(variable) if module[variable].storage == Storage::Uniform => Variation::Uniform,
        Op::Variable(_) | Op::Call(_) => Variation::Varying,
        _ => Variation::Constant,
    };
    let mut cost = 0;
    for &operand in &node.operands {
        let (own, varies) = weigh(module, operand);
        (cost, variation) = (cost + own, variation.max(varies));
    }
    let is_product = |&operand: &ExprId| module[operand].op == Op::Binary(Multiply) && module[operand].ty == node.ty;
    let is_fused = matches!(node.op, Op::Binary(Add | Subtract)) && node.operands.iter().any(is_product);
    let weight = match variation {
        _ if is_fused => 0,
        Variation::Constant => 0,
        Variation::Uniform => weight_of(1) - 1,
        Variation::Varying => weight_of(1),
    };
    (cost + weight * instructions(module, expr), variation)
}

/// The instructions of each function, once a driver has inlined all its calls, as they all do.
pub struct CodeSizes(IdMap<Function, i32>);

impl CodeSizes {
    /// A function that is called ahead of its definition counts as huge there.
    const UNKNOWN: i32 = 1 << 16;

    pub fn of(module: &Module) -> CodeSizes {
        let mut sizes = CodeSizes(IdMap::default());
        module.functions.ids().for_each(|function| sizes.0[function] = Self::UNKNOWN);
        for function in module.defined_functions() {
            sizes.0[function] = sizes.of_block(module, &module[function].body);
        }
        sizes
    }

    pub fn of_block(&self, module: &Module, block: &[Stmt]) -> i32 {
        let mut total = 0;
        for_each_expr(module, block, |expr, _| {
            let own =
                if let Op::Call(function) = module[expr].op { self.0[function] } else { instructions(module, expr) };
            total = Self::UNKNOWN.min(total + own);
        });
        total
    }
}

//! `x=2.*3.;if(1>2)y=x;` becomes `x=6.;`.
//!
//! Constants are computed at full precision, and only where GLSL defines the result. For size, a tree stays when its
//! value is longer, as with `1./3.`.

mod branches;

use glsl_opt_ir::{Block, Builtin, ExprId, FuncId, Module, Op, Stmt, Type, UnaryOp, Value, eval};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::hashes::HashInputs;
use crate::context::Context;
use crate::edit;
use crate::walk::{Mark, Rewriter, Site};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let hash_inputs = HashInputs::find(module, context.settings.fast_math);
    context.rewrite_changed(module, &mut Fold { context, hash_inputs, unfolded: FxHashMap::default(), returns: 0 })
}

struct Fold<'a> {
    context: &'a Context<'a>,
    hash_inputs: HashInputs,
    /// The values of the constant trees that stay because they are shorter, or give a precision.
    unfolded: FxHashMap<ExprId, Value>,
    /// How many `return` statements with a value the function has.
    returns: usize,
}

impl Rewriter for Fold<'_> {
    const SKIPS_LEAVES: bool = true;

    fn settled_mark(&self) -> Option<Mark> {
        Some(Mark::FoldedTree)
    }

    fn enter_function(&mut self, module: &Module, function: FuncId, body: &Block) {
        self.returns = if module[function].result == Type::Void { 0 } else { branches::count_returns(body) };
    }

    #[inline]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        !module[site.expr].operands.is_empty()
            && site.role.is_value()
            && (self.evaluate(module, site) || self.select(module, site))
    }

    fn leave_stmt(&mut self, module: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        branches::settle(module, stmt, &mut self.returns)
    }
}

impl Fold<'_> {
    fn value<'s>(&'s self, module: &'s Module, expr: ExprId) -> Option<&'s Value> {
        match module[expr].op {
            Op::Constant(constant) => Some(&module[constant]),
            Op::Variable(_) => None,
            _ if self.unfolded.is_empty() => None,
            _ => self.unfolded.get(&expr),
        }
    }

    fn evaluate(&mut self, module: &mut Module, site: &Site) -> bool {
        let expr = site.expr;
        let Some(value) = self.value_of_node(module, site) else { return false };
        let only_spells = matches!(module[expr].op, Op::Construct | Op::Unary(UnaryOp::Negate))
            && module[expr].operands.iter().all(|&operand| module.constant(operand).is_some());
        let is_shorter =
            || self.context.sizes.constant_len(module, &value) as i32 <= self.context.expr_len(module, expr);
        // A known condition takes a branch with it.
        let pays = only_spells || value.ty == Type::BOOL || self.context.for_speed() || is_shorter();
        let constant = pays.then(|| module.add_constant(value.clone()));
        let is_folded = constant.is_some_and(|constant| edit::replace(module, site, constant));
        self.unfolded.extend((!is_folded).then_some((expr, value)));
        is_folded
    }

    fn value_of_node(&self, module: &Module, site: &Site) -> Option<Value> {
        let node = &module[site.expr];
        self.value(module, node.operands[0])?;
        let operands: SmallVec<[&Value; 4]> =
            node.operands.iter().map(|&operand| self.value(module, operand)).collect::<Option<_>>()?;
        // Drivers disagree about large angles, and hash noise shows it.
        let is_large = |angle: &Value| angle.parts.iter().any(|part| part.as_f64().abs() > 32.0);
        let is_periodic = matches!(node.op, Op::Builtin(Builtin::Sin | Builtin::Cos | Builtin::Tan));
        if is_periodic && is_large(operands[0]) && (!self.context.settings.fast_math || self.hash_inputs.contain(site))
        {
            return None;
        }
        eval::node(module, site.expr, &operands).filter(|value| value.ty == node.ty)
    }

    /// `true?a:b`, `S(a,b).first` and `float[](a,b)[0]` are `a`.
    fn select(&self, module: &mut Module, site: &Site) -> bool {
        let ty = module[site.expr].ty;
        let chosen = self.chosen(module, site.expr).filter(|&chosen| module[chosen].ty == ty && !ty.is_unknown());
        chosen.is_some_and(|chosen| edit::replace(module, site, chosen))
    }

    fn chosen(&self, module: &Module, expr: ExprId) -> Option<ExprId> {
        let operands = &module[expr].operands;
        let index = match module[expr].op {
            Op::Select => return Some(operands[if module.constant(operands[0])?.as_bool()? { 1 } else { 2 }]),
            Op::Field(index) => index as usize,
            Op::Index => module.constant(operands[1])?.as_integer()?.try_into().ok()?,
            _ => return None,
        };
        let whole = &module[operands[0]];
        let is_aggregate = matches!(whole.ty, Type::Array(_) | Type::Struct(_)) && !module.is_reference(whole.ty);
        let &chosen = whole.operands.get(index).filter(|_| whole.op == Op::Construct && is_aggregate)?;
        let is_settled = !matches!(whole.ty, Type::Struct(id) if !module[id].directives.is_empty());
        (is_settled && self.context.effects.is_pure(module, operands[0])).then_some(chosen)
    }
}

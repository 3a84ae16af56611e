//! The forms that a version or some compiler in the field refuses. Each is a [`Feature`].
//!
//! The source may have them. The gate and the printer never make one, and the validator and `verify` look for any
//! that the source lacked.

use crate::visit::{Next, Visitor};
use crate::*;

/// How deep a rewrite may nest an expression.
pub const MAX_HEIGHT: usize = 96;
/// How many commas may join statements into one.
pub const MAX_LINKS: usize = 48;
/// Where ANGLE stops. Each comma of a chain counts.
const WEBGL_HEIGHT: usize = 256;
/// The compact pass may chain what the printer chains again.
const MAX_LINK_HEIGHT: usize = WEBGL_HEIGHT - MAX_LINKS - 16;

/// Whether the expression of a statement may stand beside a comma.
pub fn may_chain(module: &Module, expr: ExprId) -> bool {
    let node = &module[expr];
    comma_needs(module, node.ty).is_none_or(|feature| module.target.allows(feature))
        && !node.ty.is_unknown()
        && !is_only_stored(module, node.ty)
        && !node.facts.contains(Facts::UNSEEN)
        && usize::from(node.height) <= MAX_LINK_HEIGHT
        && !is_barrier(node)
}

/// Whether the node must stay a statement of its own. Compilers refuse these calls in whatever looks like control
/// flow (GLSL 4.60, 8.16; ARB_fragment_shader_interlock).
pub fn is_barrier(node: &Expr) -> bool {
    let waits = BuiltinEffects::SYNCHRONIZES | BuiltinEffects::CONVERGENT;
    matches!(node.op, Op::Builtin(builtin) if builtin.effects().contains(waits))
}

fn comma_needs(module: &Module, ty: Type) -> Option<Feature> {
    match ty {
        Type::Void => Some(Feature::CommaOfVoid),
        _ => module.type_contains(ty, &|part| matches!(part, Type::Array(_))).then_some(Feature::CommaOfAggregates),
    }
}

/// Whether `ty` is a narrow type for which only a storage extension is on.
fn is_only_stored(module: &Module, ty: Type) -> bool {
    let Some(kind) = ty.scalar_kind().filter(|&kind| kind.bits() < 32 && kind != ScalarKind::Bool) else {
        return false;
    };
    let (suffix, vendors) = match (kind.is_float(), kind.bits()) {
        (true, _) => ("_float16", "GL_AMD_gpu_shader_half_float"),
        (false, 16) => ("_int16", "GL_AMD_gpu_shader_int16"),
        _ => ("_int8", "GL_NV_gpu_shader5"),
    };
    !module.target.extensions.iter().any(|name| {
        let rest = name.strip_prefix("GL_EXT_shader_explicit_arithmetic_types");
        name == vendors || rest.is_some_and(|rest| rest.is_empty() || rest == suffix)
    })
}

/// What a constructor of `ty` with these arguments needs.
fn constructor_needs(module: &Module, ty: Type, operands: &[ExprId]) -> Option<Feature> {
    let mut types = operands.iter().map(|&operand| module[operand].ty);
    let only = types.clone().next().filter(|_| operands.len() == 1);
    if ty.is_basic() && (is_only_stored(module, ty) || types.any(|each| is_only_stored(module, each))) {
        let widens = |only: Type| only.components() == ty.components() && only.is_float() == ty.is_float();
        return (!only.is_some_and(widens)).then_some(Feature::NarrowArithmetic);
    }
    (ty.is_matrix() && only.is_some_and(Type::is_vector)).then_some(Feature::MatrixFromVector)
}

/// Whether a rewrite may make a constructor of `ty` with these arguments.
pub fn may_construct(module: &Module, ty: Type, operands: &[ExprId]) -> bool {
    constructor_needs(module, ty, operands).is_none_or(|feature| module.target.allows(feature))
}

/// The feature that a node needs by itself, if the target does not allow it.
pub fn refused_in(module: &Module, node: &Expr) -> Option<Feature> {
    let ty = |index: usize| module[node.operands[index]].ty;
    let is_wide_swizzle = |node: &Expr| matches!(node.op, Op::Swizzle(swizzle) if swizzle.lanes().len() > 1);
    let has_narrow_operand = || node.operands.iter().any(|&operand| is_only_stored(module, module[operand].ty));
    let needed = match node.op {
        Op::Variable(_) | Op::Field(_) | Op::Index | Op::Assign(None) | Op::Call(_) => None,
        Op::Construct => constructor_needs(module, node.ty, &node.operands),
        Op::Constant(_) => is_only_stored(module, node.ty).then_some(Feature::NarrowArithmetic),
        Op::Swizzle(_) if ty(0).is_scalar() => Some(Feature::ScalarSwizzle),
        Op::Swizzle(_) if !is_wide_swizzle(node) => None,
        _ if has_narrow_operand() => Some(Feature::NarrowArithmetic),
        Op::Select | Op::Comma if node.operands.iter().any(|&it| is_barrier(&module[it])) => {
            Some(Feature::NestedBarrier)
        }
        Op::Select => {
            matches!(node.ty, Type::Array(_) | Type::Struct(_) | Type::Void).then_some(Feature::SelectOfAggregates)
        }
        Op::Comma => {
            (0..2).filter_map(|index| comma_needs(module, ty(index))).find(|&feature| !module.target.allows(feature))
        }
        Op::Step(_) => is_wide_swizzle(&module[node.operands[0]]).then_some(Feature::StepOfSwizzle),
        Op::Binary(op) | Op::Assign(Some(op)) if op.is_shift() => {
            let kinds = (ty(0).scalar_kind(), ty(1).scalar_kind());
            (kinds == (Some(ScalarKind::Uint), Some(ScalarKind::Int))).then_some(Feature::MixedShift)
        }
        _ => None,
    };
    needed.filter(|&feature| !module.target.allows(feature))
}

/// A place that needs a feature which the target does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breach {
    pub feature: Feature,
    pub span: Span,
    /// It stands in a kept arm, which may be meant for another target.
    pub is_conditional: bool,
}

/// All of them, in the order of the text.
pub fn breaches(module: &Module) -> Vec<Breach> {
    let mut search = Search { module, found: Vec::new(), loop_indices: Vec::new(), is_conditional: false };
    search.items(&module.items);
    search.found
}

/// The first breach in `module` of a kind that its source lacked.
pub fn new_breach(of_source: &[Breach], module: &Module) -> Option<Breach> {
    let mut tolerated: Vec<Feature> = of_source.iter().map(|breach| breach.feature).collect();
    crate::sort::by_key(&mut tolerated, |&feature| feature as u8);
    tolerated.dedup();
    breaches(module).into_iter().find(|breach| !tolerated.contains(&breach.feature))
}

struct Search<'m> {
    module: &'m Module,
    found: Vec<Breach>,
    /// Those of the enclosing loops, where the target fixes their form.
    loop_indices: Vec<VarId>,
    is_conditional: bool,
}

impl Search<'_> {
    fn items(&mut self, items: &[Item]) {
        let module = self.module;
        for item in items {
            match item {
                Item::Variable(_, Some(value)) => _ = self.walk_expr(module, *value, Role::Value),
                Item::Function(function) => _ = self.walk_block(module, &module[*function].body),
                Item::Conditional(arms) => self.in_arms(arms, Self::items),
                _ => {}
            }
        }
    }

    fn in_arms<T>(&mut self, arms: &[Arm<T>], search: fn(&mut Self, &[T])) {
        let outer = std::mem::replace(&mut self.is_conditional, true);
        arms.iter().for_each(|arm| search(self, &arm.body));
        self.is_conditional = outer;
    }

    fn need(&mut self, feature: Feature, span: Span) {
        if !self.module.target.allows(feature) {
            self.found.push(Breach { feature, span, is_conditional: self.is_conditional });
        }
    }

    /// GLSL ES 1.00, Appendix A, section 4.
    fn restricted_loop(&mut self, looped: &Loop, span: Span) {
        let module = self.module;
        let header = match looped.init[..] {
            [Stmt { kind: StmtKind::Declare(index, Some(start)), .. }] => Some((index, start)),
            _ => None,
        };
        let _ = self.walk_block(module, &looped.init);
        looped.condition.iter().chain(&looped.step).for_each(|&expr| _ = self.walk_expr(module, expr, Role::Value));
        if !header.is_some_and(|(index, start)| self.has_fixed_form(looped, index, start)) {
            let keyword = Span { end: span.end.min(span.start.saturating_add(2)), ..span };
            self.need(Feature::GeneralLoops, looped.condition.map_or(keyword, |condition| module[condition].span));
        }
        let outer = self.loop_indices.len();
        self.loop_indices.extend(header.map(|(index, _)| index));
        let _ = self.walk_block(module, &looped.body);
        self.loop_indices.truncate(outer);
    }

    fn has_fixed_form(&self, looped: &Loop, index: VarId, start: ExprId) -> bool {
        let module = self.module;
        let is_constant = |expr: ExprId| module.first_run_time_part(expr, &[]).is_none();
        let joins_index_and_constant = |expr: Option<ExprId>, is_allowed: fn(Op) -> bool| {
            expr.map(|expr| &module[expr]).is_some_and(|node| {
                is_allowed(node.op)
                    && module[node.operands[0]].op == Op::Variable(index)
                    && node.operands[1..].iter().all(|&operand| is_constant(operand))
            })
        };
        let steps = |op| matches!(op, Op::Step(_) | Op::Assign(Some(BinaryOp::Add | BinaryOp::Subtract)));
        is_constant(start)
            && joins_index_and_constant(looped.condition, |op| matches!(op, Op::Binary(op) if op.is_comparison()))
            && joins_index_and_constant(looped.step, steps)
    }

    /// GLSL ES 1.00, Appendix A, section 5.
    fn restricted_index(&mut self, base: ExprId, index: ExprId) {
        let module = self.module;
        let is_exempt = module.root_variable(base).is_some_and(|root| module[root].storage == Storage::Uniform)
            && module.target.stage != Some(Stage::Fragment)
            && !module.type_contains(module[base].ty, &|ty| matches!(ty, Type::Opaque(_)));
        if !is_exempt
            && !module[base].ty.is_unknown()
            && module.first_run_time_part(index, &self.loop_indices).is_some()
        {
            self.need(Feature::GeneralIndexing, module[index].span);
        }
    }
}

impl Visitor for Search<'_> {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        match &stmt.kind {
            StmtKind::Loop(looped) if !module.target.allows(Feature::GeneralLoops) => {
                self.restricted_loop(looped, stmt.span);
            }
            StmtKind::Conditional(arms) => self.in_arms(arms, |this, body| _ = this.walk_block(this.module, body)),
            _ => return Next::Continue,
        }
        Next::Skip
    }

    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        let node = &module[expr];
        match node.op {
            Op::Variable(variable)
                if role.writes() && role != Role::Unknown && self.loop_indices.contains(&variable) =>
            {
                self.need(Feature::WrittenLoopIndex, node.span);
            }
            Op::Index if !module.target.allows(Feature::GeneralIndexing) => {
                self.restricted_index(node.operands[0], node.operands[1]);
            }
            _ => refused_in(module, node).into_iter().for_each(|feature| self.need(feature, node.span)),
        }
        if usize::from(node.height) >= WEBGL_HEIGHT {
            self.need(Feature::DeepExpressions, node.span);
        }
        Next::Continue
    }
}

//! `vec4 t=v*w;o=t.zw*t.wz;` becomes `vec2 t=v.zw*w.zw;o=t*t.yx;`.
//!
//! A local vector that is only read through swizzles loses the components that none of them selects, if that is
//! cheaper. A store to such a component must be a statement of its own.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    Block, ExprId, IdMap, Module, Op, Role, Stmt, StmtKind, Storage, Swizzle, Type, VarFlags, VarId, Variable,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::Context;
use crate::edit::{self, Edit, is_as_good};
use crate::peephole::lanes::{REACH, is_prefix, prefix};
use crate::peephole::require;
use crate::walk::{Rewriter, Site, as_variable, rewrite_body};

pub fn run(module: &mut Module, context: &Context) -> bool {
    let mut survey = Survey::default();
    context.each_closed_function(module, |module, function, body| {
        let _ = survey.walk_block(module, body);
        let mut narrowing = Narrowing::default();
        for Vector { variable, read, stores, swizzles } in survey.vectors.drain(..) {
            if (1..module[variable].ty.components()).contains(&count(read)) {
                narrowing.consider(&mut Edit::new(module, context), variable, read, &stores, &swizzles);
            }
        }
        !narrowing.narrow.is_empty() && rewrite_body(module, function, body, &mut narrowing)
    })
}

fn count(lanes: u8) -> usize {
    lanes.count_ones() as usize
}

/// A declaration's initializer, or an assignment that is a statement.
#[derive(Clone, Copy)]
struct Store {
    lanes: Swizzle,
    value: ExprId,
    /// `None` for a declaration.
    target: Option<ExprId>,
}

struct Vector {
    variable: VarId,
    /// A bit for each component that must stay.
    read: u8,
    stores: SmallVec<[Store; 2]>,
    /// Those of the other mentions.
    swizzles: SmallVec<[Swizzle; 4]>,
}

#[derive(Default)]
struct Survey {
    vectors: Vec<Vector>,
    positions: IdMap<Variable, Option<usize>>,
    /// The target of the current statement.
    stored: Option<ExprId>,
}

impl Survey {
    /// The vector and the components that `expr` names.
    fn part(&mut self, module: &Module, expr: ExprId) -> Option<(&mut Vector, Swizzle)> {
        let (base, lanes) = match module[expr].op {
            Op::Swizzle(lanes) => (module[expr].operands[0], Some(lanes)),
            _ => (expr, None),
        };
        let vector = self.vectors.get_mut(self.positions[as_variable(module, base)?]?)?;
        Some((vector, lanes.unwrap_or_else(|| prefix(module[base].ty.components()))))
    }
}

impl Visitor for Survey {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        match stmt.kind {
            StmtKind::Declare(variable, value) => {
                let declared = &module[variable];
                if declared.ty.is_vector()
                    && declared.is_ordinary()
                    && declared.storage == Storage::Local
                    && !declared.flags.contains(VarFlags::CONST)
                    && value.is_none_or(|value| module[value].ty == declared.ty)
                {
                    let lanes = prefix(declared.ty.components());
                    let stores = value.map(|value| Store { lanes, value, target: None }).into_iter().collect();
                    self.positions[variable] = Some(self.vectors.len());
                    self.vectors.push(Vector { variable, read: 0, stores, swizzles: SmallVec::new() });
                }
            }
            StmtKind::Expr(expr) => {
                if let (Op::Assign(_), &[target, value]) = (module[expr].op, &module[expr].operands[..])
                    && (module[value].ty.is_scalar() || module[value].ty.is_vector())
                    && let Some((vector, lanes)) = self.part(module, target)
                {
                    vector.stores.push(Store { lanes, value, target: Some(target) });
                    self.stored = Some(target);
                }
            }
            _ => {}
        }
        Next::Continue
    }

    fn leave_stmt(&mut self, module: &Module, stmt: &Stmt) {
        // The variables of a loop's header share one type.
        let StmtKind::Loop(looped) = &stmt.kind else { return };
        for first in &looped.init {
            let variable = match first.kind {
                StmtKind::Declare(variable, _) => Some(variable),
                StmtKind::Expr(expr) => module[expr].operands.first().and_then(|&target| module.root_variable(target)),
                _ => None,
            };
            if let Some(position) = variable.and_then(|variable| self.positions[variable]) {
                self.vectors[position].read = u8::MAX;
            }
        }
    }

    #[inline]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        if self.stored.take_if(|stored| *stored == expr).is_some() {
            return Next::Skip;
        }
        let Some((vector, lanes)) = self.part(module, expr) else { return Next::Continue };
        vector.read |= if role == Role::Unknown { u8::MAX } else { lanes.mask() };
        vector.swizzles.push(lanes);
        Next::Skip
    }
}

/// `lanes` without the dead ones, in a vector of the `live` ones alone.
fn packed(lanes: Swizzle, live: u8) -> Swizzle {
    let kept = lanes.lanes().iter().filter(|&lane| live >> lane & 1 == 1);
    Swizzle::new(&kept.map(|lane| count(live & ((1 << lane) - 1)) as u8).collect::<SmallVec<[u8; 4]>>())
}

fn swizzle_len(lanes: Swizzle, size: usize) -> i32 {
    if is_prefix(lanes) && lanes.lanes().len() == size { 0 } else { 1 + lanes.lanes().len() as i32 }
}

/// The part of a store's value that goes to `live` components.
fn live_part(e: &mut Edit, store: Store, live: u8) -> Option<ExprId> {
    let positions = (0..).zip(store.lanes.lanes()).filter(|&(_, lane)| live >> lane & 1 == 1);
    let positions: SmallVec<[u8; 4]> = positions.map(|(position, _)| position).collect();
    require(!positions.is_empty())?;
    if positions.len() == store.lanes.lanes().len() || e[store.value].ty.is_scalar() {
        return Some(store.value);
    }
    let positions = Swizzle::new(&positions);
    let narrowed = e.is_pure(store.value).then(|| e.narrowed(store.value, positions, REACH)).flatten();
    let narrowed = narrowed.filter(|&new| is_as_good(e[store.value].precision, e[new].precision));
    Some(narrowed.unwrap_or_else(|| e.swizzled(store.value, positions)))
}

#[derive(Default)]
struct Narrowing {
    /// For each vector, the one that replaces it and the components that it keeps.
    narrow: FxHashMap<VarId, (VarId, u8)>,
}

impl Narrowing {
    fn consider(&mut self, e: &mut Edit, variable: VarId, live: u8, stores: &[Store], reads: &[Swizzle]) -> Option<()> {
        let ty = e.module[variable].ty;
        let saved = |lanes| swizzle_len(lanes, ty.components()) - swizzle_len(packed(lanes, live), count(live));
        let mut gain: i32 = reads.iter().map(|&lanes| saved(lanes)).sum();
        let mut values = Vec::new();
        for &store in stores {
            // The copy keeps the old tree whole until all stores are known to change.
            let value = e.module.duplicate(store.value);
            let new = live_part(e, Store { value, ..store }, live).and_then(|new| e.admit(new))?;
            gain += e.cost(store.value) - e.cost(new) + store.target.map_or(0, |_| saved(store.lanes));
            values.push((store.value, new));
        }
        require(gain > 0)?;
        values.into_iter().for_each(|(old, new)| edit::narrow_value(e.module, old, new));
        let ty = Type::vector(ty.scalar_kind()?, count(live));
        let narrow = edit::successor(e.module, variable, ty, e.module[variable].precision);
        self.narrow.insert(variable, (narrow, live));
        Some(())
    }
}

impl Rewriter for Narrowing {
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let (base, lanes) = match module[site.expr].op {
            Op::Swizzle(lanes) => (module[site.expr].operands[0], lanes),
            _ if site.parent().is_some_and(|parent| matches!(module[parent].op, Op::Swizzle(_))) => return false,
            _ => (site.expr, prefix(4)),
        };
        let Some(&(narrow, live)) = as_variable(module, base).and_then(|old| self.narrow.get(&old)) else {
            return false;
        };
        let (whole, lanes) = (module.add_use(narrow), packed(lanes, live));
        let new = match module[whole].ty {
            _ if swizzle_len(lanes, count(live)) == 0 => whole,
            Type::Scalar(kind) => module.add_expr(Op::Construct, &[whole], Type::vector(kind, lanes.lanes().len())),
            _ => module.add_swizzle(whole, lanes),
        };
        edit::redirect(module, site.expr, new);
        if let Some(parent) = site.parent().filter(|&parent| matches!(module[parent].op, Op::Assign(_))) {
            edit::narrow_assignment(module, parent);
        }
        true
    }

    fn leave_stmt(&mut self, _: &mut Module, stmt: &mut Stmt, _: &mut Block) -> bool {
        let StmtKind::Declare(variable, _) = &mut stmt.kind else { return false };
        self.narrow.get(variable).map(|&(narrow, _)| *variable = narrow).is_some()
    }
}

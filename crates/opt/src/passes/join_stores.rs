//! `t.xyz=a;t.w=b;` becomes `t=vec4(a,b);`, `p.x*=a.x;p.y*=a.y;` becomes `p.xy*=a;`, and `x=a;x+=b;` becomes `x=a+b;`.
//!
//! The stores to one scalar or vector are followed component by component, and replaced by one store where the last
//! one stood, if that is cheaper. Their values must be pure, and no statement between them may depend on their order.

use glsl_opt_ir::{
    BinaryOp, Block, Expr, ExprId, Module, Op, Operands, Precision, Stmt, StmtKind, Storage, Swizzle, Type, VarFlags,
    VarId,
};
use smallvec::SmallVec;

use crate::analysis::effects::{Effect, Effects};
use crate::analysis::shape::is_closed_scope;
use crate::context::Context;
use crate::edit::{Change, Edit, is_as_good};
use crate::peephole::lanes::{Lane, Lanes, REACH, pick, prefix};
use crate::peephole::require;
use crate::walk::{StatementRewriter, is_lazy_operand, is_nothing, nothing, rewrite_statements};

/// How many statements after a store are looked at.
const WINDOW: usize = 10;

/// The bytes that a store of a whole local is worth, since it can join the declaration or move to its use.
const WHOLE_STORE_BONUS: i32 = 8;

pub fn run(module: &mut Module, context: &Context) -> bool {
    context.each_changed_function(module, |module, function, body| {
        let mut rewriter = JoinStores { context, declarations_move: is_closed_scope(module, function) };
        rewrite_statements(module, body, &mut rewriter)
    })
}

struct JoinStores<'a> {
    context: &'a Context<'a>,
    declarations_move: bool,
}

impl StatementRewriter for JoinStores<'_> {
    fn leave_block(&mut self, module: &mut Module, block: &mut Block) -> bool {
        let mut changed = false;
        for start in 0..block.len().saturating_sub(1) {
            let end = block.len().min(start + 1 + WINDOW);
            let e = &mut Edit::new(module, self.context);
            match join(e, &mut block[start..end], self.declarations_move) {
                Some(()) => changed = true,
                None => e.undo(),
            }
        }
        changed
    }
}

/// `place.lanes op= value`, or a declaration with its initializer.
#[derive(Clone, Copy)]
struct Store {
    root: VarId,
    /// `None` for a declaration.
    place: Option<ExprId>,
    lanes: Swizzle,
    op: Option<BinaryOp>,
    value: ExprId,
}

fn as_store(module: &Module, stmt: &Stmt) -> Option<Store> {
    let all = |ty: Type| (ty.is_scalar() || ty.is_vector()).then(|| prefix(ty.components()));
    match stmt.kind {
        StmtKind::Declare(root, Some(value)) => {
            Some(Store { root, place: None, lanes: all(module[root].ty)?, op: None, value })
        }
        StmtKind::Expr(expr) => {
            let (Op::Assign(op), &[target, value]) = (module[expr].op, &module[expr].operands[..]) else { return None };
            let (place, lanes) = match module[target].op {
                Op::Swizzle(lanes) => (module[target].operands[0], lanes),
                _ => (target, all(module[target].ty)?),
            };
            all(module[place].ty)?;
            Some(Store { root: module.root_variable(place)?, place: Some(place), lanes, op, value })
        }
        _ => None,
    }
}

/// The variable of an assignment, which is quicker to find than its [`Store`].
fn stored_variable(module: &Module, stmt: &Stmt) -> Option<VarId> {
    let StmtKind::Expr(expr) = stmt.kind else { return None };
    module.root_variable(*module[expr].operands.first()?)
}

/// A store may pass it, and finding its effects takes little time.
fn is_short_branch(stmt: &Stmt) -> bool {
    let is_short = |arm: &Block| arm.len() <= 2 && arm.iter().all(|inner| inner.kind.is_flat());
    matches!(&stmt.kind, StmtKind::If { then, otherwise, .. } if is_short(then) && is_short(otherwise))
}

/// Joins the first statement of `window` with later ones.
fn join(e: &mut Edit, window: &mut [Stmt], declarations_move: bool) -> Option<()> {
    let first = as_store(e.module, &window[0])?;
    let is_simple = |stmt: &&Stmt| stmt.kind.is_flat() || is_nothing(stmt) || is_short_branch(stmt);
    if !window[1..].iter().take_while(is_simple).any(|stmt| stored_variable(e.module, stmt) == Some(first.root)) {
        return None;
    }
    let stores = window.iter().take_while(is_simple).map(|stmt| as_store(e.module, stmt));
    let stores: SmallVec<[_; WINDOW + 1]> = stores.map(|store| store.filter(|it| it.root == first.root)).collect();
    let last = stores.iter().rposition(Option::is_some).filter(|&last| last > 0)?;
    let mut tracker = Tracker::new(e, first)?;
    let mut moved = Effects::default();
    let (mut members, mut cost_apart) = (SmallVec::<[usize; 4]>::new(), 0);
    let mut best: Option<(i32, usize, StmtKind)> = None;
    for (index, stmt) in window[..=last].iter().enumerate() {
        let effects = e.context.effects.of_block(e.module, std::slice::from_ref(stmt));
        let Some(store) = stores[index].filter(|store| store.place.is_none_or(|it| e.same(it, tracker.place))) else {
            if effects.conflicts_with(&moved) || first.place.is_none() && !declarations_move {
                break;
            }
            continue;
        };
        if tracker.follow(e, store).is_none() {
            break;
        }
        moved.add(&effects);
        members.push(index);
        cost_apart += cost(e, &stmt.kind);
        for joined in (members.len() > 1).then(|| tracker.results(e, first)).into_iter().flatten() {
            let gain = cost_apart - cost(e, &joined) + tracker.bonus(e, first);
            if gain > best.as_ref().map_or(0, |best| best.0) {
                best = Some((gain, members.len(), joined));
            }
        }
    }
    let (_, count, joined) = best?;
    members[..count].iter().for_each(|&index| window[index].kind = nothing());
    window[members[count - 1]].kind = joined;
    Some(())
}

fn cost(e: &Edit, kind: &StmtKind) -> i32 {
    // A store weighs as much as a constructor, whose value other passes can follow.
    let own = if matches!(kind, StmtKind::Declare(..)) { 3 } else { 1 } + e.constructor_cost() - 6;
    own + kind.exprs().iter().map(|&expr| e.cost(expr)).sum::<i32>()
}

/// What each component of a place holds, in terms of what held before the first store.
struct Tracker {
    root: VarId,
    place: ExprId,
    lanes: Lanes,
    /// In the order of their first store.
    written: SmallVec<[u8; 4]>,
}

impl Tracker {
    fn new(e: &mut Edit, first: Store) -> Option<Tracker> {
        let declared = &e.module[first.root];
        let is_special = declared.flags.intersects(VarFlags::EXACT | VarFlags::EXPOSED | VarFlags::REDECLARED);
        require(!is_special && !matches!(declared.storage, Storage::Memory | Storage::Host))?;
        let place = first.place.unwrap_or_else(|| e.module.add_use(first.root));
        let is_computed = |node: &Expr| match node.op {
            Op::Index => !matches!(e[node.operands[1]].op, Op::Constant(_) | Op::Variable(_)),
            Op::Field(_) => e.module.is_reference(e[node.operands[0]].ty),
            op => !matches!(op, Op::Variable(_) | Op::Constant(_)),
        };
        require(!e.module.any_node(place, &mut { is_computed }) && e.permits(Change::Reshapes, place))?;
        Some(Tracker { root: first.root, place, lanes: e.lanes(place)?, written: SmallVec::new() })
    }

    fn follow(&mut self, e: &mut Edit, store: Store) -> Option<()> {
        require(e.is_pure(store.value) && !e.module.any_node(store.value, &mut |node| node.ty.is_unknown()))?;
        let mut value = store.value;
        if let Some(op) = store.op {
            let place = e.module.duplicate(self.place);
            let old = e.swizzled(place, store.lanes);
            value = e.add_binary(op, old, value);
        }
        if !self.written.is_empty() {
            value = self.in_first_terms(e, value, false)?;
        }
        // A conversion would take the precision of the components that it joins.
        let keeps_precision =
            e[value].precision == Precision::NONE || e[value].precision.same_as(e[self.place].precision);
        let lanes = if keeps_precision { e.lanes(value)? } else { e.unconverted_lanes(value)? };
        for (&lane, new) in store.lanes.lanes().iter().zip(lanes) {
            self.lanes[usize::from(lane)] = new;
            if !self.written.contains(&lane) {
                self.written.push(lane);
            }
        }
        Some(())
    }

    /// `expr` with its reads of stored components replaced by what was stored.
    fn in_first_terms(&self, e: &mut Edit, expr: ExprId, is_lazy: bool) -> Option<ExprId> {
        match e[expr].op {
            Op::Swizzle(lanes) if e.module.same_value(e[expr].operands[0], self.place) => {
                return self.read(e, expr, lanes, is_lazy);
            }
            _ if e.module.same_value(expr, self.place) => return self.read(e, expr, prefix(self.lanes.len()), is_lazy),
            Op::Variable(variable) => return (variable != self.root).then_some(expr),
            Op::Call(function) => {
                let effects = e.context.effects.of_function(function);
                require(!effects.mentions(self.root) && !effects.flags.contains(Effect::READS_ANY))?;
            }
            _ => {}
        }
        let mut operands = Operands::from_slice(&e[expr].operands);
        for (index, operand) in operands.iter_mut().enumerate() {
            *operand = self.in_first_terms(e, *operand, is_lazy || is_lazy_operand(e[expr].op, index))?;
        }
        if operands == e[expr].operands {
            return Some(expr);
        }
        let new = e.module.add_expr(e[expr].op, &operands, e[expr].ty);
        e.computes_alike(expr, new).then_some(new)
    }

    fn read(&self, e: &mut Edit, expr: ExprId, lanes: Swizzle, is_lazy: bool) -> Option<ExprId> {
        if !lanes.lanes().iter().any(|lane| self.written.contains(lane)) {
            return Some(expr);
        }
        let stored = e.assemble(&pick(&self.lanes, lanes), e[expr].ty, e[expr].precision, 0)?;
        require(
            e[stored].precision != Precision::NONE
                || e.constant(stored).is_some()
                || is_as_good(e[expr].precision, Precision::NONE),
        )?;
        let flags = e.context.effects.of_expr(e.module, stored).flags;
        let needs_its_place = is_lazy && flags.intersects(Effect::NEEDS_ITS_CONTROL_FLOW);
        require(!flags.contains(Effect::MARKS_CONSUMER) && !needs_its_place)?;
        // A chain of stores that each read twice would double the tree each time.
        (e.len(stored) < 2000).then(|| e.module.duplicate(stored))
    }

    /// The statements that do all stores so far, with the components in their own order and in that of the stores.
    fn results(&self, e: &mut Edit, first: Store) -> SmallVec<[StmtKind; 2]> {
        let sorted: SmallVec<[u8; 4]> = (0..4).filter(|lane| self.written.contains(lane)).collect();
        let orders = [Some(&sorted), Some(&self.written).filter(|&written| *written != sorted)];
        orders.into_iter().flatten().filter_map(|order| self.result(e, first, Swizzle::new(order))).collect()
    }

    fn result(&self, e: &mut Edit, first: Store, order: Swizzle) -> Option<StmtKind> {
        let lanes: SmallVec<[Lane; 4]> = pick(&self.lanes, order);
        let ty = Type::vector(e[self.place].ty.scalar_kind()?, lanes.len());
        let value = e.assemble(&lanes, ty, e[self.place].precision, REACH).and_then(|value| e.admit(value))?;
        if first.place.is_none() {
            return Some(StmtKind::Declare(self.root, Some(value)));
        }
        let place = e.module.duplicate(self.place);
        let target = e.swizzled(place, order);
        Some(StmtKind::Expr(e.add_store(target, value)))
    }

    fn bonus(&self, e: &Edit, first: Store) -> i32 {
        let becomes_whole = self.written.len() == self.lanes.len() && first.lanes.lanes().len() < self.lanes.len();
        if becomes_whole && e.module[self.root].is_local() { WHOLE_STORE_BONUS } else { 0 }
    }
}

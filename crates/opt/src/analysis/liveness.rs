//! Which components of a variable may still be read, for a walk that goes backwards.
//!
//! A component is live if later code reads it at all, unless it is certain to be overwritten first. A jump forgets
//! what is overwritten, and branches are merged from a log of their changes, so no step copies the whole state.

use glsl_opt_ir::{Expr, ExprId, IdMap, Module, Op, Storage, Type, VarFlags, VarId, Variable};
use rustc_hash::FxHashMap;

use super::usage::is_private;

/// A bit for each component of a vector. Any other type is one whole.
pub type Lanes = u8;

pub fn all_lanes(ty: Type) -> Lanes {
    if ty.is_vector() { (1 << ty.components()) - 1 } else { 1 }
}

/// The part of a variable that a chain of selections names.
#[derive(Clone, Copy)]
pub struct Part {
    pub variable: VarId,
    pub lanes: Lanes,
    /// Whether a store to it sets all of `lanes`.
    pub is_exact: bool,
}

#[inline]
pub fn part(module: &Module, expr: ExprId) -> Option<Part> {
    let node = &module[expr];
    match node.op {
        Op::Variable(variable) => Some(Part { variable, lanes: all_lanes(node.ty), is_exact: true }),
        Op::Swizzle(_) | Op::Field(_) | Op::Index if !module.is_reference(module[node.operands[0]].ty) => {
            match (node.op, &module[node.operands[0]]) {
                (Op::Swizzle(swizzle), base @ Expr { op: Op::Variable(variable), .. }) if base.ty.is_vector() => {
                    Some(Part { variable: *variable, lanes: swizzle.mask(), is_exact: true })
                }
                _ => part(module, node.operands[0]).map(|whole| Part { is_exact: false, ..whole }),
            }
        }
        _ => None,
    }
}

#[derive(Clone, Copy, Default)]
struct Overwritten {
    lanes: Lanes,
    stamp: u32,
}

pub struct Liveness {
    read_later: IdMap<Variable, Lanes>,
    overwritten: IdMap<Variable, Overwritten>,
    log: Vec<(VarId, Overwritten)>,
    now: u32,
    /// What was learnt before these times no longer holds: for any variable, and for those that outlive the call.
    jumped: u32,
    escaped: u32,
    /// The globals that some code reads.
    read_globals: IdMap<Variable, bool>,
}

/// What a branch changed.
pub struct Branch(FxHashMap<VarId, Lanes>);

impl Liveness {
    pub fn new(module: &Module, read_globals: IdMap<Variable, bool>) -> Self {
        let (read_later, overwritten) = (IdMap::for_arena(&module.variables), IdMap::for_arena(&module.variables));
        Self { read_later, overwritten, log: Vec::with_capacity(64), now: 0, jumped: 0, escaped: 0, read_globals }
    }

    pub fn live(&self, module: &Module, variable: VarId) -> Lanes {
        let declared = &module[variable];
        let is_plain_output = declared.storage == Storage::Output && VarFlags::BUILTIN.contains(declared.flags);
        let read = match declared.storage {
            _ if is_private(declared) => self.read_later[variable],
            Storage::Global if declared.is_ordinary() && !self.read_globals[variable] => 0,
            _ if declared.is_ordinary() || is_plain_output => Lanes::MAX,
            _ => return Lanes::MAX,
        };
        read & !self.overwritten(module, variable)
    }

    pub fn is_read_later(&self, variable: VarId) -> bool {
        self.read_later[variable] != 0
    }

    pub fn read(&mut self, module: &Module, variable: VarId, lanes: Lanes) {
        self.read_later[variable] |= lanes;
        if self.overwritten[variable].lanes & lanes != 0 {
            self.set(variable, self.overwritten(module, variable) & !lanes);
        }
    }

    pub fn overwrite(&mut self, module: &Module, variable: VarId, lanes: Lanes) {
        self.set(variable, self.overwritten(module, variable) | lanes);
    }

    /// Control may go elsewhere from here.
    pub fn jump(&mut self) {
        self.now += 1;
        self.jumped = self.now;
    }

    /// Anything but private variables may be read here.
    pub fn escape(&mut self) {
        self.now += 1;
        self.escaped = self.now;
    }

    pub fn begin_branch(&self) -> usize {
        self.log.len()
    }

    /// Restores the state from before the branch.
    pub fn end_branch(&mut self, module: &Module, begin: usize) -> Branch {
        let changed = self.log[begin..].iter().map(|&(variable, _)| (variable, self.overwritten(module, variable)));
        let branch = Branch(changed.collect());
        self.log.drain(begin..).rev().for_each(|(variable, old)| self.overwritten[variable] = old);
        branch
    }

    /// Either `first` runs, or `second`, or with `None` nothing.
    pub fn merge(&mut self, module: &Module, first: Branch, second: Option<Branch>) {
        let mut second = second.map(|branch| branch.0).unwrap_or_default();
        for (variable, lanes) in first.0 {
            let other = second.remove(&variable).unwrap_or_else(|| self.overwritten(module, variable));
            self.set(variable, lanes & other);
        }
        for (variable, lanes) in second {
            self.set(variable, lanes & self.overwritten(module, variable));
        }
    }

    fn overwritten(&self, module: &Module, variable: VarId) -> Lanes {
        let Overwritten { lanes, stamp } = self.overwritten[variable];
        let holds = stamp >= self.jumped && (stamp >= self.escaped || is_private(&module[variable]));
        if holds { lanes } else { 0 }
    }

    fn set(&mut self, variable: VarId, lanes: Lanes) {
        let old = std::mem::replace(&mut self.overwritten[variable], Overwritten { lanes, stamp: self.now });
        self.log.push((variable, old));
    }
}

//! Value numbering: equal trees over unchanged variables get one number.

use std::hash::{Hash, Hasher};

use glsl_opt_ir::BinaryOp::{Add, Equal, Multiply, NotEqual};
use glsl_opt_ir::{Block, Builtin, ExprId, IdMap, Module, Op, Stmt, StmtKind, Type, VarId, Variable};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::effects::{Effect, access_flags, own_flags};
use crate::analysis::flow::{Clock, Follower, Moment};
use crate::context::Context;
use crate::edit::may_name;
use crate::walk::{Rewriter, Site};

/// The number of what can never be shared.
const UNSHARED: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    op: Op,
    ty: Type,
    version: u32,
    /// Padded with [`UNSHARED`]. Of a longer list, the first is the number of all but the last three.
    operands: [u32; 4],
}

/// The type seldom tells two keys apart.
impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.op.hash(state);
        let [a, b, c, d] = self.operands.map(u64::from);
        state.write_u64(a << 32 | b);
        state.write_u64((c << 32 | d) ^ u64::from(self.version));
    }
}

/// A value, and the trees that compute it where its first is available.
pub struct Repeats {
    pub trees: SmallVec<[ExprId; 2]>,
    pub statement: u32,
    made: Moment,
}

/// What one function holds.
pub struct Found {
    /// Each has several trees.
    pub values: Vec<Repeats>,
    /// Those of the variables that could stand for them.
    pub initializers: Vec<(ExprId, VarId)>,
}

#[derive(Clone, Copy)]
struct Number {
    id: u32,
    /// Its index in `values`.
    repeats: Option<u32>,
}

pub struct Numbering<'a> {
    context: &'a Context<'a>,
    clock: Clock<'a>,
    numbers: FxHashMap<Key, Number>,
    /// The latest version of each variable that the printer names, and its number. They are half of all leaves.
    variables: IdMap<Variable, (u32, u32)>,
    last_id: u32,
    /// The numbers of the nodes whose parent is still to come.
    operands: Vec<u32>,
    values: Vec<Repeats>,
    /// The current statement, if a declaration before it sees the values that it starts with.
    statement: Option<u32>,
    statements: u32,
    initializers: Vec<(ExprId, VarId)>,
}

impl<'a> Numbering<'a> {
    pub fn new(module: &Module, context: &'a Context<'a>) -> Self {
        Numbering {
            context,
            clock: Clock::new(module, &context.effects),
            numbers: FxHashMap::with_capacity_and_hasher(200, Default::default()),
            variables: IdMap::for_arena(&module.variables),
            last_id: 0,
            operands: Vec::with_capacity(32),
            values: Vec::with_capacity(200),
            statement: None,
            statements: 0,
            initializers: Vec::new(),
        }
    }

    pub fn find_repeats(&mut self, module: &mut Module, body: &Block) -> Found {
        self.numbers.clear();
        self.statements = 0;
        self.follow(module, body);
        let values = self.values.drain(..).filter(|repeats| repeats.trees.len() > 1).collect();
        Found { values, initializers: std::mem::take(&mut self.initializers) }
    }

    fn key(&self, module: &Module, site: &Site, mut operands: [u32; 4]) -> Option<Key> {
        let node = &module[site.expr];
        let is_flat =
            || node.operands.iter().all(|&operand| !module[operand].ty.is_matrix() && module[operand].ty.is_basic());
        if matches!(node.op, Op::Binary(Add | Multiply | Equal | NotEqual) | Op::Builtin(Builtin::Dot))
            && operands[0] > operands[1]
            && is_flat()
        {
            operands.swap(0, 1);
        }
        let blocked = Effect::MARKS_CONSUMER | Effect::READS_MEMORY | Effect::READS_ANY;
        let version = match node.op {
            Op::Variable(variable) => {
                let is_blocked = access_flags(&module[variable]).is_some_and(|(read, _)| read.intersects(blocked));
                Some(self.clock.version(module, variable)).filter(|_| !is_blocked)?
            }
            Op::Call(function) => {
                let summary = self.context.effects.of_function(function);
                let versions = summary.reads.iter().map(|&global| self.clock.version(module, global));
                Some(versions.max().unwrap_or(0)).filter(|_| !summary.flags.intersects(blocked))?
            }
            _ => Some(0).filter(|_| !own_flags(module, site.expr, site.role).intersects(blocked))?,
        };
        self.context.effects.is_pure_node(module, site.expr).then_some(Key {
            op: node.op,
            ty: node.ty,
            version,
            operands,
        })
    }

    /// The number of a variable that is too short to gain from another name.
    fn short_variable(&mut self, module: &Module, variable: VarId) -> u32 {
        let (version, known) = (self.clock.version(module, variable), &mut self.variables[variable]);
        if known.1 == UNSHARED || known.0 != version {
            self.last_id += 1;
            *known = (version, self.last_id);
        }
        known.1
    }

    /// The operands from `first` on, as a [`Key`] holds them.
    fn pack_operands(&mut self, mut first: usize) -> [u32; 4] {
        loop {
            let operands = std::array::from_fn(|index| self.operands.get(first + index).copied().unwrap_or(UNSHARED));
            if self.operands.len() <= first + 4 {
                return operands;
            }
            // No list is ever shared itself, so its key is free.
            let key = Key { op: Op::List, ty: Type::Unknown, version: 0, operands };
            (self.last_id, first) = (self.last_id + 1, first + 3);
            self.operands[first] = self.numbers.entry(key).or_insert(Number { id: self.last_id, repeats: None }).id;
        }
    }

    fn record(&mut self, module: &Module, site: &Site, key: Key) -> u32 {
        self.last_id += 1;
        let number = self.numbers.entry(key).or_insert(Number { id: self.last_id, repeats: None });
        if !may_name(module, site) {
            return number.id;
        }
        let available = number.repeats.map(|index| &mut self.values[index as usize]);
        if let Some(repeats) = available.filter(|repeats| self.clock.is_dominated_by(repeats.made)) {
            repeats.trees.push(site.expr);
        } else if let Some(statement) = self.statement
            && (!site.is_lazy(module) || matches!(module[site.expr].op, Op::Variable(_) | Op::Constant(_)))
        {
            number.repeats = Some(self.values.len() as u32);
            self.values.push(Repeats { trees: SmallVec::from_slice(&[site.expr]), statement, made: self.clock.now() });
        }
        number.id
    }
}

impl<'a> Follower<'a> for Numbering<'a> {
    fn clock(&mut self) -> &mut Clock<'a> {
        &mut self.clock
    }

    fn define(&mut self, module: &Module, variable: VarId, value: ExprId, is_declaration: bool) {
        let declared = &module[variable];
        if is_declaration && declared.is_ordinary() && declared.precision.same_as(module[value].precision) {
            self.initializers.push((value, variable));
        }
    }

    fn enter_statement(&mut self, module: &Module, stmt: &Stmt) {
        let has_inner_effects = |mut expr: ExprId| {
            if matches!(module[expr].op, Op::Assign(_))
                && self.context.effects.is_pure(module, module[expr].operands[0])
            {
                expr = module[expr].operands[1];
            }
            let is_call = matches!(module[expr].op, Op::Call(_));
            let parts = if is_call { &module[expr].operands[..] } else { std::slice::from_ref(&expr) };
            parts.iter().any(|&part| !self.context.effects.is_pure(module, part))
        };
        let is_plain = !matches!(stmt.kind, StmtKind::Loop(_)) && !stmt.kind.exprs().into_iter().any(has_inner_effects);
        self.statement = is_plain.then_some(self.statements);
        self.statements += 1;
    }
}

impl Rewriter for Numbering<'_> {
    #[inline]
    fn leave_expr(&mut self, module: &mut Module, site: &Site) -> bool {
        let node = &module[site.expr];
        let offered = if matches!(node.op, Op::UnknownCall(_) | Op::List) { 0 } else { node.operands.len() };
        let first = self.operands.len() - offered;
        let number = match node.op {
            _ if !site.role.is_value() || !module.is_repeatable(site.expr) => UNSHARED,
            _ if self.operands[first..].contains(&UNSHARED) => UNSHARED,
            Op::Variable(variable) if !module[variable].keeps_name() => self.short_variable(module, variable),
            _ => {
                let operands = self.pack_operands(first);
                self.key(module, site, operands).map_or(UNSHARED, |key| self.record(module, site, key))
            }
        };
        self.operands.truncate(first);
        if !site.ancestors.is_empty() {
            self.operands.push(number);
        }
        false
    }
}

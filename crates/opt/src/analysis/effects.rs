//! What an expression, a statement or a function reads, writes and needs. Passes ask before moving or dropping code.

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    BuiltinEffects, ExprId, Facts, FuncFlags, FuncId, Function, IdMap, Module, Op, Role, Stage, Stmt, StmtKind,
    Storage, Termination, TextKind, VarFlags, VarId, Variable,
};
use smallvec::SmallVec;

use crate::walk::{Site, global_initializers};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effect: u16 {
        /// Buffers, images and whatever else other invocations can write.
        const READS_MEMORY = 1;
        const WRITES_MEMORY = 1 << 1;
        /// Some listed variable is not a private local.
        const READS_GLOBAL = 1 << 2;
        const WRITES_GLOBAL = 1 << 3;
        /// Anything but private locals, as unseen text may.
        const READS_ANY = 1 << 4;
        const WRITES_ANY = 1 << 5;
        /// May discard.
        const TERMINATES = 1 << 6;
        /// Holds a `return`, `break` or `continue`. Never set for a call.
        const JUMPS = 1 << 7;
        /// Takes derivatives: it must not move into a branch, or past a jump or a `discard`.
        const DERIVATIVE = 1 << 8;
        /// Depends on which invocations are active: it must not move out of a branch either.
        const CONVERGENT = 1 << 9;
        /// Qualifies its consumer, so it never moves to a temporary.
        const MARKS_CONSUMER = 1 << 10;
        /// Reads a texture. A cost, not an effect.
        const SAMPLES = 1 << 11;
        /// Has the [fact](Facts::OBSERVED), so it is neither dropped nor repeated, and keeps its order with others.
        const OBSERVED = 1 << 12;
        /// Calls a function with more globals than its summary lists. `READS_ANY` and `WRITES_ANY` then cover them.
        const UNLISTED = 1 << 13;

        const UNKNOWN = Self::READS_ANY.bits() | Self::WRITES_ANY.bits() | Self::TERMINATES.bits()
            | Self::DERIVATIVE.bits() | Self::CONVERGENT.bits();
        const NEEDS_ITS_CONTROL_FLOW = Self::DERIVATIVE.bits() | Self::CONVERGENT.bits();
        const READS_SHARED = Self::READS_MEMORY.bits() | Self::READS_GLOBAL.bits() | Self::READS_ANY.bits();
        const WRITES_SHARED = Self::WRITES_MEMORY.bits() | Self::WRITES_GLOBAL.bits() | Self::WRITES_ANY.bits();
        const LEAVES = Self::TERMINATES.bits() | Self::JUMPS.bits();
    }
}

#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub flags: Effect,
    /// Sorted. Uniforms and inputs are left out, since they never change.
    pub reads: SmallVec<[VarId; 8]>,
    pub writes: SmallVec<[VarId; 4]>,
}

impl Effects {
    /// Whether it can be dropped when nothing uses its value.
    pub fn is_pure(&self) -> bool {
        self.writes.is_empty() && !self.flags.intersects(Effect::WRITES_SHARED | Effect::LEAVES | Effect::OBSERVED)
    }

    pub fn mentions(&self, variable: VarId) -> bool {
        self.reads.binary_search(&variable).is_ok() || self.writes.binary_search(&variable).is_ok()
    }

    /// Whether the order of the two matters.
    pub fn conflicts_with(&self, other: &Effects) -> bool {
        self.disturbs(other) || other.disturbs(self)
    }

    /// Whether running `self` first can change what `other` does.
    pub fn disturbs(&self, other: &Effects) -> bool {
        let (own, theirs) = (self.flags, other.flags);
        own.contains(Effect::WRITES_ANY) && theirs.intersects(Effect::READS_SHARED | Effect::WRITES_SHARED)
            || own.intersects(Effect::WRITES_SHARED) && theirs.intersects(Effect::READS_ANY | Effect::WRITES_ANY)
            || own.contains(Effect::WRITES_MEMORY) && theirs.intersects(Effect::READS_MEMORY | Effect::WRITES_MEMORY)
            || (own & theirs).contains(Effect::OBSERVED)
            || own.intersects(Effect::LEAVES) && (!other.is_pure() || theirs.intersects(Effect::NEEDS_ITS_CONTROL_FLOW))
            || self.writes.iter().any(|&variable| other.mentions(variable))
    }

    pub fn add(&mut self, other: &Effects) {
        self.append(other);
        self.tidy();
    }

    fn append(&mut self, other: &Effects) {
        self.flags |= other.flags;
        other.reads.iter().for_each(|&variable| self.reads.push(variable));
        other.writes.iter().for_each(|&variable| self.writes.push(variable));
    }

    fn tidy(&mut self) {
        if self.reads.len() > 1 {
            self.reads.sort_unstable();
            self.reads.dedup();
        }
        if self.writes.len() > 1 {
            self.writes.sort_unstable();
            self.writes.dedup();
        }
    }

    /// Each call adds a function's lists to those of its caller, so long ones would take quadratic time.
    fn bound_lists(&mut self) {
        const MAX_LISTED: usize = 128;
        if self.reads.len() > MAX_LISTED {
            (self.flags, self.reads) = (self.flags | Effect::UNLISTED | Effect::READS_ANY, SmallVec::new());
        }
        if self.writes.len() > MAX_LISTED {
            (self.flags, self.writes) = (self.flags | Effect::UNLISTED | Effect::WRITES_ANY, SmallVec::new());
        }
    }

    /// Adds a use of `variable`, leaving the lists unsorted.
    fn access(&mut self, module: &Module, variable: VarId, role: Role) {
        let Some((read, write)) = access_flags(&module[variable]) else { return };
        if role.reads() {
            self.flags |= read;
            self.reads.push(variable);
        }
        if role.writes() {
            self.flags |= write;
            self.writes.push(variable);
        }
    }
}

/// What reading and writing the variable count as. `None` if it never changes.
pub fn access_flags(variable: &Variable) -> Option<(Effect, Effect)> {
    match variable.storage {
        _ if is_seen_from_outside(variable) => Some((Effect::READS_ANY, Effect::WRITES_ANY)),
        Storage::Uniform | Storage::Input => None,
        Storage::Memory => Some((Effect::READS_MEMORY, Effect::WRITES_MEMORY)),
        Storage::Local | Storage::Parameter(_) => Some((Effect::empty(), Effect::empty())),
        _ if variable.flags.contains(VarFlags::CONST) => None,
        _ => Some((Effect::READS_GLOBAL, Effect::WRITES_GLOBAL)),
    }
}

pub fn is_seen_from_outside(variable: &Variable) -> bool {
    variable.storage == Storage::Host || variable.flags.contains(VarFlags::EXPOSED)
}

/// A summary of each function, from which the effects of any code follow.
#[derive(Default)]
pub struct EffectsAnalysis {
    functions: IdMap<Function, Option<Effects>>,
    written_globals: IdMap<Variable, bool>,
    /// Whether there is one function, which writes no private global, so that no rewrite makes it say less that matters.
    is_final: bool,
}

static UNKNOWN_CALL: Effects =
    Effects { flags: Effect::UNKNOWN, reads: SmallVec::new_const(), writes: SmallVec::new_const() };

impl EffectsAnalysis {
    pub fn new(module: &Module) -> Self {
        let mut analysis = Self { functions: IdMap::for_arena(&module.functions), ..Self::default() };
        let mut pending = module.defined_functions();
        analysis.is_final = pending.len() == 1;
        pending.reverse();
        let mut started = IdMap::<Function, bool>::for_arena(&module.functions);
        while let Some(function) = pending.pop() {
            if analysis.functions[function].is_some() {
                continue;
            }
            let mut collector = Collector::new(&analysis);
            collector.skips_locals = true;
            let _ = collector.walk_block(module, &module[function].body);
            collector.unsummarized.retain(|callee| module[*callee].flags.contains(FuncFlags::DEFINED));
            if !std::mem::replace(&mut started[function], true) && !collector.unsummarized.is_empty() {
                pending.push(function);
                pending.extend(collector.unsummarized);
                continue;
            }
            let mut summary = collector.finish();
            summary.flags.remove(Effect::JUMPS);
            summary.writes.iter().for_each(|&global| analysis.written_globals[global] = true);
            analysis.is_final &= summary.writes.iter().all(|&global| module[global].storage != Storage::Global);
            summary.bound_lists();
            analysis.functions[function] = Some(summary);
        }
        for (_, value) in global_initializers(module) {
            analysis.of_expr(module, value).writes.iter().for_each(|&global| analysis.written_globals[global] = true);
        }
        analysis
    }

    /// Whether a new analysis could allow more, once passes have run.
    pub fn may_improve(&self) -> bool {
        !self.is_final
    }

    /// What a call does besides evaluating and writing its arguments.
    pub fn of_function(&self, function: FuncId) -> &Effects {
        self.functions[function].as_ref().unwrap_or(&UNKNOWN_CALL)
    }

    pub fn of_expr(&self, module: &Module, expr: ExprId) -> Effects {
        self.of_use(module, expr, Role::Value)
    }

    pub fn of_use(&self, module: &Module, expr: ExprId, role: Role) -> Effects {
        let mut collector = Collector::new(self);
        let _ = collector.walk_expr(module, expr, role);
        collector.finish()
    }

    /// A declaration counts as a write.
    pub fn of_block(&self, module: &Module, block: &[Stmt]) -> Effects {
        let mut collector = Collector::new(self);
        let _ = collector.walk_block(module, block);
        collector.finish()
    }

    /// Whether the order between `effects` and all else that the statement evaluates beside `site` is free.
    pub fn commutes_with_rest(&self, module: &Module, site: &Site, effects: &Effects) -> bool {
        site.others(module)
            .all(|it| it.is_final_store || !self.of_use(module, it.expr, it.role).conflicts_with(effects))
    }

    /// Whether `expr` can be dropped when nothing uses its value.
    pub fn is_pure(&self, module: &Module, expr: ExprId) -> bool {
        !module[expr].facts.intersects(Facts::ACTS | Facts::OBSERVED)
            || self.is_pure_node(module, expr) && module[expr].operands.iter().all(|&each| self.is_pure(module, each))
    }

    /// Whether the node does nothing but compute a value from those of its operands.
    #[inline]
    pub fn is_pure_node(&self, module: &Module, expr: ExprId) -> bool {
        !module[expr].facts.contains(Facts::OBSERVED)
            && (module[expr].op.only_computes() || self.is_pure_special_node(module, expr))
    }

    fn is_pure_special_node(&self, module: &Module, expr: ExprId) -> bool {
        let writes_operand = || (0..module[expr].operands.len()).any(|index| module.role(expr, index).writes());
        match module[expr].op {
            Op::Assign(_) | Op::Step(_) | Op::UnknownCall(_) | Op::List | Op::Text(_) => false,
            Op::Call(function) => self.of_function(function).is_pure() && !writes_operand(),
            Op::Builtin(builtin) => {
                !builtin.effects().intersects(BuiltinEffects::WRITES_MEMORY | BuiltinEffects::SYNCHRONIZES)
                    && !writes_operand()
            }
            _ => true,
        }
    }

    /// Whether a variable outside any function has one value for the whole invocation.
    pub fn never_changes(&self, module: &Module, global: VarId) -> bool {
        let declared = &module[global];
        !is_seen_from_outside(declared)
            && match declared.storage {
                Storage::Uniform | Storage::Input => true,
                Storage::Global => !self.written_globals[global],
                _ => false,
            }
    }
}

struct Collector<'a> {
    analysis: &'a EffectsAnalysis,
    effects: Effects,
    skips_locals: bool,
    unsummarized: Vec<FuncId>,
}

impl<'a> Collector<'a> {
    fn new(analysis: &'a EffectsAnalysis) -> Self {
        Self { analysis, effects: Effects::default(), skips_locals: false, unsummarized: Vec::new() }
    }

    fn finish(mut self) -> Effects {
        self.effects.tidy();
        self.effects
    }

    #[inline(always)]
    fn access(&mut self, module: &Module, variable: VarId, role: Role) {
        if !(self.skips_locals && module[variable].is_local()) {
            self.effects.access(module, variable, role);
        }
    }
}

impl Visitor for Collector<'_> {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        if let StmtKind::Declare(variable, _) = stmt.kind {
            self.access(module, variable, Role::Write);
        }
        self.effects.flags |= statement_flags(module, stmt);
        Next::Continue
    }

    #[inline(always)]
    fn enter_expr(&mut self, module: &Module, expr: ExprId, role: Role) -> Next {
        if module[expr].facts.contains(Facts::OBSERVED) {
            self.effects.flags |= Effect::OBSERVED;
        }
        match module[expr].op {
            Op::Variable(variable) => self.access(module, variable, role),
            Op::Call(function) => {
                if self.analysis.functions[function].is_none() {
                    self.unsummarized.push(function);
                }
                self.effects.append(self.analysis.of_function(function));
            }
            _ => self.effects.flags |= own_flags(module, expr, role),
        }
        Next::Continue
    }
}

/// What a statement does besides what its parts do.
pub fn statement_flags(module: &Module, stmt: &Stmt) -> Effect {
    match stmt.kind {
        StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue => Effect::JUMPS,
        // It changes `gl_HelperInvocation`.
        StmtKind::Terminate(Termination::Demote) => Effect::TERMINATES | Effect::WRITES_MEMORY,
        StmtKind::Terminate(_) => Effect::TERMINATES,
        StmtKind::Text(text) if module[text].kind == TextKind::Macro => Effect::WRITES_ANY,
        StmtKind::Text(text) if module[text].kind == TextKind::Code => Effect::UNKNOWN | Effect::JUMPS,
        _ => Effect::empty(),
    }
}

/// What a node that is neither a variable nor a call of a user function does.
#[inline]
pub fn own_flags(module: &Module, expr: ExprId, role: Role) -> Effect {
    let may_have_any =
        matches!(module[expr].op, Op::UnknownCall(_) | Op::List | Op::Text(_) | Op::Builtin(_) | Op::Field(_));
    if may_have_any { special_flags(module, expr, role) } else { Effect::empty() }
}

fn special_flags(module: &Module, expr: ExprId, role: Role) -> Effect {
    match module[expr].op {
        Op::UnknownCall(_) | Op::List | Op::Text(_) => Effect::UNKNOWN,
        // A kept `#define` of its name counts as a write.
        Op::Builtin(builtin) if module.is_hidden(builtin) => builtin_flags(builtin.effects()) | Effect::READS_ANY,
        Op::Builtin(builtin) if !builtin.effects().is_empty() => match module.target.stage {
            Some(Stage::Vertex) => builtin_flags(builtin.effects()) - Effect::DERIVATIVE,
            _ => builtin_flags(builtin.effects()),
        },
        Op::Field(_) if module.is_reference(module[module[expr].operands[0]].ty) => match role.writes() {
            true => Effect::READS_MEMORY | Effect::WRITES_MEMORY,
            false => Effect::READS_MEMORY,
        },
        _ => Effect::empty(),
    }
}

fn builtin_flags(effects: BuiltinEffects) -> Effect {
    let meanings = [
        (BuiltinEffects::READS_MEMORY, Effect::READS_MEMORY),
        (BuiltinEffects::WRITES_MEMORY, Effect::READS_MEMORY | Effect::WRITES_MEMORY),
        (BuiltinEffects::SYNCHRONIZES, Effect::READS_ANY | Effect::WRITES_ANY | Effect::CONVERGENT),
        (BuiltinEffects::DERIVATIVE, Effect::DERIVATIVE),
        (BuiltinEffects::CONVERGENT, Effect::CONVERGENT),
        (BuiltinEffects::SAMPLES, Effect::SAMPLES),
        (BuiltinEffects::MARKS_CONSUMER, Effect::MARKS_CONSUMER),
    ];
    meanings.into_iter().filter(|(cause, _)| effects.contains(*cause)).map(|(_, flags)| flags).collect()
}

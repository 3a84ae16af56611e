//! What holds for a whole tree, so that a rewrite can ask its root whether it may be merged, dropped or moved.

use smallvec::SmallVec;

use crate::visit::{any_stmt, for_each_expr};
use crate::*;

bitflags::bitflags! {
    /// A node has its own facts and those of its operands. They may overstate, and never understate.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Facts: u8 {
        /// It is never equal to another tree: a `volatile` read, a subgroup operation, unseen text.
        const UNREPEATABLE = 1;
        /// It is never dropped: a `volatile` access, or a read that turns on shading by sample (GLSL 4.60, 7.1.5).
        const OBSERVED = 1 << 1;
        /// It may mean something else, or nothing, behind a kept `#define`, an `#extension`, unseen text or a global
        /// that hides a built-in.
        const PLACED = 1 << 2;
        /// It has a built-in or an integer operator, which the kept arm around it may be there to guarantee.
        const BUILT_IN = 1 << 3;
        /// It holds an unknown call or kept text, which may be a macro that does anything.
        const UNSEEN = 1 << 4;
        /// It holds a node that does not [only compute](Op::only_computes).
        const ACTS = 1 << 5;
        /// It calls a user function.
        const CALLS = 1 << 6;
    }
}

impl Facts {
    /// Those that a call has if its function's body has them.
    const CARRIED: Facts = Facts::UNREPEATABLE.union(Facts::OBSERVED);
    const OF_UNSEEN_TEXT: Facts = Facts::UNSEEN.union(Facts::UNREPEATABLE).union(Facts::PLACED).union(Facts::ACTS);
}

/// Where facts start. What passes declare has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    variables: IdMap<Variable, Facts>,
    functions: IdMap<Function, Facts>,
    /// The built-in functions whose names a declaration or a kept macro has in the output.
    hidden: SmallVec<[Builtin; 2]>,
    /// What every node has: an `#extension` that follows code may take away types and operators too.
    everywhere: Facts,
    has_volatile_references: bool,
}

impl Module {
    /// Whether both trees are the same, and so have one value wherever their variables do.
    pub fn same_value(&self, a: ExprId, b: ExprId) -> bool {
        self.is_repeatable(a) && self.same_tree(a, b)
    }

    pub fn is_repeatable(&self, expr: ExprId) -> bool {
        !self[expr].facts.contains(Facts::UNREPEATABLE)
    }

    /// What a mention of `variable` has.
    pub fn facts_of_variable(&self, variable: VarId) -> Facts {
        self.origins.variables[variable]
    }

    /// What a call of `function` has from its body.
    pub fn facts_of_function(&self, function: FuncId) -> Facts {
        self.origins.functions[function]
    }

    pub fn facts_of_block(&self, block: &[Stmt]) -> Facts {
        let mut facts = self.origins.everywhere;
        any_stmt(block, &mut |stmt| {
            facts |= match &stmt.kind {
                StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) => self[*expr].facts,
                StmtKind::Text(text) if self[*text].kind == TextKind::Code => Facts::OF_UNSEEN_TEXT,
                StmtKind::Text(_) | StmtKind::Conditional(_) => Facts::PLACED,
                other => other.exprs().into_iter().map(|expr| self[expr].facts).collect(),
            };
            false
        });
        facts
    }

    /// Whether the name of `builtin` means something else somewhere in the output.
    pub fn is_hidden(&self, builtin: Builtin) -> bool {
        self.origins.hidden.contains(&builtin)
    }

    pub fn hides_builtins(&self) -> bool {
        !self.origins.hidden.is_empty()
    }

    /// Whether the source says `#pragma optimize(off)`.
    pub fn turns_optimization_off(&self) -> bool {
        let is_off = |line: &str| line.split_whitespace().collect::<String>() == "#pragmaoptimize(off)";
        self.texts.iter().any(|(_, it)| it.text.contains("optimize") && it.text.lines().any(is_off))
    }

    /// The facts and the height that a node has by its operands.
    #[inline]
    pub(crate) fn derived_facts(&self, node: &Expr) -> (Facts, u16) {
        let (mut facts, mut below) = (self.own_facts(node) | self.origins.everywhere, 0);
        for &operand in &node.operands {
            facts |= self[operand].facts;
            below = below.max(self[operand].height);
        }
        (facts, below.saturating_add(1))
    }

    #[inline]
    fn own_facts(&self, node: &Expr) -> Facts {
        match node.op {
            Op::Variable(variable) => self.origins.variables[variable],
            Op::Call(function) => self.origins.functions[function] | Facts::CALLS | Facts::ACTS,
            Op::UnknownCall(_) | Op::List | Op::Text(_) => Facts::OF_UNSEEN_TEXT,
            Op::Builtin(builtin) => {
                let mut facts = Facts::BUILT_IN;
                facts.set(Facts::UNREPEATABLE, builtin.effects().contains(BuiltinEffects::CONVERGENT));
                facts.set(Facts::PLACED, self.is_hidden(builtin));
                facts.set(Facts::ACTS, !builtin.only_computes());
                facts
            }
            Op::Field(_) if self.origins.has_volatile_references && self.is_reference(self[node.operands[0]].ty) => {
                Facts::CARRIED
            }
            Op::Binary(op) if op.needs_integers() => Facts::BUILT_IN,
            op if op.only_computes() => Facts::empty(),
            _ => Facts::ACTS,
        }
    }

    /// Finds where facts start, and gives them to every node. Lowering ends with this, when all exposure is known.
    pub fn settle_facts(&mut self) {
        let mut volatile_or_sampled = IdMap::<Struct, QualifierFlags>::default();
        for (id, definition) in self.structs.iter() {
            let mut flags: QualifierFlags = definition.members.iter().map(|it| it.qualifiers.flags).collect();
            if let StructKind::BufferReference(qualifiers) = &definition.kind {
                flags |= qualifiers.flags;
                self.origins.has_volatile_references |= flags.contains(QualifierFlags::VOLATILE);
            }
            volatile_or_sampled[id] = flags;
        }
        for id in self.variables.ids() {
            let of_members = match self.element_type(self[id].ty) {
                Type::Struct(id) => volatile_or_sampled[id],
                _ => QualifierFlags::empty(),
            };
            self.origins.variables[id] = self.facts_by_declaration(&self[id], of_members);
        }
        for (id, _) in self.functions.iter().filter(|(_, it)| !it.flags.contains(FuncFlags::DEFINED)) {
            self.origins.functions[id] = Facts::UNREPEATABLE;
        }
        self.origins.hidden = self.hidden_builtins();
        self.origins.everywhere = if self.has_late_extension() { Facts::PLACED } else { Facts::empty() };
        self.refresh_all_facts();
        if self.carry_facts_to_callers() {
            self.refresh_all_facts();
        }
    }

    fn facts_by_declaration(&self, variable: &Variable, of_members: QualifierFlags) -> Facts {
        let (flags, is_builtin) = (variable.qualifiers.flags | of_members, variable.flags.contains(VarFlags::BUILTIN));
        let is_per_sample = flags.contains(QualifierFlags::SAMPLE) && variable.storage == Storage::Input
            || is_builtin && matches!(&self[variable.name], "gl_SampleID" | "gl_SamplePosition");
        let mut facts = if flags.contains(QualifierFlags::VOLATILE) { Facts::CARRIED } else { Facts::empty() };
        if is_per_sample && self.target.stage.is_none_or(|stage| stage == Stage::Fragment) {
            facts |= Facts::OBSERVED;
        }
        facts.set(Facts::PLACED, variable.storage == Storage::Host || variable.flags.contains(VarFlags::EXPOSED));
        facts.set(Facts::BUILT_IN, is_builtin);
        facts
    }

    fn hidden_builtins(&self) -> SmallVec<[Builtin; 2]> {
        let variables = self.variables.iter().filter(|(_, it)| it.keeps_name()).map(|(_, it)| it.name);
        let functions = self.functions.iter().filter(|(_, it)| it.flags != FuncFlags::DEFINED).map(|(_, it)| it.name);
        let structs = self.structs.iter().flat_map(|(_, it)| {
            let members = it.members.iter().filter(|_| it.kind == StructKind::Block).map(|member| member.name);
            members.chain(it.exposed.then_some(it.name))
        });
        let macros = self.texts.iter().filter(|(_, it)| it.kind == TextKind::Macro).filter_map(|(_, it)| {
            it.text.split(|c: char| c != '_' && !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).nth(1)
        });
        let names = variables.chain(functions).chain(structs).map(|name| &self[name]).chain(macros);
        let mut hidden: SmallVec<_> = names.filter_map(Builtin::from_name).collect();
        crate::sort::by_key(&mut hidden, |&builtin| builtin as usize);
        hidden.dedup();
        hidden
    }

    fn has_late_extension(&self) -> bool {
        if !self.texts.iter().any(|(_, text)| text.is_extension()) {
            return false;
        }
        let (mut follows_code, mut found) = (false, false);
        self.for_each_item(&mut |item| match *item {
            Item::Text(text) => found |= follows_code && self[text].is_extension(),
            Item::Variable(_, Some(_)) => follows_code = true,
            Item::Function(function) => {
                follows_code = true;
                let mut is_one = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Text(text) if self[text].is_extension());
                found |= any_stmt(&self[function].body, &mut is_one);
            }
            _ => {}
        });
        found
    }

    /// Lowering makes operands before their parents, so one sweep does it.
    fn refresh_all_facts(&mut self) {
        for expr in self.exprs.ids() {
            let (facts, _) = self.derived_facts(&self[expr]);
            self.node_mut(expr).facts = facts;
        }
    }

    /// Says whether any function has facts to carry.
    fn carry_facts_to_callers(&mut self) -> bool {
        let functions = self.defined_functions();
        let carried = |&function: &FuncId| (function, self.facts_of_block(&self[function].body) & Facts::CARRIED);
        let mut pending: Vec<_> = functions.iter().map(carried).filter(|(_, facts)| !facts.is_empty()).collect();
        if pending.is_empty() {
            return false;
        }
        let mut callers = IdMap::<Function, Vec<FuncId>>::default();
        for caller in functions {
            for_each_expr(self, &self[caller].body, |expr, _| {
                if let Op::Call(callee) = self[expr].op {
                    callers[callee].push(caller);
                }
            });
        }
        while let Some((function, facts)) = pending.pop() {
            if !self.origins.functions[function].contains(facts) {
                self.origins.functions[function] |= facts;
                pending.extend(callers[function].iter().map(|&caller| (caller, facts)));
            }
        }
        true
    }
}

impl Text {
    pub fn is_extension(&self) -> bool {
        self.text.starts_with("#extension")
    }
}

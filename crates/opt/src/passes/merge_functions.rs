//! With `float f(float x){return x*a;}` and `float g(float y){return y*a;}`, each call of `g` becomes one of `f`.
//!
//! Two functions are the same if they differ only in the identity of their own variables, and mention nothing whose
//! meaning depends on its place.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::mem::{Discriminant, discriminant};

use glsl_opt_ir::visit::{Next, Visitor};
use glsl_opt_ir::{
    ExprId, FuncId, Function, IdMap, Item, Module, Op, Precision, Role, Stmt, StmtKind, Storage, Termination, Type,
    VarId,
};
use rustc_hash::{FxHashMap, FxHasher};

use crate::analysis::calls::Calls;
use crate::analysis::effects::is_seen_from_outside;
use crate::context::Context;
use crate::edit;

pub fn run(module: &mut Module, context: &Context) -> bool {
    let functions = with_shared_outline(module);
    if functions.is_empty() {
        return false;
    }
    let calls = Calls::find(module);
    let (mut first_with, mut has_prototype) = (FxHashMap::default(), IdMap::<Function, bool>::default());
    module.for_each_item(&mut |item| {
        if let Item::Prototype(function) = *item {
            has_prototype[function] = true;
        }
    });
    let mut changed = false;
    for function in functions {
        let Some(form) = calls.are_all_known(module, function).then(|| form(module, function)).flatten() else {
            continue;
        };
        match first_with.entry(form) {
            Entry::Vacant(entry) => _ = entry.insert(function),
            // A caller ahead of the definition might not see the first one.
            Entry::Occupied(first) if !has_prototype[function] => {
                for call in &calls.of[function] {
                    edit::retarget(module, call.expr, *first.get());
                    context.touch(call.caller);
                    changed = true;
                }
            }
            Entry::Occupied(_) => {}
        }
    }
    if changed {
        super::dce::tidy_up(module, context);
    }
    changed
}

/// The definitions that may equal another, in order.
fn with_shared_outline(module: &Module) -> Vec<FuncId> {
    let definition = |item: &Item| if let Item::Function(function) = item { Some(*function) } else { None };
    let outlined: Vec<_> = module.items.iter().filter_map(definition).map(|it| (it, outline(module, it))).collect();
    let mut counts = FxHashMap::<u64, u32>::default();
    outlined.iter().for_each(|&(_, outline)| *counts.entry(outline).or_default() += 1);
    outlined.into_iter().filter(|(_, outline)| counts[outline] > 1).map(|(function, _)| function).collect()
}

/// A hash that equal functions share, and that takes no walk of their expressions.
fn outline(module: &Module, function: FuncId) -> u64 {
    let (declared, mut hasher) = (&module[function], FxHasher::default());
    declared.parameters.iter().for_each(|&parameter| module[parameter].ty.hash(&mut hasher));
    for root in declared.body.iter().flat_map(|stmt| stmt.kind.exprs()) {
        (discriminant(&module[root].op), module[root].ty).hash(&mut hasher);
    }
    hasher.finish()
}

#[derive(PartialEq, Eq, Hash)]
enum Token {
    Declared(Type, Precision, Storage, u16),
    /// The number of a declaration in this function.
    Own(usize),
    Node(Op, Type, usize),
    Statement(Discriminant<StmtKind>, usize),
    Terminate(Termination),
    /// The length of a list, or whether an optional part is there.
    Count(usize),
}

fn form(module: &Module, function: FuncId) -> Option<Vec<Token>> {
    let declared = &module[function];
    let mut form = Form { tokens: Vec::new(), own: FxHashMap::default() };
    form.tokens.push(Token::Declared(declared.result, declared.result_precision, Storage::Local, 0));
    form.tokens.extend(
        [declared.defaults.float, declared.defaults.int]
            .map(|each| Token::Declared(Type::Void, each, Storage::Local, 0)),
    );
    let is_plain = !declared.result.is_unknown()
        && !declared.result_precision.is_foreign()
        && declared.parameters.iter().all(|&parameter| form.declare(module, parameter));
    (is_plain && form.walk_block(module, &declared.body).is_continue()).then_some(form.tokens)
}

struct Form {
    tokens: Vec<Token>,
    own: FxHashMap<VarId, usize>,
}

impl Form {
    fn declare(&mut self, module: &Module, variable: VarId) -> bool {
        let declared = &module[variable];
        self.own.insert(variable, self.own.len());
        self.tokens.push(Token::Declared(declared.ty, declared.precision, declared.storage, declared.flags.bits()));
        declared.is_ordinary() && !declared.precision.is_foreign()
    }
}

impl Visitor for Form {
    fn enter_stmt(&mut self, module: &Module, stmt: &Stmt) -> Next {
        self.tokens.push(Token::Statement(discriminant(&stmt.kind), stmt.kind.exprs().len()));
        self.tokens.extend(stmt.kind.blocks().iter().map(|block| Token::Count(block.len())));
        match &stmt.kind {
            StmtKind::Declare(variable, _) if !self.declare(module, *variable) => return Next::Stop,
            StmtKind::Struct(_) | StmtKind::Conditional(_) | StmtKind::Text(_) => return Next::Stop,
            StmtKind::Loop(looped) => {
                self.tokens.extend([looped.step.is_some(), looped.tests_last].map(|has| Token::Count(has.into())))
            }
            StmtKind::Switch { cases, .. } => {
                self.tokens.extend(cases.iter().map(|case| Token::Count(case.label.is_some().into())))
            }
            StmtKind::Terminate(termination) => self.tokens.push(Token::Terminate(*termination)),
            _ => {}
        }
        if stmt.attributes.is_some() { Next::Stop } else { Next::Continue }
    }

    fn enter_expr(&mut self, module: &Module, expr: ExprId, _: Role) -> Next {
        let node = &module[expr];
        let token = match node.op {
            _ if node.ty.is_unknown() => return Next::Stop,
            Op::Variable(variable) if self.own.contains_key(&variable) => Token::Own(self.own[&variable]),
            Op::Variable(variable) if is_seen_from_outside(&module[variable]) => return Next::Stop,
            op => Token::Node(op, node.ty, node.operands.len()),
        };
        self.tokens.push(token);
        Next::Continue
    }
}

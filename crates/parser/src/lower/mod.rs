//! Lowering of the syntax tree to the typed IR, with every semantic check.
//!
//! One walk does both. After an error the faulty expression gets an unknown type, which every check accepts, so
//! one fault gives one message and the walk goes on.

mod decl;
mod expr;
mod names;
mod report;
mod stmt;
#[cfg(test)]
mod tests;
mod unseen;
mod webgl;

use glsl_opt_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::decl::{function, precision, types, varying};
use self::expr::{constant, conversion};
use self::names::scope;
use self::report::recursion;
use self::unseen::{exposure, extension, guard, part, supplied};
use crate::ParseOptions;
use crate::keep::Keep;
use crate::reading::Reading;
use crate::syntax::{KeptMacro, Marker, Syntax, ast};

pub enum Lowered {
    Module(Box<Module>),
    /// An error was added to the diagnostics.
    Faulty,
    /// The source is a part, and was read in a way that only suits a whole one.
    ReadAgain(Reading),
}

/// Checks `syntax` and builds its module.
pub fn lower(
    mut syntax: Syntax,
    options: &ParseOptions,
    keep: &Keep,
    reading: Reading,
    diagnostics: &mut Vec<Diagnostic>,
) -> Lowered {
    keep.add_absent(&mut syntax.names);
    let mut module = Module::new(std::mem::take(&mut syntax.target), std::mem::take(&mut syntax.names));
    // With room for what the passes add.
    module.exprs.reserve(syntax.token_count);
    module.variables.reserve(syntax.token_count / 8);
    module.version_directive = syntax.version_directive.take();
    module.unsettled_macros = std::mem::take(&mut syntax.unsettled_macros);
    module.outer_line_breaks = syntax.outer_line_breaks;
    let mut lowerer = Lowerer::new(module, &syntax, options, keep, diagnostics);
    lowerer.note_early_signs(&syntax, reading);

    lowerer.module.prelude = lowerer.items(syntax.prelude);
    lowerer.module.reserved_names.extend(lowerer.module.structs.iter().map(|(_, definition)| definition.name));
    lowerer.expose_scope();
    lowerer.module.initial_defaults = lowerer.precisions.defaults();
    if syntax.is_statements {
        lowerer.module.kind = ModuleKind::Statements;
    }
    lowerer.module.items = lowerer.items(syntax.items);

    let end = syntax.items.last().map_or(Span::NONE, ast::Listed::span);
    lowerer.find_entry_points(end);
    lowerer.check_calls();
    if let Some(again) = lowerer.decide_extent(&syntax.file, reading) {
        return Lowered::ReadAgain(again);
    }
    lowerer.finish_exposure();
    lowerer.finish_fixed();
    lowerer.module.settle_facts();
    lowerer.warn_of_breaches();
    lowerer.warn_of_supplied_names();
    if lowerer.error_count > 0 {
        return Lowered::Faulty;
    }
    debug_assert_eq!(validate(&lowerer.module), Ok(()), "after lowering");
    Lowered::Module(Box::new(lowerer.module))
}

struct Lowerer<'a> {
    module: Module,
    markers: &'a [Marker],
    kept_macros: &'a FxHashMap<Symbol, KeptMacro>,
    hosts_calls: &'a FxHashSet<Symbol>,
    options: &'a ParseOptions,
    /// The names that `--keep` or the host protects.
    kept_names: FxHashSet<Symbol>,
    diagnostics: &'a mut Vec<Diagnostic>,
    error_count: usize,
    /// Names that were not declared at their use, each with the index of its diagnostic.
    used_too_early: Vec<(Symbol, usize)>,

    scopes: scope::Scopes,
    guards: guard::Guards,
    precisions: precision::Precisions,
    conversions: conversion::Conversions,
    reach: extension::Reach,
    exposure: exposure::Exposure,
    signs: part::Signs,
    supplied: supplied::Supplied,
    /// The variables that need no declaration: built-ins and the host's, made on first use.
    undeclared: FxHashMap<Symbol, VarId>,
    builtin_structs: FxHashMap<&'static str, StructId>,
    struct_facts: IdMap<Struct, types::StructFacts>,
    /// The functions of each name, whatever their scope, and when each is declared.
    overloads: FxHashMap<Symbol, SmallVec<[(FuncId, guard::Guard); 2]>>,
    constants: FxHashMap<VarId, constant::Constant>,
    /// One expression for each way in which a symbolic size is written, so that equal array types compare equal.
    symbolic_sizes: FxHashMap<Vec<(Op, Type, usize)>, ExprId>,
    /// The function whose body is being lowered.
    body: Option<function::Body>,
    /// Structs defined inside the current declaration, which go before it.
    pending_structs: Vec<StructId>,
    /// Declarations inside the current function that belong at the top level, before it.
    pending_items: Vec<Item>,
    calls: Vec<recursion::Call>,
    /// The names that were given a value from outside, each with its `constant_id` if it had one.
    fixed: FxHashMap<Symbol, Option<i64>>,
    color_writes: varying::ColorWrites,
}

impl<'a> Lowerer<'a> {
    fn new(
        module: Module,
        syntax: &'a Syntax,
        options: &'a ParseOptions,
        keep: &Keep,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Lowerer {
            markers: &syntax.markers,
            kept_macros: &syntax.kept_macros,
            hosts_calls: &syntax.hosts_calls,
            options,
            kept_names: keep.find_in(&module.names),
            diagnostics,
            error_count: 0,
            used_too_early: Vec::new(),
            scopes: Default::default(),
            guards: Default::default(),
            precisions: precision::Precisions::new(&module.target),
            conversions: conversion::Conversions::of(&module.target),
            reach: extension::Reach::of(&module.target),
            exposure: Default::default(),
            signs: Default::default(),
            supplied: Default::default(),
            undeclared: Default::default(),
            builtin_structs: Default::default(),
            struct_facts: Default::default(),
            overloads: Default::default(),
            constants: Default::default(),
            symbolic_sizes: Default::default(),
            body: None,
            pending_structs: Vec::new(),
            pending_items: Vec::new(),
            calls: Vec::new(),
            fixed: Default::default(),
            color_writes: Default::default(),
            module,
        }
    }

    fn items(&mut self, list: ast::List<ast::Item>) -> Vec<Item> {
        self.list(&mut list.iter(), Self::item)
    }

    fn item(&mut self, item: &ast::Item, items: &mut Vec<Item>) {
        match item.kind {
            ast::ItemKind::Declaration(declaration) => self.declaration(declaration, items),
            ast::ItemKind::Function(header, body) => self.definition(header, body, items),
        }
    }

    /// Runs `lower` in a scope of its own.
    fn scoped<R>(&mut self, lower: impl FnOnce(&mut Self) -> R) -> R {
        let (names, precisions) = (self.scopes.enter(), self.precisions.snapshot());
        let result = lower(self);
        self.scopes.leave(names);
        self.precisions.restore(precisions);
        result
    }
}

/// An entry of a list that can hold declarations and kept text: an item or a statement.
trait Entry: Sized {
    fn variable(variable: VarId, value: Option<ExprId>, span: Span) -> Self;
    fn structure(id: StructId) -> Self;
    fn text(text: TextId, span: Span) -> Self;
    fn conditional(arms: Vec<Arm<Self>>, span: Span) -> Self;
    /// Adds what only the top level can hold, to `list` if that is the top level.
    fn add_item(item: Item, list: &mut Vec<Self>, hoisted: &mut Vec<Item>);
}

impl Entry for Item {
    fn variable(variable: VarId, value: Option<ExprId>, _: Span) -> Item {
        Item::Variable(variable, value)
    }

    fn structure(id: StructId) -> Item {
        Item::Struct(id)
    }

    fn text(text: TextId, _: Span) -> Item {
        Item::Text(text)
    }

    fn conditional(arms: Vec<Arm<Item>>, _: Span) -> Item {
        Item::Conditional(arms)
    }

    fn add_item(item: Item, list: &mut Vec<Item>, _: &mut Vec<Item>) {
        list.push(item);
    }
}

impl Entry for Stmt {
    fn variable(variable: VarId, value: Option<ExprId>, span: Span) -> Stmt {
        stmt::located(StmtKind::Declare(variable, value), span)
    }

    fn structure(id: StructId) -> Stmt {
        StmtKind::Struct(id).into()
    }

    fn text(text: TextId, span: Span) -> Stmt {
        stmt::located(StmtKind::Text(text), span)
    }

    fn conditional(arms: Vec<Arm<Stmt>>, span: Span) -> Stmt {
        stmt::located(StmtKind::Conditional(arms), span)
    }

    fn add_item(item: Item, _: &mut Vec<Stmt>, hoisted: &mut Vec<Item>) {
        hoisted.push(item);
    }
}

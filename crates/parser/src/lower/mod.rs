//! Lowering of the syntax tree to the typed IR, with every semantic check.
//!
//! One walk does both. After an error the faulty expression gets an unknown type, which every check accepts, so
//! one fault gives one message and the walk goes on.

mod access;
mod array;
mod builtin_call;
mod builtin_table;
mod builtin_variables;
mod call;
mod conditional;
mod constant;
mod construct;
mod conversion;
mod declaration;
mod exposure;
mod expr;
mod extension;
mod function;
mod guard;
mod hint;
mod initializer;
mod interface;
mod layout;
mod names;
mod operator;
mod overload;
mod place;
mod placement;
mod precision;
mod qualifier;
mod recursion;
mod report;
mod scope;
mod spelling;
mod stmt;
mod subroutine;
mod switch;
#[cfg(test)]
mod tests;
mod types;
mod varying;
mod webgl;

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ParseOptions;
use crate::syntax::{KeptMacro, Marker, Syntax, ast};

/// Checks `syntax` and builds its module. `None` if an error was added to `diagnostics`.
pub fn lower(syntax: Syntax, options: &ParseOptions, diagnostics: &mut Vec<Diagnostic>) -> Option<Module> {
    let mut module = Module::new(syntax.target, syntax.names);
    // With room for what the passes add.
    module.exprs.reserve(syntax.token_count);
    module.variables.reserve(syntax.token_count / 8);
    module.version_directive = syntax.version_directive;
    module.unsettled_macros = syntax.unsettled_macros;
    let mut lowerer = Lowerer::new(module, &syntax.markers, &syntax.kept_macros, options, diagnostics);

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
    lowerer.finish_exposure();
    lowerer.warn_of_supplied_names();
    let module = (lowerer.error_count == 0).then_some(lowerer.module)?;
    debug_assert_eq!(validate(&module), Ok(()), "after lowering");
    Some(module)
}

struct Lowerer<'a> {
    module: Module,
    markers: &'a [Marker],
    kept_macros: &'a FxHashMap<Symbol, KeptMacro>,
    options: &'a ParseOptions,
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
    color_writes: varying::ColorWrites,
}

impl<'a> Lowerer<'a> {
    fn new(
        module: Module,
        markers: &'a [Marker],
        kept_macros: &'a FxHashMap<Symbol, KeptMacro>,
        options: &'a ParseOptions,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Lowerer {
            markers,
            kept_macros,
            options,
            diagnostics,
            error_count: 0,
            used_too_early: Vec::new(),
            scopes: Default::default(),
            guards: Default::default(),
            precisions: precision::Precisions::new(&module.target),
            conversions: conversion::Conversions::of(&module.target),
            reach: extension::Reach::of(&module.target),
            exposure: Default::default(),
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

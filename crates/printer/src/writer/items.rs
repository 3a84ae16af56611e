//! The top level: directives, globals and functions.

use glsl_opt_ir::visit::any_stmt;
use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use super::Writer;
use super::declarations::{Declarator, has_own_precision, has_symbolic_size};
use super::loops::LastLoops;
use crate::draft::{Piece, Row};
use crate::precision::{InForce, class_of, holds_only_directives};
use crate::style::Order;

enum Entry<'m> {
    Variables(Vec<Declarator>),
    Other(&'m Item),
}

impl<'m> Writer<'m> {
    pub(super) fn module(&mut self) {
        let module = self.module;
        let [starts_with_line_break, ends_with_line_break] = module.outer_line_breaks;
        if starts_with_line_break {
            self.put("\n");
        }
        if let Some(version) = &module.version_directive {
            // `core` is the default profile.
            self.directive("#version", version.strip_suffix(" core").unwrap_or(version));
        }
        self.reserve_prelude(&module.prelude);
        let leading = module.items.iter().take_while(|item| holds_only_directives(module, item)).count();
        self.items(&module.items[..leading]);
        for (class, precision) in self.plan.statements(module) {
            self.precision_statement(class, precision);
        }
        self.items(&module.items[leading..]);
        // What a host appends must not continue a directive's line.
        if self.options.pretty || ends_with_line_break {
            self.end_line();
        } else if module.target.closed && self.draft.text.ends_with("#endif\n") {
            self.draft.text.pop();
        }
    }

    fn reserve_prelude(&mut self, items: &[Item]) {
        let module = self.module;
        for item in items {
            match *item {
                Item::Variable(id, _) if self.is_anonymous_block(id) => {
                    let members = self.block_of(module[id].ty).into_iter().flat_map(|block| &module[block].members);
                    members.for_each(|member| self.reserve(member.name));
                }
                Item::Variable(id, _) => self.reserve(module[id].name),
                Item::Struct(id) | Item::ForwardReference(id) => self.reserve(module[id].name),
                Item::Prototype(id) | Item::Function(id) => self.reserve(module[id].name),
                Item::Precision(ty, precision) => self.defaults.set(class_of(module, ty).unwrap_or(ty), precision),
                Item::Conditional(ref arms) => {
                    let before = self.defaults.clone();
                    for arm in arms {
                        self.reserve_prelude(&arm.body);
                        self.defaults.merge(module, &before);
                    }
                }
                Item::Text(text) if module[text].may_set_precision() => self.defaults = InForce::UNKNOWN,
                Item::Qualify(..) | Item::Text(_) => {}
            }
        }
    }

    fn items(&mut self, items: &'m [Item]) {
        let (mut row, mut is_row_of_functions) = (Row::new(), false);
        for entry in self.group_variables(items) {
            let (ties, is_function) = match entry {
                Entry::Variables(ref declarators) => (self.ties_of_declaration(declarators), false),
                Entry::Other(&Item::Function(id)) => (self.ties_of_function(id), true),
                Entry::Other(_) => (None, false),
            };
            if std::mem::replace(&mut is_row_of_functions, is_function) != is_function || ties.is_none() {
                self.end_row(&mut row);
            }
            let piece = self.piece(|writer| writer.entry(entry));
            row.extend(ties.map(|ties| Piece { ties, ..piece }));
        }
        self.end_row(&mut row);
    }

    fn entry(&mut self, entry: Entry<'m>) {
        match entry {
            Entry::Variables(declarators) => {
                self.line();
                self.declaration(&declarators);
                self.put(";");
            }
            Entry::Other(item) => self.item(item),
        }
    }

    /// Lets each variable join the declaration before it, or an earlier one if its place does not matter.
    fn group_variables(&self, items: &'m [Item]) -> Vec<Entry<'m>> {
        let module = self.module;
        let mut entries = Vec::new();
        let mut reachable: FxHashMap<(Type, Precision, bool, &[Symbol]), usize> = FxHashMap::default();
        for item in items {
            let &Item::Variable(id, value) = item else {
                match *item {
                    Item::Precision(ty, _) if self.drops_precision_statement(ty) => continue,
                    Item::Text(_) | Item::Conditional(_) | Item::Precision(..) | Item::Qualify(..) => reachable.clear(),
                    _ => {}
                }
                entries.push(Entry::Other(item));
                continue;
            };
            let variable = &module[id];
            let is_const = variable.flags.contains(VarFlags::CONST);
            let key = (module.element_type(variable.ty), variable.precision, is_const, &variable.qualifiers.words[..]);
            let earlier = reachable.get(&key).copied().filter(|_| self.may_move_up(id, value));
            match earlier.or(entries.len().checked_sub(1)).map(|index| &mut entries[index]) {
                Some(Entry::Variables(group)) if self.merges_in_list(group[0].0, id) => group.push((id, value)),
                _ => {
                    if variable.qualifiers.layout.is_empty() {
                        reachable.insert(key, entries.len());
                    }
                    entries.push(Entry::Variables(vec![(id, value)]));
                }
            }
        }
        if module.target.closed && !self.options.pretty {
            self.sort_interface(&mut entries);
        }
        entries
    }

    /// Puts declarations that start alike side by side, where a compressor finds longer repeats.
    fn sort_interface(&self, entries: &mut [Entry]) {
        let module = self.module;
        let first = |entry: &Entry| {
            let Entry::Variables(group) = entry else { return None };
            let variable = &module[group[0].0];
            let is_plain = |&(id, value): &Declarator| value.is_none() && self.may_move_up(id, value);
            let has_builtin_type = module.element_type(variable.ty).name().is_some();
            let is_free = variable.is_interface() && variable.qualifiers.layout.is_empty() && has_builtin_type;
            (is_free && group.iter().all(is_plain)).then_some(variable)
        };
        let order = self.options.style.order;
        for run in entries.chunk_by_mut(|a, b| first(a).and(first(b)).is_some()).filter(|run| first(&run[0]).is_some())
        {
            if order != Order::Source {
                sort::by_key(run, |entry| {
                    let variable = first(entry)?;
                    let words = variable.qualifiers.words.iter().map(|&word| &module[word]);
                    let precision = variable.precision.keyword().unwrap_or_default();
                    let mut start: String = words.chain([precision]).collect();
                    start.extend(module.element_type(variable.ty).name()?.pieces());
                    Some(start)
                });
            }
            for entry in run {
                let Entry::Variables(group) = entry else { continue };
                let name = |declarator: &Declarator| module[module[declarator.0].name].bytes();
                if matches!(order, Order::Prefixes | Order::Suffixes) {
                    let is_backwards = order == Order::Suffixes;
                    sort::by(
                        group,
                        |a, b| if is_backwards { name(a).rev().cmp(name(b).rev()) } else { name(a).cmp(name(b)) },
                    );
                }
            }
        }
    }

    /// People get one variable on each line, unless the type has no name to repeat.
    pub(super) fn merges_in_list(&self, first: VarId, second: VarId) -> bool {
        let element = self.module.element_type(self.module[first].ty);
        let is_nameless = matches!(element, Type::Struct(id) if self.module[id].name == Symbol::EMPTY);
        (!self.options.pretty || is_nameless) && self.can_merge(first, second)
    }

    pub(super) fn may_move_up(&self, id: VarId, value: Option<ExprId>) -> bool {
        let (module, variable) = (self.module, &self.module[id]);
        // Drivers number attributes and fragment outputs in their order, and programs come to rely on it.
        let is_numbered = match variable.storage {
            Storage::Input => module.target.stage.is_none_or(|stage| stage == Stage::Vertex),
            Storage::Output => module.target.stage.is_none_or(|stage| stage == Stage::Fragment),
            _ => false,
        };
        let is_literal =
            |value| !module.any_node(value, &mut |node| !matches!(node.op, Op::Constant(_) | Op::Construct));
        !is_numbered
            && !has_symbolic_size(module, variable.ty)
            && value.is_none_or(is_literal)
            && Builtin::from_name(&module[variable.name]).is_none()
    }

    fn drops_precision_statement(&self, ty: Type) -> bool {
        !self.module.target.has_precision() || self.plan.replaces(class_of(self.module, ty).unwrap_or(ty))
    }

    fn item(&mut self, item: &'m Item) {
        match *item {
            Item::Variable(..) => self.items(std::slice::from_ref(item)),
            Item::Struct(id) => self.struct_statement(id),
            Item::ForwardReference(id) => {
                self.line();
                self.struct_head(id);
                self.put(";");
            }
            Item::Prototype(id) => {
                self.header(id, false);
                self.draft.close_scope(false);
                self.put(";");
            }
            Item::Function(id) => self.function(id),
            Item::Precision(ty, precision) => self.precision_statement(ty, precision),
            Item::Qualify(ref qualifiers, ref variables) => {
                self.line();
                self.qualifiers(qualifiers);
                self.comma_separated(variables, |writer, &variable| writer.variable_name(variable));
                self.put(";");
            }
            Item::Conditional(ref arms) => self.conditional_items(arms),
            Item::Text(text) => self.text(text),
        }
    }

    fn conditional_items(&mut self, arms: &'m [Arm<Item>]) {
        let before = self.defaults.clone();
        let may_skip = arms.last().is_none_or(|arm| arm.condition.is_some() || arm.body.is_empty());
        let mut after = may_skip.then(|| before.clone());
        self.conditional(arms, |writer, items| {
            writer.items(items);
            let reached = std::mem::replace(&mut writer.defaults, before.clone());
            after.get_or_insert_with(|| reached.clone()).merge(writer.module, &reached);
        });
        self.defaults = after.unwrap_or(before);
    }

    fn precision_statement(&mut self, ty: Type, precision: Precision) {
        let Some(keyword) = precision.keyword() else { return };
        self.line();
        self.token("precision");
        self.token(keyword);
        self.type_name(ty);
        self.put(";");
        self.defaults.set(class_of(self.module, ty).unwrap_or(ty), precision);
    }

    /// Leaves the scope of the parameters open.
    fn header(&mut self, id: FuncId, is_definition: bool) {
        let (module, function) = (self.module, &self.module[id]);
        self.line();
        if self.options.pretty && is_definition && !self.draft.text.trim_start().is_empty() {
            self.put("\n");
        }
        self.qualifiers(&function.qualifiers);
        self.precise_type(
            function.result,
            function.result_precision,
            has_own_precision(function.result, &function.qualifiers),
        );
        self.dimensions(function.result, false);
        self.space();
        self.function_name(id);
        self.draft.open_scope();
        self.put("(");
        self.comma_separated(&function.parameters, |writer, &id| {
            let parameter = &module[id];
            writer.qualifiers(&parameter.qualifiers);
            writer.token(match parameter.storage {
                Storage::Parameter(Direction::Out) => "out",
                Storage::Parameter(Direction::InOut) => "inout",
                _ if parameter.flags.contains(VarFlags::CONST) => "const",
                _ => "",
            });
            writer.precise_type(
                parameter.ty,
                parameter.precision,
                has_own_precision(parameter.ty, &parameter.qualifiers),
            );
            if is_definition {
                writer.variable_name(id);
            }
            writer.dimensions(parameter.ty, false);
        });
        self.put(")");
    }

    fn function(&mut self, id: FuncId) {
        let (module, function) = (self.module, &self.module[id]);
        let mut depends_on_scopes = |stmt: &Stmt| match stmt.kind {
            StmtKind::Declare(variable, _) => module[variable].keeps_name(),
            StmtKind::Struct(id) => module[id].exposed,
            StmtKind::Text(_) => true,
            _ => false,
        };
        self.scopes_are_free = self.options.rename
            && !self.options.pretty
            && !function.flags.contains(FuncFlags::OPEN_SCOPE)
            && module.kind != ModuleKind::Statements
            && !any_stmt(&function.body, &mut depends_on_scopes);
        if self.scopes_are_free && module.target.allows(Feature::GeneralLoops) {
            LastLoops::scan(&mut self.last_loops, module, &function.body);
        }
        if module.kind == ModuleKind::Statements {
            return self.block(&function.body);
        }
        self.result = function.result;
        self.header(id, true);
        let outside = self.defaults.clone();
        self.braces(|writer| writer.block(&function.body));
        self.defaults = outside;
        self.draft.close_scope(false);
    }
}

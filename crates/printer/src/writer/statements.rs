//! Statements and lists of them.

use std::borrow::Cow;

use glsl_opt_ir::*;
use smallvec::SmallVec;

use super::Writer;
use super::declarations::{Declarator, has_symbolic_size};
use super::expressions::Level;
use super::neighbours::{Neighbours, as_code};
use crate::Code;
use crate::literal::Conversion;

pub type Statements<'m> = SmallVec<[&'m Stmt; 8]>;
pub type Declarators = SmallVec<[Declarator; 4]>;

/// What is written as one statement.
pub enum Unit<'m> {
    Declaration(Declarators),
    Other(&'m Stmt),
}

impl<'m> Writer<'m> {
    /// The statements of `block`, with those of inner blocks that need no braces.
    pub(super) fn flatten(&self, block: &'m [Stmt]) -> Statements<'m> {
        let mut list = Statements::new();
        self.flatten_into(block, &mut list);
        list
    }

    fn flatten_into(&self, block: &'m [Stmt], list: &mut Statements<'m>) {
        let declares = |stmt: &Stmt| {
            use StmtKind::*;
            matches!(stmt.kind, Declare(..) | Struct(_) | Text(_) | Conditional(_))
        };
        for stmt in block {
            match &stmt.kind {
                StmtKind::Block(inner)
                    if !inner
                        .iter()
                        .any(|each| self.may_be_statements(each) || !self.scopes_are_free && declares(each)) =>
                {
                    self.flatten_into(inner, list);
                }
                _ => list.push(stmt),
            }
        }
    }

    /// Whether `stmt` may be a macro that expands to declarations or to several statements.
    pub(super) fn may_be_statements(&self, stmt: &Stmt) -> bool {
        let StmtKind::Expr(expr) = stmt.kind else { return false };
        match self.module[expr].op {
            Op::Variable(variable) => self.module[variable].storage == Storage::Host,
            op => matches!(op, Op::UnknownCall(_) | Op::Text(_)),
        }
    }

    pub(super) fn block(&mut self, block: &'m [Stmt]) {
        self.list(&self.flatten(block));
    }

    pub(super) fn list(&mut self, list: &[&'m Stmt]) {
        let units = self.group_declarations(list);
        let (mut index, mut neighbours) = (0, Neighbours::default());
        while let Some(unit) = units.get(index) {
            let (first, start) = (index, self.draft.text.len());
            let follows_text =
                index > 0 && matches!(units[index - 1], Unit::Other(Stmt { kind: StmtKind::Text(_), .. }));
            index += 1;
            match (unit, units.get(index).and_then(Unit::as_loop)) {
                (_, Some((stmt, looped))) if self.fits_in_header(unit, looped) => {
                    self.start(stmt);
                    self.for_loop(Some(unit), looped, false);
                    index += 1;
                }
                (Unit::Declaration(declarators), _) => {
                    self.line();
                    self.declaration(declarators);
                    self.put(";");
                }
                // A host may unroll the loop after a pragma, which it finds by its exact form.
                _ if follows_text && unit.as_loop().is_some() => {
                    if let Some((stmt, looped)) = unit.as_loop() {
                        self.start(stmt);
                        self.for_loop(None, looped, true);
                    }
                }
                (Unit::Other(stmt), _) => self.statement(&[], stmt),
            }
            self.add_neighbour(&mut neighbours, start, || units[first..index].iter().flat_map(Unit::code).collect());
        }
        self.end_neighbours(&mut neighbours);
    }

    /// Lets each variable join the declaration before it. One without a value may join an earlier one.
    pub(super) fn group_declarations(&self, list: &[&'m Stmt]) -> SmallVec<[Unit<'m>; 4]> {
        let mut units: SmallVec<[Unit; 4]> = SmallVec::new();
        let mut reachable: SmallVec<[(VarId, usize); 8]> = SmallVec::new();
        for &stmt in list {
            let StmtKind::Declare(id, value) = stmt.kind else {
                units.push(Unit::Other(stmt));
                continue;
            };
            let may_move =
                value.is_none() && self.scopes_are_free && !has_symbolic_size(self.module, self.module[id].ty);
            let known = reachable.iter().position(|&(first, _)| self.merges_in_list(first, id));
            let target = known.map(|at| reachable[at].1).filter(|&index| may_move || index + 1 == units.len());
            if let Some(Unit::Declaration(group)) = target.map(|index| &mut units[index]) {
                group.push((id, value));
                continue;
            }
            // The bound keeps the search short where few declarations merge.
            if let Some(stale) = known.or((reachable.len() == 16).then_some(0)) {
                reachable.remove(stale);
            }
            reachable.push((id, units.len()));
            units.push(Unit::Declaration(smallvec::smallvec![(id, value)]));
        }
        units
    }

    fn start(&mut self, stmt: &Stmt) {
        self.line();
        self.attributes(stmt);
    }

    pub(super) fn attributes(&mut self, stmt: &Stmt) {
        if let Some(text) = stmt.attributes {
            self.put("[[");
            self.text(text);
            self.put("]]");
        }
    }

    /// Writes `stmt`, with the expression statements `before` joined to its first expression by commas.
    pub(super) fn statement(&mut self, before: &[&'m Stmt], stmt: &'m Stmt) {
        if !matches!(stmt.kind, StmtKind::Struct(_) | StmtKind::Conditional(_) | StmtKind::Text(_)) {
            self.start(stmt);
        }
        match stmt.kind {
            StmtKind::Declare(variable, value) => self.declaration(&[(variable, value)]),
            StmtKind::Expr(_) => self.chain(before.iter().copied().chain([stmt])),
            StmtKind::Return(value) => self.return_statement(before, value),
            StmtKind::Break => self.token("break"),
            StmtKind::Continue => self.token("continue"),
            StmtKind::Terminate(termination) => self.token(termination_keyword(termination)),
            StmtKind::Struct(id) => return self.struct_statement(id),
            StmtKind::Block(ref block) => return self.scoped(|writer| writer.braces(|writer| writer.block(block))),
            StmtKind::If { condition, ref then, ref otherwise } => {
                return self.if_statement(before, condition, then, otherwise);
            }
            StmtKind::Loop(ref looped) if looped.tests_last => self.do_loop(looped),
            StmtKind::Loop(ref looped) => {
                return self.for_loop(before.first().map(|&stmt| Unit::Other(stmt)).as_ref(), looped, false);
            }
            StmtKind::Switch { selector, ref cases } => return self.switch(selector, cases),
            StmtKind::Conditional(ref arms) => return self.conditional(arms, Self::block),
            StmtKind::Text(text) => return self.text(text),
        }
        self.put(";");
    }

    pub(super) fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        self.draft.open_scope();
        inside(self);
        self.draft.close_scope(false);
    }

    /// Expression statements, joined by commas.
    fn chain(&mut self, statements: impl Iterator<Item = &'m Stmt>) {
        let mut neighbours = Neighbours::default();
        self.comma_separated(statements, |writer, stmt| {
            let (StmtKind::Expr(expr), start) = (&stmt.kind, writer.draft.text.len()) else { return };
            writer.expr(*expr, Level::COMMA);
            writer.add_neighbour(&mut neighbours, start, || vec![Cow::Borrowed(stmt)]);
        });
        self.end_neighbours(&mut neighbours);
    }

    fn sequence(&mut self, before: &[&'m Stmt], last: ExprId) {
        if !before.is_empty() {
            self.chain(before.iter().copied());
            self.comma();
        }
        self.expr(last, Level::COMMA);
    }

    /// `keyword(before, expr)`.
    pub(super) fn head(&mut self, keyword: &str, before: &[&'m Stmt], expr: ExprId) {
        self.token(keyword);
        self.space();
        self.put("(");
        self.sequence(before, expr);
        self.put(")");
    }

    fn return_statement(&mut self, before: &[&'m Stmt], value: Option<ExprId>) {
        self.token("return");
        let Some(value) = value else { return };
        self.space();
        // Returned values are converted since the version that has initializer lists.
        let converts = self.module.target.allows(Feature::InitializerLists);
        match before {
            [] if converts => self.converted(value, Level::COMMA, self.stored_in(self.result, value)),
            _ => self.sequence(before, value),
        }
    }

    fn if_statement(&mut self, before: &[&'m Stmt], condition: ExprId, then: &'m [Stmt], otherwise: &'m [Stmt]) {
        self.head("if", before, condition);
        let otherwise = self.flatten(otherwise);
        self.scoped(|writer| writer.body(&writer.flatten(then), !otherwise.is_empty()));
        if otherwise.is_empty() {
            return;
        }
        self.space();
        self.token("else");
        match otherwise[..] {
            [Stmt { kind: StmtKind::If { condition, then, otherwise }, attributes: None, .. }] => {
                self.if_statement(&[], *condition, then, otherwise);
            }
            _ => self.scoped(|writer| writer.body(&otherwise, false)),
        }
    }

    fn switch(&mut self, selector: ExprId, cases: &'m [Case]) {
        self.head("switch", &[], selector);
        self.draft.open_scope();
        self.braces(|writer| {
            for (index, case) in cases.iter().enumerate() {
                writer.line();
                writer.token(if case.label.is_some() { "case" } else { "default" });
                if let Some(label) = case.label {
                    writer.space();
                    writer.converted(label, Level::SELECT, Conversion::None);
                }
                writer.put(":");
                writer.indent += 1;
                let (mut body, is_last) = (writer.flatten(&case.body), index + 1 == cases.len());
                if is_last
                    && let [.., before, Stmt { kind: StmtKind::Break, .. }] = body[..]
                    && is_certain(before)
                {
                    body.pop();
                }
                writer.list(&body);
                if is_last && !body.iter().any(|stmt| is_certain(stmt)) {
                    writer.line();
                    writer.put("break;");
                }
                writer.indent -= 1;
            }
        });
        self.draft.close_scope(false);
    }
}

impl<'m> Unit<'m> {
    fn code(&self) -> Code<'m> {
        match self {
            Unit::Declaration(declarators) => as_code(declarators),
            Unit::Other(stmt) => vec![Cow::Borrowed(stmt)],
        }
    }

    fn as_loop(&self) -> Option<(&'m Stmt, &'m Loop)> {
        match self {
            Unit::Other(stmt @ Stmt { kind: StmtKind::Loop(looped), .. }) if !looped.tests_last => Some((stmt, looped)),
            _ => None,
        }
    }
}

/// Whether the compiler sees a statement here, whatever is defined.
fn is_certain(stmt: &Stmt) -> bool {
    !matches!(
        stmt.kind,
        StmtKind::Conditional(_)
            | StmtKind::Text(_)
            | StmtKind::Struct(_)
            | StmtKind::Declare(_, None)
            | StmtKind::Block(_)
    )
}

fn termination_keyword(termination: Termination) -> &'static str {
    match termination {
        Termination::Discard => "discard",
        Termination::TerminateInvocation => "terminateInvocation",
        Termination::IgnoreIntersection => "ignoreIntersectionEXT",
        Termination::TerminateRay => "terminateRayEXT",
        Termination::Demote => "demote",
    }
}

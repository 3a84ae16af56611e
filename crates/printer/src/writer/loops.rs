//! Loops, and the statements that move into their headers.

use glsl_opt_ir::visit::for_each_node;
use glsl_opt_ir::*;

use super::Writer;
use super::expressions::Level;
use super::statements::{Declarators, Statements, Unit};

/// For each local, the loop beside its declaration that holds its last use.
#[derive(Default)]
pub struct LastLoops<'m> {
    /// How many loops are around the declaration, and that loop.
    locals: IdMap<Variable, (usize, Option<&'m Loop>)>,
    open: Vec<&'m Loop>,
}

impl<'m> LastLoops<'m> {
    pub fn scan(&mut self, module: &Module, block: &'m [Stmt]) {
        for stmt in block {
            if let StmtKind::Loop(looped) = &stmt.kind {
                self.open.push(looped);
            }
            for expr in stmt.kind.exprs() {
                self.note_uses(module, expr);
            }
            stmt.kind.blocks().into_iter().for_each(|block| self.scan(module, block));
            match &stmt.kind {
                StmtKind::Declare(variable, _) => self.locals[*variable] = (self.open.len(), None),
                StmtKind::Loop(_) => drop(self.open.pop()),
                StmtKind::Switch { cases, .. } => {
                    cases.iter().filter_map(|case| case.label).for_each(|label| self.note_uses(module, label));
                }
                _ => {}
            }
        }
    }

    fn note_uses(&mut self, module: &Module, expr: ExprId) {
        if let Op::Variable(variable) = module[expr].op {
            let (depth, last) = &mut self.locals[variable];
            *last = self.open.get(*depth).copied();
        }
        module[expr].operands.iter().for_each(|&operand| self.note_uses(module, operand));
    }

    fn ends_in(&self, variable: VarId, looped: &Loop) -> bool {
        self.locals[variable].1.is_some_and(|last| std::ptr::eq(last, looped))
    }
}

impl<'m> Writer<'m> {
    fn may_change_headers(&self) -> bool {
        self.scopes_are_free && self.module.target.allows(Feature::GeneralLoops)
    }

    /// The expression of a statement that need not stay one.
    fn header_part(&self, stmt: &Stmt) -> Option<ExprId> {
        let StmtKind::Expr(expr) = stmt.kind else { return None };
        (!self.may_be_statements(stmt) && !forms::is_barrier(&self.module[expr])).then_some(expr)
    }

    /// Whether the statement before a `for` can become part of its initializer.
    pub(super) fn fits_in_header(&self, unit: &Unit, looped: &Loop) -> bool {
        let fits = |&(variable, _): &(VarId, _)| {
            self.module[variable].is_ordinary()
                && self.last_loops.ends_in(variable, looped)
                && looped
                    .init
                    .iter()
                    .all(|own| matches!(own.kind, StmtKind::Declare(id, _) if self.can_merge(variable, id)))
        };
        self.may_change_headers()
            && match unit {
                Unit::Declaration(declarators) => declarators.iter().all(fits),
                Unit::Other(stmt) => looped.init.is_empty() && self.header_part(stmt).is_some(),
            }
    }

    /// The body and the step. A last statement fills an empty step, if it runs whenever a step would.
    pub(super) fn loop_parts(&self, looped: &'m Loop) -> (Statements<'m>, Option<ExprId>) {
        let mut body = self.flatten(&looped.body);
        if looped.step.is_none()
            && self.may_change_headers()
            && let [before @ .., last] = &body[..]
            && let Some(expr) = self.header_part(last)
            && !before.iter().any(|stmt| continues(stmt) || self.declares_part_of(stmt, expr))
        {
            body.pop();
            return (body, Some(expr));
        }
        (body, looped.step)
    }

    fn declares_part_of(&self, stmt: &Stmt, expr: ExprId) -> bool {
        let mut found =
            matches!(stmt.kind, StmtKind::Struct(_) | StmtKind::Conditional(_)) || self.may_be_statements(stmt);
        if let StmtKind::Declare(variable, _) = stmt.kind {
            for_each_node(self.module, expr, |node, _| found |= self.module[node].op == Op::Variable(variable));
        }
        found
    }

    /// `lead` is a statement that [fits in the header](Self::fits_in_header).
    pub(super) fn for_loop(&mut self, lead: Option<&Unit<'m>>, looped: &'m Loop, keeps_braces: bool) {
        let (body, step) = self.loop_parts(looped);
        let is_true = |expr| self.module.constant(expr).and_then(Value::as_bool) == Some(true);
        let condition = looped.condition.filter(|&condition| !is_true(condition));
        let has_own_block = !self.is_one_initializer(&looped.init);
        self.draft.open_scope();
        if has_own_block {
            self.put("{");
            self.block(&looped.init);
        }
        match looped.condition {
            Some(condition) if self.options.pretty && looped.init.is_empty() && step.is_none() => {
                self.head("while", &[], condition);
            }
            _ => {
                self.token("for");
                self.space();
                self.put("(");
                self.loop_initializer(lead, if has_own_block { &[] } else { &looped.init });
                for (index, part) in [condition, step].into_iter().enumerate() {
                    // Babylon.js 8 loses a semicolon of `;;`.
                    if index == 1 && condition.is_none() && !self.module.target.closed {
                        self.space();
                        self.token("true");
                    }
                    self.put(";");
                    if let Some(part) = part {
                        self.space();
                        self.expr(part, Level::COMMA);
                    }
                }
                self.put(")");
            }
        }
        // The outermost braces of a body share the header's scope, so those of an inner block cannot stand for them.
        match keeps_braces || matches!(body[..], [Stmt { kind: StmtKind::Block(_), .. }]) {
            true => self.braces(|writer| writer.list(&body)),
            false => self.body(&body, false),
        }
        if has_own_block {
            self.put("}");
        }
        // Looking for an `else`, glslang 12 resolves the next name while the loop's variables are still in scope.
        self.draft.close_scope(self.is_one_statement(&body) && self.ends_in_open_if(&body));
    }

    fn is_one_initializer(&self, init: &[Stmt]) -> bool {
        init.iter().all(|stmt| match (&init[0].kind, &stmt.kind) {
            (StmtKind::Declare(first, _), StmtKind::Declare(id, _)) => first == id || self.can_merge(*first, *id),
            (first, own) => matches!((first, own), (StmtKind::Expr(_), StmtKind::Expr(_))),
        })
    }

    fn loop_initializer(&mut self, lead: Option<&Unit<'m>>, init: &'m [Stmt]) {
        let (mut declarators, lead) = match lead {
            Some(Unit::Declaration(declarators)) => (declarators.clone(), None),
            Some(Unit::Other(stmt)) => (Declarators::new(), Some(*stmt)),
            None => (Declarators::new(), None),
        };
        declarators.extend(init.iter().filter_map(|stmt| match stmt.kind {
            StmtKind::Declare(variable, value) => Some((variable, value)),
            _ => None,
        }));
        if !declarators.is_empty() {
            return self.declaration(&declarators);
        }
        let exprs = lead.into_iter().chain(init).flat_map(|stmt| stmt.kind.exprs());
        self.comma_separated(exprs, |writer, expr| writer.expr(expr, Level::COMMA));
    }

    pub(super) fn do_loop(&mut self, looped: &'m Loop) {
        self.token("do");
        // Mesa keeps the body's names in scope for the condition.
        self.scoped(|writer| {
            writer.body(&writer.flatten(&looped.body), false);
            writer.space();
            match looped.condition {
                Some(condition) => writer.head("while", &[], condition),
                None => writer.token("while(true)"),
            }
        });
    }
}

/// Whether `stmt` holds a `continue` of the loop around it.
fn continues(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Continue => true,
        StmtKind::Loop(_) => false,
        other => other.blocks().into_iter().flatten().any(continues),
    }
}

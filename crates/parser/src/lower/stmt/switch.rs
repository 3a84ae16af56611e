//! `switch`, and the hoisting of the declarations that its cases share.

use glsl_opt_ir::*;
use rustc_hash::FxHashMap;

use super::located;
use crate::lower::Lowerer;
use crate::syntax::ast;

/// The labels so far, by their values. `default` has none.
type Labels = FxHashMap<Option<ConstId>, Span>;

fn as_label<'t>(entry: &ast::Listed<ast::Statement<'t>>) -> Option<Option<&'t ast::Expr<'t>>> {
    match entry {
        ast::Listed::Code(ast::Node { kind: ast::StatementKind::Label(value), .. }) => Some(*value),
        _ => None,
    }
}

impl Lowerer<'_> {
    pub fn switch(&mut self, selector: &ast::Expr, body: ast::Statements, hoisted: &mut Block) -> StmtKind {
        let selector = self.expr(selector);
        self.require_integer(selector, "the value of a `switch`");
        let was_in_switch = std::mem::replace(&mut self.current_body().in_switch, true);
        let mut cases = self.scoped(|this| this.cases(body, this.module[selector].ty));
        self.current_body().in_switch = was_in_switch;
        if self.cases_share_declarations(&cases) {
            for case in &mut cases {
                case.body =
                    std::mem::take(&mut case.body).into_iter().filter_map(|it| self.hoist(it, hoisted)).collect();
            }
        }
        if let Some(last) = cases.last_mut().filter(|last| last.body.is_empty()) {
            last.body.push(StmtKind::Break.into());
        }
        StmtKind::Switch { selector, cases }
    }

    fn cases(&mut self, statements: ast::Statements, selector: Type) -> Vec<Case> {
        let (mut cases, mut labels) = (Vec::new(), Labels::default());
        for group in statements.chunk_by(|_, next| as_label(next).is_none()) {
            let Some(value) = as_label(&group[0]) else {
                self.error(group[0].span(), "a `switch` must start with a label");
                continue;
            };
            let label = self.label(value, group[0].span(), selector, &mut labels);
            if group.len() == 1 && std::ptr::eq(&group[0], &statements[statements.len() - 1]) && self.is_webgl() {
                self.error(group[0].span(), "a `switch` cannot end on a label");
            }
            cases.push(Case { label, body: self.list(&mut group[1..].iter(), Self::statement) });
        }
        cases
    }

    fn label(&mut self, value: Option<&ast::Expr>, span: Span, selector: Type, labels: &mut Labels) -> Option<ExprId> {
        let label = value.map(|value| self.label_value(value, selector));
        let key = match label.map(|label| self.module[label].op) {
            Some(Op::Constant(id)) => Some(id),
            Some(_) => return label,
            None => None,
        };
        if let Some(first) = labels.insert(key, span) {
            self.report(
                Diagnostic::error(span, "the `switch` already has this label").with_label(first, "first used here"),
            );
        }
        label
    }

    fn label_value(&mut self, source: &ast::Expr, selector: Type) -> ExprId {
        let mut value = self.expr(source);
        if self.require_integer(value, "a label") && self.require_constant(value, "a label") && selector.is_integer() {
            // Comparing both as unsigned is the same as comparing both as signed.
            let is_widened = self.conversions.allow(selector, self.module[value].ty);
            value = if is_widened { self.convert(value, selector) } else { self.coerce(value, selector) };
        }
        self.fold(value)
    }

    fn cases_share_declarations(&self, cases: &[Case]) -> bool {
        let (mut declared, mut is_shared) = (FxHashMap::default(), false);
        for case in cases {
            if !declared.is_empty() {
                let mut note = |expr: ExprId, _| {
                    if let Op::Variable(variable) = self.module[expr].op {
                        declared.entry(variable).and_modify(|is_used| *is_used = true);
                    }
                };
                case.label.into_iter().for_each(|label| visit::for_each_node(&self.module, label, &mut note));
                visit::for_each_expr(&self.module, &case.body, note);
            }
            is_shared |= self.collect_declarations(&case.body, &mut declared);
        }
        is_shared || declared.into_values().any(|is_used| is_used)
    }

    /// Adds the variables that `block` declares. True if it declares something whose uses are not expressions.
    fn collect_declarations(&self, block: &[Stmt], declared: &mut FxHashMap<VarId, bool>) -> bool {
        block.iter().fold(false, |found, stmt| {
            found
                | match &stmt.kind {
                    StmtKind::Declare(variable, _) => {
                        declared.entry(*variable).or_insert(false);
                        self.module[*variable].flags.contains(VarFlags::ANCHORED)
                    }
                    StmtKind::Struct(_) => true,
                    StmtKind::Conditional(arms) => {
                        arms.iter().fold(false, |found, arm| found | self.collect_declarations(&arm.body, declared))
                    }
                    _ => false,
                }
        })
    }

    /// Moves what `stmt` declares to `hoisted`, and returns what is left of it.
    fn hoist(&mut self, stmt: Stmt, hoisted: &mut Block) -> Option<Stmt> {
        let is_constant = |variable: VarId| self.module[variable].flags.contains(VarFlags::CONSTANT_EXPRESSION);
        match stmt.kind {
            StmtKind::Declare(variable, Some(value)) if !is_constant(variable) && self.module[value].op == Op::List => {
            }
            StmtKind::Declare(variable, Some(value)) if !is_constant(variable) => {
                return Some(located(StmtKind::Expr(self.hoist_variable(variable, value, hoisted)), stmt.span));
            }
            StmtKind::Declare(..) | StmtKind::Struct(_) => {
                hoisted.push(stmt);
                return None;
            }
            _ => {}
        }
        // These cannot move, so they stay as they are.
        let mut staying = FxHashMap::default();
        self.collect_declarations(std::slice::from_ref(&stmt), &mut staying);
        staying.into_keys().for_each(|variable| self.module[variable].flags |= VarFlags::EXPOSED);
        Some(stmt)
    }
}

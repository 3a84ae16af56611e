//! Where each local is first and last mentioned, with statements numbered in source order.

use glsl_opt_ir::{ExprId, IdMap, Module, Op, Stmt, StmtKind, Variable};

#[derive(Clone, Copy, Debug, Default)]
pub struct Lifetime {
    /// The first statement that mentions it, besides its declaration.
    pub first: u32,
    pub last: u32,
    /// The last statement after which its value may still be read: the end of any loop that mentions it and that it
    /// is declared outside of.
    pub needed_until: u32,
    /// How many loops run its declaration repeatedly.
    pub loop_depth: u32,
}

/// Statements count from 1, a parent before its children. The end of a loop counts too.
#[derive(Default)]
pub struct Lifetimes {
    pub of: IdMap<Variable, Lifetime>,
    /// By statement, the last number inside it.
    ends: Vec<u32>,
    open_loops: Vec<u32>,
}

impl Lifetimes {
    pub fn new(module: &Module) -> Self {
        Self { of: IdMap::for_arena(&module.variables), ends: Vec::with_capacity(128), ..Self::default() }
    }

    /// Numbers `body`. A local belongs to one function, so earlier results need no clearing.
    pub fn measure(&mut self, module: &Module, body: &[Stmt]) {
        self.ends.clear();
        self.ends.push(0);
        self.number(body);
        self.list(module, body, 1);
    }

    /// The number of the statement that follows the one at `position` in its list.
    pub fn next(&self, position: u32) -> u32 {
        self.ends[position as usize] + 1
    }

    /// The number after the last one in `block`, whose first statement is at `start`.
    pub fn after(&self, block: &[Stmt], start: u32) -> u32 {
        block.iter().fold(start, |position, _| self.next(position))
    }

    fn number(&mut self, block: &[Stmt]) {
        for stmt in block {
            let position = self.ends.len();
            self.ends.push(0);
            stmt.kind.blocks().into_iter().for_each(|inner| self.number(inner));
            if matches!(stmt.kind, StmtKind::Loop(_)) {
                self.ends.push(0);
            }
            self.ends[position] = self.ends.len() as u32 - 1;
        }
    }

    fn list(&mut self, module: &Module, block: &[Stmt], mut position: u32) -> u32 {
        for stmt in block {
            let end = self.next(position) - 1;
            if let StmtKind::Loop(looped) = &stmt.kind {
                let body = self.list(module, &looped.init, position + 1);
                self.open_loops.push(end);
                for expr in stmt.kind.exprs() {
                    self.mention(module, expr, position);
                    self.mention(module, expr, end);
                }
                self.list(module, &looped.body, body);
                self.open_loops.pop();
            } else {
                stmt.kind.exprs().into_iter().for_each(|expr| self.mention(module, expr, position));
                stmt.kind.blocks().into_iter().fold(position + 1, |start, inner| self.list(module, inner, start));
            }
            if let StmtKind::Declare(variable, _) = stmt.kind {
                self.of[variable].loop_depth = self.open_loops.len() as u32;
            }
            position = end + 1;
        }
        position
    }

    fn mention_all(&mut self, module: &Module, trees: &[ExprId], position: u32) {
        trees.iter().for_each(|&expr| self.mention(module, expr, position));
    }

    #[inline(always)]
    fn mention(&mut self, module: &Module, expr: ExprId, position: u32) {
        let variable = match module[expr].op {
            Op::Variable(variable) => variable,
            Op::Constant(_) => return,
            _ => return self.mention_all(module, &module[expr].operands, position),
        };
        let life = &mut self.of[variable];
        life.first = if life.first == 0 { position } else { life.first.min(position) };
        life.last = life.last.max(position);
        let repeats_until = self.open_loops.get(life.loop_depth as usize).copied();
        life.needed_until = life.needed_until.max(repeats_until.unwrap_or(position));
    }
}

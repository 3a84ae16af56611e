//! Lists of items and statements, with the kept conditionals and text among them.

use glsl_opt_ir::*;

use super::guard::Guard;
use crate::lower::{Entry, Lowerer};
use crate::syntax::Marker;
use crate::syntax::ast::{self, Listed, Node};

/// The rest of a list may lie outside the arm that is being read.
const MOST_RESERVED: usize = 64;

type Nodes<'n, N> = std::slice::Iter<'n, Listed<Node<N>>>;
type LowerOne<'a, N, E> = fn(&mut Lowerer<'a>, &Node<N>, &mut Vec<E>);

impl<'a> Lowerer<'a> {
    /// Lowers `nodes` up to their end, or up to the marker that ends the current arm.
    pub fn list<N, E: Entry>(&mut self, nodes: &mut Nodes<N>, lower: LowerOne<'a, N, E>) -> Vec<E> {
        let mut list = Vec::with_capacity(nodes.len().min(MOST_RESERVED));
        while let Some(node) = nodes.as_slice().first() {
            match *node {
                Listed::Code(ref code) => lower(self, code, &mut list),
                Listed::Marker(index, _) => match &self.markers[index] {
                    Marker::Elif(_) | Marker::Else | Marker::Endif => break,
                    Marker::If(condition) => {
                        let arms = self.arms(nodes, lower);
                        list.push(E::conditional(arms, condition.span));
                        continue;
                    }
                    Marker::Text(kept) => list.push(E::text(self.kept_text(kept), kept.text.span)),
                },
            }
            nodes.next();
        }
        list
    }

    /// Where the declarations after the last unseen text of `list` get braces of their own, or else its length.
    /// In those, a new name may be one that the unseen text has declared too.
    pub fn end_of_unseen_text(&self, list: ast::Statements) -> usize {
        if !self.signs.has_unseen_text || self.is_pasted() {
            return list.len();
        }
        let (mut depth, mut follows_unseen_text, mut start) = (0, false, None);
        for (index, node) in list.iter().enumerate() {
            match *node {
                Listed::Marker(marker, _) => match &self.markers[marker] {
                    Marker::Text(kept) if kept.is_unseen => (follows_unseen_text, start) = (true, None),
                    Marker::If(_) => depth += 1,
                    Marker::Endif => depth -= 1,
                    _ => {}
                },
                Listed::Code(_) => {}
            }
            if depth == 0 && std::mem::take(&mut follows_unseen_text) {
                start = Some(index + 1);
            }
        }
        let declares = |node: &Listed<ast::Statement>| {
            matches!(node, Listed::Code(Node { kind: ast::StatementKind::Declaration(_), .. }))
        };
        start.filter(|&start| list[start..].iter().any(declares)).unwrap_or(list.len())
    }

    /// Lowers one group, from its `#if` to its `#endif`.
    fn arms<N, E: Entry>(&mut self, nodes: &mut Nodes<N>, lower: LowerOne<'a, N, E>) -> Vec<Arm<E>> {
        let outer = self.guards.current;
        let precisions_before = self.precisions.snapshot();
        let (mut arms, mut precisions_after, mut untaken) = (Vec::new(), Vec::new(), outer);
        while let Some(&Listed::Marker(index, _)) = nodes.next() {
            let (condition, test) = match &self.markers[index] {
                Marker::If(text) | Marker::Elif(text) => {
                    (Some(self.module.texts.push(text.clone())), self.guards.condition(&text.text))
                }
                Marker::Else => (None, Guard::Always),
                _ => break,
            };
            self.guards.current = match self.guards.and(untaken, test) {
                // Dead text is printed too, and must see its own declarations.
                Guard::Never => {
                    let unknown = self.guards.unknown();
                    self.guards.and(outer, unknown)
                }
                guard => guard,
            };
            untaken = self.guards.without(untaken, test);
            arms.push(Arm { condition, body: self.list(nodes, lower) });
            precisions_after.push(self.precisions.restore(precisions_before.clone()));
        }
        if arms.last().is_some_and(|arm| arm.condition.is_some()) {
            precisions_after.push(precisions_before);
        }
        self.precisions.merge(&precisions_after);
        self.guards.current = outer;
        arms
    }
}

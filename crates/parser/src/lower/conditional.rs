//! Lists of items and statements, with the kept conditionals and text among them.

use glsl_opt_ir::*;

use super::guard::Guard;
use super::{Entry, Lowerer};
use crate::syntax::Marker;
use crate::syntax::ast::{Listed, Node};

/// The rest of a list may lie outside the arm that is being read.
const MOST_RESERVED: usize = 64;

type Nodes<'n, N> = std::slice::Iter<'n, Listed<Node<N>>>;
type LowerOne<'a, N, E> = fn(&mut Lowerer<'a>, &Node<N>, &mut Vec<E>);

impl<'a> Lowerer<'a> {
    /// Lowers `nodes` up to their end, or up to the marker that ends the current arm.
    pub(super) fn list<N, E: Entry>(&mut self, nodes: &mut Nodes<N>, lower: LowerOne<'a, N, E>) -> Vec<E> {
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

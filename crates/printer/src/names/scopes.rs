//! Replays a draft's scopes, and knows at each declaration which names it could take.

use glsl_opt_ir::IdMap;

use crate::draft::{Draft, Entity, EntityId, EntityKind, Event};

#[derive(Clone, Copy, Default)]
struct Progress {
    is_declared: bool,
    depth: u32,
    next_mention: u32,
}

/// The names are numbered by the caller, as slots.
pub struct Scopes<'d> {
    draft: &'d Draft,
    /// The next event.
    position: usize,
    progress: IdMap<Entity, Progress>,
    /// The innermost entity of each name.
    holders: Vec<Option<EntityId>>,
    /// Each slot that was taken, with its holder before that.
    hidden: Vec<(usize, Option<EntityId>)>,
    /// For each open scope, its last event and the length of `hidden` at its start.
    open: Vec<(u32, usize)>,
}

impl<'d> Scopes<'d> {
    pub fn new(draft: &'d Draft) -> Self {
        let mut progress: IdMap<Entity, Progress> = IdMap::for_arena(&draft.entities);
        draft.entities.iter().for_each(|(id, entity)| progress[id].next_mention = entity.first_mention);
        Scopes { draft, position: 0, progress, holders: Vec::new(), hidden: Vec::new(), open: Vec::new() }
    }

    /// Moves to the next variable, function or struct that needs a name.
    pub fn next_declaration(&mut self) -> Option<EntityId> {
        loop {
            let event = *self.draft.events.get(self.position)?;
            self.position += 1;
            match event {
                Event::Open { end } => self.open.push((end, self.hidden.len())),
                Event::Close => {
                    let start = self.open.pop().map_or(0, |scope| scope.1);
                    self.hidden.drain(start..).rev().for_each(|(slot, holder)| self.holders[slot] = holder);
                }
                Event::Mention { entity, next, .. } => {
                    let progress = &mut self.progress[entity];
                    progress.next_mention = next;
                    let is_scoped =
                        || !matches!(self.draft.entities[entity].kind, EntityKind::Kept { .. } | EntityKind::Member(_));
                    if !std::mem::replace(&mut progress.is_declared, true) && is_scoped() {
                        progress.depth = self.open.len() as u32;
                        return Some(entity);
                    }
                }
            }
        }
    }

    pub fn holder(&self, slot: usize) -> Option<EntityId> {
        self.holders.get(slot).copied().flatten()
    }

    /// Whether the current declaration may take the name of `holder`.
    pub fn may_hide(&self, holder: EntityId) -> bool {
        let progress = self.progress[holder];
        let is_unused_here = self.open.last().is_some_and(|&(end, _)| progress.next_mention > end);
        // Parsers tell types from other names before they know what is being declared.
        let always_visible = || {
            matches!(self.draft.entities[holder].kind, EntityKind::Struct | EntityKind::Kept { may_be_hidden: false })
        };
        is_unused_here && progress.depth < self.open.len() as u32 && !always_visible()
    }

    /// Every entity that has taken a slot in an open scope, hidden or not.
    pub fn in_scope(&self) -> impl Iterator<Item = EntityId> {
        self.holders.iter().copied().chain(self.hidden.iter().map(|hidden| hidden.1)).flatten()
    }

    pub fn is_free(&self, slot: usize) -> bool {
        self.holder(slot).is_none_or(|holder| self.may_hide(holder))
    }

    pub fn take(&mut self, slot: usize, entity: EntityId) {
        if slot >= self.holders.len() {
            self.holders.resize(slot + 1, None);
        }
        self.hidden.push((slot, self.holders[slot].replace(entity)));
    }
}

//! The printed text before it has names: a gap for each, and the scopes around them.

use std::ops::Range;

use glsl_opt_ir::{Arena, FuncId, Id, IdMap, Storage, StructId, Swizzle, Symbol};

use crate::names::Names;

/// Stands in each gap, so that spacing treats it as a word.
pub const GAP: char = '_';

pub type EntityId = Id<Entity>;

/// Something that has a name. Its first mention declares it.
#[derive(Clone, Debug)]
pub struct Entity {
    pub kind: EntityKind,
    pub source_name: Symbol,
    pub mentions: u32,
    /// The event that mentions it first.
    pub first_mention: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityKind {
    Variable,
    Function,
    Struct,
    Member(StructId),
    /// Everything that keeps this name. A local may take it only if every use is in sight.
    Kept {
        may_be_hidden: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A gap at the byte `offset`. `next` is the event that mentions the entity next.
    Mention {
        entity: EntityId,
        offset: u32,
        next: u32,
    },
    /// A scope, whose names hide others up to the event `end`.
    Open {
        end: u32,
    },
    Close,
}

/// The operands of a longer operation get no row, since all inside it would be weighed from its start.
pub const LONGEST_OPERATION: usize = 256;

/// Two or more neighbouring pieces of the text that may stand in another order.
pub type Row = Vec<Piece>;

#[derive(Clone, Debug)]
pub struct Piece {
    pub range: Range<usize>,
    pub ties: Ties,
}

/// A piece stays behind those that give what it needs.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    pub gives: Option<Tie>,
    pub needs: Vec<Tie>,
    /// It also stays behind the pieces where these names mean something else.
    pub declares: Vec<EntityId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The next number, offset or binding of this kind.
    Number(Storage),
    Function(FuncId),
    /// The effects of the statement that had this place in its row.
    Statement(usize),
}

/// The comma between two members, where their `head` of qualifiers and type could be written again.
#[derive(Clone, Debug)]
pub struct Joint {
    pub comma: usize,
    pub head: Range<usize>,
}

impl Piece {
    pub fn follows(&self, other: &Piece) -> bool {
        self.range != other.range && other.ties.gives.is_some_and(|tie| self.ties.needs.contains(&tie))
    }
}

#[derive(Default)]
pub struct Draft {
    pub text: String,
    pub events: Vec<Event>,
    pub entities: Arena<Entity>,
    /// The names of members that stay. A struct of such a name would make their declarations ambiguous.
    pub kept_members: Vec<Symbol>,
    /// The instances of interface blocks whose names may change.
    pub instances: Vec<EntityId>,
    pub rows: Vec<Row>,
    pub joints: Vec<Joint>,
    /// The swizzles that may have any letters, each with the offset of its first.
    pub swizzles: Vec<(Swizzle, usize)>,
    /// Where the scopes that linger end.
    lingering_ends: Vec<usize>,
    last_mention: IdMap<Entity, u32>,
    open_scopes: Vec<usize>,
    /// Closed scopes that still reach the next mention.
    lingering: Vec<usize>,
}

impl Draft {
    /// With room for a small shader.
    pub fn new() -> Draft {
        let mut draft =
            Draft { text: String::with_capacity(2048), events: Vec::with_capacity(256), ..Draft::default() };
        draft.entities.reserve(64);
        draft
    }

    pub fn add_entity(&mut self, kind: EntityKind, source_name: Symbol) -> EntityId {
        self.entities.push(Entity { kind, source_name, mentions: 0, first_mention: u32::MAX })
    }

    pub fn mention(&mut self, entity: EntityId) {
        let here = self.events.len() as u32;
        let previous = std::mem::replace(&mut self.last_mention[entity], here);
        if self.entities[entity].mentions == 0 {
            self.entities[entity].first_mention = here;
        } else if let Event::Mention { next, .. } = &mut self.events[previous as usize] {
            *next = here;
        }
        self.entities[entity].mentions += 1;
        while let Some(scope) = self.lingering.pop() {
            self.events[scope] = Event::Open { end: here };
        }
        self.events.push(Event::Mention { entity, offset: self.text.len() as u32, next: u32::MAX });
        self.text.push(GAP);
    }

    /// Where the gaps of `entity` are in the text.
    pub fn offsets(&self, entity: EntityId) -> impl Iterator<Item = usize> {
        let mut event = self.entities[entity].first_mention;
        std::iter::from_fn(move || {
            let &Event::Mention { offset, next, .. } = self.events.get(event as usize)? else { return None };
            event = next;
            Some(offset as usize)
        })
    }

    pub fn open_scope(&mut self) {
        self.open_scopes.push(self.events.len());
        self.events.push(Event::Open { end: 0 });
    }

    /// A scope that `lingers` also covers the first name after it.
    pub fn close_scope(&mut self, lingers: bool) {
        let Some(scope) = self.open_scopes.pop() else { return };
        self.events[scope] = Event::Open { end: self.events.len() as u32 };
        self.events.push(Event::Close);
        if lingers {
            self.lingering.push(scope);
            self.lingering_ends.push(self.text.len());
        }
    }

    /// Whether the names were chosen for just the text that meets at `offset`, so that neither side may move.
    pub fn lingers_at(&self, offset: usize) -> bool {
        self.lingering_ends.binary_search(&offset).is_ok()
    }

    pub fn fill(&self, names: &Names) -> String {
        let mut text = String::with_capacity(self.text.len() + 2 * self.events.len());
        let mut copied = 0;
        for event in &self.events {
            if let Event::Mention { entity, offset, .. } = *event {
                text.push_str(&self.text[copied..offset as usize]);
                text.push_str(names.of(entity));
                copied = offset as usize + 1;
            }
        }
        text.push_str(&self.text[copied..]);
        text
    }
}

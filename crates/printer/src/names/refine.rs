//! Changes one letter after another, and keeps each change that makes the deflated text smaller.

use std::collections::BinaryHeap;

use glsl_opt_ir::{IdMap, sort};

use super::Names;
use super::alphabet::{LETTERS, slot_of};
use super::echo::{Echo, Proposal};
use super::scopes::Scopes;
use crate::draft::{Draft, Entity, EntityId, EntityKind};
use crate::judge::Judge;
use crate::sheet::Sheet;

struct Refiner<'d> {
    draft: &'d Draft,
    /// Of the entities whose name is one letter: that letter's slot.
    slots: IdMap<Entity, Option<usize>>,
    places: &'d IdMap<Entity, Vec<usize>>,
    /// The entities that cannot have the same name.
    rivals: IdMap<Entity, Vec<EntityId>>,
}

/// The time of the search, in readings of the whole text, and in ratings of all proposals.
const READINGS: usize = 512;
const MOST_ROUNDS: usize = 24;

/// The proposals are rated afresh after so many of them.
const PROPOSALS_PER_ROUND: usize = 64;

/// An exchange moves other entities too, which the rating does not see.
const EXCHANGE_PENALTY: i64 = 1000;

/// `allowed` has a bit for each letter that a variable or function may have.
pub fn refine(draft: &Draft, names: &Names, allowed: u64, sheet: &mut Sheet) {
    let mut refiner = Refiner::new(draft, names, &sheet.places);
    let mut judge = Judge::new(std::mem::take(&mut sheet.text), READINGS);
    let mut tried: IdMap<Entity, u64> = IdMap::default();
    for _ in 0..MOST_ROUNDS {
        let mut proposals = refiner.best_proposals(allowed, &tried, PROPOSALS_PER_ROUND);
        sort::by_key(&mut proposals, |it| draft.entities[it.entity].first_mention);
        for &Proposal { entity, slot, .. } in &proposals {
            tried[entity] |= 1 << slot;
            refiner.try_letter(&mut judge, entity, slot);
        }
        if proposals.len() < PROPOSALS_PER_ROUND || judge.is_spent() {
            break;
        }
    }
    sheet.text = judge.into_text();
}

impl<'d> Refiner<'d> {
    fn new(draft: &'d Draft, names: &Names, places: &'d IdMap<Entity, Vec<usize>>) -> Self {
        let mut refiner = Refiner { draft, slots: IdMap::default(), places, rivals: IdMap::default() };
        draft.entities.ids().for_each(|id| refiner.slots[id] = slot_of(names.of(id)));
        refiner.find_rivals();
        refiner
    }

    fn find_rivals(&mut self) {
        let mut scopes = Scopes::new(self.draft);
        for (id, entity) in self.draft.entities.iter() {
            if let (EntityKind::Kept { .. }, Some(slot)) = (entity.kind, self.slots[id]) {
                scopes.take(slot, id);
            }
        }
        while let Some(id) = scopes.next_declaration() {
            let Some(slot) = self.slots[id] else { continue };
            for rival in scopes.in_scope().filter(|&other| !scopes.may_hide(other)) {
                self.rivals[id].push(rival);
                self.rivals[rival].push(id);
            }
            scopes.take(slot, id);
        }
    }

    fn lettered(&self) -> impl Iterator<Item = (EntityId, usize)> {
        self.draft.entities.ids().filter_map(|id| Some((id, self.slots[id]?)))
    }

    fn best_proposals(&self, allowed: u64, tried: &IdMap<Entity, u64>, count: usize) -> Vec<Proposal> {
        let mut proposals = Echo::new(self.draft).proposals(&self.lettered().collect::<Vec<_>>(), allowed);
        proposals.retain(|it| self.is_movable(it.entity) && tried[it.entity] & 1 << it.slot == 0);
        for group in proposals.chunk_by_mut(|a, b| a.entity == b.entity) {
            let taken = self.rivals[group[0].entity].iter().filter_map(|&rival| self.slots[rival]);
            let taken = taken.fold(0u64, |all, slot| all | 1 << slot);
            group.iter_mut().filter(|it| taken & 1 << it.slot != 0).for_each(|it| it.promise -= EXCHANGE_PENALTY);
        }
        let rank = |it: &Proposal| (-it.promise, it.entity, it.slot);
        // Most are far from the best, and need no sorting.
        let mut promises: BinaryHeap<i64> = proposals.iter().map(|it| it.promise).collect();
        let least = std::iter::from_fn(|| promises.pop()).take(count).last().unwrap_or_default();
        proposals.retain(|it| it.promise >= least);
        sort::by_key(&mut proposals, rank);
        proposals.truncate(count);
        proposals
    }

    /// The names of structs and members have rules of their own.
    fn is_movable(&self, id: EntityId) -> bool {
        self.slots[id].is_some() && matches!(self.draft.entities[id].kind, EntityKind::Variable | EntityKind::Function)
    }

    /// The entities that must exchange two letters for `first` to get `slot`, if they all can.
    fn chain(&self, first: EntityId, slot: usize) -> Option<Vec<EntityId>> {
        let pair = [self.slots[first], Some(slot)];
        let (mut chain, mut visited) = (vec![first], 0);
        let mut is_in_chain: IdMap<Entity, bool> = IdMap::for_arena(&self.draft.entities);
        is_in_chain[first] = true;
        while let Some(&id) = chain.get(visited) {
            if !self.is_movable(id) {
                return None;
            }
            let rivals = self.rivals[id].iter().filter(|&&rival| pair.contains(&self.slots[rival]));
            chain.extend(rivals.filter(|&&rival| !std::mem::replace(&mut is_in_chain[rival], true)));
            visited += 1;
        }
        Some(chain)
    }

    fn try_letter(&mut self, judge: &mut Judge, entity: EntityId, slot: usize) -> Option<()> {
        let own = self.slots[entity].filter(|&own| own != slot && !judge.is_spent())?;
        let chain = self.chain(entity, slot)?;
        let places = || chain.iter().flat_map(|&id| &self.places[id]).copied();
        // Any later code may repeat a name's surroundings.
        judge.look_at(places().min()?..judge.text.len());
        let difference = LETTERS.as_bytes()[own] ^ LETTERS.as_bytes()[slot];
        if judge.keeps(|text| places().for_each(|place| text[place] ^= difference)) {
            chain.iter().for_each(|&id| self.slots[id] = Some(if self.slots[id] == Some(own) { slot } else { own }));
        }
        Some(())
    }
}

//! Changes one letter after another, and keeps each change that makes the deflated text smaller.

use glsl_opt_ir::{IdMap, sort};

use super::Names;
use super::alphabet::{LETTERS, slot_of};
use super::echo::{Echo, Proposal};
use super::estimate::{Compressor, Estimator};
use super::scopes::Scopes;
use crate::draft::{Draft, Entity, EntityId, EntityKind, Event};

struct Refiner<'d> {
    draft: &'d Draft,
    text: Vec<u8>,
    /// Of the entities whose name is one letter: that letter's slot, and its places in `text`.
    slots: IdMap<Entity, Option<usize>>,
    places: IdMap<Entity, Vec<usize>>,
    /// The entities that cannot have the same name.
    rivals: IdMap<Entity, Vec<EntityId>>,
}

/// The proposals are rated afresh after so many of them.
const PROPOSALS_PER_ROUND: usize = 64;

/// An exchange moves other entities too, which the rating does not see.
const EXCHANGE_PENALTY: i64 = 1000;

/// `allowed` has a bit for each letter that a variable or function may have.
pub fn refine(draft: &Draft, mut trials: u32, allowed: u64, names: &mut Names) {
    let (mut refiner, mut estimator) = (Refiner::new(draft, names), Estimator::new(Compressor::SMALL_DEFLATE));
    let mut smallest = estimator.size_with(&refiner.text);
    let mut tried: IdMap<Entity, u64> = IdMap::default();
    for _ in 0..trials.div_ceil(PROPOSALS_PER_ROUND as u32 / 2) {
        let proposals = refiner.best_proposals(allowed, &tried, PROPOSALS_PER_ROUND.min(trials as usize));
        for &Proposal { entity, slot, .. } in &proposals {
            tried[entity] |= 1 << slot;
            let Some(own) = refiner.slots[entity].filter(|&own| own != slot) else { continue };
            let Some(chain) = refiner.chain(entity, slot) else { continue };
            trials -= 1;
            refiner.exchange(&chain, own, slot);
            match estimator.size_with(&refiner.text) {
                size if size < smallest => smallest = size,
                _ => refiner.exchange(&chain, own, slot),
            }
        }
        if proposals.len() < PROPOSALS_PER_ROUND {
            break;
        }
    }
    refiner.lettered().for_each(|(id, slot)| names.0[id] = LETTERS[slot..=slot].into());
}

impl<'d> Refiner<'d> {
    fn new(draft: &'d Draft, names: &Names) -> Self {
        let (slots, places, rivals) = Default::default();
        let mut refiner = Refiner { draft, text: draft.fill(names).into_bytes(), slots, places, rivals };
        draft.entities.ids().for_each(|id| refiner.slots[id] = slot_of(names.of(id)));
        let mut growth = 0;
        for event in &draft.events {
            if let Event::Mention { entity, offset, .. } = *event {
                refiner.places[entity].push(offset as usize + growth);
                growth = growth + names.of(entity).len() - 1;
            }
        }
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
        if proposals.len() > count {
            proposals.select_nth_unstable_by_key(count, rank);
            proposals.truncate(count);
        }
        sort::by_key(&mut proposals, rank);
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

    fn exchange(&mut self, chain: &[EntityId], first: usize, second: usize) {
        for &id in chain {
            let slot = if self.slots[id] == Some(first) { second } else { first };
            self.slots[id] = Some(slot);
            self.places[id].iter().for_each(|&place| self.text[place] = LETTERS.as_bytes()[slot]);
        }
    }
}

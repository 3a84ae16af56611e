//! Tries ways of writing a set, and keeps the one that compresses best.

use std::cmp::Reverse;
use std::sync::Arc;

use super::choices::{Choices, Naming};
use super::measure::{Bundle, Size};
use crate::job::Job;
use crate::{Level, Output, Stats};

/// A shader leaves the set's way of writing only if that saves one part in so many, since later ones lose a model.
const DISSENT: u128 = 24;

/// `outputs` are what the jobs gave alone.
pub(super) fn rewrite(jobs: &[Job], outputs: Vec<&mut Output>, context: &[u8]) {
    let own: Vec<Text> = outputs.iter().map(|output| Text::of(output)).collect();
    let best = Search { jobs, own: &own, bundle: Bundle::new(context) }.run();
    outputs.into_iter().zip(best.texts).for_each(|(output, text)| text.put_into(output));
}

/// One way to write one shader.
#[derive(Clone)]
struct Text {
    code: String,
    stats: Stats,
}

impl Text {
    fn of(output: &Output) -> Self {
        Self { code: output.code.clone(), stats: output.stats }
    }

    fn put_into(self, output: &mut Output) {
        output.code = self.code;
        output.stats = match (self.stats.input_cost, output.stats.input_cost) {
            (None, cost @ Some(_)) => Stats { input_cost: cost, output_cost: cost, used_o0_text: true, ..self.stats },
            _ => self.stats,
        };
    }
}

/// One way to write the set.
struct Candidate {
    texts: Vec<Text>,
    size: Size,
}

struct Search<'a> {
    jobs: &'a [Job<'a>],
    own: &'a [Text],
    bundle: Bundle,
}

impl Search<'_> {
    fn run(mut self) -> Candidate {
        let is_thorough = self.jobs.iter().any(|job| job.options.level == Level::Oz);
        let mut candidates = vec![self.measured(self.own.to_vec())];
        let plain = [is_thorough.then_some(Naming::Alone), Some(Naming::Source), Some(Naming::Stripped)];
        candidates.extend(plain.into_iter().flatten().map(|naming| self.attempt(Choices::named(naming))));
        let limits: Vec<Size> = candidates.iter().map(|candidate| candidate.size).collect();
        candidates.insert(0, self.descend(is_thorough));
        candidates.push(self.mixed(&candidates));
        // First of all, it should lose to no plain way under either compressor.
        let rank = |it: &Candidate| (limits.iter().any(|&limit| it.size.exceeds(limit)), it.size.weight());
        candidates.into_iter().min_by_key(rank).expect("the shaders' own texts are a candidate")
    }

    fn descend(&mut self, is_thorough: bool) -> Candidate {
        let mut choices = Choices::default();
        let mut best = self.attempt(choices);
        for change in Choices::changes(is_thorough) {
            let mut changed = choices;
            change(&mut changed);
            let candidate = self.attempt(changed);
            if candidate.size.weight() < best.size.weight() {
                (choices, best) = (changed, candidate);
            }
        }
        best
    }

    fn attempt(&mut self, choices: Choices) -> Candidate {
        let mut order: Vec<usize> = (0..self.jobs.len()).collect();
        if choices.naming == Naming::LargestFirst {
            order.sort_by_key(|&index| Reverse(self.own[index].code.len()));
        }
        let (mut texts, precedents) = (self.own.to_vec(), Arc::default());
        for index in order {
            let options = choices.applied_to(self.jobs[index].options, &precedents);
            if let Ok(output) = (Job { options: &options, ..self.jobs[index] }).unverified() {
                texts[index] = Text { code: output.code, stats: output.stats };
            }
        }
        self.measured(texts)
    }

    fn measured(&mut self, texts: Vec<Text>) -> Candidate {
        Candidate { size: self.bundle.size_with(texts.iter().map(|text| &*text.code)), texts }
    }

    /// For each shader in turn, the text that adds least to those before it. This fills the bundle.
    fn mixed(&mut self, candidates: &[Candidate]) -> Candidate {
        let mut texts = Vec::new();
        for index in 0..self.jobs.len() {
            let before = self.bundle.size_with([]).weight();
            let mut cost = |&(rank, text): &(usize, &Text)| {
                let added = self.bundle.size_with([&*text.code]).weight().saturating_sub(before);
                added + if rank == 0 { 0 } else { added / DISSENT }
            };
            let rivals = candidates.iter().map(|candidate| &candidate.texts[index]).enumerate();
            if let Some((_, best)) = rivals.min_by_key(&mut cost) {
                self.bundle.push(&best.code);
                texts.push(best.clone());
            }
        }
        Candidate { texts, size: self.bundle.size_with([]) }
    }
}

//! Settings of the macros that take every kept arm.
//!
//! Each setting aims at as many of the arms that are left as go together. If the original makes no sense under it,
//! the next aims at half as many, until the arm that is to blame stands alone and is given up.

mod condition;
mod script;
mod values;

use glsl_opt_ir::Module;
use rustc_hash::FxHashSet;

use crate::hash::mix;
use condition::{Macro, MacroId, Token, evaluate};
use script::{ArmId, Script};
pub(crate) use script::{directive, leading_word};
use values::Value;

/// A value for each macro, or `None` where it is not defined.
pub type Setting = Vec<(String, Option<String>)>;

/// The lines and conditions that the whole search may look at.
const FUEL: usize = 40_000_000;
/// The conditions that the search for one arm may evaluate.
const FUEL_PER_ARM: usize = 2_000;
/// How many `#error`s and clashing `#define`s one setting is steered around.
const MOST_REPAIRS: usize = 16;

/// For each macro, the index of its value. `None` where any will do.
type Wishes = Vec<Option<usize>>;

#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    Open,
    Taken,
    GivenUp,
}

pub struct Settings {
    script: Script,
    values: Vec<Vec<Value>>,
    coverage: Vec<Coverage>,
    /// The first that made sense. It fills in what later ones leave open.
    base: Option<Vec<usize>>,
    tried: FxHashSet<Vec<usize>>,
    /// The last that was given out, the arms that it aimed at, and those that it takes.
    last: (Vec<usize>, Vec<ArmId>, Vec<ArmId>),
    most_targets: usize,
    /// Once every arm is taken, mixtures follow until so many settings were tried.
    wanted: usize,
    mixtures: usize,
    fuel: usize,
}

impl Settings {
    pub fn new(modules: &[&Module], wanted: usize) -> Settings {
        let script = Script::of(modules);
        let (values, coverage) = (values::values(&script), vec![Coverage::Open; script.arms.len()]);
        let (base, tried, last) = Default::default();
        Settings {
            script,
            values,
            coverage,
            base,
            tried,
            last,
            most_targets: usize::MAX,
            wanted,
            mixtures: 0,
            fuel: FUEL,
        }
    }

    /// About how many there will be.
    pub fn expected(&self) -> usize {
        self.combinations().min(self.wanted)
    }

    /// Says whether the original made sense under the last setting.
    pub fn review(&mut self, made_sense: bool) {
        let (chosen, targets, taken) = std::mem::take(&mut self.last);
        if made_sense {
            if self.base.is_none() {
                self.base = Some(chosen);
                self.coverage.fill(Coverage::Open);
            }
            taken.into_iter().for_each(|arm| self.coverage[arm] = Coverage::Taken);
            self.most_targets = self.most_targets.saturating_mul(2);
        } else if let [only] = targets[..] {
            self.coverage[only] = Coverage::GivenUp;
        } else if !targets.is_empty() {
            self.most_targets = targets.len() / 2;
        }
    }

    fn combinations(&self) -> usize {
        self.values.iter().fold(1, |all, values| all.saturating_mul(values.len()))
    }

    /// Aims at the arms that are left. `false` if none can be reached.
    fn aim(&mut self) -> bool {
        let mut wishes: Wishes = vec![None; self.values.len()];
        let (mut targets, mut is_taken) = (Vec::new(), vec![false; self.coverage.len()]);
        for arm in 0..self.coverage.len() {
            if targets.len() >= self.most_targets || self.fuel == 0 {
                break;
            }
            if self.coverage[arm] != Coverage::Open {
                continue;
            }
            let mut trial = wishes.clone();
            self.fuel = self.fuel.saturating_sub(trial.len());
            let is_solved = self.solve(arm, &mut trial);
            if is_solved && is_taken[arm] && self.last.0 == self.chosen(&trial) {
                wishes = trial;
                continue;
            }
            match is_solved.then(|| self.repair(&mut trial)).flatten() {
                Some(taken)
                    if taken.binary_search(&arm).is_ok()
                        && targets.iter().all(|it| taken.binary_search(it).is_ok()) =>
                {
                    is_taken.fill(false);
                    taken.iter().for_each(|&arm| is_taken[arm] = true);
                    targets.push(arm);
                    (self.last, wishes) = ((self.chosen(&trial), targets.clone(), taken), trial);
                }
                _ if targets.is_empty() => self.coverage[arm] = Coverage::GivenUp,
                _ => {}
            }
        }
        !targets.is_empty()
    }

    fn chosen(&self, wishes: &Wishes) -> Vec<usize> {
        let fallback = |name: usize| self.base.as_ref().map_or(0, |base| base[name]);
        wishes.iter().enumerate().map(|(name, wish)| wish.unwrap_or_else(|| fallback(name))).collect()
    }

    /// Adds wishes that lead to `arm`, if the source's own `#define`s do not interfere.
    fn solve(&mut self, arm: ArmId, wishes: &mut Wishes) -> bool {
        let (script, mut path) = (&self.script, Vec::new());
        for id in std::iter::successors(Some(arm), |&id| script.arms[id].parent) {
            let up_to_it = script.groups[script.arms[id].group].iter().rev().filter(|&&other| other <= id);
            path.extend(up_to_it.filter_map(|&other| Some((script.arms[other].condition.as_deref()?, other == id))));
        }
        let mut search = Search { values: &self.values, wishes, fuel: FUEL_PER_ARM };
        let is_solved = search.satisfy(&path);
        self.fuel = self.fuel.saturating_sub(path.len() + FUEL_PER_ARM - search.fuel);
        is_solved
    }

    /// Adds wishes until the preprocessor has no fault to find, and gives the arms that it then takes.
    fn repair(&mut self, wishes: &mut Wishes) -> Option<Vec<ArmId>> {
        for _ in 0..MOST_REPAIRS {
            self.fuel = self.fuel.saturating_sub(self.script.len());
            let chosen = self.chosen(wishes).into_iter().zip(&self.values);
            let faulty = match self.script.run(&chosen.map(|(index, all)| all[index].as_macro()).collect::<Vec<_>>()) {
                Ok(taken) => return Some(taken),
                Err(arm) => arm?,
            };
            let others = self.script.groups[self.script.arms[faulty].group].clone();
            others.into_iter().find(|&other| other != faulty && self.solve(other, wishes))?;
        }
        None
    }

    /// The next of all combinations if they are few, and else a seeded one.
    fn mixture(&mut self) -> Wishes {
        let (number, is_complete) = (self.mixtures, self.combinations() <= self.wanted);
        self.mixtures += 1;
        let mut rest = number;
        let choose = |(name, values): (usize, &Vec<Value>)| {
            let choice = if is_complete { rest } else { mixed_choice(number, name) };
            rest /= values.len();
            Some(choice % values.len())
        };
        self.values.iter().enumerate().map(choose).collect()
    }

    fn propose(&mut self, mut wishes: Wishes) -> bool {
        let taken = self.repair(&mut wishes);
        taken.map(|taken| self.last = (self.chosen(&wishes), Vec::new(), taken)).is_some()
    }
}

/// A caller that [reviews](Settings::review) each before it asks for the next gets those that take every arm.
impl Iterator for Settings {
    type Item = Setting;

    fn next(&mut self) -> Option<Setting> {
        if self.tried.is_empty() && !self.propose(vec![None; self.values.len()]) {
            self.last.0 = vec![0; self.values.len()];
        }
        while !self.tried.is_empty() {
            if self.aim() {
                if !self.tried.contains(&self.last.0) {
                    break;
                }
                self.review(false);
            } else if self.tried.len() >= self.wanted || self.mixtures >= self.combinations().min(4 * self.wanted) {
                return None;
            } else {
                let wishes = self.mixture();
                if self.propose(wishes) && !self.tried.contains(&self.last.0) {
                    break;
                }
            }
        }
        self.tried.insert(self.last.0.clone());
        let all = self.script.names.iter().zip(&self.values).zip(&self.last.0);
        let spelled = all.filter(|((_, values), _)| values.len() > 1).map(|((name, values), &index)| {
            let value = match values[index] {
                Value::Undefined => None,
                Value::Number(number) => Some(number.to_string()),
                Value::Choice(other, _) => Some(self.script.names[other].clone()),
                Value::Name => Some(format!("{name}_of_host")),
            };
            (name.clone(), value)
        });
        Some(spelled.collect())
    }
}

/// Nested groups need most macros defined, and groups that exclude each other need few.
fn mixed_choice(setting: usize, name: MacroId) -> usize {
    let hash = mix(setting as u64, name as u64);
    match (setting, setting % 3, hash % 4) {
        (0, ..) | (_, 1, 1..) => 1,
        (_, 0, 1..) => 0,
        _ => (hash >> 40) as usize,
    }
}

struct Search<'a> {
    values: &'a [Vec<Value>],
    wishes: &'a mut Wishes,
    fuel: usize,
}

impl Search<'_> {
    /// Gives each condition its truth value, or leaves the wishes as they were.
    fn satisfy(&mut self, mut path: &[(&[Token], bool)]) -> bool {
        while let [(condition, wanted), ref rest @ ..] = *path {
            let Some(fuel) = self.fuel.checked_sub(1) else { return false };
            self.fuel = fuel;
            let open = condition.iter().find_map(|token| match *token {
                Token::Value(name) | Token::Defined(name) if self.wishes[name].is_none() => Some(name),
                _ => None,
            });
            if let Some(name) = open {
                let is_solved = (0..self.values[name].len()).any(|index| {
                    self.wishes[name] = Some(index);
                    self.satisfy(path)
                });
                self.wishes[name] = self.wishes[name].filter(|_| is_solved);
                return is_solved;
            }
            let wished =
                |name: MacroId| self.wishes[name].map_or(Macro::Undefined, |it| self.values[name][it].as_macro());
            if evaluate(condition, &wished) != wanted {
                return false;
            }
            path = rest;
        }
        true
    }
}

//! The conditions of kept `#if`s as binary decision diagrams, to tell which declarations a use can see.

use glsl_opt_ir::{Arena, Id};
use rustc_hash::FxHashMap;

/// A boolean function of the tests that conditions make. Equal functions have equal handles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Guard {
    #[default]
    Always,
    Never,
    Depends(Id<Decision>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decision {
    test: u32,
    then: Guard,
    otherwise: Guard,
}

/// Diagrams can grow exponentially. Past this many steps, new results are tests of which nothing is known.
const STEP_LIMIT: usize = 200_000;

#[derive(Default)]
pub struct Guards {
    /// When the text being lowered is compiled.
    pub current: Guard,
    decisions: Arena<Decision>,
    decision_ids: FxHashMap<Decision, Id<Decision>>,
    choices: FxHashMap<[Guard; 3], Guard>,
    /// By their text, and by when a macro in it last changed.
    tests: FxHashMap<(String, u32), Guard>,
    test_count: u32,
    changed_at: FxHashMap<String, u32>,
    clock: u32,
}

impl Guards {
    pub fn is_conditional(&self) -> bool {
        self.current != Guard::Always
    }

    pub fn and(&mut self, a: Guard, b: Guard) -> Guard {
        self.choose(a, b, Guard::Never)
    }

    /// `a && !b`.
    pub fn without(&mut self, a: Guard, b: Guard) -> Guard {
        self.choose(b, Guard::Never, a)
    }

    /// Whether what is declared under `guard` may exist at the current place.
    pub fn may_hold(&mut self, guard: Guard) -> bool {
        self.and(self.current, guard) != Guard::Never
    }

    /// Whether what is declared under `guard` is sure to exist at the current place.
    pub fn must_hold(&mut self, guard: Guard) -> bool {
        self.without(self.current, guard) == Guard::Never
    }

    /// A test of which nothing is known.
    pub fn unknown(&mut self) -> Guard {
        self.test_count += 1;
        self.decision(Decision { test: self.test_count, then: Guard::Always, otherwise: Guard::Never })
    }

    /// Notes that a macro is defined or undefined here, so that later tests of it are new ones.
    pub fn macro_changes(&mut self, name: &str) {
        self.clock += 1;
        self.changed_at.insert(name.into(), self.clock);
    }

    /// The meaning of the text after `#if`.
    pub fn condition(&mut self, text: &str) -> Guard {
        let text = text.trim();
        // These bind more loosely than `||`, or hide what they apply to.
        if text.contains(['?', ',']) {
            return self.test(text);
        }
        let alternatives = split_outside_parentheses(text, "||");
        if alternatives.len() > 1 {
            return alternatives.into_iter().fold(Guard::Never, |any, part| {
                let part = self.condition(part);
                self.choose(any, Guard::Always, part)
            });
        }
        split_outside_parentheses(text, "&&").into_iter().fold(Guard::Always, |all, part| {
            let part = self.operand(part.trim());
            self.and(all, part)
        })
    }

    fn operand(&mut self, text: &str) -> Guard {
        let bare = text.trim_start_matches('!');
        let guard = if let Some(inner) = parenthesized(bare) {
            self.condition(inner)
        } else if let Some(name) = defined_name(bare) {
            let changed_at = self.changed_at.get(name).copied().unwrap_or(0);
            self.test_at(format!("defined({name})"), changed_at)
        } else if is_word(bare) {
            self.test(bare)
        } else {
            return self.test(text);
        };
        if (text.len() - bare.len()) % 2 == 1 { self.without(Guard::Always, guard) } else { guard }
    }

    /// A macro that the file defines may expand to any other, so a test of its value lasts until the next change.
    fn test(&mut self, text: &str) -> Guard {
        let may_change = text.split(|c| !is_word_character(c)).any(|word| self.changed_at.contains_key(word));
        self.test_at(text.into(), if may_change { self.clock } else { 0 })
    }

    fn test_at(&mut self, text: String, time: u32) -> Guard {
        let key = (text, time);
        self.tests.get(&key).copied().unwrap_or_else(|| {
            let guard = self.unknown();
            self.tests.insert(key, guard);
            guard
        })
    }

    /// `condition ? then : otherwise`.
    fn choose(&mut self, condition: Guard, then: Guard, otherwise: Guard) -> Guard {
        let key = [condition, then, otherwise];
        match key {
            [Guard::Always, result, _] | [Guard::Never, _, result] | [result, Guard::Always, Guard::Never] => result,
            _ if then == otherwise => then,
            _ if condition == then && otherwise == Guard::Never => then,
            _ if condition == otherwise && then == Guard::Never => then,
            _ => match self.choices.get(&key) {
                Some(&known) => known,
                None if self.choices.len() >= STEP_LIMIT => self.unknown(),
                None => self.expand(key),
            },
        }
    }

    /// Splits on the newest test, which keeps a long `#elif` chain linear.
    fn expand(&mut self, key: [Guard; 3]) -> Guard {
        let decisions = key.map(|guard| match guard {
            Guard::Depends(id) => Some(self.decisions[id]),
            _ => None,
        });
        let test = decisions.iter().flatten().map(|decision| decision.test).max().unwrap_or(0);
        let [then, otherwise] = [true, false].map(|holds| {
            let [a, b, c] = std::array::from_fn(|index| match decisions[index] {
                Some(decision) if decision.test == test && holds => decision.then,
                Some(decision) if decision.test == test => decision.otherwise,
                _ => key[index],
            });
            self.choose(a, b, c)
        });
        let result = if then == otherwise { then } else { self.decision(Decision { test, then, otherwise }) };
        self.choices.insert(key, result);
        result
    }

    fn decision(&mut self, decision: Decision) -> Guard {
        Guard::Depends(*self.decision_ids.entry(decision).or_insert_with(|| self.decisions.push(decision)))
    }
}

pub fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_word_character)
}

/// The `A` of `defined A` or `defined(A)`.
fn defined_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("defined")?;
    let name = parenthesized(rest.trim_start()).or_else(|| rest.strip_prefix(' '))?.trim();
    is_word(name).then_some(name)
}

/// What is inside, if one pair of parentheses encloses all of `text`.
fn parenthesized(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('(')?.strip_suffix(')')?;
    depths(inner).all(|depth| depth >= 0).then_some(inner)
}

fn split_outside_parentheses<'t>(text: &'t str, operator: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (index, depth) in depths(text).enumerate() {
        if depth == 0 && index >= start && text.as_bytes()[index..].starts_with(operator.as_bytes()) {
            parts.push(&text[start..index]);
            start = index + operator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// How many parentheses are open after each byte.
fn depths(text: &str) -> impl Iterator<Item = i32> {
    text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some(*depth)
    })
}

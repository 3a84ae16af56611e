//! `#define S smoothstep`, for the words of a long shader that compress better as one letter.

use std::collections::BinaryHeap;
use std::ops::Range;

use glsl_opt_ir::{Module, Text, TextKind};
use rustc_hash::FxHashMap;

use crate::estimate::Estimator;
use crate::sheet::{Sheet, Shift};
use crate::words::words;

/// Each costs an estimate of the whole text.
const MOST_TRIED: usize = 16;

/// With fewer uses a macro never pays after compression.
const LEAST_USES: usize = 8;
const SHORTEST_WORD: usize = 3;

/// Only a closed shader without kept text does, since other text could use a macro's letter.
pub fn takes_macros(module: &Module) -> bool {
    let is_directive = |text: &Text| text.kind == TextKind::Inert && text.text.starts_with('#');
    module.target.closed && module.prelude.is_empty() && module.texts.iter().all(|(_, text)| is_directive(text))
}

/// Gives the `sheet` the macros that make it smaller after compression, or bring it down to `wanted_length`, and says
/// which letters they took. The declarations before the first function stay readable, as tools find the interface there.
pub fn abbreviate(sheet: &mut Sheet, wanted_length: usize) -> Vec<u8> {
    let Some(mut plain) = Parts::of(&sheet.text) else { return Vec::new() };
    plain.choose_macros(&sheet.text, wanted_length);
    let letters = plain.macros.iter().map(|&(letter, _)| letter).collect();
    let (text, shifts) = plain.abbreviated();
    sheet.text = text;
    sheet.follow(shifts);
    letters
}

struct Parts<'t> {
    directives: &'t str,
    declarations: &'t str,
    functions: &'t str,
    /// Those of `functions`.
    words: Vec<Range<usize>>,
    macros: Vec<(u8, &'t str)>,
}

impl<'t> Parts<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let (directives, code) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        let (declarations, functions) = code.split_at(code.find("){")?);
        let words = words(functions).filter(|word| word.len() >= SHORTEST_WORD).collect();
        Some(Self { directives, declarations, functions, words, macros: Vec::new() })
    }

    fn choose_macros(&mut self, text: &str, wanted_length: usize) {
        let mut letters: Vec<u8> = (b'A'..=b'Z').collect();
        words(text)
            .filter(|word| word.len() == 1)
            .for_each(|word| letters.retain(|&it| it != text.as_bytes()[word.start]));
        let (mut estimator, mut smallest, mut length) = (Estimator::for_shader(text.len()), None, text.len());
        for word in frequent_words(self.functions) {
            let initial = word.as_bytes()[0].to_ascii_uppercase();
            let Some(&letter) = letters.iter().find(|&&letter| letter == initial).or(letters.first()) else { break };
            let before = *smallest.get_or_insert_with(|| estimator.size_with(text.as_bytes()));
            self.macros.push((letter, word));
            let shorter = self.abbreviated().0;
            let size = estimator.size_with(shorter.as_bytes());
            if size < before || length > wanted_length {
                (smallest, length) = (Some(size), shorter.len());
                letters.retain(|&other| other != letter);
            } else {
                self.macros.pop();
            }
        }
    }

    fn abbreviated(&self) -> (String, Vec<Shift>) {
        let mut text = String::from(self.directives);
        self.macros.iter().for_each(|&(letter, word)| text += &format!("#define {} {word}\n", char::from(letter)));
        let mut shifts = vec![Shift { from: self.directives.len(), by: (text.len() - self.directives.len()) as isize }];
        text += self.declarations;
        let (start, mut copied) = (self.directives.len() + self.declarations.len(), 0);
        for found in &self.words {
            if let Some(&(letter, word)) = self.macros.iter().find(|it| self.functions[found.clone()] == *it.1) {
                text += &self.functions[copied..found.start];
                text.push(letter.into());
                copied = found.end;
                shifts.push(Shift { from: start + found.end, by: 1 - word.len() as isize });
            }
        }
        (text + &self.functions[copied..], shifts)
    }
}

/// The words that would save most bytes, best first.
fn frequent_words(code: &str) -> Vec<&str> {
    let mut uses = FxHashMap::<&str, usize>::default();
    words(code).for_each(|word| *uses.entry(&code[word]).or_default() += 1);
    let saved = |word: &str, uses: usize| (uses * (word.len() - 1)).checked_sub("#define A \n".len() + word.len());
    let candidates = uses.into_iter().filter(|&(word, uses)| uses >= LEAST_USES && word.len() >= SHORTEST_WORD);
    let mut ranked: BinaryHeap<_> = candidates.filter_map(|(word, uses)| Some((saved(word, uses)?, word))).collect();
    std::iter::from_fn(|| ranked.pop()).take(MOST_TRIED).map(|(_, word)| word).collect()
}

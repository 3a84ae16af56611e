//! `#define S smoothstep`, for the words of a long shader that compress better as one letter.

use std::collections::BinaryHeap;
use std::ops::Range;

use glsl_opt_ir::{Module, Text, TextKind};
use rustc_hash::FxHashMap;

use crate::names::{Compressor, Estimator};

/// Each costs an estimate of the whole text.
const MOST_TRIED: usize = 16;

/// With fewer uses a macro never pays after compression.
const LEAST_USES: usize = 8;

/// `text`, which is `module` printed compactly, with the macros that make it smaller after compression.
///
/// Only a closed shader without kept text gets any, since other text could use a macro's letter. The declarations
/// before the first function stay readable, as tools find the interface there.
pub fn abbreviate(module: &Module, text: &str) -> Option<String> {
    let is_directive = |text: &Text| text.kind == TextKind::Inert && text.text.starts_with('#');
    if !module.target.closed || !module.prelude.is_empty() || !module.texts.iter().all(|(_, text)| is_directive(text)) {
        return None;
    }
    let mut letters: Vec<u8> = (b'A'..=b'Z').collect();
    words(text).filter(|word| word.len() == 1).for_each(|word| letters.retain(|&it| it != text.as_bytes()[word.start]));
    let (directives, code) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
    let (declarations, functions) = code.split_at(code.find("){")?);
    let mut text = Abbreviated { directives: directives.into(), declarations, functions: functions.into() };
    let mut estimator = Estimator::new(Compressor::SMALL_DEFLATE);
    let mut smallest = None;
    for word in frequent_words(functions) {
        let initial = word.as_bytes()[0].to_ascii_uppercase();
        let Some(&letter) = letters.iter().find(|&&letter| letter == initial).or(letters.first()) else { break };
        let before = *smallest.get_or_insert_with(|| estimator.size_with(text.joined().as_bytes()));
        let shorter = text.with_macro(letter.into(), word);
        let size = estimator.size_with(shorter.joined().as_bytes());
        if size < before {
            (text, smallest) = (shorter, Some(size));
            letters.retain(|&other| other != letter);
        }
    }
    (text.directives.len() > directives.len()).then(|| text.joined())
}

struct Abbreviated<'t> {
    directives: String,
    declarations: &'t str,
    functions: String,
}

impl Abbreviated<'_> {
    fn with_macro(&self, letter: char, word: &str) -> Self {
        let (mut functions, mut copied) = (String::with_capacity(self.functions.len()), 0);
        for found in words(&self.functions).filter(|found| self.functions[found.clone()] == *word) {
            functions += &self.functions[copied..found.start];
            functions.push(letter);
            copied = found.end;
        }
        functions += &self.functions[copied..];
        Self { directives: format!("{}#define {letter} {word}\n", self.directives), functions, ..*self }
    }

    fn joined(&self) -> String {
        [&self.directives, self.declarations, &self.functions].concat()
    }
}

/// The words that would save most bytes, best first.
fn frequent_words(code: &str) -> Vec<&str> {
    let mut uses = FxHashMap::<&str, usize>::default();
    words(code).for_each(|word| *uses.entry(&code[word]).or_default() += 1);
    let saved = |word: &str, uses: usize| (uses * (word.len() - 1)).checked_sub("#define A \n".len() + word.len());
    let candidates = uses.into_iter().filter(|&(word, uses)| uses >= LEAST_USES && word.len() > 2);
    let mut ranked: BinaryHeap<_> = candidates.filter_map(|(word, uses)| Some((saved(word, uses)?, word))).collect();
    std::iter::from_fn(|| ranked.pop()).take(MOST_TRIED).map(|(_, word)| word).collect()
}

/// The names and keywords in `code`. The letters of a number, as in `1.e3`, are none.
fn words(code: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (code.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
            let start = at + bytes[at..].iter().position(is_in_word)?;
            let is_number = bytes[start].is_ascii_digit();
            at = start
                + bytes[start..].iter().take_while(|&byte| is_in_word(byte) || is_number && *byte == b'.').count();
            if !is_number {
                return Some(start..at);
            }
        }
    })
}

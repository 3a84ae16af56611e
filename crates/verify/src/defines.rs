//! The settings of macros under which kept `#if`s go each way.

use glsl_opt_ir::{Module, TextKind};

use crate::hash::mix;

/// A value for each macro, or `None` where it is not defined.
pub type Setting = Vec<(String, Option<i64>)>;

/// At most `limit` settings of the macros that the modules' kept conditions test: none defined, all defined,
/// and then each value of each macro against both of those, or seeded mixtures where that would be too many.
pub fn settings(modules: &[&Module], limit: usize) -> Vec<Setting> {
    let mut names: Vec<&str> =
        modules.iter().flat_map(|module| module.unsettled_macros.iter().map(|&name| &module[name])).collect();
    names.sort_unstable();
    names.dedup();
    let choices: Vec<Vec<Option<i64>>> = names.iter().map(|name| values(name, modules)).collect();
    let all = choices.iter().try_fold(1usize, |all, values| all.checked_mul(values.len())).filter(|&all| all <= limit);
    let setting = |number: usize| {
        let mut rest = number;
        let pick = |(index, (name, values)): (usize, (&&str, &Vec<Option<i64>>))| {
            let choice = match all {
                Some(_) => rest,
                None => mixed_choice(number, index),
            };
            rest /= values.len();
            ((*name).to_owned(), values[choice % values.len()])
        };
        names.iter().zip(&choices).enumerate().map(pick).collect()
    };
    (0..all.unwrap_or(limit)).map(setting).collect()
}

/// Nested groups need most macros defined, and groups that exclude each other need few.
fn mixed_choice(setting: usize, index: usize) -> usize {
    let hash = mix(setting as u64, index as u64);
    match (setting, setting % 3, hash % 4) {
        (0 | 1, ..) => setting,
        (_, 0, 1..) => 0,
        (_, 1, 1..) => 1,
        _ => (hash >> 40) as usize,
    }
}

/// Not defined, 1, and the numbers around those in the conditions that test more than whether it is defined.
fn values(name: &str, modules: &[&Module]) -> Vec<Option<i64>> {
    let mut numbers = Vec::new();
    let texts = modules.iter().flat_map(|module| module.texts.iter()).map(|(_, text)| text);
    for text in texts.filter(|text| text.kind != TextKind::Macro && text.text.contains(name)) {
        let words: Vec<&str> =
            text.text.split(|c: char| c != '_' && !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let is_test = |index: usize| index == 0 || !matches!(words[index - 1], "defined" | "ifdef" | "ifndef");
        if (0..words.len()).any(|index| words[index] == name && is_test(index)) {
            let found = words.iter().filter_map(|word| word.parse::<i32>().ok()).map(i64::from);
            numbers.extend(found.flat_map(|number| [number, number + 1]).chain([0]));
        }
    }
    numbers.sort_unstable();
    numbers.dedup();
    [None, Some(1)].into_iter().chain(numbers.into_iter().filter(|&number| number != 1).map(Some)).collect()
}

//! The values that are worth giving each macro.

use super::condition::{Macro, MacroId, Token};
use super::script::Script;

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Undefined,
    Number(i64),
    /// A name of the host's, which stands for any value, function or type.
    Name,
    /// A macro of the source, with its number.
    Choice(MacroId, i64),
}

impl Value {
    pub fn as_macro(self) -> Macro<'static> {
        match self {
            Value::Undefined => Macro::Undefined,
            Value::Number(number) | Value::Choice(_, number) => Macro::Number(number),
            Value::Name => Macro::Number(0),
        }
    }
}

/// For each macro, `Undefined` and then the likeliest of the others. One that no condition tests has no others.
pub fn values(script: &Script) -> Vec<Vec<Value>> {
    let mut is_tested = vec![false; script.names.len()];
    // For those whose value a condition needs: the numbers beside them.
    let mut numbers: Vec<Option<Vec<i64>>> = vec![None; script.names.len()];
    for condition in script.arms.iter().filter_map(|arm| arm.condition.as_ref()) {
        for token in condition {
            if let Token::Defined(name) = *token {
                is_tested[name] = true;
            }
        }
        for part in condition.split(|token| matches!(token, Token::Sign("&&" | "||", _))) {
            let found = part.iter().filter_map(|it| if let Token::Number(number) = *it { Some(number) } else { None });
            named_in(part).for_each(|name| numbers[name].get_or_insert_default().extend(found.clone()));
        }
    }
    let mut defaults = vec![None; script.names.len()];
    let definitions: Vec<_> = script.definitions().collect();
    for &(name, body) in definitions.iter().rev() {
        if let [Token::Number(number)] = *body {
            defaults[name] = Some(number);
        }
        if let Some(own) = numbers[name].clone() {
            named_in(body).for_each(|inner| numbers[inner].get_or_insert_default().extend(own.iter().take(8)));
        }
    }
    // The host may write `#define QUALITY HIGH`.
    let choices: Vec<usize> = script.unconditional_macros().take(MOST_VALUES).collect();
    let of_macro = |(name, numbers): (usize, Option<Vec<i64>>)| {
        let (text, default) = (&script.names[name], defaults[name]);
        let other = default.map(|number: i64| Value::Number(number.saturating_add(1)));
        let values: Vec<Value> = match numbers {
            Some(mut numbers) => {
                numbers.sort_unstable();
                numbers.dedup();
                let around = numbers.iter().flat_map(|&number| [number, number.saturating_add(1)]);
                let is_choice =
                    |&id: &usize| !is_tested[id] && id != name && defaults[id].is_some_and(|it| numbers.contains(&it));
                let choice =
                    choices.iter().copied().rfind(is_choice).and_then(|id| Some(Value::Choice(id, defaults[id]?)));
                other
                    .into_iter()
                    .chain([1].into_iter().chain(around).chain([0, 2]).map(Value::Number))
                    .chain(choice)
                    .collect()
            }
            None if !is_tested[name] => Vec::new(),
            None if !script.in_code.contains(text) || text.starts_with("GL_") => vec![Value::Number(1)],
            None => other.into_iter().chain([Value::Name, Value::Number(3)]).collect(),
        };
        let mut distinct = vec![Value::Undefined];
        for value in values.into_iter().take(MOST_VALUES) {
            distinct.extend((!distinct.contains(&value)).then_some(value));
        }
        distinct
    };
    numbers.into_iter().enumerate().map(of_macro).collect()
}

const MOST_VALUES: usize = 256;

fn named_in(tokens: &[Token]) -> impl Iterator<Item = usize> {
    tokens.iter().filter_map(|token| if let Token::Value(name) = *token { Some(name) } else { None })
}

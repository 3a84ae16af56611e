//! The pictures of a report.

use glsl_opt_ir::Stage;
use glsl_opt_verify::{Picture, Settings, pictures};

use super::judge::{Judge, first_fault};
use crate::job::Job;
use crate::job::stack::with_large_stack;

const MOST_SETTINGS: usize = 4;

impl Job<'_> {
    /// The source and `optimized`, at most `side` pixels wide, or why they are not drawn.
    /// Unsettled macros are undefined, unless only another setting gives a picture.
    pub fn pictures(&self, optimized: &str, side: u32) -> Result<[Picture; 2], String> {
        let draw = |unit: Job, text: &str| {
            let judge = Judge::new(unit).map_err(|error| first_fault(&error))?;
            if judge.reference.target.stage.is_some_and(|stage| stage != Stage::Fragment) {
                return Err("only a fragment shader is drawn".into());
            }
            let mut attempts = Settings::new(&[&judge.reference], MOST_SETTINGS).take(MOST_SETTINGS).map(|setting| {
                let [before, after] = judge.pair_under(text, &setting).map_err(|error| first_fault(&error))?;
                pictures([&before, &after], side)
            });
            let first = attempts.next().expect("there is always one setting");
            first.or_else(|reason| attempts.find_map(Result::ok).ok_or(reason))
        };
        with_large_stack(|| {
            let units = |source| Job { source, ..*self }.contained(|container| container.plain_units());
            let Some(before) = units(self.source) else { return draw(*self, optimized) };
            let before = before.map_err(|error| first_fault(&error))?;
            // The signs of a host may have gone with the comments.
            let after = units(optimized).transpose().map_err(|error| first_fault(&error))?;
            let mut outcome = Err("it has no code".into());
            for (index, unit) in before.iter().enumerate() {
                let text = after.as_ref().and_then(|units| units.get(index)).map_or(optimized, |unit| &unit.text);
                outcome = outcome.or_else(|_| draw(Job { source: &unit.text, options: &unit.options, ..*self }, text));
            }
            outcome
        })
    }
}

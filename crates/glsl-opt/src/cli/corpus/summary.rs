//! Counts and sums over all shaders.

use std::fmt;

use serde::Serialize;

use super::baseline::Size;
use super::row::{Change, Row};
use crate::Verdict;

#[derive(Default, Serialize)]
pub(super) struct Summary {
    pub shaders: usize,
    pub same: usize,
    pub not_checked: usize,
    pub wrong: usize,
    pub refused: usize,
    /// Against the baseline. The changed ones include the larger ones.
    pub new: usize,
    pub changed: usize,
    pub larger: usize,
    /// Of the shaders that have an output.
    pub before: Size,
    pub after: Size,
    /// Of the shaders that ran.
    pub operations: Option<[f64; 2]>,
}

impl Summary {
    pub fn of(rows: &[Row]) -> Summary {
        let mut sum = Summary { shaders: rows.len(), ..Summary::default() };
        for row in rows {
            let Ok(measured) = &row.result else {
                sum.refused += 1;
                continue;
            };
            match measured.verdict {
                Verdict::Same => sum.same += 1,
                Verdict::NotChecked(_) => sum.not_checked += 1,
                Verdict::Different(_) => sum.wrong += 1,
            }
            sum.new += usize::from(matches!(measured.change, Some(Change::New)));
            sum.changed += usize::from(measured.difference().is_some());
            sum.larger += usize::from(measured.has_grown());
            for (total, size) in [(&mut sum.before, measured.before), (&mut sum.after, measured.after.size)] {
                total.bytes += size.bytes;
                total.compressed += size.compressed;
            }
            if let Some([before, after]) = measured.operations {
                let total = sum.operations.get_or_insert_default();
                *total = [total[0] + before, total[1] + after];
            }
        }
        sum
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let list = |counts: &[(usize, &str)]| -> String {
            let present = counts.iter().filter(|(count, _)| *count > 0);
            present.map(|(count, word)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
        };
        let Self { shaders, same, not_checked, wrong, refused, new, changed, larger, .. } = *self;
        let verdicts = list(&[(same, "same"), (not_checked, "not checked"), (wrong, "wrong"), (refused, "refused")]);
        write!(formatter, "{shaders} shader{}: {verdicts}", if shaders == 1 { "" } else { "s" })?;
        if new + changed > 0 {
            let changes = list(&[(new, "new"), (changed - larger, "changed"), (larger, "larger")]);
            write!(formatter, "; against the baseline: {changes}")?;
        }
        Ok(())
    }
}

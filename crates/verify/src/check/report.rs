//! What a comparison found.

use crate::world::Constants;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    /// With the inputs and both values, on several lines.
    Different(String),
    NotChecked(String),
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The values that were found equal.
    pub compared: u64,
    /// The values that the reference leaves undefined.
    pub skipped: u64,
    /// The operations of a mean invocation of the reference and of the candidate, if any ran to its end.
    pub operations: Option<[f64; 2]>,
    /// What the reference wrote to the outputs that linking removed.
    pub constant_outputs: Constants,
    /// The declarations of the first host that was inferred, or of the one that showed a difference.
    pub assumed: Vec<String>,
    /// What the reference spent.
    pub steps: u64,
    /// The reference makes no sense, or ran and gave nothing to compare.
    pub lacks_results: bool,
}

impl From<Verdict> for Report {
    fn from(verdict: Verdict) -> Report {
        let (operations, constant_outputs, assumed) = Default::default();
        Report {
            verdict,
            compared: 0,
            skipped: 0,
            operations,
            constant_outputs,
            assumed,
            steps: 0,
            lacks_results: false,
        }
    }
}

impl Report {
    pub fn senseless(reason: String) -> Report {
        Report { lacks_results: true, ..Verdict::NotChecked(reason).into() }
    }

    pub fn is_different(&self) -> bool {
        matches!(self.verdict, Verdict::Different(_))
    }

    /// Both together, for two settings of the macros or two hosts. The worse verdict counts.
    pub fn and(mut self, other: Report) -> Report {
        // Settings and hosts are arbitrary, so under some the original has no defined result to keep.
        let is_replaced = !other.lacks_results && self.lacks_results || other.is_different();
        if is_replaced || self.assumed.is_empty() && !other.lacks_results {
            self.assumed = other.assumed;
        }
        if is_replaced || self.verdict == Verdict::Same && !other.lacks_results {
            (self.verdict, self.lacks_results) = (other.verdict, false);
        }
        for (name, cells) in other.constant_outputs {
            let known = self.constant_outputs.entry(name).or_insert_with(|| cells.clone());
            known.iter_mut().zip(cells).for_each(|(known, bits)| *known = known.filter(|_| *known == bits));
        }
        let (compared, skipped) = (self.compared + other.compared, self.skipped + other.skipped);
        let (operations, steps) = (self.operations.or(other.operations), self.steps + other.steps);
        Report { compared, skipped, operations, steps, ..self }
    }
}

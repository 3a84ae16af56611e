//! Ways to see what happened: `--diff`, `--stats` and `--emit ir`.

use glsl_opt_printer::{PrintOptions, print};
use similar::TextDiff;

use crate::job::Job;
use crate::{Error, Output, Stats};

pub(super) fn ir(job: &Job) -> Result<String, Error> {
    let mut module = job.parse()?.value;
    job.run_passes(&mut module);
    Ok(glsl_opt_ir::dump(&module))
}

/// The shader before and after the passes, laid out and named alike, so that only the passes' work differs.
pub(super) fn readable_pair(job: &Job, output: &Output) -> Result<[String; 2], Error> {
    if job.only_strips() || output.stats.used_o0_text || job.has_host_lines() {
        return Ok([job.source.into(), output.code.clone() + "\n"]);
    }
    let readable = PrintOptions { pretty: true, rename: false, ..PrintOptions::default() };
    let mut module = job.parse()?.value;
    let before = print(&module, &readable);
    job.run_passes(&mut module);
    Ok([before, print(&module, &readable)])
}

pub(super) fn diff(job: &Job, output: &Output) -> Result<String, Error> {
    let [before, after] = readable_pair(job, output)?;
    Ok(unified_diff([&before, &after], [job.name, &format!("{} (optimized)", job.name)]))
}

pub(super) fn unified_diff([old, new]: [&str; 2], [old_name, new_name]: [&str; 2]) -> String {
    TextDiff::from_lines(old, new).unified_diff().missing_newline_hint(false).header(old_name, new_name).to_string()
}

pub(super) fn stats_line(name: &str, stats: &Stats) -> String {
    let mut totals = Totals::default();
    totals.add(stats);
    let note = match stats {
        Stats { only_spaces_removed: true, .. } => {
            "; only comments and spaces were removed, since its host allows no more"
        }
        Stats { used_o0_text: true, .. } => "; this is the text of -O0, which is shorter",
        _ => "",
    };
    format!("{name}: {}{note}\n", totals.describe())
}

/// Sums, before and after.
#[derive(Default)]
pub(super) struct Totals {
    files: usize,
    bytes: [usize; 2],
    /// Operations and texture reads.
    work: Option<[[u64; 2]; 2]>,
}

impl Totals {
    pub fn add(&mut self, stats: &Stats) {
        self.files += 1;
        self.bytes = [self.bytes[0] + stats.input_bytes, self.bytes[1] + stats.output_bytes];
        for (side, cost) in [stats.input_cost, stats.output_cost].into_iter().enumerate() {
            let Some(cost) = cost else { continue };
            let [operations, reads] = self.work.get_or_insert_default();
            operations[side] = operations[side].saturating_add(cost.operations);
            reads[side] = reads[side].saturating_add(cost.texture_reads);
        }
    }

    /// `None` unless there is something to sum.
    pub fn line(&self) -> Option<String> {
        (self.files > 1).then(|| format!("total of {} files: {}\n", self.files, self.describe()))
    }

    fn describe(&self) -> String {
        let [before, after] = self.bytes;
        let mut text = format!("{before} -> {after} bytes ({})", change(before, after));
        if let Some([operations, reads]) = self.work {
            text += &format!(", {} -> {} operations", operations[0], operations[1]);
            text += &format!(", {} -> {} texture reads", reads[0], reads[1]);
        }
        text
    }
}

/// `after` against `before`, as a signed percentage.
pub(super) fn change(before: usize, after: usize) -> String {
    format!("{:+.1}%", (after as f64 - before as f64) * 100.0 / before.max(1) as f64)
}

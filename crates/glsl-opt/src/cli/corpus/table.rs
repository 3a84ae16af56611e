//! The report for a terminal.

use unicode_width::UnicodeWidthStr;

use super::Report;
use super::baseline::Size;
use super::row::{Measured, Row};
use crate::cli::inspect::change;

pub(super) const HEADINGS: [&str; 12] =
    ["shader", "bytes", "after", "", "compressed", "after", "", "operations", "after", "", "verdict", "baseline"];

/// The columns that hold numbers.
pub(super) const FIGURES: std::ops::Range<usize> = 1..10;

pub(super) fn text(report: &Report) -> String {
    let diffs = report.rows.iter().filter_map(|row| row.result.as_ref().ok()?.difference());
    let mut text: String =
        diffs.flat_map(|(_, diff)| diff.lines().chain([""])).map(|line| printable(line) + "\n").collect();

    let mut lines = vec![HEADINGS.map(String::from).to_vec()];
    lines.extend(report.rows.iter().map(cells));
    lines.push(total_cells(report));
    if report.rows.iter().all(|row| !row.result.as_ref().is_ok_and(|measured| measured.change.is_some())) {
        lines[0].pop();
    }
    text += &aligned(&lines);
    text.extend(report.removed.iter().map(|name| format!("{} is in the baseline, and is gone\n", printable(name))));
    text + &format!("\n{}\n", report.summary)
}

/// One under each heading.
pub(super) fn cells(row: &Row) -> Vec<String> {
    let (figures, baseline) = match &row.result {
        Ok(found) => (figures(found.before, found.after.size, found.operations), against_baseline(found)),
        Err(_) => Default::default(),
    };
    [printable(&row.name)].into_iter().chain(figures).chain([row.verdict().into(), baseline]).collect()
}

pub(super) fn total_cells(Report { summary, .. }: &Report) -> Vec<String> {
    ["total".into()].into_iter().chain(figures(summary.before, summary.after, summary.operations)).collect()
}

fn figures(before: Size, after: Size, operations: Option<[f64; 2]>) -> [String; 9] {
    let operations = operations.map(|counts| counts.map(|count| count.round() as usize));
    let pairs = [Some([before.bytes, after.bytes]), Some([before.compressed, after.compressed]), operations];
    std::array::from_fn(|column| match pairs[column / 3] {
        Some([before, after]) if column % 3 == 2 => change(before, after),
        Some(pair) => pair[column % 3].to_string(),
        None => String::new(),
    })
}

fn against_baseline(measured: &Measured) -> String {
    let (status, size) = (measured.status().unwrap_or_default(), measured.after.size);
    let Some((recorded, _)) = measured.difference() else { return status.into() };
    let (bytes, compressed) =
        (size.bytes as i64 - recorded.bytes as i64, size.compressed as i64 - recorded.compressed as i64);
    format!("{status} ({bytes:+} bytes, {compressed:+} compressed)")
}

fn aligned(lines: &[Vec<String>]) -> String {
    let width = |column| lines.iter().filter_map(|cells| cells.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<usize> = (0..HEADINGS.len()).map_while(width).collect();
    let pad = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(widths[column] - cell.width());
        if FIGURES.contains(&column) { gap + cell + "  " } else { format!("{cell}{gap}  ") }
    };
    lines
        .iter()
        .map(|cells| cells.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

/// One line that cannot steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "?")
}

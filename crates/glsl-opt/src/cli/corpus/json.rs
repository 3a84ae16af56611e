//! The report for machines.

use serde_json::{Value, json};

use super::Report;
use super::row::Row;

const VERSION: u32 = 1;

pub(super) fn document(report: &Report) -> String {
    let shaders: Vec<Value> = report.rows.iter().map(shader).collect();
    let Report { options, removed, summary, .. } = report;
    let document =
        json!({ "version": VERSION, "options": options, "shaders": shaders, "removed": removed, "summary": summary });
    format!("{document:#}\n")
}

fn shader(row: &Row) -> Value {
    let measured = row.result.as_ref().ok();
    let baseline = measured.and_then(|measured| {
        let (size, diff) = measured.difference().unzip();
        Some(json!({ "status": measured.status()?, "size": size, "diff": diff }))
    });
    json!({
        "path": row.name,
        "verdict": row.verdict(),
        "detail": row.detail(),
        "before": measured.map(|measured| measured.before),
        "after": measured.map(|measured| measured.after.size),
        "operations": measured.and_then(|measured| measured.operations),
        "baseline": baseline,
    })
}

//! What JavaScript gets back, in the shapes of `npm/src/types.ts`.

use glsl_opt::{Cost, Diagnostic, Error, ErrorKind, Output, Severity, Stats};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Reply {
    Value(Value),
    Error(Value),
}

impl Reply {
    pub fn bad_request(path: &str, error: &serde_json::Error) -> Self {
        // The place is one in JSON that the caller never saw.
        let place = format!(" at line {} column {}", error.line(), error.column());
        Self::bad_option(&format!("{path}: {}", error.to_string().trim_end_matches(&place)))
    }

    pub fn bad_option(message: &str) -> Self {
        let diagnostic = json!({ "severity": "error", "text": format!("error: {message}"), "message": message });
        Self::Error(json!({ "kind": "options", "diagnostics": [diagnostic] }))
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        let kind = match error.kind {
            ErrorKind::Shader => "shader",
            ErrorKind::Options => "options",
            ErrorKind::Io => "io",
            ErrorKind::Mismatch => "mismatch",
            _ => "internal",
        };
        Self::Error(json!({ "kind": kind, "diagnostics": diagnostics(&error.diagnostics) }))
    }
}

impl From<Result<Output, Error>> for Reply {
    fn from(result: Result<Output, Error>) -> Self {
        result.map_or_else(Self::from, |found| Self::Value(output(&found)))
    }
}

fn output(output: &Output) -> Value {
    let included: Vec<_> = output.included.iter().map(|path| path.to_string_lossy()).collect();
    json!({
        "code": output.code,
        "warnings": diagnostics(&output.warnings),
        "included": included,
        "stats": stats(&output.stats),
    })
}

fn stats(stats: &Stats) -> Value {
    let cost = |cost: Cost| json!({ "operations": cost.operations, "textureReads": cost.texture_reads });
    json!({
        "inputBytes": stats.input_bytes,
        "outputBytes": stats.output_bytes,
        "inputCost": stats.input_cost.map(cost),
        "outputCost": stats.output_cost.map(cost),
    })
}

fn diagnostics(list: &[Diagnostic]) -> Value {
    list.iter().map(diagnostic).collect()
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let severity = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
    let mut value = json!({ "severity": severity, "message": diagnostic.message, "text": diagnostic.to_string() });
    if let Some(at) = &diagnostic.location {
        value["location"] = json!({ "file": at.file, "line": at.line, "column": at.column, "length": at.length });
    }
    value
}

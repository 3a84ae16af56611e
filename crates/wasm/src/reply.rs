//! What JavaScript gets back, in the shapes of `npm/src/types.ts`.
//!
//! The JSON is formatted directly, since `serde_json::Value` would add 15 KB to the gzipped module.

use glsl_opt::{Cost, Diagnostic, Error, ErrorKind, Location, NameMap, Output, Severity, Stats, Verdict, Verification};

pub fn text(text: &str) -> String {
    format!(r#"{{"value":{}}}"#, string(text))
}

pub fn status(status: u8) -> String {
    format!(r#"{{"value":{status}}}"#)
}

pub fn error(error: &Error) -> String {
    let kind = match error.kind {
        ErrorKind::Shader => "shader",
        ErrorKind::Options => "options",
        ErrorKind::Io => "io",
        ErrorKind::Mismatch => "mismatch",
        _ => "internal",
    };
    format!(r#"{{"error":{{"kind":"{kind}","diagnostics":{}}}}}"#, list(&error.diagnostics, diagnostic))
}

pub fn needs_full_module(call: &str) -> String {
    let message = format!("`{call}` needs `init` with the module glsl-opt/glsl-opt-full.wasm");
    let diagnostic = format!(r#"{{"severity":"error","message":"{message}","text":"error: {message}"}}"#);
    format!(r#"{{"error":{{"kind":"options","diagnostics":[{diagnostic}]}}}}"#)
}

pub fn output(output: &Output) -> String {
    format!(r#"{{"value":{}}}"#, shader(output))
}

pub fn program(outputs: &[Output], names: &NameMap) -> String {
    format!(r#"{{"value":{{"outputs":{},"nameMap":{}}}}}"#, list(outputs, shader), names.to_json())
}

fn shader(output: &Output) -> String {
    let (code, warnings) = (string(&output.code), list(&output.warnings, diagnostic));
    let (included, stats) = (list(&output.included, |path| string(&path.to_string_lossy())), stats(&output.stats));
    let found = output.verification.as_ref().filter(|_| cfg!(feature = "full"));
    let found = found.map(|found| format!(r#","verification":{}"#, verification(found))).unwrap_or_default();
    format!(r#"{{"code":{code},"warnings":{warnings},"included":{included},"stats":{stats}{found}}}"#)
}

pub fn verified(found: &Verification) -> String {
    format!(r#"{{"value":{}}}"#, verification(found))
}

fn verification(found @ Verification { compared, skipped, .. }: &Verification) -> String {
    let verdict = match found.verdict {
        Verdict::Same => "same",
        Verdict::Different(_) => "different",
        _ => "not checked",
    };
    let (text, assumed) = (string(&found.to_string()), list(&found.assumed, |line| string(line)));
    format!(r#"{{"verdict":"{verdict}","text":{text},"compared":{compared},"skipped":{skipped},"assumed":{assumed}}}"#)
}

fn stats(&Stats { input_bytes, output_bytes, input_cost, output_cost, .. }: &Stats) -> String {
    let (before, after) = (cost(input_cost), cost(output_cost));
    format!(r#"{{"inputBytes":{input_bytes},"outputBytes":{output_bytes},"inputCost":{before},"outputCost":{after}}}"#)
}

fn cost(cost: Option<Cost>) -> String {
    let Some(Cost { operations, texture_reads, .. }) = cost else { return "null".into() };
    format!(r#"{{"operations":{operations},"textureReads":{texture_reads}}}"#)
}

fn diagnostic(diagnostic: &Diagnostic) -> String {
    let severity = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
    let (message, text) = (string(&diagnostic.message), string(&diagnostic.to_string()));
    let location = diagnostic.location.as_ref().map(location_member).unwrap_or_default();
    format!(r#"{{"severity":"{severity}","message":{message},"text":{text}{location}}}"#)
}

fn location_member(Location { file, line, column, length, .. }: &Location) -> String {
    format!(r#","location":{{"file":{},"line":{line},"column":{column},"length":{length}}}"#, string(file))
}

pub fn list<T>(items: &[T], each: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(each).collect::<Vec<_>>().join(","))
}

pub fn string(text: &str) -> String {
    // Any text has a form in JSON.
    serde_json::to_string(text).unwrap_or_default()
}

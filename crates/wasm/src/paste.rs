//! The includes of the plugin's shader files. The other half is `npm/src/plugin/glsl/includes.ts`.

use glsl_opt_ir::{Diagnostic, Severity, Span};
use glsl_opt_parser::{Includes, Lookup, PasteOptions, Pasted, paste};

use crate::reply::{list, string};
use crate::{Ask, JavaScript};

impl Lookup for JavaScript {
    fn find(&self, from: &str, name: &str, is_angled: bool) -> Result<Option<String>, String> {
        let operand = if is_angled { format!("<{name}>") } else { format!("\"{name}\"") };
        let path = self.ask(Ask::Find, from, &operand).map_err(|error| error.to_string())?;
        Ok((!path.is_empty()).then(|| String::from_utf8_lossy(&path).into()))
    }
}

impl Includes for JavaScript {
    fn read(&self, path: &str) -> Result<Option<String>, String> {
        self.read_for(path.as_ref(), "").map(Some).map_err(|error| error.to_string())
    }
}

/// `repeats` is what to do with a file that comes again: `allow`, `warn` or `remove`.
pub fn serve(name: &str, source: &str, repeats: &str, keywords: &[String], js: JavaScript) -> String {
    let options = PasteOptions { keywords, is_once: repeats == "remove", warns_of_repeats: repeats == "warn" };
    let Pasted { text, pieces, diagnostics, sources } = paste(name, source, &options, &js, &js);
    let (pieces, text) = text.map(|text| (pieces, text)).unwrap_or_default();
    let in_text = Offsets::of(&text);
    let in_files: Vec<Offsets> = sources.files().iter().map(|file| Offsets::of(&file.text)).collect();
    let place = |span: Span| {
        let (file, range) = sources.locate(span).unwrap_or_default();
        (file, in_files[file].in_utf16(range.start), in_files[file].in_utf16(range.end))
    };
    let pieces = list(&pieces, |&(start, span)| {
        let (file, offset, _) = place(span);
        format!("[{},{file},{offset}]", in_text.in_utf16(start))
    });
    let diagnostics = list(&diagnostics, |Diagnostic { severity, message, span, .. }| {
        let severity = if *severity == Severity::Error { "error" } else { "warning" };
        let ((file, start, end), message) = (place(*span), string(message));
        format!(r#"{{"severity":"{severity}","message":{message},"place":[{file},{start}],"length":{}}}"#, end - start)
    });
    let files = list(sources.files(), |it| format!(r#"{{"path":{},"text":{}}}"#, string(&it.name), string(&it.text)));
    format!(r#"{{"value":{{"text":{},"files":{files},"pieces":{pieces},"diagnostics":{diagnostics}}}}}"#, string(&text))
}

/// For each character beyond ASCII: its offset, and by how much bytes then outnumber JavaScript's units.
struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    fn of(text: &str) -> Self {
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii());
        let excesses = wide.scan(0, |excess, (at, c)| {
            *excess += c.len_utf8() - c.len_utf16();
            Some((at, *excess))
        });
        Self(excesses.collect())
    }

    fn in_utf16(&self, offset: usize) -> usize {
        offset - self.0[..self.0.partition_point(|&(at, _)| at < offset)].last().map_or(0, |last| last.1)
    }
}

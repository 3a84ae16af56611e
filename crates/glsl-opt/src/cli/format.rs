//! Shader text as source code of another language.

use clap::ValueEnum;

/// Compilers limit the length of one literal, and assemblers that of a line.
const PIECE_BYTES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Js,
    Json,
    C,
    Rust,
    Nasm,
}

impl Format {
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Text => None,
            Self::Js => Some(".js"),
            Self::Json => Some(".json"),
            Self::C => Some(".h"),
            Self::Rust => Some(".rs"),
            Self::Nasm => Some(".inc"),
        }
    }

    /// One file that holds each text under its name.
    pub fn wrap(self, shaders: &[(String, String)]) -> String {
        let each = |write: fn(&str, &str) -> String| -> String {
            shaders.iter().map(|(name, text)| write(&identifier(name), text)).collect()
        };
        match self {
            Self::Text => shaders.iter().map(|(_, text)| text.as_str()).collect(),
            Self::Js => match shaders {
                [(name, _)] => each(javascript) + &format!("export default {};\n", identifier(name)),
                _ => each(javascript),
            },
            Self::Json => json(shaders),
            Self::C => each(c),
            Self::Rust => each(rust),
            Self::Nasm => each(nasm),
        }
    }
}

/// `post/sky.frag` gives `post_sky_frag`. A lone word gains `_glsl`, since it may be a keyword or a register.
pub(super) fn identifier(file_name: &str) -> String {
    let words: Vec<&str> =
        file_name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let needs_prefix = words.first().is_none_or(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let prefix = needs_prefix.then_some("shader");
    let suffix = (words.len() < 2).then_some("glsl");
    prefix.into_iter().chain(words).chain(suffix).collect::<Vec<_>>().join("_")
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn javascript(name: &str, text: &str) -> String {
    // A module may end up inside a <script> element, which `</script` would close.
    format!("export const {name} = {};\n", quoted(text).replace("</", "<\\/"))
}

fn json(shaders: &[(String, String)]) -> String {
    let members: Vec<String> =
        shaders.iter().map(|(name, text)| format!("{}:{}", quoted(name), quoted(text))).collect();
    format!("{{\"version\":1,\"shaders\":{{{}}}}}\n", members.join(","))
}

fn rust(name: &str, text: &str) -> String {
    format!("pub const {}: &str = {text:?};\n", name.to_ascii_uppercase())
}

/// The text in short pieces, which end where its lines do.
fn pieces(text: &str) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive('\n').flat_map(|line| line.as_bytes().chunks(PIECE_BYTES))
}

fn c(name: &str, text: &str) -> String {
    let guard = format!("GLSL_OPT_{}", name.to_ascii_uppercase());
    let literals: String = pieces(text).map(|piece| format!("\n    \"{}\"", c_escaped(piece))).collect();
    let literals = if text.is_empty() { " \"\"" } else { &literals };
    format!("#ifndef {guard}\n#define {guard}\nstatic const char {name}[] ={literals};\n#endif\n")
}

fn c_escaped(bytes: &[u8]) -> String {
    let mut escaped = String::new();
    for &byte in bytes {
        match byte {
            b'\n' => escaped += "\\n",
            b'"' | b'\\' => escaped.extend(['\\', byte.into()]),
            // Two in a row would start a trigraph.
            b'?' if escaped.ends_with('?') => escaped += "\\?",
            b' '..=b'~' => escaped.push(byte.into()),
            // Unlike a hexadecimal escape, an octal one cannot swallow the next character.
            _ => escaped += &format!("\\{byte:03o}"),
        }
    }
    escaped
}

/// Quoted strings have no escapes in NASM, so whatever cannot stand in one is a number.
fn nasm(name: &str, text: &str) -> String {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && *byte != b'"';
    let operand = |run: &[u8]| match run {
        [byte] if !is_plain(byte) => byte.to_string(),
        _ => format!("\"{}\"", String::from_utf8_lossy(run)),
    };
    let lines = pieces(text).map(|piece| {
        let operands: Vec<String> = piece.chunk_by(|a, b| is_plain(a) && is_plain(b)).map(operand).collect();
        format!("    db {}\n", operands.join(", "))
    });
    format!("{name}:\n{}    db 0\n", lines.collect::<String>())
}

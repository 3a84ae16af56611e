//! Shader text as source code of another language.

use clap::ValueEnum;

use crate::Error;

/// Compilers limit the length of one literal, and assemblers that of a line.
const PIECE_BYTES: usize = 100;

const JS_KEYWORDS: &str = "arguments await break case catch class const continue debugger default delete do else enum \
    eval export extends false finally for function if implements import in instanceof interface let new null package \
    private protected public return static super switch this throw true try typeof var void while with yield";
const C_KEYWORDS: &str = "auto bool break case char const continue default do double else enum extern false float for \
    goto if inline int long register restrict return short signed sizeof static struct switch true typedef union \
    unsigned void volatile while";
const RUST_KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";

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

    /// Whether the language can declare `symbol`.
    pub fn check_symbol(self, symbol: &str) -> Result<(), Error> {
        let (keywords, signs) = match self {
            Self::Text => return Err(Error::bad_option("--symbol needs a --format other than text")),
            Self::Json => return Ok(()),
            Self::Js => (JS_KEYWORDS, "_$"),
            Self::C => (C_KEYWORDS, "_"),
            Self::Rust => (RUST_KEYWORDS, "_"),
            Self::Nasm => ("", "_"),
        };
        let is_word = symbol.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
            && symbol.starts_with(|c: char| !c.is_ascii_digit());
        if is_word && !keywords.split(' ').any(|keyword| keyword == symbol) {
            return Ok(());
        }
        Err(Error::bad_option(format!("--symbol: {symbol:?} cannot be a name in that language")))
    }

    /// One file that holds each text under its name, or a single one under `symbol`.
    pub fn wrap(self, shaders: &[(String, String)], symbol: Option<&str>) -> String {
        let name_of = |file_name: &str| match (symbol, self) {
            (Some(symbol), _) => symbol.into(),
            (None, Self::Json) => file_name.into(),
            (None, Self::Rust) => identifier(file_name).to_ascii_uppercase(),
            (None, _) => identifier(file_name),
        };
        let each = |write: fn(&str, &str) -> String| -> Vec<String> {
            shaders.iter().map(|(name, text)| write(&name_of(name), text)).collect()
        };
        match (self, shaders) {
            (Self::Text, _) => shaders.iter().map(|(_, text)| text.as_str()).collect(),
            (Self::Js, [(name, _)]) => format!("{}export default {};\n", each(javascript).concat(), name_of(name)),
            (Self::Js, _) => each(javascript).concat(),
            (Self::Json, _) => format!("{{\"version\":1,\"shaders\":{{{}}}}}\n", each(json_member).join(",")),
            (Self::C, _) => each(c).concat(),
            (Self::Rust, _) => each(rust).concat(),
            (Self::Nasm, _) => each(nasm).concat(),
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

fn json_member(name: &str, text: &str) -> String {
    format!("{}:{}", quoted(name), quoted(text))
}

fn rust(name: &str, text: &str) -> String {
    let allowance = if name.contains(char::is_lowercase) { "#[allow(non_upper_case_globals)]\n" } else { "" };
    format!("{allowance}pub const {name}: &str = {text:?};\n")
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

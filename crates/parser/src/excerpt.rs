//! A source that is a piece of a larger file, some of whose text its host reads before any compiler does.

use std::ops::Range;

use glsl_opt_ir::SourceFile;

use crate::text::{Kind, Lexeme, Spliced, Writer};

/// The whole lines of a file that make one source.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// How many lines of the file precede it.
    pub lines_before: usize,
    /// In order, and apart from each other.
    pub marks: Vec<Mark>,
    /// What the host puts first, in order. It is known and never printed, as the prelude that follows it is.
    pub before: Vec<(crate::File, Excerpt)>,
}

/// Text that is not read. Other lines are printed in its place.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Bytes of the source: at least four, outside any comment and directive.
    pub range: Range<usize>,
    pub lines: String,
    /// The lines count as a `//[` region does. Otherwise they neither declare nor run anything.
    pub is_code: bool,
    /// What is printed where the mark lies in an arm that is never taken.
    pub if_dead: String,
}

/// The name of the directive that stands for a mark.
pub(crate) const MARK: &str = "@";

impl Mark {
    /// The offset of its directive's `#`.
    pub(crate) fn anchor(&self) -> usize {
        self.range.start + 1
    }
}

impl Excerpt {
    /// `file` with a directive for each mark. Every other byte keeps its address.
    pub(crate) fn masked(&self, file: SourceFile) -> SourceFile {
        if self.marks.is_empty() {
            return file;
        }
        let (mut text, mut copied) = (String::with_capacity(file.text.len()), 0);
        for Mark { range, .. } in &self.marks {
            text += &file.text[copied..range.start];
            let starts_line = text.is_empty() || text.ends_with(['\n', '\r']);
            let ends_line = matches!(file.text.as_bytes().get(range.end), None | Some(b'\n' | b'\r'));
            text.extend([if starts_line { " #" } else { "\n#" }, MARK]);
            text.extend(std::iter::repeat_n(' ', range.len() - 4));
            text.push(if ends_line { ' ' } else { '\n' });
            copied = range.end;
        }
        text += &file.text[copied..];
        SourceFile { text: text.into(), ..file }
    }
}

/// `text` without comments, blank lines and needless spaces. Its lines stay apart, and it need not be GLSL.
pub fn strip_lines(text: &str) -> String {
    let spliced = Spliced::new(text);
    let (mut reader, mut writer, mut line) = (spliced.reader(0), Writer::default(), Vec::<Lexeme>::new());
    loop {
        let lexeme = reader.next();
        match lexeme.kind {
            Kind::RegionStart => continue,
            Kind::Newline | Kind::End => {}
            _ => {
                line.push(lexeme);
                continue;
            }
        }
        match &line[..] {
            [Lexeme { kind: Kind::Hash, .. }, directive @ ..] => writer.directive(directive, reader.source()),
            code => code.iter().for_each(|lexeme| writer.lexeme(lexeme, false)),
        }
        writer.end_line();
        line.clear();
        if lexeme.kind == Kind::End {
            reader.licences().for_each(|licence| writer.lines(&licence));
            return writer.text;
        }
    }
}

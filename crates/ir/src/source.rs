//! Source files and places in them.

/// A byte range in the address space of a [`Sources`], where every file has a range of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The place of a node that a pass made up. It lies in no file.
    pub const NONE: Span = Span { start: 0, end: 0 };
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: std::sync::Arc<str>,
    /// The address of the first byte of `text`.
    pub start: u32,
    /// How many lines of the file precede `text`.
    pub lines_before: usize,
}

/// Every file that one run has read.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str, lines_before: usize) -> &SourceFile {
        // The gap keeps the end of one file apart from the start of the next, and from `Span::NONE`.
        let start = self.files.last().map_or(0, |last| last.start + last.text.len() as u32) + 1;
        self.files.push(SourceFile { name: name.into(), text: text.into(), start, lines_before });
        &self.files[self.files.len() - 1]
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The index of the file that holds `span`, and the byte range within its text.
    pub fn locate(&self, span: Span) -> Option<(usize, std::ops::Range<usize>)> {
        let index = self.files.partition_point(|file| file.start <= span.start).checked_sub(1)?;
        let file = &self.files[index];
        let offset = |address: u32| (address.saturating_sub(file.start) as usize).min(file.text.len());
        Some((index, offset(span.start)..offset(span.end.max(span.start))))
    }
}

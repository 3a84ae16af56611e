//! Line numbers, for `__LINE__`.

use std::sync::Arc;

use glsl_opt_ir::SourceFile;

/// Counts from the last place that was asked for, so a pass over a file takes linear time.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    text: Arc<str>,
    base: u32,
    offset: usize,
    /// Of `offset`, from 0.
    line: i64,
}

impl Lines {
    pub fn new(file: &SourceFile) -> Lines {
        Lines { text: file.text.clone(), base: file.start, offset: 0, line: 0 }
    }

    /// The line of `address`, from 1.
    pub fn line(&mut self, address: u32) -> i64 {
        let bytes = self.text.as_bytes();
        let offset = (address.saturating_sub(self.base) as usize).min(bytes.len());
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        self.line += (self.offset..offset).filter(ends_line).count() as i64;
        self.line -= (offset..self.offset).filter(ends_line).count() as i64;
        self.offset = offset;
        self.line + 1
    }
}

//! Says whether a change to a text makes it compress better, within a budget that keeps the time linear.

use std::ops::Range;

use crate::estimate::{Estimator, Size};

/// Windows start and end at multiples of this, so that neighbouring changes share one.
const STEP: usize = 128;

/// Weighs a window of the text against all before it.
pub struct Judge {
    pub text: Vec<u8>,
    /// It holds the text before the window.
    estimator: Estimator,
    window: Range<usize>,
    /// The size of the window, once it is asked for.
    smallest: Option<Size>,
    /// The bytes that may still be weighed.
    budget: usize,
}

impl Judge {
    /// It may weigh as many bytes as `readings` of the whole text have.
    pub fn new(text: String, readings: usize) -> Self {
        let (budget, estimator) = (readings * text.len(), Estimator::for_shader(text.len()));
        Judge { text: text.into_bytes(), estimator, window: 0..0, smallest: None, budget }
    }

    pub fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// Weighs at least `span` from now on, and all changes must lie in it. Going back costs a reading.
    pub fn look_at(&mut self, span: Range<usize>) {
        let window = span.start / STEP * STEP..span.end.next_multiple_of(STEP).min(self.text.len());
        if window == self.window || self.is_spent() {
            return;
        }
        if window.start < self.window.start {
            (self.estimator, self.window.start) = (Estimator::for_shader(self.text.len()), 0);
        }
        self.budget = self.budget.saturating_sub(window.start - self.window.start);
        self.estimator.push_start(&self.text[self.window.start..window.start]);
        // Only the end of a window changes what it weighs.
        self.smallest = self.smallest.filter(|_| window.end == self.window.end);
        self.window = window;
    }

    /// Makes a change that undoes itself when it is made again, and keeps it if the text then is smaller.
    pub fn keeps(&mut self, mut toggle: impl FnMut(&mut [u8])) -> bool {
        if self.is_spent() {
            return false;
        }
        let before = self.smallest.or_else(|| self.size(None));
        toggle(&mut self.text);
        let after = self.size(before).filter(|after| before.is_some_and(|before| after.likely < before.likely));
        if after.is_none() {
            toggle(&mut self.text);
        }
        self.smallest = after.or(before);
        after.is_some()
    }

    fn size(&mut self, rival: Option<Size>) -> Option<Size> {
        self.budget = self.budget.saturating_sub(self.window.len());
        self.estimator.size_beside(&self.text[self.window.clone()], rival)
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.text).expect("changes move whole tokens")
    }
}

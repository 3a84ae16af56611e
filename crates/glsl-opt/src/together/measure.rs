//! What texts weigh when they stand side by side in a bundle, which is served with gzip or with Brotli.

use glsl_opt_printer::{Compressor, Estimator};

/// What stands between two strings of a bundle.
const SEPARATOR: &str = "\",\"";

/// The estimated size under each compressor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size([u64; 2]);

impl Size {
    /// A product, so that a percent of either size counts the same.
    pub fn weight(self) -> u128 {
        self.0.iter().map(|&size| u128::from(size)).product()
    }

    /// Whether it is above `other` under some compressor.
    pub fn exceeds(self, other: Size) -> bool {
        self.0.iter().zip(other.0).any(|(&own, other)| own > other)
    }
}

pub(super) struct Bundle([Estimator; 2]);

impl Bundle {
    /// `context` is what the bundle holds besides the shaders.
    pub fn new(context: &[u8]) -> Self {
        let mut bundle = Self([Compressor::DEFLATE, Compressor::BROTLI].map(Estimator::new));
        bundle.0.iter_mut().for_each(|estimator| estimator.push(context));
        bundle
    }

    pub fn push(&mut self, code: &str) {
        let text = joined([code]);
        self.0.iter_mut().for_each(|estimator| estimator.push(text.as_bytes()));
    }

    /// The size that the bundle would have with `codes` at its end.
    pub fn size_with<'a>(&mut self, codes: impl IntoIterator<Item = &'a str>) -> Size {
        let text = joined(codes);
        Size(self.0.each_mut().map(|estimator| estimator.size_with(text.as_bytes())))
    }
}

/// As string literals, in which a line break takes two bytes.
fn joined<'a>(codes: impl IntoIterator<Item = &'a str>) -> String {
    codes.into_iter().map(|code| code.replace('\n', "\\n") + SEPARATOR).collect()
}

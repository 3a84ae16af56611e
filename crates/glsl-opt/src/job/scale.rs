//! How `-Oz` compares texts.

use glsl_opt_printer::Estimator;

/// From this length on, a text has words whose macros save a few percent of its bytes.
const LONG: usize = 4096;

/// Compressors differ a little, so a smaller sum of the gains with two may be a loss with a third.
const MARGIN: u64 = 2 * Estimator::BYTE;

pub struct Scale {
    estimator: Estimator,
    /// The text of `-Os`.
    pub plain: String,
    /// Whether macros can win raw bytes back.
    is_long: bool,
}

impl Scale {
    pub fn new(plain: String, may_abbreviate: bool) -> Self {
        let is_long = may_abbreviate && plain.len() > LONG;
        Scale { estimator: Estimator::for_shader(plain.len()), plain, is_long }
    }

    /// A compressed byte is worth several raw ones, and many in a long text. One that is too long weighs most.
    pub fn weigh(&mut self, text: &str) -> u64 {
        let (longest, worth) = match self.is_long {
            true => (self.plain.len() + self.plain.len() / 12, 32),
            false => (self.plain.len(), 8),
        };
        if text.len() > longest {
            return u64::MAX;
        }
        self.estimator.size_with(text.as_bytes()) * worth + text.len() as u64 * Estimator::BYTE
    }

    /// Whether `text` is no longer than the plain one, and both the estimate and a real compressor prefer it.
    pub fn is_better(&mut self, text: &str) -> bool {
        let deflated = |text: &[u8]| miniz_oxide::deflate::compress_to_vec(text, 9).len() as u64 * Estimator::BYTE;
        let [own, plain] =
            [text, &self.plain].map(str::as_bytes).map(|it| [self.estimator.size_with(it), deflated(it)]);
        let gains = plain[0].checked_sub(own[0]).zip(plain[1].checked_sub(own[1]));
        text.len() <= self.plain.len() && gains.is_some_and(|(estimated, real)| estimated + real >= MARGIN)
    }
}
